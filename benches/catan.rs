//! Dealing a Catan board of three large islands, against reshuffling until one is legal.
//!
//! The baseline is plain but not slow: it allocates nothing between shuffles, tries the cheapest
//! rule first, and is not asked for fairness or ports, as ours is.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use duskcast::bench::Catan;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use serde_json::Value;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/catan.json");
const ROUNDS: u64 = 3;
/// A board takes a number of shuffles that varies widely, so each round times many. Ours
/// deals more still, or one pause of the machine would swamp its time.
const RESHUFFLED: u64 = 40;
const DEALT: u64 = 4000;

#[derive(Clone, Copy, PartialEq)]
enum Tile {
    Water,
    Desert,
    Gold,
    Resource,
}

struct Reshuffler {
    neighbours: Vec<Vec<usize>>,
    tiles: Vec<Tile>,
    chits: Vec<usize>,
    least_islands: usize,
    least_size: usize,
    is_red: Vec<bool>,
    is_seen: Vec<bool>,
    island: Vec<usize>,
}

fn main() {
    let ours = Catan::open(Path::new(FILE));
    let config = serde_json::from_str(include_str!("catan.json")).expect("it is plain JSON");
    let mut baseline = Reshuffler::new(&config);
    let mut least = f64::MAX;
    for round in 0..ROUNDS {
        let plain = mean_micros(round, RESHUFFLED, |seed| baseline.deal(seed));
        let own = mean_micros(round, DEALT, |seed| ours.deal(seed));
        println!("duskcast {own:.0} µs a board, reshuffling {plain:.0} µs");
        least = least.min(plain / own);
    }
    println!("least speed-up: {least:.0}");
}

fn mean_micros<T>(round: u64, boards: u64, mut deal: impl FnMut(u64) -> T) -> f64 {
    let start = Instant::now();
    for seed in round * boards..(round + 1) * boards {
        black_box(deal(seed));
    }
    start.elapsed().as_secs_f64() * 1e6 / boards as f64
}

impl Reshuffler {
    fn new(config: &Value) -> Self {
        let number = |value: &Value| value.as_u64().expect("a count") as usize;
        let list = |key: &str| config[key].as_array().expect("a list").iter();
        let heights: Vec<_> = list("board").map(|height| number(height) as i32).collect();
        let places: Vec<(i32, i32)> = (0..)
            .zip(heights)
            .flat_map(|(x, height)| (0..height).map(move |row| (x, 2 * row - height)))
            .collect();
        let neighbours = places.iter().map(|&(x, y)| {
            let touches = |&other: &usize| {
                matches!(
                    ((places[other].0 - x).abs(), (places[other].1 - y).abs()),
                    (0, 2) | (1, 1)
                )
            };
            (0..places.len()).filter(touches).collect()
        });
        let special = [("water", Tile::Water), ("desert", Tile::Desert), ("gold", Tile::Gold)];
        let plain =
            ["forest", "mine", "mountain", "wheat", "fields"].map(|name| (name, Tile::Resource));
        let tiles = special.into_iter().chain(plain);
        let islands = list("rules").find(|rule| rule["name"] == "IslandCount").expect("the rule");
        Self {
            neighbours: neighbours.collect(),
            tiles: tiles
                .flat_map(|(name, tile)| vec![tile; number(&config[format!("{name}_count")])])
                .collect(),
            chits: (1..)
                .zip(list("chits"))
                .flat_map(|(shown, count)| vec![shown; number(count)])
                .collect(),
            least_islands: number(&islands["min"]),
            least_size: number(&islands["minSize"]),
            is_red: vec![false; places.len()],
            is_seen: vec![false; places.len()],
            island: Vec::new(),
        }
    }

    /// Returns how many shuffles it took.
    fn deal(&mut self, seed: u64) -> u64 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut shuffles = 0;
        loop {
            shuffles += 1;
            self.tiles.shuffle(&mut random);
            self.chits.shuffle(&mut random);
            if self.reds_are_legal() && self.islands_are_legal() {
                return shuffles;
            }
        }
    }

    fn reds_are_legal(&mut self) -> bool {
        let mut chits = self.chits.iter();
        self.is_red.fill(false);
        for (hex, around) in self.neighbours.iter().enumerate() {
            let tile = self.tiles[hex];
            if matches!(tile, Tile::Gold | Tile::Resource) && matches!(chits.next(), Some(6 | 8)) {
                if tile == Tile::Gold || around.iter().any(|&next| self.is_red[next]) {
                    return false;
                }
                self.is_red[hex] = true;
            }
        }
        true
    }

    fn islands_are_legal(&mut self) -> bool {
        let mut count = 0;
        self.is_seen.fill(false);
        for first in 0..self.neighbours.len() {
            let mut size = 0;
            self.island.push(first);
            while let Some(hex) = self.island.pop() {
                if self.tiles[hex] != Tile::Water
                    && !std::mem::replace(&mut self.is_seen[hex], true)
                {
                    size += 1;
                    self.island.extend(&self.neighbours[hex]);
                }
            }
            if (1..self.least_size).contains(&size) {
                return false;
            }
            count += usize::from(size > 0);
        }
        count >= self.least_islands
    }
}
