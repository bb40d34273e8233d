//! Finds the reports in a folder, and in the folders just under it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::author;
use crate::atlantis::game::FactionId;
use crate::atlantis::master::folder::{GAME_IN, GAME_OUT};
use crate::atlantis::report::Report;
use crate::english::listed;
use crate::files::{self, Diagnostic, Diagnostics};

/// Files that only a game master has.
const MASTERS_FILES: [&str; 4] = [GAME_IN, GAME_OUT, "players.in", "players.out"];

#[derive(Default)]
pub struct Found {
    /// The oldest first, and of one date, that on top last.
    pub reports: Vec<(PathBuf, Report)>,
    pub unread: Vec<Diagnostic>,
}

impl Found {
    /// Those of `faction` and of any other player. In a game master's folder the others are not
    /// allies, and their reports stay unread.
    pub fn in_folder(folder: &Path, faction: Option<FactionId>) -> Self {
        let is_private = faction.is_some_and(|it| !it.is_player() || is_masters(folder));
        let is_wanted = |id: FactionId| Some(id) == faction || id.is_player() && !is_private;
        let paths = subfolders(folder).into_iter().flat_map(|it| files::entries(&it));
        let paths = paths.chain(files::entries(folder)).filter(|path| !is_twin(path));

        let mut found = Self::default();
        for path in paths.filter(|path| numbered(path).map_or_else(|| is_other(path), is_wanted)) {
            match read(&path) {
                Ok(report) if is_wanted(author(&report)) => found.reports.push((path, report)),
                Ok(_) => {}
                // A fault quotes its line, and nothing tells whose this one is.
                Err(_) if is_private && numbered(&path).is_none() => {}
                Err(faults) => found.unread.extend(faults.iter().next().cloned()),
            }
        }
        // Of a month's text and JSON, the text is the one that is opened.
        found
            .reports
            .sort_by_key(|(path, report)| (report.date, !files::has_extension(path, "json")));
        found
    }

    pub fn take_newest(&mut self, is_it: impl Fn(&Report) -> bool) -> Option<(PathBuf, Report)> {
        let newest = self.reports.iter().rposition(|(_, report)| is_it(report))?;
        Some(self.reports.remove(newest))
    }

    /// Whose folder this is: that of the only faction in it, of the only one with orders there, or
    /// of the only one whose reports are not in a folder below.
    pub fn reader(&self, folder: &Path) -> Result<Option<FactionId>, Diagnostic> {
        let authors = |is_counted: &dyn Fn(&Path, FactionId) -> bool| -> BTreeSet<_> {
            let all = self.reports.iter().map(|(path, report)| (path, author(report)));
            all.filter(|&(path, id)| is_counted(path, id)).map(|(_, id)| id).collect()
        };
        let all = authors(&|_, _| true);
        if all.len() <= 1 {
            return Ok(all.first().copied());
        }
        let ordering = authors(&|path, id| path.with_file_name(format!("orders.{id}")).exists());
        let on_top = authors(&|path, _| path.parent() == Some(folder));
        let only = [ordering, on_top].into_iter().find(|it| it.len() == 1 && !is_masters(folder));
        only.map(|it| it.first().copied()).ok_or_else(|| {
            let numbers = listed(all, "and");
            Diagnostic::error(format!("there are reports of factions {numbers} here"))
                .in_file(folder)
                .with_help("name your own report, or give your number with --faction")
        })
    }
}

pub fn read(path: &Path) -> Result<Report, Diagnostics> {
    let text = Report::text_at(path)?;
    match Report::is_json(&text) {
        true => Report::from_json(&text).map(|(report, _)| report),
        false => Report::read(&text),
    }
}

/// The faction that a file called `report.N` or `report.N.json` belongs to.
pub fn numbered(path: &Path) -> Option<FactionId> {
    let number = path.file_name()?.to_str()?.strip_prefix("report.")?;
    number.strip_suffix(".json").unwrap_or(number).parse().ok().map(FactionId)
}

fn subfolders(folder: &Path) -> Vec<PathBuf> {
    // Turns that a rerun has undone never happened.
    let is_kept = |name: &str| !name.starts_with('.') && !name.contains("-undone");
    let mut folders = files::entries(folder);
    folders.retain(|path| path.is_dir() && is_kept(&files::stem(path)));
    folders
}

/// Whether a game is run in this folder, in one below it or in the one above.
fn is_masters(folder: &Path) -> bool {
    let mut near = [folder.to_owned(), folder.join("..")].into_iter().chain(subfolders(folder));
    near.any(|folder| MASTERS_FILES.iter().any(|name| folder.join(name).is_file()))
}

/// The JSON that a game writes beside the text of the same report.
fn is_twin(path: &Path) -> bool {
    files::has_extension(path, "json") && path.with_extension("").is_file()
}

/// A report under a name of the player's own. A game's files are passed over unopened.
fn is_other(path: &Path) -> bool {
    let known = ["game", "players", "orders", "template", "times", "names"];
    !known.contains(&files::stem(path).as_str()) && Report::is_meant_by(path)
}
