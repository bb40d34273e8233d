//! Town guards and monsters: how they first come, and how they come back.

mod guards;
mod lairs;
mod monsters;

use super::Game;
use crate::atlantis::rules::geography::RegionId;
use crate::random::Stream;
pub use guards::guard_level;
use monsters::Season;

/// Fills a new world.
pub fn arrive(game: &mut Game) {
    let random = &mut game.stream("inhabitants");
    game.region_ids().for_each(|region| game.raise_guards(region, 100));
    game.breed_wanderers(Season::First, random);
    game.refill_lairs(game.rules.settings.inhabitants.first_lair_percent, random);
}

impl Game {
    /// A month's growth. No monster comes where anyone stands guard.
    pub fn replenish(&mut self, random: &mut Stream) {
        self.region_ids().for_each(|region| self.regrow_guards(region, random));
        self.settle_monsters();
        self.breed_wanderers(Season::Later, random);
        self.refill_lairs(self.rules.settings.inhabitants.lair_frequency, random);
    }

    fn is_guarded(&self, region: RegionId) -> bool {
        self.guards(region).next().is_some()
    }
}
