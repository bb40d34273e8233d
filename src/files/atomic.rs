//! Writes that leave either the old file or the new one, whenever they are cut short.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::Diagnostic;

/// Replaces `path` with `bytes`, making its folder if need be.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    replace(path, bytes).map_err(|error| Diagnostic::io("write this file", path, &error))
}

/// Replaces several files that belong together.
pub fn write_all(files: &[(&Path, &[u8])]) -> Result<(), Diagnostic> {
    files.iter().try_for_each(|(path, bytes)| write(path, bytes))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming over a link would replace the link, not the file that it names.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Made by hand, to get the user's usual permissions rather than a temporary file's.
    let mut staged = tempfile::Builder::new()
        .prefix(".duskcast-")
        .make_in(folder, |name| fs::File::create_new(name))?;
    if let Ok(old) = fs::metadata(&path) {
        if old.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        staged.as_file().set_permissions(old.permissions())?;
    }
    staged.as_file_mut().write_all(bytes)?;
    staged.as_file().sync_all()?;
    staged.persist(&path)?;
    // Not every platform can sync a folder, and the file is whole either way.
    let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
