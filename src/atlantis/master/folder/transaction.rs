//! Changes to many files that happen all together, however they are cut short.
//!
//! New files are written and synced in a hidden folder. Then a journal of the steps that put them in
//! place is written there: before that, the next command undoes the work, and after it, finishes it.

use std::collections::BTreeMap;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::journal::{self, STAGE, Step, StepKind, WatchedFile};
use super::syncing::Syncing;
use super::{GAME_OUT, PLAYERS_OUT};
use crate::atlantis::parallel::locked;
use crate::files::{Diagnostic, access};

pub struct Transaction {
    folder: PathBuf,
    /// The game and the players file that all else is made from.
    sources: [Option<Metadata>; 2],
    steps: Mutex<Vec<Step>>,
    staged: AtomicUsize,
    /// Where each file that has been prepared waits, by where it is bound.
    prepared: Mutex<BTreeMap<PathBuf, PathBuf>>,
    syncing: Mutex<Syncing>,
}

/// A file that is being written in the hidden folder.
pub struct StagedFile {
    file: File,
    staged: PathBuf,
    /// Where it is bound, within the game's folder and in full.
    to: PathBuf,
    place: PathBuf,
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
            prepared: Mutex::default(),
            syncing: Mutex::default(),
        })
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.write_copy(name.as_ref(), bytes, name.as_ref())
    }

    /// Makes the file that [`Self::start`] is likely to be asked for. Making a file takes as long
    /// as writing and syncing it, and can be done before its text is known.
    pub fn prepare(&self, original: &Path, to: &Path) {
        // Any fault comes up again once the file is needed.
        if let Ok(StagedFile { staged, to, .. }) = self.start(original, to) {
            locked(&self.prepared).insert(to, staged);
            locked(&self.syncing).expect_file();
        }
    }

    /// Starts a file that is too long to be held whole, as [`Self::write_copy`] would write it.
    pub fn start(&self, original: &Path, to: &Path) -> Result<StagedFile, Diagnostic> {
        let prepared = locked(&self.prepared).remove(to);
        if let Some(staged) = prepared
            && let Ok(file) = File::options().write(true).open(self.folder.join(&staged))
        {
            return Ok(StagedFile { file, staged, to: to.to_owned(), place: self.folder.join(to) });
        }
        self.create(to, self.existing(original).as_ref(), &self.sources)
    }

    pub fn end(&self, file: StagedFile) -> Result<(), Diagnostic> {
        let to = file.to.clone();
        self.plan(self.close(file)?, to, StepKind::None);
        Ok(())
    }

    /// Starts `game.out`.
    pub fn start_game(&self) -> Result<StagedFile, Diagnostic> {
        self.create_successor(GAME_OUT, &self.sources[..1])
    }

    pub fn write_game(&self, bytes: &[u8]) -> Result<(), Diagnostic> {
        let mut file = self.start_game()?;
        file.write(bytes)?;
        self.end(file)
    }

    /// Writes `players.out`, with whatever is edited in the `watched` files from now until then.
    pub fn write_players(&self, bytes: &[u8], watched: &[FileAsRead]) -> Result<(), Diagnostic> {
        let stage = |bytes: &[u8]| {
            self.fill(self.create_successor(PLAYERS_OUT, &self.sources[1..])?, bytes)
        };
        let watch = |it: &FileAsRead| {
            let before = stage(&it.bytes)?;
            Ok(WatchedFile { file: it.name.into(), before })
        };
        let watched = watched.iter().map(watch).collect::<Result<_, Diagnostic>>()?;
        self.plan(stage(bytes)?, PLAYERS_OUT, StepKind::Players { played: stage(bytes)?, watched });
        Ok(())
    }

    /// Writes public news, under another name if this one is taken by then.
    pub fn write_newspaper(&self, name: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        let staged = self.fill(self.create(name, self.existing(name).as_ref(), &[])?, bytes)?;
        self.plan(staged, name, StepKind::Newspaper);
        Ok(())
    }

    /// Moves the order file `name` to `to`. If it no longer holds `bytes` by then, they go alone.
    pub fn file_orders(&self, name: &Path, bytes: &[u8], to: &Path) -> Result<(), Diagnostic> {
        let staged = self.fill(self.start(name, to)?, bytes)?;
        self.plan(staged, to, StepKind::Orders(name.to_owned()));
        Ok(())
    }

    /// Copies a file as it is now.
    pub fn copy(&self, from: impl AsRef<Path>, to: impl AsRef<Path>) -> Result<(), Diagnostic> {
        let from = from.as_ref();
        let to = to.as_ref();
        let path = self.folder.join(from);
        let mut original =
            File::open(&path).map_err(|error| Diagnostic::io("read this file", &path, &error))?;
        let like = self.existing(to).or_else(|| self.existing(from));
        let mut copy = self.create(to, like.as_ref(), &self.sources)?;
        io::copy(&mut original, &mut copy.file)
            .map_err(|error| Diagnostic::unwritten(&copy.place, &error))?;
        self.end(copy)
    }

    /// Writes a file of its own at `to`, with the permissions that `original` has or will have.
    pub fn write_copy(&self, original: &Path, bytes: &[u8], to: &Path) -> Result<(), Diagnostic> {
        let mut file = self.start(original, to)?;
        file.write(bytes)?;
        self.end(file)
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
        std::mem::take(&mut *locked(&self.syncing)).finish()?;
        let mut steps = locked(&self.steps).clone();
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
    fn create_successor(
        &self,
        name: &str,
        source: access::Sources,
    ) -> Result<StagedFile, Diagnostic> {
        let like = self.existing(name.as_ref()).or_else(|| source[0].clone());
        self.create(name.as_ref(), like.as_ref(), source)
    }

    /// Writes all of a file, and says where it waits.
    fn fill(&self, mut file: StagedFile, bytes: &[u8]) -> Result<PathBuf, Diagnostic> {
        file.write(bytes)?;
        self.close(file)
    }

    fn create(
        &self,
        to: &Path,
        like: Option<&Metadata>,
        sources: access::Sources,
    ) -> Result<StagedFile, Diagnostic> {
        let place = self.folder.join(to);
        if place.is_dir() {
            return Err(Diagnostic::unwritten(&place, &io::Error::other("it is a folder")));
        }
        let staged = self.next_staged();
        let file = access::create(&self.folder.join(&staged), like, sources);
        let file = file.map_err(|error| Diagnostic::unwritten(&place, &error))?;
        Ok(StagedFile { file, staged, to: to.to_owned(), place })
    }

    /// Says where it waits.
    fn close(&self, file: StagedFile) -> Result<PathBuf, Diagnostic> {
        locked(&self.syncing).add((file.file, file.place))?;
        Ok(file.staged)
    }

    fn existing(&self, name: &Path) -> Option<Metadata> {
        self.folder.join(name).metadata().ok().filter(Metadata::is_file)
    }

    fn next_staged(&self) -> PathBuf {
        Path::new(STAGE).join(self.staged.fetch_add(1, Ordering::Relaxed).to_string())
    }

    fn plan(&self, from: PathBuf, to: impl Into<PathBuf>, kind: StepKind) {
        locked(&self.steps).push(Step { from, to: to.into(), kind });
    }
}

impl StagedFile {
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.file.write_all(bytes).map_err(|error| Diagnostic::unwritten(&self.place, &error))
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        let _ = std::mem::take(&mut *locked(&self.syncing)).finish();
        if !journal::is_pending(&self.folder) {
            let _ = fs::remove_dir_all(self.folder.join(STAGE));
        }
    }
}
