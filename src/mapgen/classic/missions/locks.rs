//! Which key each door of a Static mission needs.
//!
//! A mission gives access to cells, often to a whole room. A door that is several cells wide takes
//! the highest access on or beside its top or leftmost cell.

use std::collections::BTreeMap;

use crate::content::KeyColour;
use crate::grid::{BitGrid, Cell, Facing, Grid};
use crate::mapgen::classic::doors::SIDES;

pub fn bit(colour: KeyColour) -> u16 {
    0x100 << colour as u16
}

/// The lock of each of `doors` that has one. `floor` is all else that can be walked on.
pub fn of(doors: &BitGrid, floor: &BitGrid, access: &Grid<u16>) -> BTreeMap<Cell, KeyColour> {
    let mut locks = BTreeMap::new();
    let mut unread = doors.clone();
    for first in doors.cells() {
        if !unread.contains(first) {
            continue;
        }
        let near = SIDES.map(|side| first.step(side)).into_iter().chain([first]);
        let bits = near.filter_map(|cell| access.get(cell)).fold(0, |all, bits| all | bits);
        let lock = KeyColour::ALL.into_iter().rfind(|&colour| bits & bit(colour) != 0);

        let has_floor = |ways: [Facing; 2]| ways.map(|way| floor.contains(first.step(way)));
        let along = match [[Facing::Up, Facing::Down], [Facing::Left, Facing::Right]].map(has_floor)
        {
            [[true, true], _] => Facing::Right,
            [[false, false], _] | [_, [true, true]] => Facing::Down,
            _ => Facing::Right,
        };
        let run = std::iter::successors(Some(first), |cell| Some(cell.step(along)));
        let run: Vec<_> = run.take_while(|&cell| unread.contains(cell)).collect();
        for cell in run {
            unread.set(cell, false);
            locks.extend(lock.map(|colour| (cell, colour)));
        }
    }
    locks
}
