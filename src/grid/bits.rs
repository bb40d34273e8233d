use super::{Area, Cell, Grid, Size};

/// A set of cells, one bit each. Cells outside its size are never in it.
///
/// ```
/// use duskcast::grid::{BitGrid, Cell, Size};
///
/// let mut walls = BitGrid::from_fn(Size::new(8, 3), |cell| cell.y == 0);
/// walls.set(Cell::new(4, 0), false);
/// assert_eq!(walls.count(), 7);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BitGrid {
    size: Size,
    words_per_row: usize,
    words: Vec<u64>,
}

impl BitGrid {
    /// The empty set.
    pub fn new(size: Size) -> Self {
        let words_per_row = (size.width.max(0) as usize).div_ceil(64);
        Self { size, words_per_row, words: vec![0; words_per_row * size.height.max(0) as usize] }
    }

    /// The cells for which `test` holds.
    pub fn from_fn(size: Size, mut test: impl FnMut(Cell) -> bool) -> Self {
        let mut set = Self::new(size);
        size.cells().for_each(|cell| set.set(cell, test(cell)));
        set
    }

    /// The cells of `grid` whose value passes `test`.
    pub fn of<T>(grid: &Grid<T>, test: impl Fn(&T) -> bool) -> Self {
        let mut set = Self::new(grid.size());
        for (word, values) in set.words.iter_mut().zip(grid.rows().flat_map(|row| row.chunks(64))) {
            *word = values.iter().rev().fold(0, |bits, value| bits << 1 | u64::from(test(value)));
        }
        set
    }

    /// The set whose 64 cells from each one rightwards are `word`, as [`Self::word_at`] gives them.
    pub(crate) fn from_words(size: Size, word: impl Fn(Cell) -> u64) -> Self {
        let mut set = Self::new(size);
        for (y, row) in (0..).zip(set.words.chunks_mut(set.words_per_row.max(1))) {
            for (x, bits) in (0..).step_by(64).zip(row) {
                *bits = word(Cell::new(x, y)) & size.word_at(Cell::new(x, y));
            }
        }
        set
    }

    /// Its width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether `cell` is in the set.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        let word = self.position(cell).and_then(|position| self.words.get(position));
        word.is_some_and(|word| word >> (cell.x & 63) & 1 == 1)
    }

    /// Puts `cell` in or takes it out. Does nothing outside the grid.
    #[inline]
    pub fn set(&mut self, cell: Cell, member: bool) {
        if let Some(word) = self.position(cell).and_then(|position| self.words.get_mut(position)) {
            let bit = cell.x & 63;
            *word = *word & !(1 << bit) | u64::from(member) << bit;
        }
    }

    /// How many cells are in the set.
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The cells in the set, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.size.height).flat_map(|y| Self::columns(self.row(y)).map(move |x| Cell::new(x, y)))
    }

    /// The cells of `area` that are in the set, in reading order.
    pub(crate) fn cells_in(&self, area: Area) -> impl Iterator<Item = Cell> {
        let mut cells = Vec::new();
        self.for_each_in(area, |cell| cells.push(cell));
        cells.into_iter()
    }

    /// Has `visit` take each of those.
    #[inline]
    pub(crate) fn for_each_in(&self, area: Area, mut visit: impl FnMut(Cell)) {
        let area = area.overlap(self.size.area());
        let end = area.first.offset(area.size.width, area.size.height);
        for y in area.first.y..end.y {
            let mut x = area.first.x;
            while x < end.x {
                let mut word = self.word_at(Cell::new(x, y)) & u64::MAX >> (x + 64 - end.x).max(0);
                while word != 0 {
                    visit(Cell::new(x + word.trailing_zeros() as i32, y));
                    word &= word - 1;
                }
                x += 64;
            }
        }
    }

    /// The 64 cells from `first` rightwards, with `first` in the lowest bit.
    #[inline]
    pub(crate) fn word_at(&self, first: Cell) -> u64 {
        let word = |x: i32| {
            let position = self.position(Cell::new(x, first.y));
            position.and_then(|position| self.words.get(position)).copied().unwrap_or(0)
        };
        let start = first.x & !63;
        let pair = u128::from(word(start.wrapping_add(64))) << 64 | u128::from(word(start));
        (pair >> (first.x & 63)) as u64
    }

    /// Row `y` as words, column 0 in the lowest bit.
    #[inline]
    pub(crate) fn row(&self, y: i32) -> &[u64] {
        &self.words[y as usize * self.words_per_row..][..self.words_per_row]
    }

    /// All the rows, one after another.
    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline]
    pub(crate) fn words_per_row(&self) -> usize {
        self.words_per_row
    }

    /// The columns that are set in a row of words.
    fn columns(row: &[u64]) -> impl Iterator<Item = i32> {
        (0..).step_by(64).zip(row).flat_map(|(base, &word)| {
            let mut rest = word;
            std::iter::from_fn(move || {
                let bit = (rest != 0).then(|| rest.trailing_zeros() as i32)?;
                rest &= rest - 1;
                Some(base + bit)
            })
        })
    }

    /// `None` beside the grid, and past the last word above it or below.
    #[inline]
    fn position(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (u64::from(cell.x as u32), u64::from(cell.y as u32));
        let position = y * self.words_per_row as u64 + x / 64;
        position.try_into().ok().filter(|_| x < u64::from(self.size.width as u32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Dice, Seed};

    #[test]
    fn words_and_areas_hold_what_the_cells_do_on_the_grid_and_off_it() {
        let mut random = Seed(1).stream("bits");
        for width in [1, 63, 64, 65, 150] {
            let size = Size::new(width, 2);
            let set = BitGrid::from_fn(size, |_| random.percent(50));
            assert_eq!(BitGrid::from_words(size, |first| set.word_at(first)), set);
            assert_eq!(BitGrid::from_words(size, |_| u64::MAX).count(), size.count());
            for first in size.area().grown(70, 1).cells() {
                let word = |holds: &dyn Fn(Cell) -> bool| {
                    (0..64).map(|x| u64::from(holds(first.offset(x, 0))) << x).sum::<u64>()
                };
                assert_eq!(set.word_at(first), word(&|it| set.contains(it)));
                assert_eq!(size.word_at(first), word(&|it| size.contains(it)));
                let area = Area::new(first, Size::new(random.below(140) as i32, 2));
                assert!(set.cells_in(area).eq(area.cells().filter(|&it| set.contains(it))));
            }
        }
    }
}
