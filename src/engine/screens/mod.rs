//! The one screen that every game is played on: the viewport on the left, and a panel on the right.

mod camera;
mod console;
mod dialogs;
mod draw;
mod effects;
mod ending;
mod held;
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

use ratatui::buffer::Buffer;
use ratatui::style::Style;

pub use keys::{WALKING, all_actions, placeholders};
#[cfg(feature = "studio")]
pub use preview::Preview;
pub use replay::{Replay, film};

use super::loader::Loader;
use super::past::Past;
use super::players::Journey;
use super::world::{self, Event, Halt, World};
use crate::files::{Diagnostic, Diagnostics, SaveFile, Snapshot};
use crate::grid::{Cell, Facing};
use crate::launch::Setup;
use crate::launch::settings::Settings;
use crate::random::Seed;
use crate::term::autosave::SavedGame;
use crate::term::prompt::Prompt;
use crate::term::shared_actions::{LOG, LOOK, RESTART};
use crate::term::widgets::{ACCENT, ALARM, Log, Minimap, QUIET};
use crate::term::{Action, Context, Input, Mouse, Next, Scene};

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

    fn greet(&mut self, greeting: Greeting, context: &Context) {
        let seed = self.world.seed();
        let restart = context.key_name(RESTART);
        match self.seed.filter(|&given| given != seed && greeting == Greeting::Resumed) {
            Some(given) => self.log.add(
                format!("This saved game has seed {seed}. {restart} starts over with {given}."),
                QUIET,
            ),
            None if self.world.has_used_chance() => self.log.add(format!("Seed {seed}"), QUIET),
            None => {}
        }
        if self.workbench.is_some() {
            self.log.add(workbench::Workbench::hint(context), QUIET);
        }
        self.keys.strays(context).into_iter().for_each(|fault| self.log.add(fault, ALARM));
        let mut events = self.world.events().to_vec();
        match greeting {
            Greeting::Resumed => {
                events.clear();
                let resumed = &self.world.design.screen.resumed;
                self.log.add(format!("{resumed} {restart} starts over."), Style::new());
            }
            Greeting::Trial => {
                events.retain(|event| !matches!(event, Event::Said { .. }));
                self.log
                    .add(self.keys.fill("Trying it out. {back} goes back.", context), Style::new());
            }
            Greeting::Still => {
                let fresh = events.iter().filter(|it| matches!(it, Event::Said { .. })).count();
                let older = self.world.messages().count().saturating_sub(fresh);
                self.world
                    .messages()
                    .take(older)
                    .for_each(|it| self.log.add(self.keys.fill(it, context), QUIET));
                events.retain(|event| !matches!(event, Event::Animated(_)));
            }
            Greeting::New => {}
        }
        // The welcome has the floor: what is merely in view can be seen.
        events.retain(|it| {
            !matches!(it, Event::Sighted(_) | Event::SightedTile(_) | Event::Discovered(_))
        });
        self.report(&events, context);
    }

    /// Returns whether the world took it.
    fn act(&mut self, action: &world::Action, context: &Context) -> bool {
        self.last_run = None;
        self.swing = None;
        self.warning = None;
        self.refusal = None;
        let was_over = self.world.ending().is_some();
        self.workbench.iter_mut().for_each(|it| it.past.prepare(&self.world));
        match self.world.apply(action).map(<[_]>::to_vec) {
            Ok(events) => {
                self.workbench.iter_mut().for_each(|it| it.past.add(action));
                self.note_play();
                self.report(&events, context);
                if let Some(ending) = self.world.ending().filter(|_| !was_over) {
                    let style = if ending.won { ACCENT } else { ALARM };
                    self.log.add(self.keys.fill(&ending.text, context), style);
                    self.note_ending();
                }
                return true;
            }
            Err(Halt::Refused(why)) if why.is_empty() => {}
            Err(Halt::Refused(why)) => {
                self.log.add(&*self.refusal.insert(self.keys.fill(&why, context)), Style::new())
            }
            Err(Halt::Fault(fault)) => {
                self.log.add(format!("That turn is undone. {}", fault.brief()), ALARM);
                self.refusal = Some(fault.brief());
                self.faults = Some(fault.into());
                context.stop_held_key();
            }
        }
        false
    }

    fn report(&mut self, events: &[Event], context: &Context) {
        for event in events {
            if let Some((text, style)) = words::tell(&self.world, event) {
                self.log.add(self.keys.fill(&text, context), style);
            }
            match event {
                Event::Shown(_) | Event::Animated(_) => self.pending.push_back(event.clone()),
                Event::Arrived => self.camera = camera::Camera::default(),
                _ => self.effects.start(event, &self.world, context.now()),
            }
        }
        self.read_out();
    }

    /// The keys of walking that the player has a use for now.
    fn offered(&self) -> impl Iterator<Item = Action> {
        let is_secret = |name: &str| self.readout.secrets.iter().any(|secret| secret == name);
        self.keys
            .walking
            .iter()
            .copied()
            .filter(move |&it| !self.keys.own(it).is_some_and(is_secret))
    }

    fn start_over(&mut self, seed: Seed) {
        match World::new(&self.world.game(), seed) {
            Ok(world) => self.world = world,
            Err(fault) => return self.faults = Some(fault.into()),
        }
        self.note_play();
        self.workbench.iter_mut().for_each(|it| it.past = Past::of(&self.world));
        (self.log, self.camera, self.pending) = Default::default();
        self.mode = Mode::Walking;
        self.wants_ending = false;
        self.greeting = Some(Greeting::New);
    }

    fn is_typing(&self) -> bool {
        self.prompt.as_ref().map_or(matches!(self.mode, Mode::Console), Prompt::takes_text)
    }

    fn take(&mut self, input: Input, context: &Context) -> Next {
        if let Input::Action(action) = input
            && self.workbench_actions().contains(&action)
        {
            self.use_workbench(action, context);
            return Next::Stay;
        }
        if let Some(next) = Prompt::offer(self, |scene| &mut scene.prompt, &input, context) {
            return next;
        }
        match (&mut self.mode, input) {
            (Mode::Redrawing(_), input) => self.redraw(&input, context),
            (Mode::Console, input) => self.type_in_console(&input, context),
            (_, Input::Tick) => self.go_on_journey(context),
            (_, Input::Mouse(mouse, at)) => self.click(mouse, at, context),
            // The key that began a journey repeats while it is held, and must not end it.
            (Mode::Journeying(journey, _), Input::Action(action))
                if action == keys::EXPLORE && journey.is_exploring()
                    || action.run().is_some_and(|facing| journey.is_run_towards(facing)) => {}
            (Mode::Journeying(journey, _), Input::Action(_) | Input::OtherKey) => {
                if journey.is_exploring() {
                    self.log.add("Stopped: you pressed a key.", QUIET);
                }
                self.mode = Mode::Walking;
            }
            (Mode::Pointing(..) | Mode::Aiming(..), Input::Action(action)) => {
                self.point(action, context)
            }
            (Mode::Steering(_) | Mode::Facing, Input::Action(action)) => {
                self.steer(action, context)
            }
            (Mode::Walking, Input::Action(action)) => return self.walk(action, context),
            _ => {}
        }
        Next::Stay
    }
}

impl Scene for Play {
    fn actions(&self) -> Vec<Action> {
        let own = match (&self.prompt, &self.mode) {
            (Some(prompt), _) => return [&prompt.actions(), self.workbench_actions()].concat(),
            (_, Mode::Console) => return console::Console::actions(),
            (_, Mode::Redrawing(_)) => redraw::ACTIONS.into(),
            (_, Mode::Pointing(..)) => {
                vec![Action::CONFIRM, Action::NEXT, Action::PREVIOUS, LOOK, keys::TRAVEL]
            }
            (_, Mode::Aiming(_, shot)) => [Action::CONFIRM, Action::NEXT, Action::PREVIOUS]
                .into_iter()
                .chain(shot.key)
                .collect(),
            (_, Mode::Steering(_) | Mode::Facing) => return Action::MOVES.into(),
            _ if self.world.ending().is_some() => {
                return [&[Action::CONFIRM, LOOK, LOG], self.workbench_actions()].concat();
            }
            _ => self.offered().collect(),
        };
        [&own[..], &Action::MOVES, &Action::RUNS, self.workbench_actions()].concat()
    }

    fn update(&mut self, input: Input, context: &Context) -> Next {
        if matches!(input, Input::Action(_) | Input::Mouse(Mouse::Press, _)) {
            self.hover = None;
            self.effects = effects::Effects::default();
            self.log.turn_page();
        }
        self.effects.expire(context.now());
        self.follow_files(&input, context);
        let mut next = self.take(input, context);
        if let Some(greeting) = self.greeting.take() {
            self.greet(greeting, context);
        }
        if matches!(next, Next::Stay) && self.prompt.is_none() && !self.is_typing() {
            next = self.present(context);
        }
        self.aim_camera(context);
        next
    }

    fn render(&mut self, screen: &mut Buffer, context: &Context) {
        self.draw(screen, context);
    }

    fn takes_text(&self) -> bool {
        self.is_typing()
    }

    fn wake_at(&self) -> Option<Duration> {
        let step = if let Mode::Journeying(_, due) = self.mode { Some(due) } else { None };
        let reload = self.source.as_ref().and_then(|source| source.reload.wake_at());
        [step, self.camera.wake_at(), self.effects.wake_at(), reload].into_iter().flatten().min()
    }

    fn drops_repeats(&self, action: Action) -> bool {
        let takes_turn = action == keys::WAIT
            || keys::SLOTS.contains(&action)
            || self.keys.own(action).is_some()
            || action.stride().is_some();
        matches!(self.mode, Mode::Walking | Mode::Journeying(..))
            && self.prompt.is_none()
            && takes_turn
    }
}

impl SavedGame for Play {
    fn save_file(&self) -> Option<&SaveFile> {
        self.save_file.as_ref()
    }

    fn snapshot(&mut self) -> Option<Snapshot> {
        if self.world.ending().is_some() {
            return Some(Snapshot::GameOver);
        }
        let as_played = self.source.as_ref().and_then(|source| source.as_played.as_ref());
        Some(as_played.unwrap_or(&self.world).snapshot())
    }
}
