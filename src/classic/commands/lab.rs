//! `duskcast lab`.

use super::Sources;
use crate::classic::screens::Lab;
use crate::launch::Globals;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    sources: Sources,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    let setup = globals.setup(None)?;
    let (settings, recipe) = args.sources.settings(globals)?;
    globals.play(Lab::new(&setup, settings, recipe.as_ref()), &setup.settings, "classic")
}
