//! Finding, making, changing and removing things.

use std::rc::Rc;

use super::index::sorted;
use super::thing::Thoughts;
use super::{Outcome, Pose, Thing, Whereabouts, World};
use crate::engine::design::{Kind, Modifiers, Noun, Shape};
use crate::engine::value::{ThingId, Value, Vars};
use crate::files::Diagnostic;
use crate::grid::{Cell, Facing};

const MOST_THINGS: usize = 200_000;
/// So that a search of one cell is quick.
const MOST_ON_A_CELL: usize = 20_000;

impl World {
    /// The thing with this id. One that is no more reads as a blank that does not exist.
    #[inline]
    pub fn thing(&self, id: ThingId) -> &Thing {
        self.things.get(id).unwrap_or(&self.nobody)
    }

    pub(crate) fn remembers(&self, id: ThingId) -> bool {
        self.things.get(id).is_some()
    }

    /// All that is on the player's map, oldest first, without the player.
    pub fn things(&self) -> impl Iterator<Item = &Thing> {
        let all = self.level().index.all().into_iter();
        all.filter(|&id| id != Self::PLAYER).map(|id| self.thing(id))
    }

    /// Those that have a mind.
    pub(crate) fn creatures(&self) -> impl Iterator<Item = &Thing> {
        let actors = self.level().index.actors().iter();
        actors.map(|&id| self.thing(id)).filter(|it| it.thoughts.is_some())
    }

    /// Those of one kind.
    pub fn things_of(&self, kind: &str) -> Result<Vec<ThingId>, Diagnostic> {
        let all = self.level().index.of_kind(self.design.kind(kind)?.number);
        Ok(all.filter(|&id| id != Self::PLAYER).collect())
    }

    /// Those on one cell.
    pub fn things_at(&self, cell: Cell) -> Vec<ThingId> {
        sorted(self.level().index.at(cell).map(|it| it.id).filter(|&id| id != Self::PLAYER))
    }

    /// The oldest thing that blocks `cell`. It may be the player.
    pub(crate) fn blocker(&self, cell: Cell) -> Option<ThingId> {
        let level = self.level();
        let here = level.blocked.contains(cell).then(|| level.index.at(cell))?;
        here.filter(|it| it.blocks).map(|it| it.id).min()
    }

    /// Whether it stands on the player's map.
    #[inline]
    pub(crate) fn is_here(&self, id: ThingId) -> bool {
        self.stands_here(self.thing(id))
    }

    #[inline]
    pub(super) fn stands_here(&self, thing: &Thing) -> bool {
        thing.whereabouts == Whereabouts::Level(self.progress.level)
    }

    /// Its cell, or that of whoever carries it.
    pub(crate) fn place_of(&self, id: ThingId) -> Cell {
        self.thing(self.carrier(id)).at
    }

    /// Whoever has it, in the end, in their pack; or else itself.
    pub(crate) fn carrier(&self, mut id: ThingId) -> ThingId {
        while let Whereabouts::Pack(holder) = self.thing(id).whereabouts {
            id = holder;
        }
        id
    }

    /// Makes a thing on the player's map.
    pub fn place(&mut self, kind: &str, at: Cell) -> Outcome<ThingId> {
        let id = self.make(kind)?;
        self.move_to(id, at)?;
        self.fire(id, "make", None, Value::Nothing)?;
        Ok(id)
    }

    /// A new thing that is nowhere yet.
    pub(crate) fn make(&mut self, kind: &str) -> Result<ThingId, Diagnostic> {
        let kind = self.design.kind(kind)?;
        if kind.is_player() && self.progress.next_id > 0 {
            return Err(Diagnostic::error("there is only one player"));
        }
        if self.things.count() >= MOST_THINGS || self.progress.next_id == u32::MAX {
            return Err(Diagnostic::error(format!("a game can have up to {MOST_THINGS} things")));
        }
        let thing = Thing::new(ThingId(self.progress.next_id), kind);
        // Most never have a pack or a change, and a crowd's turn is quicker for less memory.
        let Thing { pack, changes, .. } = &*self.nobody;
        let (pack, changes) = (Rc::clone(pack), Rc::clone(changes));
        let thing = Thing { whereabouts: Whereabouts::Unplaced, pack, changes, ..thing };
        let id = thing.id;
        self.progress.next_id += 1;
        self.insert(thing);
        self.take_post(id);
        Ok(id)
    }

    /// Gives a creature a fresh mind, whose post is where it stands.
    fn take_post(&mut self, id: ThingId) {
        self.change(id, |thing| {
            thing.thoughts = thing.kind.mind.as_ref().map(|mind| Thoughts::new(mind, thing.pose()));
        });
    }

    /// Puts a thing on a cell of the player's map, and sets off no hook.
    pub fn move_to(&mut self, id: ThingId, at: Cell) -> Result<(), Diagnostic> {
        self.require_on_map(at)?;
        if !self.thing(id).exists() {
            return Ok(());
        }
        let crowd = self.level().index.at(at).count();
        self.charge(crowd / 64)?;
        if crowd >= MOST_ON_A_CELL {
            return Err(Diagnostic::error(format!(
                "a cell can hold up to {MOST_ON_A_CELL} things"
            )));
        }
        self.take_out_of_pack(id);
        let whereabouts = Whereabouts::Level(self.progress.level);
        let is_new_here = self.thing(id).whereabouts != whereabouts;
        self.change(id, |thing| (thing.whereabouts, thing.at) = (whereabouts, at));
        if is_new_here {
            self.take_post(id);
        }
        Ok(())
    }

    /// Turns a thing.
    pub fn face(&mut self, id: ThingId, facing: Facing) {
        let pose = self.thing(id).pose();
        if pose.facing != facing {
            self.change_pose(id, Pose { facing, ..pose });
        }
    }

    /// Takes a thing out of the game, with all that it carries.
    pub fn remove(&mut self, id: ThingId) -> Result<(), Diagnostic> {
        if id == Self::PLAYER {
            return Err(Diagnostic::error("the player cannot be removed").with_help("call `lose`"));
        }
        let at = self.place_of(id);
        self.take_out_of_pack(id);
        let mut doomed = vec![id];
        while let Some(id) = doomed.pop() {
            if self.thing(id).exists() {
                doomed.extend(self.thing(id).pack.iter());
                self.change(id, |thing| {
                    (thing.whereabouts, thing.at) = (Whereabouts::Gone, at);
                    thing.pack = Rc::default();
                });
                self.journal.gone.push(id);
            }
        }
        Ok(())
    }

    /// Makes it a thing of another kind. It keeps its place, its pack and its changed traits.
    pub(crate) fn morph(&mut self, id: ThingId, kind: &str) -> Result<(), Diagnostic> {
        let kind = Rc::clone(self.design.kind(kind)?);
        if id == Self::PLAYER || kind.is_player() {
            return Err(Diagnostic::error("the player is a kind of their own"));
        }
        self.change(id, |thing| {
            (thing.health, thing.fuel) = (kind.health, kind.fuel);
            thing.thoughts = None;
        });
        self.adopt_kind(id, &kind);
        self.refresh_holder(id);
        Ok(())
    }

    /// Fits a thing to `kind`, which it was not made from, or which has since been edited.
    pub(super) fn adopt_kind(&mut self, id: ThingId, kind: &Rc<Kind>) {
        self.change(id, |thing| {
            thing.kind_name = Rc::clone(&kind.name);
            thing.kind = Rc::clone(kind);
            thing.vars = declared(&kind.vars, &thing.vars);
            thing.health = thing.health.or(kind.health);
            let (old, pose) = (thing.thoughts.take(), thing.pose());
            thing.thoughts = kind.mind.as_ref().map(|mind| {
                let kept = old.filter(|old| mind.state(&old.duty).is_ok()).and_then(|old| {
                    Some(Thoughts { state_number: mind.state(&old.state).ok()?, ..old })
                });
                kept.unwrap_or_else(|| Thoughts::new(mind, pose))
            });
        });
        self.refresh_traits(id);
    }

    /// One of a thing's keys, such as `speed` or `mask`, as it is now.
    pub fn get(&self, id: ThingId, key: &str) -> Result<Value, Diagnostic> {
        self.thing(id).traits.get(key)
    }

    /// Changes one of those keys for this thing alone. A number counts in what effects and
    /// equipment add now, which still goes when they do.
    pub fn set(&mut self, id: ThingId, key: &str, mut value: Value) -> Result<(), Diagnostic> {
        let thing = self.thing(id);
        let mut trial = (*thing.traits).clone();
        trial.set(key, &value, &self.design.shapes)?;
        let shapes = [&trial.mask, &trial.blow, &trial.light].into_iter().flatten();
        self.charge(shapes.map(Shape::bulk).sum())?;
        if let Value::Whole(number) = &mut value {
            let added = self.modifiers_of(thing).filter_map(|modifiers| modifiers.adds.get(key));
            *number = (*number - added.copied().map(i64::from).sum::<i64>()).max(0);
        }
        self.change(id, |thing| _ = Rc::make_mut(&mut thing.changes).insert(key.to_owned(), value));
        self.refresh_traits(id);
        Ok(())
    }

    fn modifiers_of<'a>(&'a self, thing: &'a Thing) -> impl Iterator<Item = &'a Modifiers> {
        let worn = thing.pack.iter().map(|&item| self.thing(item)).filter(|item| item.is_equipped);
        let effects = thing.effects.iter().filter_map(|(name, _)| self.design.effects.get(name));
        worn.map(|item| &item.kind.equipped).chain(effects.map(|effect| &effect.modifiers))
    }

    /// Works out a thing's traits afresh.
    pub(crate) fn refresh_traits(&mut self, id: ThingId) {
        let thing = self.thing(id);
        let shapes = &self.design.shapes;
        let mut traits = Rc::clone(&thing.kind.traits);
        for (key, value) in thing.changes.iter() {
            // It can fail only if a mask's file has gone since, and then the kind's serves.
            _ = Rc::make_mut(&mut traits).set(key, value, shapes);
        }
        for modifiers in self.modifiers_of(thing) {
            Rc::make_mut(&mut traits).modify(modifiers, shapes);
        }
        self.change(id, |thing| thing.traits = traits);
    }

    pub(super) fn refresh_holder(&mut self, item: ThingId) {
        if let Whereabouts::Pack(holder) = self.thing(item).whereabouts {
            self.refresh_traits(holder);
        }
    }

    /// Puts an effect on a thing for so many turns. With none, it ends the effect.
    pub fn afflict(&mut self, id: ThingId, effect: &str, turns: i64) -> Outcome {
        self.design.check_name(Noun::Effect, effect)?;
        let had_it = self.thing(id).effects.iter().any(|(name, _)| name == effect);
        self.change(id, |thing| {
            thing.effects.retain(|(name, _)| name != effect);
            thing.effects.extend((turns > 0).then(|| (effect.to_owned(), turns)));
        });
        self.refresh_traits(id);
        if had_it && turns <= 0 { self.fire_effect(id, effect, "end") } else { Ok(()) }
    }

    pub(super) fn fire_effect(&mut self, id: ThingId, effect: &str, hook: &str) -> Outcome {
        let hook = self.design.effects.get(effect).and_then(|effect| effect.on.get(hook)).cloned();
        let call = super::Call { me: Some(id), ..Default::default() };
        hook.map_or(Ok(()), |hook| self.run(&hook, &call).map(drop))
    }
}

/// The variables of `declared`, with the values that `kept` has for them.
pub(super) fn declared(declared: &Vars, kept: &Vars) -> Vars {
    let value = |(name, usual): (&Rc<str>, &Value)| {
        (Rc::clone(name), kept.get(name).unwrap_or(usual).clone())
    };
    Rc::new(declared.iter().map(value).collect())
}
