//! The edges of wedges: lines from the eye through corner points.
//!
//! With the eye's cell at (0, 0), the line through the point (x, y) has the slope
//! (2x - 1) / (2y - 1) columns a row. It is held as an integer count of 2⁻⁴⁰ths, so following it
//! to a row takes one multiplication and no division.
//!
//! That loses nothing. Within the largest mask both terms are under 2¹², so the slope is off by
//! under 2¹² units, and by under 2²⁴ once nudged and followed to a row, while a position that is
//! not exactly on a cell's boundary is over 2²⁸ units from it. An edge is nudged into its wedge,
//! so that a position exactly on the boundary counts as shadow: touching a corner hides.

use crate::content::Mask;
use crate::grid::Point;

const SHIFT: u32 = 40;
const ONE: i64 = 1 << SHIFT;
const NUDGE: i64 = 1 << 12;

/// `ONE / (2y - 1)` for each row of points below the eye.
static PER_ROW: [i64; Mask::MAX_SIDE as usize + 1] = {
    let mut table = [0; Mask::MAX_SIDE as usize + 1];
    let mut y = 1;
    while y < table.len() {
        table[y] = ONE / (2 * y as i64 - 1);
        y += 1;
    }
    table
};

/// A line from the eye, going down. Edges are ordered from left to right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge(i64);

impl Edge {
    /// The left edge of the light that passes right of `corner`.
    #[inline]
    pub fn right_of(corner: Point) -> Self {
        Self(slope(corner) + NUDGE)
    }

    /// The right edge of the light that passes left of `corner`.
    #[inline]
    pub fn left_of(corner: Point) -> Self {
        Self(slope(corner) - NUDGE)
    }

    /// The last column of row `y` whose centre is left of this edge.
    #[inline]
    pub fn last_centre_before(self, y: i32) -> i32 {
        ((self.0 * i64::from(y)) >> SHIFT) as i32
    }

    /// The leftmost column that this edge passes through in row `y`.
    #[inline]
    pub fn first_column(self, y: i32) -> i32 {
        ((self.0 * i64::from(2 * y) - self.0.abs() + ONE) >> (SHIFT + 1)) as i32
    }

    /// The rightmost column that this edge passes through in row `y`.
    #[inline]
    pub fn last_column(self, y: i32) -> i32 {
        ((self.0 * i64::from(2 * y) + self.0.abs() + ONE) >> (SHIFT + 1)) as i32
    }
}

#[inline]
fn slope(corner: Point) -> i64 {
    i64::from(2 * corner.x - 1) * PER_ROW[corner.y as usize]
}
