//! What holds for every map, tried on random settings.

use rand::RngExt;

use crate::grid::{Area, Cell, Grid};
use crate::mapgen::classic::{Generator, Level, Settings, generate};
use crate::random::{Seed, Stream};

fn any_settings(random: &mut Stream) -> Settings {
    let [edge_rooms, room_overlap, random_door_pos] = random.random();
    let doors = random.random_ratio(4, 5);
    let mut pick = |low, high| random.random_range(low..=high);
    let room_min = pick(3, 9);
    let door_min = pick(1, 3);
    let pillar_min = pick(1, 4);
    let plenty = pick(1, 9);
    let mut settings = Settings {
        width: pick(5, 100),
        height: pick(5, 70),
        corridor_width: pick(0, 3),
        squares: pick(0, 4),
        rooms: pick(0, 8 * plenty),
        room_min,
        room_max: room_min + pick(0, 10),
        edge_rooms,
        room_overlap,
        room_walls: pick(0, 5),
        room_wall_len: pick(1, 12),
        room_wall_pad: pick(0, 2),
        doors,
        door_min,
        door_max: door_min + pick(0, 6),
        random_door_pos,
        pillars: pick(0, 8 * plenty),
        pillar_min,
        pillar_max: pillar_min + pick(0, 6),
        walls: pick(0, 20 * plenty),
        wall_len: pick(1, 50),
        ..Settings::default()
    };
    settings.mend(|_| false);
    settings
}

/// The steps to each cell for someone who picks up keys. It shares no code with the generator.
fn walk(cells: &Grid<char>) -> Grid<Option<i32>> {
    let start = cells.iter().find(|(_, c)| **c == '@').unwrap().0;
    let mut keys = String::new();
    loop {
        let mut steps = Grid::new(cells.size(), None);
        let carried = keys.clone();
        let mut queue = std::collections::VecDeque::from([(start, 0)]);
        while let Some((at, count)) = queue.pop_front() {
            let c = cells[at];
            let is_locked = c.is_uppercase() && !carried.contains(c.to_ascii_lowercase());
            if c != '#' && !is_locked && steps[at].is_none() {
                steps[at] = Some(count);
                keys.extend((c.is_lowercase() && !keys.contains(c)).then_some(c));
                let sides = [(1, 0), (-1, 0), (0, 1), (0, -1)];
                queue.extend(sides.map(|(dx, dy)| (at.offset(dx, dy), count + 1)));
            }
        }
        if keys == carried {
            return steps;
        }
    }
}

fn fault(level: &Level, settings: &Settings) -> Option<&'static str> {
    let Level { cells, rooms, .. } = level;
    let inside = cells.size().area().grown(-1, -1);
    let places = |wanted: char| cells.iter().filter(move |(_, c)| **c == wanted).map(|(at, _)| at);
    if cells.iter().any(|(cell, &c)| c != '#' && !inside.contains(cell)) {
        return Some("a gap in the outer wall");
    }
    if [places('@').count(), places('>').count()] != [1, 1] {
        return Some("not one start and one exit");
    }
    let steps = walk(cells);
    let furthest = places('.').filter_map(|cell| steps[cell]).max();
    let all =
        |areas: &[Area], c| areas.iter().flat_map(|area| area.cells()).all(|at| cells[at] == c);
    let colour_at = |cell: Cell| {
        let room = rooms.iter().find(|room| room.area.contains(cell));
        room.map(|room| room.access.map_or(0, |colour| colour as usize + 1))
    };
    let keys_lead_on = ['y', 'g', 'b', 'r'].into_iter().enumerate().all(|(level, key)| {
        let needed = places(key.to_ascii_uppercase()).next().map(|_| Some(level));
        places(key).map(colour_at).eq(needed)
    });
    let doors_match = cells.iter().all(|(cell, &c)| {
        "+YGBR".find(c).is_none_or(|level| settings.doors && colour_at(cell) == Some(level))
    });
    let faults = [
        (cells.iter().all(|(at, &c)| c == '#' || steps[at].is_some()), "floor is cut off"),
        (places('>').all(|exit| steps[exit].map(|n| 2 * n) >= furthest), "the exit is near"),
        (all(&level.squares, ':') && all(&level.pillars, '#'), "a square or pillar is spoilt"),
        (keys_lead_on, "a key is out of order"),
        (doors_match, "a door does not match its room"),
        (3 * rooms.iter().flat_map(|room| room.access).count() <= rooms.len(), "too many locks"),
        (keeps_corridors(level, settings.corridor()), "a corridor is too narrow"),
    ];
    faults.into_iter().find(|(holds, _)| !holds).map(|(_, fault)| fault)
}

/// Rectangles overlap or are a corridor apart, and loose walls are that far from them and the edge.
fn keeps_corridors(level: &Level, width: i32) -> bool {
    let rooms = level.rooms.iter().map(|room| room.area);
    let areas: Vec<_> = rooms.chain([&level.squares[..], &level.pillars].concat()).collect();
    let meet = |a: Area, b: Area| a.overlap(b).size.count() > 0;
    let mut loose = level.cells.map(|&c| c == '#');
    areas.iter().flat_map(|area| area.cells()).for_each(|cell| loose[cell] = false);
    let inside = loose.size().area().grown(-1, -1);
    let is_loose = |cell: Cell| inside.contains(cell) && loose[cell];
    inside.cells().all(|cell| !loose[cell] || inside.grown(-width, -width).contains(cell))
        && areas.iter().all(|&area| {
            let around = area.grown(width, width);
            areas.iter().all(|&other| meet(area, other) || !meet(around, other))
                && !around.cells().any(is_loose)
        })
}

fn walk_maps(count: u64) {
    let mut random = Seed(count).stream("settings");
    for seed in 0..count {
        let settings = any_settings(&mut random);
        let level = generate(&settings, Seed(seed));
        assert_eq!(fault(&level, &settings), None, "seed {seed}, {settings:?}\n{}", level.text());
    }
}

#[test]
fn every_map_can_be_finished() {
    walk_maps(600);
}

#[test]
#[ignore = "slow: run it with --release"]
fn fifty_thousand_maps_can_be_finished() {
    walk_maps(50_000);
}

#[test]
fn a_locked_exit_needs_every_key_and_nothing_else_moves() {
    let mut random = Seed(4).stream("settings");
    let mut locked = 0;
    for seed in 0..150 {
        let generator = Generator::ALL[seed as usize % 3];
        let open = Settings { generator, ..any_settings(&mut random) };
        let plain = generate(&open, Seed(seed));
        let level = generate(&Settings { locked_exit: true, ..open }, Seed(seed));
        let is_reached = |cells: &Grid<char>| {
            let steps = walk(cells);
            cells.iter().any(|(at, &c)| c == '>' && steps[at].is_some())
        };
        let keys: Vec<_> = "ygbr".chars().filter(|&key| level.text().contains(key)).collect();
        assert!(is_reached(&level.cells), "{}", level.text());
        for &key in &keys {
            let without = level.cells.map(|&c| if c == key { ',' } else { c });
            assert!(!is_reached(&without), "{key}\n{}", level.text());
        }
        let changed = level.cells.iter().filter(|&(at, &c)| plain.cells[at] != c).count();
        assert_eq!(changed, if keys.is_empty() { 0 } else { 2 });
        locked += usize::from(!keys.is_empty());
    }
    assert!(locked > 50, "{locked}");
}

#[test]
fn the_walker_notices_floor_that_is_cut_off() {
    let row: Vec<_> = "#@Yy.#".chars().collect();
    let cells =
        Grid::from_fn(
            crate::grid::Size::new(6, 3),
            |Cell { x, y }| {
                if y == 1 { row[x as usize] } else { '#' }
            },
        );
    assert_eq!(walk(&cells).iter().filter(|(_, steps)| steps.is_some()).count(), 1);
}

/// Each case is filled to just under a third, often with a few large things, which is the hardest.
#[test]
fn all_is_placed_while_it_would_cover_under_a_third() {
    let mut random = Seed(2).stream("settings");
    for seed in 0..1500 {
        let mut settings =
            Settings { squares: 0, rooms: 0, pillars: 0, walls: 0, ..any_settings(&mut random) };
        (settings.width, settings.height) = (settings.width.max(16), settings.height.max(16));
        let room = settings.width.min(settings.height) - 2 - 2 * settings.corridor();
        if seed % 2 == 0 {
            let [a, b] = [5, 1].map(|least| random.random_range(least..=room));
            (settings.room_min, settings.room_max) = (a, a);
            (settings.pillar_min, settings.pillar_max) = (b, b);
        }
        settings.room_min = settings.room_min.min(room);
        for _ in 0..60 {
            let mut more = settings.clone();
            let counts = [&mut more.squares, &mut more.rooms, &mut more.pillars, &mut more.walls];
            *counts.into_iter().nth(random.random_range(0..4_u32) as usize).unwrap() += 1;
            settings = if more.is_roomy() { more } else { settings };
        }
        let level = generate(&settings, Seed(seed));
        assert_eq!(level.shortfall(&settings), 0, "seed {seed}, {settings:?}\n{}", level.text());
        assert_eq!(fault(&level, &settings), None, "seed {seed}, {settings:?}\n{}", level.text());
    }
}

#[test]
fn absurd_settings_end_with_a_map() {
    let mut random = Seed(3).stream("settings");
    for seed in 0..300 {
        let mut settings = any_settings(&mut random);
        for field in &crate::mapgen::classic::FIELDS[2..] {
            if let crate::mapgen::classic::Slot::Number { of, .. } = field.slot
                && random.random_ratio(1, 4)
            {
                *of(&mut settings) = if random.random() { i32::MAX } else { i32::MIN };
            }
        }
        let level = generate(&settings, Seed(seed));
        settings.mend(|_| false);
        assert_eq!(fault(&level, &settings), None, "seed {seed}, {settings:?}\n{}", level.text());
    }
}
