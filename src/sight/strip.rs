//! Reads the same columns from one row of a grid after another.

use super::row::Row;
use crate::grid::{BitGrid, Cell};

/// Its rows hold anything at all in columns that are off the grid.
#[derive(Clone, Copy)]
pub struct Strip<'a> {
    words: &'a [u64],
    /// The word in which its row begins, and the bit.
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

    /// Moves on to the next row, and reads it.
    #[inline(always)]
    pub fn next_row<const WORDS: usize>(&mut self) -> Row<WORDS> {
        self.start += self.stride;
        self.row()
    }

    #[inline(always)]
    pub fn row<const WORDS: usize>(self) -> Row<WORDS> {
        let start = self.start as usize;
        // With no top bit the sum cannot overflow, and a negative start is still too large.
        let low = start & usize::MAX >> 1;
        match self.words.get(low..low + WORDS + 1) {
            Some(words) => shifted(self.shift, |n| words[n]),
            None => at_an_end(self.words, start, self.shift),
        }
    }
}

#[cold]
#[inline(never)]
fn at_an_end<const WORDS: usize>(words: &[u64], start: usize, shift: u32) -> Row<WORDS> {
    shifted(shift, |n| words.get(start.wrapping_add(n)).copied().unwrap_or(0))
}

#[inline(always)]
fn shifted<const WORDS: usize>(shift: u32, word: impl Fn(usize) -> u64) -> Row<WORDS> {
    let pair = |n| u128::from(word(n + 1)) << 64 | u128::from(word(n));
    Row::from_fn(|n| (pair(n) >> (shift % 64)) as u64)
}
