//! The hex-crawl, for its benchmark.

use std::sync::Arc;

use crate::content::Content;
use crate::crawl::data::Data;
use crate::crawl::players::{Player, simulate};
use crate::crawl::world::World;
use crate::random::Seed;

/// The built-in rules, loaded.
pub struct Rules(Arc<Data>);

impl Rules {
    /// Reads them.
    pub fn load() -> Self {
        Self(Arc::new(Data::load(&Content::built_in()).expect("the built-in data loads")))
    }

    /// Makes a world through all nine stages, and returns how many sites it has.
    pub fn world(&self, size: i32, seed: u64) -> usize {
        World::generate(&self.0, size, Seed(seed)).sites.len()
    }

    /// Has the careful player play `games` campaigns, and returns how many it wins.
    pub fn campaigns(&self, games: u32) -> u32 {
        simulate(&self.0, Player::Careful, self.0.campaign.usual_difficulty(), games, Seed(1)).won
    }
}
