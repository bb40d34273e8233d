//! Light in play: the map's torches, and lamps that stand or are carried.

use super::index::{around, sorted};
use super::{Event, Outcome, Thing, World};
use crate::colour::Colour;
use crate::content::Mask;
use crate::engine::design::Shape;
use crate::engine::value::ThingId;
use crate::grid::{Area, Cell, Facing};
use crate::sight::{self, Light, View};

const TORCHLIGHT: Colour = Colour::hex(0xffa040);

struct Lamp<'a> {
    at: Cell,
    facing: Facing,
    shape: &'a Shape,
    colour: Colour,
}

impl World {
    /// The lit lamps that `bearer` is or carries. One that has a slot shines only when equipped.
    fn lamps_of(&self, bearer: ThingId) -> impl Iterator<Item = &Thing> {
        let bearer = self.thing(bearer);
        let carried = bearer.pack.iter().map(|&item| self.thing(item));
        let carried = carried.filter(|item| item.is_equipped || item.kind.slot.is_none());
        [bearer].into_iter().chain(carried).filter(|it| it.is_lit && it.traits.light.is_some())
    }

    /// The lamps that may reach into `area`, in no order.
    fn lamps_near(&self, area: Area) -> impl Iterator<Item = Lamp<'_>> {
        let level = self.level();
        let torch = &self.design.torch;
        let torches = level.burning.cells_in(area.grown(torch.reach, torch.reach));
        let of_torch = |at| Lamp { at, facing: Facing::Right, shape: torch, colour: TORCHLIGHT };
        let mut lamps: Vec<_> = torches.map(of_torch).collect();
        let reach = self.design.shapes.longest_light.get();
        for bearer in level.index.within(area.grown(reach, reach)).filter(|it| it.may_shine) {
            let Thing { at, facing, .. } = *self.thing(bearer.id);
            for lamp in self.lamps_of(bearer.id) {
                let colour = lamp.traits.light_colour;
                lamps.extend(lamp.traits.light.as_ref().map(|shape| Lamp {
                    at,
                    facing,
                    shape,
                    colour,
                }));
            }
        }
        lamps.into_iter()
    }

    /// The light of lamps on a part of the player's map, from 0 to 255.
    pub fn light(&self, area: Area) -> Light {
        let mut light = Light::new(area);
        for lamp in self.lamps_near(area) {
            let mask = &lamp.shape.masks[lamp.facing];
            if mask.area_from(lamp.at).overlap(area).size.count() == 0 {
                continue;
            }
            let fades_in = i64::from(lamp.shape.reach + 2);
            let brightness = |cell| {
                // A float holds the square exactly, so this is its whole root.
                let square = self.design.distance_squared(lamp.at, cell) * 255 * 255;
                let far = (square as f64).sqrt() as i64;
                (255 - far / fades_in).max(20) as u8
            };
            light.shine(&self.level().solid, lamp.at, mask, lamp.colour, brightness);
        }
        light
    }

    /// Whether a lamp shines on `cell`, or the map is not dark.
    pub fn is_lit(&self, cell: Cell) -> bool {
        !self.level().is_dark || self.is_in_lamplight(cell)
    }

    pub(crate) fn is_in_lamplight(&self, cell: Cell) -> bool {
        self.lamps_near(around(cell, 0)).any(|lamp| {
            lamp.shape.masks[lamp.facing].covers(cell.x - lamp.at.x, cell.y - lamp.at.y)
                && sight::is_seen(&self.level().solid, lamp.at, cell)
        })
    }

    /// Whether a lamp of `bearer`'s shines on `cell`.
    pub(crate) fn lights(&self, bearer: ThingId, cell: Cell) -> bool {
        self.throws_on(bearer, cell, Mask::covers)
    }

    /// Whether one has a `*` there.
    pub(crate) fn burns(&self, bearer: ThingId, cell: Cell) -> bool {
        self.throws_on(bearer, cell, Mask::burns)
    }

    fn throws_on(&self, bearer: ThingId, cell: Cell, has_ink: fn(&Mask, i32, i32) -> bool) -> bool {
        let Thing { at, facing, .. } = *self.thing(bearer);
        let mut lights = self.lamps_of(bearer).filter_map(|lamp| lamp.traits.light.as_ref());
        lights.any(|light| has_ink(&light.masks[facing], cell.x - at.x, cell.y - at.y))
            && self.is_here(bearer)
            && sight::is_seen(&self.level().solid, at, cell)
    }

    /// The cells of `area` that some lamp burns.
    pub(crate) fn burning_in(&self, area: Area) -> Vec<Cell> {
        let lamps = self.lamps_near(area).filter(|lamp| lamp.shape.masks[lamp.facing].can_burn());
        let hot_cells = |lamp: Lamp<'_>| {
            let mut cells = self.cells_under(lamp.shape, lamp.at, lamp.facing);
            cells.retain(|it| {
                lamp.shape.masks[lamp.facing].burns(it.x - lamp.at.x, it.y - lamp.at.y)
            });
            cells
        };
        lamps.flat_map(hot_cells).collect()
    }

    /// The shape of the first lamp that the player has, lit or not.
    pub(crate) fn players_lamp(&self) -> Option<&Shape> {
        let own = self.player().traits.light.as_ref();
        own.or_else(|| self.lamps_of(Self::PLAYER).find_map(|lamp| lamp.traits.light.as_ref()))
    }

    /// The nearest lamp that `id` can see, other than its own.
    pub(super) fn nearest_lamp(&self, id: ThingId) -> Option<Cell> {
        let thing = self.thing(id);
        let lamps = self.lamps_near(around(thing.at, super::sight::reach_of(thing)));
        let seen = lamps.map(|lamp| lamp.at).filter(|&at| at != thing.at && self.sees_cell(id, at));
        seen.min_by_key(|&at| (at.steps_to(thing.at), at))
    }

    /// Has the lamps of `bearer` burn what is on their `*` cells, and use up a turn's fuel.
    pub(super) fn tend_lamps(&mut self, bearer: ThingId) -> Outcome {
        let thing = self.thing(bearer);
        let facing = thing.facing;
        let burns = |light: &Shape| light.masks[facing].can_burn();
        let needs_it =
            |it: &Thing| it.fuel.is_some() || it.traits.light.as_ref().is_some_and(burns);
        // Most are a lamp that stands alone, and never runs out.
        if thing.pack.is_empty() && !needs_it(thing) || !self.lamps_of(bearer).any(needs_it) {
            return Ok(());
        }
        for lamp in self.lamps_of(bearer).map(Thing::id).collect::<Vec<_>>() {
            for victim in self.burnt_by(lamp, bearer) {
                if self.is_here(victim) && !self.fire(victim, "burn", Some(bearer), lamp.into())? {
                    self.wound(victim, self.thing(lamp).traits.burn.into(), bearer)?;
                }
            }
            let Some(fuel) = self.thing(lamp).fuel else { continue };
            self.change(lamp, |lamp| (lamp.fuel, lamp.is_lit) = (Some(fuel.max(1) - 1), fuel > 1));
            if fuel <= 1 {
                self.emit(Event::BurntOut(lamp));
                self.fire(lamp, "out", Some(bearer), ().into())?;
            }
        }
        Ok(())
    }

    fn burnt_by(&self, lamp: ThingId, bearer: ThingId) -> Vec<ThingId> {
        let Thing { at, facing, .. } = *self.thing(bearer);
        let light = self.thing(lamp).traits.light.as_ref().filter(|_| self.is_here(bearer));
        let mask = light.map(|light| &light.masks[facing]).filter(|mask| mask.can_burn());
        let Some(mask) = mask else { return Vec::new() };
        let level = self.level();
        let near = level.index.within(mask.area_from(at));
        let hot = near.filter(|it| mask.burns(it.at.x - at.x, it.at.y - at.y));
        sorted(hot.filter(|it| sight::is_seen(&level.solid, at, it.at)).map(|it| it.id))
    }

    /// The cells that a mask covers from `at`, less those in shadow.
    pub(crate) fn cells_under(&self, shape: &Shape, at: Cell, facing: Facing) -> Vec<Cell> {
        let mut view = View::new();
        view.cast(&self.level().solid, at, &shape.masks[facing]);
        view.cells().collect()
    }
}
