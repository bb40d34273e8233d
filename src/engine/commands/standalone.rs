//! The program that `pack --standalone` makes: duskcast, with a pack after its last byte.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::play;
use crate::content::packed::{MARK, VERSION};
use crate::engine::loader::Loader;
use crate::launch::{Globals, print};

const LICENCES: &str = concat!(
    "This game runs on duskcast, whose licence follows.\n\n",
    include_str!("../../../LICENSE"),
    "\n",
    include_str!("../../../NOTICE")
);

#[derive(clap::Args)]
pub struct Standalone {
    /// Print the licences of the engine and its fonts
    #[arg(long, exclusive = true)]
    licences: bool,
    #[command(flatten)]
    play: play::Options,
}

impl Standalone {
    /// The running program, if it ends in a pack.
    pub fn program() -> Option<PathBuf> {
        let path = std::env::current_exe().ok()?;
        let mark = format!("{MARK}{VERSION}");
        let mut file = File::open(&path).ok()?;
        file.seek(SeekFrom::End(-(mark.len() as i64))).ok()?;
        let mut end = Vec::new();
        file.read_to_end(&mut end).ok()?;
        (end == mark.as_bytes()).then_some(path)
    }

    pub fn run(self, program: &Path, globals: &Globals) -> anyhow::Result<()> {
        if self.licences {
            return print(LICENCES);
        }
        self.play.run(Loader::packed(program)?.with_mod(globals.given_content()?), globals)
    }
}
