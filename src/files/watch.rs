//! Notices files being saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::atomic::MOST_LINKS;
use super::{Diagnostic, entries, has_extension};

pub struct Watch {
    watcher: RecommendedWatcher,
    wanted: Arc<Mutex<Wanted>>,
    watched: Watched,
}

/// Which files of a folder matter. Hidden ones never do.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Watched {
    /// `.txt` files, `.toml` files and folders.
    #[default]
    Content,
    Everything,
}

/// Paths as events give them: from the root, with no link among their folders.
#[derive(Clone, Default)]
struct Wanted {
    /// Folders whose files matter.
    folders: BTreeSet<PathBuf>,
    /// Single names that matter: those folders, the links to them, and what links in them lead to.
    names: BTreeSet<PathBuf>,
}

impl Watch {
    /// `changed` is called, on another thread, when one of the `watched` files changes.
    pub fn new(watched: Watched, changed: impl Fn() + Send + 'static) -> Result<Self, Diagnostic> {
        let wanted = Arc::<Mutex<Wanted>>::default();
        let shared = Arc::clone(&wanted);
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let is_wanted =
                |path: &PathBuf| shared.lock().is_ok_and(|wanted| wanted.has(path, watched));
            // Reading a file is an event too, and reloading must not set off another reload.
            if event.is_ok_and(|event| {
                event.need_rescan()
                    || (!event.kind.is_access() && event.paths.iter().any(is_wanted))
            }) {
                changed();
            }
        });
        watcher
            .map(|watcher| Self { watcher, wanted, watched })
            .map_err(|error| Diagnostic::error(format!("cannot watch for saved files: {error}")))
    }

    /// Watches `folders`, there yet or not. Call it again after a change, which may have been to a
    /// folder or a link. Subfolders are left out: the content folder may be someone's home.
    pub fn cover(&mut self, folders: &[PathBuf]) {
        let mut wanted = Wanted::default();
        for folder in folders.iter().map(|folder| Path::new(".").join(folder)) {
            wanted.follow(&folder);
            wanted.folders.extend(folder.canonicalize());
            let links = entries(&folder)
                .into_iter()
                .filter(|path| self.watched.has(path) && path.is_symlink());
            links.for_each(|link| wanted.follow(&link));
        }
        // The lock is let go before `watch`, which waits for the thread that takes it.
        if let Ok(mut shared) = self.wanted.lock() {
            shared.clone_from(&wanted);
        }
        // Editors save by renaming over a file, which would end a watch on the file itself.
        let parents = wanted.names.iter().filter_map(|name| name.parent());
        for folder in parents.chain(wanted.folders.iter().map(PathBuf::as_path)) {
            let _ = self.watcher.watch(folder, RecursiveMode::NonRecursive);
        }
    }
}

impl Wanted {
    fn has(&self, path: &Path, watched: Watched) -> bool {
        let is_in_folder = path.parent().is_some_and(|folder| self.folders.contains(folder));
        self.names.contains(path) || (is_in_folder && watched.has(path))
    }

    /// Takes in `path`, and each place that it leads to if it is a link.
    fn follow(&mut self, path: &Path) {
        let target = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
        for step in std::iter::successors(Some(path.to_owned()), target).take(MOST_LINKS) {
            // Where folders are missing, the first of them is what to wait for.
            let real =
                |path: &Path| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
            self.names.extend(step.ancestors().find_map(real));
        }
    }
}

impl Watched {
    fn has(self, path: &Path) -> bool {
        let is_hidden =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let is_content = path.extension().is_none()
            || ["txt", "toml", "rhai"].iter().any(|extension| has_extension(path, extension));
        !is_hidden && (is_content || self == Self::Everything)
    }
}
