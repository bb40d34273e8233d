//! What a creature makes of what it sees and hears: how it goes from state to state.

use std::rc::Rc;

use super::index::{around, sorted};
use super::sight::reach_of;
use super::thing::{Mood, Thoughts};
use super::{Event, Outcome, Thing, World};
use crate::engine::design::{Behaviour, Cue, State};
use crate::engine::value::ThingId;
use crate::files::Diagnostic;
use crate::grid::Cell;

/// With more foes of a kind than this, it is quicker to ask who is near.
const FEW: usize = 8;

/// A foe, and where it was seen.
pub type Sighting = Option<(ThingId, Cell)>;

impl World {
    /// The nearest foe in view. The player is seen on any cell that they have just crossed, too.
    #[inline(always)]
    pub(super) fn look_for_foes(&self, thing: &Thing, has_trail: bool) -> Sighting {
        // In a crowd, most have no foe but the player, who is far away.
        if !has_trail
            && thing.kind.has_only_player_for_foe()
            && let Some(mask) = &thing.traits.mask
            && thing.at.steps_to(self.at()) > mask.reach
        {
            return None;
        }
        self.nearest_foe(thing, has_trail)
    }

    #[inline(never)]
    fn nearest_foe(&self, thing: &Thing, has_trail: bool) -> Sighting {
        if !thing.is_looking() || !thing.state().is_some_and(State::heeds_foes) {
            return None;
        }
        let index = &self.level().index;
        let player = self.player();
        let mut nearest: Sighting = None;
        let mut consider = |foe: ThingId, at: Cell| {
            let rank = |(foe, at): (ThingId, Cell)| (at.steps_to(thing.at), foe);
            if foe != thing.id
                && nearest.is_none_or(|best| rank((foe, at)) < rank(best))
                && self.would_see(thing, at)
                && !self.thing(foe).traits.hidden
            {
                nearest = Some((foe, at));
            }
        };
        for &kind in &thing.kind.foes {
            if kind == player.kind.number {
                // Most creatures have no other foe, and there is only one to find.
                if self.stands_here(player) {
                    consider(Self::PLAYER, player.at);
                }
            } else if index.count_of(kind) <= FEW {
                index.of_kind(kind).for_each(|foe| consider(foe, self.thing(foe).at));
            } else {
                let near = index.within(around(thing.at, reach_of(thing)));
                near.filter(|it| it.kind == kind).for_each(|it| consider(it.id, it.at));
            }
        }
        if nearest.is_some() || !has_trail || !thing.kind.is_players_foe() || player.traits.hidden {
            return nearest;
        }
        self.trail.iter().find(|&&at| self.would_see(thing, at)).map(|&at| (Self::PLAYER, at))
    }

    pub(super) fn change_thoughts(&mut self, id: ThingId, change: impl FnOnce(&mut Thoughts)) {
        self.change(id, |thing| {
            if let Some(thoughts) = &mut thing.thoughts {
                change(thoughts);
            }
        });
    }

    /// Lets a turn's worth of looking work on a mind.
    #[inline]
    pub(super) fn react(&mut self, id: ThingId, sighting: Sighting) -> Outcome {
        match sighting {
            Some((foe, spot)) => self.take_notice(id, foe, spot),
            None if self.thing(id).is_settled() => Ok(()),
            None => self.cool(id),
        }
    }

    fn take_notice(&mut self, id: ThingId, foe: ThingId, spot: Cell) -> Outcome {
        let thing = self.thing(id);
        let (Some(mind), Some(thoughts)) = (&thing.kind.mind, &thing.thoughts) else {
            return Ok(());
        };
        let is_close = self.design.is_within(thing.at, spot, mind.close);
        let alarm = thoughts.alarm.saturating_add(if is_close { 2 } else { 1 }).min(mind.alarm);
        let cue = if alarm < mind.alarm { Cue::Sees } else { Cue::Alarmed };
        let was_roused = thing.does().is_some_and(Behaviour::is_roused);

        self.change_mood(id, |mood| (mood.alarm, mood.sees) = (alarm, Some(foe)));
        if !self.follow_cue(id, cue, spot) || was_roused {
            return Ok(());
        }
        if cue == Cue::Sees {
            return self.fire(id, "notice", Some(foe), spot.into()).map(drop);
        }
        let called = self.call_others(id, spot);
        if !self.fire(id, "alarm", Some(foe), called.into())? && foe == Self::PLAYER {
            self.emit(Event::Alarmed(id));
        }
        Ok(())
    }

    /// Returns whether its state has an answer to `cue`.
    fn follow_cue(&mut self, id: ThingId, cue: Cue, spot: Cell) -> bool {
        let thing = self.thing(id);
        let next = || {
            let (state, thoughts) = thing.state().zip(thing.thoughts.as_ref())?;
            let name = state.next(cue, &thoughts.duty)?;
            if name == &*state.name {
                return Some(thoughts.state_number);
            }
            thing.kind.mind.as_ref()?.state(name).ok()
        };
        next().map(|state| self.enter_state(id, state, spot)).is_some()
    }

    fn enter_state(&mut self, id: ThingId, number: usize, spot: Cell) {
        let thing = self.thing(id);
        let (Some(mind), Some(thoughts)) = (&thing.kind.mind, &thing.thoughts) else { return };
        let state = &mind.states[number];
        let walk = if state.does == Behaviour::Search { 2 * thing.at.steps_to(spot) } else { 0 };
        let patience = state.turns.unwrap_or(0) + walk;
        let alarm = match state.does.is_roused() {
            true => mind.alarm,
            false if state.name == thoughts.duty => 0,
            false => thoughts.alarm,
        };
        if number != thoughts.state_number {
            let name = Rc::clone(&state.name);
            self.change_thoughts(id, |it| (it.state, it.state_number) = (name, number));
        }
        self.change_mood(id, |mood| *mood = Mood { spot, patience, alarm, ..*mood });
    }

    /// Puts a mind into a state by its name, or into `rest`.
    pub fn set_state(&mut self, id: ThingId, name: &str) -> Result<(), Diagnostic> {
        let thing = self.thing(id);
        let (mind, thoughts) =
            thing.kind.mind.as_ref().zip(thing.thoughts.as_ref()).ok_or_else(|| mindless(thing))?;
        let number = mind.state(if name == "rest" { &thoughts.duty } else { name })?;
        self.enter_state(id, number, thoughts.spot);
        self.change_thoughts(id, |thoughts| (thoughts.next, thoughts.will_strike) = (None, false));
        Ok(())
    }

    /// Makes `name` the state that it rests in, with its post where it stands.
    pub(crate) fn set_duty(&mut self, id: ThingId, name: &str) -> Result<(), Diagnostic> {
        self.set_state(id, name)?;
        let pose = self.thing(id).pose();
        self.change_thoughts(id, |thoughts| {
            (thoughts.duty, thoughts.post) = (Rc::clone(&thoughts.state), pose)
        });
        Ok(())
    }

    /// Changes what a mind knows, for a script.
    pub(crate) fn change_mind(
        &mut self,
        id: ThingId,
        change: &dyn Fn(&mut Thoughts),
    ) -> Result<(), Diagnostic> {
        self.thing(id).thoughts.as_ref().ok_or_else(|| mindless(self.thing(id)))?;
        self.change_thoughts(id, change);
        Ok(())
    }

    /// Has a mind look into something at `spot`. Returns whether that is news to it.
    pub fn hear(&mut self, id: ThingId, spot: Cell) -> bool {
        let thing = self.thing(id);
        let Some((does, thoughts)) = thing.does().zip(thing.thoughts.as_ref()) else {
            return false;
        };
        // One that has its foe in view is not fooled by a noise.
        if does.is_roused() && thoughts.sees.is_some() {
            return false;
        }
        let was_at_ease = does.is_at_ease();
        self.follow_cue(id, Cue::Hears, spot) && was_at_ease
    }

    pub(super) fn feel_hurt(&mut self, id: ThingId, source: Option<Cell>) {
        self.follow_cue(id, Cue::Hurt, source.unwrap_or(self.thing(id).at));
    }

    /// Returns how many answer.
    fn call_others(&mut self, id: ThingId, spot: Cell) -> usize {
        let thing = self.thing(id);
        let Some(mind) = thing.kind.mind.as_ref().filter(|mind| mind.calls > 0) else { return 0 };
        let can_come = |&other: &ThingId| {
            let other = self.thing(other);
            other.kind.side == thing.kind.side
                && !other.traits.still
                && other.id != id
                && other.does().is_some_and(|does| !does.is_roused())
                && self.design.is_within(thing.at, other.at, mind.shout)
        };
        let near = self.level().index.within(around(thing.at, mind.shout)).filter(|it| it.thinks);
        let mut others = sorted(near.map(|it| it.id).filter(can_come));
        others.sort_by_key(|&other| self.design.distance_squared(thing.at, self.thing(other).at));
        others.truncate(mind.calls as usize);
        others.into_iter().filter(|&other| self.follow_cue(other, Cue::Alarmed, spot)).count()
    }

    /// A turn with no foe in view.
    fn cool(&mut self, id: ThingId) -> Outcome {
        let thing = self.thing(id);
        let (Some(state), Some(thoughts)) = (thing.state(), &thing.thoughts) else { return Ok(()) };
        let at = thing.at;
        let patience = match (state.turns, &state.does) {
            (None, _) => None,
            (_, Behaviour::Hunt) if at == thoughts.spot => Some(0),
            (Some(turns), Behaviour::Search) if at.steps_to(thoughts.spot) <= 1 => {
                Some(thoughts.patience.min(turns).saturating_sub(1))
            }
            _ => Some(thoughts.patience.saturating_sub(1)),
        };
        let was_at_ease = state.does.is_at_ease();
        self.change_mood(id, |mood| (mood.patience, mood.sees) = (patience.unwrap_or(0), None));
        if patience.is_none_or(|patience| patience > 0) {
            return Ok(());
        }
        // Still on edge, but a far glimpse no longer raises the alarm at once.
        self.change_mood(id, |mood| mood.alarm = mood.alarm.saturating_sub(2).max(0));
        self.follow_cue(id, Cue::Done, at);
        if !was_at_ease && self.thing(id).does().is_some_and(Behaviour::is_at_ease) {
            self.fire(id, "calm", None, ().into())?;
        }
        Ok(())
    }
}

fn mindless(thing: &Thing) -> Diagnostic {
    Diagnostic::error(format!("a `{}` on a map has no mind", thing.kind()))
}
