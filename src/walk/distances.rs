//! How many steps each cell is from one goal, for all who are making for it.

use super::{Ways, leads_on};
use crate::grid::{Area, Cell, Facing, Size};

/// The steps to a goal. It spreads only as far as it is asked about, and never past its limit, so
/// its cost does not grow with the map. Give it the same `open` each time.
///
/// ```
/// use duskcast::grid::{Cell, Facing, Size};
/// use duskcast::walk::DistanceMap;
///
/// let size = Size::new(9, 3);
/// let open = |cell: Cell| size.contains(cell) && (cell.x != 2 || cell.y == 2);
/// let mut distances = DistanceMap::new(Cell::new(0, 0), 100, size);
/// assert_eq!(distances.steps(Cell::new(3, 0), open), Some(4));
/// assert_eq!(distances.nearer(Cell::new(3, 0), open).next(), Some(Facing::Down));
/// ```
#[derive(Clone, Debug)]
pub struct DistanceMap {
    goal: Cell,
    limit: u16,
    area: Area,
    /// For each cell of `area` and of a margin round it: `UNMET`, `SHUT`, or one more than its steps.
    counts: Vec<u16>,
    /// The farthest cells that have been met.
    edge: Vec<Cell>,
}

const UNMET: u16 = 0;
/// Kept, so that no cell is asked about twice.
const SHUT: u16 = u16::MAX;

impl DistanceMap {
    /// For the cells within `limit` steps of `goal`, on a map of `size`.
    pub fn new(goal: Cell, limit: u16, size: Size) -> Self {
        let limit = limit.min(SHUT - 2);
        let reach = i32::from(limit);
        let area = Area::spanning(goal, goal).grown(reach, reach).overlap(size.area());
        let counts = vec![UNMET; area.grown(1, 1).size.count()];
        let mut map = Self {
            goal,
            limit,
            area,
            counts,
            edge: Vec::with_capacity(8 * usize::from(limit.min(32))),
        };
        if area.contains(goal) {
            let place = map.place(goal);
            map.counts[place] = 1;
            map.edge.push(goal);
        }
        map
    }

    /// The fewest steps between `from` and the goal; `None` if that is over the limit.
    pub fn steps(&mut self, from: Cell, open: impl Fn(Cell) -> bool) -> Option<u16> {
        let place = self.area.contains(from).then(|| self.place(from))?;
        while self.counts[place] == UNMET {
            self.edge.first().filter(|&&it| self.counts[self.place(it)] <= self.limit)?;
            let ring = self.edge.len();
            for index in 0..ring {
                self.spread(self.edge[index], &open);
            }
            self.edge.drain(..ring);
        }
        (self.counts[place] != SHUT).then(|| self.counts[place] - 1)
    }

    /// The steps that bring `from` nearer to the goal, the most direct first.
    pub fn nearer<F: Fn(Cell) -> bool>(
        &mut self,
        from: Cell,
        open: F,
    ) -> impl Iterator<Item = Facing> + use<F> {
        self.steps(from, open).map_or(Ways::default(), |_| self.ways(from))
    }

    /// [`Self::nearer`], for a cell whose steps have been found.
    pub(crate) fn ways(&self, from: Cell) -> Ways {
        // By then each cell that is nearer has been met, and its straight neighbours asked about.
        let count = |cell| self.counts[self.place(cell)];
        let nearer = count(from) - 1;
        let is_nearer = |way| {
            nearer != UNMET
                && count(from.step(way)) == nearer
                && leads_on(from, way, |it| count(it) != SHUT)
        };
        Ways::of(from, self.goal, is_nearer)
    }

    /// How many cells it has room for.
    pub(crate) fn bulk(&self) -> usize {
        self.counts.len()
    }

    /// Meets each cell that a step from `cell` leads to.
    #[inline]
    fn spread(&mut self, cell: Cell, open: &impl Fn(Cell) -> bool) {
        let place = self.place(cell);
        let width = self.area.size.width as usize + 2;
        let counts = &mut self.counts[place - width - 1..][..2 * width + 3];
        let mut round = Neighbours { cell, counts, width, area: self.area, met: &mut self.edge };
        // The straight ones first, so that those beside a diagonal step are known.
        round.meet(Facing::Left, open);
        round.meet(Facing::Right, open);
        round.meet(Facing::Up, open);
        round.meet(Facing::Down, open);
        round.meet(Facing::LeftUp, open);
        round.meet(Facing::RightUp, open);
        round.meet(Facing::LeftDown, open);
        round.meet(Facing::RightDown, open);
    }

    #[inline]
    fn place(&self, cell: Cell) -> usize {
        let Cell { x, y } = self.area.local(cell).offset(1, 1);
        y as usize * (self.area.size.width as usize + 2) + x as usize
    }
}

/// The part of a distance map round one cell.
struct Neighbours<'a> {
    cell: Cell,
    /// From the neighbour above and to the left on, in rows `width` long.
    counts: &'a mut [u16],
    width: usize,
    area: Area,
    met: &'a mut Vec<Cell>,
}

impl Neighbours<'_> {
    #[inline(always)]
    fn meet(&mut self, way: Facing, open: &impl Fn(Cell) -> bool) {
        let middle = Cell::new(1, 1);
        let place = |Cell { x, y }| y as usize * self.width + x as usize;
        let ahead = place(middle.step(way));
        if self.counts[ahead] == UNMET && leads_on(middle, way, |it| self.counts[place(it)] != SHUT)
        {
            let next = self.cell.step(way);
            let is_open = self.area.contains(next) && open(next);
            self.counts[ahead] = if is_open { self.counts[place(middle)] + 1 } else { SHUT };
            if is_open {
                self.met.push(next);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::grid::BitGrid;
    use crate::random::{Dice, Seed};

    #[test]
    fn the_steps_are_those_of_a_walk_out_from_the_goal_in_whatever_order_they_are_asked() {
        let size = Size::new(13, 9);
        let mut random = Seed(1).stream("walls");
        for round in 0..200 {
            let floor = BitGrid::from_fn(size, |_| !random.percent(round % 50));
            let open = |cell| floor.contains(cell);
            let goal = random.any_of(size.cells()).unwrap();
            let limit = random.below(16) as u16;
            let mut expected = BTreeMap::from([(goal, 0)]);
            for steps in 1..=limit {
                for (from, facing) in
                    expected.clone().into_keys().flat_map(|it| Facing::ALL.map(|way| (it, way)))
                {
                    if crate::walk::step(from, facing, open) == Some(from.step(facing)) {
                        expected.entry(from.step(facing)).or_insert(steps);
                    }
                }
            }

            let mut distances = DistanceMap::new(goal, limit, size);
            let mut cells: Vec<_> = size.area().grown(2, 2).cells().collect();
            while let Some(cell) = random.take_any(&mut cells) {
                assert_eq!(
                    distances.steps(cell, open),
                    expected.get(&cell).copied(),
                    "{round}: {cell}"
                );

                let fewer = expected.get(&cell).and_then(|steps| steps.checked_sub(1));
                let mut ways = Facing::ALL.to_vec();
                ways.retain(|&way| {
                    let back = crate::walk::step(cell.step(way), way.turned(4), open);
                    fewer.is_some_and(|it| expected.get(&cell.step(way)) == Some(&it))
                        && back == Some(cell)
                });
                ways.sort_by_key(|&way| {
                    (cell.step(way).x - goal.x).pow(2) + (cell.step(way).y - goal.y).pow(2)
                });
                assert_eq!(Vec::from_iter(distances.nearer(cell, open)), ways, "{round}: {cell}");
            }
        }
    }
}
