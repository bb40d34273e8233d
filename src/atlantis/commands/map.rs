//! `duskcast atlantis map`.

use std::path::{Path, PathBuf};

use crate::atlantis::master::atlas::View;
use crate::atlantis::master::{atlas, folder};
use crate::files::Seal;
use crate::launch::output::To;
use crate::launch::{Globals, output};
use crate::media::picture::Paper;

#[derive(Clone, Copy)]
enum Format {
    Text,
    Picture,
}

const FORMATS: [(&str, Format); 5] = [
    ("txt", Format::Text),
    ("", Format::Text),
    ("png", Format::Picture),
    ("svg", Format::Picture),
    ("pdf", Format::Picture),
];
const JSON_FORMATS: [(&str, ()); 3] = [("json", ()), ("txt", ()), ("", ())];

#[derive(clap::Args)]
pub struct Args {
    /// What to show
    kind: Kind,
    /// Where to write it: .png, .svg and .pdf are pictures, and .txt is text [default: standard output]
    #[arg(value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    to: To,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Terrain and towns
    Geo,
    /// Wandering monsters
    Wmon,
    /// Lairs
    Lair,
    /// Gates
    Gate,
    /// Every region, for other programs
    Json,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    let to = args.to.destination(args.output.unwrap_or("-".into()), globals);
    let game = || folder::latest(Path::new(""));
    let view = match args.kind {
        Kind::Geo => View::Geo,
        Kind::Wmon => View::Wmon,
        Kind::Lair => View::Lair,
        Kind::Gate => View::Gate,
        Kind::Json => {
            output::format(&to, &JSON_FORMATS)?;
            Seal::Json.write(atlas::json(&game()?).into_bytes(), &to)?;
            return Ok(());
        }
    };
    match output::format(&to, &FORMATS)? {
        Format::Text => Seal::Text.write(atlas::text(&game()?, view).into_bytes(), &to)?,
        Format::Picture => atlas::picture(&game()?, view).save(&to, Paper::default())?,
    };
    Ok(())
}
