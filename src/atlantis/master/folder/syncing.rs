//! Syncs files in the background. A disk takes hardly longer over many at once than over one.

use std::fs::File;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use crate::atlantis::parallel;
use crate::files::Diagnostic;

const MOST_THREADS: usize = 16;
/// Each of these is open, and some systems allow only 256 open files.
const MOST_WAITING: usize = 96;

/// A file that has been written, and the place that it is bound for.
type Unsynced = (File, PathBuf);

pub struct Syncing {
    sender: SyncSender<Unsynced>,
    waiting: Arc<Mutex<Receiver<Unsynced>>>,
    threads: Vec<JoinHandle<Result<(), Diagnostic>>>,
}

impl Default for Syncing {
    fn default() -> Self {
        let (sender, receiver) = mpsc::sync_channel(MOST_WAITING);
        Self { sender, waiting: Arc::new(receiver.into()), threads: Vec::new() }
    }
}

impl Syncing {
    /// Starts a thread for one more file, unless there are enough.
    pub fn expect_file(&mut self) {
        if self.threads.len() < MOST_THREADS {
            let waiting = self.waiting.clone();
            let next = move || waiting.lock().ok()?.recv().ok();
            // It goes on after a fault, or else the queue would fill.
            let work = || std::iter::from_fn(next).map(sync).fold(Ok(()), Result::and);
            self.threads.extend(thread::Builder::new().spawn(work));
        }
    }

    pub fn add(&mut self, file: Unsynced) -> Result<(), Diagnostic> {
        self.expect_file();
        if self.threads.is_empty() {
            return sync(file);
        }
        self.sender.send(file).or_else(|unsent| sync(unsent.0))
    }

    /// Waits until every file is on the disk.
    pub fn finish(self) -> Result<(), Diagnostic> {
        drop(self.sender);
        let outcomes = self.threads.into_iter().map(|thread| parallel::outcome(thread.join()));
        outcomes.fold(Ok(()), Result::and)
    }
}

fn sync((file, place): Unsynced) -> Result<(), Diagnostic> {
    file.sync_all().map_err(|error| Diagnostic::unwritten(&place, &error))
}
