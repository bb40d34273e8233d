//! A creature's turn: it looks, and then strikes or steps.

use std::rc::Rc;

use super::walker::{Walker, stop};
use super::{Call, Outcome, Pose, Thing, World};
use crate::engine::design::{Behaviour, State, TURN};
use crate::engine::value::{ThingId, Value};
use crate::grid::{Cell, Facing};

impl World {
    /// The turn of a creature that is not still.
    pub(super) fn think(&mut self, id: ThingId) -> Outcome {
        if let Some(hook) = self.thing(id).kind.on.get("think").cloned() {
            let call = Call { me: Some(id), ..Call::default() };
            if self.run(&hook, &call)? == Value::Switch(true) || !self.is_here(id) {
                return Ok(());
            }
        }
        if self.design.has_foresight { self.act_as_shown(id) } else { self.act_at_once(id) }
    }

    /// Where a creature ends its turn, if all that happens in that is one step or turn, which sets
    /// nothing off. Most of a crowd's turns are such, and [`Self::think`] would come to the same.
    #[inline]
    pub(super) fn uneventful_move(&self, thing: &Thing) -> Option<Pose> {
        let mind = thing.kind.mind.as_ref()?;
        let is_routine = !self.design.has_foresight
            && !thing.kind.has_routine_hook
            && self.stands_here(thing)
            && !thing.traits.still
            && thing.traits.noise == 0
            && thing.is_settled()
            && !matches!(thing.does()?, Behaviour::Patrol | Behaviour::Native(_))
            && Self::speed(thing) == TURN
            && i32::from(thing.energy) < TURN
            && self.look_for_foes(thing, false).is_none();
        if !is_routine {
            return None;
        }
        let pose = Walker { world: self, thing, mind, taken: &[] }.intent().unwrap_or(thing.pose());
        // Only one that squeezes would choose a cell that is not free.
        let is_plain = pose.at == thing.at
            || (!mind.squeezes || self.is_free(pose.at))
                && !self.level().triggers.contains(pose.at);
        is_plain.then_some(pose)
    }

    fn act_at_once(&mut self, id: ThingId) -> Outcome {
        self.react(id, self.look_for_foes(self.thing(id), false))?;
        for step in 0..self.take_steps(id) {
            let thing = self.thing(id);
            if !self.stands_here(thing) || thing.traits.still || self.progress.ending.is_some() {
                break;
            }
            let sees = thing.thoughts.as_ref().and_then(|thoughts| thoughts.sees);
            let foe = sees.filter(|&foe| self.is_here(foe) && (step == 0 || self.sees(id, foe)));
            match foe.filter(|&foe| self.is_in_reach(thing, self.thing(foe).at)) {
                Some(foe) => self.strike(id, foe)?,
                None => self.advance(id, None)?,
            }
        }
        Ok(())
    }

    /// With foresight it does what the marks showed, so it strikes only if it was about to.
    fn act_as_shown(&mut self, id: ThingId) -> Outcome {
        let thing = self.thing(id);
        let mut foes = self.grasp(thing).into_iter().filter_map(|cell| self.blocker(cell));
        let is_foe = |foe: &Thing| thing.kind.foes.contains(&foe.kind.number) && !foe.traits.hidden;
        let is_exposed = |foe: &Thing| is_foe(foe) && self.threatens(id, foe.at);
        let foe = foes.find(|&it| it != id && is_exposed(self.thing(it)));
        let mut planned = thing.thoughts.as_ref().and_then(|thoughts| thoughts.next);
        let steps = self.take_steps(id);
        if let Some(foe) = foe {
            self.strike(id, foe)?;
            return self.react(id, self.look_for_foes(self.thing(id), false));
        }

        let mut sighting = self.look_for_foes(self.thing(id), true);
        if let Some((_, spot)) = sighting.filter(|_| self.thing(id).is_hunting()) {
            self.change_mood(id, |mood| mood.spot = spot);
        }
        if self.thing(id).is_hunting() {
            planned = None;
        }
        if planned.is_some_and(|pose| pose.at == self.at())
            && self.thing(id).kind.is_players_foe()
            && !self.player().traits.hidden
        {
            // It walks into the player.
            sighting = Some((Self::PLAYER, self.at()));
        }
        for _ in 0..steps {
            if self.is_here(id) && !self.thing(id).traits.still {
                self.advance(id, planned.take())?;
            }
        }
        if !self.is_here(id) {
            return Ok(());
        }
        self.react(id, self.look_for_foes(self.thing(id), false).or(sighting))
    }

    /// With foresight, settles what each creature will do next: all of them, or those with no plan.
    pub(crate) fn plan_ahead(&mut self, is_afresh: bool) {
        if !self.design.has_foresight {
            return;
        }
        let mut taken = Vec::new();
        for &id in &*Rc::clone(self.level().index.actors()) {
            let thing = self.thing(id);
            if !thing.thoughts.as_ref().is_some_and(|it| is_afresh || it.next.is_none()) {
                continue;
            }
            let is_idle = thing.traits.still || self.steps_due(thing) == 0;
            let will_strike = !is_idle && self.fights(thing);
            let next = if is_idle { thing.pose() } else { self.intent(id, &taken) };
            taken.push(next.at);
            self.change_thoughts(id, |thoughts| {
                (thoughts.next, thoughts.will_strike) = (Some(next), will_strike)
            });
        }
    }

    #[inline(always)]
    fn speed(thing: &Thing) -> i32 {
        match thing.state() {
            Some(&State { speed: Some(speed), .. }) => speed,
            _ if thing.traits.hunt_speed > 0 && thing.is_hunting() => thing.traits.hunt_speed,
            _ => thing.traits.speed,
        }
    }

    /// The time that it has for its next turn, with what it has saved up.
    fn time_due(thing: &Thing) -> i32 {
        i32::from(thing.energy) % TURN + Self::speed(thing)
    }

    /// How many steps it has in its next turn.
    pub(super) fn steps_due(&self, thing: &Thing) -> i32 {
        Self::time_due(thing) / TURN
    }

    #[inline]
    fn take_steps(&mut self, id: ThingId) -> i32 {
        let thing = self.thing(id);
        let time = Self::time_due(thing);
        let energy = (time % TURN) as u16;
        if energy != thing.energy {
            self.change(id, |thing| thing.energy = energy);
        }
        time / TURN
    }

    fn fights(&self, thing: &Thing) -> bool {
        thing.is_hunting()
            || thing.does() == Some(&Behaviour::KeepDistance) && thing.traits.blow.is_some()
    }

    fn is_in_reach(&self, thing: &Thing, cell: Cell) -> bool {
        let Some(facing) = Facing::towards(thing.at, cell).filter(|_| self.fights(thing)) else {
            return false;
        };
        match &thing.traits.blow {
            Some(blow) => {
                blow.masks[facing].covers(cell.x - thing.at.x, cell.y - thing.at.y)
                    && crate::sight::is_seen(&self.level().solid, thing.at, cell)
            }
            None => thing.at.steps_to(cell) == 1 && self.ahead(thing.id, facing) == Some(cell),
        }
    }

    fn strike(&mut self, id: ThingId, foe: ThingId) -> Outcome {
        let thing = self.thing(id);
        let is_touch = thing.traits.blow.is_none();
        self.face(id, Facing::towards(thing.at, self.thing(foe).at).unwrap_or(thing.facing));
        if is_touch && self.fire(foe, "bump", Some(id), Value::Nothing)? {
            return Ok(());
        }
        self.attack(id, foe)
    }

    /// One step's worth of its state: to the `planned` pose, or else to one that it chooses now.
    fn advance(&mut self, id: ThingId, planned: Option<Pose>) -> Outcome {
        if let Some(Behaviour::Native(name)) = self.thing(id).does() {
            let mind = self.code.minds.get(name).cloned();
            return mind.map_or(Ok(()), |mind| mind(self, id));
        }
        let Pose { at, facing } = planned.unwrap_or_else(|| self.intent(id, &[]));
        let thing = self.thing(id);
        let squeezes = thing.kind.mind.as_ref().is_some_and(|mind| mind.squeezes);
        let can_go = at.steps_to(thing.at) == 1
            && (self.is_free(at) || squeezes && self.holds_only_creatures(at));
        if can_go {
            return self.walk_onto(id, at, facing);
        }
        self.face(id, facing);
        Ok(())
    }

    fn holds_only_creatures(&self, cell: Cell) -> bool {
        self.map().walkable().contains(cell)
            && self.level().index.at(cell).all(|it| !it.blocks || it.thinks)
    }

    /// Has a thing take one step on its shortest way to `goal`. Returns whether it moved.
    pub fn step_towards(&mut self, id: ThingId, goal: Cell) -> Outcome<bool> {
        let thing = self.thing(id);
        let leads_on = |&facing: &Facing| {
            let next = thing.at.step(facing);
            next == goal || self.is_free(next)
        };
        let way = self.is_here(id).then(|| self.ways_towards(thing, goal).find(leads_on));
        way.flatten().map_or(Ok(false), |facing| self.step(id, facing))
    }

    /// Has a thing take one step that leaves it farther from `spot`. Returns whether it moved.
    pub fn step_away(&mut self, id: ThingId, spot: Cell) -> Outcome<bool> {
        let at = self.thing(id).at;
        let is_open = |way| self.ahead(id, way) == Some(at.step(way)) && self.is_free(at.step(way));
        self.way_from(at, spot, is_open).map_or(Ok(false), |way| self.step(id, way))
    }

    pub(super) fn way_from(
        &self,
        at: Cell,
        spot: Cell,
        is_open: impl Fn(Facing) -> bool,
    ) -> Option<Facing> {
        let gap = |cell: Cell| (cell.steps_to(spot), self.design.distance_squared(cell, spot));
        let ways =
            Facing::ALL.into_iter().filter(|&way| is_open(way) && gap(at.step(way)) > gap(at));
        ways.max_by_key(|&way| gap(at.step(way)))
    }

    /// The pose that its state calls for next. Others are making for the cells that are `taken`.
    #[inline]
    fn intent(&mut self, id: ThingId, taken: &[Cell]) -> Pose {
        let has_stopped =
            matches!(self.thing(id).does(), Some(Behaviour::Patrol)) && self.count_off_stop(id);
        let thing = self.thing(id);
        let mind = thing.kind.mind.as_ref().filter(|_| !has_stopped);
        let walker = mind.map(|mind| Walker { world: self, thing, mind, taken });
        walker.and_then(|walker| walker.intent()).unwrap_or(thing.pose())
    }

    /// A patrol that has reached a stop, or cannot, pauses and makes for the next. Returns whether it has.
    fn count_off_stop(&mut self, id: ThingId) -> bool {
        let thing = self.thing(id);
        let is_there = self.ways_towards(thing, stop(thing)).next().is_none();
        if is_there {
            self.change_thoughts(id, |thoughts| {
                thoughts.leg =
                    if thoughts.leg < thoughts.route.len() { thoughts.leg + 1 } else { 0 };
            });
        }
        is_there
    }
}
