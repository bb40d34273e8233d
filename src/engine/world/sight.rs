//! Who sees what; and the player's view and memory.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::index::{around, sorted};
use super::{Contact, Danger, Event, Pose, Thing, World};
use crate::content::Mask;
use crate::engine::value::ThingId;
use crate::grid::{Area, BitGrid, Cell, Facing};
use crate::sight::{self, Light, View};
use crate::walk;

/// How far a thing with no mask looks for lamps or in a crowd, and how far its marks are drawn.
const ALL_ROUND: i32 = 40;

/// What the screen shows of the player's map, after the last action.
#[derive(Default)]
pub struct Sight {
    pub area: Area,
    cells: BitGrid,
    /// Oldest first.
    things: Vec<ThingId>,
    pub contacts: Vec<Contact>,
    pub dangers: BTreeMap<Cell, Danger>,
}

pub fn reach_of(thing: &Thing) -> i32 {
    thing.traits.mask.as_ref().map_or(ALL_ROUND, |mask| mask.reach)
}

impl World {
    /// `None` for one that sees all round, however far.
    pub(crate) fn mask_of<'a>(&'a self, thing: &'a Thing, facing: Facing) -> Option<&'a Mask> {
        let own = thing.traits.mask.as_ref().map(|shape| &*shape.masks);
        own.or((thing.id == Self::PLAYER).then_some(&*self.usual_masks)).map(|masks| &masks[facing])
    }

    pub(crate) fn player_mask(&self) -> &Mask {
        self.mask_of(self.player(), self.facing()).unwrap_or(&self.usual_masks[self.facing()])
    }

    /// Whether one thing sees another: by its mask, its facing, the shadows and the light.
    pub fn sees(&self, id: ThingId, other: ThingId) -> bool {
        let other = self.thing(other);
        self.is_here(other.id) && !other.traits.hidden && self.sees_cell(id, other.at)
    }

    /// Whether a thing would see what stood on `cell`.
    pub fn sees_cell(&self, id: ThingId, cell: Cell) -> bool {
        self.is_here(id) && self.thing(id).is_looking() && self.would_see(self.thing(id), cell)
    }

    /// For a thing that is on the player's map, and looking.
    #[inline]
    pub(super) fn would_see(&self, thing: &Thing, cell: Cell) -> bool {
        let Pose { at, facing } = thing.pose();
        self.mask_of(thing, facing).is_none_or(|mask| mask.covers(cell.x - at.x, cell.y - at.y))
            && self.is_shown_to(thing, cell)
    }

    /// By the shadows and the light.
    fn is_shown_to(&self, thing: &Thing, cell: Cell) -> bool {
        let solid = &self.level().solid;
        let brightness = |cell| self.is_in_lamplight(cell).into();
        sight::is_seen(solid, thing.at, cell)
            && (!self.needs_light(thing, thing.at, cell)
                || Light::on_face(solid, thing.at, cell, brightness) > 0)
    }

    fn needs_light(&self, thing: &Thing, eye: Cell, cell: Cell) -> bool {
        self.level().is_dark
            && !self.design.is_within(eye, cell, thing.traits.in_dark)
            // A diagonal neighbour is as near as any other.
            && (thing.traits.in_dark == 0 || eye.steps_to(cell) > 1)
    }

    /// The cells that `thing` would see through `mask` from `eye`.
    pub(super) fn view_from(&self, thing: &Thing, eye: Cell, mask: &Mask) -> Vec<Cell> {
        let solid = &self.level().solid;
        let mut view = View::new();
        view.cast(solid, eye, mask);
        let mut light = None;
        let is_shown = |&cell: &Cell| {
            !self.needs_light(thing, eye, cell) || {
                let area = mask.area_from(eye).overlap(solid.size().area());
                light.get_or_insert_with(|| self.light(area)).seen_from(solid, eye, cell) > 0
            }
        };
        view.cells().filter(is_shown).collect()
    }

    /// The cells that a thing sees, posed so.
    pub(crate) fn cone(&self, thing: &Thing, pose: Pose) -> Vec<Cell> {
        let all_round = || self.design.shapes.disc(ALL_ROUND).ok();
        match self.mask_of(thing, pose.facing) {
            Some(mask) => self.view_from(thing, pose.at, mask),
            None => all_round().map_or(Vec::new(), |disc| {
                self.view_from(thing, pose.at, &disc.masks[pose.facing])
            }),
        }
    }

    /// Whether the screen shows `cell` as in view.
    #[inline]
    pub fn in_view(&self, cell: Cell) -> bool {
        self.sight.cells.contains(self.sight.area.local(cell))
    }

    /// The smallest area that holds those cells and the player.
    pub(crate) fn view_area(&self) -> Area {
        self.sight.area
    }

    /// Those cells, in reading order.
    pub fn view(&self) -> impl Iterator<Item = Cell> {
        let first = self.sight.area.first;
        self.sight.cells.cells().map(move |cell| cell.offset(first.x, first.y))
    }

    /// Whether the player has ever seen `cell`.
    #[inline]
    pub fn has_seen(&self, cell: Cell) -> bool {
        self.level().seen.contains(cell)
    }

    pub(crate) fn things_in_view(&self) -> impl Iterator<Item = &Thing> {
        self.sight.things.iter().map(|&id| self.thing(id))
    }

    /// Whether the screen shows it: it is in view, or it has no mind and lies where it was seen.
    pub(crate) fn is_shown(&self, thing: &Thing) -> bool {
        !thing.traits.hidden
            && (self.in_view(thing.at)
                || thing.thoughts.is_none() && thing.seen_at == Some(thing.at))
    }

    /// The things that the screen shows in `area`, oldest first.
    pub(crate) fn shown_in(&self, area: Area) -> Vec<&Thing> {
        let ids = sorted(self.level().index.within(area).map(|it| it.id));
        let things = ids.into_iter().filter(|&id| id != Self::PLAYER).map(|id| self.thing(id));
        things.filter(|thing| self.is_shown(thing)).collect()
    }

    /// Brings the player's view, memory and marks up to date. It cannot fail, so it is never undone.
    pub(crate) fn look(&mut self) {
        // No one looks at such a world, and only its blows have a say in what happens next.
        if self.is_imagined {
            let dangers = self.forecast(&mut Vec::new());
            self.sight = Rc::new(Sight { dangers, ..Sight::default() });
            return;
        }
        let cells = self.seen_now();
        let area = cells.iter().fold(around(self.at(), 0), |area, &cell| area.including(cell));
        let mut sight = Sight { area, cells: BitGrid::new(area.size), ..Sight::default() };
        cells.iter().for_each(|&cell| sight.cells.set(area.local(cell), true));
        let near =
            self.level().index.within(area).filter(|it| sight.cells.contains(area.local(it.at)));
        let is_visible = |&id: &ThingId| id != Self::PLAYER && !self.thing(id).traits.hidden;
        sight.things = sorted(near.map(|it| it.id).filter(is_visible));

        self.remember(cells);
        for &id in &sight.things {
            let thing = self.thing(id);
            let has_come_back =
                thing.thoughts.is_some() && self.sight.things.binary_search(&id).is_err();
            if thing.seen_at.is_none() || has_come_back {
                self.emit(Event::Sighted(id));
            }
            self.note_place(id);
        }
        self.sight = Rc::new(sight);
        let mut contacts = self.find_contacts();
        let dangers = self.forecast(&mut contacts);
        if let Some(sight) = Rc::get_mut(&mut self.sight) {
            (sight.contacts, sight.dangers) = (contacts, dangers);
        }
    }

    fn note_place(&mut self, id: ThingId) {
        if self.thing(id).seen_at != Some(self.thing(id).at) {
            self.change(id, |thing| thing.seen_at = Some(thing.at));
        }
    }

    fn remember(&mut self, mut cells: Vec<Cell>) {
        let at = self.at();
        // What stops the player is felt, even if it cannot be seen.
        let felt = self.events.iter().filter_map(|event| match *event {
            Event::Blocked(cell) | Event::Locked(cell) => Some(cell),
            _ => None,
        });
        let is_open_beside = |cell: &Cell| {
            Facing::towards(at, *cell)
                .is_some_and(|way| !way.is_diagonal() || self.can_enter(at.step(way.turned(1))))
        };
        let with_sides = |cell: Cell| {
            let sides = [Cell::new(cell.x, at.y), Cell::new(at.x, cell.y)];
            sides.into_iter().chain(Some(cell).filter(is_open_beside))
        };
        cells.extend(felt.flat_map(with_sides));
        for cell in cells {
            if !self.has_seen(cell) && self.level_mut().remember(cell) {
                self.emit(Event::SightedTile(cell));
            }
        }
        for area in std::mem::take(&mut self.progress.revealed) {
            let area = area.overlap(self.map().size().area());
            let level = self.level_mut();
            area.cells().for_each(|cell| _ = level.remember(cell));
            let fixtures = level.index.within(area).filter(|it| !it.thinks).map(|it| it.id);
            sorted(fixtures).into_iter().for_each(|id| self.note_place(id));
        }
        for cell in self.trail.clone().into_iter().chain([at]) {
            let level = self.level();
            if let Some(district) =
                level.district(cell).filter(|it| !level.entered.contains_key(it))
            {
                self.emit(Event::Discovered(level.map.notes().districts[district].name.clone()));
                self.level_mut().entered.insert(district, cell);
            }
        }
    }

    fn seen_now(&mut self) -> Vec<Cell> {
        let at = self.at();
        if self.player().traits.blind {
            return vec![at];
        }
        let mut cells = self.view_from(self.player(), at, self.player_mask());
        let Some(text) = &self.progress.glimpse else { return cells };
        let glimpse = self.design.shapes.get(text).ok().filter(|_| !text.is_empty());

        // The player leans into each neighbouring cell, and eases open any door beside that.
        let open = |cell| self.map().walkable().contains(cell);
        let leans = Facing::ALL.into_iter().filter_map(|facing| walk::step(at, facing, open));
        for eye in leans.chain([at]).collect::<Vec<_>>() {
            let opener = [(eye, self.player().keys())];
            self.with_doors_open(&opener, &mut |world| {
                let mask = glimpse.as_ref().map(|shape| &shape.masks[world.facing()]);
                cells.extend(world.view_from(
                    world.player(),
                    eye,
                    mask.unwrap_or(world.player_mask()),
                ));
            });
        }
        cells
    }

    /// Runs `look` as if these `openers` held the doors beside them.
    pub(super) fn with_doors_open(
        &mut self,
        openers: &[(Cell, walk::Keys)],
        look: &mut dyn FnMut(&Self),
    ) {
        let level = self.level();
        let near = openers.iter().flat_map(|&(at, keys)| {
            level
                .doors
                .cells_in(around(at, 1))
                .filter(move |&door| keys.can_enter(&level.map, door))
        });
        let shut: Vec<_> = near.filter(|&door| level.solid.contains(door)).collect();
        shut.iter().for_each(|&door| self.level_mut().solid.set(door, false));
        look(self);
        shut.iter().for_each(|&door| self.level_mut().solid.set(door, true));
    }
}
