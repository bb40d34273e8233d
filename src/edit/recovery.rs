//! Unsaved work, kept beside the saves so that a crash or a hang-up does not lose it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Document, Origin};
use crate::content::Kind;
use crate::files::save::Format;
use crate::files::{self, Diagnostic, Diagnostics};
use crate::random::stable_hash;

pub const RECOVERY_NAME: &str = "duskcast-recovery";
const FORMAT: Format = Format { name: RECOVERY_NAME, version: 1 };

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

/// The place for one document's unsaved work.
pub struct Recovery(PathBuf);

impl Recovery {
    pub fn new(data_folder: &Path, origin: &Origin) -> Self {
        // A set of masks, or of material files, is one document by whichever file it is opened.
        let name = if origin.facing().is_some() || origin.kind == Kind::Materials {
            ""
        } else {
            &origin.file
        };
        let identity = format!("{}/{name}", absolute(origin).folder.unwrap_or_default().display());
        Self(data_folder.join("recovery").join(format!(
            "{}-{:016x}.json",
            origin.kind.name(),
            stable_hash(identity.bytes())
        )))
    }

    /// The documents that have unsaved work waiting.
    pub fn waiting(data_folder: &Path) -> Vec<Origin> {
        let paths = files::entries(&data_folder.join("recovery"))
            .into_iter()
            .filter(|path| files::has_extension(path, "json"));
        paths.filter_map(|path| Some(Self(path).read().ok()??.origin)).collect()
    }

    pub fn check(path: &Path) -> Result<(), Diagnostic> {
        FORMAT.read::<Work>(path).map(drop)
    }

    pub fn read(&self) -> Result<Option<Work>, Diagnostic> {
        FORMAT.read(&self.0)
    }

    pub fn keep(&self, document: &Document) -> Result<(), Diagnostic> {
        let texts = document.render().iter().map(|text| text.as_str().to_owned()).collect();
        FORMAT.write(
            &self.0,
            &Work {
                origin: absolute(document.origin()),
                base: stable_hash(document.known_bytes()),
                texts,
            },
        )
    }

    pub fn discard(&self) {
        // If it cannot be removed, it is only offered once too often.
        let _ = std::fs::remove_file(&self.0);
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
