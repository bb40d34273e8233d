//! One module for each screen.

pub mod explore;
pub mod player;
pub mod settings;
#[cfg(test)]
mod tests;
pub mod title;

use std::path::PathBuf;

use crate::content::Content;
use crate::random::Seed;
use crate::term::Action;
use settings::Settings;

/// What every scene is opened with.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub content: Content,
    pub settings: Settings,
    /// The seed that the user gave, if any.
    pub seed: Option<Seed>,
    /// Where saves go. Without it, nothing is saved.
    pub data_folder: Option<PathBuf>,
}

/// Every action that the settings can rebind.
pub fn all_actions() -> Vec<Action> {
    let shared = [Action::CONFIRM, Action::PAGE_UP, Action::PAGE_DOWN];
    [&Action::EVERYWHERE[..], &shared, &Action::MOVES, &Action::RUNS, &explore::ACTIONS].concat()
}
