//! `turn`: each turn's inputs and reports are filed in a folder named for its number.

use std::fs;
use std::path::{Path, PathBuf};

use super::month::{Inputs, Placing};
use super::order_files::{self, Received};
use super::{
    Command, Folder, GAME_IN, GAME_OUT, Options, PLAYERS_IN, PLAYERS_OUT, Transaction, last_turn,
    latest, newest_game, newest_players, outputs, times,
};
use crate::atlantis::game::Game;
use crate::files::{self, Diagnostic, Diagnostics};

impl Folder {
    /// Runs the next turn from the newest files, and files it. Its orders are used up.
    pub fn turn(&self, options: Options) -> Result<Game, Diagnostics> {
        let game = newest_game(&self.path);
        let players = newest_players(&self.path);
        self.check_game_is_there()?;
        if !self.has(game) {
            latest(&self.path)?;
        }
        let mut inputs = Inputs::read(&self.path, game, players, options)
            .map_err(|faults| self.with_way_out(&faults))?;
        let last = inputs.game.turn;
        let turn = last + 1;
        check_expected(turn, options)?;

        let turn_folder = PathBuf::from(turn.to_string());
        let mut placing = Placing::new(Command::Turn, self.watch(players, &inputs.players_file));
        let transaction = self.begin()?;
        let is_in_the_way =
            inputs.orders.received.iter().any(|it| self.has(turn_folder.join(&it.name)));
        let last_aside = if is_in_the_way { turn } else { last };
        placing.remarks.extend(self.set_aside(turn, last_aside, &transaction));
        placing.remarks.extend(self.file_plain_run(&mut inputs, &transaction)?);
        let kept = turn_folder.join("replaced");
        placing.remarks.extend(self.keep_stray_players_in(last, &kept, &transaction)?);

        transaction.copy(game, turn_folder.join(GAME_IN))?;
        transaction.write(turn_folder.join(PLAYERS_IN), &inputs.players_file)?;
        if game == GAME_OUT && !self.are_linked(GAME_IN, GAME_OUT) {
            transaction.copy(game, GAME_IN)?;
        }
        if players == PLAYERS_OUT && !self.are_linked(PLAYERS_IN, PLAYERS_OUT) {
            transaction.write(PLAYERS_IN, &inputs.players_file)?;
        }
        inputs.orders.received.iter().try_for_each(|file| file.file(&transaction, &turn_folder))?;
        placing.turn_folder = Some(turn_folder);
        self.play(inputs, placing, transaction, options)
    }

    /// Without `game.out`, the `game.in` of the turn before would be taken for the newest.
    fn check_game_is_there(&self) -> Result<(), Diagnostic> {
        let Some(turn) = self.turn_of_players_out().filter(|_| !self.has(GAME_OUT)) else {
            return Ok(());
        };
        let command = match Game::turn_in(&self.path.join(GAME_IN)) {
            Some(reached) if reached >= turn => return Ok(()),
            _ if self.is_filed(turn) => "rerun",
            _ if self.has_inputs_of(turn) => "run",
            _ => return Ok(()),
        };
        let help = format!("`duskcast atlantis {command}` makes it again from that turn's files");
        Err(Diagnostic::error(format!("the game.out of turn {turn} is missing")).with_help(help))
    }

    /// A damaged `game.out` can be made again from the turn that is filed.
    fn with_way_out(&self, faults: &Diagnostics) -> Diagnostics {
        let is_filed = self.turn_of_players_out().is_some_and(|turn| self.is_filed(turn));
        let advised = |fault: Diagnostic| match fault.file() {
            Some(file)
                if is_filed && file.ends_with(GAME_OUT) && fault.message().contains("damaged") =>
            {
                fault.with_help(
                    "`duskcast atlantis rerun` makes it again from the last turn's files",
                )
            }
            _ => fault,
        };
        faults.iter().cloned().map(advised).collect()
    }

    /// Files the last turn if it came from `run`. Orders that it used are not used again.
    fn file_plain_run(
        &self,
        inputs: &mut Inputs,
        transaction: &Transaction,
    ) -> Result<Vec<String>, Diagnostic> {
        let game = &inputs.game;
        if game.turn == 0 || self.is_filed(game.turn) {
            return Ok(Vec::new());
        }
        let used: Vec<_> =
            inputs.orders.received.extract_if(.., |file| file.led_to(game)).collect();
        let players = last_turn::players_of(&self.path, game.turn);
        self.file_run(game.turn, players.as_deref(), &used, transaction)?;
        let recovered = self.file_set_aside_orders(game, &used, transaction)?;
        let remark = |file: &Received| {
            format!("{} was last turn's, and is filed in {}.", file.name, game.turn)
        };
        Ok(used.iter().map(remark).chain(recovered).collect())
    }

    /// Files a turn that came from `run`, from what lies on top. Any `players` stand for `players.in`.
    pub(super) fn file_run(
        &self,
        turn: u32,
        players: Option<&[u8]>,
        orders: &[Received],
        transaction: &Transaction,
    ) -> Result<(), Diagnostic> {
        let turn_folder = PathBuf::from(turn.to_string());
        if self.has_inputs_of(turn) {
            transaction.copy(GAME_IN, turn_folder.join(GAME_IN))?;
            let filed = turn_folder.join(PLAYERS_IN);
            match players {
                Some(bytes) => transaction.write_copy(PLAYERS_IN.as_ref(), bytes, &filed)?,
                None => transaction.copy(PLAYERS_IN, filed)?,
            }
        }
        let reports = outputs::found_in(&self.path).into_iter();
        for name in reports.filter(|name| self.path.join(name).is_file()) {
            transaction.copy(&name, turn_folder.join(&name))?;
        }
        let newspapers = times::newspapers(&self.path, None);
        if let Some((_, name)) = newspapers.iter().find(|(of, _)| *of == turn) {
            transaction.copy(name, turn_folder.join(times::name(turn)))?;
        }
        // A script may have filed some of them already.
        let is_free = |file: &Received| !self.has(turn_folder.join(&file.name));
        let spare = self.unused(&turn_folder.join("orders"));
        orders.iter().try_for_each(|file| {
            file.file(transaction, if is_free(file) { &turn_folder } else { &spare })
        })
    }

    /// Files the orders that led to `game`, where the client has put the next month's in their place.
    pub(super) fn file_set_aside_orders(
        &self,
        game: &Game,
        on_top: &[Received],
        transaction: &Transaction,
    ) -> Result<Vec<String>, Diagnostic> {
        let mut remarks = Vec::new();
        for (faction, Received { name, .. }) in order_files::set_aside_from(&self.path, game) {
            let filed = Path::new(&game.turn.to_string()).join(format!("orders.{faction}"));
            if !self.has(&filed) && on_top.iter().all(|file| file.faction != faction) {
                transaction.copy(&name, &filed)?;
                remarks.push(format!(
                    "{name} was turn {}'s, and is filed as {}.",
                    game.turn,
                    filed.display()
                ));
            }
        }
        Ok(remarks)
    }

    /// Keeps a `players.in` that was edited when `players.out` was the one to edit.
    pub(super) fn keep_stray_players_in(
        &self,
        last: u32,
        kept: &Path,
        transaction: &Transaction,
    ) -> Result<Option<String>, Diagnostic> {
        let read = |name: &Path| fs::read(self.path.join(name)).ok();
        let Some(bytes) = read(PLAYERS_IN.as_ref()) else { return Ok(None) };
        let copies = [Path::new(&last.to_string()).join(PLAYERS_IN), PLAYERS_OUT.into()];
        let has_copy = copies.iter().any(|copy| read(copy).as_ref() == Some(&bytes));
        let is_as_run = last_turn::players_of(&self.path, last).is_none_or(|run| run == bytes);
        let is_being_filed = is_as_run && !self.is_filed(last) && self.has_inputs_of(last);
        if has_copy || is_being_filed || !self.has(PLAYERS_OUT) {
            return Ok(None);
        }
        let kept = kept.join(PLAYERS_IN);
        transaction.write(&kept, &bytes)?;
        Ok(Some(format!(
            "players.in was unlike any filed copy, and was not used. It is kept as {}. Edits go in players.out.",
            kept.display()
        )))
    }

    /// Whether the `.in` files on top are those that this turn was run from.
    pub(super) fn has_inputs_of(&self, turn: u32) -> bool {
        self.has(PLAYERS_IN)
            && Game::turn_in(&self.path.join(GAME_IN))
                .is_some_and(|it| it.checked_add(1) == Some(turn))
    }

    pub(super) fn is_filed(&self, turn: u32) -> bool {
        self.path.join(turn.to_string()).join(GAME_IN).exists()
    }

    /// Moves the folders of turns that are about to be played anew: these, and any that follow on.
    pub(super) fn set_aside(
        &self,
        first: u32,
        last: u32,
        transaction: &Transaction,
    ) -> Vec<String> {
        let turns = (first..).take_while(|&turn| turn <= last || self.is_filed(turn));
        let set_aside = |turn: u32| {
            let aside = self.unused(Path::new(&format!("{turn}-undone")));
            transaction.put_away(turn.to_string(), &aside);
            format!("What was in {turn} is in {}.", aside.display())
        };
        turns.filter(|turn| self.has(turn.to_string())).map(set_aside).collect()
    }

    /// `name`, or else that with the first number after it that is free.
    pub(super) fn unused(&self, name: &Path) -> PathBuf {
        let numbered = (2..).map(|number| PathBuf::from(format!("{}-{number}", name.display())));
        files::first_free(&self.path, std::iter::once(name.to_owned()).chain(numbered))
    }
}

fn check_expected(turn: u32, options: Options) -> Result<(), Diagnostic> {
    let message = match options.expected {
        Some(expected) if expected < turn => format!("turn {expected} has been run already"),
        Some(expected) if expected > turn => format!("turn {expected} is not due yet"),
        _ => return Ok(()),
    };
    Err(Diagnostic::error(format!("{message}: the next is turn {turn}")))
}
