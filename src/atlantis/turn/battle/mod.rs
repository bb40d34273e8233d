//! A battle, from the muster to the spoils.

mod aftermath;
mod army;
mod muster;
mod roll;
mod round;
mod trial;

use crate::atlantis::game::{Game, UnitId};
use crate::atlantis::report::BattleReport;
use crate::atlantis::rules::geography::RegionId;
use crate::random::Stream;
pub use muster::Fighter;
pub use trial::forecast;

pub struct Battle {
    pub region: RegionId,
    /// The attackers and the defenders, each with its leader first.
    pub sides: [Vec<UnitId>; 2],
    /// One man against one, in light armor, with the first blow to the attacker.
    pub is_assassination: bool,
}

pub struct Outcome {
    /// The side that won, unless it was a draw.
    pub winner: Option<usize>,
    /// Whether the winners lost so many that they must stop.
    pub is_costly: bool,
    pub report: BattleReport,
}

/// Takes the dead out of their units and shares out the spoils. It removes no unit from the game.
pub fn fight(game: &mut Game, battle: &Battle, random: &mut Stream) -> Outcome {
    let rules = game.rules.clone();
    let mut lines = roll::call(game, battle);
    let mut armies = [0, 1].map(|side| muster::army(game, battle, side));
    let mut field =
        round::Battlefield { rules: &rules, armies: &mut armies, random, lines: &mut lines };
    let winner = field.contest(battle.is_assassination);
    field.finish(winner);

    let is_costly = aftermath::settle(game, &mut armies, winner, random, &mut lines);
    let report = BattleReport {
        attacker: game.named(battle.sides[0][0]),
        defender: game.named(battle.sides[1][0]),
        place: game.place(battle.region),
        is_assassination: battle.is_assassination,
        lines,
    };
    Outcome { winner, is_costly, report }
}
