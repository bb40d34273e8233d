//! One module for each screen.

pub mod explore;
pub mod player;
pub mod settings;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::KeyMap;

    #[test]
    fn every_action_has_a_name_of_its_own_and_keys_that_parse() {
        let actions = all_actions();
        for action in &actions {
            assert!(
                actions.iter().all(|other| other == action || other.name() != action.name()),
                "{action:?}"
            );
            assert_eq!(
                KeyMap::default().keys(*action).len(),
                action.default_keys().len(),
                "{action:?}"
            );
        }
    }
}
