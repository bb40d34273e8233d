//! Who may read a file that takes another's place, or that holds another's secrets.

use std::fs::{File, Metadata};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;

#[cfg(unix)]
const OWNER: u32 = 0o700;
#[cfg(unix)]
const OTHERS: u32 = 0o007;

/// The files that the secrets in a new one come from. It is never more open than any of them.
pub type Sources<'a> = &'a [Option<Metadata>];

/// Makes a file with the permissions of `like`, or else the user's usual ones.
#[cfg(unix)]
pub fn create(path: &Path, like: Option<&Metadata>, sources: Sources) -> io::Result<File> {
    let sources = || sources.iter().flatten();
    let most = sources().fold(0o777, |most, source| most & source.mode()) | OWNER;
    let first_mode = if like.is_some() { 0o600 } else { 0o666 & most };
    let file = File::options().write(true).create_new(true).mode(first_mode).open(path)?;
    let mode = like.map_or(file.metadata()?.mode(), Metadata::mode) & most;

    let private = sources().find(|source| source.mode() & OTHERS == 0);
    let group = like.or(private).map(Metadata::gid);
    // Some file systems keep no permissions at all.
    let _ = grant(&file, like.map(Metadata::uid), group, mode);
    Ok(file)
}

/// Here a new file takes its permissions from its folder.
#[cfg(not(unix))]
pub fn create(path: &Path, _like: Option<&Metadata>, _sources: Sources) -> io::Result<File> {
    File::create_new(path)
}

#[cfg(unix)]
fn grant(file: &File, owner: Option<u32>, group: Option<u32>, mut mode: u32) -> io::Result<()> {
    // What a group may do is safe only while it is the same group.
    if group.is_some() && fchown(file, None, group).is_err() {
        mode &= OWNER | OTHERS | (mode & OTHERS) << 3;
    }
    // Only the superuser can give a file away.
    let _ = fchown(file, owner, None);
    file.set_permissions(PermissionsExt::from_mode(mode))
}
