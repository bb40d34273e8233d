//! The records of finished runs, which are also the score table.

use std::path::{Path, PathBuf};

use super::playthrough::{Playthrough, Record, RunResult};
use super::world::World;
use crate::files::{self, Diagnostic, atomic};
use crate::random::Seed;

/// Writes the record of a run into `folder`, under the next number.
pub fn write(
    folder: &Path,
    world: &World,
    game: &str,
    result: RunResult,
) -> Result<PathBuf, Diagnostic> {
    let taken = files::entries(folder)
        .into_iter()
        .filter_map(|path| files::stem(&path).parse::<u32>().ok());
    let number = taken.max().map_or(1, |last| u64::from(last) + 1);
    let path = folder.join(format!("{number:04}.toml"));
    let record = Record { result: Some(result), ..Record::of(world, game) };
    atomic::write(&path, record.to_text()?.as_bytes()).map(|()| path)
}

/// The best first: by score, then wins, then quick wins and slow defeats.
pub fn table(folder: &Path) -> Vec<(RunResult, Seed, PathBuf)> {
    let read = |path: PathBuf| {
        let record = Playthrough::read(&path).ok()?;
        Some((record.result?, record.seed, path))
    };
    let mut all: Vec<_> = files::entries(folder).into_iter().filter_map(read).collect();
    all.sort_by_key(|(it, ..)| {
        std::cmp::Reverse((it.score, it.won, if it.won { !it.turns } else { it.turns }))
    });
    all
}
