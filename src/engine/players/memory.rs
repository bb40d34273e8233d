//! Where the creatures that have left the player's view should be by now.

use std::collections::BTreeMap;

use super::routing::may_be_open;
use crate::engine::value::ThingId;
use crate::engine::world::{Thing, World};
use crate::random::Seed;

/// How many turns it trusts its reckoning of a creature.
const TRUST: u64 = 15;

#[derive(Default)]
pub struct Memory {
    /// Each creature as it was imagined, and the turn on which it was last seen.
    reckoned: BTreeMap<ThingId, (Thing, u64)>,
}

impl Memory {
    /// The world as the player knows it, and reckons it. A guess that can be seen to be wrong is dropped.
    pub fn imagine(&mut self, world: &World, seed: Seed) -> World {
        self.reckoned.retain(|_, (guess, seen_on)| {
            world.turn() <= *seen_on + TRUST
                && !world.in_view(guess.at)
                && may_be_open(world, guess.at)
        });
        world.imagined_with(seed, |id| Some(self.reckoned.get(&id)?.0.clone()))
    }

    /// Takes the creatures of `next`, an imagined world, for what will follow on `world`.
    pub fn expect(&mut self, world: &World, next: &World) {
        let remembered = |guess: &Thing| {
            let old = self.reckoned.get(&guess.id).map(|&(_, seen_on)| seen_on);
            let seen_on =
                if world.is_known(world.thing(guess.id)) { Some(world.turn()) } else { old };
            Some((guess.id, (guess.clone(), seen_on?)))
        };
        self.reckoned = next.creatures().filter_map(remembered).collect();
    }
}
