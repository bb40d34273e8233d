//! Making a classic map, from the default size to the largest.
//!
//! The baseline is one plain breadth-first walk over the same map: about the least that it could
//! cost to know that a map can be finished.

mod timing;

use std::collections::VecDeque;
use std::hint::black_box;

use duskcast::bench::classic;
use duskcast::grid::{Grid, Size};

fn main() {
    println!("{:<12}{:>10}{:>10}{:>10}{:>10}", "", "ms", "ns/cell", "crammed", "walk");
    for (width, height) in [(231, 63), (512, 512), (1024, 1024), (2048, 2048)] {
        let size = Size::new(width, height);
        let cells = classic(size, false, 0);
        let make = |is_crammed| {
            let mut seed = 0;
            move || {
                seed += 1;
                black_box(classic(size, is_crammed, seed));
            }
        };
        let times = timing::medians([&mut make(false), &mut make(true), &mut || walk(&cells)]);
        let [usual, crammed, walk] = times.map(|ns| ns / size.count() as f64);
        let size = size.to_string();
        let ms = times[0] / 1e6;
        println!("{size:<12}{ms:>10.2}{usual:>10.1}{crammed:>10.1}{walk:>10.1}");
    }
}

fn walk(cells: &Grid<char>) {
    let mut unseen = cells.map(|&c| c != '#');
    let mut queue = VecDeque::from_iter(cells.iter().find(|(_, c)| **c == '@').map(|(at, _)| at));
    while let Some(cell) = queue.pop_front() {
        for next in [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(dx, dy)| cell.offset(dx, dy)) {
            if std::mem::take(&mut unseen[next]) {
                queue.push_back(next);
            }
        }
    }
    black_box(unseen);
}
