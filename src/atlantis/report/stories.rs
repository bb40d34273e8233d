//! The month's battles as rumour tells them, for `times.N`. It gives no coordinates, and names
//! factions only when their armies are too great to miss.

use std::cmp::Reverse;

use crate::atlantis::game::{FactionId, Game};
use crate::atlantis::rules::geography::RegionId;
use crate::english::counted;

/// Their place in [`Clash::sides`].
const ATTACKERS: usize = 0;
/// Of each [`Kind`], only so many of the largest are told.
const MOST_STORIES: usize = 4;
/// The soldiers in a battle whose losses are talked of, and in one whose sides are known.
const COUNTED_ABOVE: i64 = 100;
const NAMED_ABOVE: i64 = 2500;

/// A battle, as far as the rest of the world could hear of it.
#[derive(Clone, Debug, Default)]
pub struct Clash {
    pub region: RegionId,
    pub is_assassination: bool,
    /// The side that won, unless it was a draw.
    pub winner: Option<usize>,
    /// The attackers, and the defenders.
    pub sides: [Party; 2],
}

#[derive(Clone, Debug, Default)]
pub struct Party {
    pub faction: FactionId,
    /// The name of the unit that led it.
    pub leader: String,
    pub soldiers: i64,
    pub lost: i64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    War,
    Siege,
    Hunt,
    Raid,
    Assassination,
}

pub fn tell(game: &Game, clashes: &[Clash]) -> Vec<String> {
    if !game.rules.settings.reports.world_events {
        return Vec::new();
    }
    let mut clashes: Vec<_> = clashes.iter().collect();
    clashes.sort_by_key(|clash| (clash.kind(), Reverse(clash.soldiers())));
    let kinds = clashes.chunk_by(|one, other| one.kind() == other.kind());
    kinds.flat_map(|kind| kind.iter().take(MOST_STORIES)).map(|it| it.story(game)).collect()
}

impl Clash {
    fn kind(&self) -> Kind {
        match self.sides.each_ref().map(|side| side.faction) {
            _ if self.is_assassination => Kind::Assassination,
            [FactionId::MONSTERS, _] => Kind::Raid,
            [_, FactionId::MONSTERS] => Kind::Hunt,
            [_, FactionId::GUARDS] => Kind::Siege,
            _ => Kind::War,
        }
    }

    fn soldiers(&self) -> i64 {
        self.sides.iter().map(|side| side.soldiers).sum()
    }

    fn story(&self, game: &Game) -> String {
        let [attacker, defender] = self.sides.each_ref().map(|side| &side.leader);
        let what = match (self.kind(), self.winner) {
            (Kind::War, _) => self.war(game),
            (Kind::Siege, Some(ATTACKERS)) => "an army has overthrown the guards.".into(),
            (Kind::Siege, _) => "the guards were attacked, and still hold their posts.".into(),
            (Kind::Hunt, Some(ATTACKERS)) => format!("hunters have made an end of the {defender}."),
            (Kind::Hunt, _) => format!("hunters went after the {defender}, and failed."),
            (Kind::Raid, Some(ATTACKERS)) => {
                format!("travellers have fallen prey to the {attacker}.")
            }
            (Kind::Raid, _) => format!("an attack by the {attacker} was beaten off."),
            (Kind::Assassination, Some(ATTACKERS)) => {
                "someone has been murdered by an unseen hand.".into()
            }
            (Kind::Assassination, _) => "an assassin struck, but the victim lives.".into(),
        };
        format!("{}, {what}", whereabouts(game, self.region))
    }

    fn war(&self, game: &Game) -> String {
        let army = |side: &Party| match game.factions.get(&side.faction) {
            Some(faction) if self.soldiers() > NAMED_ABOVE => {
                format!("the host of {} ({})", faction.name, side.faction)
            }
            _ => "an armed band".into(),
        };
        let upshot = match self.winner {
            Some(ATTACKERS) => "and carried the day",
            Some(_) => "and was thrown back",
            None => "and neither gave way",
        };
        let [attacker, defender] = self.sides.each_ref().map(army);
        let defender = if defender == attacker { "another" } else { &defender };
        let mut story = format!("{attacker} fell upon {defender}, {upshot}.");
        let dead = roughly(self.sides.iter().map(|side| side.lost).sum());
        if self.soldiers() > COUNTED_ABOVE && dead > 0 {
            story += &format!(" It is said to have cost some {}.", counted(dead, "soldier"));
        }
        story
    }
}

fn whereabouts(game: &Game, id: RegionId) -> String {
    let region = &game[id];
    let land = format!("the {} of {}", game.rules[region.terrain].name, region.name);
    let neighbour = game.exits(id).find_map(|(_, next)| game[next].town.as_ref());
    match (&region.town, neighbour) {
        (Some(town), _) => format!("At {}, in {land}", town.name),
        (None, Some(town)) => format!("Near {}, in {land}", town.name),
        (None, None) => format!("In {land}"),
    }
}

/// To its first digit.
fn roughly(count: i64) -> i64 {
    let step = 10_i64.pow(count.max(1).ilog10());
    (count + step / 2) / step * step
}
