//! The scenes that are timed, each ready at any size.

// Each benchmark uses only some of them.
#![allow(dead_code)]

use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use duskcast::grid::{Cell, Size};
use duskcast::term::Stage;

/// Steps that end where they began.
pub const WALK: [&str; 8] = ["d", "d", "s", "a", "a", "w", "c", "q"];

/// Explore on the default map tiled to `size`, with the minimap full, which is the dearest to draw.
pub fn explored(size: Size) -> Stage {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join("tiled.txt");
    std::fs::write(&path, tiled(include_str!("../../maps/world.txt"), size))
        .and_then(|()| {
            std::fs::write(path.with_extension("toml"), include_str!("../../maps/world.toml"))
        })
        .expect("the map is written");
    let mut stage = duskcast::bench::explore(&path);
    for _ in 0..40 {
        stage.press("o".parse().expect("a key"));
        stage.wait(Duration::from_secs(600));
    }
    stage
}

fn tiled(map: &str, size: Size) -> String {
    let row = |(y, line): (usize, &str)| {
        let cells = line.chars().cycle().take(size.width as usize).enumerate();
        let is_first = |x| x < line.len() && y < map.lines().count();
        cells
            .map(|(x, c)| if c == '@' && !is_first(x) { 'i' } else { c })
            .chain(['\n'])
            .collect::<String>()
    };
    map.lines().cycle().take(size.height as usize).enumerate().map(row).collect()
}

/// Pillars and torches, and the thief in a cell of windows in the middle, where they can see all and not be reached.
pub fn heist(size: Size, guards: usize) -> Stage {
    let middle = size.area().centre();
    let cell = |x: i32, y: i32| match (middle.steps_to(Cell::new(x, y)), x % 8, y % 4) {
        (0, ..) => '@',
        (1, ..) => ':',
        (2, ..) => 'W',
        (_, 3, 1) if x % 16 == 3 && y % 8 == 1 => 'L',
        (_, 3, 1) => 'O',
        _ => ':',
    };
    let rows: String = (0..size.height)
        .flat_map(|y| (0..size.width).map(move |x| cell(x, y)).chain(['\n']))
        .collect();
    let across = (size.width as usize - 8) / 12;
    let post = |n: usize| {
        format!(
            "[[guard]]\nat = [{}, {}]\nduty = 'patrol'\n",
            8 + n % across * 12,
            4 + n / across * 12
        )
    };
    let folder = tempfile::tempdir().expect("a temporary folder");
    for (name, text) in [
        ("maps/hall.txt", rows),
        ("maps/hall.toml", (0..guards).map(post).collect()),
        ("rules/heist.toml", "thief.stones = 200".to_owned()),
    ] {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().expect("a folder"))
            .and_then(|()| std::fs::write(&path, text))
            .expect("the file is written");
    }
    duskcast::bench::heist(folder.path(), "hall")
}

/// The map editor on a square of floor.
pub fn editor(folder: &Path, side: usize, pillars: bool) -> Stage {
    let cell = |x: usize, y: usize| if pillars && x % 8 == 3 && y % 4 == 1 { 'O' } else { 'i' };
    let text: String =
        (0..side).flat_map(|y| (0..side).map(move |x| cell(x, y)).chain(['\n'])).collect();
    let path = folder.join(format!("{side}-{pillars}.txt"));
    std::fs::write(&path, text).expect("the map is written");
    duskcast::bench::edit(&path)
}

pub fn press(stage: &mut Stage, keys: &[&str]) {
    for key in keys {
        stage.press(key.parse().expect("a key"));
        black_box(stage.draw());
    }
}
