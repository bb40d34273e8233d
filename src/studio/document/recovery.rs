//! Unsaved work, kept beside the saves so that a crash or a hang-up does not lose it.

use std::cell::{Cell, OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use serde::{Deserialize, Serialize};

use super::materials::spelled;
use super::{Document, Origin};
use crate::content::Kind;
use crate::files::save::Format;
use crate::files::{self, Diagnostic, Diagnostics, Lock};
use crate::random::stable_hash;

pub const RECOVERY_NAME: &str = "duskcast-recovery";
const FORMAT: Format = Format { name: RECOVERY_NAME, version: 1 };

/// How many editors can have one document open, each with its work kept apart.
const MOST_EDITORS: u32 = 16;

/// A map of more cells than this is written on another thread, so that painting goes on.
const LARGE_MAP: usize = 256 * 256;

#[derive(Serialize, Deserialize)]
pub struct Work {
    pub origin: Origin,
    /// A hash of the files that it was made from.
    base: u64,
    texts: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    others: Vec<OtherNotes>,
}

/// The TOML file of another map, whose links the work has changed.
#[derive(Serialize, Deserialize)]
struct OtherNotes {
    map: String,
    base: u64,
    text: String,
}

/// What is slow to work out from a large map, kept from one copy of the work to the next.
#[derive(Default)]
pub(super) struct Digest {
    base: OnceCell<u64>,
    rows: RefCell<Vec<Arc<str>>>,
    /// The revision that those rows are of.
    revision: Cell<Option<u64>>,
}

impl Digest {
    pub fn forget_disk(&mut self) {
        self.base.take();
    }
}

impl Document {
    fn base(&self) -> u64 {
        *self.digest.base.get_or_init(|| stable_hash(self.known_bytes()))
    }

    /// A map's rows as a file has them, but for the `@`.
    fn written_rows(&self) -> Vec<Arc<str>> {
        let tiles = &self.pages()[0].tiles;
        let mut rows = self.digest.rows.borrow_mut();
        rows.resize(tiles.size().height as usize, "".into());
        for y in self.rows_changed_since(self.digest.revision.replace(Some(self.revision()))) {
            let row: String = tiles.row(y).iter().map(|tile| spelled(tile.glyph)).collect();
            rows[y as usize] = row.into();
        }
        rows.clone()
    }

    fn work(&self, texts: Vec<String>) -> Work {
        let other = |(map, text, disk): (String, &str, &[u8])| OtherNotes {
            map,
            base: stable_hash(disk.iter().copied()),
            text: text.to_owned(),
        };
        let others = self.changed_others().into_iter().map(other).collect();
        Work { origin: absolute(self.origin()), base: self.base(), texts, others }
    }
}

impl Work {
    pub fn is_based_on(&self, document: &Document) -> bool {
        let is_unchanged = |other: &OtherNotes| {
            let folder = document.origin().folder.as_ref();
            let path = folder.and_then(|it| files::find(it, &format!("{}.toml", other.map)));
            other.base
                == stable_hash(path.and_then(|it| std::fs::read(it).ok()).unwrap_or_default())
        };
        self.base == document.base() && self.others.iter().all(is_unchanged)
    }

    pub fn restore(&self, document: &mut Document) -> Result<(), Diagnostics> {
        let is_beside = |other: &OtherNotes| !other.map.contains(std::path::is_separator);
        if !self.others.iter().all(|other| is_beside(other) && document.kind() == Kind::Map) {
            return Err(Diagnostic::error("the unsaved work is not of this document").into());
        }
        document.restore(&self.texts)?;
        let others = self.others.iter().map(|other| (other.map.clone(), other.text.clone()));
        document.set_other_notes(others.collect()).map_err(Diagnostic::error)?;
        document.forget_history();
        Ok(())
    }
}

/// The place for one editor's unsaved work. It is locked, so that no other takes it for a crashed one's.
pub struct Recovery {
    path: PathBuf,
    _lock: Option<Lock>,
    writer: RefCell<Option<JoinHandle<Result<(), Diagnostic>>>>,
}

impl Recovery {
    /// A place that no running editor holds: by choice, one with work waiting in it.
    pub fn claim(data_folder: &Path, origin: &Origin) -> Self {
        // A set of masks, or of material files, is one document by whichever file it is opened.
        let name = if origin.facing().is_some() || origin.kind == Kind::Materials {
            ""
        } else {
            &origin.file
        };
        let identity = format!("{}/{name}", absolute(origin).folder.unwrap_or_default().display());
        Self::claim_for(data_folder, origin.kind.name(), &identity)
    }

    /// [`Self::claim`], for any `sort` of editor and the file that `identity` stands for.
    pub fn claim_for(data_folder: &Path, sort: &str, identity: &str) -> Self {
        let stem = format!("{sort}-{:016x}", stable_hash(identity.bytes()));
        let place =
            |number: u32| data_folder.join("recovery").join(format!("{stem}-{number}.json"));
        let waiting = (0..MOST_EDITORS).map(place).filter(|path| path.exists());
        let free = waiting.chain((0..MOST_EDITORS).map(place)).find_map(Self::lock);
        free.unwrap_or_else(|| Self::at(place(MOST_EDITORS), None))
    }

    /// `None` if another editor holds it.
    fn lock(path: PathBuf) -> Option<Self> {
        let lock = Lock::take(&path.with_extension("lock"))?;
        Some(Self::at(path, Some(lock)))
    }

    fn at(path: PathBuf, lock: Option<Lock>) -> Self {
        Self { path, _lock: lock, writer: RefCell::default() }
    }

    /// The documents that have unsaved work waiting.
    pub fn waiting(data_folder: &Path) -> Vec<Origin> {
        Self::unheld(data_folder).filter_map(|place| Some(place.read().ok()??.origin)).collect()
    }

    /// The places with work in them that no running editor holds.
    pub fn unheld(data_folder: &Path) -> impl Iterator<Item = Self> {
        let paths = files::entries(&data_folder.join("recovery"))
            .into_iter()
            .filter(|path| files::has_extension(path, "json"));
        paths.filter_map(Self::lock)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn check(path: &Path) -> Result<(), Diagnostic> {
        FORMAT.read::<Work>(path).map(drop)
    }

    pub fn read(&self) -> Result<Option<Work>, Diagnostic> {
        FORMAT.read(&self.path)
    }

    pub fn keep(&self, document: &Document) -> Result<(), Diagnostic> {
        // This copy takes the place of any that has failed.
        _ = self.wait();
        self.start_keeping(document)?;
        self.wait()
    }

    /// [`Self::keep`], which for a large map returns at once, with any fault of the time before.
    pub fn start_keeping(&self, document: &Document) -> Result<(), Diagnostic> {
        let earlier = self.wait();
        if document.kind() != Kind::Map || document.pages()[0].size().count() <= LARGE_MAP {
            let own = document.render().into_iter().take(document.own_files());
            let texts = own.map(|text| text.as_str().to_owned()).collect();
            return FORMAT.write(&self.path, &document.work(texts));
        }
        let mut rows = document.written_rows();
        if let Some(eye) = document.pages()[0].eye {
            let row = &mut rows[eye.y as usize];
            let cells = (0..).zip(row.chars()).map(|(x, c)| if x == eye.x { '@' } else { c });
            *row = cells.collect::<String>().into();
        }
        let mut work = document.work(vec![document.texts()[0].clone()]);
        let path = self.path.clone();
        let writer = thread::Builder::new().spawn(move || {
            work.texts.insert(0, rows.join("\n"));
            FORMAT.write(&path, &work)
        });
        let writer = writer.map_err(|error| Diagnostic::io("write", &self.path, &error))?;
        self.writer.replace(Some(writer));
        earlier
    }

    /// Whether the last copy is still being written.
    pub fn is_busy(&self) -> bool {
        self.writer.borrow().as_ref().is_some_and(|writer| !writer.is_finished())
    }

    pub fn discard(&self) {
        _ = self.wait();
        // If it cannot be removed, it is only offered once too often.
        let _ = std::fs::remove_file(&self.path);
    }

    fn wait(&self) -> Result<(), Diagnostic> {
        let outcome = self.writer.take().map_or(Ok(Ok(())), JoinHandle::join);
        outcome.unwrap_or_else(|_| Err(Diagnostic::error("it was not written").in_file(&self.path)))
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        // The lock must outlast the write.
        _ = self.wait();
    }
}

/// The work may be picked up from another current folder.
fn absolute(origin: &Origin) -> Origin {
    let full = |folder: &PathBuf| {
        let folder = Path::new(".").join(folder);
        folder.canonicalize().or_else(|_| std::path::absolute(&folder)).unwrap_or(folder)
    };
    Origin { folder: origin.folder.as_ref().map(full), ..origin.clone() }
}
