//! `turn` and `rerun`: each turn's inputs and reports are filed in a folder named for its number.

use std::path::{Path, PathBuf};

use super::{
    Folder, GAME_IN, GAME_OUT, Inputs, Options, PLAYERS_IN, PLAYERS_OUT, Summary, Transaction,
    is_output, latest,
};
use crate::atlantis::game::Game;
use crate::atlantis::orders::read_mail;
use crate::files::{self, Diagnostic, Diagnostics};
use crate::random::stable_hash;

const RERUN: &str =
    "This turn has been run again. This report replaces the one that was sent before.";

impl Folder {
    /// Runs the next turn from the newest files, and files it. Its orders are used up.
    pub fn turn(&self, options: Options) -> Result<Summary, Diagnostics> {
        let name = |out, input| if self.path.join(out).exists() { out } else { input };
        let (game, players) = (name(GAME_OUT, GAME_IN), name(PLAYERS_OUT, PLAYERS_IN));
        if !self.path.join(game).exists() {
            latest(&self.path)?;
        }
        let mut inputs = Inputs::read(&self.path, game, players, options)?;
        let transaction = Transaction::begin(&self.path)?;
        let remarks = self.file_plain_run(&mut inputs, &transaction)?;

        let shelf = PathBuf::from((inputs.game.turn + 1).to_string());
        self.set_aside_from(inputs.game.turn + 1, &transaction);
        for (from, to) in [(game, GAME_IN), (players, PLAYERS_IN)] {
            transaction.copy(from, shelf.join(to))?;
            transaction.copy(from, to)?;
        }
        for orders in inputs.orders.values().filter_map(|path| path.file_name()) {
            transaction.put_away(orders, shelf.join(orders));
        }
        let mut summary = self.play_filed(inputs, &transaction, &shelf, options, None)?;
        summary.remarks.extend(remarks);
        transaction.commit()?;
        Ok(summary)
    }

    /// Runs a filed turn again, by default the last. The game goes on from the new result.
    pub fn rerun(&self, number: Option<u32>, options: Options) -> Result<Summary, Diagnostics> {
        let game = latest(&self.path)?;
        let number = number.unwrap_or(game.turn);
        if number == game.turn && !self.is_filed(number) && self.has_inputs_of(&game) {
            let orders = super::numbered(&self.path, "orders");
            let transaction = Transaction::begin(&self.path)?;
            self.file_outputs(&game, orders.values(), &transaction)?;
            transaction.commit()?;
        }
        if !self.is_filed(number) {
            let help = "`duskcast atlantis turn` files each turn in a folder named for its number";
            return Err(Diagnostic::error(format!("turn {number} is not filed here"))
                .with_help(help)
                .into());
        }
        let shelf = PathBuf::from(number.to_string());
        let inputs = Inputs::read(&self.path.join(&shelf), GAME_IN, PLAYERS_IN, options)?;
        let transaction = Transaction::begin(&self.path)?;

        let kept = self.unused(&shelf.join("replaced"));
        for name in outputs(&self.path.join(&shelf)) {
            transaction.put_away(shelf.join(&name), kept.join(&name));
        }
        for name in [GAME_OUT, PLAYERS_OUT].into_iter().filter(|name| self.path.join(name).exists())
        {
            transaction.copy(name, kept.join(name))?;
        }
        self.set_aside_from(number + 1, &transaction);
        for name in [GAME_IN, PLAYERS_IN] {
            transaction.copy(shelf.join(name), name)?;
        }
        let mut summary = self.play_filed(inputs, &transaction, &shelf, options, Some(RERUN))?;
        summary.remarks.push(format!("What this replaces is in {}. Make again any edits to game.out or players.out since the turn.", kept.display()));
        if number < game.turn {
            summary.remarks.push(format!(
                "The game is back at turn {number}. Later turns are in folders named N-undone."
            ));
        }
        transaction.commit()?;
        Ok(summary)
    }

    /// The new reports replace all the old on top, so that none is mailed twice, and go on `shelf` too.
    fn play_filed(
        &self,
        inputs: Inputs,
        transaction: &Transaction,
        shelf: &Path,
        options: Options,
        notice: Option<&str>,
    ) -> Result<Summary, Diagnostics> {
        let before = transaction.len();
        let summary = inputs.play(transaction, options, notice)?;
        let written = transaction.destinations(before);
        for old in outputs(&self.path).into_iter().filter(|old| !written.contains(old)) {
            transaction.discard(old);
        }
        for name in written.iter().filter(|name| is_output(name)) {
            transaction.twin(name, shelf.join(name))?;
        }
        Ok(summary)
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
        let used = inputs.orders.iter().filter(|&(id, path)| {
            let hash = read_mail(path).ok().map(|text| stable_hash(text.as_str().bytes()));
            hash.is_some()
                && game.factions.get(id).is_some_and(|faction| faction.orders_hash == hash)
        });
        let used: Vec<_> = used.map(|(&id, path)| (id, path.clone())).collect();
        self.file_outputs(game, used.iter().map(|(_, path)| path), transaction)?;
        inputs.orders.retain(|id, _| used.iter().all(|(old, _)| old != id));
        let remark = |(id, _): &(_, _)| {
            format!("orders.{id} was last turn's, and is filed in {}.", game.turn)
        };
        Ok(used.iter().map(remark).collect())
    }

    /// Files the turn that led to `game`, from what lies on top.
    fn file_outputs<'p>(
        &self,
        game: &Game,
        orders: impl Iterator<Item = &'p PathBuf>,
        transaction: &Transaction,
    ) -> Result<(), Diagnostic> {
        let shelf = PathBuf::from(game.turn.to_string());
        let has_inputs = self.has_inputs_of(game);
        let inputs = [GAME_IN, PLAYERS_IN].map(PathBuf::from).into_iter().filter(|_| has_inputs);
        for name in inputs.chain(outputs(&self.path)) {
            transaction.copy(&name, shelf.join(&name))?;
        }
        for name in orders.filter_map(|path| path.file_name()) {
            transaction.put_away(name, shelf.join(name));
        }
        Ok(())
    }

    /// Whether the `.in` files on top are those that `game` came from.
    fn has_inputs_of(&self, game: &Game) -> bool {
        self.path.join(PLAYERS_IN).exists()
            && Game::read(&self.path.join(GAME_IN)).is_ok_and(|before| before.turn + 1 == game.turn)
    }

    fn is_filed(&self, turn: u32) -> bool {
        self.path.join(turn.to_string()).join(GAME_IN).exists()
    }

    /// Moves the folders of turns that are about to be played anew.
    fn set_aside_from(&self, first: u32, transaction: &Transaction) {
        for turn in (first..).take_while(|&turn| self.is_filed(turn)) {
            transaction
                .put_away(turn.to_string(), self.unused(Path::new(&format!("{turn}-undone"))));
        }
    }

    /// `name`, or else that with the first number after it that is free.
    fn unused(&self, name: &Path) -> PathBuf {
        let numbered = (2..).map(|number| PathBuf::from(format!("{}-{number}", name.display())));
        let mut names = std::iter::once(name.to_owned()).chain(numbered);
        names.find(|name| !self.path.join(name).exists()).unwrap_or_default()
    }
}

/// The names of the reports, templates and times in a folder.
fn outputs(folder: &Path) -> Vec<PathBuf> {
    let names =
        files::entries(folder).into_iter().filter_map(|path| path.file_name().map(PathBuf::from));
    names.filter(|name| is_output(name)).collect()
}
