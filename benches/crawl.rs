//! Making a hex-crawl world, from a campaign's size upward, and playing whole campaigns.
//!
//! The baseline is one plain breadth-first walk over as many hexes: about the least that any one
//! stage could cost. If making a world is linear, the ratio of the two stays level.

mod timing;

use std::collections::VecDeque;
use std::hint::black_box;
use std::time::Instant;

use duskcast::bench::crawl::Rules;
use duskcast::grid::{Cell, Grid, Size};

const HEXES_A_ROUND: usize = 20_000;
const GAMES: u32 = 30;

fn main() {
    let rules = Rules::load();
    println!("{:<10}{:>13}{:>13}{:>13}{:>10}", "", "ms", "ns/hex", "walk", "ratio");
    for side in [36, 54, 128, 256, 512] {
        let size = Size::new(side, side);
        let mut make = |seed| _ = black_box(rules.world(side, seed));
        let seeds = (HEXES_A_ROUND / size.count()).max(1) as u32;
        let times = timing::race_seeds(seeds, [&mut make, &mut |_| walk(size)]);
        let [world, walk] = times.map(|ns| ns / size.count() as f64);
        let size = size.to_string();
        let ms = times[0] / 1e6;
        let ratio = world / walk;
        println!("{size:<10}{ms:>13.2}{world:>13}{walk:>13.1}{ratio:>10.1}");
    }
    let start = Instant::now();
    black_box(rules.campaigns(GAMES));
    println!("a careful campaign: {:.0?}", start.elapsed() / GAMES);
}

fn walk(size: Size) {
    const SIDES: [(i32, i32); 6] = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)];
    let mut unseen = Grid::new(size, true);
    let mut queue = VecDeque::from([Cell::new(0, 0)]);
    while let Some(hex) = queue.pop_front() {
        for next in SIDES.map(|(dq, dr)| hex.offset(dq, dr)) {
            if unseen.get_mut(next).is_some_and(std::mem::take) {
                queue.push_back(next);
            }
        }
    }
    black_box(unseen);
}
