//! `duskcast`: the intro, then the title menu.

use std::path::PathBuf;

use super::Globals;
use crate::explore::World;
use crate::files::Diagnostics;
use crate::scenes::explore::DEFAULT_MAP;
use crate::scenes::player::Player;
use crate::scenes::title::Title;

const DEFAULT_INTRO: &str = "logo";

#[derive(clap::Args)]
pub struct Args {
    /// The animation to open with: a name in animations/, or a file [default: logo]
    #[arg(long, value_name = "NAME")]
    intro: Option<PathBuf>,
    /// Go straight to the title menu
    #[arg(long, conflicts_with = "intro")]
    no_intro: bool,
}

impl Args {
    pub fn is_given(&self) -> bool {
        self.intro.is_some() || self.no_intro
    }
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    let setup = globals.setup(None)?;
    let name = args
        .intro
        .or(setup.settings.intro.as_ref().map(PathBuf::from))
        .unwrap_or(DEFAULT_INTRO.into());
    let intro = (!args.no_intro).then(|| setup.content.animation(name)).transpose();
    // A broken mod is reported now, in the shell, and not after its intro.
    let (intro, _) = Diagnostics::both(intro, World::load(&setup.content, DEFAULT_MAP.as_ref()))?;
    let title = Title::new(setup.clone());
    match intro {
        Some(intro) => {
            globals.play(Player::new(intro, Some(Box::new(title))), &setup.settings, "view")
        }
        None => globals.play(title, &setup.settings, "view"),
    }
}
