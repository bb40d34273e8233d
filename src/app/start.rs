//! `duskcast`: the intro, then the title menu.

use std::path::PathBuf;

use crate::app::title::Title;
use crate::files::{Diagnostic, Diagnostics};
use crate::launch::{Globals, note};
use crate::term::Scene;
use crate::term::animation_player::Player;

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
    let content = setup.content();
    let title = || Box::new(Title::new(setup.clone()));
    let from_settings =
        setup.settings.intro.as_ref().map(PathBuf::from).filter(|_| args.intro.is_none());
    let from_settings = from_settings.filter(|name| {
        // An intro that has been moved away falls back, as any missing file does.
        let is_there = name.components().count() == 1 || name.exists();
        if !is_there {
            note(
                &Diagnostic::warning("the intro in the settings is not there")
                    .in_file(name)
                    .to_string(),
            );
        }
        is_there
    });
    let name = args.intro.or(from_settings.clone()).unwrap_or(DEFAULT_INTRO.into());
    let first: Result<Box<dyn Scene>, _> = if args.no_intro {
        Ok(title())
    } else {
        Player::open(content.clone(), name, Some(title())).map(|player| Box::new(player) as _)
    };
    if let (Err(_), Some(_), Some(settings)) = (&first, from_settings, &setup.settings.path) {
        note(
            &Diagnostic::note("the intro is set here; --no-intro skips it")
                .in_file(settings)
                .to_string(),
        );
    }
    // A broken mod is reported now, in the shell, and not after its intro.
    #[cfg(feature = "explore")]
    let first = Diagnostics::both(first, crate::engine::check_start(&content)).map(|(it, ())| it);
    globals.play(first?, &setup.settings, "view")
}
