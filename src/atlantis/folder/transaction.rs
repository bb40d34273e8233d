//! Changes to many files that happen all together, however they are cut short.
//!
//! New files are written in a hidden folder. Then a journal of the renames that put them in
//! place is written there: before that, the next command undoes the work, and after it, finishes it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::{GAME_OUT, is_output};
use crate::files::Diagnostic;
use crate::files::save::Format;

const STAGE: &str = ".duskcast-stage";
const JOURNAL: Format = Format { name: "atlantis-journal", version: 1 };

pub struct Transaction {
    folder: PathBuf,
    renames: Mutex<Vec<Rename>>,
}

/// Both paths are within the game's folder.
#[derive(Clone, Serialize, Deserialize)]
struct Rename {
    from: PathBuf,
    to: PathBuf,
}

impl Transaction {
    pub fn begin(folder: &Path) -> Result<Self, Diagnostic> {
        let stage = folder.join(STAGE);
        fs::create_dir(&stage)
            .map_err(|error| Diagnostic::io("make this folder", &stage, &error))?;
        Ok(Self { folder: folder.to_owned(), renames: Mutex::default() })
    }

    /// A report can be made again from the game, so it is not worth a wait for the disk.
    pub fn write(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.stage(name.as_ref(), |staged| fs::write(staged, bytes))
    }

    pub fn write_synced(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.stage(name.as_ref(), |staged| {
            let mut file = File::create(staged)?;
            file.write_all(bytes).and_then(|()| file.sync_all())
        })
    }

    /// Copies a file as it is now.
    pub fn copy(&self, from: impl AsRef<Path>, to: impl AsRef<Path>) -> Result<(), Diagnostic> {
        self.stage(to.as_ref(), |staged| {
            fs::copy(self.folder.join(from), staged)?;
            File::options().append(true).open(staged).map_or(Ok(()), |file| file.sync_all())
        })
    }

    /// Puts what was written to `name` at `to` as well, with no second copy where links can be made.
    pub fn twin(&self, name: &Path, to: impl AsRef<Path>) -> Result<(), Diagnostic> {
        let original =
            self.renames().iter().rfind(|it| it.to == name).map(|it| self.folder.join(&it.from));
        let original = original.unwrap_or_default();
        self.stage(to.as_ref(), |staged| {
            fs::hard_link(&original, staged).or_else(|_| fs::copy(&original, staged).map(drop))
        })
    }

    /// Moves a file or a folder to a place where there is none.
    pub fn put_away(&self, from: impl Into<PathBuf>, to: impl Into<PathBuf>) {
        self.renames().push(Rename { from: from.into(), to: to.into() });
    }

    pub fn discard(&self, name: PathBuf) {
        self.put_away(&name, Path::new(STAGE).join("discarded").join(&name));
    }

    pub fn len(&self) -> usize {
        self.renames().len()
    }

    /// Where things go, for all but the first `skipped` changes.
    pub fn destinations(&self, skipped: usize) -> Vec<PathBuf> {
        self.renames().iter().skip(skipped).map(|rename| rename.to.clone()).collect()
    }

    pub fn commit(self) -> Result<(), Diagnostic> {
        self.write_journal()?;
        recover(&self.folder)
    }

    /// From here on, the changes will happen.
    pub(super) fn write_journal(&self) -> Result<(), Diagnostic> {
        let mut renames = self.renames().clone();
        // Scripts take a new game.out as the sign that all is there.
        renames.sort_by_key(|rename| rename.to == Path::new(GAME_OUT));
        JOURNAL.write(&journal(&self.folder), &renames)
    }

    fn stage(
        &self,
        to: &Path,
        make: impl FnOnce(&Path) -> io::Result<()>,
    ) -> Result<(), Diagnostic> {
        let place = self.folder.join(to);
        let failed = |error| Diagnostic::io("write this file", &place, &error);
        if place.is_dir() {
            return Err(failed(io::Error::other("it is a folder")));
        }
        let mut renames = self.renames();
        let from = Path::new(STAGE).join(renames.len().to_string());
        renames.push(Rename { from: from.clone(), to: to.to_owned() });
        drop(renames);
        make(&self.folder.join(from)).map_err(failed)
    }

    fn renames(&self) -> MutexGuard<'_, Vec<Rename>> {
        self.renames.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        if !journal(&self.folder).exists() {
            let _ = fs::remove_dir_all(self.folder.join(STAGE));
        }
    }
}

fn journal(folder: &Path) -> PathBuf {
    folder.join(STAGE).join("journal.json")
}

/// Does what is left of a journal, and clears the stage. It can itself be cut short and run again.
pub fn recover(folder: &Path) -> Result<(), Diagnostic> {
    let (journal, stage) = (journal(folder), folder.join(STAGE));
    if !stage.exists() {
        return Ok(());
    }
    let renames: Option<Vec<Rename>> = JOURNAL.read(&journal)?;
    let is_within =
        |path: &PathBuf| path.components().all(|part| matches!(part, Component::Normal(_)));
    if !renames.iter().flatten().all(|rename| is_within(&rename.from) && is_within(&rename.to)) {
        return Err(
            Diagnostic::error("this names a file outside the game's folder").in_file(journal)
        );
    }
    for Rename { from, to } in renames.iter().flatten() {
        let (is_staged, from, to) = (from.starts_with(STAGE), folder.join(from), folder.join(to));
        // What was put away may have a successor at its old name by now.
        if from.exists() && (is_staged || !to.exists()) {
            // Some file systems flush a file that is renamed over another, which for a hundred
            // reports takes as long as the turn.
            if is_staged && is_output(Path::new(to.file_name().unwrap_or_default())) {
                let _ = fs::remove_file(&to);
            }
            let moved = to
                .parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| fs::rename(&from, &to));
            moved.map_err(|error| Diagnostic::io("put this file in place", &to, &error))?;
        }
    }
    // Not every platform can sync a folder.
    let _ = File::open(Path::new(".").join(folder)).and_then(|folder| folder.sync_all());
    let cleared = renames
        .map_or(Ok(()), |_| fs::remove_file(&journal))
        .and_then(|()| fs::remove_dir_all(&stage));
    cleared.map_err(|error| Diagnostic::io("clear this folder away", &stage, &error))
}
