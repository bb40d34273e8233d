//! Writes that leave either the old file or the new one, whenever they are cut short.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::access::Sources;
use super::{Contents, Diagnostic, access};

const PREFIX: &str = ".duskcast-";
const RANDOM_LETTERS: usize = 6;
/// A chain of more links than this is taken for a loop.
pub(super) const MOST_LINKS: usize = 40;
/// No write takes this long, so a temporary file of this age was left by one that was killed.
const STALE: Duration = Duration::from_secs(24 * 3600);

/// Replaces `path` with `bytes`, making its folder if need be.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    write_all(&[(path, bytes)])
}

/// [`write()`], where a new file is no more open than any of the files that its secrets come from.
pub fn write_secrets(path: &Path, bytes: &[u8], sources: &[&Path]) -> Result<(), Diagnostic> {
    let sources: Vec<_> = sources.iter().map(|source| source.metadata().ok()).collect();
    write_all_from(&[(path, Contents::Held(bytes))], &sources)
}

/// Writes every file beside its place before replacing any, so that a full disk changes none of them.
pub fn write_all(files: &[(&Path, &[u8])]) -> Result<(), Diagnostic> {
    let files: Vec<_> = files.iter().map(|&(path, bytes)| (path, Contents::Held(bytes))).collect();
    write_all_from(&files, &[])
}

pub(super) fn write_all_from(
    files: &[(&Path, Contents<'_>)],
    sources: Sources,
) -> Result<(), Diagnostic> {
    let staged: Result<Vec<_>, _> = files
        .iter()
        .map(|&(path, contents)| {
            stage(path, contents, sources).map_err(|error| Diagnostic::unwritten(path, &error))
        })
        .collect();
    let mut folders = BTreeSet::new();
    for ((staged, place), &(path, _)) in staged?.into_iter().zip(files) {
        staged.persist(&place).map_err(|error| Diagnostic::unwritten(path, &error.error))?;
        sync_folder(folder_of(&place));
        folders.insert(folder_of(&place).to_owned());
    }
    folders.iter().for_each(|folder| clear_leftovers(folder));
    Ok(())
}

/// Replaces the file at `place`, even a read-only one, with one that has the permissions of `like`.
pub fn write_like(place: &Path, bytes: &[u8], like: &fs::Metadata) -> io::Result<()> {
    write_beside(place, Contents::Held(bytes), Some(like), &[])?.persist(place)?;
    sync_folder(folder_of(place));
    clear_leftovers(folder_of(place));
    Ok(())
}

/// Not every platform can sync a folder, and its files are whole either way.
pub fn sync_folder(folder: &Path) {
    let _ = fs::File::open(Path::new(".").join(folder)).and_then(|folder| folder.sync_all());
}

fn clear_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let letters = name.as_encoded_bytes().strip_prefix(PREFIX.as_bytes());
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if letters.is_some_and(|letters| letters.len() == RANDOM_LETTERS) && age() > Some(STALE) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// A synced temporary file, and the place to rename it to.
fn stage(
    path: &Path,
    contents: Contents<'_>,
    sources: Sources,
) -> io::Result<(NamedTempFile, PathBuf)> {
    let place = behind_links(path)?;
    fs::create_dir_all(folder_of(&place))?;
    let old = match fs::metadata(&place) {
        Ok(old) if old.is_dir() => return Err(io::Error::other("it is a folder")),
        Ok(old) if !old.is_file() => return Err(io::Error::other("it is a device or a pipe")),
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        old => old.ok(),
    };
    Ok((write_beside(&place, contents, old.as_ref(), sources)?, place))
}

fn write_beside(
    place: &Path,
    contents: Contents<'_>,
    like: Option<&fs::Metadata>,
    sources: Sources,
) -> io::Result<NamedTempFile> {
    // A file that is replaced keeps the permissions that its owner gave it.
    let sources = if like.is_some() { &[] } else { sources };
    // Made by hand, to get the user's usual permissions rather than a temporary file's.
    let create = || {
        tempfile::Builder::new()
            .prefix(PREFIX)
            .rand_bytes(RANDOM_LETTERS)
            .make_in(folder_of(place), |name| access::create(name, like, sources))
    };
    let mut staged;
    if let Contents::Held(bytes) = contents {
        staged = create()?;
        staged.as_file_mut().write_all(bytes)?;
    } else {
        // This can take minutes, and Ctrl-C leaves nothing of a file that has no name.
        let mut draft = tempfile::tempfile_in(folder_of(place))?;
        contents.write_to(&mut draft)?;
        draft.rewind()?;
        staged = create()?;
        io::copy(&mut draft, staged.as_file_mut())?;
    }
    staged.as_file().sync_all()?;
    Ok(staged)
}

/// The file that `path` names, there yet or not. Renaming over a link would replace the link.
pub fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut place = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&place) else { return Ok(place) };
        place = folder_of(&place).join(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn if_one_file_cannot_be_written_none_is_and_nothing_is_left_behind() {
        let folder = tempfile::tempdir().unwrap();
        let first = folder.path().join("a");
        write(&first, b"old").unwrap();
        assert!(write_all(&[(&first, b"new"), (&first.join("below a file"), b"new")]).is_err());
        assert_eq!(fs::read(&first).unwrap(), b"old");
        assert_eq!(crate::files::entries(folder.path()), [first]);
    }

    #[test]
    #[cfg(unix)]
    fn while_a_file_is_made_and_if_that_fails_the_folder_is_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        write(&path, b"old").unwrap();
        let is_untouched = || {
            fs::read(&path).unwrap() == b"old" && crate::files::entries(folder.path()).len() == 1
        };
        let make = |file: &mut dyn Write| {
            file.write_all(&[0; 100_000])?;
            assert!(is_untouched());
            Err(io::Error::other("no more"))
        };
        let fault = write_all_from(&[(&path, Contents::Made(&make))], &[]).unwrap_err();
        assert!(fault.message().contains("no more") && is_untouched());
    }
}
