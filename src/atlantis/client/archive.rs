//! Finds a faction's reports in a folder, and in the folders just under it.

use std::path::{Path, PathBuf};

use super::Chart;
use crate::atlantis::game::FactionId;
use crate::atlantis::report::Report;
use crate::files::{self, Diagnostic, Diagnostics};

pub struct Archive {
    pub folder: PathBuf,
    /// One report was asked for, so the folder may hold other games too.
    pub is_named: bool,
    /// The folder holds a later report of this game.
    pub is_outdated: bool,
    /// The file of the newest report.
    pub path: PathBuf,
    pub report: Report,
    pub chart: Chart,
    /// Why some other reports were passed over.
    pub unread: Vec<Diagnostic>,
}

impl Archive {
    /// `path` is a folder, or one report, in which case later ones are left out.
    pub fn open(path: &Path, faction: Option<FactionId>) -> Result<Self, Diagnostics> {
        if !path.is_dir() {
            let report = read(path)?;
            let own = FactionId(report.faction.number);
            if let Some(other) = faction.filter(|&faction| faction != own) {
                let message = format!("this is the report of faction {own}, not of {other}");
                return Err(Diagnostic::error(message).in_file(path).into());
            }
            let folder = Path::new(".").join(path.parent().unwrap_or(path));
            let (others, unread) = gather(&folder, Some(own));
            let archive = Self::of(&folder, path.to_owned(), report, others, unread);
            return Ok(Self { is_named: true, ..archive });
        }
        let (mut reports, unread) = gather(path, faction);
        let mut factions: Vec<_> = reports.iter().map(|(_, it)| it.faction.number).collect();
        factions.sort_unstable();
        factions.dedup();
        if factions.len() > 1 {
            let numbers = crate::english::listed(factions, "and");
            let fault = Diagnostic::error(format!("there are reports of factions {numbers} here"));
            return Err(fault.in_file(path).with_help("name one report, or give --faction").into());
        }
        // To fall back on an old report in silence would be to give orders for the wrong month.
        let is_on_top = |fault: &&Diagnostic| fault.file().and_then(Path::parent) == Some(path);
        let is_named = |fault: &&Diagnostic| fault.file().and_then(numbered).is_some();
        if let Some(fault) = unread.iter().filter(is_on_top).find(is_named) {
            return Err(fault.clone().into());
        }
        match reports.pop() {
            Some((newest, report)) => Ok(Self::of(path, newest, report, reports, unread)),
            None if !unread.is_empty() => Err(unread.into_iter().collect()),
            None => {
                let whose = faction.map(|id| format!(" of faction {id}")).unwrap_or_default();
                let fault = Diagnostic::error(format!("there is no report{whose} in this folder"));
                Err(fault.in_file(path).with_help("save your reports there, as text").into())
            }
        }
    }

    fn of(
        folder: &Path,
        path: PathBuf,
        report: Report,
        others: Found,
        unread: Vec<Diagnostic>,
    ) -> Self {
        let mut chart = Chart::default();
        let of_this_game =
            || others.iter().map(|(_, other)| other).filter(|other| other.world == report.world);
        of_this_game()
            .filter(|other| other.date < report.date)
            .chain([&report])
            .for_each(|report| chart.learn(report));
        let is_outdated = of_this_game().any(|other| other.date > report.date);
        let folder = folder.to_owned();
        Self { folder, is_named: false, is_outdated, path, report, chart, unread }
    }

    /// The newest report of the same game in `folder`, whatever other games lie there.
    pub fn newest_like(folder: &Path, report: &Report) -> Option<Self> {
        let (mut reports, unread) = gather(folder, Some(FactionId(report.faction.number)));
        reports.retain(|(_, other)| other.world == report.world);
        let (path, newest) = reports.pop()?;
        Some(Self { is_named: true, ..Self::of(folder, path, newest, reports, unread) })
    }
}

type Found = Vec<(PathBuf, Report)>;

pub fn read(path: &Path) -> Result<Report, Diagnostics> {
    Report::read(&Report::text_at(path)?)
}

/// The faction that a file called `report.N` belongs to.
fn numbered(path: &Path) -> Option<FactionId> {
    path.file_name()?.to_str()?.strip_prefix("report.")?.parse().ok().map(FactionId)
}

/// The oldest first, and of one date, that on top last. With no `faction`, those of any player.
fn gather(folder: &Path, faction: Option<FactionId>) -> (Found, Vec<Diagnostic>) {
    let is_wanted = |id: FactionId| faction.map_or(id.is_player(), |faction| faction == id);
    let top = files::entries(folder);
    // Turns that a rerun has undone never happened.
    let is_kept = |name: &str| !name.starts_with('.') && !name.contains("-undone");
    let folders = top.iter().filter(|path| path.is_dir() && is_kept(&files::stem(path)));
    let paths = folders.flat_map(|folder| files::entries(folder)).chain(top.iter().cloned());
    let mut reports = Found::new();
    let mut unread = Vec::new();
    for path in paths.filter(|path| numbered(path).map_or_else(|| is_other(path), is_wanted)) {
        match read(&path) {
            Ok(report) if is_wanted(FactionId(report.faction.number)) => {
                reports.push((path, report));
            }
            Ok(_) => {}
            Err(faults) => unread.extend(faults.iter().next().cloned()),
        }
    }
    reports.sort_by_key(|(_, report)| report.date);
    (reports, unread)
}

/// A report under a name of the player's own. A game's files are passed over unopened.
fn is_other(path: &Path) -> bool {
    let known = ["game", "players", "orders", "template", "times", "names"];
    !known.contains(&files::stem(path).as_str()) && Report::is_meant_by(path)
}
