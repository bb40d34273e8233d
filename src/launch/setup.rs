//! What every scene is opened with.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::Opened;
use super::settings::Settings;
use crate::content::Content;
use crate::files::{Diagnostic, SaveFile};
use crate::random::Seed;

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
    pub fn claim_save(
        &self,
        place: impl FnOnce(&Path) -> PathBuf,
    ) -> Result<Option<SaveFile>, Diagnostic> {
        self.data_folder.as_deref().map(place).map(SaveFile::claim).transpose()
    }

    /// Opens a file in its editor, if this build has the editors.
    pub fn editor(&self) -> Option<fn(&Self, &Path) -> Opened> {
        self.settings.programs.iter().find_map(|program| program.edit)
    }

    /// Uses `content` from now on, if there was no content folder.
    pub fn adopt(&self, content: Content) {
        if self.content().folder().is_none() {
            self.content.replace(content);
        }
    }
}

/// Built-in content and a fixed seed, with nothing saved.
#[cfg(test)]
pub fn seeded() -> Setup {
    Setup { seed: Some(Seed(1)), ..Setup::default() }
}
