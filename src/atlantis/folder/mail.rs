//! Writes all that a turn sends out, on every core.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::{GAME_OUT, Options, PLAYERS_OUT, Transaction, players};
use crate::atlantis::game::{FactionId, Game};
use crate::atlantis::report::{News, Reporter};
use crate::files::Diagnostic;

pub fn write(
    game: &Game,
    news: &News,
    transaction: &Transaction,
    options: Options,
) -> Result<(), Diagnostic> {
    let (saved, reports) = thread::scope(|scope| {
        let saved = scope.spawn(|| game.to_bytes());
        let reports = write_reports(&Reporter::new(game, news), transaction, options);
        (joined(saved), reports)
    });
    reports?;
    transaction.write(format!("times.{}", game.turn), news.times(game).as_bytes())?;
    transaction.write_synced(PLAYERS_OUT, players::write(game).as_bytes())?;
    transaction.write_synced(GAME_OUT, &saved?)
}

fn write_reports(
    reporter: &Reporter,
    transaction: &Transaction,
    options: Options,
) -> Result<(), Diagnostic> {
    let (readers, next) = (reporter.readers(), AtomicUsize::new(0));
    let work = || loop {
        let index = next.fetch_add(1, Ordering::Relaxed);
        let Some(&reader) = readers.get(index) else { return Ok(()) };
        options.tell(&format!("Writing report {} of {}", index + 1, readers.len()));
        write_report(reporter, reader, transaction, options)?;
    };
    let others = thread::available_parallelism()
        .map_or(1, NonZero::get)
        .min(readers.len())
        .saturating_sub(1);
    thread::scope(|scope| {
        let helpers: Vec<_> = (0..others).map(|_| scope.spawn(work)).collect();
        helpers.into_iter().fold(work(), |done, helper| done.and(joined(helper)))
    })
}

fn write_report(
    reporter: &Reporter,
    id: FactionId,
    transaction: &Transaction,
    options: Options,
) -> Result<(), Diagnostic> {
    let report = reporter.report(id);
    transaction.write(format!("report.{id}"), report.text().as_bytes())?;
    if options.json {
        transaction.write(format!("report.{id}.json"), report.json().as_bytes())?;
    }
    let template = reporter.template(&report);
    template.map_or(Ok(()), |text| transaction.write(format!("template.{id}"), text.as_bytes()))
}

fn joined<T>(thread: thread::ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
