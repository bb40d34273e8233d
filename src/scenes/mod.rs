//! One module for each screen.

pub mod atlantis;
mod autosave;
pub mod catan;
pub mod crawl;
pub mod editors;
pub mod explore;
pub mod heist;
pub mod lab;
mod lantern;
pub mod player;
mod prompt;
mod reload;
pub mod settings;
#[cfg(test)]
mod tests;
pub mod title;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::content::Content;
use crate::files::{Diagnostic, SaveFile};
use crate::random::Seed;
use crate::term::Action;
use crate::term::widgets::LineEditor;
use settings::Settings;

/// What every scene is opened with.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// Shared by all scenes, since an editor's first save can give them a folder.
    pub content: Rc<RefCell<Content>>,
    pub settings: Settings,
    /// The seed that the user gave, if any.
    pub seed: Option<Seed>,
    /// Where saves go. Without it, nothing is saved.
    pub data_folder: Option<PathBuf>,
}

impl Setup {
    pub fn with(content: Content) -> Self {
        Self { content: Rc::new(content.into()), ..Self::default() }
    }

    pub fn content(&self) -> Content {
        self.content.borrow().clone()
    }

    /// Locks the save that `place` names in the data folder, if there is such a folder.
    fn claim_save(
        &self,
        place: impl FnOnce(&Path) -> PathBuf,
    ) -> Result<Option<SaveFile>, Diagnostic> {
        self.data_folder.as_deref().map(place).map(SaveFile::claim).transpose()
    }

    /// Uses `content` from now on, if there was no content folder.
    fn adopt(&self, content: Content) {
        if self.content().folder().is_none() {
            self.content.replace(content);
        }
    }
}

/// Every action that the settings can rebind.
pub fn all_actions() -> Vec<Action> {
    let shared = [Action::CONFIRM, Action::PAGE_UP, Action::PAGE_DOWN, Action::BACKSPACE];
    [
        &Action::EVERYWHERE[..],
        &shared,
        &LineEditor::actions(),
        &Action::MOVES,
        &Action::RUNS,
        &atlantis::actions(),
        &explore::ACTIONS,
        &heist::ACTIONS,
        &catan::ACTIONS,
        &crawl::actions(),
        &[Action::ZOOM_IN, Action::ZOOM_OUT],
        &editors::ACTIONS.concat(),
        &lab::actions(),
    ]
    .concat()
}
