//! One row of a mask as bits, in as few words as its width needs.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

/// Column 0 is the lowest bit of the first word.
#[derive(Clone, Copy)]
pub struct Row<const WORDS: usize>(pub [u64; WORDS]);

/// The lowest `n` bits, for `n` up to 64.
static LOW_BITS: [u64; 65] = {
    let mut table = [u64::MAX; 65];
    let mut n = 0;
    while n < 64 {
        table[n] = (1 << n) - 1;
        n += 1;
    }
    table
};

impl<const WORDS: usize> Row<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The columns left of `end`, which may be anywhere.
    #[inline]
    pub fn before(end: i32) -> Self {
        Self(from_fn(|word| LOW_BITS[(end - 64 * word as i32).clamp(0, 64) as usize]))
    }

    /// The columns from `first` to `last`, both included.
    #[inline]
    pub fn span(first: i32, last: i32) -> Self {
        Self::before(last + 1) & !Self::before(first)
    }

    /// The part of a longer row that starts at column `first`, which may be outside it.
    #[inline]
    pub fn cut_from(row: &[u64], first: i32) -> Self {
        let word = |index: i32| u128::from(row.get(index as usize).copied().unwrap_or(0));
        Self(from_fn(|n| {
            let index = (first >> 6) + n as i32;
            ((word(index + 1) << 64 | word(index)) >> (first & 63)) as u64
        }))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub fn moved_right(self) -> Self {
        Self(from_fn(|n| self.0[n] << 1 | if n > 0 { self.0[n - 1] >> 63 } else { 0 }))
    }

    #[inline]
    pub fn moved_left(self) -> Self {
        Self(from_fn(|n| self.0[n] >> 1 | self.0.get(n + 1).map_or(0, |next| next << 63)))
    }

    /// Removes the leftmost column and returns it.
    #[inline]
    pub fn pop_first(&mut self) -> Option<i32> {
        let (n, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let column = 64 * n as i32 + word.trailing_zeros() as i32;
        *word &= *word - 1;
        Some(column)
    }

    #[inline]
    pub fn last(self) -> Option<i32> {
        let n = self.0.iter().rposition(|&word| word != 0)?;
        Some(64 * n as i32 + self.0[n].ilog2() as i32)
    }
}

impl<const WORDS: usize> BitAnd for Row<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|n| self.0[n] & other.0[n]))
    }
}

impl<const WORDS: usize> BitOr for Row<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|n| self.0[n] | other.0[n]))
    }
}

impl<const WORDS: usize> Not for Row<WORDS> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
