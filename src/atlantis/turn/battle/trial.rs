//! Tells how a battle would go, by fighting it with other dice.

use super::Side;
use super::army::Army;
use super::muster::{Fighter, Ground, Muster};
use super::round::Battlefield;
use crate::atlantis::rules::{Mounts, Rules};
use crate::random::Seed;

/// The blows and blasts of a first round: in all the trials together, and at the most in one.
const EFFORT: i64 = 100_000;
const LARGEST: i64 = 200_000;
const FEWEST_TRIALS: i64 = 3;
const MOST_TRIALS: i64 = 20;

/// In percent, for the attackers.
pub struct Forecast {
    pub wins: i64,
    pub losses: i64,
}

/// `None` if a side has no soldiers, or the battle is too large to try.
pub fn forecast(sides: [&[Fighter]; 2], ground: Mounts, rules: &Rules) -> Option<Forecast> {
    let soldiers = |side: &[Fighter]| {
        side.iter().map(|it| it.unit.soldiers(rules)).fold(0, i64::saturating_add)
    };
    if !sides.iter().all(|side| (1..=LARGEST).contains(&soldiers(side))) {
        return None;
    }
    let array = || {
        let mut muster = Muster::new(rules, Ground { mounts: ground, is_duel: false });
        sides.map(|side| muster.army(&side[0], side))
    };
    let work = array().iter().map(|army| strikes(army, rules)).fold(1, i64::saturating_add);
    if work > LARGEST {
        return None;
    }

    let trials = (EFFORT / work).clamp(FEWEST_TRIALS, MOST_TRIALS);
    let random = &mut Seed(0).stream("forecast");
    let mut wins = 0;
    let mut dead = 0;
    for _ in 0..trials {
        let armies = &mut array();
        let winner = Battlefield::new(rules, armies, random).contest(false);
        wins += i64::from(winner == Some(Side::Attackers));
        dead += armies[Side::Attackers].lost();
    }
    Some(Forecast {
        wins: 100 * wins / trials,
        losses: 100 * dead / trials / soldiers(sides[Side::Attackers]),
    })
}

fn strikes(army: &Army, rules: &Rules) -> i64 {
    let each = army.squads.iter().map(|squad| {
        let blasts = squad.effects.iter().flat_map(|&(effect, level)| {
            rules[effect].strikes.iter().map(move |it| it.least + it.spread(level))
        });
        squad.count.saturating_mul(blasts.fold(squad.blow.each_round.max(1), i64::saturating_add))
    });
    each.fold(0, i64::saturating_add)
}
