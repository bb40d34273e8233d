//! Finds room on a map for a mission's things: those that it places, and those that it only counts.

use super::campaign::list;
use super::catalogue::{Catalogue, Class};
use super::name;
use super::things::{self, MOST, Sort, Thing, Things, count, indices};
use crate::content::Map;
use crate::files::data::{Node, Reader};
use crate::grid::{BitGrid, Cell};
use crate::mapgen::classic::doors::SIDES;
use crate::random::{Dice, Stream};
use crate::walk::{self, Keys};

/// Nothing that strikes is put fewer steps from the start, where there is room elsewhere.
const CLEARANCE: i32 = 10;
/// How many cells are tried for a thing that must be placed, at each level of fussiness.
const TRIES: usize = 100;
/// Past this many tries in all, the rest of a mission's things are not placed.
const MOST_TRIES: usize = 4_000_000;

/// Takes out the things that lie off the map, in a wall or in each other's way, and counts them.
pub fn drop_misplaced(placed: &mut Vec<Thing>, map: &Map, catalogue: &Catalogue) -> usize {
    let mut free = map.walkable().clone();
    map.start().into_iter().for_each(|start| free.set(start, false));
    let before = placed.len();
    placed.retain(|Thing { sort, at, .. }| match &sort.class {
        class if catalogue.blocks(class) => {
            let was_free = free.contains(*at);
            free.set(*at, false);
            was_free
        }
        Class::Pickup(_) => map.walkable().contains(*at),
        _ => map.size().contains(*at),
    });
    before - placed.len()
}

pub struct Strewing<'a> {
    map: &'a Map,
    catalogue: &'a Catalogue,
    things: &'a mut Things,
    random: Stream,
    /// The plain floor that can be reached.
    floor: Vec<Cell>,
    /// What of that has nothing on it.
    bare: BitGrid,
    /// The ground that nothing blocks.
    open: BitGrid,
    /// What can be reached with no key.
    unlocked: BitGrid,
    tries: usize,
}

impl<'a> Strewing<'a> {
    pub fn new(
        map: &'a Map,
        catalogue: &'a Catalogue,
        things: &'a mut Things,
        random: Stream,
    ) -> Self {
        let size = map.size();
        let mut bare = map.start().map_or(BitGrid::new(size), |start| walk::reachable(map, start));
        let mut floor: Vec<_> = bare.cells().collect();
        for &cell in &floor {
            let is_plain = map.role(cell).is_none() && !map.solid().contains(cell);
            bare.set(cell, is_plain && map.start() != Some(cell));
        }
        floor.retain(|&cell| bare.contains(cell));
        let mut open = map.walkable().clone();
        for thing in &things.placed {
            bare.set(thing.at, false);
            open.set(thing.at, open.contains(thing.at) && !catalogue.blocks(&thing.sort.class));
        }
        let keyless = BitGrid::from_fn(size, |cell| Keys::default().can_enter(map, cell));
        let mut unlocked = BitGrid::new(size);
        for (cell, _) in walk::outward(keyless, map.start(), &SIDES, |_, _| true) {
            unlocked.set(cell, true);
        }
        Self { map, catalogue, things, random, floor, bare, open, unlocked, tries: 0 }
    }

    /// As many more as each objective counts. Returns how many found no room.
    pub fn objectives(&mut self) -> usize {
        let mut placed = vec![0; self.things.objectives.len()];
        self.things.placed.iter().filter_map(|it| it.sort.objective).for_each(|it| placed[it] += 1);
        let mut short = 0;
        for (number, placed) in placed.into_iter().enumerate() {
            let objective = &self.things.objectives[number];
            let classes = objective.classes.clone();
            let (wanted, is_locked_in) =
                (objective.count.saturating_sub(placed), objective.is_locked_in);
            short += self.place(&classes, wanted, Some(number), is_locked_in);
        }
        short
    }

    /// Returns how many found no room.
    pub fn enemies(&mut self, mission: &Node<'_>, reader: &Reader<'_>) -> usize {
        let classes = indices(mission, "Enemies", reader).into_iter().map(Class::Character);
        self.place(&classes.collect::<Vec<_>>(), count(mission, "EnemyDensity", reader), None, None)
    }

    /// Returns how many found no room.
    pub fn pickups(&mut self, mission: &Node<'_>, reader: &Reader<'_>) -> usize {
        let place = |entry: &Node<'_>| {
            let class = Class::Pickup(name(entry.at("Pickup")));
            self.place(&[class], count(entry, "Count", reader), None, None)
        };
        list(mission, "PickupCounts", reader).iter().map(place).sum()
    }

    /// A density is of tries in a thousand cells, and a try at a cell that does not suit is lost.
    pub fn objects(&mut self, mission: &Node<'_>, reader: &Reader<'_>) {
        let named = list(mission, "MapObjectDensities", reader).iter();
        let named = named.map(|it| (things::object(it, reader), count(it, "Density", reader)));
        let numbered = indices(mission, "Items", reader).into_iter().map(Class::numbered_object);
        for (class, density) in named.chain(numbered.zip(indices(mission, "ItemDensities", reader)))
        {
            let Class::Object(name) = &class else { continue };
            let object = self.catalogue.object(name);
            for _ in 0..density.min(1000) * self.floor.len() / 1000 {
                let Some(at) = self.any_cell() else { return };
                let is_wall = |cell| !self.map.walkable().contains(cell);
                let suits = match object.health {
                    _ if object.is_on_wall => is_wall(at.offset(0, -1)),
                    1.. => SIDES.iter().any(|&side| is_wall(at.step(side))),
                    _ => true,
                };
                if suits && self.fits(&class, at) {
                    self.put(Sort { class: class.clone(), objective: None }, at);
                }
            }
        }
    }

    /// Puts down `count` things of any of `classes`, and returns how many found no room.
    fn place(
        &mut self,
        classes: &[Class],
        count: usize,
        objective: Option<usize>,
        is_locked_in: Option<bool>,
    ) -> usize {
        for done in 0..count {
            let Some(index) = self.random.any_index(classes.len()) else { break };
            let class = classes[index].clone();
            let Some(at) = self.find_room(&class, is_locked_in) else { return count - done };
            self.put(Sort { class, objective }, at);
        }
        0
    }

    fn find_room(&mut self, class: &Class, is_locked_in: Option<bool>) -> Option<Cell> {
        let is_creature = matches!(class, Class::Character(_));
        for attempt in 0..10 * TRIES {
            let at = self.any_cell()?;
            let is_near = self.map.start().is_some_and(|start| start.steps_to(at) < CLEARANCE);
            let is_as_wished = !(is_creature && is_near)
                && is_locked_in.is_none_or(|wished| wished != self.unlocked.contains(at));
            if (is_as_wished || attempt >= 9 * TRIES) && self.fits(class, at) {
                return Some(at);
            }
        }
        None
    }

    /// `None` once there are too many things, or too many tries have been made.
    fn any_cell(&mut self) -> Option<Cell> {
        self.tries += 1;
        let may_go_on = self.tries <= MOST_TRIES && self.things.placed.len() < MOST;
        self.random.pick(&self.floor).filter(|_| may_go_on)
    }

    /// What blocks stands in no doorway, and leaves the open cells round it in one piece.
    fn fits(&self, class: &Class, at: Cell) -> bool {
        let ring = || at.neighbours().map(|cell| self.open.contains(cell));
        let arcs = |ring: [bool; 8]| (0..8).filter(|&it| ring[it] && !ring[(it + 1) % 8]).count();
        let is_by_door = || SIDES.iter().any(|&side| self.map.role(at.step(side)).is_some());
        let has_way_in = || SIDES.iter().any(|&side| self.open.contains(at.step(side)));
        self.bare.contains(at)
            && (!self.catalogue.blocks(class) || arcs(ring()) <= 1 && !is_by_door() && has_way_in())
    }

    fn put(&mut self, sort: Sort, at: Cell) {
        self.bare.set(at, false);
        self.open.set(at, !self.catalogue.blocks(&sort.class));
        self.things.placed.push(Thing { sort, at, facing: None });
    }
}
