//! A faction's newest report, with all that the other reports in its folder add to it.

mod finding;
mod merging;

use std::path::{Path, PathBuf};

use super::Chart;
use crate::atlantis::game::FactionId;
use crate::atlantis::report::Report;
use crate::files::{Diagnostic, Diagnostics};
use finding::{Found, numbered, read};

pub struct Archive {
    pub folder: PathBuf,
    /// One report was asked for, so the folder may hold other games too.
    pub is_named: bool,
    /// The folder holds a later report of this game.
    pub is_outdated: bool,
    /// The file of the newest report.
    pub path: PathBuf,
    pub report: Report,
    /// The faction's earlier reports and those of its allies, the oldest first.
    pub others: Vec<Report>,
    pub chart: Chart,
    /// Why some other reports were passed over.
    pub unread: Vec<Diagnostic>,
}

impl Archive {
    /// `path` is a folder, or one report, in which case later ones are left out.
    pub fn open(path: &Path, faction: Option<FactionId>) -> Result<Self, Diagnostics> {
        if !path.is_dir() {
            return Self::named(path, faction);
        }
        let mut found = Found::in_folder(path, faction);
        let faction = faction.map_or_else(|| found.reader(path), |it| Ok(Some(it)))?;
        // To fall back on an old report in silence would be to give orders for the wrong month.
        let is_ours = |file: &Path| {
            let is_wanted = |id| faction.is_none_or(|faction| faction == id);
            file.parent() == Some(path) && numbered(file).is_some_and(is_wanted)
        };
        if let Some(fault) = found.unread.iter().find(|it| it.file().is_some_and(is_ours)) {
            return Err(fault.clone().into());
        }
        match found.take_newest(|report| Some(author(report)) == faction) {
            Some((newest, report)) => Ok(Self::of(path, newest, report, found)),
            None if !found.unread.is_empty() => Err(found.unread.into_iter().collect()),
            None => {
                let whose = faction.map(|id| format!(" of faction {id}")).unwrap_or_default();
                let fault = Diagnostic::error(format!("there is no report{whose} in this folder"));
                Err(fault.in_file(path).with_help("save your reports there").into())
            }
        }
    }

    fn named(path: &Path, faction: Option<FactionId>) -> Result<Self, Diagnostics> {
        let report = read(path)?;
        let own = author(&report);
        if let Some(other) = faction.filter(|&faction| faction != own) {
            let message = format!("this is the report of faction {own}, not of {other}");
            return Err(Diagnostic::error(message).in_file(path).into());
        }
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        let found = Found::in_folder(&folder, Some(own));
        Ok(Self { is_named: true, ..Self::of(&folder, path.to_owned(), report, found) })
    }

    fn of(folder: &Path, path: PathBuf, report: Report, found: Found) -> Self {
        let Found { reports, mut unread } = found;
        let (mut others, strays) = merging::of_one_game(&report, reports);
        let stray = |path| Diagnostic::warning("this is a report of another game").in_file(path);
        unread.extend(strays.iter().map(stray));

        let is_own = |other: &Report| author(other) == author(&report);
        let is_outdated = others.iter().any(|other| is_own(other) && other.date > report.date);
        // An old report is seen as it was, but the newest gains by whatever allies have seen since.
        others.retain(|other| match is_own(other) {
            true => other.date < report.date,
            false => other.date <= report.date || !is_outdated,
        });
        let chart = merging::chart(&report, &others);
        let folder = folder.to_owned();
        Self { folder, is_named: false, is_outdated, path, report, others, chart, unread }
    }

    /// The newest report of the same game in `folder`, whatever other games lie there.
    pub fn newest_like(folder: &Path, report: &Report) -> Option<Self> {
        let mut found = Found::in_folder(folder, Some(author(report)));
        let places = merging::Places::of(report);
        let is_like = |other: &Report| author(other) == author(report) && places.fit(other);
        let (path, newest) = found.take_newest(is_like)?;
        Some(Self { is_named: true, ..Self::of(folder, path, newest, found) })
    }
}

/// The game master's report may bear no number.
fn author(report: &Report) -> FactionId {
    FactionId(report.faction.number).max(FactionId::GUARDS)
}
