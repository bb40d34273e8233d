//! The steps that put staged files in place. They can be cut short anywhere, and taken again.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{edits, times};
use crate::files::atomic::sync_folder;
use crate::files::save::Format;
use crate::files::{Diagnostic, atomic};

pub const STAGE: &str = ".duskcast-stage";
const FORMAT: Format = Format { name: "atlantis-journal", version: 2 };

/// A rename. It has been done once `from` is gone. Every path is within the game's folder.
#[derive(Clone, Serialize, Deserialize)]
pub struct Step {
    pub from: PathBuf,
    pub to: PathBuf,
    #[serde(default)]
    pub kind: StepKind,
}

/// Mail does not wait for our lock, so some steps look at what has come since they were planned.
#[derive(Clone, Default, Serialize, Deserialize)]
pub enum StepKind {
    #[default]
    None,
    /// `from` is the orders that were read from this file, which goes only if it still has them.
    Orders(PathBuf),
    /// `from` starts as a copy of `played`, and gets the edits made to the `watched` files.
    Players { played: PathBuf, watched: Vec<WatchedFile> },
    /// `to` may be a player's article by now.
    Newspaper,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct WatchedFile {
    pub file: PathBuf,
    /// A copy of it as it was read.
    pub before: PathBuf,
}

fn path(folder: &Path) -> PathBuf {
    folder.join(STAGE).join("journal.json")
}

pub fn is_pending(folder: &Path) -> bool {
    path(folder).exists()
}

/// From here on, the steps will be taken.
pub fn write(folder: &Path, steps: &[Step]) -> Result<(), Diagnostic> {
    sync_folder(&folder.join(STAGE));
    sync_folder(folder);
    FORMAT.write(&path(folder), &steps)
}

/// Takes the steps that are left, clears the stage, and returns all the journal's steps.
pub fn finish(folder: &Path) -> Result<Vec<Step>, Diagnostic> {
    let stage = folder.join(STAGE);
    if !stage.exists() {
        return Ok(Vec::new());
    }
    let journal = path(folder);
    let steps: Vec<Step> = FORMAT.read(&journal)?.unwrap_or_default();
    let is_within = |path: &PathBuf| path.components().all(|it| matches!(it, Component::Normal(_)));
    if !steps.iter().flat_map(Step::paths).all(is_within) {
        let fault = Diagnostic::error("this names a file outside the game's folder");
        return Err(fault.in_file(journal));
    }

    let mut replaced = Vec::new();
    for step in &steps {
        let failed =
            |error| Diagnostic::io("put this file in place", &folder.join(&step.to), &error);
        replaced.extend(step.take(folder).map_err(failed)?);
    }
    let changed = steps.iter().flat_map(Step::paths).flat_map(|path| path.ancestors().skip(1));
    changed.collect::<BTreeSet<_>>().iter().for_each(|it| sync_folder(&folder.join(it)));
    for (old, new) in replaced {
        append_rest(old, &new).map_err(|error| Diagnostic::io("add to this file", &new, &error))?;
    }

    // With its journal left, a half-cleared stage would have steps taken twice.
    let cleared = if journal.exists() { fs::remove_file(&journal) } else { Ok(()) };
    sync_folder(&stage);
    let cleared = cleared.and_then(|()| fs::remove_dir_all(&stage));
    cleared.map_err(|error| Diagnostic::io("clear this folder away", &stage, &error))?;
    Ok(steps)
}

impl Step {
    fn paths(&self) -> Vec<&PathBuf> {
        let mut paths = vec![&self.from, &self.to];
        match &self.kind {
            StepKind::None | StepKind::Newspaper => {}
            StepKind::Orders(file) => paths.push(file),
            StepKind::Players { played, watched } => {
                paths.push(played);
                paths.extend(watched.iter().flat_map(|it| [&it.file, &it.before]));
            }
        }
        paths
    }

    /// Returns any players files that it read to their ends, each with the file that took over.
    pub(super) fn take(&self, folder: &Path) -> io::Result<Vec<(File, PathBuf)>> {
        let from = folder.join(&self.from);
        let to = folder.join(&self.to);
        // What was put away may have a successor at its old name by now.
        if !is_there(&from) || !self.from.starts_with(STAGE) && is_there(&to) {
            return Ok(Vec::new());
        }
        to.parent().map_or(Ok(()), fs::create_dir_all)?;

        match &self.kind {
            StepKind::None => replace(&from, &to)?,
            StepKind::Newspaper => fs::rename(from, times::free_name(&to))?,
            StepKind::Orders(file) => file_orders(&folder.join(file), &from, &to)?,
            StepKind::Players { played, watched } => {
                let read = catch_up(folder, &folder.join(played), watched, &from)?;
                replace(&from, &to)?;
                return Ok(read.into_iter().map(|file| (file, to.clone())).collect());
            }
        }
        Ok(Vec::new())
    }
}

fn is_there(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Writes through a link, whose file may be on another disk, and through a pipe or a device.
fn replace(from: &Path, to: &Path) -> io::Result<()> {
    if to.metadata().is_ok_and(|it| !it.is_file()) {
        write_through(to, &fs::read(from)?)?;
        return fs::remove_file(from);
    }
    let place = atomic::behind_links(to)?;
    let folder = place.parent().unwrap_or(Path::new(""));
    match fs::rename(from, &place) {
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
            atomic::write_like(&place, &fs::read(from)?, &from.metadata()?)?;
            fs::remove_file(from)
        }
        renamed if place != to => renamed.map(|()| sync_folder(folder)),
        renamed => renamed,
    }
}

fn write_through(stream: &Path, bytes: &[u8]) -> io::Result<()> {
    // Held until the write is over, since closing it would tell the reader that all had been sent.
    #[cfg(unix)]
    let _probe = open_without_waiting(stream)?;
    fs::write(stream, bytes)
}

/// An ordinary opening of a pipe would wait for a reader for ever.
#[cfg(unix)]
fn open_without_waiting(stream: &Path) -> io::Result<File> {
    use std::os::unix::fs::OpenOptionsExt;

    let opened = File::options().write(true).custom_flags(libc::O_NONBLOCK).open(stream);
    opened.map_err(|error| match error.raw_os_error() {
        Some(libc::ENXIO) => io::Error::other(
            "nothing reads this pipe; read it or remove it, and give the command again",
        ),
        _ => error,
    })
}

/// Files the orders that were `read`. Any others in `file` stay there for the next turn.
fn file_orders(file: &Path, read: &Path, filed: &Path) -> io::Result<()> {
    let bytes = fs::read(read)?;
    let has_them = |path: &Path| fs::read(path).is_ok_and(|now| now == bytes);
    if file.is_symlink() && has_them(file) {
        fs::remove_file(file)?;
    } else if !is_there(filed) && has_them(file) {
        fs::rename(file, filed)?;
    }
    // It may have been written again between the look and the move.
    if is_there(filed) && !has_them(filed) && !is_there(file) {
        fs::rename(filed, file)?;
    }
    // The file itself is kept where it can be, since a slow writer may yet add to it.
    let adopt = || {
        let file = File::open(filed)?;
        file.set_permissions(read.metadata()?.permissions())?;
        file.sync_all()
    };
    if has_them(filed) && adopt().is_ok() { fs::remove_file(read) } else { fs::rename(read, filed) }
}

/// Carries into `staged` what has been edited since the turn began. Returns the files, still open.
fn catch_up(
    folder: &Path,
    played: &Path,
    watched: &[WatchedFile],
    staged: &Path,
) -> io::Result<Vec<File>> {
    let mut players = fs::read(played)?;
    let mut opened = Vec::new();
    for WatchedFile { file, before } in watched {
        let file = folder.join(file);
        if !file.is_file() {
            continue;
        }
        let mut file = File::open(file)?;
        let mut now = Vec::new();
        file.read_to_end(&mut now)?;
        let before = fs::read(folder.join(before))?;
        if now != before {
            players = edits::carry(&[&before], &now, &players);
        }
        opened.push(file);
    }
    if players != fs::read(staged)? {
        atomic::write_like(staged, &players, &staged.metadata()?)?;
    }
    Ok(opened)
}

/// A script that had the old players file open as it was replaced has added its lines to that.
fn append_rest(mut old: File, new: &Path) -> io::Result<()> {
    let mut rest = Vec::new();
    if old.read_to_end(&mut rest)? == 0 {
        return Ok(());
    }
    let mut new = File::options().append(true).open(new)?;
    new.write_all(&rest)?;
    new.sync_all()
}
