//! `rerun`: a filed turn again. All that it replaces is kept.

use std::path::{Path, PathBuf};

use super::month::{Edits, Inputs, Placing};
use super::{
    Command, Folder, GAME_IN, GAME_OUT, Options, OrderFiles, PLAYERS_IN, PLAYERS_OUT, Transaction,
    last_turn, newest_game, newest_players, outputs, players, times,
};
use crate::atlantis::game::{Date, Game};
use crate::files::{self, Diagnostic, Diagnostics};

impl Folder {
    /// Runs a filed turn again, by default the last. The game goes on from the new result.
    pub fn rerun(&self, number: Option<u32>, options: Options) -> Result<Game, Diagnostics> {
        let (last, old) = self.last_turn()?;
        let number = number.unwrap_or(last);
        self.check_rerun(number, last, old.as_ref(), options)?;
        let mut remarks = Vec::new();
        if last > 0 && !self.is_filed(last) {
            remarks = self.file_last_run(last, number == last, old.as_ref())?;
        }

        let turn_folder = PathBuf::from(number.to_string());
        let mut inputs = Inputs::read(&self.path.join(&turn_folder), GAME_IN, PLAYERS_IN, options)?;
        let game = newest_game(&self.path);
        let players = newest_players(&self.path);
        let edited = players::bytes(&self.path.join(players)).unwrap_or_default();
        let mut placing = Placing::new(Command::Rerun, self.watch(players, &edited));
        placing.remarks = remarks;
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
        placing.may_be_edited =
            old.is_some() && !options.is_forced && !last_turn::left_game(&self.path);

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
        } else {
            placing.remarks.extend(self.take_late_orders(
                &mut inputs,
                &turn_folder,
                &transaction,
            )?);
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

    /// The last turn that was run, and an outline of the game that it led to unless that is damaged or gone.
    fn last_turn(&self) -> Result<(u32, Option<Game>), Diagnostic> {
        let fault = match super::latest(&self.path) {
            Ok(game) if self.has(GAME_OUT) || !self.is_filed(game.turn + 1) => {
                return Ok((game.turn, Some(game.outline())));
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

    /// Files a turn that came from `run`. If it is to be run again, the files on top are its own,
    /// but for orders that are stamped for a later turn.
    fn file_last_run(
        &self,
        last: u32,
        is_again: bool,
        old: Option<&Game>,
    ) -> Result<Vec<String>, Diagnostic> {
        let mut orders = OrderFiles::read(&self.path).received;
        if is_again {
            let rules = Game::read(&self.path.join(GAME_IN))?.rules;
            orders.retain(|file| file.turn(&rules).is_none_or(|turn| turn <= last));
        } else {
            orders.retain(|file| old.is_some_and(|old| file.led_to(old)));
        }
        let changed = orders.iter().filter(|file| old.is_some_and(|old| !file.led_to(old)));
        let mut remarks: Vec<_> = changed
            .map(|file| format!("{} is new since turn {last}, and is filed with it.", file.name))
            .collect();

        let players = last_turn::players_of(&self.path, last).filter(|_| !is_again);
        let transaction = self.begin()?;
        self.file_run(last, players.as_deref(), &orders, &transaction)?;
        if let Some(old) = old {
            remarks.extend(self.file_set_aside_orders(old, &orders, &transaction)?);
        }
        transaction.commit()?;
        Ok(remarks)
    }

    /// Adds the orders on top that are stamped for this turn, from factions that have none filed.
    /// Every file on top gets a remark.
    fn take_late_orders(
        &self,
        inputs: &mut Inputs,
        turn_folder: &Path,
        transaction: &Transaction,
    ) -> Result<Vec<String>, Diagnostic> {
        let turn = inputs.game.turn + 1;
        let filed = &mut inputs.orders.received;
        let heard: Vec<_> = filed.iter().map(|file| file.faction).collect();
        let way_in = format!("To use it in this turn, move it into {turn}/ and use `rerun`.");

        let mut remarks = Vec::new();
        for file in OrderFiles::read(&self.path).received {
            let name = file.name.clone();
            remarks.push(match file.turn(&inputs.game.rules) {
                Some(stamped) if stamped != turn => {
                    format!("{name} is for {}, and was not used.", Date::of(stamped))
                }
                Some(_) if heard.contains(&file.faction) => {
                    format!(
                        "{name} was not used, since {turn}/ has that faction's orders. {way_in}"
                    )
                }
                Some(_) => {
                    file.file(transaction, turn_folder)?;
                    filed.push(file);
                    format!("{name} is for {}, so it is filed in {turn}.", Date::of(turn))
                }
                None => {
                    format!("{name} was not used, and waits for {}. {way_in}", Date::of(turn + 1))
                }
            });
        }
        Ok(remarks)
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
