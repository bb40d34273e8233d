//! Finds places for rectangles: squares, rooms and pillars.
//!
//! Random darts are quick while there is space. Once they miss, every gap that is left is listed,
//! once, so a stage stops only when nothing more fits, in time that goes with the map's area.

mod gaps;
mod overlap;

use rand::RngExt;

use super::Settings;
use super::plan::{Plan, SQUARE, WALL, fill, shrunk};
use super::settings::SQUARE_SIDE;
use crate::grid::{Area, Cell, Size};
use crate::random::Stream;

const DARTS: i32 = 40;
/// On a map known to be crowded, darts only keep the sizes varied.
const DARTS_WHEN_CROWDED: i32 = 3;

/// Rectangles that overlap into one shape; often only one.
pub type Cluster = Vec<Area>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spread {
    Scattered,
    /// Side by side from one end of the map: the last resort.
    Packed,
}

/// The rectangles of one stage.
#[derive(Clone, Copy)]
pub struct Order {
    count: i32,
    shortest: i32,
    longest: i32,
    ink: char,
    /// If they may stand against the edge, the area whose sides they then lie on.
    edge: Option<Area>,
    /// If they may overlap, the fewest rows and columns that they then share.
    depth: Option<i32>,
}

impl Order {
    pub fn squares(settings: &Settings) -> Self {
        Self {
            count: settings.squares,
            shortest: SQUARE_SIDE,
            longest: SQUARE_SIDE,
            ink: SQUARE,
            edge: None,
            depth: None,
        }
    }

    /// A room at the edge shares the outer wall, and two that overlap share some floor.
    pub fn rooms(settings: &Settings) -> Self {
        Self {
            count: settings.rooms,
            shortest: settings.room_min,
            longest: settings.room_max,
            ink: WALL,
            edge: settings.edge_rooms.then(|| settings.size().area()),
            depth: settings.room_overlap.then_some(3),
        }
    }

    pub fn pillars(settings: &Settings) -> Self {
        Self {
            count: settings.pillars,
            shortest: settings.pillar_min,
            longest: settings.pillar_max,
            ink: WALL,
            edge: settings.edge_rooms.then(|| shrunk(settings.size().area(), 1)),
            depth: settings.room_overlap.then_some(1),
        }
    }

    /// Places as many as fit, each as a block of its ink.
    pub fn place(self, plan: &mut Plan, spread: Spread, random: Stream) -> Vec<Cluster> {
        let inner = plan.inner();
        let mut placer =
            Placer { order: self, plan, inner, spread, random, clusters: Vec::new(), gaps: None };
        for _ in 0..self.count {
            if placer.place_one().is_none() {
                break;
            }
        }
        placer.clusters
    }
}

struct Placer<'a> {
    order: Order,
    plan: &'a mut Plan,
    inner: Area,
    spread: Spread,
    random: Stream,
    clusters: Vec<Cluster>,
    /// Where the smallest rectangle fitted when the darts first missed.
    gaps: Option<Vec<Cell>>,
}

impl Placer<'_> {
    fn place_one(&mut self) -> Option<()> {
        let size = self.draw_size()?;
        let is_scattered = self.spread == Spread::Scattered;
        // Left to chance, a roomy map would have next to no overlaps.
        if is_scattered && self.random.random_ratio(2, 5) && self.join(size).is_some() {
            return Some(());
        }
        let thrown = if is_scattered { self.throw(size) } else { None };
        let Some(area) = thrown.or_else(|| self.find_gap(size)) else {
            return (0..DARTS).find_map(|_| self.draw_size().and_then(|size| self.join(size)));
        };
        self.clusters.push(vec![area]);
        self.stamp(area);
        Some(())
    }

    fn stamp(&mut self, area: Area) {
        fill(&mut self.plan.cells, area, self.order.ink);
        self.plan.take(area);
    }

    /// A size that the empty map has room for, if any has.
    fn draw_size(&mut self) -> Option<Size> {
        let Order { shortest, longest, edge, .. } = self.order;
        let extra = edge.map_or(0, |edge| self.inner.first.x - edge.first.x);
        let mut side = |room: i32| {
            let longest = longest.min(room + extra);
            (shortest <= longest).then(|| self.random.random_range(shortest..=longest))
        };
        Some(Size::new(side(self.inner.size.width)?, side(self.inner.size.height)?))
    }

    fn throw(&mut self, mut size: Size) -> Option<Area> {
        let darts = if self.gaps.is_some() { DARTS_WHEN_CROWDED } else { DARTS };
        for dart in 0..darts {
            if dart > DARTS / 2 {
                size = self.draw_size()?;
            }
            let area = self.aim(size);
            if self.suits_the_edge(area) && self.plan.is_free(area) {
                return Some(area);
            }
        }
        None
    }

    /// A random place. Where the edge is allowed, one that runs over it is pushed against it.
    fn aim(&mut self, size: Size) -> Area {
        let inner = self.inner;
        let edge = self.order.edge;
        let mut along = |first: i32, room: i32, side: i32| {
            let last = first + room - side;
            let Some(edge) = edge else { return self.random.random_range(first..=last) };
            let margin = inner.first.x - edge.first.x;
            let over = (side + 1) / 2;
            match self.random.random_range(first.min(last) - over..=first.max(last) + over) {
                at if at < first => first - margin,
                at if at > last => last + margin,
                at => at,
            }
        };
        let x = along(inner.first.x, inner.size.width, size.width);
        Area::new(Cell::new(x, along(inner.first.y, inner.size.height, size.height)), size)
    }

    /// Whether each side is a corridor away from the outer wall or against it. A rectangle against
    /// two opposite walls would cut the map in half.
    fn suits_the_edge(&self, area: Area) -> bool {
        let suits = |axis: fn(Cell) -> i32| {
            let (first, last) = (axis(area.first), axis(area.last()));
            let edge = self.order.edge;
            match (first >= axis(self.inner.first), last <= axis(self.inner.last())) {
                (true, true) => true,
                (false, true) => edge.is_some_and(|edge| first == axis(edge.first)),
                (true, false) => edge.is_some_and(|edge| last == axis(edge.last())),
                (false, false) => false,
            }
        };
        suits(|cell| cell.x) && suits(|cell| cell.y)
    }
}
