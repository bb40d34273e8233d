//! A value for each hex of a rectangular map.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::Hex;
use crate::grid::{Cell, Size};

/// Columns of hexes, the odd ones half a hex lower. Indexing outside it panics.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HexGrid<T> {
    columns: i32,
    rows: i32,
    values: Vec<T>,
}

impl Hex {
    /// The hex at a column and a row of a [`HexGrid`].
    pub const fn in_cell(cell: Cell) -> Self {
        Self::new(cell.x, cell.y - (cell.x >> 1))
    }

    /// Its column and its row in a [`HexGrid`].
    pub const fn cell(self) -> Cell {
        Cell::new(self.q, self.r + (self.q >> 1))
    }
}

impl<T> HexGrid<T> {
    pub fn from_fn(size: Size, value: impl FnMut(Hex) -> T) -> Self {
        let mut values = Vec::with_capacity(size.count());
        values.extend(size.cells().map(Hex::in_cell).map(value));
        Self { columns: size.width, rows: size.height, values }
    }

    pub fn size(&self) -> Size {
        Size::new(self.columns, self.rows)
    }

    pub fn contains(&self, hex: Hex) -> bool {
        self.size().contains(hex.cell())
    }

    /// Every hex, in reading order.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> + use<T> {
        self.size().cells().map(Hex::in_cell)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Hex, &T)> {
        self.hexes().zip(&self.values)
    }

    /// The neighbours of `hex` that are on the map.
    pub fn around(&self, hex: Hex) -> impl Iterator<Item = Hex> + use<T> {
        let size = self.size();
        hex.neighbours().into_iter().filter(move |next| size.contains(next.cell()))
    }

    /// The hexes of the map at most `steps` from `hex`.
    pub fn within(&self, hex: Hex, steps: i32) -> impl Iterator<Item = Hex> + use<T> {
        let size = self.size();
        hex.within(steps).filter(move |near| size.contains(near.cell()))
    }

    fn position(&self, hex: Hex) -> usize {
        assert!(self.contains(hex), "the hex is on the map");
        (hex.cell().y * self.columns + hex.q) as usize
    }
}

impl<T> Index<Hex> for HexGrid<T> {
    type Output = T;

    fn index(&self, hex: Hex) -> &T {
        &self.values[self.position(hex)]
    }
}

impl<T> IndexMut<Hex> for HexGrid<T> {
    fn index_mut(&mut self, hex: Hex) -> &mut T {
        let position = self.position(hex);
        &mut self.values[position]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odd_columns_hang_half_a_hex_lower_and_corners_have_few_neighbours() {
        let grid = HexGrid::from_fn(Size::new(3, 2), Hex::y);
        assert!(grid.hexes().map(|hex| grid[hex]).eq([0, 1, 0, 2, 3, 2]));
        assert!(grid.hexes().map(|hex| grid.around(hex).count()).eq([2, 5, 2, 3, 3, 3]));
        assert!(!grid.contains(Hex::new(3, 0)));
    }
}
