//! Raises the land: continents and chains of islands, or else the heights of a fractal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::grid::LevelGrid;
use super::{LevelContext, relief};
use crate::random::{Dice, Stream};

/// How much longer a hex stays under water for each step from its continent's spine.
const STEP: i64 = 100;
/// The furthest that new land looks about for old.
const WIDEST_SEA: i64 = 12;
const POLAR_ROWS: i64 = 6;
const SEABED_ROUGHNESS: i64 = 85;

/// Every hex, in the order in which it would come out of the sea. The coast is cut later.
pub fn raise(plan: &LevelContext) -> Vec<usize> {
    let grid = &plan.grid;
    let settings = &plan.rules.settings;
    if settings.world.ring_world && plan.is_surface() {
        return in_a_ring(plan);
    }
    if settings.world.fractal_coast && plan.is_surface() {
        return by_elevation(plan);
    }
    let mut rising = Rising {
        grid,
        random: plan.stream("land"),
        depths: relief::field(plan, "seabed", SEABED_ROUGHNESS),
        masses: vec![None; grid.count()],
        order: Vec::new(),
    };
    let spots = grid.shuffled(|_| true, &mut rising.random);
    // The widest seas are used up first, so that land spreads over the whole map.
    let widest = settings.world.continent_size.min(WIDEST_SEA);
    for clearance in [widest, widest / 2, 1, 0] {
        let margin = clearance.min(i64::from(grid.level.height) / 6);
        for &spot in &spots {
            if !rising.is_clear(spot, clearance) || grid.rows_from_edge(spot) < margin {
                continue;
            }
            match rising.random.percent(settings.world.archipelago) {
                true => rising.chain(spot),
                false => rising.continent(spot, settings.world.continent_size),
            }
        }
    }
    rising.order
}

fn by_elevation(plan: &LevelContext) -> Vec<usize> {
    let heights = relief::elevation(plan);
    let mut order: Vec<_> = plan.grid.hexes().collect();
    order.sort_by_cached_key(|&hex| polar_dip(&plan.grid, hex) - heights[hex]);
    order
}

/// Rough ground that falls away on both sides of an ellipse round the centre.
fn in_a_ring(plan: &LevelContext) -> Vec<usize> {
    let grid = &plan.grid;
    let figures = &plan.data.figures;
    let heights = relief::skerried_elevation(plan);
    let from_middle = |at: i32, length: i32| i64::from(2 * at - length) * 1000 / i64::from(length);
    let dip = |hex| {
        let (x, y) = grid.coordinates(hex);
        let [east, south] = [from_middle(x, grid.level.width), from_middle(y, grid.level.height)];
        let off = (east * east + south * south).isqrt() - 10 * figures.ring_radius_percent;
        // The ground at the ring's own width from its line has fallen by half of all its range.
        relief::TOP * off * off / (2 * (10 * figures.ring_width_percent).pow(2))
    };
    let mut order: Vec<_> = grid.hexes().collect();
    order.sort_by_cached_key(|&hex| dip(hex) + polar_dip(grid, hex) - heights[hex]);
    order
}

/// The ground falls away at the top and bottom, so that the map's edge seldom cuts off a coast.
fn polar_dip(grid: &LevelGrid, hex: usize) -> i64 {
    let rows = i64::from(grid.level.height / 8).min(POLAR_ROWS);
    (rows - grid.rows_from_edge(hex)).max(0) * STEP
}

struct Rising<'a> {
    grid: &'a LevelGrid,
    random: Stream,
    depths: Vec<i64>,
    /// For each raised hex, the first hex of what was raised with it.
    masses: Vec<Option<usize>>,
    order: Vec<usize>,
}

impl Rising<'_> {
    /// Whether there is only sea for `steps` in each of the six directions.
    fn is_clear(&self, hex: usize, steps: i64) -> bool {
        (0..6).all(|way| {
            let ray = std::iter::successors(Some(hex), |&hex| self.grid.step(hex, way));
            ray.take(steps as usize + 1).all(|hex| self.masses[hex].is_none())
        })
    }

    /// Land round a wandering spine, with an area of about a square `size` hexes on a side.
    fn continent(&mut self, spot: usize, size: i64) {
        let side = size - self.random.below(size / 2 + 1);
        let mut spine = vec![spot];
        let mut way = self.random.below(6);
        for _ in 0..side {
            if self.random.percent(35) {
                way += 2 * self.random.below(2) - 1;
            }
            let next = self.grid.step(spine[spine.len() - 1], way);
            match next.filter(|&next| self.is_clear(next, 3) && polar_dip(self.grid, next) == 0) {
                Some(next) => spine.push(next),
                None => way += 1,
            }
        }
        self.grow(&spine, side * side);
    }

    /// Small islands along an arc.
    fn chain(&mut self, spot: usize) {
        let mut at = spot;
        let mut way = self.random.below(6);
        let bend = 2 * self.random.below(2) - 1;
        for island in 0..4 + self.random.below(6) {
            if island == 0 || self.is_clear(at, 1) {
                let area = 1 + self.random.below(5);
                self.grow(&[at], area);
            }
            for _ in 0..3 {
                let turn = bend * self.random.below(2);
                let Some(next) = self.grid.step(at, way + turn) else { return };
                at = next;
            }
            way += bend * i64::from(self.random.percent(25));
        }
    }

    /// Raises up to `area` hexes, shallows first. It shies from other land, which leaves straits.
    fn grow(&mut self, spine: &[usize], area: i64) {
        let mass = Some(spine[0]);
        let reach = area.isqrt();
        let mut front: BinaryHeap<_> = spine.iter().map(|&hex| Reverse((0, 0, hex))).collect();
        let end = self.order.len() + area as usize;
        while self.order.len() < end
            && let Some(Reverse((_, steps, hex))) = front.pop()
        {
            if self.masses[hex].is_some() {
                continue;
            }
            self.masses[hex] = mass;
            self.order.push(hex);
            for next in self.grid.around(hex).filter(|&next| self.masses[next].is_none()) {
                let is_other = |hex: usize| self.masses[hex].is_some_and(|it| Some(it) != mass);
                let crowding = self.grid.around(next).filter(|&it| is_other(it)).count() as i64;
                let depth = self.depths[next] * reach * STEP / (2 * relief::TOP);
                let delay = steps * STEP
                    + depth
                    + crowding * reach * STEP / 2
                    + polar_dip(self.grid, next)
                    + self.random.below(STEP);
                front.push(Reverse((delay, steps + 1, next)));
            }
        }
    }
}
