//! The game master's maps and lists of a world.

pub mod exports;
mod labels;
mod lists;
mod marks;
mod picture;
#[cfg(test)]
mod tests;
mod text;

use std::collections::BTreeMap;

pub use lists::{json, names, summary};
pub use picture::picture;
pub use text::text;

use crate::atlantis::game::Game;
use crate::atlantis::rules::TerrainId;
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::words::words;

words!(
    /// What a map marks: towns, wandering monsters, lairs and shafts, or gates.
    View { Geo = "geo", Wmon = "wmon", Lair = "lair", Gate = "gate" }
);

impl View {
    fn title(self, game: &Game) -> String {
        let subject = match self {
            Self::Geo => "land and towns",
            Self::Wmon => "wandering monsters",
            Self::Lair => "lairs and shafts",
            Self::Gate => "gates",
        };
        format!("{}, turn {}: {subject}", game.rules.settings.world.world_name, game.turn)
    }
}

/// How many of `regions` have each terrain.
fn terrains(game: &Game, regions: impl Iterator<Item = RegionId>) -> BTreeMap<TerrainId, usize> {
    let mut counts = BTreeMap::new();
    regions.for_each(|region| *counts.entry(game[region].terrain).or_default() += 1);
    counts
}
