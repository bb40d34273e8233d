//! Making a classic map, from the default size to the largest.
//!
//! The baseline is one plain breadth-first walk over the same map: about the least that it could
//! cost to know that a map can be finished.

mod timing;

use std::collections::VecDeque;
use std::hint::black_box;

use duskcast::bench::classic;
use duskcast::grid::{Grid, Size};

const CELLS_A_ROUND: usize = 300_000;

fn main() {
    println!("{:<12}{:>13}{:>13}{:>13}{:>13}", "", "ms", "ns/cell", "crammed", "walk");
    for (width, height) in [(231, 63), (512, 512), (1024, 1024), (2048, 2048)] {
        let size = Size::new(width, height);
        let cells = classic(size, false, 0);
        let make = |is_crammed| move |seed| drop(black_box(classic(size, is_crammed, seed)));
        let seeds = (CELLS_A_ROUND / size.count()).max(1) as u32;
        let times =
            timing::race_seeds(seeds, [&mut make(false), &mut make(true), &mut |_| walk(&cells)]);
        let [usual, crammed, walk] = times.map(|ns| ns / size.count() as f64);
        let size = size.to_string();
        let ms = times[0] / 1e6;
        println!("{size:<12}{ms:>13.2}{usual:>13.1}{crammed:>13.1}{walk:>13.1}");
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
