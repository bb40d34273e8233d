//! Every change goes through here, so that a failed action is undone at the cost of what it did.

use std::ops::Bound;
use std::rc::Rc;

use super::index::Footprint;
use super::thing::{Mood, Thoughts};
use super::{Event, MOST_MESSAGES, Outcome, Pose, Progress, STEPS, Thing, Whereabouts, World};
use crate::engine::value::{ThingId, Value};
use crate::grid::Cell;

/// Past so many entries a mood is kept with its whole thing, which takes only one in an action.
const MOST_SMALL_ENTRIES: usize = 1 << 16;

#[derive(Clone, Default)]
pub struct Journal {
    /// Counts the attempts, so that each thing is entered once in each.
    stamp: u64,
    entries: Vec<Entry>,
    /// The things that the last action removed.
    pub gone: Vec<ThingId>,
}

/// The turn to note for a step.
enum MovedOn {
    ThisTurn,
    /// The step is being undone.
    AsBefore(Option<u64>),
}

impl Journal {
    /// With nothing to undo.
    pub fn afresh(&self) -> Self {
        Self { stamp: self.stamp + 1, ..Self::default() }
    }
}

/// How something was.
#[derive(Clone)]
enum Entry {
    Thing(ThingId, Option<Rc<Thing>>),
    /// Most changes are steps, moods and variables, which need no copy of the whole thing.
    Pose(ThingId, Pose, Option<u64>),
    Mood(ThingId, Mood),
    Var(ThingId, Rc<str>, Value),
    Tile {
        level: usize,
        cell: Cell,
        c: char,
        is_spent: bool,
    },
    Title {
        level: usize,
        title: Option<String>,
    },
}

struct Savepoint {
    progress: Progress,
    levels: usize,
    gone: usize,
    events: Vec<Event>,
}

impl World {
    /// Does `work` and has the player look round, or else leaves the world as it was.
    pub(crate) fn attempt(&mut self, work: &mut dyn FnMut(&mut Self) -> Outcome) -> Outcome {
        for id in std::mem::take(&mut self.journal.gone) {
            self.things.remove(id);
        }
        self.events.clear();
        self.trail.clear();
        let savepoint = self.savepoint();
        if let Err(halt) = work(self).and_then(|()| self.settle_talk()) {
            self.roll_back(savepoint);
            return Err(halt);
        }
        self.look();
        self.journal.entries.clear();

        for event in &self.events {
            if let Event::Said { text, .. } = event {
                let messages = Rc::make_mut(&mut self.messages);
                messages.drain(..messages.len().saturating_sub(MOST_MESSAGES - 1));
                messages.push_back(text.clone());
            }
        }
        Ok(())
    }

    /// What `question` finds out. Whatever its scripts change is undone.
    pub(crate) fn dry_run<T>(
        &mut self,
        question: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let savepoint = self.savepoint();
        let answer = question(self);
        self.roll_back(savepoint);
        answer
    }

    fn savepoint(&mut self) -> Savepoint {
        self.code.steps.set(STEPS);
        self.journal.stamp += 1;
        self.journal.entries.clear();
        Savepoint {
            progress: self.progress.clone(),
            levels: self.levels.len(),
            gone: self.journal.gone.len(),
            events: std::mem::take(&mut self.events),
        }
    }

    fn roll_back(&mut self, savepoint: Savepoint) {
        let mut has_ground_changed = self.progress.level != savepoint.progress.level;
        while let Some(entry) = self.journal.entries.pop() {
            match entry {
                Entry::Thing(id, old) => {
                    let after = old.as_ref().and_then(|old| old.footprint());
                    let undone = match old {
                        Some(old) => self.things.insert(old),
                        None => self.things.remove(id),
                    };
                    self.reindex(undone.and_then(|undone| undone.footprint()), after);
                }
                Entry::Pose(id, pose, moved_on) => {
                    _ = self.swap_pose(id, pose, MovedOn::AsBefore(moved_on))
                }
                Entry::Mood(id, mood) => _ = self.swap_mood(id, mood),
                Entry::Var(id, name, value) => _ = self.swap_var(id, &name, value),
                Entry::Tile { level, cell, c, is_spent } => {
                    Rc::make_mut(&mut self.levels[level]).set_tile(cell, c, is_spent);
                    has_ground_changed = true;
                }
                Entry::Title { level, title } => {
                    Rc::make_mut(&mut self.levels[level]).title = title
                }
            }
        }
        if has_ground_changed || self.levels.len() > savepoint.levels {
            self.paths = Default::default();
        }
        self.levels.truncate(savepoint.levels);
        self.journal.gone.truncate(savepoint.gone);
        self.progress = savepoint.progress;
        self.events = savepoint.events;
        self.level_stream = None;
    }

    /// Changes a thing, if there is such a thing.
    pub(crate) fn change(&mut self, id: ThingId, change: impl FnOnce(&mut Thing)) {
        let Some(thing) = self.journalled(id) else { return };
        let before = thing.footprint();
        change(thing);
        let after = thing.footprint();
        self.reindex(before, after);
    }

    /// For a small value. The journal would keep every large one that a loop had made.
    pub(super) fn change_var(&mut self, id: ThingId, name: &str, value: Value) {
        let old = self.swap_var(id, name, value);
        self.journal.entries.extend(old.map(|(name, old)| Entry::Var(id, name, old)));
    }

    fn swap_var(&mut self, id: ThingId, name: &str, value: Value) -> Option<(Rc<str>, Value)> {
        let vars = Rc::make_mut(&mut Rc::make_mut(self.things.get_mut(id)?).vars);
        let (name, old) =
            vars.range_mut::<str, _>((Bound::Included(name), Bound::Included(name))).next()?;
        Some((Rc::clone(name), std::mem::replace(old, value)))
    }

    pub(super) fn change_mood(&mut self, id: ThingId, change: impl FnOnce(&mut Mood)) {
        let Some(mut mood) = self.thing(id).thoughts.as_ref().map(Thoughts::mood) else { return };
        change(&mut mood);
        if self.journal.entries.len() > MOST_SMALL_ENTRIES {
            return self.change_thoughts(id, |thoughts| thoughts.set_mood(mood));
        }
        let old = self.swap_mood(id, mood);
        self.journal.entries.extend(old.map(|old| Entry::Mood(id, old)));
    }

    fn swap_mood(&mut self, id: ThingId, mood: Mood) -> Option<Mood> {
        let thoughts = Rc::make_mut(self.things.get_mut(id)?).thoughts.as_mut()?;
        let old = thoughts.mood();
        thoughts.set_mood(mood);
        Some(old)
    }

    /// Moves or turns a thing on its map.
    #[inline]
    pub(super) fn change_pose(&mut self, id: ThingId, pose: Pose) {
        if let Some((old, moved_on)) = self.swap_pose(id, pose, MovedOn::ThisTurn) {
            self.journal.entries.push(Entry::Pose(id, old, moved_on));
        }
    }

    /// Returns the pose that it had, and the turn in which it had last moved.
    #[inline(always)]
    fn swap_pose(
        &mut self,
        id: ThingId,
        pose: Pose,
        stamp: MovedOn,
    ) -> Option<(Pose, Option<u64>)> {
        let thing = Rc::make_mut(self.things.get_mut(id)?);
        let old = thing.pose();
        let has_moved = old.at != pose.at;
        (thing.at, thing.facing) = (pose.at, pose.facing);
        let moved_on = thing.thoughts.as_mut().and_then(|thoughts| {
            let turn = match stamp {
                MovedOn::ThisTurn if has_moved => Some(self.progress.turn),
                MovedOn::ThisTurn => thoughts.moved_on,
                MovedOn::AsBefore(turn) => turn,
            };
            std::mem::replace(&mut thoughts.moved_on, turn)
        });
        if let Whereabouts::Level(level) = thing.whereabouts
            && has_moved
        {
            let is_fixture = Rc::make_mut(&mut self.levels[level]).shift(thing, old.at);
            if is_fixture {
                self.paths.forget_fixtures();
            }
        }
        Some((old, moved_on))
    }

    /// The thing to change, once the journal has it as it was.
    fn journalled(&mut self, id: ThingId) -> Option<&mut Thing> {
        let held = self.things.get_mut(id)?;
        if held.stamp != self.journal.stamp {
            self.journal.entries.push(Entry::Thing(id, Some(Rc::clone(held))));
        }
        let thing = Rc::make_mut(held);
        thing.stamp = self.journal.stamp;
        Some(thing)
    }

    pub(super) fn insert(&mut self, thing: Thing) {
        self.journal.entries.push(Entry::Thing(thing.id, None));
        self.reindex(None, thing.footprint());
        self.things.insert(Thing { stamp: self.journal.stamp, ..thing }.into());
    }

    fn reindex(&mut self, old: Option<Footprint>, new: Option<Footprint>) {
        if old == new {
            return;
        }
        let (old, new) = (old.as_ref(), new.as_ref());
        if old.into_iter().chain(new).any(Footprint::is_fixture) {
            self.paths.forget_fixtures();
        }
        let mut update =
            |level: usize, old, new| Rc::make_mut(&mut self.levels[level]).reindex(old, new);
        match (old, new) {
            (Some(from), Some(to)) if from.level == to.level => update(to.level, old, new),
            _ => {
                old.into_iter().for_each(|from| update(from.level, old, None));
                new.into_iter().for_each(|to| update(to.level, None, new));
            }
        }
    }

    /// `cell` is on the player's map.
    pub(crate) fn change_tile(&mut self, cell: Cell, c: char, is_spent: bool) {
        let level = self.level();
        let Some(&old) = level.map.cells().get(cell) else { return };
        let was_spent = level.spent.contains(&cell);
        let entry = Entry::Tile { level: self.progress.level, cell, c: old, is_spent: was_spent };
        self.journal.entries.push(entry);
        self.level_mut().set_tile(cell, c, is_spent);
        if c != old {
            self.paths = Default::default();
        }
    }

    pub(crate) fn set_title(&mut self, title: &str) {
        let title = self.level_mut().title.replace(crate::files::printable(title));
        self.journal.entries.push(Entry::Title { level: self.progress.level, title });
    }
}
