//! The files called `times.N`. One is the turn's newspaper, and the rest are players' articles.

use std::path::{Path, PathBuf};

use super::Transaction;
use crate::files::{self, Diagnostic, MIB};

const LAST: &str = ".duskcast-times";
/// Added to the number of a newspaper whose own is an article's.
const ASIDE: u64 = 1_000_000;

pub fn name(turn: u32) -> PathBuf {
    format!("times.{turn}").into()
}

/// `wanted`, or else the first name in its series that no file has.
pub fn free_name(wanted: &Path) -> PathBuf {
    let first = number(wanted).unwrap_or(0);
    let names = (0..).map(|tries| wanted.with_extension((first + tries * ASIDE).to_string()));
    files::first_free(Path::new(""), names)
}

/// The newspapers in a folder, with the turn of each: the last that was written, and any that are
/// the same as a filed one or as the `coming` one. One that has been changed counts as an article.
pub fn newspapers(folder: &Path, coming: Option<&str>) -> Vec<(u32, PathBuf)> {
    let read = |path: &Path| files::read_bytes(path, 8 * MIB).ok();
    let last = read(&folder.join(LAST));
    let newspaper = |path: PathBuf| {
        let turn = (number(&path)? % ASIDE) as u32;
        let text = read(&path)?;
        let filed = read(&folder.join(turn.to_string()).join(name(turn)));
        let known = [last.as_deref(), filed.as_deref(), coming.map(str::as_bytes)];
        known.contains(&Some(&text)).then_some((turn, path.file_name()?.into()))
    };
    files::entries(folder).into_iter().filter_map(newspaper).collect()
}

/// The names of the articles in a folder, oldest first.
pub fn articles(folder: &Path) -> Vec<PathBuf> {
    let newspapers: Vec<_> = newspapers(folder, None).into_iter().map(|(_, name)| name).collect();
    let paths =
        files::entries(folder).into_iter().filter(|it| it.is_file() && number(it).is_some());
    let mut names: Vec<PathBuf> = paths.filter_map(|path| Some(path.file_name()?.into())).collect();
    names.retain(|name| !newspapers.contains(name));
    names.sort_by_key(|name| number(name));
    names
}

/// Keeps a copy, by which a later command knows this newspaper from an article.
pub fn remember(text: &str, transaction: &Transaction) -> Result<(), Diagnostic> {
    transaction.write(LAST, text.as_bytes())
}

fn number(path: &Path) -> Option<u64> {
    path.file_name()?.to_str()?.strip_prefix("times.")?.parse().ok()
}
