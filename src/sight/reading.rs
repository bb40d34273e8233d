//! Turning a view's bits into what its reader wants: cells one by one, or rows of booleans.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::grid::Cell;

/// The cells of some rows of words, in reading order.
pub struct Cells<'a> {
    /// Those not yet begun.
    words: std::slice::Iter<'a, u64>,
    /// What is left of the word in hand, and the cell of its lowest bit.
    bits: u64,
    origin: Cell,
    /// The columns of the first and the last word of a row.
    first_x: i32,
    last_x: i32,
}

impl<'a> Cells<'a> {
    /// `first` is the cell of the lowest bit of the first of `words`.
    pub fn new(words: &'a [u64], words_per_row: usize, first: Cell) -> Self {
        let last_x = first.x + 64 * (words_per_row as i32 - 1);
        let origin = Cell::new(last_x, first.y - 1);
        Self { words: words.iter(), bits: 0, origin, first_x: first.x, last_x }
    }
}

impl Iterator for Cells<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.bits == 0 {
            self.bits = *self.words.next()?;
            self.origin = match self.origin {
                Cell { x, y } if x == self.last_x => Cell::new(self.first_x, y + 1),
                Cell { x, y } => Cell::new(x + 64, y),
            };
        }
        let column = self.bits.trailing_zeros() as i32;
        self.bits &= self.bits - 1;
        Some(Cell::new(self.origin.x + column, self.origin.y))
    }
}

/// Each byte's bits, lowest first.
static BITS: LazyLock<[[bool; 8]; 256]> =
    LazyLock::new(|| from_fn(|byte| from_fn(|bit| byte >> bit & 1 == 1)));

/// Writes the lowest bits of `word` over `cells`, of which there are at most 64.
#[inline]
pub fn spread(word: u64, cells: &mut [bool]) {
    let bits = &*BITS;
    let from = |column: usize| &bits[usize::from((word >> column) as u8)];
    let Some(last_start) = cells.len().checked_sub(8) else {
        return cells.copy_from_slice(&from(0)[..cells.len()]);
    };
    for (index, eight) in cells.as_chunks_mut().0.iter_mut().enumerate() {
        *eight = *from(8 * index);
    }
    // The odd ones at the end, in one more write that overlaps the last.
    cells[last_start..].copy_from_slice(from(last_start));
}
