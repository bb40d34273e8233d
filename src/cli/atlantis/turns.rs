//! `duskcast atlantis run`, `turn` and `rerun`.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use crate::atlantis::folder::{Folder, Options, Summary};
use crate::atlantis::game::Date;
use crate::cli::print;
use crate::english::listed;
use crate::files::Diagnostics;

#[derive(clap::Args)]
pub struct Args {
    /// Also write each report as report.N.json
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct Rerun {
    /// The turn's number; the game goes on from the new result [default: the last turn]
    turn: Option<u32>,
    #[command(flatten)]
    args: Args,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    play(&args, Folder::run)
}

pub fn turn(args: Args) -> anyhow::Result<()> {
    play(&args, Folder::turn)
}

pub fn rerun(Rerun { turn, args }: Rerun) -> anyhow::Result<()> {
    play(&args, |folder, options| folder.rerun(turn, options))
}

fn play(
    args: &Args,
    how: impl FnOnce(&Folder, Options) -> Result<Summary, Diagnostics>,
) -> anyhow::Result<()> {
    let summary =
        how(&Folder::open(Path::new(""))?, Options { json: args.json, progress: Some(progress) });
    progress("");
    let Summary { game, silent, battles, errors, remarks } = summary?;
    let (players, units) = (
        game.players().count(),
        game.units.iter().filter(|(_, it)| it.faction.is_player()).count(),
    );
    let mut lines = vec![format!(
        "Turn {}, {}. Players: {players}. Their units: {units}. Battles: {battles}. Errors in orders: {errors}.",
        game.turn,
        Date::of(game.turn)
    )];
    lines.extend(
        (!silent.is_empty()).then(|| format!("No orders from: {}.", listed(silent, "and"))),
    );
    lines.extend(remarks.into_iter().chain(game.outcome.clone()));
    // The system frees a large game far faster than dropping it piece by piece would.
    std::mem::forget(game);
    print(&(lines.join("\n") + "\n"))
}

/// Shows what is being done on one line of a terminal. An empty text clears it.
pub fn progress(doing: &str) {
    if io::stderr().is_terminal() {
        let _ = io::stderr().write_all(format!("\r{doing:40}\r").as_bytes());
    }
}
