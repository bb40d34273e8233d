//! What things carry, and what the player does with it.

use std::rc::Rc;

use super::{Aim, Event, Halt, Outcome, Thing, Verb, Whereabouts, World};
use crate::content::Role;
use crate::engine::value::{ThingId, Value};
use crate::files::Diagnostic;

impl World {
    /// How many of a kind `holder` carries.
    pub fn count(&self, holder: ThingId, kind: &str) -> i64 {
        self.carried(holder, kind).fold(0, |sum, item| item.count.saturating_add(sum))
    }

    fn carried(&self, holder: ThingId, kind: &str) -> impl Iterator<Item = &Thing> {
        let pack = self.thing(holder).pack.iter().map(|&item| self.thing(item));
        pack.filter(move |item| item.kind() == kind)
    }

    /// Makes so many of a kind in `holder`'s pack, whatever its limit.
    pub fn give(&mut self, holder: ThingId, kind: &str, count: i64) -> Outcome {
        let stacks = self.design.kind(kind)?.stacks;
        if count < 0 {
            return Err(Diagnostic::error(format!("{count} cannot be given")).into());
        }
        let things = if stacks { count.min(1) } else { count };
        for _ in 0..things {
            self.charge(1 + self.thing(holder).pack.len() / 256)?;
            if !self.thing(holder).exists() {
                break;
            }
            let item = self.make(kind)?;
            self.change(item, |item| item.count = if stacks { count } else { 1 });
            self.stow(item, holder)?;
            if self.thing(item).exists() {
                self.fire(item, "make", Some(holder), Value::Nothing)?;
            }
        }
        Ok(())
    }

    /// Removes so many, oldest first. If there are too few it takes none, and returns false.
    pub fn take(&mut self, holder: ThingId, kind: &str, count: i64) -> Result<bool, Diagnostic> {
        if count < 0 {
            return Err(Diagnostic::error(format!("{count} cannot be taken")));
        }
        if self.count(holder, kind) < count {
            return Ok(false);
        }
        let mut owed = count;
        let stacks: Vec<_> = self.carried(holder, kind).map(|item| (item.id, item.count)).collect();
        for (item, held) in stacks {
            match owed {
                0 => break,
                _ if held > owed => self.change(item, |item| item.count -= owed),
                _ => self.remove(item)?,
            }
            owed -= held.min(owed);
        }
        Ok(true)
    }

    /// Puts a thing into a pack. One that stacks joins its like, and is gone.
    pub(crate) fn stow(&mut self, item: ThingId, holder: ThingId) -> Result<(), Diagnostic> {
        let mut chain =
            std::iter::successors(Some(holder), |&id| match self.thing(id).whereabouts {
                Whereabouts::Pack(outer) => Some(outer),
                _ => None,
            });
        let are_there = self.thing(item).exists() && self.thing(holder).exists();
        if item == Self::PLAYER || !are_there || chain.any(|id| id == item) {
            return Err(Diagnostic::error("this thing cannot go into that pack"));
        }
        self.take_out_of_pack(item);
        let stack = self.stack_for(item, holder);
        self.change(item, |item| item.whereabouts = Whereabouts::Pack(holder));
        if let Some(stack) = stack {
            let count = self.thing(item).count;
            self.change(stack, |stack| stack.count = stack.count.saturating_add(count));
            return self.remove(item);
        }
        self.change(holder, |holder| Rc::make_mut(&mut holder.pack).push(item));
        Ok(())
    }

    fn stack_for(&self, item: ThingId, holder: ThingId) -> Option<ThingId> {
        let item = self.thing(item);
        item.kind.stacks.then(|| self.carried(holder, item.kind()).next().map(Thing::id))?
    }

    /// The caller then says where it is.
    pub(super) fn take_out_of_pack(&mut self, item: ThingId) {
        let Whereabouts::Pack(holder) = self.thing(item).whereabouts else { return };
        self.change(holder, |holder| Rc::make_mut(&mut holder.pack).retain(|&id| id != item));
        if self.thing(item).is_equipped {
            self.change(item, |item| item.is_equipped = false);
            self.refresh_traits(holder);
        }
    }

    pub(crate) fn has_room_for(&self, item: ThingId) -> bool {
        let limit = self.player().traits.carries as usize;
        limit == 0
            || self.thing(item).kind.is_weightless
            || self.places_taken() < limit
            || self.stack_for(item, Self::PLAYER).is_some()
    }

    pub(crate) fn places_taken(&self) -> usize {
        self.player().pack.iter().filter(|&&item| !self.thing(item).kind.is_weightless).count()
    }

    /// Takes the items and any key from under the player.
    pub(super) fn pick_up(&mut self) -> Outcome {
        let at = self.at();
        if let Some(Role::Key(colour)) = self.level().role(at) {
            self.change_tile(at, self.map().cells()[at], true);
            self.change(Self::PLAYER, |player| player.key_ring[colour as usize] = true);
            self.emit(Event::TookKey(at));
            self.fire_game("key", colour.name().into())?;
        }
        for item in self.things_at(at) {
            if !self.thing(item).kind.is_item || !self.is_here(item) {
                continue;
            }
            if !self.has_room_for(item) {
                self.emit(Event::PackFull(item));
                continue;
            }
            let stack = self.stack_for(item, Self::PLAYER);
            self.stow(item, Self::PLAYER)?;
            let item = stack.unwrap_or(item);
            self.emit(Event::Took(item));
            self.fire(item, "take", Some(Self::PLAYER), Value::Nothing)?;
        }
        Ok(())
    }

    /// What the player can do with an item that they carry.
    pub(crate) fn verbs(&self, item: ThingId) -> Vec<Verb> {
        let item = self.thing(item);
        let is_fit = |verb: &Verb| match verb {
            Verb::Use => item.kind.on.get("use").is_some(),
            Verb::Equip => item.kind.slot.is_some(),
            Verb::Light => item.traits.light.is_some() && item.fuel != Some(0),
            Verb::Throw | Verb::Drop => !item.kind.is_bound,
        };
        Verb::ALL.into_iter().filter(is_fit).collect()
    }

    pub(crate) fn is_aimed(&self, verb: Verb, item: ThingId) -> bool {
        verb == Verb::Throw || verb == Verb::Use && self.thing(item).kind.is_aimed
    }

    pub(super) fn use_item(&mut self, verb: Verb, kind: &str, aim: Aim) -> Outcome {
        let spaced = self.design.kind(&kind.replace('+', " "));
        let kind =
            Rc::clone(spaced.or(self.design.kind(kind)).map_err(|it| Halt::Refused(it.brief()))?);
        let item = self.carried(Self::PLAYER, &kind.name).next().map(Thing::id);
        let item =
            item.ok_or_else(|| Halt::refused(&format!("You have no {}.", kind.traits.name)))?;
        // Using a thing that has no use takes a turn, as waiting does.
        if verb != Verb::Use && !self.verbs(item).contains(&verb) {
            return Err(Halt::refused(&format!("You cannot {} that.", verb.name())));
        }
        let target = self.aimed(aim, self.is_aimed(verb, item).then_some(kind.aiming.range))?;
        let player = Some(Self::PLAYER);
        match (verb, target) {
            (Verb::Equip, _) => self.equip(item, !self.thing(item).is_equipped)?,
            (Verb::Light, _) => self.change(item, |item| item.is_lit = !item.is_lit),
            (Verb::Throw, Some(target)) => self.throw(item, target)?,
            (Verb::Drop, _) => {
                self.move_to(item, self.at())?;
                self.change(item, |item| item.is_read = true);
                self.emit(Event::Dropped(item));
                self.fire(item, "drop", player, Value::Nothing)?;
            }
            _ => _ = self.fire(item, "use", player, target.into())?,
        }
        Ok(())
    }

    /// Equips an item in a pack, in place of any other in its slot; or takes it off.
    pub(crate) fn equip(&mut self, item: ThingId, is_on: bool) -> Result<(), Diagnostic> {
        let thing = self.thing(item);
        let (Whereabouts::Pack(holder), Some(slot)) = (thing.whereabouts, thing.kind.slot.clone())
        else {
            return Err(Diagnostic::error(
                "only an item with a `slot`, in a pack, can be equipped",
            ));
        };
        for &other in self.thing(holder).pack.clone().iter() {
            if other == item || is_on && self.thing(other).kind.slot.as_ref() == Some(&slot) {
                self.change(other, |it| it.is_equipped = is_on && other == item);
            }
        }
        self.refresh_traits(holder);
        if holder == Self::PLAYER {
            self.emit(Event::Equipped(item));
        }
        Ok(())
    }
}
