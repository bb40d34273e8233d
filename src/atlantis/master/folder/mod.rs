//! A game master's folder: the files that go into a turn, and those that come out of it.

mod archive;
mod edits;
mod journal;
mod last_turn;
mod month;
mod order_files;
mod outputs;
pub mod players;
pub mod post;
mod rerun;
mod run;
mod status;
mod summary;
mod syncing;
#[cfg(test)]
mod tests;
mod times;
mod transaction;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::atlas;
use crate::atlantis::game::Game;
use crate::atlantis::rules::Rules;
use crate::content::Content;
use crate::files::{Diagnostic, Diagnostics, Lock, atomic};
use order_files::OrderFiles;
pub use order_files::SET_ASIDE;
pub use order_files::faction_of;
pub use players::{Newcomer, Players};
pub use status::Status;
pub use summary::{Command, Summary};
use transaction::{FileAsRead, Transaction};

pub const GAME_IN: &str = "game.in";
pub const GAME_OUT: &str = "game.out";
pub const PLAYERS_IN: &str = "players.in";
pub const PLAYERS_OUT: &str = "players.out";
const LOCK: &str = ".duskcast-lock";
const BUSY: &str = "another command is at work on this game";

/// While this lives, no other command changes the folder.
pub struct Folder {
    path: PathBuf,
    _lock: Lock,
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
    /// The program ends with this turn.
    pub exits_after: bool,
}

/// The newest game in a folder: `game.out`, or else `game.in`.
pub fn latest(folder: &Path) -> Result<Game, Diagnostic> {
    // A turn that is half in place is finished first, unless that is being done or is not ours to do.
    if journal::is_pending(folder) {
        let _ = Folder::open(folder);
    }
    Game::read(&newest_game_file(folder)?)
}

fn busy() -> Diagnostic {
    Diagnostic::error(BUSY).with_help("wait for it to end")
}

fn newest_game_file(folder: &Path) -> Result<PathBuf, Diagnostic> {
    let file = folder.join(newest_game(folder));
    if !file.exists() {
        let fault = Diagnostic::error("there is no game here: no game.out, and no game.in");
        return Err(fault.with_help("`duskcast atlantis new` makes one"));
    }
    Ok(file)
}

/// The newest game, with any passwords and names that the game master has changed since.
pub fn latest_with_players(folder: &Path) -> Result<Option<Game>, Diagnostic> {
    if !folder.join(newest_game(folder)).exists() {
        return Ok(None);
    }
    let mut game = latest(folder)?;
    // A fault in that file is for the game master to hear of, and no player.
    let _ = apply_players(folder, &mut game);
    Ok(Some(game))
}

/// Makes a game as the folder's newest players file says, and returns that file.
fn apply_players(folder: &Path, game: &mut Game) -> Result<Players, Diagnostics> {
    let players = Players::read(&folder.join(newest_players(folder)))?;
    players.apply(game)?;
    Ok(players)
}

/// The rules of the game in a folder, or else the standard ones. Anyone may see them, or the fault.
pub fn rules(folder: &Path, content: &Content) -> Result<Arc<Rules>, Diagnostics> {
    Ok(rules_and_turn(folder, content)?.0)
}

/// The [`rules`], and the coming turn if there is a game. That is no secret either.
pub fn rules_and_turn(
    folder: &Path,
    content: &Content,
) -> Result<(Arc<Rules>, Option<u32>), Diagnostics> {
    let file = folder.join(newest_game(folder));
    if !file.exists() {
        return Ok((Rules::load(content, Path::new(Rules::STANDARD), &[])?.into(), None));
    }
    // The reader's own fault would quote the file, passwords and all.
    let fault = Diagnostic::error("the game's rules cannot be read from this file").in_file(file);
    let fault = fault.with_help("`duskcast check` on the file says why");
    let game = latest(folder).map_err(|_| fault)?;
    Ok((game.rules, Some(game.turn + 1)))
}

fn newest_game(folder: &Path) -> &'static str {
    if folder.join(GAME_OUT).exists() { GAME_OUT } else { GAME_IN }
}

fn newest_players(folder: &Path) -> &'static str {
    if folder.join(PLAYERS_OUT).exists() { PLAYERS_OUT } else { PLAYERS_IN }
}

impl Folder {
    /// Locks the folder, which is made if need be, and finishes or undoes what was cut short in it.
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        post::after_mail(path, || Self::open_at_once(path))
    }

    fn open_at_once(path: &Path) -> Result<Self, Diagnostic> {
        let file = path.join(LOCK);
        let failed = |error| Diagnostic::io("lock this folder", &file, &error);
        let Some(lock) = Lock::try_take(&file).map_err(failed)? else {
            return Err(busy().in_file(file));
        };
        let folder = Self { path: path.to_owned(), _lock: lock };
        if journal::finish(path)?.iter().any(|step| step.to == Path::new(GAME_IN)) {
            folder.mark_untold()?;
        }
        Ok(folder)
    }

    pub fn newest_game(&self) -> Result<PathBuf, Diagnostic> {
        newest_game_file(&self.path)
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
        let path = self.path.join(newest_players(&self.path));
        let blocks: String = newcomers.iter().map(Newcomer::block).collect();
        atomic::write(&path, players::appended(&path, &blocks)?.as_bytes())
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

    fn begin(&self) -> Result<Transaction, Diagnostic> {
        Transaction::begin(&self.path, newest_game(&self.path), newest_players(&self.path))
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

    /// When the program ends, the system frees a large game far faster than dropping it would.
    fn leak_if_exiting<T>(self, waste: T) {
        if self.exits_after {
            std::mem::forget(waste);
        }
    }
}
