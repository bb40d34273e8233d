//! `duskcast atlantis check`.

use std::path::{Path, PathBuf};

use crate::atlantis::master::folder;
use crate::atlantis::orders::{MOST_BYTES, OrderFile, echo, is_echo, mail};
use crate::files::{self, Diagnostic, Diagnostics, Text};
use crate::launch::{Globals, print};

#[derive(clap::Args)]
pub struct Args {
    /// The order file, or a mail that holds it; `-` is standard input
    orders: PathBuf,
    /// Where to write the answer [default: standard output]
    outfile: Option<PathBuf>,
    /// Check the password and the units too, against the game in this folder: an answer for the game master's eyes
    #[arg(long)]
    against_game: bool,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    let bytes = files::read_argument(&args.orders, MOST_BYTES);
    let answer = match bytes.and_then(|bytes| mail::decode(&args.orders, &bytes)) {
        Ok(text) => echo(&text, &check(&text, &args, globals)?.mistakes),
        // A file that is too large is the player's mistake. One that is missing is the script's.
        Err(fault) if is_there(&args.orders) => {
            echo(&Text::new("", ""), &OrderFile::unreadable(&fault).mistakes)
        }
        Err(fault) => return Err(fault.into()),
    };
    match args.outfile {
        Some(file) => {
            // A player may send an answer back as their orders.
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            let is_orders = folder::faction_of(&name).is_some();
            let is_earlier_one = |old: &[u8]| !is_orders && is_echo(old);
            globals.destination(file).write_report(answer.as_bytes(), is_earlier_one)?;
            Ok(())
        }
        None => print(&answer),
    }
}

fn check(text: &Text, args: &Args, globals: &Globals) -> Result<OrderFile, Diagnostics> {
    let here = Path::new("");
    if !args.against_game {
        let (rules, coming_turn) = folder::rules_and_turn(here, &globals.content(None)?)?;
        let mut file = OrderFile::check(text, &rules);
        if let Some(turn) = coming_turn {
            file.keep_to_turn(turn);
        }
        return Ok(file);
    }
    let game = folder::latest_with_players(here)?;
    let game = game.ok_or_else(|| Diagnostic::error("there is no game here to check against"))?;
    Ok(OrderFile::check_against(text, &game))
}

fn is_there(orders: &Path) -> bool {
    files::is_standard_stream(orders) || orders.exists() && !orders.is_dir()
}
