//! The guards' half of a turn: seize, look, move, look again, and settle what to do next.

use std::rc::Rc;

use super::guard::Pose;
use super::{Event, Floor, Guard, Mood};
use crate::grid::{Cell, Facing};
use crate::sight::View;

impl Floor {
    /// `trail` is where the thief has just stepped.
    pub(super) fn let_guards_act(&mut self, trail: &[Cell], events: &mut Vec<Event>) {
        let thief = self.game.at();
        let rules = Rc::clone(&self.rules);
        // Only a guard who was hunting when the player chose can seize them, so there is always a warning.
        if let Some(by) = self.guards.iter().position(|guard| self.grasp(guard).contains(&thief)) {
            return events.push(Event::Caught { by });
        }
        let mut view = View::new();
        let mut sightings: Vec<_> = self
            .guards
            .iter()
            .map(|guard| {
                [thief]
                    .iter()
                    .chain(trail)
                    .copied()
                    .find(|&cell| self.would_see(guard, guard.pose, cell, &mut view))
            })
            .collect();
        for (index, sighting) in sightings.iter_mut().enumerate() {
            self.advance(index, sighting);
        }
        self.swing_doors();
        for (guard, sighting) in self.guards.iter().zip(&mut sightings) {
            if self.would_see(guard, guard.pose, thief, &mut view) {
                *sighting = Some(thief);
            }
        }

        for (index, (guard, sighting)) in self.guards.iter_mut().zip(&sightings).enumerate() {
            guard.sees_thief = sighting.is_some();
            if guard.cool(&rules) {
                events.push(Event::GaveUp(index));
            }
        }
        for (index, sighting) in sightings.into_iter().enumerate() {
            match sighting {
                Some(spot) => self.spot(index, spot, events),
                None => self.tidy_up(index, &mut view, events),
            }
        }
        self.turn += 1;
        self.plan();
    }

    /// Whether `guard`, posed so, would see someone at `cell`. Darkness shortens its sight.
    fn would_see(&self, guard: &Guard, pose: Pose, cell: Cell, view: &mut View) -> bool {
        let kind = self.rules.kind(&guard.kind);
        let mask = &kind.masks[pose.facing];
        guard.is_looking() && mask.covers(cell.x - pose.at.x, cell.y - pose.at.y) && {
            view.cast(self.game.solid(), pose.at, mask);
            view.contains(cell)
                && (pose.at.screen_distance(cell) <= kind.in_dark as f32 || self.is_lit(cell))
        }
    }

    /// The cells where `guard` will seize the thief, if they end their move on one.
    pub(super) fn grasp(&self, guard: &Guard) -> Vec<Cell> {
        if guard.is_hunting() {
            self.paths.within(guard.pose.at, guard.pace(self.turn, &self.rules))
        } else {
            Vec::new()
        }
    }

    fn advance(&mut self, index: usize, sighting: &mut Option<Cell>) {
        let thief = self.game.at();
        let from = self.guards[index].pose.at;
        let mut pose = self.guards[index].next;
        if let Mood::Hunting { spot, .. } = self.guards[index].mood {
            let spot = sighting.unwrap_or(spot);
            pose = self.guards[index].pose;
            for _ in 0..self.guards[index].pace(self.turn, &self.rules) {
                let is_free = |cell| {
                    cell != thief
                        && self
                            .guards
                            .iter()
                            .all(|other| other.pose.at != cell || !other.is_hunting())
                };
                let step = self
                    .paths
                    .towards(pose.at, spot)
                    .into_iter()
                    .find(|&facing| is_free(pose.at.step(facing)));
                pose = step.map_or(pose, |facing| Pose { at: pose.at.step(facing), facing });
            }
            pose.facing = Facing::towards(pose.at, spot).unwrap_or(pose.facing);
        } else if pose.at == thief && from != thief {
            // It has walked into the thief.
            pose.at = from;
            *sighting = Some(thief);
        }
        self.guards[index].pose = pose;
        self.guards[index].has_moved = pose.at != from;
    }

    fn spot(&mut self, by: usize, spot: Cell, events: &mut Vec<Event>) {
        let rules = Rc::clone(&self.rules);
        let in_light = self.is_lit(spot);
        let guard = &mut self.guards[by];
        let at = guard.pose.at;
        let was_hunting = guard.is_hunting();
        self.was_seen = true;
        guard.alarm = (guard.alarm
            + if at.screen_distance(spot) <= rules.alarm.close as f32 { 2 } else { 1 })
        .min(rules.alarm.hunt_at);
        if guard.alarm < rules.alarm.hunt_at {
            guard.alert(spot, &rules);
            return events.push(Event::Spotted { by, in_light });
        }
        guard.hunt(spot, &rules);
        if !was_hunting {
            let distance = |other: &Guard| other.pose.at.screen_distance(at) as i32;
            let can_come = |other: &&mut Guard| {
                !other.is_hunting() && (other.is_looking() || other.mood == Mood::Asleep)
            };
            let mut others: Vec<_> = self
                .guards
                .iter_mut()
                .filter(can_come)
                .filter(|other| distance(other) <= rules.noise.shout)
                .collect();
            others.sort_by_key(|other| distance(other));
            let called = others.len().min(rules.alarm.calls as usize);
            others.into_iter().take(called).for_each(|other| other.hunt(spot, &rules));
            events.push(Event::Hunted { by, called });
        }
    }

    /// A calm guard lights any torch that it passes, and looks into a comrade on the floor.
    fn tidy_up(&mut self, by: usize, view: &mut View, events: &mut Vec<Event>) {
        let guard = &self.guards[by];
        if guard.mood != Mood::Calm {
            return;
        }
        let unfound = |other: &Guard| other.mood == Mood::Out { is_found: false };
        let body = self.guards.iter().position(|other| {
            unfound(other) && self.would_see(guard, guard.pose, other.pose.at, view)
        });
        let torch = self.game.doused().find(|torch| torch.steps_to(guard.pose.at) <= 1);
        if let Some(torch) = torch {
            self.game.set_burning(torch, true);
            events.extend(self.game.sees(torch).then_some(Event::Relit));
        }
        if let Some(body) = body {
            self.guards[body].mood = Mood::Out { is_found: true };
            let spot = self.guards[body].pose.at;
            self.guards[by].alert(spot, &self.rules);
            events.push(Event::FoundBody { by });
        }
    }

    pub(super) fn plan(&mut self) {
        let mut taken: Vec<_> =
            self.guards.iter().filter(|guard| !guard.is_out()).map(|guard| guard.pose.at).collect();
        for guard in &mut self.guards {
            guard.plan(self.turn, &mut self.paths, &self.rules, |cell| !taken.contains(&cell));
            taken.push(guard.next.at);
        }
    }

    fn swing_doors(&mut self) {
        self.game.share_doors(
            self.guards
                .iter()
                .filter(|guard| guard.is_looking())
                .map(|guard| guard.pose.at)
                .collect(),
        );
    }

    /// Brings the player's view up to date with the guards and the doors that they hold open.
    pub(super) fn look_again(&mut self) {
        self.swing_doors();
        self.game.turn(self.game.facing());
        self.note_guards();
    }

    pub(super) fn note_guards(&mut self) {
        for guard in &mut self.guards {
            let stale = guard.last_seen_at.filter(|&cell| cell == guard.pose.at);
            guard.last_seen_at = self.game.sees(guard.pose.at).then_some(guard.pose.at).or(stale);
        }
    }
}
