//! Cuts the doorways.

use rand::RngExt;

use super::Settings;
use super::plan::{DOOR, FLOOR, Plan, ROOM_FLOOR, WALL};
use super::scatter::Cluster;
use crate::grid::{Area, Cell, Facing};
use crate::random::{Dice, Stream};

pub const SIDES: [Facing; 4] = [Facing::Up, Facing::Right, Facing::Down, Facing::Left];
/// How many doors a rectangle is given. Mostly more than one, so that a room is a way through.
const DOORS: [i32; 8] = [1, 1, 2, 2, 2, 2, 3, 4];

/// Every suite gets a door: of its sides furthest from the outer wall, one is wholly in the open.
pub fn cut(plan: &mut Plan, suites: &[Cluster], settings: &Settings, random: &mut Stream) {
    for suite in suites {
        // Rectangles that end level share a side, and it has one door between them.
        let mut pierced = Vec::new();
        for &area in suite {
            let mut wanted = DOORS[random.random_range(0..DOORS.len() as u32) as usize];
            let mut sides = SIDES.to_vec();
            while let Some(facing) = random.take_any(&mut sides).filter(|_| wanted > 0) {
                let (line, wall) = side(area, facing);
                if !pierced.contains(&(facing, line))
                    && let Some(door) = doorway(plan, &wall, facing, settings, random)
                {
                    door.iter().for_each(|&cell| plan.cells[cell] = DOOR);
                    pierced.push((facing, line));
                    wanted -= 1;
                }
            }
        }
    }
}

/// The row or column that a side lies on, and its cells between the corners.
pub fn side(area: Area, facing: Facing) -> (i32, Vec<Cell>) {
    let (first, last) = (area.first, area.last());
    let row = |y| (y, (first.x + 1..last.x).map(|x| Cell::new(x, y)).collect());
    let column = |x| (x, (first.y + 1..last.y).map(|y| Cell::new(x, y)).collect());
    match facing {
        Facing::Up => row(first.y),
        Facing::Down => row(last.y),
        Facing::Left => column(first.x),
        _ => column(last.x),
    }
}

/// The part of `wall` to open, unless that would lead into a wall or another room.
fn doorway<'a>(
    plan: &Plan,
    wall: &'a [Cell],
    outward: Facing,
    settings: &Settings,
    random: &mut Stream,
) -> Option<&'a [Cell]> {
    let length = wall.len() as i32;
    let width = random.random_range(settings.door_min..=settings.door_max.min(length));
    let spare = length - width;
    let start = if settings.random_door_pos { random.random_range(0..=spare) } else { spare / 2 };
    let door = &wall[start as usize..][..width as usize];
    let leads_out = |&cell: &Cell| {
        [cell.step(outward.turned(4)), cell, cell.step(outward)].map(|cell| plan.cells.get(cell))
            == [Some(&ROOM_FLOOR), Some(&WALL), Some(&FLOOR)]
    };
    door.iter().all(leads_out).then_some(door)
}
