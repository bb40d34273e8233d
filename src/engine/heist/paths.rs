//! How guards find their way. Many head for one place, so each place's distances are worked out once.

use std::collections::BTreeMap;

use crate::content::Map;
use crate::grid::{Cell, Facing, Grid};
use crate::walk;

const UNREACHED: u16 = u16::MAX;
/// The most cells' distances to keep, over all places.
const KEPT: usize = 1 << 24;

pub struct GuardPaths {
    /// For each cell, a bit for each facing in which a step leads straight on. Guards hold every key.
    exits: Grid<u8>,
    distances: BTreeMap<Cell, Grid<u16>>,
}

impl GuardPaths {
    pub fn new(map: &Map) -> Self {
        let open = |cell| map.walkable().contains(cell);
        let exits = |cell: Cell| {
            let leads_on = |&facing: &Facing| {
                open(cell) && walk::step(cell, facing, open) == Some(cell.step(facing))
            };
            Facing::ALL
                .into_iter()
                .filter(leads_on)
                .fold(0, |bits, facing| bits | 1 << facing as u8)
        };
        Self { exits: Grid::from_fn(map.size(), exits), distances: BTreeMap::new() }
    }

    pub fn exits(&self, from: Cell) -> impl Iterator<Item = Facing> + use<> {
        let bits = self.exits.get(from).copied().unwrap_or(0);
        Facing::ALL.into_iter().filter(move |&facing| bits >> facing as u8 & 1 == 1)
    }

    /// The steps that bring `from` nearer to `goal`, the most direct first.
    pub fn towards(&mut self, from: Cell, goal: Cell) -> Vec<Facing> {
        let exits = self.exits(from);
        let distances = self.distances_to(goal);
        let mut nearer: Vec<_> =
            exits.filter(|&facing| distances[from.step(facing)] < distances[from]).collect();
        nearer.sort_by_key(|&facing| {
            let next = from.step(facing);
            (next.x - goal.x).pow(2) + (next.y - goal.y).pow(2)
        });
        nearer
    }

    /// The cells within so many steps of `from`.
    pub fn within(&self, from: Cell, steps: i32) -> Vec<Cell> {
        let mut cells = vec![from];
        for _ in 0..steps {
            cells.extend(
                cells
                    .iter()
                    .flat_map(|&cell| self.exits(cell).map(move |facing| cell.step(facing)))
                    .collect::<Vec<_>>(),
            );
            cells.sort();
            cells.dedup();
        }
        cells
    }

    pub fn distances_to(&mut self, goal: Cell) -> &Grid<u16> {
        if !self.distances.contains_key(&goal) {
            if self.distances.len() * self.exits.size().count() > KEPT {
                self.distances.clear();
            }
            self.distances.insert(goal, self.spread(goal));
        }
        &self.distances[&goal]
    }

    fn spread(&self, goal: Cell) -> Grid<u16> {
        let size = self.exits.size();
        let mut distances = Grid::new(size, UNREACHED);
        if !size.contains(goal) {
            return distances;
        }
        // By place in the rows rather than by cell: this loop is most of a turn's work.
        let exits = self.exits.values();
        let values = distances.values_mut();
        let strides =
            Facing::ALL.map(|facing| (facing.delta().1 * size.width + facing.delta().0) as isize);
        let mut queue = vec![(goal.y * size.width + goal.x) as usize];
        values[queue[0]] = 0;
        let mut next = 0;
        while let Some(&place) = queue.get(next) {
            let distance = values[place].saturating_add(1).min(UNREACHED - 1);
            for (bit, stride) in strides.into_iter().enumerate() {
                let near = place.wrapping_add_signed(stride);
                if exits[place] >> bit & 1 == 1 && values[near] == UNREACHED {
                    values[near] = distance;
                    queue.push(near);
                }
            }
            next += 1;
        }
        distances
    }
}
