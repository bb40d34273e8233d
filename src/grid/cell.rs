use std::fmt;

use serde::{Deserialize, Serialize};

use super::Facing;

/// One character of a map. Stored in files as `[x, y]`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(from = "(i32, i32)", into = "(i32, i32)")]
pub struct Cell {
    /// The column, from 0.
    pub x: i32,
    /// The row, from 0.
    pub y: i32,
}

/// A position in the plane where cells meet. Shadows are cast between points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The left edge of column `x`.
    pub x: i32,
    /// The top edge of row `y`.
    pub y: i32,
}

impl Cell {
    /// The cell at column `x` of row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell `dx` columns right and `dy` rows down from this one.
    #[inline]
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// The neighbour in one direction.
    #[inline]
    pub const fn step(self, facing: Facing) -> Self {
        let (dx, dy) = facing.delta();
        self.offset(dx, dy)
    }

    /// All eight neighbours, clockwise from the one above.
    #[inline]
    pub fn neighbours(self) -> [Self; 8] {
        std::array::from_fn(|index| self.step(Facing::ALL[index]))
    }

    /// The corner points: top left, top right, bottom left, bottom right.
    pub const fn corners(self) -> [Point; 4] {
        let Self { x, y } = self;
        [Point { x, y }, Point { x: x + 1, y }, Point { x, y: y + 1 }, Point { x: x + 1, y: y + 1 }]
    }

    /// How many king's moves away `other` is.
    #[inline]
    pub fn steps_to(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// The distance as it looks on a terminal, in columns: a row counts as two.
    pub fn screen_distance(self, other: Self) -> f32 {
        let (dx, dy) = ((self.x - other.x) as f32, (self.y - other.y) as f32 * 2.0);
        (dx * dx + dy * dy).sqrt()
    }

    /// The straight line to `end`, both ends included, and the same cells in either direction.
    ///
    /// For drawing, throwing and walking. It is not the rule of sight.
    ///
    /// ```
    /// use duskcast::grid::Cell;
    /// let line = Cell::new(2, 2).line_to(Cell::new(0, 0));
    /// assert_eq!(line, [Cell::new(2, 2), Cell::new(1, 1), Cell::new(0, 0)]);
    /// ```
    pub fn line_to(self, end: Self) -> Vec<Self> {
        // The crate leaves out the last cell, and its line depends on which end comes first.
        let (low, high) = (self.min(end), self.max(end));
        let pair = |cell: Self| (cell.x as isize, cell.y as isize);
        let mut line: Vec<_> = bresenham::Bresenham::new(pair(low), pair(high))
            .map(|(x, y)| Self::new(x as i32, y as i32))
            .chain([high])
            .collect();
        if low != self {
            line.reverse();
        }
        line
    }
}

impl From<(i32, i32)> for Cell {
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for (i32, i32) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

/// Reads `x,y`, as it is displayed.
impl std::str::FromStr for Cell {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text
            .split_once(',')
            .and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
        numbers.map(Self::from).ok_or_else(|| "write a column and a row, as in 30,12".to_owned())
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_joins_its_ends_and_is_the_same_backwards() {
        let start = Cell::new(1, -2);
        for end in (-6..=6).flat_map(|x| (-6..=6).map(move |y| Cell::new(x, y))) {
            let line = start.line_to(end);
            assert_eq!((line[0], line[line.len() - 1]), (start, end));
            assert_eq!(line.len() as i32, start.steps_to(end) + 1);
            assert!(line.windows(2).all(|pair| pair[0].steps_to(pair[1]) == 1));
            assert!(line.iter().rev().eq(&end.line_to(start)));
        }
    }
}
