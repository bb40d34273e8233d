//! `duskcast heist`.

use std::path::PathBuf;

use serde::Serialize;

use crate::engine::heist::{Player, Setting, Tally, simulate};
use crate::engine::screens::heist::Heist;
use crate::files::Diagnostic;
use crate::launch::format::Format;
use crate::launch::{Globals, Usage};
use crate::random::Seed;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// Play one floor of your own: a name in maps/, or a file
    #[arg(long)]
    map: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Have a computer player play whole runs, and count the wins; needs no terminal
    Simulate {
        /// How many runs, with the seeds from --seed upward
        #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
        games: u32,
        /// How it plays
        #[arg(long, default_value = "careful")]
        player: Player,
        /// What to print
        #[arg(long, default_value = "text")]
        format: Format,
    },
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    tally: Tally,
    player: Player,
    seed: Seed,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    let setup = globals.setup(args.map.as_deref())?;
    let (games, player, format) = match (args.command, args.map) {
        (None, None) => {
            return globals.play(Heist::open(&setup)?, &setup.settings, "heist simulate");
        }
        (None, Some(map)) => {
            return globals.play(
                Heist::on_map(&setup, setup.content().map(map)?)?,
                &setup.settings,
                "heist simulate",
            );
        }
        (Some(_), Some(_)) => {
            return Err(Usage(Diagnostic::error(
                "`simulate` plays generated runs, and takes no --map",
            ))
            .into());
        }
        (Some(Command::Simulate { games, player, format }), None) => (games, player, format),
    };
    let seed = setup.seed.unwrap_or_else(Seed::draw);
    let tally = simulate(&Setting::load(&setup.content())?, player, games, seed);
    let Tally { won, caught, gave_up, lost_on_floor, .. } = &tally;
    let text = format!(
        "won {won} of {games} runs from seed {seed}; caught in {caught}, gave up {gave_up}; \
         lost on each floor: {lost_on_floor:?}\n"
    );
    format.print(&Report { tally, player, seed }, || text)
}
