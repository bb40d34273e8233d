//! One map in play: its tiles as they are now, and what the player knows of it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::Thing;
use super::index::{Footprint, Index, around};
use crate::content::{Map, Role};
use crate::engine::design::{MapFile, Plan};
use crate::engine::value::{ThingId, Value};
use crate::grid::{Area, BitGrid, Cell};

#[derive(Clone)]
pub struct Level {
    pub name: String,
    pub title: Option<String>,
    pub origin: Origin,
    pub map: Rc<Map>,
    pub start: Cell,
    pub is_dark: bool,
    /// The cells that `set_tile` has touched.
    pub changed: BTreeSet<Cell>,
    /// Keys that have been taken, and torches that are out.
    pub spent: BTreeSet<Cell>,
    /// What its file has put on it: by key, the fingerprint and the thing.
    pub placed: Rc<BTreeMap<String, (u64, ThingId)>>,

    pub seen: BitGrid,
    /// The smallest area that holds all that has been seen.
    pub charted: Area,
    /// The keys, locked doors and exits that have been seen.
    pub landmarks: BTreeSet<Cell>,
    /// Where each district was first entered.
    pub entered: BTreeMap<usize, Cell>,

    pub index: Index,
    /// What blocks light now, with doors and things.
    pub solid: BitGrid,
    pub blocked: BitGrid,
    /// How many more things block than there are blocked cells.
    overlaps: usize,
    /// Where something blocks that has no mind, and so will not make way.
    pub fixtures: BitGrid,
    /// Where something has an `on.enter`.
    pub triggers: BitGrid,
    pub doors: BitGrid,
    pub burning: BitGrid,
    has_doors: bool,
}

#[derive(Clone)]
pub enum Origin {
    Drawn(Rc<MapFile>),
    Generated { plan: Rc<Plan>, depth: i32, rooms: Value },
}

impl Level {
    pub fn new(name: &str, origin: Origin, map: Rc<Map>, start: Cell, is_dark: bool) -> Self {
        let with_role = |is_it: fn(Role) -> bool| {
            let materials = map.materials().iter().filter(|it| it.role.is_some_and(is_it));
            let characters: Vec<_> = materials.map(|material| material.character).collect();
            BitGrid::of(map.cells(), |c| characters.contains(c))
        };
        let doors = with_role(|role| matches!(role, Role::Door(_)));
        Self {
            name: name.to_owned(),
            title: None,
            origin,
            start,
            is_dark,
            changed: BTreeSet::new(),
            spent: BTreeSet::new(),
            placed: Rc::default(),
            seen: BitGrid::new(map.size()),
            charted: around(start, 0),
            landmarks: BTreeSet::new(),
            entered: BTreeMap::new(),
            index: Index::default(),
            solid: map.solid().clone(),
            blocked: BitGrid::new(map.size()),
            overlaps: 0,
            fixtures: BitGrid::new(map.size()),
            triggers: BitGrid::new(map.size()),
            has_doors: doors.count() > 0,
            doors,
            burning: with_role(|role| role == Role::Torch),
            map,
        }
    }

    pub fn title(&self) -> String {
        self.title.clone().unwrap_or_else(|| self.map.name())
    }

    pub fn depth(&self) -> i32 {
        if let Origin::Generated { depth, .. } = self.origin { depth } else { 0 }
    }

    /// The map that its exit leads to.
    pub fn below(&self) -> Option<&str> {
        let Origin::Generated { plan, depth, .. } = &self.origin else { return None };
        plan.below(*depth)
    }

    #[inline]
    pub fn is_link(&self, cell: Cell) -> bool {
        matches!(&self.origin, Origin::Drawn(file) if file.links.contains_key(&cell))
    }

    pub fn links(&self) -> impl Iterator<Item = Cell> {
        let file = if let Origin::Drawn(file) = &self.origin { Some(file) } else { None };
        file.into_iter().flat_map(|file| file.links.keys().copied())
    }

    /// A key that has been taken has none.
    pub fn role(&self, cell: Cell) -> Option<Role> {
        let role = self.map.role(cell)?;
        (!matches!(role, Role::Key(_)) || !self.spent.contains(&cell)).then_some(role)
    }

    pub fn is_open_door(&self, cell: Cell) -> bool {
        self.doors.contains(cell) && !self.solid.contains(cell)
    }

    pub fn district(&self, cell: Cell) -> Option<usize> {
        self.map.notes().districts.iter().position(|district| district.area.contains(cell))
    }

    /// Returns whether `cell` is a landmark that is seen for the first time.
    pub fn remember(&mut self, cell: Cell) -> bool {
        if self.seen.contains(cell) || !self.map.size().contains(cell) {
            return false;
        }
        self.seen.set(cell, true);
        self.charted = self.charted.including(cell);
        self.is_landmark(cell) && self.landmarks.insert(cell)
    }

    pub fn is_landmark(&self, cell: Cell) -> bool {
        matches!(self.role(cell), Some(Role::Key(_) | Role::Door(Some(_)) | Role::Exit))
    }

    pub fn set_tile(&mut self, cell: Cell, c: char, is_spent: bool) {
        if self.map.cells().get(cell) != Some(&c) {
            Rc::make_mut(&mut self.map).set(cell, c);
            self.changed.insert(cell);
        }
        _ = if is_spent { self.spent.insert(cell) } else { self.spent.remove(&cell) };
        let role = self.map.role(cell);
        self.doors.set(cell, matches!(role, Some(Role::Door(_))));
        self.has_doors |= self.doors.contains(cell);
        self.burning.set(cell, role == Some(Role::Torch) && !is_spent);
        let is_known = self.seen.contains(cell) && self.is_landmark(cell);
        _ = if is_known { self.landmarks.insert(cell) } else { self.landmarks.remove(&cell) };
        self.refresh_solid(cell);
    }

    pub fn reindex(&mut self, old: Option<&Footprint>, new: Option<&Footprint>) {
        self.index.replace(old, new);
        if let Some(old) = old.filter(|old| old.blocks) {
            self.unblock(old.at);
        }
        if let Some(new) = new.filter(|new| new.blocks) {
            self.block(new.at);
        }
        old.into_iter().chain(new).for_each(|&footprint| self.refresh_round(footprint));
    }

    /// [`Self::reindex`] for a thing that has only moved, as most do in every turn. Returns whether
    /// it is a fixture.
    #[inline(always)]
    pub fn shift(&mut self, thing: &mut Thing, from: Cell) -> bool {
        let Some(footprint) = self.index.shift(thing, from) else { return false };
        let opened = footprint.opens;
        // A sleeper that comes to its bed lets the door shut.
        if let Some(thoughts) = &thing.thoughts
            && (thoughts.post.at == thing.at || thoughts.post.at == from)
        {
            footprint.opens = thing.opens();
        }
        let Footprint { blocks, is_trigger, solid, opens, .. } = *footprint;
        let is_fixture = footprint.is_fixture();
        let moves_doors = self.has_doors && opened.or(opens).is_some();
        if is_fixture || is_trigger || solid || moves_doors {
            let new = *footprint;
            self.refresh_round(Footprint { at: from, opens: opened, ..new });
            self.refresh_round(new);
        }
        if blocks {
            self.unblock(from);
            self.block(thing.at);
        }
        is_fixture
    }

    #[inline]
    fn block(&mut self, cell: Cell) {
        self.overlaps += usize::from(self.blocked.contains(cell));
        self.blocked.set(cell, true);
    }

    /// Once the index knows that a blocker has left `cell`.
    #[inline]
    fn unblock(&mut self, cell: Cell) {
        if self.overlaps > 0 && self.blocked.contains(cell) && self.holds_blocker(cell) {
            self.overlaps -= 1;
        } else {
            self.blocked.set(cell, false);
        }
    }

    #[cold]
    fn holds_blocker(&self, cell: Cell) -> bool {
        self.index.at(cell).any(|it| it.blocks)
    }

    /// What a thing changes by coming or going, other than what is blocked.
    fn refresh_round(&mut self, footprint: Footprint) {
        let at = footprint.at;
        if footprint.is_fixture() {
            self.fixtures.set(at, self.index.at(at).any(Footprint::is_fixture));
        }
        if footprint.is_trigger {
            self.triggers.set(at, self.index.at(at).any(|it| it.is_trigger));
        }
        if footprint.solid {
            self.refresh_solid(at);
        }
        if footprint.opens.is_some() && self.has_doors {
            for cell in at.neighbours().into_iter().chain([at]) {
                if self.doors.contains(cell) {
                    self.refresh_solid(cell);
                }
            }
        }
    }

    fn refresh_solid(&mut self, cell: Cell) {
        let opens = |it: &Footprint| it.opens.is_some_and(|keys| keys.can_enter(&self.map, cell));
        let is_open = self.doors.contains(cell) && self.index.within(around(cell, 1)).any(opens);
        let is_wall = self.map.solid().contains(cell) && !is_open;
        self.solid.set(cell, is_wall || self.index.at(cell).any(|it| it.solid));
    }
}
