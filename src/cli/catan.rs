//! `duskcast catan`.

use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;

use super::{Globals, Usage, note, print};
use crate::files::Diagnostic;
use crate::mapgen::catan::{self, Board, Config, Deal, NoBoard, Resource, Verdict};
use crate::random::Seed;

#[derive(clap::Args)]
pub struct Args {
    /// A configuration file, or a built-in board: base, six (5-6 players) or sea
    #[arg(short, long, value_name = "CONFIG")]
    config: Option<PathBuf>,
    /// The side of a hex in the picture
    #[arg(short = 'l', long, value_name = "PIXELS", default_value = "400", value_parser = above_zero)]
    side: f64,
    /// The radius of a chit
    #[arg(short, long, value_name = "PIXELS", default_value = "100", value_parser = above_zero)]
    radius: f64,
    /// The margin round a hex
    #[arg(short, long, value_name = "PIXELS", default_value = "5", value_parser = from_zero)]
    margin: f64,
    /// The picture's name, saved in output/; .png, .svg or .pdf
    #[arg(short, long, value_name = "NAME", default_value = "board.png")]
    file: PathBuf,
    /// Turn each tile and chit at random
    #[arg(short = 'R', long)]
    rotate: bool,
    /// Save no picture
    #[arg(long)]
    no_image: bool,
    /// Do not open the picture
    #[arg(long)]
    no_open: bool,
    /// How many boards to deal, from --seed upward
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// Make each board the best of this many seeds
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..))]
    best_of: u32,
    /// How long the search for one seed may stay undecided
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = above_zero)]
    time_limit: f64,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A drawing, and how fair the board is
    Text,
    /// One line for each board
    Json,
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

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    let Some(name) = &args.config else {
        let fault =
            Diagnostic::error("no board is named").with_help("try `duskcast catan -c base`");
        return Err(Usage(fault).into());
    };
    let config = Config::load(&globals.content(None)?, name)?;
    let first = globals.seed().unwrap_or_else(Seed::draw);
    for index in 0..args.count {
        let seed = Seed(first.0.wrapping_add(u64::from(index) * u64::from(args.best_of)));
        let (deal, verdict) = best(&config, seed, &args)?;
        print(&match args.format {
            Format::Json => serde_json::to_string(&report(&deal, &verdict))? + "\n",
            Format::Text => {
                let gap = if index == 0 { "" } else { "\n" };
                format!("{gap}{}\n{}", drawing(&deal.board), summary(&deal.board, &verdict))
            }
        })?;
        if deal.ports_left_out > 0 {
            let placed = deal.board.ports.len();
            let wanted = placed + deal.ports_left_out;
            note(&format!("warning: the coasts have room for only {placed} of the {wanted} ports"));
        }
        if !args.no_image {
            save_picture(&args, &deal.board, index as usize)?;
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

fn drawing(board: &Board) -> String {
    let lines = board.spots.iter().map(|spot| {
        let chit = spot.chit.map(|chit| format!(" {}", chit.0)).unwrap_or_default();
        format!("{},{} {}{chit}\n", spot.hex.q, spot.row, spot.tile.name())
    });
    lines.collect()
}

fn save_picture(_args: &Args, _board: &Board, _index: usize) -> anyhow::Result<()> {
    Ok(())
}

fn from_zero(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
    number.ok_or("it must be a number from 0 up")
}

fn above_zero(text: &str) -> Result<f64, &'static str> {
    from_zero(text).ok().filter(|&number| number > 0.0).ok_or("it must be a number above 0")
}
