//! A battle, from the muster to the spoils.

mod aftermath;
mod army;
mod assault;
mod division;
mod healing;
mod kit;
mod muster;
mod rising;
mod roll;
mod round;
mod shelter;
mod side;
mod spoils;
mod statistics;
mod trial;

use super::Turn;
use crate::atlantis::game::UnitId;
use crate::atlantis::report::{BattleReport, Clash, Party};
use crate::atlantis::rules::geography::RegionId;
#[cfg(test)]
use crate::{atlantis::game::Game, random::Seed};
use army::Army;
pub use muster::Fighter;
use round::Battlefield;
pub(super) use side::Side;
pub use trial::forecast;

/// Each pair is of the attackers and the defenders.
pub(super) struct Battle {
    pub region: RegionId,
    /// The unit that attacked, and the one that it named.
    pub leaders: [UnitId; 2],
    /// All who fight, the leaders too.
    pub sides: [Vec<UnitId>; 2],
    /// One man against one, in light armor, with the first blow to the attacker.
    pub is_assassination: bool,
}

pub(super) struct BattleResult {
    /// The side that won, unless it was a draw.
    pub winner: Option<Side>,
    pub report: BattleReport,
}

/// Fights it out, and leaves the game as the battle leaves it. It sends no one the report.
pub(super) fn fight(turn: &mut Turn, battle: &Battle) -> BattleResult {
    let mut report = BattleReport {
        attacker: turn.game.named(battle.leaders[Side::Attackers]),
        defender: turn.game.named(battle.leaders[Side::Defenders]),
        place: turn.game.place(battle.region),
        is_assassination: battle.is_assassination,
        lines: roll::call(turn.game, battle),
    };
    let mut armies = muster::armies(turn.game, battle);
    armies.iter().for_each(|army| practise(turn, army));

    let mut field = Battlefield::new(turn.rules, &mut armies, &mut turn.random);
    field.keep_statistics();
    let winner = field.contest(battle.is_assassination);
    report.lines.extend(field.finish(winner));

    aftermath::settle(turn, battle, &mut armies, winner, &mut report.lines);
    rising::raise(turn, battle, &armies, &mut report.lines);
    note_clash(turn, battle, &armies, winner);
    aftermath::leave_field(turn, battle);
    BattleResult { winner, report }
}

/// A unit gains from only the first skill that it can.
fn practise(turn: &mut Turn, army: &Army) {
    turn.practise(army.tactician, turn.rules.known.tactics);
    for squad in &army.squads {
        squad.skills_used.iter().for_each(|&skill| turn.practise(squad.unit, skill));
    }
}

fn note_clash(turn: &mut Turn, battle: &Battle, armies: &[Army; 2], winner: Option<Side>) {
    let sides = Side::BOTH.map(|side| {
        let leader = &turn.game[battle.leaders[side]];
        let army = &armies[side];
        let faction = leader.faction;
        Party { faction, leader: leader.name.clone(), soldiers: army.size(), lost: army.lost() }
    });
    let Battle { region, is_assassination, .. } = *battle;
    let winner = winner.map(|side| side as usize);
    turn.news.clashes.push(Clash { region, is_assassination, winner, sides });
}

/// Fights a real battle in a copy of the game, for the tests of those who foretell battles.
#[cfg(test)]
pub fn attackers_win(game: &Game, sides: &[Vec<UnitId>; 2], seed: u64) -> bool {
    let leaders = [sides[0][0], sides[1][0]];
    let region = game[leaders[Side::Defenders]].region;
    let battle = Battle { region, leaders, sides: sides.clone(), is_assassination: false };
    let mut copy = game.clone();
    copy.seed = Seed(seed);
    fight(&mut Turn::new(&mut copy, &game.rules), &battle).winner == Some(Side::Attackers)
}
