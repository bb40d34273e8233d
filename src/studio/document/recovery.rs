//! Unsaved work, kept beside the saves so that a crash or a hang-up does not lose it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Document, Origin};
use crate::content::Kind;
use crate::files::save::Format;
use crate::files::{self, Diagnostic, Diagnostics, Lock};
use crate::random::stable_hash;

pub const RECOVERY_NAME: &str = "duskcast-recovery";
const FORMAT: Format = Format { name: RECOVERY_NAME, version: 1 };

/// How many editors can have one document open, each with its work kept apart.
const MOST_EDITORS: u32 = 16;

#[derive(Serialize, Deserialize)]
pub struct Work {
    pub origin: Origin,
    /// A hash of the files that it was made from.
    base: u64,
    texts: Vec<String>,
}

impl Work {
    pub fn is_based_on(&self, document: &Document) -> bool {
        self.base == stable_hash(document.known_bytes())
    }

    pub fn restore(&self, document: &mut Document) -> Result<(), Diagnostics> {
        document.restore(&self.texts)
    }
}

/// The place for one editor's unsaved work. It is locked, so that no other takes it for a crashed one's.
pub struct Recovery {
    path: PathBuf,
    _lock: Option<Lock>,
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
        free.unwrap_or_else(|| Self { path: place(MOST_EDITORS), _lock: None })
    }

    /// `None` if another editor holds it.
    fn lock(path: PathBuf) -> Option<Self> {
        let lock = Lock::take(&path.with_extension("lock"))?;
        Some(Self { path, _lock: Some(lock) })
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
        let texts = document.render().iter().map(|text| text.as_str().to_owned()).collect();
        FORMAT.write(
            &self.path,
            &Work {
                origin: absolute(document.origin()),
                base: stable_hash(document.known_bytes()),
                texts,
            },
        )
    }

    pub fn discard(&self) {
        // If it cannot be removed, it is only offered once too often.
        let _ = std::fs::remove_file(&self.path);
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
