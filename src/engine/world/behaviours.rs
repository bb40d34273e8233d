//! What a creature does in each state.

use std::rc::Rc;

use rand::SeedableRng;

use super::{Call, Outcome, Pose, Thing, World};
use crate::engine::design::{Behaviour, Mind, TURN};
use crate::engine::value::{ThingId, Value};
use crate::grid::{Cell, Facing};
use crate::random::{Dice, Stream};

/// The eighths to each side that one on watch looks, beat by beat.
const SWEEP: [i32; 8] = [0, 1, 2, 1, 0, -1, -2, -1];

impl World {
    /// A creature's turn.
    pub(super) fn think(&mut self, id: ThingId) -> Outcome {
        let thing = self.thing(id);
        if thing.traits.still {
            return Ok(());
        }
        if let Some(hook) = thing.kind.on.get("think").cloned() {
            let call = Call { me: Some(id), ..Call::default() };
            if self.run(&hook, &call)? == Value::Switch(true) || !self.is_here(id) {
                return Ok(());
            }
        }
        if self.design.has_foresight { self.act_as_shown(id) } else { self.act_at_once(id) }
    }

    fn act_at_once(&mut self, id: ThingId) -> Outcome {
        self.react(id, self.look_for_foes(id, false))?;
        for step in 0..self.take_steps(id) {
            if !self.is_here(id) || self.thing(id).traits.still || self.progress.ending.is_some() {
                break;
            }
            let thing = self.thing(id);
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
            return self.react(id, self.look_for_foes(id, false));
        }

        let mut sighting = self.look_for_foes(id, true);
        if let Some((_, spot)) = sighting.filter(|_| self.thing(id).is_hunting()) {
            self.change_thoughts(id, |thoughts| thoughts.spot = spot);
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
        self.react(id, self.look_for_foes(id, false).or(sighting))
    }

    /// With foresight, settles what each creature will do next: all of them, or those with no plan.
    pub(crate) fn plan_ahead(&mut self, is_afresh: bool) {
        if !self.design.has_foresight {
            return;
        }
        let mut taken = Vec::new();
        for id in self.level().index.actors.iter().copied().collect::<Vec<_>>() {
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

    fn speed(thing: &Thing) -> i32 {
        let hunting =
            Some(thing.traits.hunt_speed).filter(|&speed| speed > 0 && thing.is_hunting());
        thing.state().and_then(|state| state.speed).or(hunting).unwrap_or(thing.traits.speed)
    }

    /// How many steps it has in its next turn.
    pub(super) fn steps_due(&self, thing: &Thing) -> i32 {
        (i32::from(thing.energy) % TURN + Self::speed(thing)) / TURN
    }

    fn take_steps(&mut self, id: ThingId) -> i32 {
        let thing = self.thing(id);
        let steps = self.steps_due(thing);
        let energy = ((i32::from(thing.energy) + Self::speed(thing)) % TURN) as u16;
        if energy != thing.energy {
            self.change(id, |thing| thing.energy = energy);
        }
        steps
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
            && self.map().walkable().contains(at)
            && (self.is_free(at) || squeezes && self.holds_only_creatures(at));
        if can_go {
            return self.walk_onto(id, at, facing);
        }
        self.face(id, facing);
        Ok(())
    }

    fn holds_only_creatures(&self, cell: Cell) -> bool {
        self.level().index.at(cell).all(|it| !it.blocks || it.thinks)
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

    fn way_from(&self, at: Cell, spot: Cell, is_open: impl Fn(Facing) -> bool) -> Option<Facing> {
        let gap = |cell: Cell| (cell.steps_to(spot), self.design.distance_squared(cell, spot));
        let ways =
            Facing::ALL.into_iter().filter(|&way| is_open(way) && gap(at.step(way)) > gap(at));
        ways.max_by_key(|&way| gap(at.step(way)))
    }

    /// The pose that its state calls for next. Others are making for the cells that are `taken`.
    fn intent(&mut self, id: ThingId, taken: &[Cell]) -> Pose {
        let kind = Rc::clone(&self.thing(id).kind);
        let pose = self.thing(id).pose();
        let Some(mind) = &kind.mind else { return pose };
        match self.thing(id).does().cloned() {
            Some(Behaviour::Patrol) if self.count_off_stop(id) => return pose,
            Some(Behaviour::Wander) => {
                // Mostly straight on, so that it gets somewhere.
                let turn = self.whim(id).pick(&[0, 0, 0, 0, 0, 1, -1, 2, -2]).unwrap_or(0);
                let walker = Walker { world: self, thing: self.thing(id), mind, taken };
                let mut ways = (0..8).map(|more| pose.facing.turned(turn + more * 3));
                return ways
                    .find(|&way| walker.can_go(way))
                    .map_or(pose, |way| walker.heading(way));
            }
            _ => {}
        }
        Walker { world: self, thing: self.thing(id), mind, taken }.intent().unwrap_or(pose)
    }

    /// Chance for one creature, here and now. A crowd would wait too long for named streams.
    fn whim(&self, id: ThingId) -> Stream {
        let Cell { x, y } = self.thing(id).at;
        let parts = [self.turn(), id.0.into(), x as u64, y as u64];
        let mix = |mixed: u64, part: u64| {
            (mixed ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
        };
        Stream::seed_from_u64(parts.into_iter().fold(self.seed().0, mix))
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

/// The stop that a patrol is making for. The first is its post.
fn stop(thing: &Thing) -> Cell {
    let Some(thoughts) = &thing.thoughts else { return thing.at };
    let on_route = thoughts.leg.checked_sub(1).and_then(|leg| thoughts.route.get(leg));
    on_route.copied().unwrap_or(thoughts.post.at)
}

struct Walker<'a> {
    world: &'a World,
    thing: &'a Thing,
    mind: &'a Mind,
    taken: &'a [Cell],
}

impl Walker<'_> {
    /// `None` to stay as it is.
    fn intent(&self) -> Option<Pose> {
        let Self { world, thing, .. } = self;
        let (state, thoughts) = (thing.state()?, thing.thoughts.as_ref()?);
        let (at, spot) = (thing.at, thoughts.spot);
        let stand = |facing| Some(Pose { at, facing });
        let stare = |cell| stand(Facing::towards(at, cell)?);
        match state.does {
            Behaviour::Stand | Behaviour::Wander | Behaviour::Native(_) => None,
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

    fn can_go(&self, way: Facing) -> bool {
        self.world.ahead(self.thing.id, way) == Some(self.thing.at.step(way)) && self.is_open(way)
    }

    fn is_open(&self, way: Facing) -> bool {
        let next = self.thing.at.step(way);
        let is_lit = |cell| self.world.is_in_lamplight(cell);
        // With foresight the player may yet move, and one that walks into them finds them.
        let may_clear =
            self.world.design.has_foresight && next == self.world.at() && !self.thing.is_hunting();
        (self.world.is_free(next) || may_clear)
            && !self.taken.contains(&next)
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
