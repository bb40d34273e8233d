//! `duskcast catan`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

use crate::catan;
use crate::catan::screens::{Catan, Printing};
use crate::catan::{Board, Config, Deal, Look, NoBoard, Resource, Verdict};
use crate::files::{self, Destination, Diagnostic};
use crate::launch::format::Format;
use crate::launch::{Globals, NotFound, Usage, note, output};
use crate::media::picture::{self, Paper};
use crate::random::Seed;
use crate::term;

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
    /// The side of a hex in the picture
    #[arg(short = 'l', long, value_name = "PIXELS", default_value = "400", value_parser = above_zero)]
    side: f64,
    /// The radius of a chit [default: 100, or a quarter of a side under 400]
    #[arg(short, long, value_name = "PIXELS", value_parser = above_zero)]
    radius: Option<f64>,
    /// The margin round a hex
    #[arg(short, long, value_name = "PIXELS", default_value = "5", value_parser = from_zero)]
    margin: f64,
    /// The picture's name, saved in output/; .png, .svg or .pdf, or `-` for standard output
    #[arg(short, long, value_name = "NAME", default_value = "board.png")]
    file: PathBuf,
    /// The picture's format, where its name does not tell
    #[arg(long, value_name = "EXTENSION", requires = "config")]
    to: Option<String>,
    /// Turn each tile and chit at random
    #[arg(short = 'R', long)]
    rotate: bool,
    /// The paper that a PDF is tiled over
    #[arg(long, default_value = "a4")]
    paper: Paper,
    /// Save no picture
    #[arg(long, requires = "config")]
    no_image: bool,
    /// Do not open the picture
    #[arg(long)]
    no_open: bool,
    /// How many boards to deal, from --seed upward
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..), requires = "config")]
    count: u32,
    /// Make each board the best of this many seeds
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..), requires = "config")]
    best_of: u32,
    /// How long the search for one seed may stay undecided
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = above_zero, requires = "config")]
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

impl Args {
    fn printing(&self) -> Result<Printing, Usage> {
        let look = Look {
            side: self.side,
            chit_radius: self.radius.unwrap_or((self.side / 4.0).min(100.0)),
            margin: self.margin,
            turns_at_random: self.rotate,
        };
        look.check().map_err(|why| Usage(Diagnostic::error(why)))?;
        let folder = if files::is_standard_stream(&self.file) { "" } else { "output" };
        Ok(Printing { look, paper: self.paper, file: Path::new(folder).join(&self.file) })
    }

    fn destination(&self, file: &Path, globals: &Globals) -> Result<Destination, Usage> {
        let to = globals.destination(file).in_format(self.to.clone());
        output::format(&to, &picture::FORMATS)?;
        if self.format == Format::Json && !self.no_image {
            output::leave_standard_output(&to, "--format json")?;
        }
        if self.count > 1 && !self.no_image && to.is_stream() {
            return Err(Usage(Diagnostic::error("--count needs a file for each picture")));
        }
        Ok(to)
    }
}

fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    let printing = args.printing()?;
    let to = args.destination(&printing.file, globals)?;
    let Some(name) = &args.config else {
        let setup = globals.setup(None)?;
        return globals.play(Catan::open(&setup, printing)?, &setup.settings, "catan -c base");
    };
    let config = Config::load(&globals.content(None)?, name)?;
    let first = globals.seed().unwrap_or_else(Seed::draw);
    for index in 0..args.count {
        let seed = Seed(first.0.wrapping_add(u64::from(index) * u64::from(args.best_of)));
        let (deal, verdict) = best(&config, seed, &args).map_err(not_found)?;
        if args.no_image || !to.is_standard_output() {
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
        if !args.no_image {
            save_picture(&args, &printing, &to, &deal.board)?;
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

/// Each of several boards gets its seed in its name. One alone is opened, if there is anyone to see it.
fn save_picture(
    args: &Args,
    printing: &Printing,
    to: &Destination,
    board: &Board,
) -> anyhow::Result<()> {
    let mut path = to.path().to_owned();
    if args.count > 1 {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        path = path.with_file_name(format!("{}-{}.{extension}", files::stem(&path), board.seed));
    }
    let picture = catan::picture(board, &printing.look);
    let written = picture.save(&to.renamed(path.clone()), printing.paper)?;
    note(&format!("wrote {}", written.names()));
    let has_display = cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY"]
            .iter()
            .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    if !args.no_open
        && args.count == 1
        && !to.is_stream()
        && has_display
        && term::environment::lack_of_terminal().is_none()
        && open::that_detached(&path).is_err()
    {
        note("warning: no program here opens it");
    }
    Ok(())
}

fn from_zero(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
    number.ok_or("it must be a number from 0 up")
}

fn above_zero(text: &str) -> Result<f64, &'static str> {
    from_zero(text).ok().filter(|&number| number > 0.0).ok_or("it must be a number above 0")
}
