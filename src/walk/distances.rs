//! How many steps each cell is from one goal, for all who are making for it.

use std::collections::VecDeque;

use crate::grid::{Area, Cell, Facing, Grid, Size};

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
    /// One more than the steps, or 0 for a cell not yet met.
    counts: Grid<u16>,
    edge: VecDeque<Cell>,
}

impl DistanceMap {
    /// For the cells within `limit` steps of `goal`, on a map of `size`.
    pub fn new(goal: Cell, limit: u16, size: Size) -> Self {
        let limit = limit.min(u16::MAX - 2);
        let reach = i32::from(limit);
        let area = Area::spanning(goal, goal).grown(reach, reach).overlap(size.area());
        let mut counts = Grid::new(area.size, 0);
        let mut edge = VecDeque::new();
        if let Some(count) = counts.get_mut(area.local(goal)) {
            *count = 1;
            edge.push_back(goal);
        }
        Self { goal, limit, area, counts, edge }
    }

    /// The fewest steps between `from` and the goal; `None` if that is over the limit.
    pub fn steps(&mut self, from: Cell, open: impl Fn(Cell) -> bool) -> Option<u16> {
        if !self.area.contains(from) {
            return None;
        }
        while self.count(from) == 0 {
            let cell = self.edge.pop_front()?;
            let count = self.count(cell);
            for facing in Facing::ALL {
                let next = cell.step(facing);
                let is_new = self.counts.get(self.area.local(next)) == Some(&0);
                if is_new && count <= self.limit && leads_on(cell, facing, &open) {
                    self.counts[self.area.local(next)] = count + 1;
                    self.edge.push_back(next);
                }
            }
        }
        Some(self.count(from) - 1)
    }

    /// The steps that bring `from` nearer to the goal, the most direct first.
    pub fn nearer<F: Fn(Cell) -> bool>(
        &mut self,
        from: Cell,
        open: F,
    ) -> impl Iterator<Item = Facing> + use<F> {
        // By the time that a cell is met, so is every cell that is nearer.
        let steps = self.steps(from, &open).filter(|&steps| steps > 0);
        let mut ways = Facing::ALL.map(|facing| {
            let next = from.step(facing);
            let is_nearer =
                Some(self.count(next)) == steps && leads_on(next, facing.turned(4), &open);
            let gap = |own: i32, goal: i32| i64::from(own - goal).pow(2);
            is_nearer.then(|| (gap(next.x, self.goal.x) + gap(next.y, self.goal.y), facing))
        });
        ways.sort_unstable();
        ways.into_iter().flatten().map(|(_, facing)| facing)
    }

    /// How many cells it has room for.
    pub(crate) fn bulk(&self) -> usize {
        self.area.size.count()
    }

    fn count(&self, cell: Cell) -> u16 {
        self.counts.get(self.area.local(cell)).copied().unwrap_or(0)
    }
}

/// Whether a step goes straight on, with no slide.
#[inline]
fn leads_on(from: Cell, facing: Facing, open: &impl Fn(Cell) -> bool) -> bool {
    let (dx, dy) = facing.delta();
    open(from.offset(dx, dy))
        && (!facing.is_diagonal() || open(from.offset(dx, 0)) || open(from.offset(0, dy)))
}
