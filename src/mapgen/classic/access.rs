//! Locks some rooms, and leaves each key in a room that the key before it opens.

use super::plan::{DOOR, FLOOR, Plan, ROOM_FLOOR, shrunk};
use super::scatter::Cluster;
use super::{Room, Settings};
use crate::content::KeyColour;
use crate::grid::Area;
use crate::random::{Dice, Stream};

/// How many rooms a map needs for each colour to appear.
const ROOMS_FOR: [usize; 4] = [3, 6, 10, 15];
const KEYS: [char; 4] = ['y', 'g', 'b', 'r'];

pub fn lock(
    plan: &mut Plan,
    suites: &[Cluster],
    settings: &Settings,
    random: &mut Stream,
) -> Vec<Room> {
    let has_locks = settings.doors && settings.locks;
    let access = if has_locks { choose(suites, random) } else { vec![None; suites.len()] };
    let rooms: Vec<_> = std::iter::zip(suites, access)
        .flat_map(|(suite, access)| suite.iter().map(move |&area| Room { area, access }))
        .collect();
    for room in &rooms {
        let door = match room.access {
            Some(colour) => KEYS[colour as usize].to_ascii_uppercase(),
            None if settings.doors => continue,
            None => FLOOR,
        };
        for cell in room.area.cells() {
            if plan.cells[cell] == DOOR {
                plan.cells[cell] = door;
            }
        }
    }
    let mut before = None;
    for colour in KeyColour::ALL {
        if rooms.iter().any(|room| room.access == Some(colour)) {
            let homes: Vec<_> = rooms.iter().filter(|room| room.access == before).collect();
            if let Some(index) = random.any_index(homes.len()) {
                drop_key(plan, homes[index].area, colour, random);
            }
        }
        before = Some(colour);
    }
    rooms
}

/// Locks up to a third of the rooms, counted either as suites or as rectangles, and skips no colour.
fn choose(suites: &[Cluster], random: &mut Stream) -> Vec<Option<KeyColour>> {
    let colours = ROOMS_FOR.iter().filter(|&&needed| suites.len() >= needed).count();
    let mut rectangles_left = suites.iter().map(Vec::len).sum::<usize>() / 3;
    let mut access = vec![None; suites.len()];
    let mut locked = 0;
    let mut open: Vec<_> = (0..suites.len()).collect();
    while let Some(index) = random.take_any(&mut open).filter(|_| locked < suites.len() / 3) {
        if suites[index].len() <= rectangles_left {
            rectangles_left -= suites[index].len();
            access[index] = Some(KeyColour::ALL[locked % colours]);
            locked += 1;
        }
    }
    access
}

/// Walls inside a room keep off its rim, so there is always floor to choose from.
fn drop_key(plan: &mut Plan, room: Area, colour: KeyColour, random: &mut Stream) {
    let floor = shrunk(room, 1).cells().filter(|&cell| plan.cells[cell] == ROOM_FLOOR);
    if let Some(cell) = random.take_any(&mut floor.collect()) {
        plan.cells[cell] = KEYS[colour as usize];
    }
}
