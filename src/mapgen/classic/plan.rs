//! A map in the making.

use crate::grid::{Area, Grid, Size};

pub const WALL: char = '#';
pub const FLOOR: char = '.';
pub const ROOM_FLOOR: char = ',';
pub const SQUARE: char = ':';
pub const DOOR: char = '+';
pub const START: char = '@';
pub const EXIT: char = '>';

pub struct Plan {
    pub cells: Grid<char>,
    /// The features so far, and the corridors round them.
    pub taken: Grid<bool>,
    pub corridor: i32,
}

impl Plan {
    pub fn walled(size: Size, corridor: i32) -> Self {
        Self { cells: bare(size), taken: Grid::new(size, false), corridor }
    }

    /// All that is a corridor away from the outer wall. Its sides may be negative.
    pub fn inner(&self) -> Area {
        shrunk(self.cells.size().area(), 1 + self.corridor)
    }

    pub fn is_free(&self, area: Area) -> bool {
        !holds(&self.taken, area, true)
    }

    pub fn take(&mut self, area: Area) {
        fill(&mut self.taken, area.grown(self.corridor, self.corridor), true);
    }
}

/// Floor with a wall round it.
pub fn bare(size: Size) -> Grid<char> {
    let mut cells = Grid::new(size, WALL);
    fill(&mut cells, shrunk(size.area(), 1), FLOOR);
    cells
}

pub fn shrunk(area: Area, by: i32) -> Area {
    area.grown(-by, -by)
}

pub fn fill<T: Copy>(grid: &mut Grid<T>, area: Area, value: T) {
    let (rows, columns) = spans(grid.size(), area);
    rows.for_each(|y| grid.row_mut(y)[columns.clone()].fill(value));
}

pub fn holds<T: PartialEq>(grid: &Grid<T>, area: Area, value: T) -> bool {
    let (mut rows, columns) = spans(grid.size(), area);
    rows.any(|y| grid.row(y)[columns.clone()].contains(&value))
}

/// The rows and columns of `area` that are on a grid of `size`.
fn spans(size: Size, area: Area) -> (std::ops::Range<i32>, std::ops::Range<usize>) {
    match area.overlap(size.area()) {
        Area { size, .. } if size.count() == 0 => (0..0, 0..0),
        Area { first, size } => {
            (first.y..first.y + size.height, first.x as usize..(first.x + size.width) as usize)
        }
    }
}
