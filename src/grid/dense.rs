use std::ops::{Index, IndexMut};

use super::{Area, Cell, Size};

/// A value for every cell. Indexing outside it panics; [`Grid::get`] does not.
///
/// ```
/// use duskcast::grid::{Cell, Grid, Size};
///
/// let mut gold = Grid::new(Size::new(3, 2), 0);
/// gold[Cell::new(2, 1)] += 5;
/// assert_eq!(gold.rows().last(), Some(&[0, 0, 5][..]));
/// assert_eq!(gold.get(Cell::new(3, 1)), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    size: Size,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `value` in every cell.
    pub fn new(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, values: vec![value; size.count()] }
    }

    /// A grid filled in reading order by `value`.
    pub fn from_fn(size: Size, value: impl FnMut(Cell) -> T) -> Self {
        Self { size, values: size.cells().map(value).collect() }
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The value at `cell`, or `None` outside the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.size.contains(cell).then(|| &self.values[self.position(cell)])
    }

    /// The value at `cell` to change, or `None` outside the grid.
    #[inline]
    pub fn get_mut(&mut self, cell: Cell) -> Option<&mut T> {
        let position = self.size.contains(cell).then(|| self.position(cell))?;
        Some(&mut self.values[position])
    }

    /// A grid of what `change` makes of each value.
    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, values: self.values.iter().map(change).collect() }
    }

    /// All the values, in reading order.
    pub(crate) fn values(&self) -> &[T] {
        &self.values
    }

    #[inline]
    pub(crate) fn row(&self, y: i32) -> &[T] {
        &self.values[self.position(Cell::new(0, y))..][..self.size.width as usize]
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, y: i32) -> &mut [T] {
        let start = self.position(Cell::new(0, y));
        &mut self.values[start..][..self.size.width as usize]
    }

    /// Has `change` take each row of `area`, which is inside the grid unless it is empty, with its
    /// number from 0.
    #[inline(always)]
    pub(crate) fn change_rows(&mut self, area: Area, mut change: impl FnMut(usize, &mut [T])) {
        if area.size.count() == 0 {
            return;
        }
        let mut start = self.position(area.first);
        let (stride, width) = (self.size.width as u32 as usize, area.size.width as u32 as usize);
        let values = &mut self.values[..];
        for number in 0..area.size.height as usize {
            change(number, &mut values[start..start + width]);
            start += stride;
        }
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks(self.size.width.max(1) as usize)
    }

    /// The rows to change, from the top.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [T]> {
        self.values.chunks_mut(self.size.width.max(1) as usize)
    }

    /// Every cell with its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> {
        self.size.cells().zip(&self.values)
    }

    #[inline]
    fn position(&self, cell: Cell) -> usize {
        cell.y as usize * self.size.width as usize + cell.x as usize
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        self.get(cell).expect("the cell is inside the grid")
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        self.get_mut(cell).expect("the cell is inside the grid")
    }
}
