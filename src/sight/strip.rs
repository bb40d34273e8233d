//! Reads the same columns from one row of a grid after another.

use super::row::Row;
use crate::grid::{BitGrid, Cell};

/// Its rows hold anything at all in columns that are off the grid.
#[derive(Clone, Copy)]
pub struct Strip<'a> {
    words: &'a [u64],
    /// The word in which its first row begins, and the bit.
    start: i64,
    shift: u32,
    /// The words from one of its rows to the next.
    stride: i64,
}

impl<'a> Strip<'a> {
    /// From `first` rightwards and downwards.
    #[inline]
    pub fn new(grid: &'a BitGrid, first: Cell) -> Self {
        let stride = grid.words_per_row() as i64;
        let start = i64::from(first.y) * stride + i64::from(first.x >> 6);
        Self { words: grid.words(), start, shift: first.x as u32 % 64, stride }
    }

    /// Downwards for 1, and upwards for -1.
    #[inline]
    pub fn going(self, direction: i64) -> Self {
        Self { stride: self.stride * direction, ..self }
    }

    #[inline]
    pub fn row<const WORDS: usize>(self, depth: usize) -> Row<WORDS> {
        let start = (self.start + depth as i64 * self.stride) as usize;
        let whole = self.words.get(start..).and_then(|words| words.get(..=WORDS));
        match whole {
            Some(words) => self.shifted(|n| words[n]),
            None => self.shifted(|n| self.words.get(start.wrapping_add(n)).copied().unwrap_or(0)),
        }
    }

    #[inline(always)]
    fn shifted<const WORDS: usize>(self, word: impl Fn(usize) -> u64) -> Row<WORDS> {
        let pair = |n| u128::from(word(n + 1)) << 64 | u128::from(word(n));
        Row::from_fn(|n| (pair(n) >> (self.shift % 64)) as u64)
    }
}
