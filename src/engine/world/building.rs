//! Beginning a run, going from map to map, and putting a drawn map's things on it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::level::Origin;
use super::{Event, Level, Outcome, STEPS, Whereabouts, World};
use crate::content::Map;
use crate::engine::design::{MapFile, Noun, Placement};
use crate::engine::value::{ThingId, Value};
use crate::files::Diagnostic;
use crate::grid::{Cell, Facing};
use crate::walk;

const MOST_LEVELS: usize = 1000;

pub fn nowhere_to_stand(map: &Map) -> Diagnostic {
    Diagnostic::error("no cell of this map can be walked on")
        .in_file(map.path())
        .with_help("list its floor in materials/walkable.txt")
}

impl World {
    pub(super) fn begin(&mut self, at: Option<Cell>, facing: Option<Facing>) -> Outcome {
        self.make("player")?;
        self.travel(&self.design.start.clone(), at)?;
        self.face(Self::PLAYER, facing.or(self.map().notes().facing).unwrap_or(self.facing()));
        self.events.retain(|event| *event != Event::Arrived);
        self.fire(Self::PLAYER, "make", None, Value::Nothing)?;
        self.pick_up()?;
        self.fire_game("start", Value::Nothing)?;
        self.read_signs(false);
        self.plan_ahead(true);
        Ok(())
    }

    /// Takes the player to a map or a generated level: to `at`, or else to its start.
    pub fn travel(&mut self, name: &str, at: Option<Cell>) -> Outcome {
        let design = Rc::clone(&self.design);
        design.check_name(Noun::Map, name)?;
        let plan = design.names.level(name);
        let name = match plan {
            Some((plan, depth)) => format!("{plan}:{depth}"),
            None => design.map(name)?.name.clone(),
        };
        let known = self.levels.iter().position(|level| level.name == name);
        let is_other = known != Some(self.progress.level);
        if is_other {
            self.paths = Default::default();
            self.trail.clear();
            self.progress.revealed.clear();
            self.emit(Event::Arrived);
        }
        match (known, plan) {
            (Some(level), _) => {
                self.progress.level = level;
                self.move_to(Self::PLAYER, at.unwrap_or(self.level().start))?;
            }
            _ if self.levels.len() >= MOST_LEVELS => {
                return Err(
                    Diagnostic::error(format!("a run can visit up to {MOST_LEVELS} maps")).into()
                );
            }
            (None, _) => self.build(&name, plan, at)?,
        }
        if let Some(facing) = self.map().notes().facing.filter(|_| at.is_none()) {
            self.face(Self::PLAYER, facing);
        }
        if is_other {
            self.fire_game("arrive", known.is_none().into())?;
        }
        Ok(())
    }

    /// Goes on from a generated level to a map, or to the next depth of a plan.
    pub(super) fn descend(&mut self, below: &str) -> Outcome {
        if self.design.names.has(Noun::Plan, below) {
            self.travel(&format!("{below}:{}", self.level().depth() + 1), None)
        } else {
            self.travel(below, None)
        }
    }

    fn build(&mut self, name: &str, plan: Option<(&str, i32)>, at: Option<Cell>) -> Outcome {
        let outer = self.level_stream.replace(self.progress.seed.stream(&format!("level {name}")));
        // Making the first new level of an action has a limit of its own.
        let steps = self.code.steps.get();
        let is_first = self.events.iter().filter(|event| **event == Event::Arrived).count() == 1;
        if is_first {
            self.code.steps.set(4 * STEPS);
        }
        match plan {
            Some((plan, depth)) => self.generate(name, plan, depth, at)?,
            None => {
                let level = self.drawn_level(&self.design.map(name)?, at)?;
                self.enter_new(level, at)?;
                if let Some(welcome) = self.map().notes().welcome.clone() {
                    self.say(&welcome, super::Tone::Plain);
                }
                self.furnish()?;
            }
        }
        if self.map_name() == name {
            self.fire_game("build", Value::Nothing)?;
        }
        if is_first {
            self.code.steps.set(steps);
        }
        self.level_stream = outer;
        Ok(())
    }

    /// `entrance` serves as the start of a map that has no other.
    pub(super) fn drawn_level(
        &self,
        file: &Rc<MapFile>,
        entrance: Option<Cell>,
    ) -> Result<Level, Diagnostic> {
        let start =
            walk::start(&file.map).or(entrance).ok_or_else(|| nowhere_to_stand(&file.map))?;
        let is_dark = file.is_dark.unwrap_or(self.design.is_dark);
        Ok(Level::new(
            &file.name,
            Origin::Drawn(Rc::clone(file)),
            Rc::clone(&file.map),
            start,
            is_dark,
        ))
    }

    pub(crate) fn enter_new(&mut self, mut level: Level, at: Option<Cell>) -> Outcome {
        let at = at.unwrap_or(level.start);
        level.charted = super::index::around(level.map.size().area().clamp(at), 0);
        self.progress.level = self.levels.len();
        self.levels.push(level.into());
        Ok(self.move_to(Self::PLAYER, at)?)
    }

    /// Makes the things on the player's drawn map agree with its file, which may have been edited.
    /// Returns whether anything had to change.
    pub(super) fn furnish(&mut self) -> Outcome<bool> {
        let Origin::Drawn(file) = self.level().origin.clone() else { return Ok(false) };
        let level = self.progress.level;
        let before = Rc::clone(&self.level().placed);
        let mut stale = (*before).clone();
        follow_moves(&mut stale, &file.placements);
        let mut placed = BTreeMap::new();
        let mut fresh = Vec::new();
        for placement in &file.placements {
            let fingerprint = placement.fingerprint();
            let id = match stale.remove(&placement.key) {
                Some((old, id)) if old == fingerprint || !self.thing(id).exists() => id,
                // What has been found stays found.
                Some((_, id)) if self.thing(id).whereabouts != Whereabouts::Level(level) => {
                    self.restyle(id, placement);
                    id
                }
                old => {
                    old.into_iter().try_for_each(|(_, id)| self.remove(id))?;
                    let id = self.put(placement, placement.place(self.progress.seed))?;
                    fresh.push((id, placement));
                    id
                }
            };
            placed.insert(placement.key.clone(), (fingerprint, id));
        }
        for (_, id) in stale.into_values() {
            // A map's own items are counted against it, so one that it has lost cannot be kept.
            let thing = self.thing(id);
            if !matches!(thing.whereabouts, Whereabouts::Pack(_)) || thing.kind() == "map-item" {
                self.remove(id)?;
            }
        }
        let has_changed = placed != *before;
        self.level_mut().placed = placed.into();
        for (id, placement) in fresh {
            self.fire(id, "make", None, placement.detail.clone())?;
        }
        Ok(has_changed)
    }

    /// Makes the thing that `placement` describes, and leaves its `on.make` to the caller.
    pub(super) fn put(&mut self, placement: &Placement, at: Cell) -> Outcome<ThingId> {
        let id = self.make(&placement.kind)?;
        self.change(id, |thing| {
            thing.facing = placement.facing.unwrap_or(thing.facing);
            if !placement.vars.is_empty() {
                thing.vars = super::things::declared(&thing.vars, &placement.vars);
            }
        });
        self.restyle(id, placement);
        self.move_to(id, at)?;
        self.change_thoughts(id, |thoughts| thoughts.route = placement.route.as_slice().into());
        Ok(id)
    }

    fn restyle(&mut self, id: ThingId, placement: &Placement) {
        if !placement.changes.is_empty() {
            self.change(id, |thing| {
                Rc::make_mut(&mut thing.changes).extend(placement.changes.clone())
            });
            self.refresh_traits(id);
        }
    }
}

/// A placement is known by its kind and its cell, so one that an edit has moved has a new key. This
/// gives the lost keys of each kind to its new placements, in the order that they were made.
fn follow_moves(placed: &mut BTreeMap<String, (u64, ThingId)>, placements: &[Placement]) {
    let keys: BTreeSet<_> = placements.iter().map(|it| &it.key).collect();
    let mut lost: Vec<_> = placed.keys().filter(|key| !keys.contains(key)).cloned().collect();
    lost.sort_by_key(|key| std::cmp::Reverse(placed[key].1));
    let mut lost_by_kind = BTreeMap::<String, Vec<String>>::new();
    for key in lost {
        lost_by_kind.entry(Placement::kind_in(&key).to_owned()).or_default().push(key);
    }
    for placement in placements {
        if !placed.contains_key(&placement.key)
            && let Some(old) = lost_by_kind.get_mut(&placement.kind).and_then(Vec::pop)
            && let Some(entry) = placed.remove(&old)
        {
            placed.insert(placement.key.clone(), entry);
        }
    }
}
