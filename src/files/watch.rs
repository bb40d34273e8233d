//! Notices files being saved.

use std::path::{Path, PathBuf};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::{Diagnostic, has_extension};

pub struct Watch(RecommendedWatcher);

impl Watch {
    /// `changed` is called, on another thread, when a `.txt` file, a `.toml` file or a folder changes.
    pub fn new(changed: impl Fn() + Send + 'static) -> Result<Self, Diagnostic> {
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // Reading a file is an event too, and reloading must not set off another reload.
            if event.is_ok_and(|event| {
                event.need_rescan()
                    || (!event.kind.is_access() && event.paths.iter().any(|path| matters(path)))
            }) {
                changed();
            }
        });
        watcher
            .map(Self)
            .map_err(|error| Diagnostic::error(format!("cannot watch for saved files: {error}")))
    }

    /// Adds those of `folders` that exist. Editors save by renaming over a file, which would end a
    /// watch on the file itself. Subfolders are left out: the content folder may be someone's home.
    pub fn cover(&mut self, folders: impl IntoIterator<Item = PathBuf>) {
        for folder in folders {
            let _ = self.0.watch(&Path::new(".").join(folder), RecursiveMode::NonRecursive);
        }
    }
}

fn matters(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden
        && (path.extension().is_none() || has_extension(path, "txt") || has_extension(path, "toml"))
}
