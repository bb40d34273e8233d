//! `duskcast map`.

use std::path::PathBuf;
use std::slice;

use super::anim::sources;
use crate::content::Subfolder;
use crate::launch::output::note_written;
use crate::launch::{Globals, note, output};
use crate::media::{self, Format, Letters};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a map and its legend from a REXPaint picture
    Import {
        /// The .xp file, or `-` for standard input
        #[arg(value_name = "FILE")]
        input: PathBuf,
        /// The .txt file to write; the legend goes in a TOML file beside it
        #[arg(short, long, value_name = "MAP")]
        output: PathBuf,
        /// Make every letter what the materials say, such as a door, a key or a torch
        #[arg(long)]
        letters_as_materials: bool,
    },
    /// Draw a whole map as a PNG
    Export {
        /// A name in maps/, or a file
        map: PathBuf,
        /// The .png file to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
}

pub fn run(command: Command, globals: &Globals) -> anyhow::Result<()> {
    match command {
        Command::Import { input, output, letters_as_materials } => {
            let to = globals.destination(&output);
            output::format(&to, &[("txt", Format::Text)])?;
            media::spare_sources(slice::from_ref(&input), &output)?;
            let materials = globals.content(Some(&output))?.materials()?;
            let letters =
                if letters_as_materials { Letters::Materials } else { Letters::Lettering };
            let made = media::import_map(&input, &to, &materials, letters)?;
            note_written(&made.written, &format!("a map of {}", made.size));
            made.remarks.iter().for_each(|remark| note(&format!("note: {remark}")));
        }
        Command::Export { map: name, output } => {
            let to = globals.destination(&output);
            output::format(&to, &[("png", Format::Png)])?;
            let content = globals.content(Some(&name))?;
            media::spare_sources(&sources(&content, Subfolder::Maps, &name)?, &output)?;
            let map = content.map(&name)?;
            let written = media::export_map(&map, &to)?;
            note_written(&written, &format!("a map of {}", map.size()));
        }
    }
    Ok(())
}
