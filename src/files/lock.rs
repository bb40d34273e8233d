//! Keeps two copies of the program off one file.

use std::fs::{self, File, TryLockError};
use std::io;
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
        Self::try_take(path).unwrap_or(Some(Self { _file: None }))
    }

    /// `None` if someone else holds it, and an error where locks do not work.
    pub fn try_take(path: &Path) -> io::Result<Option<Self>> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let file = File::create(path).or_else(|error| File::open(path).map_err(|_| error))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self { _file: Some(file) })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }
}
