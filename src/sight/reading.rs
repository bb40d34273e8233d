//! Turning a view's bits into what its reader wants: cells one by one, or rows of booleans.

use crate::grid::{Area, Cell, Grid};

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
    #[inline]
    pub fn new(words: &'a [u64], words_per_row: usize, first: Cell) -> Self {
        let last_x = first.x + 64 * (words_per_row as i32 - 1);
        let origin = Cell::new(last_x, first.y - 1);
        Self { words: words.iter(), bits: 0, origin, first_x: first.x, last_x }
    }

    #[inline]
    fn take_word(&mut self) -> Option<()> {
        self.bits = *self.words.next()?;
        self.origin = match self.origin {
            Cell { x, y } if x == self.last_x => Cell::new(self.first_x, y + 1),
            Cell { x, y } => Cell::new(x + 64, y),
        };
        Some(())
    }

    #[inline]
    fn take_cell(&mut self) -> Cell {
        let column = self.bits.trailing_zeros() as i32;
        self.bits &= self.bits - 1;
        self.origin.offset(column, 0)
    }
}

impl Iterator for Cells<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.bits == 0 {
            self.take_word()?;
        }
        Some(self.take_cell())
    }

    /// A word that is one run of cells is counted through, with no search for each.
    #[inline]
    fn fold<T, F: FnMut(T, Cell) -> T>(mut self, mut total: T, mut add: F) -> T {
        loop {
            let past_first_run = self.bits.wrapping_add(self.bits & self.bits.wrapping_neg());
            if past_first_run & self.bits == 0 {
                let start = self.bits.trailing_zeros() as i32;
                let end = past_first_run.trailing_zeros() as i32;
                for x in self.origin.x + start..self.origin.x + end {
                    total = add(total, Cell::new(x, self.origin.y));
                }
            } else {
                while self.bits != 0 {
                    total = add(total, self.take_cell());
                }
            }
            if self.take_word().is_none() {
                return total;
            }
        }
    }
}

/// Each byte's bits, lowest first.
static BITS: [[bool; 8]; 256] = {
    let mut table = [[false; 8]; 256];
    let mut index = 0;
    while index < 8 * 256 {
        table[index / 8][index % 8] = (index / 8) >> (index % 8) & 1 == 1;
        index += 1;
    }
    table
};

/// Writes over each row of `area`, which is at most 64 wide, the lowest bits of its `word`.
#[inline]
pub fn spread(word: impl Fn(usize) -> u64, area: Area, grid: &mut Grid<bool>) {
    // With the number of writes fixed, a row has no loop of its own.
    match area.size.width / 8 {
        0 => grid.change_rows(area, |y, row| row.copy_from_slice(&eight(word(y), 0)[..row.len()])),
        1 => grid.change_rows(area, |y, row| spread_row::<1>(word(y), row)),
        2 => grid.change_rows(area, |y, row| spread_row::<2>(word(y), row)),
        3 => grid.change_rows(area, |y, row| spread_row::<3>(word(y), row)),
        4 => grid.change_rows(area, |y, row| spread_row::<4>(word(y), row)),
        5 => grid.change_rows(area, |y, row| spread_row::<5>(word(y), row)),
        6 => grid.change_rows(area, |y, row| spread_row::<6>(word(y), row)),
        _ => grid.change_rows(area, |y, row| spread_row::<7>(word(y), row)),
    }
}

/// The last eight cells take one more write, which may overlap the one before.
#[inline(always)]
fn spread_row<const EIGHTS: usize>(word: u64, row: &mut [bool]) {
    for (index, cells) in row.as_chunks_mut().0[..EIGHTS].iter_mut().enumerate() {
        *cells = *eight(word, 8 * index);
    }
    let last_start = row.len() - 8;
    if let Some(last) = row.last_chunk_mut() {
        *last = *eight(word, last_start);
    }
}

#[inline]
fn eight(word: u64, start: usize) -> &'static [bool; 8] {
    &BITS[usize::from((word >> start) as u8)]
}

/// Sets `area` to false.
pub fn blank(area: Area, grid: &mut Grid<bool>) {
    // A short row is quicker written than passed to `memset`.
    match area.size.width {
        32..=64 => grid.change_rows(area, |_, row| blank_ends::<32>(row)),
        65..=128 => grid.change_rows(area, |_, row| blank_ends::<64>(row)),
        _ => grid.change_rows(area, |_, row| row.fill(false)),
    }
}

/// The two writes may overlap.
#[inline(always)]
fn blank_ends<const LENGTH: usize>(row: &mut [bool]) {
    if let Some(first) = row.first_chunk_mut() {
        *first = [false; LENGTH];
    }
    if let Some(last) = row.last_chunk_mut() {
        *last = [false; LENGTH];
    }
}
