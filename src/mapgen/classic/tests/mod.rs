mod generators;
mod promises;
mod settings;

use super::*;
use crate::grid::Cell;
use crate::random::stable_hash;
use crate::walk;

#[test]
fn seeds_are_pinned() {
    let all_on = Settings {
        edge_rooms: true,
        room_overlap: true,
        random_door_pos: true,
        room_walls: 2,
        rooms: 200,
        ..Settings::default()
    };
    let hash = |settings, seed| stable_hash(generate(settings, Seed(seed)).text().bytes());
    let plain = Settings::default();
    assert_eq!(
        [hash(&plain, 1), hash(&plain, u64::MAX), hash(&all_on, 1)],
        [12736506083236507731, 7367883586181494259, 8886436715199784426]
    );
}

#[test]
fn the_engine_can_walk_all_of_a_map_and_its_doors_are_locked() {
    let level = generate(&Settings::default(), Seed(3));
    let map = to_map(&level.cells);
    let start = map.start().unwrap();
    assert_eq!(level.cells[start], '@');
    assert_eq!(walk::reachable(&map, start), *map.walkable());
    let may_enter = |cell: Cell| walk::Keys::default().can_enter(&map, cell);
    assert!(level.cells.iter().all(|(cell, &c)| may_enter(cell) != "#YGBR".contains(c)));
}

#[test]
fn a_stage_shows_what_a_map_with_nothing_later_has() {
    let level = generate(&Settings::default(), Seed(4));
    let early = generate(&Settings { pillars: 0, walls: 0, ..Settings::default() }, Seed(4));
    assert_eq!(level.after(Stage::Rooms), early.after(Stage::Pillars));
    assert!(level.after(Stage::Squares).iter().all(|(_, &c)| "#.:".contains(c)));
}
