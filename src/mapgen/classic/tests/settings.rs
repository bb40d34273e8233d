//! Each setting does what it says.

use std::collections::BTreeSet;

use crate::grid::{Area, BitGrid, Cell, Size};
use crate::mapgen::classic::{Generator, Level, Settings, Slot, Stage, generate};
use crate::random::Seed;
use crate::walk;

fn bare() -> Settings {
    Settings { squares: 0, rooms: 0, pillars: 0, walls: 0, ..Settings::default() }
}

fn level(settings: Settings) -> Level {
    generate(&settings, Seed(1))
}

fn areas(level: &Level) -> Vec<Area> {
    level.rooms.iter().map(|room| room.area).collect()
}

fn sides(areas: &[Area]) -> Vec<i32> {
    let sides = areas.iter().flat_map(|area| [area.size.width, area.size.height]);
    sides.collect::<BTreeSet<_>>().into_iter().collect()
}

/// The cells of each separate piece of wall within `area`.
fn walls_in(level: &Level, area: Area) -> Vec<Vec<Cell>> {
    let mut walls =
        BitGrid::from_fn(level.cells.size(), |at| area.contains(at) && level.cells[at] == '#');
    let pieces = area.cells().map(|seed| {
        let mut piece = Vec::new();
        walk::flood(&mut walls, seed, |y, xs| piece.extend(xs.map(|x| Cell::new(x, y))));
        piece
    });
    pieces.filter(|piece| !piece.is_empty()).collect()
}

/// For each side of each room that has a door: the wall before it, its width, and the wall after.
fn doors(level: &Level) -> Vec<[usize; 3]> {
    let sides = areas(level).into_iter().flat_map(|area| {
        let (a, b) = (area.first, area.last());
        let (c, d) = (Cell::new(b.x, a.y), Cell::new(a.x, b.y));
        [(a, c), (a, d), (c, b), (d, b)].map(|(from, to)| Area::spanning(from, to))
    });
    let runs = sides.filter_map(|side| {
        let wall: Vec<_> = side.cells().map(|cell| level.cells[cell]).collect();
        let runs: Vec<_> = wall.chunk_by(PartialEq::eq).map(<[_]>::len).collect();
        (runs.len() > 1).then(|| runs.try_into().expect("one door a side"))
    });
    runs.collect()
}

#[test]
fn every_setting_changes_the_map() {
    let bases =
        Generator::ALL.map(|generator| Settings { room_walls: 1, ..Settings::of(generator) });
    for (base, field) in bases.iter().flat_map(|base| base.fields().map(move |it| (base, it))) {
        let mut changed = base.clone();
        match field.slot {
            Slot::Number { of, .. } => *of(&mut changed) += 1,
            Slot::Switch(of) => *of(&mut changed) ^= true,
        }
        assert!(
            level(changed).cells != level(base.clone()).cells,
            "{:?} {}",
            base.generator,
            field.name
        );
    }
}

#[test]
fn counts_and_size_are_as_asked() {
    let made = level(Settings { width: 200, height: 90, ..Settings::default() });
    assert_eq!(made.cells.size(), Size::new(200, 90));
    assert_eq!(Stage::ALL.map(|stage| made.placed(stage)), [4, 26, 30, 50]);
    assert_eq!(sides(&made.squares), [8]);
}

#[test]
fn ranges_include_both_ends() {
    let made = level(Settings { room_min: 6, room_max: 8, door_max: 3, ..Settings::default() });
    assert_eq!((sides(&areas(&made)), sides(&made.pillars)), (vec![6, 7, 8], vec![2, 3]));
    assert_eq!(BTreeSet::from_iter(doors(&made).iter().map(|door| door[1])), [1, 2, 3].into());
}

#[test]
fn a_room_is_wide_enough_for_the_smallest_door() {
    let made = level(Settings { rooms: 20, room_min: 3, room_max: 4, door_min: 5, ..bare() });
    assert_eq!(sides(&areas(&made)), [7]);
    assert!(doors(&made).iter().all(|&door| door == [1, 5, 1]));
}

#[test]
fn doors_are_centred_unless_told_otherwise() {
    for random_door_pos in [false, true] {
        let doors = doors(&level(Settings { rooms: 20, random_door_pos, ..bare() }));
        assert_eq!(doors.iter().any(|door| door[0].abs_diff(door[2]) > 1), random_door_pos);
    }
}

#[test]
fn without_doors_the_openings_are_floor_and_nothing_is_locked() {
    let made = level(Settings { rooms: 20, doors: false, ..bare() });
    assert!(made.text().chars().all(|c| "#.,@>\n".contains(c)) && doors(&made).len() >= 20);
    assert!(made.rooms.iter().all(|room| room.access.is_none()));
}

#[test]
fn a_map_can_do_without_its_locks_or_its_exit() {
    let usual = level(Settings::default()).text();
    let unlocked = usual.replace(['Y', 'G', 'B', 'R'], "+").replace(['y', 'g', 'b', 'r'], ",");
    assert_eq!(level(Settings { locks: false, ..Settings::default() }).text(), unlocked);
    assert_eq!(
        level(Settings { exit: false, ..Settings::default() }).text(),
        usual.replace('>', ".")
    );
}

#[test]
fn higher_levels_of_access_come_with_more_rooms() {
    let keys =
        |rooms| level(Settings { rooms, ..bare() }).text().matches(char::is_lowercase).count();
    assert_eq!([2, 3, 6, 10, 15].map(keys), [0, 1, 2, 3, 4]);
}

#[test]
fn rooms_and_pillars_touch_the_edge_or_their_kind_only_if_allowed() {
    for (edge_rooms, room_overlap) in [(false, false), (true, false), (false, true)] {
        let made = level(Settings { edge_rooms, room_overlap, pillars: 90, ..Settings::default() });
        let inner = made.cells.size().area().grown(-3, -3);
        for areas in [areas(&made), made.pillars] {
            assert_eq!(areas.iter().any(|&area| area.overlap(inner) != area), edge_rooms);
            let meets = |a: Area| areas.iter().any(|&b| a != b && a.overlap(b).size.count() > 0);
            assert_eq!(areas.iter().copied().any(meets), room_overlap);
        }
    }
}

#[test]
fn the_walls_inside_merged_rooms_vanish() {
    let made = level(Settings { rooms: 40, room_overlap: true, ..bare() });
    assert!(areas(&made).iter().all(|area| walls_in(&made, area.grown(-1, -1)).is_empty()));
}

#[test]
fn room_walls_keep_their_number_length_and_pad() {
    let rooms = Settings { rooms: 9, room_min: 18, room_max: 20, ..bare() };
    let made = level(Settings { room_walls: 2, room_wall_len: 3, room_wall_pad: 4, ..rooms });
    for area in areas(&made) {
        let walls = walls_in(&made, area.grown(-1, -1));
        assert!(walls.len() == 2 && walls.iter().all(|wall| (2..=3).contains(&wall.len())));
        assert!(walls.concat().into_iter().all(|cell| area.grown(-5, -5).contains(cell)));
    }
}

#[test]
fn loose_walls_are_thin_and_branch_and_keep_a_corridor_apart() {
    let made = level(Settings { walls: 40, wall_len: 20, corridor_width: 3, ..bare() });
    let walls = walls_in(&made, made.cells.size().area().grown(-1, -1));
    assert_eq!((walls.len(), walls.iter().map(Vec::len).max()), (40, Some(20)));
    let has = |cell: Cell, steps: &[(i32, i32)]| {
        steps.iter().filter(|&&(dx, dy)| made.cells[cell.offset(dx, dy)] == '#').count()
    };
    let all = walls.concat();
    assert!(all.iter().all(|&cell| has(cell, &[(1, 0), (0, 1), (1, 1)]) < 3));
    assert!(all.iter().any(|&cell| has(cell, &[(1, 0), (-1, 0), (0, 1), (0, -1)]) > 2));
    for wall in &walls {
        let mut others = all.iter().filter(|cell| !wall.contains(cell));
        assert!(others.all(|other| wall.iter().all(|cell| cell.steps_to(*other) > 3)));
    }
}

#[test]
fn a_firm_setting_pushes_the_others_aside() {
    let mut settings = Settings { room_max: 4, door_min: 5, door_max: 5, ..Settings::default() };
    let mends = settings.mend(|name| name == "room-max");
    assert_eq!((settings.door_min, settings.room_min, settings.room_max), (2, 4, 4));
    assert_eq!(mends[0].note(), "room-min is 7, but it must be at most room-max (4); using 4");
}
