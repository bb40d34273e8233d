//! `duskcast atlantis play`.

use std::path::PathBuf;

use crate::atlantis::game::FactionId;
use crate::atlantis::screens as atlantis;
use crate::atlantis::screens::Visit;
use crate::launch::Globals;

#[derive(clap::Args)]
pub struct Args {
    /// A game's folder, a folder of reports, or one report [default: a menu of your games]
    #[arg(value_name = "FOLDER|REPORT")]
    path: Option<PathBuf>,
    /// Write this faction's orders, and leave the turn to the game master
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(3..))]
    faction: Option<u32>,
    /// Show every region and unit, as the game master sees them
    #[arg(long, conflicts_with = "faction")]
    all_seeing: bool,
    /// The rules of a game that is run elsewhere [default: those that its report names]
    #[arg(long, value_name = "NAME|FILE", requires = "path")]
    rules: Option<PathBuf>,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    let setup = globals.setup(None)?;
    let is_about_a_game = args.faction.is_some() || args.all_seeing;
    let Some(path) = args.path.or(is_about_a_game.then(|| ".".into())) else {
        return globals.play(atlantis::open(&setup)?, &setup.settings, "atlantis turn");
    };
    let faction = args.faction.map(FactionId);
    let visit = Visit { path, faction, is_all_seeing: args.all_seeing, rules: args.rules };
    globals.play(visit.open(&setup.content())?, &setup.settings, "atlantis check")
}
