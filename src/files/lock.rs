//! Keeps two copies of the program off one file.

use std::fs::{self, File, TryLockError};
use std::path::Path;

/// Held until it is dropped, or until the program ends in any way.
#[derive(Debug)]
pub struct Lock {
    _file: Option<File>,
}

impl Lock {
    /// `None` if someone else holds it. Where locks do not work, as in a read-only folder,
    /// everyone gets one: a game that cannot be locked can still be played.
    pub fn take(path: &Path) -> Option<Self> {
        let _ = path.parent().map(fs::create_dir_all);
        let file = File::create(path).or_else(|_| File::open(path)).ok();
        let attempt = file.as_ref().map(File::try_lock);
        (!matches!(attempt, Some(Err(TryLockError::WouldBlock)))).then_some(Self { _file: file })
    }
}
