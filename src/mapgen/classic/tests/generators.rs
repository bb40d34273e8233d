//! What holds for every cave and every interior.

use rand::RngExt;

use crate::mapgen::classic::{Generator, Settings, Slot, generate};
use crate::random::{Seed, effort};
use crate::walk;

#[test]
fn every_cave_and_interior_can_be_walked_whole_from_its_start() {
    let (rounds, seed) = effort(400);
    let mut random = seed.stream("settings");
    for round in 0..rounds {
        let mut settings = Settings::of([Generator::Cave, Generator::Interior][round % 2]);
        for field in settings.fields() {
            let most = match field.name {
                "width" | "height" => 60,
                "fill-percent" => 100,
                "corridor-width" | "door-min" | "pillar-min" => 3,
                _ => 9,
            };
            match field.slot {
                Slot::Number { low, of, .. } => {
                    *of(&mut settings) = random.random_range(low..=most)
                }
                Slot::Switch(of) => *of(&mut settings) = random.random(),
            }
        }
        let level = generate(&settings, Seed(round as u64));
        let shown = format!("{settings:?}\n{}", level.text());
        let ends = 1 + usize::from(settings.exit);
        assert_eq!(level.text().matches(['@', '>']).count(), ends, "{shown}");
        let map = level.to_map();
        assert!(walk::reachable(&map, map.start().unwrap()) == *map.walkable(), "{shown}");
        let inner = map.size().area().grown(-1, -1);
        assert!(map.walkable().cells().all(|cell| inner.contains(cell)), "{shown}");
    }
}

#[test]
fn an_unsmoothed_cave_has_about_its_share_of_rock() {
    let bare = Settings { rooms: 0, squares: 0, repeat: 0, ..Settings::of(Generator::Cave) };
    let level = generate(&Settings { width: 102, height: 102, fill_percent: 20, ..bare }, Seed(1));
    let rock = level.text().matches('#').count() - 4 * 101;
    assert!((1850..2150).contains(&rock), "{rock} of 10,000");
}

#[test]
fn the_rooms_of_an_interior_keep_to_their_sizes() {
    let settings = Settings { room_min: 5, room_max: 9, ..Settings::of(Generator::Interior) };
    let rooms = generate(&settings, Seed(2)).rooms;
    let sides = || rooms.iter().flat_map(|room| [room.area.size.width, room.area.size.height]);
    assert_eq!((sides().min(), sides().max()), (Some(5), Some(9)));
}
