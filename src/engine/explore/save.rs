//! A saved walk. It names things by place and by name, so it outlives edits to its map.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::game::{Progress, nowhere_to_stand};
use crate::content::{KeyColour, Map};
use crate::files::save::Format;
use crate::files::{self, Diagnostic, Snapshot};
use crate::grid::{BitGrid, Cell, Facing};
use crate::random::{Seed, stable_hash};
use crate::walk;

pub const SAVE_NAME: &str = "duskcast-explore";
const FORMAT: Format = Format { name: SAVE_NAME, version: 1 };

#[derive(Clone, Serialize, Deserialize)]
pub struct Saved {
    seed: Seed,
    at: Cell,
    facing: Facing,
    steps: u64,
    /// Each item's name, and its first possible place, to tell namesakes apart.
    found: Vec<(String, Cell)>,
    /// Colours, kept apart from where the keys lay so that an edit cannot lock the player in.
    keys: Vec<String>,
    keys_taken: Vec<Cell>,
    signs_read: Vec<Cell>,
    /// Where each district was first entered.
    entered: Vec<Cell>,
    /// Runs along rows: the first cell and the length.
    seen: Vec<(Cell, i32)>,
}

impl Saved {
    pub fn of(progress: &Progress, map: &Map) -> Self {
        let items = progress.found.iter().map(|&index| &map.notes().items[index]);
        Self {
            seed: progress.seed,
            at: progress.at,
            facing: progress.facing,
            steps: progress.steps,
            found: items.map(|item| (item.name.clone(), item.places[0])).collect(),
            keys: KeyColour::ALL
                .into_iter()
                .filter(|&key| progress.keys.has(key))
                .map(|key| key.name().to_owned())
                .collect(),
            keys_taken: progress.keys_taken.iter().copied().collect(),
            signs_read: progress.signs_read.iter().copied().collect(),
            entered: progress.entered.values().copied().collect(),
            seen: runs(&progress.seen),
        }
    }

    pub fn read(path: &Path) -> Result<Option<Self>, Diagnostic> {
        FORMAT.read(path)
    }

    pub fn into_snapshot(self) -> Snapshot {
        FORMAT.snapshot(self)
    }

    /// The same walk on `map`, which may have changed. What no longer fits is dropped.
    pub fn onto(self, map: &Map) -> Result<Progress, Diagnostic> {
        let notes = map.notes();
        let size = map.size();
        let at = walk::nearest_walkable(map, self.at).ok_or_else(|| nowhere_to_stand(map))?;
        let mut progress = Progress {
            facing: self.facing,
            steps: self.steps,
            ..Progress::new(map, at, self.seed)
        };
        KeyColour::ALL
            .into_iter()
            .filter(|key| self.keys.iter().any(|name| name == key.name()))
            .for_each(|key| progress.keys.add(key));
        progress.keys_taken.extend(self.keys_taken);
        progress.signs_read.extend(self.signs_read);
        for (name, place) in self.found {
            let namesakes = notes
                .items
                .iter()
                .enumerate()
                .filter(|(index, item)| item.name == name && !progress.found.contains(index));
            progress.found.extend(
                namesakes.min_by_key(|(_, item)| item.places[0] != place).map(|(index, _)| index),
            );
        }
        for cell in self.entered.into_iter().filter(|&cell| size.contains(cell)) {
            progress.entered.extend(
                notes
                    .districts
                    .iter()
                    .position(|district| district.area.contains(cell))
                    .map(|index| (index, cell)),
            );
        }
        for (first, length) in self.seen {
            (first.x.max(0)..first.x.saturating_add(length).min(size.width))
                .for_each(|x| progress.seen.set(Cell::new(x, first.y), true));
        }
        Ok(progress)
    }
}

fn runs(seen: &BitGrid) -> Vec<(Cell, i32)> {
    let mut runs: Vec<(Cell, i32)> = Vec::new();
    for cell in seen.cells() {
        match runs.last_mut() {
            Some((first, length)) if first.offset(*length, 0) == cell => *length += 1,
            _ => runs.push((cell, 1)),
        }
    }
    runs
}

/// The file that holds the walk on `map`. Maps in different folders may share a name, so the
/// file's name has a hash of the map's path.
pub fn save_path(data_folder: &Path, map: &Map) -> PathBuf {
    let stem: String =
        files::stem(map.path()).chars().filter(char::is_ascii_alphanumeric).take(40).collect();
    let origin = match map.path().canonicalize() {
        Ok(path) => format!("{:016x}", stable_hash(path.to_string_lossy().bytes())),
        Err(_) => "built-in".to_owned(),
    };
    data_folder.join("explore").join(format!("{stem}-{origin}.json"))
}
