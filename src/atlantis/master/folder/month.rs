//! One turn, from the files that go into it to those that are staged.

use std::path::{Path, PathBuf};

use super::order_files::Chosen;
use super::outputs::ReportWriter;
use super::players::Applied;
use super::{
    Command, FileAsRead, Folder, GAME_IN, Options, OrderFiles, Players, Summary, Transaction,
    edits, last_turn, newest_game, outputs, players, times,
};
use crate::atlantis::game::{Date, Game, Status};
use crate::atlantis::report::{News, Reporter};
use crate::atlantis::{computer, parallel, turn};
use crate::english::listed;
use crate::files::{Diagnostic, Diagnostics, Text};

const RERUN: &str =
    "This turn has been run again. This report replaces the one that was sent before.";

/// Everything that a turn depends on.
pub struct Inputs {
    pub game: Game,
    pub players: Players,
    /// The players file, as it was read.
    pub players_file: Vec<u8>,
    pub orders: OrderFiles,
}

/// How a turn's results go in among what is in the folder.
pub struct Placing {
    pub command: Command,
    /// Where copies of the reports go, if the turn is filed.
    pub turn_folder: Option<PathBuf>,
    /// Edits to the players file that are for a later turn than this.
    pub edits: Vec<Edits>,
    /// The players files as they were read. What is edited in them while the turn runs is kept too.
    pub watched: Vec<FileAsRead>,
    pub remarks: Vec<String>,
    /// An earlier result of this turn may hold edits, and so may be replaced only by its equal.
    pub may_be_edited: bool,
}

/// The lines of `edited` that are in none of the `originals`.
pub struct Edits {
    pub originals: Vec<String>,
    pub edited: Vec<u8>,
    /// The file that was edited cannot be made again, so this turn's own counts as an original too.
    pub lacks_original: bool,
}

impl Inputs {
    pub fn read(
        folder: &Path,
        game: &str,
        players: &str,
        options: Options,
    ) -> Result<Self, Diagnostics> {
        options.tell("Reading the game");
        let path = folder.join(players);
        let read_players = || {
            let bytes = players::bytes(&path)?;
            Players::parse(Text::decode(&path, &bytes)?).map(|players| (players, bytes))
        };
        let (game, (players, orders)) = Game::read_beside(&folder.join(game), &|rules| {
            let players = read_players();
            let orders = OrderFiles::read(folder);
            rules.wait().iter().for_each(|rules| orders.parse_ahead(rules));
            (players, orders)
        });
        let game = game.map_err(Diagnostics::from);
        let (game, (players, players_file)) = Diagnostics::both(game, players)?;
        Ok(Self { game, players, players_file, orders })
    }
}

impl Placing {
    pub fn new(command: Command, watched: Vec<FileAsRead>) -> Self {
        Self {
            command,
            turn_folder: None,
            edits: Vec::new(),
            watched,
            remarks: Vec::new(),
            may_be_edited: false,
        }
    }
}

impl Folder {
    /// Runs the turn, and puts all that comes out of it in place along with what is staged already.
    pub(super) fn play(
        &self,
        inputs: Inputs,
        mut placing: Placing,
        transaction: Transaction,
        options: Options,
    ) -> Result<Game, Diagnostics> {
        let Inputs { mut game, players, players_file, orders } = inputs;
        let first_newcomer = game.last_faction.0 + 1;
        let Applied { decrees, remarks } = players.apply(&mut game)?;
        placing.remarks.extend(remarks);
        if game.status == Status::Finished {
            let fault = Diagnostic::error("this game is finished").in_file(players.path());
            return Err(fault.with_help("to play on, set `GameStatus: Running`").into());
        }

        options.tell("Reading the orders");
        computer::catch_up(&mut game);
        let mut chosen = orders.choose(&mut game)?;

        options.tell("Running the turn");
        let turn_folder = placing.turn_folder.clone();
        let writer = ReportWriter::new(&game, turn_folder.as_deref(), &transaction, options);
        let expected = writer.expected(&game);
        let (mut news, ()) = parallel::both(
            || turn::run_with(&mut game, std::mem::take(&mut chosen.orders), decrees),
            &|| writer.prepare(&expected),
        );
        news.notices.extend((placing.command == Command::Rerun).then(|| RERUN.to_owned()));
        let census = computer::think(&mut game, &mut news);
        game.is_amended = false;
        if placing.may_be_edited {
            self.check_is_same(&game)?;
        }

        let reporter = Reporter::with(&game, &news, census);
        let stage_the_rest = || {
            self.stage_times(&game, &news, &mut placing, &transaction)?;
            let played = players::write(&game).into_bytes();
            let played = edits::carry_comments(&players_file, first_newcomer, &played);
            stage_players(played, &mut placing, &transaction)?;

            let mut lines = summarise(&game, &news, chosen);
            lines.extend(placing.remarks.into_iter().chain(game.outcome.clone()));
            Summary { command: placing.command, turn: game.turn, lines }.stage(&transaction)?;
            writer.write(&reporter)
        };
        let (reports, saved) =
            parallel::both(stage_the_rest, &|| last_turn::stage_game(&game, &transaction));
        let reports = saved.and(reports)?;
        if turn_folder.is_some() {
            self.discard_old_reports(&reports, &transaction);
        }
        transaction.commit()?;

        options.leak_if_exiting(reporter);
        options.leak_if_exiting(news);
        Ok(game)
    }

    fn check_is_same(&self, new: &Game) -> Result<(), Diagnostic> {
        let old = Game::read(&self.path.join(newest_game(&self.path)))?;
        if old.to_bytes()? == new.to_bytes()? {
            return Ok(());
        }
        let message =
            "this would change game.out, which may hold what `edit` has changed since its turn";
        let help =
            "it was written by an older duskcast, or changed by hand; add --force to replace it";
        Err(Diagnostic::error(message).with_help(help))
    }

    /// The newspaper takes the place of older ones, and never of an article.
    fn stage_times(
        &self,
        game: &Game,
        news: &News,
        placing: &mut Placing,
        transaction: &Transaction,
    ) -> Result<(), Diagnostic> {
        let text = news.times(game);
        times::remember(&text, transaction)?;

        let mut old = times::newspapers(&self.path, Some(&text));
        old.retain(|&(turn, _)| turn == game.turn || placing.turn_folder.is_some());
        let name = times::name(game.turn);
        if self.has(&name) && old.iter().all(|(_, old)| *old != name) {
            placing.remarks.push(format!(
                "{} is not this turn's newspaper, and is kept. The newspaper has a number over a million.",
                name.display()
            ));
        }
        old.into_iter().for_each(|(_, old)| transaction.discard(old));

        transaction.write_newspaper(&name, text.as_bytes())?;
        let filed = placing.turn_folder.as_ref().map(|turn_folder| turn_folder.join(&name));
        filed.map_or(Ok(()), |filed| transaction.write_newspaper(&filed, text.as_bytes()))
    }

    /// The new reports replace all the old on top, so that none is mailed twice.
    fn discard_old_reports(&self, reports: &[PathBuf], transaction: &Transaction) {
        for old in outputs::found_in(&self.path).into_iter().filter(|old| !reports.contains(old)) {
            transaction.discard(old);
        }
    }

    /// The players file that the game in a turn's folder came with, before any edit.
    pub(super) fn players_before(&self, turn: u32) -> Option<String> {
        let game = Game::read(&self.path.join(turn.to_string()).join(GAME_IN)).ok()?;
        Some(players::write(&game))
    }
}

fn stage_players(
    played: Vec<u8>,
    placing: &mut Placing,
    transaction: &Transaction,
) -> Result<(), Diagnostic> {
    let mut players = played.clone();
    for Edits { originals, edited, lacks_original } in &placing.edits {
        let mut originals: Vec<_> = originals.iter().map(String::as_bytes).collect();
        originals.extend(lacks_original.then_some(&played[..]));
        players = edits::carry(&originals, edited, &players);
    }
    if players != played {
        let remark = "The sign-ups and other edits that were in players.out are in it still.";
        placing.remarks.push(remark.into());
    }
    transaction.write_players(&players, &placing.watched)
}

fn summarise(game: &Game, news: &News, chosen: Chosen) -> Vec<String> {
    let mut lines = vec![format!(
        "Turn {}, {}. Players: {}. Their units: {}. Battles: {}. Errors in orders: {}.",
        game.turn,
        Date::of(game.turn),
        game.players().count(),
        game.units.iter().filter(|(_, unit)| unit.faction.is_player()).count(),
        news.battles.len(),
        news.inboxes.values().map(|inbox| inbox.errors.len()).sum::<usize>()
    )];

    let unheard = game.players().filter(|&id| game[id].last_orders < game.turn);
    let (refused, silent): (Vec<_>, Vec<_>) = unheard.partition(|id| chosen.names.contains_key(id));
    lines.extend(
        (!silent.is_empty()).then(|| format!("No orders from: {}.", listed(silent, "and"))),
    );
    lines.extend(remark_on_passwords(game));
    lines.extend(chosen.remarks);
    lines.extend(refused.iter().filter_map(|id| {
        let why = &news.inboxes.get(id)?.errors.first()?.text;
        Some(format!("{} was refused. {why}", chosen.names[id]))
    }));
    lines.extend(news.ended.iter().map(|(id, faction)| {
        format!("{} ({id}) has left the game. report.{id} is its last.", faction.name)
    }));
    lines
}

fn remark_on_passwords(game: &Game) -> Option<String> {
    let people = game.players().filter(|&id| game[id].computer.is_none());
    let open: Vec<_> = people.filter(|&id| game[id].password.is_none()).collect();
    (!open.is_empty())
        .then(|| format!("No password, so anyone can send orders for: {}.", listed(open, "and")))
}
