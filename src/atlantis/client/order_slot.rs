//! A faction's order file, and the reports that arrive beside it.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{Archive, Draft};
use crate::atlantis::game::{Date, FactionId};
use crate::files::{Diagnostic, SaveFile, Snapshot};

/// Enough to tell that a file or a folder has changed without reading it.
type Stamp = Option<(u64, SystemTime)>;

pub struct OrderSlot {
    pub file: SaveFile,
    /// The orders as they were last handed to the file, or as they began.
    saved: Draft,
    /// The folder that was opened. A player who named one report is given no later one.
    source: PathBuf,
    report: PathBuf,
    faction: FactionId,
    date: Date,
    /// When each was last looked at.
    folder_stamp: Stamp,
    report_stamp: Stamp,
    orders_stamp: Stamp,
    /// The files in the folder that might be reports.
    arrivals: Vec<(PathBuf, Stamp)>,
}

impl OrderSlot {
    pub fn claim(archive: &Archive) -> Result<Self, Diagnostic> {
        let number = archive.report.faction.number;
        let orders = archive.path.with_file_name(format!("orders.{number}"));
        let lock = archive.path.with_file_name(format!(".duskcast-faction-{number}.lock"));
        let aside = move |count| format!("old-orders-{number}-{count}.txt");
        let file = SaveFile::claim_with(orders, &lock, aside)?;
        Ok(Self {
            saved: Draft::default(),
            source: archive.source.clone(),
            report: archive.path.clone(),
            faction: FactionId(number),
            date: archive.report.date,
            folder_stamp: stamp(&archive.source),
            report_stamp: stamp(&archive.path),
            orders_stamp: stamp(file.path()),
            arrivals: arrivals(&archive.source),
            file,
        })
    }

    /// These orders need no writing until they change.
    pub fn count_as_saved(&mut self, draft: &Draft) {
        self.saved = draft.clone();
    }

    pub fn is_behind(&self, draft: &Draft) -> bool {
        self.saved != *draft || self.file.fault().is_some()
    }

    pub fn snapshot(&mut self, draft: &Draft) -> Snapshot {
        self.count_as_saved(draft);
        let text = draft.text();
        Snapshot::of(|| Ok(text.into_bytes()))
    }

    /// Whether another program has written the file since this was last asked.
    pub fn is_edited(&mut self) -> bool {
        if self.file.is_being_written() {
            return false;
        }
        let now = stamp(self.file.path());
        std::mem::replace(&mut self.orders_stamp, now) != now && self.file.adopt_outside_change()
    }

    /// The report of another month, if one has come. This is asked at each key, so it looks
    /// further only where something has changed.
    pub fn newer_report(&mut self) -> Option<Archive> {
        let folder_stamp = stamp(&self.source);
        let report_stamp = stamp(&self.report);
        if (folder_stamp, report_stamp) == (self.folder_stamp, self.report_stamp) {
            return None;
        }
        let arrivals = arrivals(&self.source);
        if (&arrivals, report_stamp) != (&self.arrivals, self.report_stamp) {
            // One that cannot be read may be half written, and is tried again.
            let archive = Archive::open(&self.source, Some(self.faction)).ok()?;
            if archive.report.date != self.date {
                return Some(archive);
            }
        }
        self.folder_stamp = folder_stamp;
        self.report_stamp = report_stamp;
        self.arrivals = arrivals;
        None
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

fn arrivals(folder: &Path) -> Vec<(PathBuf, Stamp)> {
    let is_ours = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        [".", "orders.", "old-orders-"].iter().any(|start| name.starts_with(start))
    };
    let others = crate::files::entries(folder).into_iter().filter(|path| !is_ours(path));
    others.map(|path| (path.clone(), stamp(&path))).collect()
}
