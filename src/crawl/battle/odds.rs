//! Odds and forecasts. They come from playing the real rules many times, with other dice than the real fight's.

use super::{Battle, Line, Order, Outcome};
use crate::random::Seed;

/// How a fight will go if it is left to the captain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
    /// Percentages. In the rest, the rounds run out.
    pub win: i32,
    pub rout: i32,
    /// How many companies fall in a hundred such fights.
    pub losses: i32,
}

/// The mean result of one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forecast {
    /// The health lost by the foe and by us, less what is healed.
    pub dealt: i32,
    pub taken: i32,
    /// The percentage chance that at least one company falls.
    pub risk: i32,
}

impl Odds {
    /// Enough to be within 7 points, 19 times in 20, and much nearer for a fight that is lopsided.
    pub const TRIALS: i32 = 200;
}

impl Battle {
    /// For a fight not yet begun, when the foe's plan is not known.
    pub fn odds_beforehand(&self, trials: i32) -> Odds {
        self.odds(trials, false)
    }

    pub fn odds_from_here(&self) -> Odds {
        self.odds(Odds::TRIALS, true)
    }

    fn odds(&self, trials: i32, is_plan_known: bool) -> Odds {
        let mut random = Seed(0).stream("odds");
        let mut wins = 0;
        let mut routs = 0;
        let mut losses = 0;
        for _ in 0..trials {
            let mut trial = self.clone();
            if !is_plan_known {
                trial.plan_afresh(&mut random);
            }
            let outcome = trial.resolve(&mut random);
            wins += i32::from(outcome == Outcome::Won);
            routs += i32::from(outcome == Outcome::Lost);
            losses += companies(&self.ours) - companies(&trial.ours);
        }
        let [win, rout, losses] = [wins, routs, losses].map(|count| count * 100 / trials);
        Odds { win, rout, losses }
    }

    pub fn forecast(&self, order: Order) -> Forecast {
        const TRIALS: i32 = 100;
        let mut random = Seed(0).stream("forecast");
        let mut dealt = 0;
        let mut taken = 0;
        let mut risk = 0;
        for _ in 0..TRIALS {
            let mut trial = self.clone();
            trial.fight_round(order, &mut random);
            dealt += self.theirs.total_health() - trial.theirs.total_health();
            taken += self.ours.total_health() - trial.ours.total_health();
            risk += i32::from(companies(&trial.ours) < companies(&self.ours));
        }
        Forecast { dealt: dealt / TRIALS, taken: taken / TRIALS, risk: risk * 100 / TRIALS }
    }
}

fn companies(line: &Line) -> i32 {
    line.standing().filter(|&place| line.fighters[place].is_mortal).count() as i32
}
