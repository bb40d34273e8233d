//! The file that a game in play is saved in: locked, and written off the thread that reads keys.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::{Diagnostic, Lock, atomic, stem};

/// A game's state at one moment. It is quick to take; turning it into bytes may be slow.
pub enum Snapshot {
    Of(Box<dyn FnOnce() -> Result<Vec<u8>, Diagnostic> + Send>),
    /// There is nothing to go on with, so the save is removed.
    GameOver,
}

impl Snapshot {
    pub fn of(encode: impl FnOnce() -> Result<Vec<u8>, Diagnostic> + Send + 'static) -> Self {
        Self::Of(Box::new(encode))
    }

    /// What the file is to hold, if there is to be one.
    pub fn into_bytes(self) -> Result<Option<Vec<u8>>, Diagnostic> {
        match self {
            Self::Of(encode) => encode().map(Some),
            Self::GameOver => Ok(None),
        }
    }
}

/// Clones share one lock, which goes with the last of them.
#[derive(Clone)]
pub struct SaveFile {
    shared: Arc<Shared>,
    _lock: Arc<Lock>,
}

struct Shared {
    path: PathBuf,
    /// A file whose secrets this one repeats.
    source: Option<PathBuf>,
    /// What a file that is in the way is kept as, given a count from 1.
    aside: Box<dyn Fn(u32) -> String + Send + Sync>,
    /// The bytes that we last read or wrote, which alone we may replace. Held for all of a write.
    known: Mutex<Option<Vec<u8>>>,
    /// Never held for long, so that asking costs a key nothing.
    status: Mutex<Status>,
}

#[derive(Default)]
struct Status {
    waiting: Option<Snapshot>,
    fault: Option<Diagnostic>,
}

impl SaveFile {
    /// Locks one of our saves. Read it only after this.
    pub fn claim(path: PathBuf) -> Result<Self, Diagnostic> {
        let name = stem(&path);
        let lock = path.with_extension("lock");
        Self::claim_with(path, &lock, None, move |count| format!("{name}-replaced-{count}.json"))
    }

    pub fn claim_with(
        path: PathBuf,
        lock: &Path,
        source: Option<PathBuf>,
        aside: impl Fn(u32) -> String + Send + Sync + 'static,
    ) -> Result<Self, Diagnostic> {
        let lock = Lock::take(lock).ok_or_else(|| {
            Diagnostic::error("this game is already open in another window")
                .in_file(&path)
                .with_help("play it there, or leave it there first")
        })?;
        let known = Mutex::new(contents(&path).ok().flatten());
        let shared =
            Shared { path, source, aside: Box::new(aside), known, status: Mutex::default() };
        Ok(Self { shared: Arc::new(shared), _lock: Arc::new(lock) })
    }

    pub fn path(&self) -> &Path {
        &self.shared.path
    }

    /// Has the next write keep what is there now under another name.
    pub fn disown(&self) {
        *held(&self.shared.known) = None;
    }

    pub fn is_being_written(&self) -> bool {
        self.shared.known.try_lock().is_err()
    }

    /// Whether another program has put something else in the file. If so, the caller is to read it:
    /// it counts as ours from now on, and no older snapshot will be written over it.
    pub fn adopt_outside_change(&self) -> bool {
        let mut known = held(&self.shared.known);
        let Some(now) =
            contents(self.path()).ok().flatten().filter(|now| known.as_ref() != Some(now))
        else {
            return false;
        };
        *known = Some(now);
        *held(&self.shared.status) = Status::default();
        true
    }

    /// Starts a write and returns at once. `on_change` is called if that changes [`Self::fault`].
    pub fn write_later(&self, snapshot: Snapshot, on_change: impl FnOnce() + Send + 'static) {
        held(&self.shared.status).waiting = Some(snapshot);
        let shared = Arc::clone(&self.shared);
        thread::spawn(move || {
            if shared.write_waiting() {
                on_change();
            }
        });
    }

    /// Writes `snapshot`, if there is one, and returns when every write is over.
    pub fn flush(&self, snapshot: Option<Snapshot>) -> Result<(), Diagnostic> {
        if snapshot.is_some() {
            held(&self.shared.status).waiting = snapshot;
        }
        self.shared.write_waiting();
        self.fault().map_or(Ok(()), Err)
    }

    /// Puts `bytes` beside the file under a name that is free, and returns that.
    pub fn write_aside(&self, bytes: &[u8]) -> Result<PathBuf, Diagnostic> {
        self.shared.write_aside(bytes)
    }

    /// Forgets any write that has not begun or has failed, and waits for one that is under way.
    pub fn abandon(&self) {
        let _writing = held(&self.shared.known);
        *held(&self.shared.status) = Status::default();
    }

    /// Why the last write failed, if it did.
    pub fn fault(&self) -> Option<Diagnostic> {
        held(&self.shared.status).fault.clone()
    }
}

impl Shared {
    /// Writes only the newest snapshot, however many came while the disk was busy.
    /// Returns whether the fault is now another.
    fn write_waiting(&self) -> bool {
        let mut known = held(&self.known);
        let Some(snapshot) = held(&self.status).waiting.take() else { return false };
        let fault = self.write(snapshot, &mut known).err();
        std::mem::replace(&mut held(&self.status).fault, fault.clone()) != fault
    }

    fn write(&self, snapshot: Snapshot, known: &mut Option<Vec<u8>>) -> Result<(), Diagnostic> {
        let new = snapshot.into_bytes().map_err(|fault| fault.in_file(&self.path))?;
        let old = contents(&self.path)?;
        if old != new {
            if let Some(foreign) = old.as_ref().filter(|_| old != *known) {
                self.write_aside(foreign)?;
            }
            match &new {
                Some(bytes) => self.write_to(&self.path, bytes)?,
                None if self.path.exists() => fs::remove_file(&self.path)
                    .map_err(|error| Diagnostic::io("remove this save", &self.path, &error))?,
                None => {}
            }
        }
        *known = new;
        Ok(())
    }

    /// A copy, since the file itself may be a link, or have permissions that its successor needs.
    fn write_aside(&self, bytes: &[u8]) -> Result<PathBuf, Diagnostic> {
        let names = (1..).map(|count| self.path.with_file_name((self.aside)(count)));
        let free = super::first_free(Path::new(""), names);
        self.write_to(&free, bytes)?;
        Ok(free)
    }

    fn write_to(&self, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        let source = self.source.as_ref().unwrap_or(&self.path);
        atomic::write_secrets(path, bytes, &[&self.path, source])
    }
}

/// `None` if there is no file. One that cannot be read is a fault, lest it be taken for none.
fn contents(path: &Path) -> Result<Option<Vec<u8>>, Diagnostic> {
    path.exists().then(|| super::read_bytes(path, super::save::SIZE_LIMIT)).transpose()
}

/// A write that panicked leaves the old file whole, so the next may go ahead.
fn held<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    fn text(text: &'static str) -> Snapshot {
        Snapshot::of(move || Ok(text.into()))
    }

    #[test]
    fn a_second_claim_is_refused_until_the_first_ends() {
        let folder = tempfile::tempdir().unwrap();
        let claim = || SaveFile::claim(folder.path().join("a.json"));
        let first = claim().unwrap();
        assert!(claim().is_err_and(|fault| fault.message().contains("another window")));
        drop(first);
        assert!(claim().is_ok());
    }

    #[test]
    fn a_slow_write_holds_up_nobody_and_the_newest_snapshot_wins() {
        let folder = tempfile::tempdir().unwrap();
        let file = SaveFile::claim(folder.path().join("a.json")).unwrap();
        let (begin, begun) = mpsc::channel();
        let (release, released) = mpsc::channel();
        let stuck = Snapshot::of(move || {
            begin.send(()).unwrap();
            Ok(released.recv().unwrap())
        });
        file.write_later(stuck, || ());
        begun.recv().unwrap();

        file.write_later(Snapshot::of(|| panic!("a newer one came")), || ());
        file.write_later(text("third"), || ());
        assert_eq!(file.fault(), None);
        release.send(b"first".to_vec()).unwrap();
        file.flush(None).unwrap();
        assert_eq!(fs::read(file.path()).unwrap(), b"third");
    }

    #[test]
    fn what_another_program_put_there_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let file = SaveFile::claim(folder.path().join("a.json")).unwrap();
        file.flush(Some(text("ours"))).unwrap();
        fs::write(file.path(), "restored").unwrap();
        file.flush(Some(Snapshot::GameOver)).unwrap();
        assert_eq!(fs::read(folder.path().join("a-replaced-1.json")).unwrap(), b"restored");
        assert!(!file.path().exists());
    }
}
