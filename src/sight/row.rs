//! One row of a mask as bits, in as few words as its width needs.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, Not};

use super::edge::FARTHEST;
use crate::content::Mask;

/// Column 0 is the lowest bit of the first word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Row<const WORDS: usize>(pub [u64; WORDS]);

/// Where column 0 is in [`LOW_BITS`].
const ZERO: usize = FARTHEST + Mask::MAX_SIDE as usize;

/// At `ZERO + n`, the lowest `n` bits: none for less than none, and all for over 64. It has room
/// for any column of an edge, counted from any word of a row, so that none needs a clamp.
static LOW_BITS: [u64; ZERO + FARTHEST + 1] = {
    let mut table = [u64::MAX; _];
    let mut index = 0;
    while index < ZERO + 64 {
        table[index] = (1 << index.saturating_sub(ZERO)) - 1;
        index += 1;
    }
    table
};

impl<const WORDS: usize> Row<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);
    /// The first column and the last.
    pub const ENDS: Self = {
        let mut row = Self::EMPTY;
        row.0[0] = 1;
        row.0[WORDS - 1] |= 1 << 63;
        row
    };
    pub const WIDTH: i64 = 64 * WORDS as i64;

    /// [`std::array::from_fn`] is not always inlined.
    #[inline(always)]
    pub fn from_fn(word: impl Fn(usize) -> u64) -> Self {
        let mut row = Self::EMPTY;
        for n in 0..WORDS {
            row.0[n] = word(n);
        }
        row
    }

    /// The columns left of `end`.
    #[inline(always)]
    pub fn before(end: i64) -> Self {
        Self::from_fn(|word| LOW_BITS[(end + (ZERO - 64 * word) as i64) as usize])
    }

    /// The columns from `start` up to just before `end`.
    #[inline(always)]
    pub fn span(start: i64, end: i64) -> Self {
        Self::before(end) & !Self::before(start)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// With the column to each side of each.
    #[inline(always)]
    pub fn widened(self) -> Self {
        self | self.moved_left() | self.moved_right()
    }

    #[inline(always)]
    pub fn moved_right(self) -> Self {
        Self::from_fn(|n| self.0[n] << 1 | if n > 0 { self.0[n - 1] >> 63 } else { 0 })
    }

    #[inline(always)]
    pub fn moved_left(self) -> Self {
        Self::from_fn(|n| self.0[n] >> 1 | self.0.get(n + 1).map_or(0, |next| next << 63))
    }

    /// The leftmost column, or the one after the row if it is empty.
    #[inline(always)]
    pub fn first(self) -> i64 {
        let from_word = |later: i64, &word: &u64| {
            select_unpredictable(word == 0, 64 + later, word.trailing_zeros().into())
        };
        self.0.iter().rev().fold(0, from_word)
    }

    /// The column after the rightmost, or 0 if it is empty.
    #[inline(always)]
    pub fn end(self) -> i64 {
        let from_word = |earlier: i64, &word: &u64| {
            select_unpredictable(word == 0, 64 + earlier, word.leading_zeros().into())
        };
        Self::WIDTH - self.0.iter().fold(0, from_word)
    }
}

impl<const WORDS: usize> BitAnd for Row<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_fn(|n| self.0[n] & other.0[n])
    }
}

impl<const WORDS: usize> BitOr for Row<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_fn(|n| self.0[n] | other.0[n])
    }
}

impl<const WORDS: usize> Not for Row<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_fn(|n| !self.0[n])
    }
}
