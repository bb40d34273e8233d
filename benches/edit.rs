//! A fill and its undo on a large map, painting under each overlay, and the memory that undo keeps.

mod subjects;
mod timing;

use std::hint::black_box;
use std::path::{Path, PathBuf};

use subjects::press;

const SIDE: usize = 2048;
/// In the order that Tab takes them.
const OVERLAYS: [&str; 7] = ["none", "seen", "light", "views", "solid", "walkable", "reachable"];

/// A dark game whose map has pillars, and a lamp and a creature for each 32 columns and 16 rows.
fn game(folder: &Path, side: usize) -> PathBuf {
    let cell = |x: usize, y: usize| match (x % 32, y % 16) {
        _ if (x, y) == (side / 2, side / 2) => '@',
        (6, 6) => 'l',
        (12, 10) => 'w',
        _ if x % 8 == 3 && y % 4 == 1 => 'O',
        _ => '.',
    };
    let rows: String =
        (0..side).flat_map(|y| (0..side).map(move |x| cell(x, y)).chain(['\n'])).collect();
    let root = folder.join(format!("game-{side}"));
    for (name, text) in [
        ("game.toml", "start = 'hall'\ndark = true\nthings = { l = 'lamp', w = 'watcher' }"),
        ("things/all.toml", "lamp.light = 10\nwatcher = { mind = 'hunt', mask = 20 }"),
        ("maps/hall.txt", rows.as_str()),
    ] {
        let path = root.join(name);
        std::fs::create_dir_all(path.parent().expect("a folder"))
            .and_then(|()| std::fs::write(&path, text))
            .expect("the file is written");
    }
    root.join("maps/hall.txt")
}

fn painting_under_overlays(folder: &Path) {
    let mut stages = [256, SIDE, 8192].map(|side| duskcast::bench::edit(&game(folder, side)));
    stages.iter_mut().for_each(|stage| press(stage, &["d"]));
    println!("\nmedian ms from key to frame buffer, to paint or undo one cell of a game's map");
    println!("{:<12}{:>12}{:>12}{:>12}", "overlay", "256x256", "2048x2048", "8192x8192");
    for overlay in OVERLAYS {
        let [small, large, largest] = &mut stages;
        let [small, large, largest] = timing::race([
            &mut || press(small, &["space", "ctrl-u"]),
            &mut || press(large, &["space", "ctrl-u"]),
            &mut || press(largest, &["space", "ctrl-u"]),
        ])
        .map(|ns| ns / 2e6);
        println!("{overlay:<12}{small:>12.2}{large:>12.2}{largest:>12.2}");
        stages.iter_mut().for_each(|stage| press(stage, &["tab"]));
    }
}

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let open = |side, pillars| subjects::editor(folder.path(), side, pillars);

    println!("median ms from key to frame buffer, on {SIDE}x{SIDE}");
    println!("{:<10}{:>14}{:>14}{:>22}", "", "fill + undo", "redo + undo", "copying the map twice");
    for (name, pillars) in [("open", false), ("pillared", true)] {
        let [mut filling, mut undoing] = [(); 2].map(|()| open(SIDE, pillars));
        press(&mut filling, &["f"]);
        press(&mut undoing, &["f", "space", "ctrl-u"]);
        // What undo by snapshots would cost at the least: a tile is 12 bytes.
        let snapshot = vec![[1_u8; 12]; SIDE * SIDE];
        let [fill, undo, copy] = timing::race([
            &mut || press(&mut filling, &["space", "ctrl-u"]),
            &mut || press(&mut undoing, &["ctrl-r", "ctrl-u"]),
            &mut || drop(black_box([snapshot.clone(), snapshot.clone()])),
        ])
        .map(|ns| ns / 1e6);
        println!("{name:<10}{fill:>14.1}{undo:>14.1}{copy:>22.1}");
    }

    painting_under_overlays(folder.path());

    println!("\nbytes kept for undo");
    println!("{:<12}{:>12}{:>12}{:>14}", "", "10 cells", "100 cells", "fill of all");
    for side in [256, SIDE] {
        let kept = |keys: &[&str]| {
            let mut stage = open(side, false);
            stage.draw();
            allocation_counter::measure(|| press(&mut stage, keys)).bytes_current
        };
        let dabs = |count| ["space", "d"].repeat(count);
        println!(
            "{:<12}{:>12}{:>12}{:>14}",
            format!("{side}x{side}"),
            kept(&dabs(10)),
            kept(&dabs(100)),
            kept(&["f", "space"])
        );
    }
}
