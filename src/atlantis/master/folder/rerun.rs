//! `rerun`: a filed turn again. All that it replaces is kept.

use std::path::{Path, PathBuf};

use super::month::{Edits, Inputs, Placing};
use super::{
    Command, Folder, GAME_IN, GAME_OUT, Options, OrderFiles, PLAYERS_IN, PLAYERS_OUT, Transaction,
    outputs, players, times,
};
use crate::atlantis::game::Game;
use crate::files::{self, Diagnostic, Diagnostics};

impl Folder {
    /// Runs a filed turn again, by default the last. The game goes on from the new result.
    pub fn rerun(&self, number: Option<u32>, options: Options) -> Result<Game, Diagnostics> {
        let (last, old) = self.last_turn()?;
        let number = number.unwrap_or(last);
        self.check_rerun(number, last, old.as_ref(), options)?;
        if last > 0 && !self.is_filed(last) {
            self.file_last_run(last, number == last, old.as_ref())?;
        }

        let turn_folder = PathBuf::from(number.to_string());
        let inputs = Inputs::read(&self.path.join(&turn_folder), GAME_IN, PLAYERS_IN, options)?;
        let (game, players) = self.newest_names();
        let edited = players::bytes(&self.path.join(players)).unwrap_or_default();
        let mut placing = Placing::new(Command::Rerun, self.watch(players, &edited));
        placing.edits = (number + 1..=last).filter_map(|turn| self.edits_before(turn)).collect();
        placing.edits.push(Edits {
            originals: old
                .as_ref()
                .map(players::write)
                .or_else(|| self.players_before(last))
                .into_iter()
                .collect(),
            edited,
            lacks_original: old.is_none(),
        });

        let transaction = self.begin()?;
        let kept = self.unused(&turn_folder.join("replaced"));
        self.keep_results(number, &kept, &transaction);
        placing.remarks.push(format!("What this replaces is in {}.", kept.display()));
        for name in [game, players].into_iter().filter(|name| self.has(name)) {
            transaction.copy(name, kept.join(name))?;
        }
        if number < last {
            // They answer a report that will not have been.
            for orders in OrderFiles::read(&self.path).received {
                orders.file(&transaction, &kept)?;
                placing.remarks.push(format!("So is {}, which was for a later turn.", orders.name));
            }
            placing.remarks.push(format!("The game is back at turn {number}."));
        }
        placing.remarks.extend(self.set_aside(number + 1, last, &transaction));
        placing.remarks.extend(self.keep_stray_players_in(last, &kept, &transaction)?);
        for (name, out) in [(GAME_IN, GAME_OUT), (PLAYERS_IN, PLAYERS_OUT)] {
            if !self.are_linked(name, out) {
                transaction.copy(turn_folder.join(name), name)?;
            }
        }
        placing.turn_folder = Some(turn_folder);
        self.play(inputs, placing, transaction, options)
    }

    /// The last turn that was run, and the game that it led to unless that is damaged or gone.
    fn last_turn(&self) -> Result<(u32, Option<Game>), Diagnostic> {
        let fault = match super::latest(&self.path) {
            Ok(game) if self.has(GAME_OUT) || !self.is_filed(game.turn + 1) => {
                return Ok((game.turn, Some(game)));
            }
            Ok(game) => return Ok((game.turn + 1, None)),
            Err(fault) => fault,
        };
        let filed = files::entries(&self.path).into_iter().filter_map(|path| {
            path.file_name()?.to_str()?.parse().ok().filter(|&turn| self.is_filed(turn))
        });
        let last = self.turn_of_players_out().max(filed.max());
        last.map(|last| (last, None)).ok_or(fault)
    }

    fn check_rerun(
        &self,
        number: u32,
        last: u32,
        old: Option<&Game>,
        options: Options,
    ) -> Result<(), Diagnostic> {
        if !(self.is_filed(number) || number == last && self.has_inputs_of(last)) {
            let help = "`duskcast atlantis turn` files each turn in a folder named for its number";
            return Err(
                Diagnostic::error(format!("turn {number} is not filed here")).with_help(help)
            );
        }
        let message = match old {
            _ if options.is_forced => return Ok(()),
            _ if number != last => {
                format!("this would take the game from turn {last} to turn {number}")
            }
            Some(old) if old.is_amended => {
                format!("this would drop what `edit` has changed since turn {last}")
            }
            _ => return Ok(()),
        };
        let help =
            format!("add --force if you mean it; the game as it is now is then kept in {number}/");
        Err(Diagnostic::error(message).with_help(help))
    }

    /// Files a turn that came from `run`. If it is to be run again, the orders on top are its own.
    fn file_last_run(
        &self,
        last: u32,
        is_again: bool,
        old: Option<&Game>,
    ) -> Result<(), Diagnostic> {
        let mut orders = OrderFiles::read(&self.path).received;
        orders.retain(|file| is_again || old.is_some_and(|old| file.led_to(old)));
        let transaction = self.begin()?;
        self.file_run(last, &orders, &transaction)?;
        transaction.commit()
    }

    /// The edits that a filed turn took in.
    fn edits_before(&self, turn: u32) -> Option<Edits> {
        let edited = players::bytes(&self.path.join(turn.to_string()).join(PLAYERS_IN)).ok()?;
        Some(Edits { originals: vec![self.players_before(turn)?], edited, lacks_original: false })
    }

    fn keep_results(&self, turn: u32, kept: &Path, transaction: &Transaction) {
        let turn_folder = PathBuf::from(turn.to_string());
        for name in
            outputs::found_in(&self.path.join(&turn_folder)).into_iter().chain([times::name(turn)])
        {
            transaction.put_away(turn_folder.join(&name), kept.join(&name));
        }
    }
}
