//! `duskcast explore`.

use std::path::PathBuf;

use crate::engine::screens::explore::{DEFAULT_MAP, Explore};
use crate::files::Diagnostics;
use crate::launch::settings::Theme;
use crate::launch::{Globals, Setup};

#[derive(clap::Args)]
#[group(id = "map-and-theme")]
pub struct Args {
    /// A name in maps/, or a file
    #[arg(default_value = DEFAULT_MAP)]
    pub map: PathBuf,
    /// How the map is drawn [default: the one last chosen, or dusk]
    #[arg(long)]
    theme: Option<Theme>,
}

impl Args {
    pub fn setup(&self, globals: &Globals) -> Result<Setup, Diagnostics> {
        let setup = globals.setup(Some(&self.map))?;
        setup.settings.theme.update(|set| self.theme.unwrap_or(set));
        Ok(setup)
    }
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    let setup = args.setup(globals)?;
    globals.play(Explore::open(&setup, &args.map)?, &setup.settings, "view")
}
