//! A building: corridors that branch from each other, and blocks of rooms between them.

use rand::RngExt;

use super::doors::{SIDES, side};
use super::plan::{DOOR, FLOOR, Plan, ROOM_FLOOR, WALL, fill, shrunk};
use super::{Level, Room, Settings, access, rooms};
use crate::grid::{Area, Cell, Facing, Grid, Size};
use crate::random::{Dice, Seed, Stream};

/// How many places are tried for a pillar, after the last that fitted.
const DARTS: i32 = 200;

pub fn build(settings: &Settings, seed: Seed) -> Level {
    let mut plan = Plan::walled(settings.size(), settings.corridor());
    let mut random = seed.stream("interior");
    let mut areas = Vec::new();
    for block in lay_corridors(&mut plan, settings, &mut random) {
        divide(block, settings, &mut areas, &mut random);
    }
    areas.iter().for_each(|&area| fill(&mut plan.cells, shrunk(area, 1), ROOM_FLOOR));
    let (dead_ends, passages) = cut_doors(&mut plan, &areas, settings, &mut random);

    let suites = |areas: &[Area]| areas.iter().map(|&area| vec![area]).collect::<Vec<_>>();
    let all = [&dead_ends[..], &passages].concat();
    rooms::furnish(&mut plan, &suites(&all), settings, &mut seed.stream("room walls"));
    let pillars = raise_pillars(&mut plan, &all, settings, &mut seed.stream("pillars"));
    // Only dead ends are locked, so that no lock stands between the start and a key.
    let mut rooms =
        access::lock(&mut plan, &suites(&dead_ends), settings, &mut seed.stream("keys"));
    rooms.extend(passages.into_iter().map(|area| Room { area, access: None }));
    Level { cells: plan.cells, squares: Vec::new(), rooms, pillars, walls: 0 }
}

/// The length of `area` from left to right, or else from top to bottom.
fn length(area: Area, across: bool) -> i32 {
    if across { area.size.width } else { area.size.height }
}

/// The part of `area` that is so many columns, or else rows, long from the `start`th on.
fn part(area: Area, across: bool, start: i32, length: i32) -> Area {
    match across {
        true => Area::new(area.first.offset(start, 0), Size::new(length, area.size.height)),
        false => Area::new(area.first.offset(0, start), Size::new(area.size.width, length)),
    }
}

/// Returns the blocks that are left, their walls included. A map too small for any stays open.
fn lay_corridors(plan: &mut Plan, settings: &Settings, random: &mut Stream) -> Vec<Area> {
    let whole = plan.cells.size().area();
    let width = plan.corridor;
    let least = settings.room_min;
    if whole.size.width.max(whole.size.height) < 2 * least + width {
        return Vec::new();
    }
    fill(&mut plan.cells, whole, WALL);
    let mut blocks = Vec::new();
    let mut uncut = vec![whole];
    while let Some(area) = uncut.pop() {
        let is_wide = area.size.width >= area.size.height;
        let cut = [is_wide, !is_wide].into_iter().find_map(|across| {
            let spare = length(area, across) - 2 * least - width;
            let is_large = length(area, across) > 2 * settings.room_max + width || area == whole;
            if spare < 0 || !is_large {
                return None;
            }
            let before = least + random.random_range(spare / 4..=spare - spare / 4);
            let corridor = part(area, across, before, width);
            let (dx, dy) = if across { (0, 1) } else { (1, 0) };
            let ends = [corridor.first.offset(-dx, -dy), corridor.last().offset(dx, dy)];
            let is_joined = ends.iter().any(|&end| plan.cells.get(end) == Some(&FLOOR));
            (is_joined || area == whole).then_some((across, before, corridor))
        });
        let Some((across, before, corridor)) = cut else {
            blocks.push(area);
            continue;
        };
        fill(&mut plan.cells, corridor.overlap(shrunk(whole, 1)), FLOOR);
        let after = before + width;
        uncut.push(part(area, across, 0, before));
        uncut.push(part(area, across, after, length(area, across) - after));
    }
    blocks
}

/// Halves a block until its rooms are small enough. Neighbours share a wall.
fn divide(area: Area, settings: &Settings, rooms: &mut Vec<Area>, random: &mut Stream) {
    let least = settings.room_min;
    let across = area.size.width >= area.size.height;
    let long = length(area, across);
    if long <= settings.room_max || long < 2 * least - 1 {
        return rooms.push(area);
    }
    let spare = long + 1 - 2 * least;
    let first = least + random.random_range(spare / 4..=spare - spare / 4);
    divide(part(area, across, 0, first), settings, rooms, random);
    divide(part(area, across, first - 1, long + 1 - first), settings, rooms, random);
}

/// Opens each room onto a corridor, or else onto a room that has been opened.
/// Returns the rooms that lead nowhere further, and those that do.
fn cut_doors(
    plan: &mut Plan,
    rooms: &[Area],
    settings: &Settings,
    random: &mut Stream,
) -> (Vec<Area>, Vec<Area>) {
    let mut opened: Grid<Option<u32>> = Grid::new(plan.cells.size(), None);
    let mut leads_on = vec![false; rooms.len()];
    let mut shut: Vec<_> = (0..rooms.len()).collect();
    let mut open = Vec::new();
    loop {
        let already = open.len();
        shut.retain(|&room| {
            let is_reached = |cell| {
                plan.cells.get(cell) == Some(&FLOOR) || {
                    opened.get(cell).is_some_and(Option::is_some)
                }
            };
            let Some((door, outward)) = doorway(rooms[room], is_reached, settings, random) else {
                return true;
            };
            let gap = if settings.doors { DOOR } else { ROOM_FLOOR };
            door.iter().for_each(|&cell| plan.cells[cell] = gap);
            opened[door[0].step(outward)].into_iter().for_each(|it| leads_on[it as usize] = true);
            open.push(room);
            false
        });
        if open.len() == already {
            break;
        }
        for &room in &open[already..] {
            fill(&mut opened, shrunk(rooms[room], 1), Some(room as u32));
        }
    }
    // The smallest rooms can have a wall end behind each of their own.
    shut.into_iter().for_each(|room| fill(&mut plan.cells, shrunk(rooms[room], 1), WALL));
    let with =
        |wanted| open.iter().filter(|&&it| leads_on[it] == wanted).map(|&it| rooms[it]).collect();
    (with(false), with(true))
}

/// Cells of one of the room's walls that all lead to the same place that `is_reached`.
fn doorway(
    room: Area,
    is_reached: impl Fn(Cell) -> bool,
    settings: &Settings,
    random: &mut Stream,
) -> Option<(Vec<Cell>, Facing)> {
    let mut stretches = Vec::new();
    for outward in SIDES {
        let (_, wall) = side(room, outward);
        let open = wall.split(|cell| !is_reached(cell.step(outward))).filter(|it| !it.is_empty());
        stretches.extend(open.map(|stretch| (stretch.to_vec(), outward)));
    }
    let longest = stretches.iter().map(|(cells, _)| cells.len()).max()?;
    stretches.retain(|(cells, _)| cells.len() >= longest.min(settings.door_min as usize));
    let (cells, outward) = random.take_any(&mut stretches)?;
    let width = random.random_range(settings.door_min..=settings.door_max).min(cells.len() as i32);
    let spare = cells.len() as i32 - width;
    let start = if settings.random_door_pos { random.random_range(0..=spare) } else { spare / 2 };
    Some((cells[start as usize..][..width as usize].to_vec(), outward))
}

/// Each stands in a room, with floor all round it.
fn raise_pillars(
    plan: &mut Plan,
    rooms: &[Area],
    settings: &Settings,
    random: &mut Stream,
) -> Vec<Area> {
    let mut pillars = Vec::new();
    let mut misses = 0;
    while pillars.len() < settings.pillars as usize && misses < DARTS {
        let Some(room) = random.pick(rooms) else { break };
        let mut side = || random.random_range(settings.pillar_min..=settings.pillar_max);
        let size = Size::new(side(), side());
        let dx = random.random_range(0..room.size.width);
        let pillar =
            Area::new(room.first.offset(dx, random.random_range(0..room.size.height)), size);
        let ring = pillar.grown(1, 1);
        let fits = shrunk(room, 1).overlap(ring) == ring
            && ring.cells().all(|cell| plan.cells[cell] == ROOM_FLOOR);
        misses = if fits { 0 } else { misses + 1 };
        if fits {
            fill(&mut plan.cells, pillar, WALL);
            pillars.push(pillar);
        }
    }
    pillars
}
