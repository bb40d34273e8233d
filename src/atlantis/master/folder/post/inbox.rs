//! Where mail comes from. None of these is ever changed.

use std::path::{Path, PathBuf};

use super::letter::Letter;
use crate::atlantis::orders::{MOST_BYTES, mail};
use crate::files::{self, Diagnostic, MIB};

const MOST_MBOX_BYTES: u64 = 1024 * MIB;

/// A Maildir, an mbox, a file of one message, or `-` for standard input.
pub struct Source(pub PathBuf);

impl Source {
    /// Whether a message is gone once it has been read.
    pub fn is_stream(&self) -> bool {
        !self.0.is_file() && !self.0.is_dir()
    }

    /// In the order in which they came.
    pub(super) fn read(&self) -> Result<Vec<Letter>, Diagnostic> {
        if self.0.is_dir() {
            return maildir(&self.0);
        }
        let bytes = files::read_argument(&self.0, MOST_MBOX_BYTES)?;
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii_start();
        let mails = mail::mails(bytes).into_iter().rev().filter(|mail| !mail.is_empty());
        Ok(mails.map(|mail| Letter::new(mail.into_owned())).collect())
    }
}

/// What the game master has opened in a mail program is in `cur`, and counts all the same.
fn maildir(folder: &Path) -> Result<Vec<Letter>, Diagnostic> {
    let shelves = ["cur", "new"].map(|name| folder.join(name));
    if !shelves.iter().any(|shelf| shelf.is_dir()) {
        let fault = Diagnostic::error("this folder is no Maildir: it has no `new` and no `cur`");
        return Err(fault.in_file(folder));
    }

    let is_hidden = |path: &PathBuf| files::stem(path).starts_with('.');
    let paths = shelves.iter().flat_map(|shelf| files::entries(shelf));
    let mut paths: Vec<_> = paths.filter(|path| path.is_file() && !is_hidden(path)).collect();
    paths.sort_by_cached_key(|path| {
        let delivered = path.metadata().and_then(|it| it.modified()).ok();
        (delivered, path.file_name().map(ToOwned::to_owned))
    });
    // One that a mail program has just moved is found the next time.
    Ok(paths.iter().filter_map(|path| start_of(path).ok()).map(Letter::new).collect())
}

/// Enough of a message to answer it, and to tell that it is too long.
fn start_of(path: &Path) -> std::io::Result<Vec<u8>> {
    use std::io::Read;
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
