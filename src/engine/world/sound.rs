//! Noises, which go round walls and through doors.

use super::index::around;
use super::{Outcome, World};
use crate::engine::value::ThingId;
use crate::grid::Cell;
use crate::walk::{DistanceMap, Ripples};

impl World {
    /// Makes a noise that ordinary ears hear from `reach` columns away. Returns who heard it.
    pub fn noise(&mut self, at: Cell, reach: i32, name: &str) -> Outcome<Vec<ThingId>> {
        self.sound(at, reach.clamp(0, 1000), name, None)
    }

    /// The footsteps of a `maker` interest only its foes.
    pub(super) fn sound(
        &mut self,
        at: Cell,
        reach: i32,
        name: &str,
        maker: Option<ThingId>,
    ) -> Outcome<Vec<ThingId>> {
        let hearers = self.hearers(at, reach, maker);
        self.charge(hearers.len())?;
        for &id in &hearers {
            if self.is_here(id) && self.hear(id, at) {
                self.fire(id, "hear", maker, name.into())?;
            }
        }
        Ok(hearers)
    }

    fn hearers(&self, at: Cell, reach: i32, maker: Option<ThingId>) -> Vec<ThingId> {
        let level = self.level();
        let farthest = (reach * self.design.shapes.keenest_ears.get() / 100).min(1000);
        let maker = maker.map(|id| self.thing(id).kind.number);
        let cares = |kind: usize| maker.is_none_or(|it| self.design.kinds[kind].foes.contains(&it));
        let near =
            level.index.within(around(at, farthest)).filter(|it| it.thinks && cares(it.kind));

        let size = level.map.size();
        let muffles =
            |first| level.map.solid().word_at(first) & !level.map.walkable().word_at(first);
        let passes = |first| size.word_at(first) & !muffles(first);
        let (mut ripples, mut distances) = (None, None);
        let mut carries = |to: Cell, reach: i32| {
            if reach <= Ripples::LIMIT {
                let near = ripples.get_or_insert_with(|| Ripples::new(at, &passes));
                return size.contains(at) && near.steps(to, reach, &passes).is_some();
            }
            let far = distances.get_or_insert_with(|| DistanceMap::new(at, farthest as u16, size));
            far.steps(to, |cell| passes(cell) & 1 == 1).is_some_and(|it| i32::from(it) <= reach)
        };
        let mut hearers = Vec::new();
        for thing in near.map(|it| self.thing(it.id)) {
            let reach = (reach * thing.traits.ears / 100).min(farthest);
            let listens = reach > 0 && !thing.traits.still;
            if listens && self.design.is_within(at, thing.at, reach) && carries(thing.at, reach) {
                hearers.push(thing.id);
            }
        }
        hearers.sort_unstable();
        hearers
    }
}
