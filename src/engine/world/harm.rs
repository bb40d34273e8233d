//! Blows, wounds and death.

use super::{Event, Outcome, World};
use crate::engine::value::{ThingId, Value};

impl World {
    /// Has one thing strike another: by its `on.attack`, or else for its `damage`.
    pub fn attack(&mut self, by: ThingId, target: ThingId) -> Outcome {
        if target == Self::PLAYER {
            self.emit(Event::Assailed(by));
        }
        if self.fire(by, "attack", Some(target), Value::Nothing)? {
            return Ok(());
        }
        self.wound(target, self.thing(by).traits.damage.into(), by)
    }

    pub(super) fn wound(&mut self, target: ThingId, damage: i64, by: ThingId) -> Outcome {
        if self.thing(target).health.is_some() {
            self.emit(Event::Attacked { by, target, damage });
        }
        self.harm(target, damage, Some(by))
    }

    /// Takes health from a thing, if it has any. Less than none heals it.
    pub fn hurt(&mut self, id: ThingId, amount: i64) -> Outcome {
        self.harm(id, amount, None)
    }

    fn harm(&mut self, id: ThingId, amount: i64, by: Option<ThingId>) -> Outcome {
        let thing = self.thing(id);
        let Some(health) = thing.health.filter(|_| thing.exists()) else { return Ok(()) };
        self.change_health(id, health.saturating_sub(amount), by)?;
        if amount <= 0 || self.thing(id).health == Some(0) {
            return Ok(());
        }
        let source = by.map(|by| self.place_of(by));
        self.feel_hurt(id, source);
        self.fire(id, "hurt", by, amount.into()).map(drop)
    }

    pub(crate) fn change_health(
        &mut self,
        id: ThingId,
        health: i64,
        by: Option<ThingId>,
    ) -> Outcome {
        let thing = self.thing(id);
        let most = Some(thing.traits.max_health.into()).filter(|&most| most > 0);
        let was_alive = thing.health != Some(0) && thing.exists();
        let health = health.clamp(0, most.unwrap_or(i64::MAX));
        self.change(id, |thing| thing.health = Some(health));
        if health == 0 && was_alive { self.die(id, by) } else { Ok(()) }
    }

    fn die(&mut self, id: ThingId, by: Option<ThingId>) -> Outcome {
        self.fire(id, "die", by, Value::Nothing)?;
        // The hook may have healed it.
        if self.thing(id).health != Some(0) {
            return Ok(());
        }
        self.emit(Event::Died(id));
        if id == Self::PLAYER {
            let killer = by.filter(|&by| by != id).map(|by| self.thing(by).name());
            let words =
                killer.map_or("You die.".to_owned(), |it| format!("The {it} has killed you."));
            self.end(false, &words);
            return Ok(());
        }
        if self.is_here(id) {
            let at = self.thing(id).at;
            self.thing(id).pack.clone().iter().try_for_each(|&item| self.move_to(item, at))?;
        }
        Ok(self.remove(id)?)
    }
}
