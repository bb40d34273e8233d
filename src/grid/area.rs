use std::fmt;

use super::Cell;

/// A width and a height, in cells.
///
/// ```
/// use duskcast::grid::{Cell, Size};
///
/// let screen = Size::new(80, 24);
/// assert_eq!(screen.count(), 1920);
/// assert!(screen.contains(Cell::new(79, 23)) && !screen.contains(Cell::new(80, 0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// Columns.
    pub width: i32,
    /// Rows.
    pub height: i32,
}

impl Size {
    /// `width` columns by `height` rows.
    #[inline]
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    /// How many cells there are.
    #[inline]
    pub fn count(self) -> usize {
        self.width.max(0) as usize * self.height.max(0) as usize
    }

    /// Whether a grid of this size holds `cell`.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        0 <= cell.x && cell.x < self.width && 0 <= cell.y && cell.y < self.height
    }

    /// Which of the 64 cells from `first` rightwards it holds, with `first` in the lowest bit.
    #[inline]
    pub(crate) fn word_at(self, first: Cell) -> u64 {
        let before = |x: i32| ((1_u128 << x.saturating_sub(first.x).clamp(0, 64)) - 1) as u64;
        if (0..self.height).contains(&first.y) { before(self.width) & !before(0) } else { 0 }
    }

    /// The whole of a grid of this size.
    #[inline]
    pub const fn area(self) -> Area {
        Area::new(Cell::new(0, 0), self)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.area().cells()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A rectangle of cells.
///
/// ```
/// use duskcast::grid::{Area, Cell, Size};
///
/// let room = Area::spanning(Cell::new(6, 4), Cell::new(2, 2));
/// assert_eq!(room.size, Size::new(5, 3));
/// assert_eq!(room.clamp(Cell::new(9, 3)), Cell::new(6, 3));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Area {
    /// The top left cell.
    pub first: Cell,
    /// How far it extends right and down.
    pub size: Size,
}

impl Area {
    /// The area of `size` whose top left cell is `first`.
    #[inline]
    pub const fn new(first: Cell, size: Size) -> Self {
        Self { first, size }
    }

    /// The smallest area that holds both cells.
    #[inline]
    pub fn spanning(a: Cell, b: Cell) -> Self {
        // A file may give any two cells, and is told that they are off its map only afterwards.
        let side = |a: i32, b: i32| a.max(b).saturating_sub(a.min(b)).saturating_add(1);
        let size = Size::new(side(a.x, b.x), side(a.y, b.y));
        Self::new(Cell::new(a.x.min(b.x), a.y.min(b.y)), size)
    }

    /// The bottom right cell.
    #[inline]
    pub const fn last(self) -> Cell {
        self.first.offset(self.size.width - 1, self.size.height - 1)
    }

    /// The middle cell, or the one right of and below the middle point.
    pub const fn centre(self) -> Cell {
        self.first.offset(self.size.width / 2, self.size.height / 2)
    }

    /// Whether `cell` is inside.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        self.size.contains(self.local(cell))
    }

    /// `cell`, counted from this area's top left.
    #[inline]
    pub const fn local(self, cell: Cell) -> Cell {
        cell.offset(-self.first.x, -self.first.y)
    }

    /// The cell inside that is nearest to `cell`.
    pub fn clamp(self, cell: Cell) -> Cell {
        let last = self.last();
        Cell::new(cell.x.min(last.x).max(self.first.x), cell.y.min(last.y).max(self.first.y))
    }

    /// This area with `dx` more columns and `dy` more rows on each side.
    #[inline]
    pub const fn grown(self, dx: i32, dy: i32) -> Self {
        let size = Size::new(self.size.width + 2 * dx, self.size.height + 2 * dy);
        Self::new(self.first.offset(-dx, -dy), size)
    }

    /// The smallest area that holds this one and `cell`.
    #[inline]
    pub fn including(self, cell: Cell) -> Self {
        let (first, last) = (self.first, self.last());
        Self::spanning(
            Cell::new(first.x.min(cell.x), first.y.min(cell.y)),
            Cell::new(last.x.max(cell.x), last.y.max(cell.y)),
        )
    }

    /// The cells that are in both areas, which may be none.
    #[inline]
    pub fn overlap(self, other: Self) -> Self {
        let first = Cell::new(self.first.x.max(other.first.x), self.first.y.max(other.first.y));
        let width = self.last().x.min(other.last().x) - first.x + 1;
        let height = self.last().y.min(other.last().y) - first.y + 1;
        Self::new(first, Size::new(width.max(0), height.max(0)))
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let (first, last) = (self.first, self.last());
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
    }
}
