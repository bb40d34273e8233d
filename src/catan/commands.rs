//! `duskcast catan`.

use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;

use crate::catan;
use crate::catan::printing::{self, Output};
use crate::catan::screens::Catan;
use crate::catan::{Board, Config, Deal, NoBoard, Resource, Verdict};
use crate::launch::format::Format;
use crate::launch::{Globals, NotFound, note};
use crate::random::Seed;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Deal a Catan board; needs no terminal
    Catan(Args),
}

impl Command {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        match self {
            Self::Catan(args) => run(args, globals),
        }
    }

    /// Whether `--force` can mean anything to it.
    pub fn may_replace_files(&self) -> bool {
        true
    }
}

#[derive(clap::Args)]
pub struct Args {
    /// A configuration file, or a built-in board: base, six (5-6 players) or sea; with none, the scene opens
    #[arg(short, long, value_name = "CONFIG")]
    config: Option<PathBuf>,
    #[command(flatten)]
    pictures: printing::Args,
    /// How many boards to deal, from --seed upward
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..), requires = "config")]
    count: u32,
    /// Make each board the best of this many seeds
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..), requires = "config")]
    best_of: u32,
    /// How long the search for one seed may stay undecided
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = printing::above_zero, requires = "config")]
    time_limit: f64,
    /// What to print
    #[arg(long, default_value = "text", requires = "config")]
    format: Format,
}

#[derive(Serialize)]
struct Report<'a> {
    seed: Seed,
    columns: &'a [i32],
    hexes: Vec<HexReport>,
    ports: Vec<PortReport>,
    score: f64,
    broken: Vec<&'static str>,
    ports_left_out: usize,
}

#[derive(Serialize)]
struct HexReport {
    col: i32,
    row: i32,
    tile: &'static str,
    chit: Option<u8>,
}

#[derive(Serialize)]
struct PortReport {
    col: i32,
    row: i32,
    side: &'static str,
    resource: &'static str,
}

fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    let printing = args.pictures.printing()?;
    let output = args.pictures.output(args.count, args.format, globals)?;
    let Some(name) = &args.config else {
        let setup = globals.setup(None)?;
        return globals.play(Catan::open(&setup, printing)?, &setup.settings, "catan -c base");
    };
    let config = Config::load(&globals.content(None)?, name)?;
    let first = globals.seed().unwrap_or_else(Seed::draw);
    for index in 0..args.count {
        let seed = Seed(first.0.wrapping_add(u64::from(index) * u64::from(args.best_of)));
        let (deal, verdict) = best(&config, seed, &args).map_err(not_found)?;
        if !output.as_ref().is_some_and(Output::is_standard_output) {
            args.format.print(&report(&deal, &verdict), || {
                let gap = if index == 0 { "" } else { "\n" };
                format!("{gap}{}\n{}", deal.board.drawing(), summary(&deal.board, &verdict))
            })?;
        }
        if deal.ports_left_out > 0 {
            let placed = deal.board.ports.len();
            let wanted = placed + deal.ports_left_out;
            note(&format!("warning: the coasts have room for only {placed} of the {wanted} ports"));
        }
        if let Some(output) = &output {
            output.save(&printing, &deal.board, &verdict)?;
        }
    }
    Ok(())
}

/// The best board of `--best-of` seeds from `first`. It shows its own seed, which deals it alone.
fn best(config: &Config, first: Seed, args: &Args) -> Result<(Deal, Verdict), NoBoard> {
    let limit = Duration::try_from_secs_f64(args.time_limit).unwrap_or(Duration::MAX);
    let judged = |nth: u32| {
        let deal = catan::deal(config, Seed(first.0.wrapping_add(nth.into())), &[], limit)?;
        let verdict = catan::judge(config, &deal.board);
        Ok((deal, verdict))
    };
    (1..args.best_of).try_fold(judged(0)?, |best, nth| match judged(nth) {
        Ok(other) if other.1.beats(&best.1) => Ok(other),
        Ok(_) | Err(NoBoard::OutOfTime) => Ok(best),
        Err(error) => Err(error),
    })
}

fn not_found(why: NoBoard) -> NotFound {
    match why {
        NoBoard::Impossible(_) => NotFound::Impossible(why.to_string()),
        NoBoard::OutOfTime => NotFound::OutOfTime(why.to_string()),
    }
}

fn report<'a>(deal: &'a Deal, verdict: &Verdict) -> Report<'a> {
    let board = &deal.board;
    let hexes = board.spots.iter().map(|spot| HexReport {
        col: spot.hex.q,
        row: spot.row,
        tile: spot.tile.name(),
        chit: spot.chit.map(|chit| chit.0),
    });
    let ports = board.ports.iter().map(|port| PortReport {
        col: port.hex.q,
        row: board.spot(port.hex).map_or(0, |spot| spot.row),
        side: port.side.name(),
        resource: port.resource.map_or("?", Resource::name),
    });
    Report {
        seed: board.seed,
        columns: &board.columns,
        hexes: hexes.collect(),
        ports: ports.collect(),
        score: verdict.score,
        broken: verdict.broken.iter().map(|(rule, _)| rule.name()).collect(),
        ports_left_out: deal.ports_left_out,
    }
}

fn summary(board: &Board, verdict: &Verdict) -> String {
    let pips = Resource::ALL.map(|kind| format!("{} {}", kind.name(), verdict.pips[kind as usize]));
    let broken = verdict
        .broken
        .iter()
        .map(|(rule, _)| format!("broken: {rule}, which asks for {}\n", rule.meaning()));
    let broken: String = broken.collect();
    format!("seed {}, score {:.3}\npips: {}\n{broken}", board.seed, verdict.score, pips.join(", "))
}
