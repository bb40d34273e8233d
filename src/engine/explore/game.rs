//! One walk on one map: where the player is, and what they have seen and found.

use std::collections::{BTreeMap, BTreeSet};

use rand::RngExt;

use super::{Light, World};
use crate::content::{Item, KeyColour, Map, Mask, Masks, Role};
use crate::files::Diagnostic;
use crate::grid::{Area, BitGrid, Cell, Facing};
use crate::random::Seed;
use crate::sight::View;
use crate::walk::{self, Keys, Walls};

/// Something worth walking to. Numbers are places in the map's notes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Item(usize),
    Key(KeyColour),
    Sign(usize),
    LockedDoor(KeyColour),
    Exit,
}

/// What happened. Numbers are places in the map's notes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Blocked(Cell),
    DoorLocked { needs: KeyColour },
    Sighted(Thing, Cell),
    Found(usize),
    FoundAll,
    TookKey(KeyColour),
    Read { sign: usize, first_time: bool },
    Discovered { district: usize },
    ReachedExit,
}

/// What the player has done. A save holds this and no more.
#[derive(Clone, Debug)]
pub struct Progress {
    pub seed: Seed,
    pub at: Cell,
    pub facing: Facing,
    pub steps: u64,
    pub seen: BitGrid,
    /// Items, in the order found.
    pub found: Vec<usize>,
    pub keys: Keys,
    pub keys_taken: BTreeSet<Cell>,
    pub signs_read: BTreeSet<Cell>,
    /// Where each district was first entered.
    pub entered: BTreeMap<usize, Cell>,
}

pub struct Game {
    world: World,
    progress: Progress,
    walls: Walls,
    view: View,
    /// What a peek shows besides, until the next look.
    glimpsed: BTreeSet<Cell>,
    /// Where others stand who can open any door.
    others: Vec<Cell>,
    doused: BTreeSet<Cell>,
    /// The items still to find, and the signs, by place.
    items: BTreeMap<Cell, Vec<usize>>,
    signs: BTreeMap<Cell, usize>,
    /// The cells where a thing has been seen.
    sighted: BTreeSet<Cell>,
    /// The smallest area that holds all that has been seen.
    charted: Area,
}

impl Progress {
    pub fn new(map: &Map, at: Cell, seed: Seed) -> Self {
        Self {
            seed,
            at,
            facing: map.notes().facing.unwrap_or(Facing::Right),
            steps: 0,
            seen: BitGrid::new(map.size()),
            found: Vec::new(),
            keys: Keys::default(),
            keys_taken: BTreeSet::new(),
            signs_read: BTreeSet::new(),
            entered: BTreeMap::new(),
        }
    }

    pub fn at_start(map: &Map, seed: Seed) -> Result<Self, Diagnostic> {
        let start = walk::start(map).ok_or_else(|| nowhere_to_stand(map))?;
        Ok(Self::new(map, start, seed))
    }
}

pub fn nowhere_to_stand(map: &Map) -> Diagnostic {
    Diagnostic::error("no cell of this map can be walked on")
        .in_file(map.path())
        .with_help("list its floor in materials/walkable.txt")
}

impl Game {
    /// Call [`Game::arrive`] next, to look round.
    pub fn new(world: World, progress: Progress) -> Self {
        let notes = world.map.notes();
        let mut items = BTreeMap::<_, Vec<_>>::new();
        for (index, item) in
            notes.items.iter().enumerate().filter(|(index, _)| !progress.found.contains(index))
        {
            items.entry(hiding_place(item, progress.seed)).or_default().push(index);
        }
        let mut game = Self {
            signs: notes.signs.iter().enumerate().map(|(index, sign)| (sign.at, index)).collect(),
            walls: Walls::new(&world.map),
            charted: Area::spanning(progress.at, progress.at),
            view: View::new(),
            glimpsed: BTreeSet::new(),
            others: Vec::new(),
            doused: BTreeSet::new(),
            sighted: BTreeSet::new(),
            items,
            world,
            progress,
        };
        for cell in game.progress.seen.clone().cells() {
            game.chart(cell);
        }
        game
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn map(&self) -> &Map {
        &self.world.map
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn at(&self) -> Cell {
        self.progress.at
    }

    pub fn facing(&self) -> Facing {
        self.progress.facing
    }

    pub fn mask(&self) -> &Mask {
        &self.world.masks[self.facing()]
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn keys(&self) -> Keys {
        self.progress.keys
    }

    pub fn charted(&self) -> Area {
        self.charted
    }

    pub fn has_seen(&self, cell: Cell) -> bool {
        self.progress.seen.contains(cell)
    }

    pub fn can_enter(&self, cell: Cell) -> bool {
        self.progress.keys.can_enter(self.map(), cell)
    }

    pub fn is_open_door(&self, cell: Cell) -> bool {
        self.walls.is_open(cell)
    }

    pub fn sees(&self, cell: Cell) -> bool {
        self.view.contains(cell) || self.glimpsed.contains(&cell)
    }

    /// What blocks light now.
    pub fn solid(&self) -> &BitGrid {
        self.walls.solid()
    }

    /// What would block light with these `others` at the doors.
    pub fn solid_with(&self, others: impl Iterator<Item = (Cell, Keys)>) -> BitGrid {
        let mut walls = self.walls.clone();
        walls.swing_doors(self.map(), others.chain([(self.at(), self.keys())]));
        walls.into_solid()
    }

    /// Lets `others` open doors too.
    pub fn share_doors(&mut self, others: Vec<Cell>) {
        self.others = others;
        self.swing_doors();
    }

    pub fn torchlight(&self, area: Area) -> Light {
        self.torchlight_among(self.solid(), area)
    }

    pub fn torchlight_among(&self, solid: &BitGrid, area: Area) -> Light {
        Light::of_torches(self.map(), solid, area, self.world.rules.torch_reach, &self.doused)
    }

    pub fn is_burning(&self, cell: Cell) -> bool {
        self.map().role(cell) == Some(Role::Torch) && !self.doused.contains(&cell)
    }

    pub fn set_burning(&mut self, torch: Cell, burns: bool) {
        if burns {
            self.doused.remove(&torch)
        } else {
            self.doused.insert(torch)
        };
    }

    pub fn doused(&self) -> impl Iterator<Item = Cell> {
        self.doused.iter().copied()
    }

    pub fn district(&self, cell: Cell) -> Option<usize> {
        self.map().notes().districts.iter().position(|district| district.area.contains(cell))
    }

    /// What is at `cell` now, seen or not.
    pub fn thing(&self, cell: Cell) -> Option<Thing> {
        let item = self.items.get(&cell).map(|items| Thing::Item(items[0]));
        item.or_else(|| self.signs.get(&cell).map(|&sign| Thing::Sign(sign))).or_else(|| match self
            .map()
            .role(cell)?
        {
            Role::Key(key) if !self.progress.keys_taken.contains(&cell) => Some(Thing::Key(key)),
            Role::Door(Some(key)) => Some(Thing::LockedDoor(key)),
            Role::Exit => Some(Thing::Exit),
            _ => None,
        })
    }

    /// The things that have been seen and are still there.
    pub fn landmarks(&self) -> impl Iterator<Item = (Cell, Thing)> {
        self.sighted.iter().filter_map(|&cell| Some((cell, self.thing(cell)?)))
    }

    pub fn turn(&mut self, facing: Facing) -> Vec<Event> {
        self.progress.facing = facing;
        self.look()
    }

    /// Turns that way, and moves if the way is open.
    pub fn step(&mut self, facing: Facing) -> Vec<Event> {
        let from = self.at();
        self.progress.facing = facing;
        if let Some(to) = walk::step(from, facing, |cell| self.can_enter(cell)) {
            self.progress.at = to;
            self.progress.steps = self.progress.steps.saturating_add(1);
            return self.arrive(Some(from));
        }
        let ahead = from.step(facing);
        let mut events = self.look();
        // What stops the player is felt, even if it cannot be seen.
        if !facing.is_diagonal() || self.can_enter(from.step(facing.turned(1))) {
            events.extend(self.remember(ahead));
        }
        events.push(
            self.progress
                .keys
                .lacking(self.map(), ahead)
                .map_or(Event::Blocked(ahead), |needs| Event::DoorLocked { needs }),
        );
        events
    }

    /// Picks up what is underfoot, reads the signs at hand, and looks.
    pub fn arrive(&mut self, from: Option<Cell>) -> Vec<Event> {
        let at = self.at();
        let mut events = Vec::new();
        if let Some(district) =
            self.district(at).filter(|district| !self.progress.entered.contains_key(district))
        {
            self.progress.entered.insert(district, at);
            events.push(Event::Discovered { district });
        }
        if let Some(items) = self.items.remove(&at) {
            events.extend(items.iter().map(|&item| Event::Found(item)));
            events.extend(self.items.is_empty().then_some(Event::FoundAll));
            self.progress.found.extend(items);
        }
        match self.map().role(at) {
            Some(Role::Key(key)) if self.progress.keys_taken.insert(at) => {
                self.progress.keys.add(key);
                events.push(Event::TookKey(key));
            }
            Some(Role::Exit) => events.push(Event::ReachedExit),
            _ => {}
        }
        for cell in at.neighbours().into_iter().chain([at]) {
            // A sign is read once in passing, and again by stepping on it.
            if self.progress.signs_read.contains(&cell) && (cell != at || from == Some(at)) {
                continue;
            }
            if let Some(&sign) = self.signs.get(&cell) {
                events
                    .push(Event::Read { sign, first_time: self.progress.signs_read.insert(cell) });
            }
        }
        self.swing_doors();
        events.extend(self.look());
        events
    }

    /// Looks afresh through other masks, to preview them.
    pub fn try_on(&mut self, masks: Masks, facing: Facing) {
        self.world.masks = masks;
        self.progress.facing = facing;
        self.put_at(self.at());
    }

    /// Stands at `cell` with nothing remembered, to preview the view from there.
    pub fn put_at(&mut self, cell: Cell) {
        (self.progress.at, self.progress.seen) = (cell, BitGrid::new(self.map().size()));
        self.arrive(None);
    }

    /// Leans into each neighbouring cell, eases open any door beside that, and looks through `mask`.
    pub fn peek(&mut self, mask: &Mask) {
        let at = self.at();
        let mut view = View::new();
        let open = |cell| self.map().walkable().contains(cell);
        let eyes: Vec<_> = Facing::ALL
            .into_iter()
            .filter_map(|facing| walk::step(at, facing, open))
            .chain([at])
            .collect();
        for eye in eyes {
            view.cast(&self.solid_with([(eye, self.keys())].into_iter()), eye, mask);
            for cell in view.cells() {
                self.glimpsed.insert(cell);
                self.remember(cell);
            }
        }
    }

    /// Counts the whole map as seen.
    pub fn reveal(&mut self) {
        for cell in self.map().size().cells() {
            self.remember(cell);
        }
    }

    fn swing_doors(&mut self) {
        let others = self.others.iter().map(|&cell| (cell, Keys::ALL));
        self.walls
            .swing_doors(&self.world.map, others.chain([(self.progress.at, self.progress.keys)]));
    }

    fn look(&mut self) -> Vec<Event> {
        self.glimpsed.clear();
        let mut view = std::mem::take(&mut self.view);
        view.cast(self.walls.solid(), self.at(), self.mask());
        let events = view.cells().filter_map(|cell| self.remember(cell)).collect();
        self.view = view;
        events
    }

    fn remember(&mut self, cell: Cell) -> Option<Event> {
        if self.has_seen(cell) || !self.map().size().contains(cell) {
            return None;
        }
        self.progress.seen.set(cell, true);
        self.chart(cell).map(|thing| Event::Sighted(thing, cell))
    }

    fn chart(&mut self, cell: Cell) -> Option<Thing> {
        self.charted = self.charted.including(cell);
        self.thing(cell).inspect(|_| {
            self.sighted.insert(cell);
        })
    }
}

/// Each item draws from a stream of its own, so that adding one to a map moves no other.
fn hiding_place(item: &Item, seed: Seed) -> Cell {
    let count = item.places.len() as u32;
    item.places[seed.stream(&format!("item {}", item.name)).random_range(0..count) as usize]
}
