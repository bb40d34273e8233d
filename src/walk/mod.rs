//! Steps, doors and keys, paths, and what can be reached.
//!
//! Functions take `open`, which says whether a cell can be entered, so that they serve any
//! game's idea of what is in the way. It must be false outside the map.

mod distances;
mod doors;
#[cfg(feature = "cli")]
mod outward;
mod path;
mod regions;
#[cfg(feature = "engine")]
mod ripples;
mod ways;

use std::ops::BitOr;

pub use distances::DistanceMap;
pub use doors::{Keys, Walls};
#[cfg(feature = "cli")]
pub(crate) use outward::outward;
pub use path::{path, path_to_nearest};
pub(crate) use regions::flood;
pub use regions::{nearest_walkable, reachable, start};
#[cfg(feature = "engine")]
pub(crate) use ripples::Ripples;
pub(crate) use ways::Ways;

use crate::grid::{Cell, Facing};

/// Where a step from `from` ends, or `None` if it is blocked.
///
/// A diagonal step is blocked when both cells beside it are. When the diagonal cell itself is
/// blocked and exactly one side is open, the walker slides to that side.
///
/// ```
/// use duskcast::{grid::{Cell, Facing}, walk};
///
/// let below_the_wall = |cell: Cell| cell.y >= 0;
/// assert_eq!(walk::step(Cell::new(0, 0), Facing::RightUp, below_the_wall), Some(Cell::new(1, 0)));
/// assert_eq!(walk::step(Cell::new(0, 0), Facing::Up, below_the_wall), None);
/// ```
#[inline]
pub fn step(from: Cell, facing: Facing, open: impl Fn(Cell) -> bool) -> Option<Cell> {
    let ahead = from.step(facing);
    if !facing.is_diagonal() {
        return open(ahead).then_some(ahead);
    }
    if leads_on(from, facing, &open) {
        return Some(ahead);
    }
    let (one, other) = (from.step(facing.turned(-1)), from.step(facing.turned(1)));
    match (open(one), open(other)) {
        (true, false) => Some(one),
        (false, true) => Some(other),
        _ => None,
    }
}

/// Whether a step goes straight on, with no slide. Unless it is diagonal, the cell ahead is itself
/// one of those beside it.
#[inline(always)]
pub(crate) fn leads_on(from: Cell, facing: Facing, open: impl Fn(Cell) -> bool) -> bool {
    let (dx, dy) = facing.delta();
    open(from.offset(dx, dy)) && gets_by(open(from.offset(dx, 0)), open(from.offset(0, dy)))
}

/// The rule for corners, given whether each of the two cells beside a step is open. It serves for
/// one step, or for a word of them.
#[inline(always)]
fn gets_by<T: BitOr<Output = T>>(one: T, other: T) -> T {
    one | other
}
