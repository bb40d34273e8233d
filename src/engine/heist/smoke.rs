//! Where smoke goes: round corners, but not through walls, windows or shut doors.

use pathfinding::prelude::bfs_reach;

use crate::grid::{BitGrid, Cell};

pub fn cloud(solid: &BitGrid, walkable: &BitGrid, source: Cell, reach: i32) -> Vec<Cell> {
    // The materials do not tell a window from water, so smoke keeps to the floor.
    let is_open = |cell: &Cell| {
        walkable.contains(*cell)
            && !solid.contains(*cell)
            && cell.screen_distance(source) <= reach as f32
    };
    // With no diagonals, none slips between two walls that meet at a corner.
    let beside = |cell: &Cell| [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| cell.offset(x, y));
    bfs_reach(source, |cell| beside(cell).into_iter().filter(is_open)).collect()
}
