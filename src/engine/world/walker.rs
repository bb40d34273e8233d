//! Where a creature's state would have it go next, and which way it would look.

use rand::SeedableRng;

use super::{Pose, Thing, World};
use crate::engine::design::{Behaviour, Mind};
use crate::grid::{Cell, Facing};
use crate::random::{Dice, Stream};
use crate::walk;

/// The eighths to each side that one on watch looks, beat by beat.
const SWEEP: [i32; 8] = [0, 1, 2, 1, 0, -1, -2, -1];

/// The stop that a patrol is making for. The first is its post.
pub fn stop(thing: &Thing) -> Cell {
    let Some(thoughts) = &thing.thoughts else { return thing.at };
    let on_route = thoughts.leg.checked_sub(1).and_then(|leg| thoughts.route.get(leg));
    on_route.copied().unwrap_or(thoughts.post.at)
}

pub struct Walker<'a> {
    pub world: &'a World,
    pub thing: &'a Thing,
    pub mind: &'a Mind,
    /// The cells that others are making for.
    pub taken: &'a [Cell],
}

impl Walker<'_> {
    /// `None` to stay as it is.
    #[inline(always)]
    pub fn intent(&self) -> Option<Pose> {
        // The commonest is spared the setting up of all the others.
        if matches!(self.thing.does()?, Behaviour::Wander) { self.wander() } else { self.choose() }
    }

    fn choose(&self) -> Option<Pose> {
        let Self { world, thing, .. } = self;
        let (state, thoughts) = (thing.state()?, thing.thoughts.as_ref()?);
        let (at, spot) = (thing.at, thoughts.spot);
        let stand = |facing| Some(Pose { at, facing });
        let stare = |cell| stand(Facing::towards(at, cell)?);
        match state.does {
            Behaviour::Stand | Behaviour::Native(_) => None,
            Behaviour::Wander => self.wander(),
            Behaviour::Sleep => self.towards(thoughts.post.at),
            Behaviour::Patrol => self.towards(stop(thing)),
            Behaviour::Watch => self.towards(thoughts.post.at).or_else(|| {
                // Posts differ, so that those on watch do not all turn together.
                let beat = world.turn() / self.mind.sweep as u64 + (at.x + at.y) as u64;
                stand(thing.facing.swung(thoughts.post.facing.turned(SWEEP[beat as usize % 8]), 1))
            }),
            // It stops to stare, which gives its foe a moment to get away.
            Behaviour::Search if thoughts.sees.is_some() => stare(spot),
            Behaviour::Search => {
                let walk = (at.steps_to(spot) > 1).then(|| self.towards(spot)).flatten();
                walk.or(stand(thing.facing.turned(1)))
            }
            Behaviour::Hunt => {
                let next = self.towards(spot).map_or(at, |pose| pose.at);
                let facing = Facing::towards(next, spot).or(Facing::towards(at, next))?;
                Some(Pose { at: next, facing })
            }
            Behaviour::Flee => self.away_from(spot),
            Behaviour::KeepDistance => {
                let next = match at.steps_to(spot).cmp(&state.distance) {
                    std::cmp::Ordering::Less => self.away_from(spot),
                    std::cmp::Ordering::Equal => None,
                    std::cmp::Ordering::Greater => self.towards(spot),
                };
                let next = next.map_or(at, |pose| pose.at);
                Some(Pose { at: next, facing: Facing::towards(next, spot)? })
            }
            Behaviour::Follow if !world.sees(thing.id, World::PLAYER) => {
                stand(thing.facing.turned(1))
            }
            Behaviour::Follow if at.steps_to(world.at()) <= state.distance => stare(world.at()),
            Behaviour::Follow => self.towards(world.at()),
            Behaviour::SeekLight => self.towards(world.nearest_lamp(thing.id)?),
            Behaviour::ShunLight if !world.is_in_lamplight(at) => None,
            Behaviour::ShunLight => {
                let light = world.light(super::index::around(at, 1));
                let ways = Facing::ALL.into_iter().filter(|&way| self.can_go(way));
                ways.min_by_key(|&way| light.at(at.step(way))).map(|way| self.heading(way))
            }
        }
    }

    fn wander(&self) -> Option<Pose> {
        // Mostly straight on, so that it gets somewhere.
        let turn = self.whim().pick(&[0, 0, 0, 0, 0, 1, -1, 2, -2]).unwrap_or(0);
        for more in 0..8 {
            let way = self.thing.facing.turned(turn + more * 3);
            if self.can_go(way) {
                return Some(self.heading(way));
            }
        }
        None
    }

    /// Chance for one creature, here and now. A crowd would wait too long for named streams.
    #[inline]
    fn whim(&self) -> Stream {
        let Thing { id, at, .. } = *self.thing;
        let parts = [self.world.turn(), id.0.into(), at.x as u64, at.y as u64];
        let mix = |mixed: u64, part: u64| {
            (mixed ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
        };
        Stream::seed_from_u64(parts.into_iter().fold(self.world.seed().0, mix))
    }

    #[inline(always)]
    fn can_go(&self, way: Facing) -> bool {
        let map = self.world.map();
        walk::leads_on(self.thing.at, way, |cell| self.thing.can_enter(map, cell))
            && self.is_open(way)
    }

    #[inline(always)]
    fn is_open(&self, way: Facing) -> bool {
        let next = self.thing.at.step(way);
        let is_lit = |cell| self.world.is_in_lamplight(cell);
        // With foresight the player may yet move, and one that walks into them finds them.
        let may_clear =
            self.world.design.has_foresight && next == self.world.at() && !self.thing.is_hunting();
        (self.world.is_free(next) || may_clear)
            && (self.taken.is_empty() || !self.taken.contains(&next))
            && !(self.mind.shuns_light && is_lit(next) && !is_lit(self.thing.at))
    }

    /// `None` if it is there, or there is no way.
    fn towards(&self, goal: Cell) -> Option<Pose> {
        if self.thing.at == goal {
            return None;
        }
        let mut ways = self.world.ways_towards(self.thing, goal).peekable();
        let direct = *ways.peek()?;
        // Two who meet in a doorway squeeze past, rather than wait for ever.
        let squeezes = self.mind.squeezes && self.world.turn().is_multiple_of(3);
        let way = ways.find(|&way| self.is_open(way)).or(squeezes.then_some(direct));
        Some(way.map_or(self.thing.pose(), |way| self.heading(way)))
    }

    fn away_from(&self, spot: Cell) -> Option<Pose> {
        self.world
            .way_from(self.thing.at, spot, |way| self.can_go(way))
            .map(|way| self.heading(way))
    }

    /// A step that way; or, if that is too sharp a turn, only part of the turn.
    #[inline]
    fn heading(&self, way: Facing) -> Pose {
        let Pose { at, facing } = self.thing.pose();
        let is_free_to_turn =
            self.mind.swing == 4 || self.thing.does().is_some_and(Behaviour::is_roused);
        if is_free_to_turn || facing.swung(way, 1) == way {
            Pose { at: at.step(way), facing: way }
        } else {
            Pose { at, facing: facing.swung(way, self.mind.swing) }
        }
    }
}
