//! The steps to a goal that is near. A row of the ground round it is one word, so a step outwards
//! takes a few instructions a row, where a [`DistanceMap`](super::DistanceMap) takes many a cell.

use super::{Ways, gets_by, leads_on};
use crate::grid::Cell;

/// The goal's bit in a word.
const MIDDLE: i32 = Ripples::LIMIT;
/// With an empty one on each side.
const ROWS: usize = 2 * Ripples::LIMIT as usize + 3;

/// It spreads only as far as it is asked about. Give it the same `open` each time.
pub struct Ripples {
    goal: Cell,
    /// The rows that the rings have come to.
    open: [u64; ROWS],
    /// For each number of steps, the rows of the cells that are within so many of the goal.
    rings: Vec<u64>,
    /// The steps of the last ring.
    radius: i32,
    is_spent: bool,
}

impl Ripples {
    /// The most steps that it can tell.
    pub const LIMIT: i32 = 31;

    /// `open` gives the 64 cells from one rightwards, as `BitGrid::word_at` does.
    pub fn new(goal: Cell, open: &dyn Fn(Cell) -> u64) -> Self {
        let mut rings = Vec::with_capacity(256);
        rings.push(1 << MIDDLE);
        let mut ripples = Self { goal, open: [0; ROWS], rings, radius: 0, is_spent: false };
        ripples.open[row_of(0)] = open(goal.offset(-MIDDLE, 0)) | 1 << MIDDLE;
        ripples
    }

    /// The fewest steps between `from` and the goal, unless that is over `most` or the limit.
    pub fn steps(&mut self, from: Cell, most: i32, open: &dyn Fn(Cell) -> u64) -> Option<i32> {
        let offset = from.offset(-self.goal.x, -self.goal.y);
        for steps in from.steps_to(self.goal)..=most.min(Self::LIMIT) {
            while self.radius < steps && !self.is_spent {
                self.spread(open);
            }
            if steps > self.radius {
                break;
            } else if self.is_within(offset, steps) {
                return Some(steps);
            }
        }
        None
    }

    /// Whether it has come to every cell from which there is a way to the goal, however long.
    pub fn is_spent(&self) -> bool {
        self.is_spent
    }

    /// Those that bring `from` nearer to the goal, which has been found to be `steps` away.
    pub fn ways(&self, from: Cell, steps: i32) -> Ways {
        let offset = from.offset(-self.goal.x, -self.goal.y);
        let is_open = |it: Cell| self.open[row_of(it.y)] >> (MIDDLE + it.x) & 1 == 1;
        let is_nearer =
            |way| self.is_within(offset.step(way), steps - 1) && leads_on(offset, way, is_open);
        Ways::of(from, self.goal, is_nearer)
    }

    #[inline]
    fn is_within(&self, offset: Cell, steps: i32) -> bool {
        offset.steps_to(Cell::new(0, 0)) <= steps
            && self.rings[(steps * steps + steps + offset.y) as usize] >> (MIDDLE + offset.x) & 1
                == 1
    }

    fn spread(&mut self, open: &dyn Fn(Cell) -> u64) {
        let last = &self.rings[(self.radius * self.radius) as usize..];
        let mut met = [0; ROWS];
        met[row_of(-self.radius)..][..last.len()].copy_from_slice(last);
        self.radius += 1;
        for y in [-self.radius, self.radius] {
            self.open[row_of(y)] = open(self.goal.offset(-MIDDLE, y));
        }

        let mut added = 0;
        for row in row_of(-self.radius)..row_of(self.radius) + 1 {
            let ahead = self.open[row];
            let from_row = |from: usize| {
                let (cells, beside) = (met[from], self.open[from]);
                cells
                    | cells << 1 & gets_by(beside, ahead << 1)
                    | cells >> 1 & gets_by(beside, ahead >> 1)
            };
            let reached = (from_row(row - 1) | from_row(row) | from_row(row + 1)) & ahead;
            added |= reached ^ met[row];
            self.rings.push(reached);
        }
        self.is_spent = added == 0;
    }
}

/// `y` is counted from the goal.
#[inline]
fn row_of(y: i32) -> usize {
    (y + Ripples::LIMIT + 1) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{BitGrid, Size};
    use crate::random::{Dice, Seed};
    use crate::walk::DistanceMap;

    #[test]
    fn the_steps_and_the_ways_are_those_of_a_distance_map() {
        let size = Size::new(70, 66);
        let mut random = Seed(1).stream("walls");
        for round in 0..30 {
            let floor = BitGrid::from_fn(size, |_| !random.percent(2 * round));
            let (open, words) = (|cell| floor.contains(cell), |first| floor.word_at(first));
            let goal = random.any_of(size.cells()).unwrap();
            let mut distances = DistanceMap::new(goal, Ripples::LIMIT as u16, size);
            let mut ripples = Ripples::new(goal, &words);
            let mut cells: Vec<_> = size.area().grown(1, 1).cells().collect();
            while let Some(cell) = random.take_any(&mut cells) {
                let most = random.below(60) as i32;
                let expected = distances.steps(cell, open).map(i32::from).filter(|&it| it <= most);
                assert_eq!(ripples.steps(cell, most, &words), expected, "{round}: {cell}");
                let ways = expected.map(|steps| ripples.ways(cell, steps));
                assert!(
                    ways.is_none_or(|it| it.eq(distances.nearer(cell, open))),
                    "{round}: {cell}"
                );
            }
        }
    }

    #[test]
    fn it_is_spent_only_when_it_has_come_to_every_cell_that_has_a_way() {
        let size = Size::new(90, 90);
        let mut random = Seed(1).stream("walls");
        let mut spent = 0;
        for round in 0..60 {
            let floor = BitGrid::from_fn(size, |_| !random.percent(30 + round / 2));
            let (open, words) = (|cell| floor.contains(cell), |first| floor.word_at(first));
            let goal = Cell::new(45, 45);
            let mut distances = DistanceMap::new(goal, 512, size);
            let mut ripples = Ripples::new(goal, &words);
            for cell in size.cells() {
                let is_near = ripples.steps(cell, Ripples::LIMIT, &words).is_some();
                if ripples.is_spent() {
                    assert_eq!(is_near, distances.steps(cell, open).is_some(), "{round}: {cell}");
                }
            }
            spent += usize::from(ripples.is_spent());
        }
        assert!((1..60).contains(&spent), "{spent}");
    }
}
