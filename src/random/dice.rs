//! Chance, and fair shares, in whole numbers so that every machine agrees.
//!
//! The width of each draw is part of what a seed means: changing one changes games in progress.

use rand::RngExt;

/// The rolls that every program makes on its [`Stream`](super::Stream).
pub trait Dice: RngExt {
    /// From 0 up to just under `bound`, or 0 if that is none.
    fn below(&mut self, bound: i64) -> i64 {
        if bound > 1 { self.random_range(0..bound) } else { 0 }
    }

    /// True `chance` times in a hundred.
    fn percent(&mut self, chance: i64) -> bool {
        self.below(100) < chance
    }

    /// [`Self::percent`] for a game whose figures are 32 bits wide, as its draws then are.
    fn percent_i32(&mut self, chance: i32) -> bool {
        self.random_range(0..100) < chance
    }

    /// `numerator / denominator`, rounded up as often as its fraction says.
    fn round(&mut self, numerator: i64, denominator: i64) -> i64 {
        numerator / denominator + i64::from(self.below(denominator) < numerator % denominator)
    }

    /// How many of `tries` succeed. Past a thousand, the rest succeed in proportion.
    fn successes(&mut self, tries: i64, chance: i64) -> i64 {
        let rolled = tries.min(1000);
        (0..rolled).filter(|_| self.percent(chance)).count() as i64
            + (tries - rolled) * chance / 100
    }

    /// An index below `length`. It is drawn as a `u32`, so that it is the same whatever a `usize` is.
    #[inline]
    fn any_index(&mut self, length: usize) -> Option<usize> {
        (length > 0).then(|| self.random_range(0..length as u32) as usize)
    }

    /// One of `choices`, if there are any.
    #[inline]
    fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        self.any_index(choices.len()).map(|index| choices[index])
    }

    /// Takes a random item out of `items`, whose order it does not keep.
    fn take_any<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        self.any_index(items.len()).map(|index| items.swap_remove(index))
    }

    /// One of `items`, if there are any.
    fn any_of<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        self.take_any(&mut items.into_iter().collect())
    }
}

impl Dice for super::Stream {}

/// What each asker gets of `supply`: all it asked, or else its share. None is lost to rounding.
pub fn shares(supply: i64, asked: &[i64]) -> Vec<i64> {
    let mut wanted: i128 = asked.iter().map(|&amount| i128::from(amount)).sum();
    let mut left = i128::from(supply).min(wanted);
    let share = |&amount: &i64| {
        let share = (left * i128::from(amount)).checked_div(wanted).unwrap_or(0);
        left -= share;
        wanted -= i128::from(amount);
        share as i64
    };
    asked.iter().map(share).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn shares_use_up_the_supply_and_give_no_one_more_than_asked(
            supply in 0..500_i64,
            asked in prop::collection::vec(0..100_i64, 0..9),
        ) {
            let given = shares(supply, &asked);
            prop_assert_eq!(given.iter().sum::<i64>(), supply.min(asked.iter().sum()));
            prop_assert!(given.iter().zip(&asked).all(|(given, asked)| given <= asked));
        }
    }
}
