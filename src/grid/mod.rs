//! Square grids: cells, corner points, the eight facings, and things stored per cell.
//!
//! (0, 0) is the top left; `x` is the column and `y` the row.

mod area;
mod bits;
mod cell;
mod dense;
mod facing;

pub use area::{Area, Size};
pub use bits::BitGrid;
pub use cell::{Cell, Point};
pub use dense::Grid;
pub use facing::Facing;
