//! What the player knows of the creatures round them. The screen and the computer players both go
//! by this alone.

use std::collections::BTreeMap;

use super::index::{around, sorted};
use super::sight::reach_of;
use super::{Pose, Thing, World};
use crate::engine::design::State;
use crate::engine::value::ThingId;
use crate::grid::Cell;

/// How many steps from the player the blow of an unseen creature is shown.
const SPILL: i32 = 2;
/// From this near, in columns, one that comes running makes no secret of it.
const UPROAR: i32 = 16;

/// For how many turns the player keeps track, by ear, of a creature that they have seen.
const BY_EAR: u64 = 15;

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
        let has_moved = thoughts.moved_on == Some(self.progress.turn);
        let is_heard = hearing > 0 && is_within(if has_moved { hearing } else { hearing / 2 });
        let since_glimpse =
            thoughts.glimpsed_on.map(|turn| self.progress.turn.saturating_sub(turn));
        let is_followed =
            since_glimpse.is_some_and(|turns| turns == 0 || turns <= BY_EAR && is_within(hearing));
        let is_watched = is_seen || is_followed || self.design.shows_gaze && is_obvious;
        let is_foe = thing.kind.is_players_foe();
        (is_watched || is_heard).then_some(Contact {
            id: thing.id,
            at: thing.at,
            is_watched,
            is_foe,
        })
    }

    /// Without this, one that steps out of a beam as soon as it is lit would never be seen at all.
    pub(super) fn note_glimpses(&mut self) {
        if !self.design.has_foresight || self.design.shows_gaze || self.is_imagined {
            return;
        }
        let turn = self.progress.turn;
        let seen = self.creatures().map(Thing::id).filter(|&id| self.sees(Self::PLAYER, id));
        for id in seen.collect::<Vec<_>>() {
            self.change_thoughts(id, |thoughts| thoughts.glimpsed_on = Some(turn));
        }
    }

    pub(super) fn find_contacts(&self) -> Vec<Contact> {
        let index = &self.level().index;
        let near = if self.design.has_foresight {
            index.actors().to_vec()
        } else {
            let heard = index.within(around(self.at(), self.player().traits.hearing));
            let heard = heard.filter(|it| it.thinks && !self.in_view(it.at)).map(|it| it.id);
            sorted(heard.chain(self.things_in_view().map(Thing::id)))
        };
        let things = near.into_iter().map(|id| self.thing(id));
        things.filter_map(|thing| self.contact(thing, self.in_view(thing.at))).collect()
    }

    /// The foes that are about to strike, each with its cells.
    pub(crate) fn blows(&self) -> impl Iterator<Item = (ThingId, Vec<Cell>)> {
        let foes = self.creatures().filter(|it| it.kind.is_players_foe() && !it.traits.still);
        foes.map(|foe| (foe.id, self.grasp(foe))).filter(|(_, cells)| !cells.is_empty())
    }

    /// The marks. A foe whose gaze is marked is added to the `contacts`, so that none is ownerless.
    pub(super) fn forecast(&mut self, contacts: &mut Vec<Contact>) -> BTreeMap<Cell, Danger> {
        let mut dangers = BTreeMap::new();
        if !self.design.has_foresight {
            return dangers;
        }
        let is_watched =
            |contacts: &[Contact], id| contacts.iter().any(|it| it.id == id && it.is_watched);
        let marks_gazes = self.design.shows_gaze && !self.is_imagined;
        let gazes = if marks_gazes { self.gazes(contacts) } else { Vec::new() };
        for (id, cells) in gazes {
            if !is_watched(contacts, id) {
                let is_shown = |cell| self.in_view(cell) && self.map().walkable().contains(cell);
                if !cells.iter().any(|&(cell, _)| is_shown(cell)) {
                    continue;
                }
                contacts.retain(|it| it.id != id);
                contacts.push(Contact {
                    id,
                    at: self.thing(id).at,
                    is_watched: true,
                    is_foe: true,
                });
            }
            for (cell, danger) in cells {
                let worst = dangers.entry(cell).or_insert(danger);
                *worst = danger.max(*worst);
            }
        }
        // A blow that could fall on the player is marked even if the striker is unseen.
        for (id, cells) in self.blows() {
            let is_whole = self.is_imagined || is_watched(contacts, id);
            let is_shown = |cell: &Cell| is_whole || cell.steps_to(self.at()) <= SPILL;
            dangers.extend(cells.into_iter().filter(is_shown).map(|cell| (cell, Danger::Struck)));
        }
        dangers.retain(|&cell, _| self.map().walkable().contains(cell));
        dangers
    }

    /// What each foe sees now and will see, of those whose gaze the player might see fall.
    pub(super) fn gazes(&mut self, contacts: &[Contact]) -> Vec<(ThingId, Vec<(Cell, Danger)>)> {
        let next =
            |thing: &Thing| thing.thoughts.as_ref().and_then(|it| it.next).unwrap_or(thing.pose());
        let minds: Vec<_> = self.creatures().filter(|it| !it.traits.still).collect();
        let openers = minds.iter().filter(|it| it.traits.opens && !it.is_asleep());
        let openers: Vec<_> = openers.map(|thing| (next(thing).at, thing.keys())).collect();

        let may_show = |thing: &Thing| {
            let falls_near = [thing.pose(), next(thing)].into_iter().any(|pose| {
                let mask = self.mask_of(thing, pose.facing);
                let gaze =
                    mask.map_or(around(pose.at, reach_of(thing)), |mask| mask.area_from(pose.at));
                gaze.overlap(self.sight.area).size.count() > 0
            });
            self.is_imagined
                || falls_near
                || contacts.iter().any(|it| it.id == thing.id && it.is_watched)
        };
        let is_watching = |thing: &Thing| {
            thing.kind.is_players_foe()
                && thing.is_looking()
                && thing.state().is_some_and(State::heeds_foes)
        };
        let marked = |cells: Vec<Cell>, danger| cells.into_iter().map(move |cell| (cell, danger));
        let mut gazes: Vec<(_, Vec<_>)> = minds
            .into_iter()
            .filter(|thing| is_watching(thing) && may_show(thing))
            .map(|it| (it.id, marked(self.cone(it, it.pose()), Danger::SeenNow).collect()))
            .collect();

        let level = self.level();
        let opens_any = openers
            .iter()
            .flat_map(|&(at, _)| level.doors.cells_in(around(at, 1)))
            .any(|door| level.solid.contains(door));
        self.with_doors_open(&openers, &mut |world| {
            for (id, cells) in &mut gazes {
                let thing = world.thing(*id);
                cells.extend(marked(world.cone(thing, next(thing)), Danger::SeenNext));
                // Another may open a door before this one has moved.
                if opens_any && next(thing) != thing.pose() {
                    cells.extend(marked(world.cone(thing, thing.pose()), Danger::SeenNext));
                }
            }
        });
        gazes
    }

    /// Whether a creature's blow is about to fall on `cell`. On the player it falls only where it
    /// was marked: something may have moved since, and taken its shadow with it.
    pub(crate) fn threatens(&self, id: ThingId, cell: Cell) -> bool {
        let is_foe = self.thing(id).kind.is_players_foe();
        let was_marked = cell != self.at() || !is_foe || self.danger(cell) == Some(Danger::Struck);
        was_marked && self.grasp(self.thing(id)).contains(&cell)
    }

    /// The cells where a creature will strike a foe that ends its move there.
    pub(crate) fn grasp(&self, thing: &Thing) -> Vec<Cell> {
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
