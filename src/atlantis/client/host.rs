//! A game that is run on this machine, for those at its keyboard. It is an ordinary game folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Archive, TurnPlanner};
use crate::atlantis::game::{FactionId, Game};
use crate::atlantis::master::folder;
use crate::atlantis::master::folder::{Folder, Newcomer, Options};
use crate::atlantis::report::Named;
use crate::atlantis::rules::Rules;
use crate::atlantis::{computer, world};
use crate::content::Content;
use crate::files::Diagnostics;
use crate::random::Seed;

/// What a new game is to be.
#[derive(Clone)]
pub struct NewGameOptions {
    pub rules: PathBuf,
    pub width: i32,
    pub height: i32,
    /// The names of the people's factions.
    pub people: Vec<String>,
    pub computers: usize,
}

impl Default for NewGameOptions {
    fn default() -> Self {
        let people = vec!["Wayfarers".into()];
        Self { rules: "evening".into(), width: 32, height: 24, people, computers: 4 }
    }
}

impl NewGameOptions {
    pub const MOST_COMPUTERS: usize = computer::NAMES.len();
}

#[derive(Clone)]
pub struct Host {
    pub path: PathBuf,
    pub rules: Arc<Rules>,
    /// The last turn that had been run when this was opened.
    turn: u32,
    /// The factions that people play, and that are still in the game.
    pub seats: Vec<Named>,
    /// All is open once the game is over.
    pub ending: Option<Ending>,
}

#[derive(Clone)]
pub struct Ending {
    pub outcome: String,
    /// The best first.
    pub standings: Vec<Standing>,
}

#[derive(Clone)]
pub struct Standing {
    pub faction: Named,
    pub towns: i64,
    pub men: i64,
}

impl Host {
    /// Makes a game in a new folder, and runs the month that brings its factions in.
    pub fn create(
        path: &Path,
        terms: &NewGameOptions,
        content: &Content,
        seed: Seed,
    ) -> Result<Self, Diagnostics> {
        let rules = Rules::load(content, &terms.rules, &[])?;
        let game = world::create(content, rules.into(), terms.width, terms.height, seed)?;
        let people = terms.people.iter().map(|name| (name.as_str(), false));
        let rivals = computer::NAMES.into_iter().take(terms.computers).map(|name| (name, true));
        let newcomer = |(name, is_computer): (&str, bool)| Newcomer {
            name: name.into(),
            is_computer,
            ..Newcomer::default()
        };
        let folder = Folder::open(path)?;
        folder.create(&game)?;
        folder.enrol(&people.chain(rivals).map(newcomer).collect::<Vec<_>>())?;
        folder.turn(Options::default())?;
        folder.mark_told()?;
        Self::open(path)
    }

    pub fn is_game(path: &Path) -> bool {
        [folder::GAME_OUT, folder::GAME_IN].iter().any(|name| path.join(name).is_file())
    }

    pub fn open(path: &Path) -> Result<Self, Diagnostics> {
        let game = folder::latest(path)?;
        let people = game.players().filter(|&id| game[id].computer.is_none());
        let seats: Vec<_> = people.map(|id| game.named_faction(id)).collect();
        let perished = || seats.is_empty().then(|| "No faction of yours is left.".to_owned());
        let ending = |outcome| Ending { outcome, standings: standings(&game) };
        let ending = game.outcome.clone().or_else(perished).map(ending);
        Ok(Self { path: path.to_owned(), rules: game.rules, turn: game.turn, seats, ending })
    }

    /// The seat that play had come round to: the last with orders for this month.
    pub fn seat_reached(&self) -> usize {
        let has_orders = |seat: &Named| self.path.join(format!("orders.{}", seat.number)).exists();
        self.seats.iter().rposition(has_orders).unwrap_or(0)
    }

    /// Runs a month from the orders that have been saved, or else finishes one that was cut short.
    pub fn run_month(&self) -> Result<Self, Diagnostics> {
        let folder = Folder::open(&self.path)?;
        if folder.untold()?.is_none_or(|summary| summary.turn <= self.turn) {
            // Another window may have run this month since we last looked.
            folder.turn(Options { expected: Some(self.turn + 1), ..Options::default() })?;
            folder.mark_told()?;
        }
        Self::open(&self.path)
    }

    /// Orders that carry over get the silver that they need, as they did when they were given.
    pub fn planner(&self, faction: FactionId) -> Result<TurnPlanner, Diagnostics> {
        let mut planner =
            TurnPlanner::under(Archive::open(&self.path, Some(faction))?, self.rules.clone())?;
        if !planner.is_resumed {
            planner.fund_all();
        }
        Ok(planner)
    }
}

fn standings(game: &Game) -> Vec<Standing> {
    let held = game.towns_held();
    let standing = |id| Standing {
        faction: game.named_faction(id),
        towns: held.get(&id).copied().unwrap_or(0),
        men: game.units_of(id).map(|(_, unit)| unit.men(&game.rules)).sum(),
    };
    let mut standings: Vec<_> = game.players().map(standing).collect();
    standings.sort_by_key(|it| std::cmp::Reverse((it.towns, it.men)));
    standings
}
