//! The places that are left on a crowded map.

use std::cmp::Reverse;

use super::{Placer, Spread};
use crate::grid::{Area, Cell, Size};
use crate::random::Dice;

impl Placer<'_> {
    /// A place for a rectangle of `size`, or for a smaller one.
    pub(super) fn find_gap(&mut self, size: Size) -> Option<Area> {
        let mut gaps = self.gaps.take().unwrap_or_else(|| self.list_gaps());
        let found = loop {
            let gap = match self.spread {
                Spread::Scattered => self.random.take_any(&mut gaps),
                Spread::Packed => gaps.pop(),
            };
            match gap.map(|first| self.fit(first, size)) {
                Some(None) => {}
                done => break done.flatten(),
            }
        };
        self.gaps = Some(gaps);
        found
    }

    fn fit(&self, first: Cell, size: Size) -> Option<Area> {
        let least = self.order.shortest;
        // What has come since the list was made is no smaller, so it covers a corner if anything.
        let corners = [(0, 0), (least - 1, 0), (0, least - 1), (least - 1, least - 1)];
        if corners.into_iter().any(|(dx, dy)| self.plan.taken[first.offset(dx, dy)]) {
            return None;
        }
        let sides = |side: i32| [side, least.midpoint(side), least];
        let sizes = sides(size.width)
            .into_iter()
            .flat_map(|width| sides(size.height).map(|height| Size::new(width, height)));
        sizes
            .map(|size| Area::new(first, size))
            .find(|&area| self.suits_the_edge(area) && self.plan.is_free(area))
    }

    /// The top left cell of every place for the smallest rectangle.
    fn list_gaps(&self) -> Vec<Cell> {
        let Size { width, height } = self.plan.taken.size();
        let least = Size::new(self.order.shortest, self.order.shortest);
        let mut gaps = Vec::new();
        // The side of the largest free square from each cell of this row, and of the one below.
        let mut here = vec![0; width as usize + 1];
        let mut below = vec![0; width as usize + 1];
        for y in (0..height).rev() {
            for (x, &is_taken) in self.plan.taken.row(y).iter().enumerate().rev() {
                here[x] =
                    if is_taken { 0 } else { 1 + here[x + 1].min(below[x]).min(below[x + 1]) };
                let first = Cell::new(x as i32, y);
                if here[x] >= least.width && self.suits_the_edge(Area::new(first, least)) {
                    gaps.push(first);
                }
            }
            std::mem::swap(&mut here, &mut below);
        }
        // Packing across the shorter side leaves the rest of the map in one broad piece.
        if self.spread == Spread::Packed && width > height {
            gaps.sort_unstable_by_key(|&cell| Reverse(cell));
        }
        gaps
    }
}
