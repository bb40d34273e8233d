//! Tries actions on copies of the world that hold only what the screen has shown.

use super::options;
use crate::engine::world::{Action, Thing, World};
use crate::random::Seed;

const ENDING: i64 = 1_000_000_000;

impl World {
    /// How well off the player is, leaving aside where they stand.
    pub(super) fn worth(&mut self) -> i64 {
        let foes = self.creatures().filter(|it| it.kind.is_players_foe() && it.health.is_some());
        let menace: i64 = foes.map(|foe| 60 + 40 * health(foe)).sum();
        self.fortune() - menace
    }

    /// The same, leaving aside their foes too.
    fn fortune(&mut self) -> i64 {
        if let Some(ending) = self.ending() {
            return if ending.won { ENDING } else { -ENDING };
        }
        let own = self
            .design
            .computer_score
            .clone()
            .and_then(|hook| self.dry_run(|world| world.number(&hook)).ok());
        let carried: i64 = self
            .player()
            .pack()
            .iter()
            .map(|&it| 20 + 30 * i64::from(self.thing(it).is_equipped))
            .sum();
        own.unwrap_or(0).clamp(-ENDING / 2, ENDING / 2) + 50 * health(self.player()) + carried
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

fn health(thing: &Thing) -> i64 {
    thing.health.unwrap_or(0).min(10_000)
}

/// The answers to a talk, the best last. It cannot draw, so one that asks for a mask is the worst.
pub fn best_choices(world: &World, seed: Seed) -> Vec<Action> {
    let imagined = world.imagined(seed);
    let mut luck = seed.stream("ties");
    let rank = |action: Action| {
        let mut after = imagined.after(&action)?;
        let asks_nothing = after.progress.redraw.is_none();
        Some(((asks_nothing, after.fortune(), rand::Rng::next_u32(&mut luck)), action))
    };
    let mut ranked: Vec<_> = options::answers(world).into_iter().filter_map(rank).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, action)| action).collect()
}
