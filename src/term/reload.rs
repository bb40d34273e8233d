//! Tells a scene when content has been saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::content::{Content, Layer, Subfolder};
use crate::files::{self, Diagnostic, Watch, Watched};
use crate::term::{Context, Input};

/// A save is often several writes. Reading waits until they have stopped for this long.
const SETTLE: Duration = Duration::from_millis(40);

#[derive(Default)]
pub struct Reload {
    folders: Vec<PathBuf>,
    watched: Watched,
    watch: Option<Watch>,
    has_changed: Arc<AtomicBool>,
    due: Option<Duration>,
}

impl Reload {
    /// Watches the content folder and any game beneath it, and the folder of `file` in case that lies elsewhere.
    pub fn of(content: &Content, file: Option<&Path>) -> Self {
        let mut folders: Vec<_> = file
            .filter(|file| file.exists())
            .and_then(Path::parent)
            .map(Path::to_owned)
            .into_iter()
            .collect();
        for layer in content.layers() {
            let Layer::Disk(root) = layer else { continue };
            folders.extend(Subfolder::ALL.map(|subfolder| subfolder.within(&root)));
            let within = |name| files::within(&root, name);
            folders.extend(["things", "talks", "scripts"].map(within));
            folders.push(root);
        }
        Self { folders, ..Self::default() }
    }

    /// Watches every file in the folder of `file`.
    pub fn beside(file: Option<&Path>) -> Self {
        let folders = file.and_then(Path::parent).map(Path::to_owned).into_iter().collect();
        Self { folders, watched: Watched::Everything, ..Self::default() }
    }

    /// Give it every input. It says whether the files should be read again now.
    pub fn is_due(&mut self, input: &Input, context: &Context) -> Result<bool, Diagnostic> {
        if self.watch.is_none() && !self.folders.is_empty() {
            let has_changed = Arc::clone(&self.has_changed);
            let waker = context.waker();
            let watch = Watch::new(self.watched, move || {
                has_changed.store(true, Ordering::SeqCst);
                waker.wake();
            });
            self.watch.insert(watch.inspect_err(|_| self.folders.clear())?).cover(&self.folders);
        }
        if self.has_changed.swap(false, Ordering::SeqCst) {
            self.due = Some(context.now() + SETTLE);
        }
        let is_due =
            self.due.take_if(|due| *input == Input::Tick && *due <= context.now()).is_some();
        // The change may have been a folder being made, or a link being moved.
        self.watch.iter_mut().filter(|_| is_due).for_each(|watch| watch.cover(&self.folders));
        Ok(is_due)
    }

    pub fn wake_at(&self) -> Option<Duration> {
        self.due
    }
}
