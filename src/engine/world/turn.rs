//! A turn: the player acts, then each thing, then the game.

use std::hint::black_box;
use std::rc::Rc;

use super::moving::Stride;
use super::{Action, Aim, Call, Event, Halt, Outcome, World};
use crate::engine::design::{Noun, OwnAction, TURN};
use crate::engine::value::{ThingId, Value};
use crate::files::{Diagnostic, data};
use crate::grid::Facing;

/// The most turns that one action can take.
const LONGEST_ACTION: i64 = 1000;
const MOST_TIMERS: usize = 10_000;

impl World {
    /// Takes one action of the player's, and all that follows from it. After the ending it does
    /// nothing.
    pub fn apply(&mut self, action: &Action) -> Result<&[Event], Halt> {
        if self.progress.ending.is_some() {
            return Ok(&[]);
        }
        self.attempt(&mut |world| world.play(action))?;
        self.history.iter_mut().for_each(|history| Rc::make_mut(history).push(action.clone()));
        Ok(&self.events)
    }

    fn play(&mut self, action: &Action) -> Outcome {
        self.progress.glimpse = None;
        let time = self.perform(action)?;
        self.spend(time.into());
        while self.progress.owed >= i64::from(TURN) {
            self.progress.owed -= i64::from(TURN);
            self.progress.turn += 1;
            if self.progress.ending.is_none() {
                self.charge(100 + 2 * self.level().index.actors().len())?;
                self.let_all_act()?;
            }
        }
        self.plan_ahead(false);
        Ok(())
    }

    /// Adds to the time that the action in hand takes. A faster player spends less.
    pub(crate) fn spend(&mut self, time: i64) {
        let turn = i64::from(TURN);
        let speed = i64::from(self.player().traits.speed.max(1));
        let spent = time.clamp(0, LONGEST_ACTION * turn) * turn / speed;
        self.progress.owed = (self.progress.owed + spent).min(LONGEST_ACTION * turn);
    }

    /// Returns the time that it takes.
    fn perform(&mut self, action: &Action) -> Outcome<i32> {
        let design = Rc::clone(&self.design);
        let (name, aim) = match action {
            Action::Draw(drawing) => return self.accept_drawing(drawing).map(|()| 0),
            _ if self.progress.redraw.is_some() => {
                return Err(Halt::refused("Draw the mask first."));
            }
            Action::Choose(number) => return self.choose(*number).map(|()| 0),
            _ if self.progress.talk.is_some() => {
                return Err(Halt::refused("While a talk is open, only `choose` is allowed."));
            }
            // Whatever they try, they only wait.
            _ if self.player().traits.still => return Ok(TURN),
            Action::Item(verb, kind, aim) => {
                return self.use_item(*verb, kind, *aim).map(|()| design.time(verb.name()));
            }
            Action::Step(facing) => ("step", Aim::Towards(*facing)),
            Action::Stride(..) if !design.has_strides() => {
                return Err(Halt::refused("In this game you face the way that you step."));
            }
            Action::Stride(way, _) => ("step", Aim::Towards(*way)),
            Action::Face(facing) => ("face", Aim::Towards(*facing)),
            Action::Wait => ("wait", Aim::Nowhere),
            Action::Own(name, aim) => (name.as_str(), *aim),
        };
        if let Some(own) = design.action(name) {
            return self.perform_own(own, aim);
        }
        if design.leaves_out(name) {
            return Err(Halt::refused(&format!("This game has no `{name}`.")));
        }
        match *action {
            Action::Step(way) => return self.take_step(way, way),
            Action::Stride(way, facing) => return self.take_step(way, facing),
            Action::Face(facing) => self.face(Self::PLAYER, facing),
            Action::Own(..) => {
                let own = design.actions.iter().map(|action| action.name.as_str());
                let known = Facing::ALL.map(Facing::word).into_iter().chain(["wait"]).chain(own);
                return Err(data::unknown("action", name, known).into());
            }
            _ => {}
        }
        Ok(design.time(name))
    }

    /// Returns the time that it takes, which against a wall is none.
    fn take_step(&mut self, way: Facing, facing: Facing) -> Outcome<i32> {
        let is_walled = self.stride(Self::PLAYER, way, facing)? == Stride::Walled;
        Ok(if is_walled { 0 } else { self.design.time("step") })
    }

    fn perform_own(&mut self, action: &OwnAction, aim: Aim) -> Outcome<i32> {
        self.require_allowed(action)?;
        let detail = match aim {
            Aim::Towards(facing) if action.takes_direction => facing.into(),
            _ if action.takes_direction => return Err(Halt::refused("That needs a direction.")),
            _ => self.aimed(aim, action.takes_cell.then_some(action.aiming.range))?.into(),
        };
        let call = Call { detail, ..Call::of(Some(Self::PLAYER)) };
        action.hook.iter().try_for_each(|hook| self.run(hook, &call).map(drop))?;
        Ok(action.time)
    }

    pub(crate) fn require_allowed(&mut self, action: &OwnAction) -> Outcome {
        let holds = self.holds(action.condition.as_ref(), &Call::of(Some(Self::PLAYER)))?;
        if holds { Ok(()) } else { Err(Halt::refused(&action.otherwise)) }
    }

    fn let_all_act(&mut self) -> Outcome {
        self.note_glimpses();
        for batch in Rc::clone(self.level().index.actors()).chunks(16) {
            self.read_ahead(batch);
            for &id in batch {
                if self.progress.ending.is_some() {
                    return Ok(());
                }
                self.let_act(id)?;
            }
        }
        for (timer, me) in Rc::make_mut(&mut self.progress.timers).take_due(self.progress.turn) {
            let hook = self.design.timers.get(&timer).cloned();
            let call = Call { me: me.filter(|&me| self.thing(me).exists()), ..Call::default() };
            // A thing's timer goes with it.
            if let Some(hook) = hook.filter(|_| call.me == me) {
                self.run(&hook, &call)?;
            }
        }
        self.fire_game("turn", Value::Nothing)?;
        self.trail.clear();
        self.plan_ahead(true);
        Ok(())
    }

    /// A crowd does not fit the processor's nearest cache. This way the waits for it overlap.
    #[inline(never)]
    fn read_ahead(&self, ids: &[ThingId]) {
        for &id in ids {
            let Some(thing) = self.things.get(id) else { continue };
            let state = thing.thoughts.as_ref().map(|it| (it.sees, it.state_number));
            black_box((Rc::strong_count(thing), state, thing.effects.len(), thing.at));
        }
    }

    /// One that has a mind or a hook has its turn, by the short cut if that will serve.
    #[inline]
    fn let_act(&mut self, id: ThingId) -> Outcome {
        let thing = self.thing(id);
        if thing.thoughts.is_some() || thing.kind.has_routine_hook {
            let Some(pose) = self.uneventful_move(thing) else {
                self.take_turn(id)?;
                return self.end_turn(id);
            };
            let is_done = !thing.may_shine() && thing.effects.is_empty();
            if pose != thing.pose() {
                self.change_pose(id, pose);
            }
            if is_done {
                return Ok(());
            }
        }
        self.end_turn(id)
    }

    fn is_active(&self, id: ThingId) -> bool {
        self.is_here(id) && self.progress.ending.is_none()
    }

    #[inline(never)]
    fn take_turn(&mut self, id: ThingId) -> Outcome {
        if self.is_active(id) {
            self.fire(id, "turn", None, Value::Nothing)?;
        }
        let thing = self.thing(id);
        let thinks = thing.thoughts.is_some() && !thing.traits.still && self.is_active(id);
        if thinks { self.think(id) } else { Ok(()) }
    }

    /// Its lamps burn, and its effects wear off.
    #[inline(never)]
    fn end_turn(&mut self, id: ThingId) -> Outcome {
        if self.thing(id).may_shine() && self.is_active(id) {
            self.tend_lamps(id)?;
        }
        if self.thing(id).effects.is_empty() {
            return Ok(());
        }
        for (effect, _) in self.thing(id).effects.clone() {
            if self.is_active(id) {
                self.wear_off(id, &effect)?;
            }
        }
        Ok(())
    }

    fn wear_off(&mut self, id: ThingId, effect: &str) -> Outcome {
        let place = |world: &Self| world.thing(id).effects.iter().position(|it| it.0 == effect);
        if place(self).is_some() {
            self.fire_effect(id, effect, "turn")?;
        }
        match place(self) {
            Some(place) if self.thing(id).effects[place].1 > 1 => {
                self.change(id, |thing| thing.effects[place].1 -= 1);
                Ok(())
            }
            Some(_) if self.design.effects.contains_key(effect) => self.afflict(id, effect, 0),
            _ => Ok(()),
        }
    }

    /// Has one of the game's `[timers]` run in so many turns.
    pub(crate) fn set_timer(&mut self, turns: i64, timer: &str, me: Option<ThingId>) -> Outcome {
        self.design.check_name(Noun::Timer, timer)?;
        let waiting = self.progress.timers.count();
        self.charge(waiting / 16)?;
        if turns < 1 || waiting >= MOST_TIMERS {
            let message =
                format!("a timer runs in 1 turn or more, and up to {MOST_TIMERS} can wait");
            return Err(Diagnostic::error(message).into());
        }
        let due = self.progress.turn.saturating_add(turns as u64);
        Rc::make_mut(&mut self.progress.timers).add(due, (timer.to_owned(), me));
        Ok(())
    }
}
