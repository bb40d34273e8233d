//! `run`: one turn from the `.in` files, for a script that does its own filing.

use std::fs;

use super::month::{Edits, Inputs, Placing};
use super::{
    Command, Folder, GAME_IN, GAME_OUT, Options, PLAYERS_IN, PLAYERS_OUT, Players, Transaction,
    last_turn, players,
};
use crate::atlantis::game::{Date, Game};
use crate::files::{Diagnostic, Diagnostics};

impl Folder {
    /// One turn, from the `.in` files and the orders. It changes none of them.
    pub fn run(&self, options: Options) -> Result<Game, Diagnostics> {
        if !self.has(GAME_IN) && self.has(GAME_OUT) {
            let help = "rename game.out and players.out to .in, or use `duskcast atlantis turn`, which does";
            return Err(Diagnostic::error("there is no game.in").with_help(help).into());
        }
        let old = Game::read(&self.path.join(GAME_OUT)).ok().map(Game::outline);
        let inputs = Inputs::read(&self.path, GAME_IN, PLAYERS_IN, options)?;
        if !options.is_forced {
            self.check_nothing_is_undone(inputs.game.turn + 1, old.as_ref())?;
            check_orders_are_not_later(&inputs, old.as_ref())?;
        }

        let mut placing = Placing::new(Command::Run, self.watch(PLAYERS_IN, &inputs.players_file));
        let edited = placing.watched.iter().find(|file| file.name == PLAYERS_OUT);
        placing.edits.extend(edited.map(|file| self.edits(&file.bytes, &inputs, old.as_ref())));
        let transaction = Transaction::begin(&self.path, GAME_IN, PLAYERS_IN)?;
        last_turn::remember_players(&inputs.players_file, &transaction)?;
        placing.may_be_edited = old.is_some_and(|old| {
            old.turn > inputs.game.turn && !options.is_forced && !last_turn::left_game(&self.path)
        });
        self.play(inputs, placing, transaction, options)
    }

    /// `turn` is the one to be run, and `old` the game that it would replace.
    fn check_nothing_is_undone(&self, turn: u32, old: Option<&Game>) -> Result<(), Diagnostic> {
        let reached = old.map(|old| old.turn).or_else(|| self.turn_of_players_out()).unwrap_or(0);
        // One that `run` made can be made again, since its orders are still here.
        if reached > turn || reached == turn && self.is_filed(turn) {
            let message =
                format!("this would run turn {turn} again, and the game is at turn {reached}");
            let help = "`duskcast atlantis turn` runs the next turn, and `rerun` the last again; \
                        or rename game.out and players.out to .in; or add --force";
            return Err(Diagnostic::error(message).with_help(help));
        }
        let read = |name| fs::read(self.path.join(name)).ok();
        let may_be_edited = |old: &Game| {
            old.is_amended || old.turn + 1 == turn && !last_turn::left_game(&self.path)
        };
        if old.is_some_and(may_be_edited) && read(GAME_OUT) != read(GAME_IN) {
            let fault = Diagnostic::error("this would drop what `edit` has changed in game.out");
            return Err(fault.with_help("rename it to game.in to play on from it, or add --force"));
        }
        Ok(())
    }

    /// What has been added to a `players.out` that this run is about to replace.
    fn edits(&self, edited: &[u8], inputs: &Inputs, old: Option<&Game>) -> Edits {
        let mut originals = vec![players::write(&inputs.game)];
        let is_from_before = self.turn_of_players_out() == Some(inputs.game.turn);
        match old {
            // A script that copies, where others rename, leaves one that players.in came from.
            _ if is_from_before => originals.push(inputs.players.text().to_owned()),
            Some(old) => originals = vec![players::write(old)],
            None => {}
        }
        Edits {
            originals,
            edited: edited.to_vec(),
            lacks_original: !is_from_before && old.is_none(),
        }
    }

    pub(super) fn turn_of_players_out(&self) -> Option<u32> {
        Players::turn_of(&self.path.join(PLAYERS_OUT))
    }
}

/// Once a player has answered a turn's report, the orders that it was run with are gone.
fn check_orders_are_not_later(inputs: &Inputs, old: Option<&Game>) -> Result<(), Diagnostic> {
    let turn = inputs.game.turn + 1;
    let Some(old) = old.filter(|old| old.turn == turn) else { return Ok(()) };
    let mut changed = inputs.orders.received.iter().filter(|file| !file.led_to(old));
    let Some(later) = changed.find(|file| file.turn(&old.rules) == Some(turn + 1)) else {
        return Ok(());
    };
    let message = format!(
        "this would run {} again, and {} is for {}",
        Date::of(turn),
        later.name,
        Date::of(turn + 1)
    );
    let help = "rename game.out and players.out to .in to play on; or use `rerun`; or add --force";
    Err(Diagnostic::error(message).with_help(help))
}
