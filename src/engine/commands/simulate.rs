//! `duskcast simulate`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;

use super::find_game;
use crate::engine::players::{ComputerPlayer, Tally};
use crate::english::counted;
use crate::files::printable;
use crate::launch::Globals;
use crate::launch::format::Format;
use crate::random::Seed;

#[derive(clap::Args)]
pub struct Args {
    /// A folder, a .zip of one, or the name of a built-in game
    game: PathBuf,
    #[command(flatten)]
    runs: Runs,
    /// Give up a run after this many actions
    #[arg(long, value_name = "N", default_value_t = 5000)]
    turns: u32,
}

#[derive(clap::Args)]
pub struct Runs {
    /// How many runs, with the seeds from --seed upward
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub games: u32,
    /// How it plays
    #[arg(long, default_value = "careful")]
    pub player: ComputerPlayer,
    /// What to print
    #[arg(long, default_value = "text")]
    pub format: Format,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    tally: &'a Tally,
    player: ComputerPlayer,
    seed: Seed,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<()> {
    let Runs { games, player, format } = args.runs;
    let seed = globals.seed().unwrap_or_else(Seed::draw);
    let tally = player.simulate(&find_game(&args.game, globals)?, seed, games, args.turns)?;
    format.print(&Report { tally: &tally, player, seed }, || {
        let Tally { won, lost, gave_up, .. } = tally;
        let turns =
            tally.median_turns.map(|turns| format!("; a win takes {}", counted(turns, "turn")));
        format!(
            "won {won} of {} from seed {seed}; lost {lost}, gave up {gave_up}{}\n",
            counted(games, "run"),
            turns.unwrap_or_default()
        ) + table("how runs were lost", &tally.defeats).as_str()
            + table("where runs were lost or given up", &tally.ended_on).as_str()
    })
}

/// The ten commonest.
fn table(heading: &str, counts: &BTreeMap<String, u32>) -> String {
    let mut rows: Vec<_> = counts.iter().collect();
    rows.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let rows =
        rows.iter().take(10).map(|(what, count)| format!("{count:>7}  {}\n", printable(what)));
    if counts.is_empty() {
        String::new()
    } else {
        format!("{heading}:\n{}", rows.collect::<String>())
    }
}
