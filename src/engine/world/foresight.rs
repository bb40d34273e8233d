//! What the player knows of the creatures round them. The screen and the computer players both go
//! by this alone.

use std::collections::BTreeMap;

use super::index::{around, sorted};
use super::sight::reach_of;
use super::{Pose, Thing, World};
use crate::engine::design::State;
use crate::engine::value::ThingId;
use crate::grid::Cell;

/// How many steps from the player the gaze of an unseen creature is shown.
const SPILL: i32 = 4;
/// From this near, in columns, one that comes running makes no secret of it.
const UPROAR: i32 = 16;

/// Why a cell is no place to end a move. Later ones are worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Danger {
    /// A foe will see it after its next move.
    SeenNext,
    /// A foe sees it now.
    SeenNow,
    /// A foe will strike whoever is there.
    Struck,
}

/// A creature that the player knows to be at `at`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contact {
    pub id: ThingId,
    pub at: Cell,
    /// Otherwise it is only heard.
    pub is_watched: bool,
    pub is_foe: bool,
}

impl World {
    /// The mark on `cell`, in a game with `foresight`.
    pub fn danger(&self, cell: Cell) -> Option<Danger> {
        self.sight.dangers.get(&cell).copied()
    }

    pub(crate) fn dangers(&self) -> &BTreeMap<Cell, Danger> {
        &self.sight.dangers
    }

    pub(crate) fn contacts(&self) -> &[Contact] {
        &self.sight.contacts
    }

    /// `is_seen` says whether it is in view.
    pub(crate) fn contact(&self, thing: &Thing, is_seen: bool) -> Option<Contact> {
        let thoughts = thing.thoughts.as_ref().filter(|_| !thing.traits.hidden)?;
        let hearing = self.player().traits.hearing;
        let is_within = |columns| self.design.is_within(self.at(), thing.at, columns);
        // One seen a moment ago, and not heard to move, is kept track of: looking away is no trap.
        let is_obvious = thoughts.sees == Some(Self::PLAYER)
            || thing.is_hunting() && is_within(hearing.max(UPROAR))
            || thing.seen_at == Some(thing.at) && is_within(hearing * 3 / 2);
        let is_watched = is_seen || self.design.has_foresight && is_obvious;
        let has_moved = thoughts.moved_on == Some(self.progress.turn);
        let is_heard = hearing > 0 && is_within(if has_moved { hearing } else { hearing / 2 });
        let is_foe = thing.kind.is_players_foe();
        (is_watched || is_heard).then_some(Contact {
            id: thing.id,
            at: thing.at,
            is_watched,
            is_foe,
        })
    }

    pub(super) fn find_contacts(&self) -> Vec<Contact> {
        let index = &self.level().index;
        let near = if self.design.has_foresight {
            index.actors.iter().copied().collect()
        } else {
            let heard = index.within(around(self.at(), self.player().traits.hearing));
            let heard = heard.filter(|it| it.thinks && !self.in_view(it.at)).map(|it| it.id);
            sorted(heard.chain(self.things_in_view().map(Thing::id)))
        };
        let things = near.into_iter().map(|id| self.thing(id));
        things.filter_map(|thing| self.contact(thing, self.in_view(thing.at))).collect()
    }

    pub(super) fn forecast(&mut self, contacts: &[Contact]) -> BTreeMap<Cell, Danger> {
        let mut dangers = BTreeMap::new();
        if !self.design.has_foresight {
            return dangers;
        }
        let next =
            |thing: &Thing| thing.thoughts.as_ref().and_then(|it| it.next).unwrap_or(thing.pose());
        let minds = self.level().index.actors.iter().map(|&id| self.thing(id));
        let minds: Vec<_> = minds.filter(|it| it.thoughts.is_some() && !it.traits.still).collect();
        let openers = minds.iter().filter(|it| it.traits.opens && !it.is_asleep());
        let openers: Vec<_> = openers.map(|thing| (next(thing).at, thing.keys())).collect();

        // The gaze of a creature out of sight still shows where it falls near the player.
        // Otherwise one could come round a corner and see them with no warning.
        let watch = |thing: &&Thing| {
            let is_watched = contacts.iter().any(|it| it.id == thing.id && it.is_watched);
            let is_near = [thing.pose(), next(thing)].into_iter().any(|pose| {
                let mask = self.mask_of(thing, pose.facing);
                let gaze =
                    mask.map_or(around(pose.at, reach_of(thing)), |mask| mask.area_from(pose.at));
                gaze.grown(SPILL, SPILL).contains(self.at())
            });
            (thing.is_looking()
                && thing.state().is_some_and(State::heeds_foes)
                && (is_watched || is_near))
                .then_some((thing.id, is_watched))
        };
        let foes = || minds.iter().filter(|thing| thing.kind.is_players_foe());
        let watchers: Vec<_> = foes().filter_map(watch).collect();
        let blows: Vec<_> = foes().flat_map(|thing| self.grasp(thing)).collect();

        let mut mark = |world: &Self, cells: Vec<Cell>, is_watched: bool, danger: Danger| {
            let is_shown = |&cell: &Cell| {
                world.map().walkable().contains(cell)
                    && (is_watched
                        || world.in_view(cell)
                        || cell.steps_to(world.at()) <= SPILL && world.has_seen(cell))
            };
            for cell in cells.into_iter().filter(is_shown) {
                let worst = dangers.entry(cell).or_insert(danger);
                *worst = danger.max(*worst);
            }
        };
        // A blow is marked even if the striker is unseen.
        mark(self, blows, true, Danger::Struck);
        for &(id, is_watched) in &watchers {
            let thing = self.thing(id);
            mark(self, self.cone(thing, thing.pose()), is_watched, Danger::SeenNow);
        }
        let level = self.level();
        let mut doors = openers.iter().flat_map(|&(at, _)| level.doors.cells_in(around(at, 1)));
        let opens_any = doors.any(|door| level.solid.contains(door));
        drop(doors);
        self.with_doors_open(&openers, &mut |world| {
            for &(id, is_watched) in &watchers {
                let thing = world.thing(id);
                mark(world, world.cone(thing, next(thing)), is_watched, Danger::SeenNext);
                // Another may open a door before this one has moved.
                if opens_any && next(thing) != thing.pose() {
                    mark(world, world.cone(thing, thing.pose()), is_watched, Danger::SeenNext);
                }
            }
        });
        dangers
    }

    /// The cells where a creature will strike a foe that ends its move there.
    pub(super) fn grasp(&self, thing: &Thing) -> Vec<Cell> {
        let Pose { at, facing } = thing.pose();
        let steps = self.steps_due(thing);
        if steps == 0 || !thing.thoughts.as_ref().is_some_and(|thoughts| thoughts.will_strike) {
            return Vec::new();
        }
        match &thing.traits.blow {
            Some(blow) => self.cells_under(blow, at, facing),
            None => self.cells_within(thing, steps),
        }
    }
}
