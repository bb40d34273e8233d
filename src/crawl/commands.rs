//! `duskcast crawl`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::RangedI64ValueParser;
use serde::Serialize;

use crate::crawl::data::Data;
use crate::crawl::players::{Player, Tally, simulate};
use crate::crawl::world::{SIZES, World};
use crate::files::{Diagnostic, suggestion};
use crate::launch::format::Format;
use crate::launch::output::To;
use crate::launch::{Globals, Usage, note, output, print};
use crate::media::picture::{self, Paper};
use crate::random::Seed;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play the hex-crawl, or make one of its worlds
    Crawl(Args),
}

impl Command {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        match self {
            Self::Crawl(args) => run(args, globals),
        }
    }

    /// Whether `--force` can mean anything to it.
    pub fn may_replace_files(&self) -> bool {
        matches!(self, Self::Crawl(Args { command: Some(Job::World(_)) }))
    }
}

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Job>,
}

#[derive(clap::Subcommand)]
enum Job {
    /// Make a world, and print it; needs no terminal
    World(WorldArgs),
    /// Have a computer player play whole campaigns, and count the wins; needs no terminal
    Simulate(SimulateArgs),
}

#[derive(clap::Args)]
struct WorldArgs {
    /// Hexes along each side, from 24 to 1024 [default: as in a campaign]
    #[arg(long, value_name = "N", value_parser = sizes())]
    size: Option<i32>,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
    /// Also draw it, as .png, .svg or .pdf
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    to: To,
}

#[derive(clap::Args)]
struct SimulateArgs {
    /// How many campaigns, with the seeds from --seed upward
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// How it plays
    #[arg(long, default_value = "careful")]
    player: Player,
    /// easy, normal or hard, or one of a mod's [default: the middle one]
    #[arg(long, value_name = "NAME")]
    difficulty: Option<String>,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    tally: Tally,
    player: Player,
    difficulty: &'a str,
    seed: Seed,
}

fn sizes() -> RangedI64ValueParser<i32> {
    RangedI64ValueParser::new().range(i64::from(*SIZES.start())..=i64::from(*SIZES.end()))
}

fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    let Some(command) = args.command else {
        let setup = globals.setup(None)?;
        return globals.play(super::screens::open(&setup)?, &setup.settings, "crawl world");
    };
    let data = Arc::new(Data::load(&globals.content(None)?)?);
    let seed = globals.seed().unwrap_or_else(Seed::draw);
    match command {
        Job::World(args) => world(args, &data, seed, globals),
        Job::Simulate(args) => tally(args, &data, seed),
    }
}

fn world(args: WorldArgs, data: &Data, seed: Seed, globals: &Globals) -> anyhow::Result<()> {
    let destination = args.output.map(|path| args.to.destination(path, globals));
    if let Some(to) = &destination {
        output::format(to, &picture::FORMATS)?;
        if args.format == Format::Json {
            output::leave_standard_output(to, "--format json")?;
        }
    }

    let world = World::generate(data, args.size.unwrap_or(data.campaign.world_size), seed);
    if let Some(to) = &destination {
        note(&format!("wrote {}", world.picture(data).save(to, Paper::A4)?.names()));
        if to.is_standard_output() {
            return Ok(());
        }
    }
    print(&match args.format {
        Format::Text => world.text(data),
        Format::Json => world.json(data)? + "\n",
    })
}

fn tally(args: SimulateArgs, data: &Arc<Data>, seed: Seed) -> anyhow::Result<()> {
    let SimulateArgs { games, player, difficulty, format } = args;
    let levels = &data.campaign.difficulties;
    let level = match difficulty {
        None => data.campaign.usual_difficulty(),
        Some(name) => levels
            .such_that(|level| level.name.eq_ignore_ascii_case(&name))
            .next()
            .ok_or_else(|| {
                let help = suggestion(&name, levels.iter().map(|level| level.name.as_str()));
                Usage(Diagnostic::error(format!("there is no difficulty `{name}`")).with_help(help))
            })?,
    };
    let tally = simulate(data, player, level, games, seed);
    let report = Report { tally, player, difficulty: &levels[level].name, seed };
    print(&match format {
        Format::Json => serde_json::to_string(&report)? + "\n",
        Format::Text => report.text(),
    })
}

impl Report<'_> {
    fn text(&self) -> String {
        let Self {
            tally: Tally { games, won, median_days, endings, odds }, difficulty, seed, ..
        } = self;
        let mut text = format!(
            "won {won} of {games} {difficulty} campaigns from seed {seed}; \
             the median lasted {median_days} days\n"
        );
        for (ending, count) in endings {
            text += &format!("{count:>7} {}\n", ending.name());
        }
        for (low, band) in (0..).step_by(20).zip(odds).filter(|(_, band)| band.fights > 0) {
            let promised = band.promised / band.fights;
            let won = band.won * 100 / band.fights;
            text += &format!(
                "{:>7} fights at odds from {low}%: promised {promised}%, won {won}%\n",
                band.fights
            );
        }
        text
    }
}
