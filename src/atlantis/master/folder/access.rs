//! Who may read the files that a command makes. Nearly all of them hold passwords.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

/// The files that the secrets in a new one come from. It is never more open than any of them.
pub type Sources<'a> = &'a [Option<Metadata>];

/// Makes a file with the permissions of `like`, or else the user's usual ones.
#[cfg(unix)]
pub fn create(path: &Path, like: Option<&Metadata>, sources: Sources) -> io::Result<File> {
    use std::fs::Permissions;
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};

    const OWNER: u32 = 0o700;
    const OTHERS: u32 = 0o007;

    let sources = || sources.iter().flatten();
    let most = sources().fold(0o777, |most, source| most & source.mode()) | OWNER;
    let first_mode = if like.is_some() { 0o600 } else { 0o666 & most };
    let file = File::options().write(true).create_new(true).mode(first_mode).open(path)?;
    let mut mode = like.map_or(file.metadata()?.mode(), Metadata::mode) & most;

    // What a group may do is safe only while it is the same group.
    let private = sources().find(|source| source.mode() & OTHERS == 0);
    if let Some(model) = like.or(private)
        && fchown(&file, None, Some(model.gid())).is_err()
    {
        mode &= OWNER | OTHERS | (mode & OTHERS) << 3;
    }
    // Only the superuser can give a file away, and some file systems keep no permissions at all.
    let _ = fchown(&file, like.map(Metadata::uid), None);
    let _ = file.set_permissions(Permissions::from_mode(mode));
    Ok(file)
}

/// Here a new file takes its permissions from its folder.
#[cfg(not(unix))]
pub fn create(path: &Path, _like: Option<&Metadata>, _sources: Sources) -> io::Result<File> {
    File::create_new(path)
}
