//! The one screen that every game is played on: the viewport on the left, and a panel on the right.

mod acting;
mod by_character;
mod camera;
mod console;
mod dialogs;
mod draw;
mod effects;
mod ending;
mod held;
mod input;
mod inspector;
mod inventory;
mod keys;
mod marks;
mod panel;
mod pointing;
#[cfg(feature = "studio")]
mod preview;
mod readout;
mod redraw;
mod reload;
mod replay;
mod resuming;
#[cfg(feature = "studio")]
pub mod sample;
#[cfg(all(test, feature = "games"))]
mod tests;
mod viewport;
mod walking;
mod widgets;
mod words;
mod workbench;

use std::collections::VecDeque;
use std::time::Duration;

pub use keys::{WALKING, all_actions, placeholders};
#[cfg(feature = "studio")]
pub use preview::Preview;
pub use replay::{Replay, film};

use super::loader::Loader;
use super::players::Journey;
use super::world::{self, Event, World};
use crate::files::{Diagnostic, Diagnostics, SaveFile};
use crate::grid::{Cell, Facing};
use crate::launch::Setup;
use crate::launch::settings::Settings;
use crate::random::Seed;
use crate::term::prompt::Prompt;
use crate::term::widgets::{Log, Minimap};

enum Mode {
    Walking,
    /// On a journey, whose next step is due at this time.
    Journeying(Journey, Duration),
    /// The cursor is out, with the journey that confirming would start.
    Pointing(Cell, Option<Journey>),
    Aiming(Cell, pointing::Shot),
    /// The game's action of this name waits for a direction.
    Steering(String),
    /// Turning on the spot waits for one.
    Facing,
    Redrawing(redraw::Canvas),
    Console,
}

/// The screen that plays any game.
///
/// ```
/// use duskcast::engine::{Loader, Play};
/// use duskcast::random::Seed;
/// use duskcast::term::{Options, Stage};
///
/// let files = [("game.toml", "start = 'hall'"), ("maps/hall.txt", "#@..#")];
/// let play = Play::new(Loader::files(files), Seed(1))?;
/// // `duskcast::term::run(stage)` would play it in the terminal.
/// let mut stage = Stage::new(play, Options::default());
/// stage.press("right".parse()?);
/// assert!(stage.text().contains("@.#"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Play {
    world: World,
    mode: Mode,
    prompt: Option<Prompt<Self>>,
    /// The pages and animations that the game has asked for, and that are still to be shown.
    pending: VecDeque<Event>,
    log: Log,
    keys: keys::Keys,
    readout: readout::Readout,
    effects: effects::Effects,
    camera: camera::Camera,
    minimap: Minimap,
    /// The place on the screen that the mouse is over.
    hover: Option<Cell>,

    settings: Settings,
    save_file: Option<SaveFile>,
    /// A save that the game has outgrown, and why.
    unfit_save: Option<(SaveFile, Diagnostic)>,
    records: Option<ending::Records>,
    source: Option<reload::Source>,
    workbench: Option<workbench::Workbench>,
    /// Why the last action was undone, or the files on disk are not the ones in use.
    faults: Option<Diagnostics>,
    /// The seed that the user gave, for starting over.
    seed: Option<Seed>,
    /// `None` once it has been said.
    greeting: Option<Greeting>,

    /// The talk's page and the choice that was last made on it.
    last_choice: Option<(String, usize)>,
    /// Why the last action was not allowed.
    refusal: Option<String>,
    /// The way that the last move was asked to run, if it was a run with nothing to stop it.
    last_run: Option<Facing>,
    /// The way that the player means to face, where turning takes time. It is only outlined.
    swing: Option<Facing>,
    /// An action that ends under a blow, and when it was last asked for.
    warning: Option<(world::Action, Duration)>,
    /// The lost run's last screen is left up until the player asks for the score.
    wants_ending: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Greeting {
    New,
    Resumed,
    /// An editor is waiting beneath.
    Trial,
    /// One picture of a run that was played elsewhere.
    Still,
}

impl Play {
    /// A new run, which is not saved. Files on the disk are read again whenever they change.
    pub fn new(loader: Loader, seed: Seed) -> Result<Self, Diagnostics> {
        Self::unsaved(&Setup { seed: Some(seed), ..Setup::default() }, loader)
    }

    /// The run that is being played.
    pub fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn unsaved(setup: &Setup, loader: Loader) -> Result<Self, Diagnostics> {
        let world = World::new(&loader.load()?, setup.seed.unwrap_or_else(Seed::draw))?;
        Ok(Self { source: Some(reload::Source::new(loader, &world)), ..Self::on(setup, world) })
    }

    /// Tries out what is being edited.
    pub(crate) fn trial(
        setup: &Setup,
        loader: &Loader,
        at: Option<Cell>,
        facing: Option<Facing>,
    ) -> Result<Self, Diagnostics> {
        let world = World::begun_at(&loader.load()?, setup.seed.unwrap_or_default(), at, facing)?;
        Ok(Self { greeting: Some(Greeting::Trial), ..Self::on(setup, world) })
    }

    pub(crate) fn still(setup: &Setup, world: World) -> Self {
        Self { greeting: Some(Greeting::Still), wants_ending: true, ..Self::on(setup, world) }
    }

    pub(crate) fn on(setup: &Setup, world: World) -> Self {
        Self {
            keys: keys::Keys::of(&world.design),
            world,
            mode: Mode::Walking,
            prompt: None,
            pending: VecDeque::new(),
            log: Log::default(),
            readout: readout::Readout::default(),
            effects: effects::Effects::default(),
            camera: camera::Camera::default(),
            minimap: Minimap::default(),
            hover: None,
            settings: setup.settings.clone(),
            save_file: None,
            unfit_save: None,
            records: None,
            source: None,
            workbench: None,
            faults: None,
            seed: setup.seed,
            greeting: Some(Greeting::New),
            last_choice: None,
            refusal: None,
            last_run: None,
            swing: None,
            warning: None,
            wants_ending: false,
        }
    }
}
