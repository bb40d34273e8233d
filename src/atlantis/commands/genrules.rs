//! `duskcast atlantis genrules`.

use std::path::{Path, PathBuf};

use super::rule_set::RuleSet;
use crate::atlantis::master::{book, folder};
use crate::files::Seal;
use crate::launch::{Globals, output, print};

#[derive(clap::Args)]
#[command(
    after_help = "With neither --rules nor --set, the rules are those of the game in this folder, if there is one."
)]
pub struct Args {
    #[command(flatten)]
    rule_set: RuleSet,
    /// The HTML file to write [default: standard output]
    #[arg(short, long, value_name = "FILE.html")]
    output: Option<PathBuf>,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    let destination = args.output.map(|path| globals.destination(path));
    if let Some(to) = &destination {
        output::format(to, &[("html", ()), ("htm", ()), ("", ())])?;
    }

    let game =
        if args.rule_set.is_given() { None } else { folder::latest_with_players(Path::new(""))? };
    let html = match game {
        Some(game) => book::html(&game.rules),
        None => book::html(&args.rule_set.load(&globals.content(None)?)?),
    };
    match destination {
        Some(to) => Ok(Seal::Markup.write(html.into_bytes(), &to).map(drop)?),
        None => print(&html),
    }
}
