//! A faction's order file, and the reports that arrive beside it.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{Archive, Draft};
use crate::atlantis::game::FactionId;
use crate::atlantis::master::folder::SET_ASIDE;
use crate::atlantis::report::Report;
use crate::files::{self, Diagnostic, SaveFile, Snapshot};

/// Enough to tell that a file or a folder has changed without reading it.
type FileStamp = Option<(u64, SystemTime)>;

pub struct OrderSlot {
    pub file: SaveFile,
    /// The orders as they were last handed to the file, or as they began.
    saved: Draft,
    folder: PathBuf,
    report: PathBuf,
    is_named: bool,
    /// These orders answer a report that a later one has followed, and are never to be sent.
    pub is_outdated: bool,
    /// When each was last looked at.
    folder_stamp: FileStamp,
    report_stamp: FileStamp,
    orders_stamp: FileStamp,
    /// The files in the folder that might be reports.
    arrivals: Vec<(PathBuf, FileStamp)>,
    /// Why a file that has arrived is not followed.
    pub unread: Option<Diagnostic>,
}

impl OrderSlot {
    pub fn claim(archive: &Archive) -> Result<Self, Diagnostic> {
        let number = archive.report.faction.number;
        let date = archive.report.date;
        let name = match archive.is_outdated {
            true => format!("{SET_ASIDE}{number}-year-{}-month-{}.txt", date.year, date.month),
            false => format!("orders.{number}"),
        };
        let lock = archive.path.with_file_name(format!(".duskcast-faction-{number}.lock"));
        let aside = move |count| format!("{SET_ASIDE}{number}-{count}.txt");
        // The orders repeat the password in the report.
        let source = Some(archive.path.clone());
        let file = SaveFile::claim_with(archive.path.with_file_name(name), &lock, source, aside)?;
        Ok(Self {
            saved: Draft::default(),
            folder: archive.folder.clone(),
            report: archive.path.clone(),
            is_named: archive.is_named,
            is_outdated: archive.is_outdated,
            folder_stamp: stamp(&archive.folder),
            report_stamp: stamp(&archive.path),
            orders_stamp: stamp(file.path()),
            arrivals: arrivals(&archive.folder),
            unread: None,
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

    /// Has the next look take in files that changed in place, which their folder does not show.
    pub fn look_closely(&mut self) {
        self.folder_stamp = None;
    }

    /// The report that has taken the place of `report`, if one has. This is asked at each key, so
    /// it looks further only where something has changed.
    pub fn newer_report(&mut self, report: &Report) -> Option<Archive> {
        let folder_stamp = stamp(&self.folder);
        let report_stamp = stamp(&self.report);
        let is_still = (folder_stamp, report_stamp) == (self.folder_stamp, self.report_stamp);
        if is_still || self.is_outdated {
            return None;
        }
        let arrivals = arrivals(&self.folder);
        if (&arrivals, report_stamp) != (&self.arrivals, self.report_stamp) {
            match self.newest(report) {
                Ok(Some(archive)) if archive.report != *report => return Some(archive),
                Ok(archive) => {
                    let is_new = |file: &Path| {
                        !self.arrivals.contains(&(file.to_owned(), stamp(file)))
                            && file.parent() == Some(&self.folder)
                    };
                    let mut unread = archive.into_iter().flat_map(|archive| archive.unread);
                    self.unread = unread.find(|fault| fault.file().is_some_and(is_new));
                }
                Err(fault) => self.unread = fault,
            }
        }
        self.folder_stamp = folder_stamp;
        self.report_stamp = report_stamp;
        self.arrivals = arrivals;
        None
    }

    fn newest(&self, report: &Report) -> Result<Option<Archive>, Option<Diagnostic>> {
        if self.is_named {
            // Another copy of this month's report, such as a shorter one, is no news.
            let is_news = |it: &Archive| {
                it.report.date != report.date || it.path.file_name() == self.report.file_name()
            };
            return Ok(Archive::newest_like(&self.folder, report).filter(is_news));
        }
        let archive = Archive::open(&self.folder, Some(FactionId(report.faction.number)));
        archive.map(Some).map_err(|faults| faults.iter().next().cloned())
    }
}

fn stamp(path: &Path) -> FileStamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

fn arrivals(folder: &Path) -> Vec<(PathBuf, FileStamp)> {
    let is_ours = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        [".", "orders.", SET_ASIDE].iter().any(|start| name.starts_with(start))
    };
    let others = files::entries(folder).into_iter().filter(|path| !is_ours(path));
    others.map(|path| (path.clone(), stamp(&path))).collect()
}
