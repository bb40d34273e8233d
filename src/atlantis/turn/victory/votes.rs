//! The victory by the vote of the cities. A city votes for the faction whose number starts its name.

use std::collections::BTreeMap;

use super::Victory;
use crate::atlantis::game::{FactionId, Game, Town};
use crate::atlantis::rules::TownSize;
use crate::atlantis::rules::geography::Level;
use crate::atlantis::turn::Turn;

pub(super) fn judge(turn: &mut Turn) -> Option<Victory> {
    let game = &*turn.game;
    let surface = game.levels[Level::SURFACE].regions();
    let cities = surface.filter(|&id| game.town_size(id) == Some(TownSize::City));
    let cities: Vec<_> = cities.filter_map(|id| game[id].town.as_ref()).collect();
    let mut votes = BTreeMap::<_, usize>::new();
    for faction in cities.iter().filter_map(|city| vote(game, city)) {
        *votes.entry(faction).or_default() += 1;
    }
    let all = cities.len();
    let needed = all / 2 + 2;
    let (&leader, &most) = votes.iter().max_by_key(|&(_, count)| count)?;

    if most > all / 4 {
        let tally = votes.iter().map(|(&id, count)| format!("{} {count}", game.faction_label(id)));
        let tally = tally.collect::<Vec<_>>().join(", ");
        turn.news.headlines.push(format!("Votes of the {all} cities: {tally}. {needed} will win."));
    }
    let deed = format!("has the votes of {most} of the {all} cities, and wins");
    (most >= needed).then(|| Victory::won(game, leader, &deed))
}

fn vote(game: &Game, city: &Town) -> Option<FactionId> {
    let first = city.name.split(' ').next().filter(|it| it.bytes().all(|c| c.is_ascii_digit()))?;
    let faction = FactionId(first.parse().ok()?);
    (faction.is_player() && game.factions.contains_key(&faction)).then_some(faction)
}
