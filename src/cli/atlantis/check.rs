//! `duskcast atlantis check`.

use std::path::{Path, PathBuf};

use crate::atlantis::folder;
use crate::atlantis::orders::{OrderFile, echo, read_mail};
use crate::cli::{Globals, print};
use crate::files::Text;

#[derive(clap::Args)]
pub struct Args {
    /// The order file. With a game in this folder, its units and password are checked too
    orders: PathBuf,
    /// Where to write the answer [default: standard output]
    outfile: Option<PathBuf>,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    let game = folder::latest_with_players(Path::new(""))?;
    let answer = match read_mail(&args.orders) {
        Ok(text) => {
            echo(&text, &OrderFile::check(&text, game.as_ref(), &globals.content(None)?)?.mistakes)
        }
        // A file that is too large is the player's mistake. One that is missing is the script's.
        Err(fault) if args.orders.is_file() => {
            echo(&Text::new("", ""), &OrderFile::unreadable(&fault).mistakes)
        }
        Err(fault) => return Err(fault.into()),
    };
    match args.outfile {
        Some(file) => {
            // A player may send an answer back as their orders.
            let is_orders = file.file_stem().is_some_and(|it| it.eq_ignore_ascii_case("orders"))
                && file.extension().is_some_and(|it| it.to_string_lossy().parse::<u32>().is_ok());
            let is_earlier_one = |old: &[u8]| !is_orders && is_answer(old);
            globals.destination(file).write_report(answer.as_bytes(), is_earlier_one)?;
            Ok(())
        }
        None => print(&answer),
    }
}

fn is_answer(file: &[u8]) -> bool {
    file.ends_with(b"\nNo errors found.\n") || file.ends_with(b" errors found!\n")
}
