use duskcast::content::{Content, Map, Materials};
use duskcast::grid::{Cell, Facing, Grid, Size};
use duskcast::walk::{self, Keys};
use proptest::prelude::*;

use crate::seeded;

fn map(picture: &str) -> Map {
    Map::parse(picture, Materials::new(['#'], ['.', ' '])).unwrap()
}

/// Where a step down and to the right from the top left ends.
fn diagonal(picture: &str) -> Option<(i32, i32)> {
    let map = map(picture);
    walk::step(Cell::new(0, 0), Facing::RightDown, |cell| map.walkable().contains(cell))
        .map(Into::into)
}

#[test]
fn a_diagonal_step_needs_one_open_side() {
    assert_eq!(diagonal("@#\n.."), Some((1, 1)));
    assert_eq!(diagonal("@#\n#."), None);
}

#[test]
fn a_blocked_diagonal_slides_only_if_exactly_one_side_is_open() {
    assert_eq!(diagonal("@.\n##"), Some((1, 0)));
    assert_eq!(diagonal("@#\n.#"), Some((0, 1)));
    assert_eq!(diagonal("@.\n.#"), None);
}

#[test]
fn with_no_start_given_an_enclosed_region_beats_a_larger_margin() {
    let picture = "...........\n.####......\n.#..#......\n.####......\n...........";
    assert_eq!(walk::start(&map(picture)), Some(Cell::new(3, 2)));
}

#[test]
fn with_nothing_enclosed_the_largest_region_serves() {
    assert_eq!(walk::start(&map("..#.#...\n..#.#...\n..#.#...")), Some(Cell::new(5, 1)));
    assert_eq!(walk::start(&map("###")), None);
}

#[test]
fn all_of_our_world_can_be_reached_but_not_without_its_keys() {
    let world = Content::built_in().map("world").unwrap();
    let start = world.start().unwrap();
    let notes = world.notes();
    let reached = walk::reachable(&world, start);
    assert_eq!(&reached, world.walkable());
    let places = || notes.items.iter().flat_map(|item| item.places.iter().copied());
    assert!(
        places().chain(notes.signs.iter().map(|sign| sign.at)).all(|cell| reached.contains(cell))
    );
    assert!(places().any(|cell| {
        walk::path(start, cell, |cell| Keys::default().can_enter(&world, cell)).is_none()
    }));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn there_is_a_path_of_legal_steps_to_just_what_is_reachable(walls in prop::collection::vec(prop::bool::weighted(0.35), 96)) {
        let from = Cell::new(5, 4);
        let cells = Grid::from_fn(Size::new(12, 8), |cell| if cell != from && walls[(cell.y * 12 + cell.x) as usize] { '#' } else { ' ' });
        let map = Map::new(cells, Materials::new(['#'], [' ']));
        let open = |cell| map.walkable().contains(cell);
        let reached = walk::reachable(&map, from);
        for to in map.size().cells() {
            let path = walk::path(from, to, open);
            prop_assert_eq!(path.is_some(), reached.contains(to));
            if let Some(path) = path {
                let end = path.into_iter().try_fold(from, |at, next| walk::step(at, Facing::towards(at, next)?, open).filter(|&cell| cell == next));
                prop_assert_eq!(end, Some(to));
            }
        }
    }
}
