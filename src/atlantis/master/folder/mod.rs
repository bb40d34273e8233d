//! A game master's folder: the files that go into a turn, and those that come out of it.

mod access;
mod archive;
mod edits;
mod journal;
mod month;
mod order_files;
mod outputs;
mod players;
mod rerun;
mod run;
mod summary;
#[cfg(test)]
mod tests;
mod times;
mod transaction;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::atlas;
use crate::atlantis::game::Game;
use crate::atlantis::rules::Rules;
use crate::content::Content;
use crate::files::{Diagnostic, Diagnostics, Text, atomic};
use order_files::OrderFiles;
pub use players::{Newcomer, Players};
pub use summary::{Command, Summary};
use transaction::{FileAsRead, Transaction};

pub const GAME_IN: &str = "game.in";
pub const GAME_OUT: &str = "game.out";
pub const PLAYERS_IN: &str = "players.in";
pub const PLAYERS_OUT: &str = "players.out";
const LOCK: &str = ".duskcast-lock";

/// While this lives, no other command changes the folder.
pub struct Folder {
    path: PathBuf,
    _lock: File,
}

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Whether each report is written as JSON too.
    pub json: bool,
    /// Told what is being done.
    pub progress: Option<fn(&str)>,
    /// The only turn that `turn` may run.
    pub expected: Option<u32>,
    /// Whether a later turn, or what `edit` has changed, may be undone.
    pub is_forced: bool,
}

/// The newest game in a folder: `game.out`, or else `game.in`.
pub fn latest(folder: &Path) -> Result<Game, Diagnostic> {
    // A turn that is half in place is finished first, unless that is being done or is not ours to do.
    if journal::is_pending(folder) {
        let _ = Folder::open(folder);
    }
    let file = newest(folder, GAME_OUT, GAME_IN);
    if !file.exists() {
        let fault = Diagnostic::error("there is no game here: no game.out, and no game.in");
        return Err(fault.with_help("`duskcast atlantis new` makes one"));
    }
    Game::read(&file)
}

/// The newest game, with any passwords and names that the game master has changed since.
pub fn latest_with_players(folder: &Path) -> Result<Option<Game>, Diagnostic> {
    if !newest(folder, GAME_OUT, GAME_IN).exists() {
        return Ok(None);
    }
    let mut game = latest(folder)?;
    // A fault in that file is for the game master to hear of, and no player.
    if let Ok(players) = Players::read(&newest(folder, PLAYERS_OUT, PLAYERS_IN)) {
        let _ = players.apply(&mut game);
    }
    Ok(Some(game))
}

/// The rules of the game in a folder, or else the standard ones. Anyone may see them, or the fault.
pub fn rules(folder: &Path, content: &Content) -> Result<Arc<Rules>, Diagnostics> {
    let file = newest(folder, GAME_OUT, GAME_IN);
    if !file.exists() {
        return Ok(Rules::load(content, Path::new(Rules::STANDARD), &[])?.into());
    }
    // The reader's own fault would quote the file, passwords and all.
    let fault = Diagnostic::error("the game's rules cannot be read from this file").in_file(file);
    let fault = fault.with_help("`duskcast check` on the file says why");
    Ok(latest(folder).map_err(|_| fault)?.rules)
}

fn newest(folder: &Path, out: &str, input: &str) -> PathBuf {
    folder.join(if folder.join(out).exists() { out } else { input })
}

impl Folder {
    /// Locks the folder, which is made if need be, and finishes or undoes what was cut short in it.
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let lock = path.join(LOCK);
        let failed = |error| Diagnostic::io("lock this folder", &lock, &error);
        let file = fs::create_dir_all(path).and_then(|()| File::create(&lock)).map_err(failed)?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::Error(error)) => return Err(failed(error)),
            Err(TryLockError::WouldBlock) => {
                let fault = Diagnostic::error("another command is at work on this game");
                return Err(fault.in_file(lock).with_help("wait for it to end"));
            }
        }
        let folder = Self { path: path.to_owned(), _lock: file };
        if journal::finish(path)?.iter().any(|step| step.to == Path::new(GAME_IN)) {
            folder.mark_untold()?;
        }
        Ok(folder)
    }

    pub fn check_empty(&self) -> Result<(), Diagnostic> {
        let mut files =
            [GAME_OUT, GAME_IN, PLAYERS_OUT, PLAYERS_IN].map(|it| self.path.join(it)).into_iter();
        files.find(|file| file.exists()).map_or(Ok(()), |file| {
            let fault = Diagnostic::error("there is a game here already").in_file(file);
            Err(fault.with_help("start the new one in another folder"))
        })
    }

    pub fn create(&self, game: &Game) -> Result<(), Diagnostic> {
        self.check_empty()?;
        let transaction = self.begin()?;
        transaction.write("names.out", atlas::names(game).as_bytes())?;
        transaction.write_players(players::write(game).as_bytes(), &[])?;
        transaction.write_game(&game.to_bytes()?)?;
        transaction.commit()
    }

    /// Adds `Faction: new` blocks, for the coming turn.
    pub fn enrol(&self, newcomers: &[Newcomer]) -> Result<(), Diagnostic> {
        let path = newest(&self.path, PLAYERS_OUT, PLAYERS_IN);
        let before = Text::decode(&path, &players::bytes(&path)?)?;
        let blocks: String = newcomers.iter().map(Newcomer::block).collect();
        atomic::write(&path, format!("{}\n{blocks}", before.as_str().trim_end()).as_bytes())
    }

    /// Writes `game.out`, marked as the game master's work so that no command drops it unasked.
    pub fn save(&self, game: &Game) -> Result<(), Diagnostic> {
        let transaction = self.begin()?;
        transaction.write_game(&Game { is_amended: true, ..game.clone() }.to_bytes()?)?;
        transaction.commit()
    }

    fn has(&self, name: impl AsRef<Path>) -> bool {
        self.path.join(name).exists()
    }

    /// Whether two names are one file, as when `game.in` is a link to `game.out`.
    fn are_linked(&self, one: &str, other: &str) -> bool {
        let real = |name| self.path.join(name).canonicalize().ok();
        real(one).is_some() && real(one) == real(other)
    }

    /// Of the game and of the players file.
    fn newest_names(&self) -> (&'static str, &'static str) {
        let name = |out, input| if self.has(out) { out } else { input };
        (name(GAME_OUT, GAME_IN), name(PLAYERS_OUT, PLAYERS_IN))
    }

    fn begin(&self) -> Result<Transaction, Diagnostic> {
        let (game, players) = self.newest_names();
        Transaction::begin(&self.path, game, players)
    }

    /// The players file that was read, and `players.out`, where a sign-up may come in any case.
    fn watch(&self, name: &'static str, bytes: &[u8]) -> Vec<FileAsRead> {
        let mut watched = vec![FileAsRead { name, bytes: bytes.to_vec() }];
        if name != PLAYERS_OUT && !self.are_linked(name, PLAYERS_OUT) {
            let bytes = players::bytes(&self.path.join(PLAYERS_OUT)).unwrap_or_default();
            watched.push(FileAsRead { name: PLAYERS_OUT, bytes });
        }
        watched
    }
}

impl Options {
    fn tell(self, doing: &str) {
        self.progress.inspect(|tell| tell(doing));
    }
}
