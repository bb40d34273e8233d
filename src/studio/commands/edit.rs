//! `duskcast edit`.

use std::path::PathBuf;

use crate::launch::Globals;
use crate::studio::screens as editors;
use crate::studio::screens::Chooser;

#[derive(clap::Args)]
pub struct Args {
    /// A mask, map, material or animation file, new or old; or a name in the content folder
    file: Option<PathBuf>,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    let setup = globals.setup(args.file.as_deref())?;
    let scene = match &args.file {
        Some(file) => editors::open_file(&setup, file)?,
        None => Box::new(Chooser::new(setup.clone())),
    };
    globals.play(scene, &setup.settings, "check")
}
