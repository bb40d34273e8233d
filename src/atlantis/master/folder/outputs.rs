//! Writes a turn's game and reports, on every core.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::{Options, Transaction, last_turn};
use crate::atlantis::game::{FactionId, Game};
use crate::atlantis::report::{News, Reporter};
use crate::files::{self, Diagnostic};

/// The names of the files that were written.
type Names = Result<Vec<PathBuf>, Diagnostic>;

/// Stages `game.out`, and the reports and templates, whose names it returns.
/// With a `turn_folder`, copies of those go there too.
pub fn write(
    game: &Game,
    news: &News,
    turn_folder: Option<&Path>,
    transaction: &Transaction,
    options: Options,
) -> Names {
    thread::scope(|scope| {
        let saved = scope.spawn(|| {
            let bytes = game.to_bytes()?;
            last_turn::remember_game(&bytes, transaction)?;
            transaction.write_game(&bytes)
        });
        let reports = write_reports(&Reporter::new(game, news), turn_folder, transaction, options);
        joined(saved).and(reports)
    })
}

/// The names of the reports and templates in a folder.
pub fn found_in(folder: &Path) -> Vec<PathBuf> {
    let output = |path: PathBuf| {
        let name = path.file_name()?.to_str()?;
        let (stem, number) = name.trim_end_matches(".json").split_once('.')?;
        let is_output = ["report", "template"].contains(&stem) && number.parse::<u32>().is_ok();
        (is_output && !path.is_dir()).then(|| name.into())
    };
    files::entries(folder).into_iter().filter_map(output).collect()
}

fn write_reports(
    reporter: &Reporter,
    turn_folder: Option<&Path>,
    transaction: &Transaction,
    options: Options,
) -> Names {
    let readers = reporter.readers();
    let next = AtomicUsize::new(0);
    let work = || -> Names {
        let mut names = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(&reader) = readers.get(index) else { return Ok(names) };
            options.tell(&format!("Writing report {} of {}", index + 1, readers.len()));
            names.extend(write_report(reporter, reader, turn_folder, transaction, options)?);
        }
    };
    let others = thread::available_parallelism()
        .map_or(1, NonZero::get)
        .min(readers.len())
        .saturating_sub(1);
    thread::scope(|scope| {
        let helpers: Vec<_> = (0..others).map(|_| scope.spawn(work)).collect();
        let shares: Vec<_> = [work()].into_iter().chain(helpers.into_iter().map(joined)).collect();
        Ok(shares.into_iter().collect::<Result<Vec<_>, _>>()?.concat())
    })
}

fn write_report(
    reporter: &Reporter,
    id: FactionId,
    turn_folder: Option<&Path>,
    transaction: &Transaction,
    options: Options,
) -> Names {
    let write = |name: String, text: String| -> Result<PathBuf, Diagnostic> {
        let name = PathBuf::from(name);
        transaction.write(&name, text.as_bytes())?;
        if let Some(turn_folder) = turn_folder {
            transaction.write_copy(&name, text.as_bytes(), &turn_folder.join(&name))?;
        }
        Ok(name)
    };
    let report = reporter.issued(id);
    let mut names = vec![write(format!("report.{id}"), report.text())?];
    if options.json || reporter.always_writes_json() {
        names.push(write(format!("report.{id}.json"), reporter.json(&report))?);
    }
    if let Some(template) = reporter.template(&report) {
        names.push(write(format!("template.{id}"), template)?);
    }
    Ok(names)
}

fn joined<T>(thread: thread::ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
