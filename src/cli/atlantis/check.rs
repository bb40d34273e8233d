//! `duskcast atlantis check`.

use std::path::{Path, PathBuf};

use crate::atlantis::folder;
use crate::atlantis::orders::{OrderFile, echo, read_mail};
use crate::cli::{Globals, print};
use crate::files::{Text, atomic};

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
        Some(file) => Ok(atomic::write(&file, answer.as_bytes())?),
        None => print(&answer),
    }
}
