//! A search that spreads over the map from its cheapest hex first. It drains the land for rivers,
//! lays roads and plans marches. Costs are small whole numbers, so buckets keep it linear.

use crate::grid::Size;
use crate::hex::{Hex, HexGrid};

pub struct Flood(HexGrid<Option<Reached>>);

#[derive(Clone, Copy)]
struct Reached {
    cost: u32,
    /// A source is reached from itself.
    from: Hex,
    source: Hex,
}

impl Flood {
    /// `cost` is given a hex, its cost and a neighbour, and says what the neighbour would cost.
    pub fn spread(
        size: Size,
        sources: impl IntoIterator<Item = (Hex, u32)>,
        cost: impl Fn(Hex, u32, Hex) -> Option<u32>,
    ) -> Self {
        Self::spread_until(None, size, sources, cost)
    }

    /// Stops once it has the cheapest way to `goal`, and knows little of anywhere further off.
    pub fn spread_until(
        goal: Option<Hex>,
        size: Size,
        sources: impl IntoIterator<Item = (Hex, u32)>,
        cost: impl Fn(Hex, u32, Hex) -> Option<u32>,
    ) -> Self {
        let mut reached = HexGrid::from_fn(size, |_| None);
        let mut queue = Buckets::default();
        for (hex, cost) in sources {
            reached[hex] = Some(Reached { cost, from: hex, source: hex });
            queue.push(cost, hex);
        }
        while let Some((so_far, from)) = queue.pop().filter(|&(_, hex)| Some(hex) != goal) {
            let Some(here) = reached[from].filter(|here| here.cost == so_far) else { continue };
            for next in reached.around(from) {
                // Nothing is reached again at a cost below that of the hex being left.
                let old = reached[next].map_or(u32::MAX, |old| old.cost);
                if old > so_far
                    && let Some(cost) = cost(from, so_far, next).filter(|&cost| cost < old)
                {
                    reached[next] = Some(Reached { cost, from, source: here.source });
                    queue.push(cost, next);
                }
            }
        }
        Self(reached)
    }

    pub fn cost(&self, hex: Hex) -> Option<u32> {
        self.0[hex].map(|reached| reached.cost)
    }

    pub fn source(&self, hex: Hex) -> Option<Hex> {
        self.0[hex].map(|reached| reached.source)
    }

    /// From `hex` back to its source, both included.
    pub fn way_back(&self, hex: Hex) -> impl Iterator<Item = Hex> {
        std::iter::successors(Some(hex), |&hex| Some(self.0[hex]?.from).filter(|&from| from != hex))
    }

    /// From just after the source to `hex`.
    pub fn way_to(&self, hex: Hex) -> Vec<Hex> {
        let mut way: Vec<_> = self.way_back(hex).collect();
        way.pop();
        way.reverse();
        way
    }
}

#[derive(Default)]
struct Buckets {
    by_cost: Vec<Vec<Hex>>,
    least: usize,
}

impl Buckets {
    fn push(&mut self, cost: u32, hex: Hex) {
        let cost = cost as usize;
        if cost >= self.by_cost.len() {
            self.by_cost.resize(cost + 1, Vec::new());
        }
        self.by_cost[cost].push(hex);
        self.least = self.least.min(cost);
    }

    fn pop(&mut self) -> Option<(u32, Hex)> {
        loop {
            match self.by_cost.get_mut(self.least)?.pop() {
                Some(hex) => return Some((self.least as u32, hex)),
                None => self.least += 1,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use pathfinding::prelude::dijkstra_all;
    use rand::RngExt;

    use super::*;
    use crate::random::Seed;

    #[test]
    fn costs_agree_with_a_library_dijkstra_and_ways_add_up_to_them() {
        let size = Size::new(14, 11);
        let start = Hex::new(3, 4);
        let mut random = Seed(1).stream("toll");
        let tolls = HexGrid::from_fn(size, |_| random.random_range(1..9_u32));
        let flood = Flood::spread(size, [(start, 0)], |_, so_far, to| Some(so_far + tolls[to]));
        let expected = dijkstra_all(&start, |&hex| tolls.around(hex).map(|to| (to, tolls[to])));
        assert_eq!(expected.len(), size.count() - 1);
        for (hex, (_, cost)) in expected {
            assert_eq!(flood.cost(hex), Some(cost));
            assert_eq!(flood.way_to(hex).iter().map(|&step| tolls[step]).sum::<u32>(), cost);
        }
    }
}
