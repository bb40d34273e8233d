//! `duskcast heist`.

use std::path::PathBuf;

use serde::Serialize;

use super::simulate::Runs;
use crate::content::Content;
use crate::engine::loader::Loader;
use crate::engine::players::{ComputerPlayer, Tally};
use crate::engine::screens::Play;
use crate::files::Diagnostic;
use crate::launch::{Globals, MenuEntry, Setup, Usage};
use crate::random::Seed;

/// A run that takes more actions than this for each of its floors counts as given up.
const PATIENCE: u32 = 3000;

pub const MENU_ENTRY: MenuEntry = MenuEntry {
    label: "Heist",
    about: "five floors of guards to rob",
    open: |setup| Ok(Box::new(Play::open(setup, loader(setup.content()), None)?)),
};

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
    Simulate(Runs),
}

#[derive(Serialize)]
struct Report<'a> {
    games: u32,
    won: u32,
    caught: u32,
    gave_up: u32,
    lost_on_floor: &'a [u32],
    median_turns: Option<u64>,
    player: ComputerPlayer,
    seed: Seed,
}

pub fn loader(content: Content) -> Loader {
    Loader::built_in("heist").with_mod(content)
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    let setup = globals.setup(args.map.as_deref())?;
    let loader = loader(setup.content());
    let instead = "heist simulate";
    match (args.command, args.map) {
        (None, None) => globals.play(Play::open(&setup, loader, None)?, &setup.settings, instead),
        (None, Some(map)) => {
            globals.play(Play::unsaved(&setup, loader.start_on(&map))?, &setup.settings, instead)
        }
        (Some(_), Some(_)) => {
            Err(Usage(Diagnostic::error("`simulate` plays generated runs, and takes no --map"))
                .into())
        }
        (Some(Command::Simulate(runs)), None) => simulate(&loader, &runs, &setup),
    }
}

fn simulate(
    loader: &Loader,
    &Runs { games, player, format }: &Runs,
    setup: &Setup,
) -> anyhow::Result<()> {
    let seed = setup.seed.unwrap_or_else(Seed::draw);
    let rules = loader.load()?.design.rules.clone();
    let floors = rules.as_table()?.need("heist")?.as_table()?.need("floor")?.list()?.len() as u32;
    let tally = player.simulate(loader, seed, games, PATIENCE.saturating_mul(floors))?;
    let Tally { won, lost, gave_up, median_turns, .. } = tally;
    let ended_on = |floor| tally.ended_on.get(&format!("floor:{floor}")).copied().unwrap_or(0);
    let lost_on_floor: Vec<_> = (1..=floors).map(ended_on).collect();
    let report = Report {
        games,
        won,
        caught: lost,
        gave_up,
        lost_on_floor: &lost_on_floor,
        median_turns,
        player,
        seed,
    };
    format.print(&report, || {
        format!(
            "won {won} of {games} runs from seed {seed}; caught in {lost}, gave up {gave_up}; \
             lost on each floor: {lost_on_floor:?}\n"
        )
    })
}
