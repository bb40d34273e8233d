//! Changes to many files that happen all together, however they are cut short.
//!
//! New files are written and synced in a hidden folder. Then a journal of the steps that put them in
//! place is written there: before that, the next command undoes the work, and after it, finishes it.

use std::fs::{self, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::journal::{self, STAGE, Step, StepKind, WatchedFile};
use super::{GAME_OUT, PLAYERS_OUT};
use crate::files::{Diagnostic, access};

pub struct Transaction {
    folder: PathBuf,
    /// The game and the players file that all else is made from.
    sources: [Option<Metadata>; 2],
    steps: Mutex<Vec<Step>>,
    staged: AtomicUsize,
}

/// A file as it was when it was read.
#[derive(Clone)]
pub struct FileAsRead {
    pub name: &'static str,
    pub bytes: Vec<u8>,
}

impl Transaction {
    /// What it writes is no more open than the files called `game` and `players`.
    pub fn begin(folder: &Path, game: &str, players: &str) -> Result<Self, Diagnostic> {
        let stage = folder.join(STAGE);
        fs::create_dir(&stage)
            .map_err(|error| Diagnostic::io("make this folder", &stage, &error))?;
        Ok(Self {
            folder: folder.to_owned(),
            sources: [game, players].map(|name| folder.join(name).metadata().ok()),
            steps: Mutex::default(),
            staged: AtomicUsize::new(0),
        })
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Diagnostic> {
        let name = name.as_ref();
        let staged = self.stage(name, bytes, self.existing(name).as_ref(), &self.sources)?;
        self.plan(staged, name, StepKind::None);
        Ok(())
    }

    /// Writes `game.out`.
    pub fn write_game(&self, bytes: &[u8]) -> Result<(), Diagnostic> {
        let staged = self.stage_successor(GAME_OUT, bytes, &self.sources[..1])?;
        self.plan(staged, GAME_OUT, StepKind::None);
        Ok(())
    }

    /// Writes `players.out`, with whatever is edited in the `watched` files from now until then.
    pub fn write_players(&self, bytes: &[u8], watched: &[FileAsRead]) -> Result<(), Diagnostic> {
        let stage = |bytes| self.stage_successor(PLAYERS_OUT, bytes, &self.sources[1..]);
        let watch = |it: &FileAsRead| {
            let before = self.stage_successor(PLAYERS_OUT, &it.bytes, &self.sources[1..])?;
            Ok(WatchedFile { file: it.name.into(), before })
        };
        let watched = watched.iter().map(watch).collect::<Result<_, Diagnostic>>()?;
        self.plan(stage(bytes)?, PLAYERS_OUT, StepKind::Players { played: stage(bytes)?, watched });
        Ok(())
    }

    /// Writes public news, under another name if this one is taken by then.
    pub fn write_newspaper(&self, name: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        let staged = self.stage(name, bytes, self.existing(name).as_ref(), &[])?;
        self.plan(staged, name, StepKind::Newspaper);
        Ok(())
    }

    /// Moves the order file `name` to `to`. If it no longer holds `bytes` by then, they go alone.
    pub fn file_orders(&self, name: &Path, bytes: &[u8], to: &Path) -> Result<(), Diagnostic> {
        let staged = self.stage(to, bytes, self.existing(name).as_ref(), &self.sources)?;
        self.plan(staged, to, StepKind::Orders(name.to_owned()));
        Ok(())
    }

    /// Copies a file as it is now.
    pub fn copy(&self, from: impl AsRef<Path>, to: impl AsRef<Path>) -> Result<(), Diagnostic> {
        let from = from.as_ref();
        let to = to.as_ref();
        let path = self.folder.join(from);
        let bytes =
            fs::read(&path).map_err(|error| Diagnostic::io("read this file", &path, &error))?;
        let like = self.existing(to).or_else(|| self.existing(from));
        self.plan(self.stage(to, &bytes, like.as_ref(), &self.sources)?, to, StepKind::None);
        Ok(())
    }

    /// Writes a file of its own at `to`, with the permissions that `original` has or will have.
    pub fn write_copy(&self, original: &Path, bytes: &[u8], to: &Path) -> Result<(), Diagnostic> {
        let staged = self.stage(to, bytes, self.existing(original).as_ref(), &self.sources)?;
        self.plan(staged, to, StepKind::None);
        Ok(())
    }

    /// Moves a file or a folder to a place where there is none.
    pub fn put_away(&self, from: impl Into<PathBuf>, to: impl Into<PathBuf>) {
        self.plan(from.into(), to, StepKind::None);
    }

    pub fn discard(&self, name: PathBuf) {
        self.put_away(name, self.next_staged());
    }

    pub fn commit(self) -> Result<(), Diagnostic> {
        self.write_journal()?;
        journal::finish(&self.folder).map(drop)
    }

    /// From here on, the changes will happen.
    pub(super) fn write_journal(&self) -> Result<(), Diagnostic> {
        let mut steps = self.steps().clone();
        steps.sort_by_key(|step| match step.to.to_str() {
            // It looks for edits in files that later steps replace.
            Some(PLAYERS_OUT) => 0,
            // Scripts take a new game.out as the sign that all is there.
            Some(GAME_OUT) => 2,
            _ => 1,
        });
        journal::write(&self.folder, &steps)
    }

    /// A new `.out` file has the permissions of the old, or else of the `.in` file that it follows.
    fn stage_successor(
        &self,
        name: &str,
        bytes: &[u8],
        source: access::Sources,
    ) -> Result<PathBuf, Diagnostic> {
        let like = self.existing(name.as_ref()).or_else(|| source[0].clone());
        self.stage(name.as_ref(), bytes, like.as_ref(), source)
    }

    /// Writes what is bound for `to`, and says where it waits.
    fn stage(
        &self,
        to: &Path,
        bytes: &[u8],
        like: Option<&Metadata>,
        sources: access::Sources,
    ) -> Result<PathBuf, Diagnostic> {
        let place = self.folder.join(to);
        let failed = |error| Diagnostic::io("write this file", &place, &error);
        if place.is_dir() {
            return Err(failed(io::Error::other("it is a folder")));
        }
        let staged = self.next_staged();
        let mut file = access::create(&self.folder.join(&staged), like, sources).map_err(failed)?;
        file.write_all(bytes).and_then(|()| file.sync_all()).map_err(failed)?;
        Ok(staged)
    }

    fn existing(&self, name: &Path) -> Option<Metadata> {
        self.folder.join(name).metadata().ok().filter(Metadata::is_file)
    }

    fn next_staged(&self) -> PathBuf {
        Path::new(STAGE).join(self.staged.fetch_add(1, Ordering::Relaxed).to_string())
    }

    fn plan(&self, from: PathBuf, to: impl Into<PathBuf>, kind: StepKind) {
        self.steps().push(Step { from, to: to.into(), kind });
    }

    fn steps(&self) -> MutexGuard<'_, Vec<Step>> {
        self.steps.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        if !journal::is_pending(&self.folder) {
            let _ = fs::remove_dir_all(self.folder.join(STAGE));
        }
    }
}
