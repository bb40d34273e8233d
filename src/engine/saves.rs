//! Where a game's runs are kept, and how one is opened.

use std::path::{Path, PathBuf};

use super::loader::Loader;
use super::migration;
use super::world::{Game, World};
use crate::files::{self, Diagnostic, SaveFile};
use crate::random::stable_hash;

/// A name for a file. Things in different folders may share a name, so it has a hash of the path.
fn file_name(name: &str, path: &Path) -> String {
    let stem: String = name.chars().filter(char::is_ascii_alphanumeric).take(40).collect();
    match path.canonicalize() {
        Ok(path) => format!("{stem}-{:016x}", stable_hash(path.to_string_lossy().bytes())),
        Err(_) => format!("{stem}-built-in"),
    }
}

fn own_name(loader: &Loader, game: &Game) -> String {
    let name = &game.design.name;
    loader.path().map_or_else(|| name.clone(), |path| file_name(name, path))
}

pub fn save_path(data_folder: &Path, loader: &Loader, game: &Game) -> PathBuf {
    let folder =
        if loader.is_built_in() { data_folder.to_owned() } else { data_folder.join("games") };
    let name = own_name(loader, game);
    match game.design.map(&game.design.start).ok().filter(|_| game.design.saves_each_map) {
        Some(file) => {
            let map = file.map.path();
            folder.join(name).join(file_name(&files::stem(map), map) + ".json")
        }
        None => folder.join(name + ".json"),
    }
}

pub fn records_folder(data_folder: &Path, loader: &Loader, game: &Game) -> PathBuf {
    data_folder.join("records").join(own_name(loader, game))
}

/// Locks a save that the user has named. Its lock lies with ours, since any name beside it may be taken.
pub fn claim(path: PathBuf, data_folder: Option<&Path>) -> Result<SaveFile, Diagnostic> {
    let whole = std::path::absolute(&path).unwrap_or_else(|_| path.clone());
    let lock = format!("{:016x}.lock", stable_hash(whole.to_string_lossy().bytes()));
    let lock =
        data_folder.map_or_else(std::env::temp_dir, |folder| folder.join("games")).join(lock);
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    SaveFile::claim_with(path, &lock, None, move |count| format!("{name}-replaced-{count}"))
}

/// The run in a file of this release or an earlier one, or `None` if there is no such file.
pub fn open(game: &Game, path: &Path) -> Result<Option<World>, Diagnostic> {
    // One that is empty has just been made to hold the save.
    if !path.exists() || path.metadata().is_ok_and(|it| it.is_file() && it.len() == 0) {
        return Ok(None);
    }
    migration::open(game, path).unwrap_or_else(|| World::load(game, path))
}
