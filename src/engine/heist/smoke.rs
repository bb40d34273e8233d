//! Where smoke goes: round corners, but not through walls or shut doors.

use pathfinding::prelude::bfs_reach;

use crate::grid::{BitGrid, Cell};

pub fn cloud(solid: &BitGrid, source: Cell, reach: i32) -> Vec<Cell> {
    let is_open = |cell: &Cell| {
        solid.size().contains(*cell)
            && !solid.contains(*cell)
            && cell.screen_distance(source) <= reach as f32
    };
    // With no diagonals, none slips between two walls that meet at a corner.
    let beside = |cell: &Cell| [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| cell.offset(x, y));
    bfs_reach(source, |cell| beside(cell).into_iter().filter(is_open)).collect()
}
