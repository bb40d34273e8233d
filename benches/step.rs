//! One step of Explore, from the key to the finished frame buffer, on a small map and a huge one.
//!
//! The huge map is the default one tiled, so the same walk sees the same cells on both.

mod timing;

use std::hint::black_box;
use std::time::Duration;

use duskcast::term::{Key, Stage};

const SIDE: usize = 4096;
const WALK: [&str; 8] = ["d", "d", "s", "a", "a", "w", "c", "q"];

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let huge = folder.path().join("huge.txt");
    std::fs::write(&huge, tiled(include_str!("../maps/world.txt"))).expect("the map is written");
    std::fs::write(huge.with_extension("toml"), include_str!("../maps/world.toml"))
        .expect("its notes are written");

    let [mut small, mut large] =
        ["world".as_ref(), huge.as_path()].map(|map| explored(duskcast::bench::explore(map)));
    assert_eq!(small.text(), large.text(), "both walks are at the same place");
    let keys: [Key; 8] = WALK.map(|key| key.parse().expect("a key"));
    let walk = |stage: &mut Stage| {
        for key in keys {
            stage.press(key);
            black_box(stage.draw());
        }
    };
    let [small, large] = timing::medians([&mut || walk(&mut small), &mut || walk(&mut large)])
        .map(|ns| ns / 1000.0 / WALK.len() as f64);
    println!("median µs from key to frame buffer, at 80x24");
    println!("{:<12}{small:>8.0}", "231x63");
    println!("{:<12}{large:>8.0}", format!("{SIDE}x{SIDE}"));
    println!("large / small: {:.2}", large / small);
}

fn tiled(map: &str) -> String {
    let row = |(y, line): (usize, &str)| {
        let cells = line.chars().cycle().take(SIDE).enumerate();
        let is_first = |x| x < line.len() && y < map.lines().count();
        cells
            .map(|(x, c)| if c == '@' && !is_first(x) { 'i' } else { c })
            .chain(['\n'])
            .collect::<String>()
    };
    map.lines().cycle().take(SIDE).enumerate().map(row).collect()
}

/// A full minimap is the dearest to draw.
fn explored(mut stage: Stage) -> Stage {
    for _ in 0..40 {
        stage.press("o".parse().expect("a key"));
        stage.wait(Duration::from_secs(600));
    }
    stage
}
