//! `duskcast atlantis rules`.

use std::path::{Path, PathBuf};

use crate::atlantis::master::folder::Folder;
use crate::atlantis::master::{folder, reform};
use crate::atlantis::rules::Rules;
use crate::files::{MIB, Text};
use crate::launch::print;

#[derive(clap::Args)]
#[command(after_help = "With no change, it lists the game's rule set and the changes made to it.")]
pub struct Args {
    /// A file of changes, written as a rule set is
    file: Option<PathBuf>,
    /// Change one setting, or one field of a table, as in TAX_INCOME=30 or items.BALR.hits=100
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Leave the change out of the next reports
    #[arg(long)]
    unannounced: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let here = Path::new("");
    let file = args.file.iter().map(|file| Text::read(file, MIB));
    let changes = file.chain(args.set.iter().map(|change| Rules::change(change)));
    let changes = changes.collect::<Result<Vec<_>, _>>()?;
    if changes.is_empty() {
        return print(&reform::history(&folder::latest(here)?.rules));
    }

    let folder = Folder::open(here)?;
    let mut game = reform::apply(&folder.newest_game()?, &changes)?;
    if !args.unannounced {
        game.announcements.push(reform::announcement(&changes));
    }
    super::edit::save(&folder, &game)
}
