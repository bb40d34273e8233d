//! Walls one cell thick, which grow and branch but never touch anything, themselves included.

use rand::RngExt;

use super::Settings;
use super::doors::SIDES;
use super::plan::{Plan, WALL, fill, holds};
use crate::grid::{Area, Cell, Facing, Grid};
use crate::random::{Dice, Stream};

const DARTS: i32 = 30;
/// A branch of one cell looks like a slip.
const SHORTEST_BRANCH: i32 = 2;

/// Grows the loose walls, and returns how many found room.
pub fn in_the_open(plan: &mut Plan, settings: &Settings, random: &mut Stream) -> usize {
    let bounds = plan.inner();
    let corridor = plan.corridor;
    let mut bed = Bed { cells: &mut plan.cells, taken: &mut plan.taken, bounds, corridor };
    bed.sow(settings.walls, settings.wall_len, random)
}

/// Where walls may grow.
pub struct Bed<'a> {
    pub cells: &'a mut Grid<char>,
    pub taken: &'a mut Grid<bool>,
    pub bounds: Area,
    pub corridor: i32,
}

impl Bed<'_> {
    /// Grows up to `count` walls of up to `length` cells, and returns how many.
    pub fn sow(&mut self, count: i32, length: i32, random: &mut Stream) -> usize {
        if self.bounds.size.count() == 0 {
            return 0;
        }
        let bounds = self.bounds;
        let mut placed = 0;
        let (first, last) = (bounds.first, bounds.last());
        let mut misses = 0;
        while placed < count && misses < DARTS {
            let x = random.random_range(first.x..=last.x);
            let root = Cell::new(x, random.random_range(first.y..=last.y));
            (placed, misses) = if self.grow(root, length, random) {
                (placed + 1, 0)
            } else {
                (placed, misses + 1)
            };
        }
        if placed < count {
            let mut gaps: Vec<_> = bounds.cells().filter(|&cell| !self.taken[cell]).collect();
            while let Some(root) = random.take_any(&mut gaps).filter(|_| placed < count) {
                placed += i32::from(self.grow(root, length, random));
            }
        }
        placed as usize
    }

    /// Grows one wall, unless there is no room for more than a dot.
    fn grow(&mut self, root: Cell, length: i32, random: &mut Stream) -> bool {
        if !self.is_free(root) {
            return false;
        }
        let turn = 2 * random.random_range(0..4);
        let mut facings = SIDES.into_iter().map(|facing| facing.turned(turn));
        let Some(facing) = facings.find(|&facing| length == 1 || self.is_free(root.step(facing)))
        else {
            return false;
        };
        self.cells[root] = WALL;
        let mut wall = vec![root];
        // Each shoot has a share of the length. What a blocked one cannot use goes to the next,
        // and at last to the root's other end.
        let mut shoots = vec![(root, facing.turned(4), 0), (root, facing, length - 1)];
        let mut left = 0;
        while let Some((mut tip, facing, share)) = shoots.pop() {
            left += share;
            while left > 0 && self.can_step(tip, facing) {
                tip = tip.step(facing);
                left -= 1;
                self.cells[tip] = WALL;
                wall.push(tip);
                if left >= SHORTEST_BRANCH && random.random_ratio(1, 4) {
                    let share = random.random_range(SHORTEST_BRANCH..=left);
                    let share = if left - share < SHORTEST_BRANCH { left } else { share };
                    shoots.push((tip, facing.turned(if random.random() { 2 } else { -2 }), share));
                    left -= share;
                }
            }
        }
        for cell in wall {
            fill(self.taken, Area::spanning(cell, cell).grown(self.corridor, self.corridor), true);
        }
        true
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.bounds.contains(cell) && !self.taken[cell]
    }

    /// The growing wall is not in `taken` yet, so it is looked for ahead and to both sides.
    fn can_step(&self, tip: Cell, facing: Facing) -> bool {
        let next = tip.step(facing);
        let (dx, dy) = facing.delta();
        let reach = self.corridor;
        let ahead = Area::spanning(
            next.offset(dy * reach, dx * reach),
            next.offset((dx - dy) * reach, (dy - dx) * reach),
        );
        self.is_free(next) && !holds(self.cells, ahead.overlap(self.bounds), WALL)
    }
}
