//! A fill and its undo on a large map, and the memory that undo keeps.

mod subjects;
mod timing;

use std::hint::black_box;

use subjects::press;

const SIDE: usize = 2048;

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
        let [fill, undo, copy] = timing::medians([
            &mut || press(&mut filling, &["space", "ctrl-u"]),
            &mut || press(&mut undoing, &["ctrl-r", "ctrl-u"]),
            &mut || drop(black_box([snapshot.clone(), snapshot.clone()])),
        ])
        .map(|ns| ns / 1e6);
        println!("{name:<10}{fill:>14.1}{undo:>14.1}{copy:>22.1}");
    }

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
