//! Odds and forecasts. They come from playing the real rules many times, with other dice than the real fight's.

use serde::{Deserialize, Serialize};

use super::{Battle, Line, Order, Outcome, Side, round};
use crate::random::{Seed, Stream};

/// How a fight will go if it is left to the captain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Odds {
    /// Percentages. In the rest, the rounds run out.
    pub win: i32,
    pub rout: i32,
    /// How many companies are lost in a hundred such fights.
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
    /// A fight shown under this is a close one.
    pub const CLOSE: i32 = 80;

    /// Whether it is too sure and too cheap to be worth giving orders in.
    pub fn is_walkover(self) -> bool {
        self.win >= 95 && self.losses < 25
    }
}

impl Battle {
    /// For a fight not yet begun, when there are no signs to go by.
    pub fn odds_beforehand(&self, trials: i32) -> Odds {
        self.odds(trials, |trial, random| trial.intent = trial.first_intent(random))
    }

    pub fn odds_from_here(&self, trials: i32) -> Odds {
        let reading = self.reading();
        self.odds(trials, |trial, random| trial.guess_intent(&reading, random))
    }

    fn odds(&self, most: i32, prepare: impl Fn(&mut Self, &mut Stream)) -> Odds {
        /// So many alike from the first leave too little doubt to be worth the rest.
        const UNANIMOUS: i32 = 64;
        let mut random = Seed(0).stream("odds");
        let mut trials = 0;
        let mut wins = 0;
        let mut routs = 0;
        let mut losses = 0;
        while trials < most && !(trials == UNANIMOUS && wins.max(routs) == trials) {
            let mut trial = self.clone();
            prepare(&mut trial, &mut random);
            let outcome = trial.resolve(&mut random);
            trials += 1;
            wins += i32::from(outcome == Outcome::Won);
            routs += i32::from(outcome == Outcome::Lost);
            let fallen = companies(&self.ours) - companies(&trial.ours);
            losses += fallen * (100 - trial.rally(Side::Ours));
        }
        Odds { win: wins * 100 / trials, rout: routs * 100 / trials, losses: losses / trials }
    }

    /// The percentage of its health that the captain leaves our side with, on average.
    pub fn condition_after(&self, trials: i32) -> i32 {
        let mut random = Seed(0).stream("wounds");
        let conditions = (0..trials).map(|_| {
            let mut trial = self.clone();
            trial.intent = trial.first_intent(&mut random);
            trial.resolve(&mut random);
            trial.ours.condition()
        });
        conditions.sum::<i32>() / trials
    }

    /// What would come of `ours`, if their order were `theirs`.
    pub fn forecast(&self, ours: Order, theirs: Order, trials: i32) -> Forecast {
        let mut random = Seed(0).stream("forecast");
        let mut dealt = 0;
        let mut taken = 0;
        let mut risk = 0;
        for _ in 0..trials {
            let mut trial = [self.ours.clone(), self.theirs.clone()];
            let [our_line, their_line] = &mut trial;
            round::fight(&self.tactics, [(our_line, ours), (their_line, theirs)], &mut random);
            dealt += self.theirs.total_health() - their_line.total_health();
            taken += self.ours.total_health() - our_line.total_health();
            risk += i32::from(companies(our_line) < companies(&self.ours));
        }
        Forecast { dealt: dealt / trials, taken: taken / trials, risk: risk * 100 / trials }
    }
}

fn companies(line: &Line) -> i32 {
    line.standing().filter(|&place| line.fighters[place].is_mortal).count() as i32
}
