//! A game master's folder: the files that go into a turn, and those that come out of it.

mod archive;
mod mail;
mod players;
#[cfg(test)]
mod tests;
mod transaction;

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::game::{FactionId, Game, Status};
use super::orders::{OrderFile, read_mail};
use super::{atlas, computer, turn};
use crate::files::{self, Diagnostic, Diagnostics, atomic, printable};
use crate::random::stable_hash;
pub use players::{Newcomer, Players};
use transaction::Transaction;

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
}

/// What a turn came to.
#[derive(Debug)]
pub struct Summary {
    pub game: Game,
    /// The players from whom no orders came.
    pub silent: Vec<FactionId>,
    pub battles: usize,
    pub errors: usize,
    /// Anything else that the game master should know.
    pub remarks: Vec<String>,
}

/// Everything that a turn depends on.
struct Inputs {
    game: Game,
    players: Players,
    orders: BTreeMap<FactionId, PathBuf>,
    /// Files such as `orders.3.txt`.
    misnamed: Vec<String>,
}

/// The newest game in a folder: `game.out`, or else `game.in`.
pub fn latest(folder: &Path) -> Result<Game, Diagnostic> {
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

fn newest(folder: &Path, out: &str, input: &str) -> PathBuf {
    folder.join(if folder.join(out).exists() { out } else { input })
}

/// The files named `stem.N`, in any letter case, by N.
pub fn numbered(folder: &Path, stem: &str) -> BTreeMap<FactionId, PathBuf> {
    let number = |path: PathBuf| {
        let number = path.extension()?.to_str()?.parse().ok()?;
        files::stem(&path).eq_ignore_ascii_case(stem).then_some((FactionId(number), path))
    };
    files::entries(folder).into_iter().filter_map(number).collect()
}

/// Whether this is the name of a report, a template or the times.
fn is_output(name: &Path) -> bool {
    let name = name.to_string_lossy();
    let parts = name.trim_end_matches(".json").split_once('.');
    parts.is_some_and(|(stem, number)| {
        ["report", "template", "times"].contains(&stem) && number.parse::<u32>().is_ok()
    })
}

impl Folder {
    /// Locks the folder, which is made if need be, and finishes or undoes what was cut short in it.
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let lock = path.join(LOCK);
        let failed = |error| Diagnostic::io("lock this folder", &lock, &error);
        let file = fs::create_dir_all(path).and_then(|()| File::create(&lock)).map_err(failed)?;
        match file.try_lock() {
            Ok(()) => transaction::recover(path)?,
            Err(TryLockError::Error(error)) => return Err(failed(error)),
            Err(TryLockError::WouldBlock) => {
                let fault = Diagnostic::error("another command is at work on this game");
                return Err(fault.in_file(lock).with_help("wait for it to end"));
            }
        }
        Ok(Self { path: path.to_owned(), _lock: file })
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
        let transaction = Transaction::begin(&self.path)?;
        transaction.write("names.out", atlas::names(game).as_bytes())?;
        transaction.write_synced(PLAYERS_OUT, players::write(game).as_bytes())?;
        transaction.write_synced(GAME_OUT, &game.to_bytes()?)?;
        transaction.commit()
    }

    /// Adds `Faction: new` blocks, for the coming turn.
    pub fn enrol(&self, newcomers: &[Newcomer]) -> Result<(), Diagnostic> {
        let path = newest(&self.path, PLAYERS_OUT, PLAYERS_IN);
        let blocks: String = newcomers.iter().map(Newcomer::block).collect();
        atomic::write(
            &path,
            format!("{}\n{blocks}", read_mail(&path)?.as_str().trim_end()).as_bytes(),
        )
    }

    /// Writes `game.out`.
    pub fn save(&self, game: &Game) -> Result<(), Diagnostic> {
        atomic::write(&self.path.join(GAME_OUT), &game.to_bytes()?)
    }

    /// One turn, from the `.in` files and the orders. It changes none of them.
    pub fn run(&self, options: Options) -> Result<Summary, Diagnostics> {
        if !self.path.join(GAME_IN).exists() && self.path.join(GAME_OUT).exists() {
            let help = "rename game.out and players.out to .in, or use `duskcast atlantis turn`, which does";
            return Err(Diagnostic::error("there is no game.in").with_help(help).into());
        }
        let inputs = Inputs::read(&self.path, GAME_IN, PLAYERS_IN, options)?;
        let transaction = Transaction::begin(&self.path)?;
        let summary = inputs.play(&transaction, options, None)?;
        transaction.commit()?;
        Ok(summary)
    }
}

impl Options {
    fn tell(self, doing: &str) {
        self.progress.inspect(|tell| tell(doing));
    }
}

impl Inputs {
    fn read(
        folder: &Path,
        game: &str,
        players: &str,
        options: Options,
    ) -> Result<Self, Diagnostics> {
        options.tell("Reading the game");
        let game = Game::read(&folder.join(game)).map_err(Diagnostics::from);
        let (game, players) = Diagnostics::both(game, Players::read(&folder.join(players)))?;
        let orders = numbered(folder, "orders");
        let is_meant = |path: &PathBuf| {
            files::has_extension(path, "txt")
                && files::stem(path).to_lowercase().starts_with("orders")
        };
        let misnamed = files::entries(folder).into_iter().filter(is_meant);
        let misnamed = misnamed.map(|path| files::stem(&path) + ".txt").collect();
        Ok(Self { game, players, orders, misnamed })
    }

    /// Runs the turn, and stages all that comes out of it, with `game.out` last.
    fn play(
        self,
        transaction: &Transaction,
        options: Options,
        notice: Option<&str>,
    ) -> Result<Summary, Diagnostics> {
        let Self { mut game, players, orders: paths, misnamed } = self;
        players.apply(&mut game)?;
        if game.status == Status::Finished {
            let help = "to play on, set `GameStatus: Running`";
            return Err(Diagnostic::error("this game is finished")
                .in_file(players.path())
                .with_help(help)
                .into());
        }

        options.tell("Reading the orders");
        computer::catch_up(&mut game);
        let mut orders = BTreeMap::new();
        for id in game.players().collect::<Vec<_>>() {
            let text = paths.get(&id).map(|path| read_mail(path));
            game[id].orders_hash =
                text.iter().flatten().map(|text| stable_hash(text.as_str().bytes())).next();
            let own = game[id].computer.as_ref().filter(|computer| !computer.orders.is_empty());
            let file =
                match text.or_else(|| own.map(|it| Ok(files::Text::new("orders", &it.orders)))) {
                    Some(Ok(text)) => OrderFile::parse(&text, &game.rules),
                    Some(Err(fault)) => OrderFile::unreadable(&fault),
                    None => continue,
                };
            orders.insert(id, file);
        }
        let strays = paths.keys().filter(|id| !orders.contains_key(id));
        let mut remarks: Vec<_> = strays
            .map(|id| format!("orders.{id} was not used: there is no such player."))
            .collect();
        remarks.extend(misnamed.iter().map(|name| {
            format!("{} was not used: orders must be called orders.N.", printable(name))
        }));

        options.tell("Running the turn");
        let mut news = turn::run(&mut game, orders);
        news.notices.extend(notice.map(str::to_owned));
        computer::think(&mut game, &mut news);
        mail::write(&game, &news, transaction, options)?;
        let unheard = game.players().filter(|&id| game[id].last_orders < game.turn);
        let (refused, silent): (Vec<_>, _) = unheard.partition(|id| paths.contains_key(id));
        remarks.extend(refused.iter().filter_map(|id| {
            let why = &news.inboxes.get(id)?.errors.first()?.text;
            Some(format!("orders.{id} was refused. {why}"))
        }));
        remarks.extend(news.ended.iter().map(|(id, faction)| {
            format!("{} ({id}) has left the game. report.{id} is its last.", faction.name)
        }));
        Ok(Summary {
            silent,
            battles: news.battles.len(),
            errors: news.inboxes.values().map(|inbox| inbox.errors.len()).sum(),
            remarks,
            game,
        })
    }
}
