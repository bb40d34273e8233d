//! Finds the things on one level by place and by kind, at a cost that ignores all the others.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Thing;
use crate::engine::value::ThingId;
use crate::grid::{Area, Cell};
use crate::walk::Keys;

/// What a level needs to know of a thing that stands on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Footprint {
    pub id: ThingId,
    pub level: usize,
    pub at: Cell,
    pub kind: usize,
    pub blocks: bool,
    pub solid: bool,
    pub may_shine: bool,
    pub thinks: bool,
    /// Whether it has an `on.enter`.
    pub is_trigger: bool,
    /// Whether it has anything to do in a turn.
    pub acts: bool,
    /// The keys with which it holds doors open.
    pub opens: Option<Keys>,
}

impl Footprint {
    #[inline]
    pub fn is_fixture(&self) -> bool {
        self.blocks && !self.thinks && self.id != super::World::PLAYER
    }
}

/// Where an index keeps a footprint.
pub type Slot = u32;

/// The id in a slot that is free.
const NO_ONE: ThingId = ThingId(u32::MAX);

#[derive(Clone, Default)]
pub struct Index {
    /// By slot. A step seldom leaves its bucket, and then changes only these.
    footprints: Vec<Footprint>,
    free_slots: Vec<Slot>,
    /// Each covers 16x16 cells.
    buckets: FxHashMap<u64, Vec<Slot>>,
    by_kind: Vec<BTreeSet<ThingId>>,
    actors: BTreeSet<ThingId>,
    /// The same, for as long as they do not change.
    actor_list: OnceCell<Rc<[ThingId]>>,
}

#[inline]
fn block_of(cell: Cell) -> Cell {
    Cell::new(cell.x >> 4, cell.y >> 4)
}

/// One word is quicker to hash and to compare than two.
#[inline]
fn key(block: Cell) -> u64 {
    u64::from(block.x as u32) << 32 | u64::from(block.y as u32)
}

#[inline]
fn bucket_of(cell: Cell) -> u64 {
    key(block_of(cell))
}

impl Index {
    pub fn replace(&mut self, old: Option<&Footprint>, new: Option<&Footprint>) {
        match (old.and_then(|old| self.slot_of(old.id, old.at)), new) {
            (Some(slot), Some(new)) => {
                self.move_slot(slot, new.at);
                self.footprints[slot as usize] = *new;
            }
            (Some(slot), None) => {
                self.leave_bucket(slot);
                self.footprints[slot as usize].id = NO_ONE;
                self.free_slots.push(slot);
            }
            (None, Some(new)) => {
                let slot = self.free_slots.pop().unwrap_or(self.footprints.len() as Slot);
                self.footprints.resize(self.footprints.len().max(slot as usize + 1), *new);
                self.footprints[slot as usize] = *new;
                self.join_bucket(slot, new.at);
            }
            (None, None) => {}
        }

        let lists = |it: &Footprint| (it.kind, it.acts);
        if old.map(lists) == new.map(lists) {
            return;
        }
        self.actor_list.take();
        if let Some(old) = old {
            self.by_kind[old.kind].remove(&old.id);
            self.actors.remove(&old.id);
        }
        if let Some(new) = new {
            self.by_kind.resize(self.by_kind.len().max(new.kind + 1), BTreeSet::new());
            self.by_kind[new.kind].insert(new.id);
            self.actors.extend(new.acts.then_some(new.id));
        }
    }

    /// Follows a thing that has moved here `from` another cell, and changes no more than its place.
    #[inline(always)]
    pub fn shift(&mut self, thing: &mut Thing, from: Cell) -> Option<&mut Footprint> {
        if self.footprints.get(thing.last_slot as usize).is_none_or(|it| it.id != thing.id) {
            thing.last_slot = self.slot_of(thing.id, from)?;
        }
        self.move_slot(thing.last_slot, thing.at);
        Some(&mut self.footprints[thing.last_slot as usize])
    }

    #[inline]
    fn move_slot(&mut self, slot: Slot, to: Cell) {
        if bucket_of(to) != bucket_of(self.footprints[slot as usize].at) {
            self.leave_bucket(slot);
            self.join_bucket(slot, to);
        }
        self.footprints[slot as usize].at = to;
    }

    #[inline(never)]
    fn join_bucket(&mut self, slot: Slot, at: Cell) {
        match self.buckets.get_mut(&bucket_of(at)) {
            Some(bucket) => bucket.push(slot),
            None => _ = self.buckets.insert(bucket_of(at), vec![slot]),
        }
    }

    fn leave_bucket(&mut self, slot: Slot) {
        if let Some(bucket) = self.buckets.get_mut(&bucket_of(self.footprints[slot as usize].at))
            && let Some(place) = bucket.iter().rposition(|&it| it == slot)
        {
            bucket.swap_remove(place);
        }
    }

    fn slot_of(&self, id: ThingId, at: Cell) -> Option<Slot> {
        // The newest are the likeliest to go, as when an action is undone.
        let mut slots = self.bucket(bucket_of(at)).iter().copied();
        slots.rfind(|&slot| self.footprints[slot as usize].id == id)
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[Slot] {
        self.buckets.get(&key).map_or(&[], Vec::as_slice)
    }

    /// In no order.
    #[inline]
    pub fn at(&self, cell: Cell) -> impl Iterator<Item = &Footprint> {
        let slots = self.bucket(bucket_of(cell)).iter();
        slots.map(|&slot| &self.footprints[slot as usize]).filter(move |it| it.at == cell)
    }

    /// In no order.
    pub fn within(&self, area: Area) -> impl Iterator<Item = &Footprint> + use<'_> {
        let mut found = Vec::with_capacity(64);
        let mut search = |bucket: &[Slot]| {
            for &slot in bucket {
                let footprint = &self.footprints[slot as usize];
                if area.contains(footprint.at) {
                    found.push(footprint);
                }
            }
        };
        let span = Area::spanning(block_of(area.first), block_of(area.last()));
        if span.size.count() > self.buckets.len() {
            self.buckets.values().for_each(|bucket| search(bucket));
        } else {
            for y in span.first.y..span.first.y + span.size.height {
                for x in span.first.x..span.first.x + span.size.width {
                    search(self.bucket(key(Cell::new(x, y))));
                }
            }
        }
        found.into_iter()
    }

    /// Those that have anything to do in a turn, oldest first.
    pub fn actors(&self) -> &Rc<[ThingId]> {
        self.actor_list.get_or_init(|| self.actors.iter().copied().collect())
    }

    /// Oldest first.
    pub fn of_kind(&self, kind: usize) -> impl Iterator<Item = ThingId> {
        self.by_kind.get(kind).into_iter().flatten().copied()
    }

    pub fn count_of(&self, kind: usize) -> usize {
        self.by_kind.get(kind).map_or(0, BTreeSet::len)
    }

    /// Oldest first.
    pub fn all(&self) -> Vec<ThingId> {
        sorted(self.by_kind.iter().flatten().copied())
    }
}

pub fn sorted(ids: impl Iterator<Item = ThingId>) -> Vec<ThingId> {
    let mut ids: Vec<_> = ids.collect();
    ids.sort_unstable();
    ids
}

/// The cells within `steps` of `cell`.
#[inline]
pub fn around(cell: Cell, steps: i32) -> Area {
    Area::spanning(cell, cell).grown(steps, steps)
}
