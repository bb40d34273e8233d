//! The square-grid game: walking a map by lantern light, and finding what is in it.

pub mod corridor;
mod game;
mod journey;
mod light;
mod rules;
mod save;
#[cfg(test)]
pub mod tests;

pub use game::{Event, Game, Progress, Thing, nowhere_to_stand};
pub use journey::{Journey, Stop};
pub use light::Light;
pub use rules::Rules;
pub use save::{SAVE_NAME, Saved, save_path};

use std::path::Path;

use crate::content::{Content, Map, Masks};
use crate::files::Diagnostics;

/// All the content that a game is played on.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    pub map: Map,
    pub masks: Masks,
    pub rules: Rules,
}

impl World {
    pub fn load(content: &Content, map: &Path) -> Result<Self, Diagnostics> {
        let loaded = Diagnostics::both(
            Diagnostics::both(content.masks(), content.map(map)),
            Rules::load(content),
        );
        loaded.map(|((masks, map), rules)| Self { map, masks, rules })
    }
}
