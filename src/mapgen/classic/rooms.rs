//! Turns solid blocks into rooms. A suite is a cluster of them, and is one room to a player.

use super::Settings;
use super::plan::{Plan, ROOM_FLOOR, fill, shrunk};
use super::scatter::Cluster;
use super::walls::Bed;
use crate::grid::Grid;
use crate::random::Stream;

/// Where rectangles overlap, each one's floor takes away the other's wall.
pub fn hollow(plan: &mut Plan, suites: &[Cluster]) {
    for &area in suites.iter().flatten() {
        fill(&mut plan.cells, shrunk(area, 1), ROOM_FLOOR);
    }
}

/// Grows the walls inside each room.
pub fn furnish(plan: &mut Plan, suites: &[Cluster], settings: &Settings, random: &mut Stream) {
    if settings.room_walls == 0 {
        return;
    }
    // To the plan, all of a room is taken already.
    let mut taken = Grid::new(plan.cells.size(), false);
    for &area in suites.iter().flatten() {
        let bounds = shrunk(area, 1 + settings.room_wall_pad.max(1));
        let mut bed =
            Bed { cells: &mut plan.cells, taken: &mut taken, bounds, corridor: plan.corridor };
        bed.sow(settings.room_walls, settings.room_wall_len, random);
    }
}
