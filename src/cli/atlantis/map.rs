//! `duskcast atlantis map`.

use std::path::{Path, PathBuf};

use crate::atlantis::atlas::{self, View};
use crate::atlantis::folder;
use crate::cli::print;
use crate::files::{self, Diagnostic, atomic};
use crate::media::picture::{self, Paper};

/// Text under such a name would be a surprise.
const OTHER_PICTURES: [&str; 5] = ["jpg", "jpeg", "gif", "bmp", "webp"];

#[derive(clap::Args)]
pub struct Args {
    /// What to show
    kind: Kind,
    /// Where to write it: .png, .svg and .pdf are pictures, and all else is text [default: standard output]
    file: Option<PathBuf>,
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

pub fn run(args: Args) -> anyhow::Result<()> {
    let game = folder::latest(Path::new(""))?;
    let view = match args.kind {
        Kind::Geo => Some(View::Geo),
        Kind::Wmon => Some(View::Wmon),
        Kind::Lair => Some(View::Lair),
        Kind::Gate => Some(View::Gate),
        Kind::Json => None,
    };
    let text = || view.map_or_else(|| atlas::json(&game), |view| atlas::text(&game, view));
    match (args.file.filter(|file| file != Path::new("-")), view) {
        (None, _) => print(&text()),
        (Some(file), _)
            if ["game", "players"].contains(&files::stem(&file).as_str())
                && file.exists()
                && is_of_game(&file) =>
        {
            Err(Diagnostic::error("this file is part of the game").in_file(file).into())
        }
        (Some(file), Some(view)) if picture::check_path(&file).is_ok() => {
            Ok(atlas::picture(&game, view).save(&file, Paper::default())?)
        }
        (Some(file), None) if picture::check_path(&file).is_ok() => {
            Err(Diagnostic::error("JSON is no picture")
                .in_file(file)
                .with_help("`map geo` draws one")
                .into())
        }
        (Some(file), _) if OTHER_PICTURES.iter().any(|it| files::has_extension(&file, it)) => {
            Ok(picture::check_path(&file)?)
        }
        (Some(file), _) => Ok(atomic::write(&file, text().as_bytes())?),
    }
}

fn is_of_game(file: &Path) -> bool {
    files::has_extension(file, "in") || files::has_extension(file, "out")
}
