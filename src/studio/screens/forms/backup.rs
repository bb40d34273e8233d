//! A form's unsaved work, kept where the other editors keep theirs.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::file::GameFile;
use crate::files::Diagnostic;
use crate::files::save::Format;
use crate::studio::document::Recovery;

pub const NAME: &str = "duskcast-form-recovery";
const FORMAT: Format = Format { name: NAME, version: 1 };

/// How long work may go unkept.
const KEEP_AFTER: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
pub struct Work {
    file: PathBuf,
    /// A hash of the file that it was made from.
    pub base: u64,
    pub text: String,
}

pub fn check(path: &Path) -> Result<(), Diagnostic> {
    FORMAT.read::<Work>(path).map(drop)
}

/// The files that have unsaved work waiting.
pub fn waiting(data_folder: &Path) -> Vec<PathBuf> {
    let work = |place: Recovery| FORMAT.read::<Work>(place.path()).ok()?;
    Recovery::unheld(data_folder).filter_map(work).map(|work| work.file).collect()
}

#[derive(Default)]
pub struct Backup {
    /// `None` where nothing is to be kept.
    place: Option<Recovery>,
    /// Whether it holds work from before, which waits for the author's answer.
    is_offering: bool,
    kept_revision: Option<u64>,
    keep_at: Option<Duration>,
}

impl Backup {
    pub fn new(data_folder: Option<&Path>, file: &GameFile) -> Self {
        let identity = whole_path(file);
        let claim = |folder| Recovery::claim_for(folder, "form", &identity.to_string_lossy());
        Self {
            place: data_folder.map(claim),
            kept_revision: Some(file.revision()),
            ..Self::default()
        }
    }

    /// Work from before. It is left alone until [`Self::discard`], or for good if it is unreadable.
    pub fn offer(&mut self) -> Result<Option<Work>, Diagnostic> {
        let Some(place) = &self.place else { return Ok(None) };
        let work = FORMAT.read(place.path()).inspect_err(|_| self.place = None)?;
        self.is_offering = work.is_some();
        Ok(work)
    }

    /// Takes the offered work as the editor's own.
    pub fn accept(&mut self) {
        self.is_offering = false;
    }

    pub fn discard(&mut self) {
        self.is_offering = false;
        self.kept_revision = None;
        self.place.iter().for_each(Recovery::discard);
    }

    /// Throws the work away, and keeps no more.
    pub fn abandon(&mut self) {
        self.discard();
        self.place = None;
    }

    pub fn keep_if_due(&mut self, file: &GameFile, now: Duration) -> Result<(), Diagnostic> {
        if self.kept_revision == Some(file.revision()) {
            self.keep_at = None;
            return Ok(());
        }
        if *self.keep_at.get_or_insert(now + KEEP_AFTER) <= now { self.keep(file) } else { Ok(()) }
    }

    pub fn keep(&mut self, file: &GameFile) -> Result<(), Diagnostic> {
        self.kept_revision = Some(file.revision());
        self.keep_at = None;
        let Some(place) = self.place.as_ref().filter(|_| !self.is_offering) else { return Ok(()) };
        if !file.is_unsaved() {
            place.discard();
            return Ok(());
        }
        let work = Work { file: whole_path(file), base: file.base(), text: file.text().to_owned() };
        FORMAT.write(place.path(), &work)
    }

    pub fn wake_at(&self) -> Option<Duration> {
        self.keep_at
    }
}

/// The work may be picked up from another current folder.
fn whole_path(file: &GameFile) -> PathBuf {
    let root = file.root.canonicalize().unwrap_or_else(|_| file.root.clone());
    file.part.path(&root, &file.path().file_name().unwrap_or_default().to_string_lossy())
}
