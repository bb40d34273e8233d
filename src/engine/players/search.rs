//! Tries actions on copies of the world that hold only what the screen has shown.

use super::options;
use crate::engine::world::{Action, Thing, World, around};
use crate::random::Seed;

/// How far round the player the unseen is made blank. A search never gets farther.
const HORIZON: i32 = 16;
const ENDING: i64 = 1_000_000_000;

impl World {
    /// A copy with no things that the player knows nothing of, floor for what they have not seen,
    /// and other luck.
    pub(crate) fn imagined(&self, seed: Seed) -> Self {
        let mut copy = self.clone();
        copy.forget_history();
        copy.progress.seed = seed;
        let is_known = |thing: &&Thing| {
            self.is_shown(thing)
                || self.contacts().iter().any(|it| it.id == thing.id && it.is_watched)
        };
        for thing in self.things().filter(|thing| !is_known(thing)) {
            _ = copy.remove(thing.id);
        }
        let is_plain = |&cell: &_| {
            self.has_seen(cell)
                && self.map().walkable().contains(cell)
                && self.map().role(cell).is_none()
        };
        let near = around(self.at(), HORIZON).overlap(self.map().size().area());
        let floor = near.cells().find(is_plain).map_or(' ', |cell| self.map().cells()[cell]);
        for cell in
            near.cells().filter(|&cell| !self.has_seen(cell) && self.map().cells()[cell] != floor)
        {
            copy.change_tile(cell, floor, false);
        }
        copy
    }

    /// The copy after `action`, if that is allowed.
    pub(super) fn after(&self, action: &Action) -> Option<Self> {
        let mut copy = self.clone();
        copy.apply(action).is_ok().then_some(copy)
    }

    /// How well off the player is, leaving aside where they stand.
    pub(super) fn worth(&mut self) -> i64 {
        if let Some(ending) = self.ending() {
            return if ending.won { ENDING } else { -ENDING };
        }
        let own = self
            .design
            .computer_score
            .clone()
            .and_then(|hook| self.dry_run(|world| world.number(&hook)).ok());
        let health = |thing: &Thing| thing.health.unwrap_or(0).min(10_000);
        let foes = self.things().filter(|it| it.kind.is_players_foe() && it.thoughts.is_some());
        let menace: i64 =
            foes.map(|foe| if foe.health.is_some() { 60 + 40 * health(foe) } else { 0 }).sum();
        let carried: i64 = self
            .player()
            .pack()
            .iter()
            .map(|&it| 20 + 30 * i64::from(self.thing(it).is_equipped))
            .sum();
        own.unwrap_or(0).clamp(-ENDING / 2, ENDING / 2) + 50 * health(self.player()) + carried
            - menace
    }

    /// Whether some line of so many actions keeps the player in the game.
    pub(super) fn can_last(&mut self, actions: u32) -> bool {
        match self.ending() {
            Some(ending) => ending.won,
            None if actions == 0 || self.talk().is_some() => true,
            None => options::moves(self).iter().any(|action| {
                let after = self.after(action).filter(|after| after.turn() > self.turn());
                after.is_some_and(|mut after| after.can_last(actions - 1))
            }),
        }
    }
}

/// The answers to a talk, the best last. One that changes nothing is the worst.
pub fn best_choices(world: &World, seed: Seed) -> Vec<Action> {
    let imagined = world.imagined(seed);
    let mut luck = seed.stream("ties");
    let rank = |action: Action| {
        let mut after = imagined.after(&action)?;
        Some(((after.worth(), rand::Rng::next_u32(&mut luck)), action))
    };
    let mut ranked: Vec<_> = options::answers(world).into_iter().filter_map(rank).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, action)| action).collect()
}
