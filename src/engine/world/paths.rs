//! How creatures find their way. Many head for one place, so its distances are worked out once.

use std::cell::RefCell;
use std::rc::Rc;

use pathfinding::prelude::bfs_reach;
use rustc_hash::FxHashMap;

use super::{Thing, World};
use crate::engine::value::ThingId;
use crate::files::Diagnostic;
use crate::grid::{Cell, Facing};
use crate::walk::{self, DistanceMap, Keys, Ripples, Ways};

/// Shorter searches are tried first, so that the size of the map costs nothing.
const LIMITS: [u16; 2] = [128, 512];
/// The most cells' distances to keep, over all far places.
const KEPT: usize = 1 << 24;
/// The most near places to keep.
const KEPT_NEAR: usize = 8192;
/// For how many turns the way to a near place is kept once no one takes it.
const LINGER: u64 = 8;

/// Shared by the copies of a world for as long as their ground is the same.
#[derive(Clone, Default)]
pub struct Paths {
    by_ground: Rc<RefCell<Cache>>,
    /// Those that also go round the things that block and have no mind.
    round_fixtures: Rc<RefCell<Cache>>,
}

impl Paths {
    pub fn forget_fixtures(&mut self) {
        self.round_fixtures = Rc::default();
    }
}

#[derive(Default)]
struct Cache {
    /// Each with the turn of its last use.
    near: FxHashMap<(Cell, Keys), (Box<Ripples>, u64)>,
    swept_on: u64,
    far: FxHashMap<(Cell, Keys, u16), DistanceMap>,
    bulk: usize,
}

impl Cache {
    /// A chase leaves a place behind in each turn, and fresh memory is slower than used.
    fn sweep(&mut self, turn: u64) {
        if self.bulk > KEPT || self.near.len() > KEPT_NEAR {
            *self = Self::default();
        } else if turn.abs_diff(self.swept_on) >= LINGER {
            self.near.retain(|_, (_, used_on)| turn.abs_diff(*used_on) < LINGER);
            self.swept_on = turn;
        }
    }
}

impl World {
    /// How far `thing` is from `goal`, and its ways there.
    fn search(&self, thing: &Thing, goal: Cell, minds_fixtures: bool) -> Option<(u16, Ways)> {
        let map = self.map();
        let keys = thing.keys();
        let fixtures = minds_fixtures.then_some(&self.level().fixtures);
        let cache = if minds_fixtures { &self.paths.round_fixtures } else { &self.paths.by_ground };
        let cache = &mut *cache.borrow_mut();
        cache.sweep(self.turn());
        let least = map.size().contains(goal).then(|| thing.at.steps_to(goal))?;

        if least <= Ripples::LIMIT {
            let open =
                |first| keys.open_word(map, first) & !fixtures.map_or(0, |it| it.word_at(first));
            let entry = cache.near.entry((goal, keys));
            let (ripples, used_on) = entry.or_insert_with(|| (Ripples::new(goal, &open).into(), 0));
            *used_on = self.turn();
            if let Some(steps) = ripples.steps(thing.at, Ripples::LIMIT, &open) {
                return Some((steps as u16, ripples.ways(thing.at, steps)));
            } else if ripples.is_spent() {
                return None;
            }
        }

        let open = |cell| keys.can_enter(map, cell) && fixtures.is_none_or(|it| !it.contains(cell));
        for limit in LIMITS.into_iter().filter(|&it| least <= it.into()) {
            let distances = cache.far.entry((goal, keys, limit)).or_insert_with(|| {
                let distances = DistanceMap::new(goal, limit, map.size());
                cache.bulk += distances.bulk();
                distances
            });
            if let Some(steps) = distances.steps(thing.at, open) {
                return Some((steps, distances.ways(thing.at)));
            }
        }
        None
    }

    /// The steps that bring `thing` nearer to `goal`, the most direct first.
    pub(super) fn ways_towards(&self, thing: &Thing, goal: Cell) -> Ways {
        let is_fixture = self.level().fixtures.contains(thing.at);
        let round_fixtures = (!is_fixture).then(|| self.search(thing, goal, true)).flatten();
        round_fixtures.or_else(|| self.search(thing, goal, false)).unwrap_or_default().1
    }

    /// The length of its shortest walk to `goal`, with the keys that it has.
    pub(crate) fn steps_between(&self, thing: &Thing, goal: Cell) -> Option<u16> {
        let can_stand = thing.keys().can_enter(self.map(), goal);
        self.search(thing, goal, false).map(|(steps, _)| steps).filter(|_| can_stand)
    }

    /// By the ground that a search must cover, whether or not its answer has been kept.
    pub(crate) fn charge_for_walk(&self, id: ThingId, goal: Cell) -> Result<(), Diagnostic> {
        let steps = self.steps_between(self.thing(id), goal).map_or(1024, usize::from);
        self.charge(10 + (4 * steps * steps).min(self.map().size().count()) / 64)
    }

    /// The cells that `thing` could reach in so many steps, with nothing else in the way.
    pub(super) fn cells_within(&self, thing: &Thing, steps: i32) -> Vec<Cell> {
        let keys = thing.keys();
        let open = |cell| keys.can_enter(self.map(), cell);
        let mut cells = vec![thing.at];
        for _ in 0..steps {
            let from = |cell: Cell| {
                Facing::ALL.into_iter().filter_map(move |it| walk::step(cell, it, open))
            };
            cells.extend(cells.clone().into_iter().flat_map(from));
            cells.sort_unstable();
            cells.dedup();
        }
        cells
    }

    /// Where a cloud goes: over floor and round corners, but not through walls or shut doors.
    pub(crate) fn spread(&self, source: Cell, reach: i32) -> Vec<Cell> {
        let level = self.level();
        let is_open = |cell: &Cell| {
            level.map.walkable().contains(*cell)
                && !level.solid.contains(*cell)
                && self.design.is_within(source, *cell, reach)
        };
        // With no diagonals, none slips between two walls that meet at a corner.
        let beside =
            |cell: &Cell| [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| cell.offset(x, y));
        bfs_reach(source, |cell| beside(cell).into_iter().filter(is_open)).collect()
    }
}
