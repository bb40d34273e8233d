//! What can be reached on a map that is being painted.
//!
//! It gives what `walk::reachable` does from `walk::start`, but reads only the rows that have
//! changed, and floods 64 cells at a step.

use std::cmp::Reverse;

use super::Document;
use crate::content::{KeyColour, Materials, Role};
use crate::grid::{Cell, Size};

const COLOURS: usize = KeyColour::ALL.len();

/// One bit for each cell, with each row starting a new word.
type Bits = Vec<u64>;

#[derive(Default)]
pub struct Reach {
    size: Size,
    /// The revision that it has read.
    revision: Option<u64>,
    walkable: Bits,
    /// By colour. Each is empty until the map has one.
    doors: [Bits; COLOURS],
    keys: [Bits; COLOURS],
    reached: Bits,
}

impl Reach {
    /// Catches up with the map. `entrances` count as starts, besides the map's own.
    /// Make a new one if the materials or the kinds have changed.
    pub fn follow(
        &mut self,
        map: &Document,
        materials: &Materials,
        start: Option<Cell>,
        entrances: &[Cell],
    ) {
        if self.revision == Some(map.revision()) {
            return;
        }
        let size = map.pages()[0].size();
        if size != self.size {
            *self = Self { size, ..Self::default() };
            self.walkable = vec![0; self.stride() * size.height as usize];
        }
        let nature = |c| {
            let material = materials.get(map.kinds().ground(c));
            (material.walkable, material.role)
        };
        let ascii: [_; 128] = std::array::from_fn(|code| nature(code as u8 as char));
        for y in map.rows_changed_since(self.revision) {
            let row = map.pages()[0].tiles.row(y).iter().map(|tile| tile.glyph);
            self.read_row(
                y,
                row.map(|c| ascii.get(c as usize).copied().unwrap_or_else(|| nature(c))),
            );
        }
        self.revision = Some(map.revision());

        let start = match start {
            Some(cell) if self.has(&self.walkable, cell) => Some(cell),
            Some(cell) => self.nearest(self.walkable.iter().copied().enumerate(), cell),
            None => entrances.is_empty().then(|| self.usual_start()).flatten(),
        };
        self.reach_from(&start.iter().chain(entrances).copied().collect::<Vec<_>>());
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.has(&self.reached, cell)
    }

    fn read_row(&mut self, y: i32, cells: impl Iterator<Item = (bool, Option<Role>)>) {
        let words = self.walkable.len();
        let row = y as usize * self.stride()..(y as usize + 1) * self.stride();
        for bits in self.doors.iter_mut().chain(&mut self.keys).chain([&mut self.walkable]) {
            bits.get_mut(row.clone()).into_iter().for_each(|row| row.fill(0));
        }
        for (x, (is_walkable, role)) in cells.enumerate() {
            let word = row.start + x / 64;
            self.walkable[word] |= u64::from(is_walkable) << (x % 64);
            let bits = match role {
                Some(Role::Door(Some(colour))) => &mut self.doors[colour as usize],
                Some(Role::Key(colour)) => &mut self.keys[colour as usize],
                _ => continue,
            };
            bits.resize(words, 0);
            bits[word] |= 1 << (x % 64);
        }
    }

    fn reach_from(&mut self, starts: &[Cell]) {
        let mut carried = [false; COLOURS];
        loop {
            let mut open = self.walkable.clone();
            for (doors, _) in self.doors.iter().zip(carried).filter(|(_, has_key)| !has_key) {
                open.iter_mut().zip(doors).for_each(|(open, doors)| *open &= !doors);
            }
            let mut reached = vec![0; open.len()];
            for (word, bit) in starts.iter().filter_map(|&start| self.place(start)) {
                self.flood(&mut open, word, bit, |word, bits| reached[word] |= bits);
            }
            let is_found = |keys: &Bits| keys.iter().zip(&reached).any(|(a, b)| a & b != 0);
            let found = self.keys.each_ref().map(is_found);
            if found == carried {
                self.reached = reached;
                return;
            }
            carried = found;
        }
    }

    /// The start of a map that gives none.
    fn usual_start(&self) -> Option<Cell> {
        let centre = self.size.area().centre();
        let mut open = self.walkable.clone();
        let mut region = Vec::new();
        let mut best = None;
        for word in 0..open.len() {
            while open[word] != 0 {
                let seed = 1 << open[word].trailing_zeros();
                region.clear();
                self.flood(&mut open, word, seed, |word, bits| region.push((word, bits)));
                let is_enclosed = region.iter().all(|&(word, bits)| !self.is_on_border(word, bits));
                let count: u32 = region.iter().map(|(_, bits)| bits.count_ones()).sum();
                let cell = self.nearest(region.iter().copied(), centre)?;
                best =
                    best.max(Some((is_enclosed, count, Reverse(remoteness(cell, centre)), cell)));
            }
        }
        best.map(|(.., cell)| cell)
    }

    /// Takes the region round `seeds` out of `open`, and hands it to `visit` a word at a time.
    fn flood(&self, open: &mut Bits, word: usize, seeds: u64, mut visit: impl FnMut(usize, u64)) {
        let stride = self.stride();
        let mut waiting = vec![(word, seeds)];
        while let Some((word, seeds)) = waiting.pop() {
            let bits = spread(seeds & open[word], open[word]);
            if bits == 0 {
                continue;
            }
            open[word] &= !bits;
            visit(word, bits);
            let column = word % stride;
            let neighbours = [
                (word.wrapping_sub(stride), bits),
                (word + stride, bits),
                (word.wrapping_sub(1), if column > 0 { bits << 63 } else { 0 }),
                (word + 1, if column + 1 < stride { bits >> 63 } else { 0 }),
            ];
            let is_open =
                |&(word, bits): &(usize, u64)| open.get(word).is_some_and(|it| it & bits != 0);
            waiting.extend(neighbours.into_iter().filter(is_open));
        }
    }

    fn nearest(&self, words: impl Iterator<Item = (usize, u64)>, to: Cell) -> Option<Cell> {
        let either_side = |(word, bits): (usize, u64)| {
            let first = self.first_cell(word);
            let before = bits & ((1 << (to.x - first.x).clamp(0, 63)) - 1);
            let after = bits & !before;
            let columns = [before.checked_ilog2(), (after != 0).then(|| after.trailing_zeros())];
            columns.into_iter().flatten().map(move |x| first.offset(x as i32, 0))
        };
        words.flat_map(either_side).min_by_key(|&cell| remoteness(cell, to))
    }

    fn is_on_border(&self, word: usize, bits: u64) -> bool {
        let first = self.first_cell(word);
        let inside = self.size.area().grown(-1, -1);
        let ends = [bits.trailing_zeros(), bits.ilog2()];
        ends.into_iter().any(|x| !inside.contains(first.offset(x as i32, 0)))
    }

    fn has(&self, bits: &Bits, cell: Cell) -> bool {
        self.place(cell).is_some_and(|(word, bit)| bits[word] & bit != 0)
    }

    /// The word that holds `cell`, and its bit there.
    fn place(&self, cell: Cell) -> Option<(usize, u64)> {
        let word = || cell.y as usize * self.stride() + cell.x as usize / 64;
        self.size.contains(cell).then(|| (word(), 1 << (cell.x % 64)))
    }

    fn first_cell(&self, word: usize) -> Cell {
        Cell::new((word % self.stride() * 64) as i32, (word / self.stride()) as i32)
    }

    /// The words in a row.
    fn stride(&self) -> usize {
        (self.size.width as usize).div_ceil(64)
    }
}

/// Each run of `open` that holds one of `seeds`, which must be open.
fn spread(seeds: u64, open: u64) -> u64 {
    // Adding a seed sends a carry up to the end of its run.
    let upward = |seeds: u64, open: u64| ((open.wrapping_add(seeds) ^ open) & open) | seeds;
    upward(seeds, open) | upward(seeds.reverse_bits(), open.reverse_bits()).reverse_bits()
}

fn remoteness(cell: Cell, from: Cell) -> (i64, i32, i32) {
    (i64::from(cell.x - from.x).pow(2) + i64::from(cell.y - from.y).pow(2), cell.y, cell.x)
}
