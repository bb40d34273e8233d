//! Explore: the viewport on the left, and the panel on the right.

mod draw;
mod panel;
mod reload;
#[cfg(test)]
mod tests;
mod words;

use std::path::Path;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::style::Style;

pub use words::{describe, placeholders};

use super::viewport::{Camera, TURN_LEFT, TURN_RIGHT};
use crate::engine::explore::{
    Event, Game, Journey, Progress, Saved, Stop, Thing, World, save_path,
};
use crate::files::{Diagnostics, SaveFile, Snapshot};
use crate::grid::Cell;
use crate::launch::Setup;
use crate::launch::settings::Settings;
use crate::random::Seed;
use crate::term::autosave::Autosave;
use crate::term::shared_actions::{LOG, LOOK, RESTART};
use crate::term::widgets::{ALARM, Choice, Dialog, Log, Menu, Minimap, Page, QUIET};
use crate::term::{Action, Context, Input, Mouse, Next, Scene, autosave};

pub const DEFAULT_MAP: &str = "world";

const TRAVEL: Action = Action::new("travel", "travel to a place", &["t"]);
const EXPLORE: Action = Action::new("explore", "auto-explore", &["o"]);
const INVENTORY: Action = Action::new("inventory", "inventory", &["i"]);
const THEME: Action = Action::new("theme", "switch the theme", &["v"]);

const WALKING: [Action; 9] =
    [LOOK, TRAVEL, EXPLORE, TURN_LEFT, TURN_RIGHT, INVENTORY, LOG, THEME, RESTART];
pub const ACTIONS: [Action; 11] = [
    LOOK,
    TRAVEL,
    Action::NEXT,
    Action::PREVIOUS,
    EXPLORE,
    TURN_LEFT,
    TURN_RIGHT,
    INVENTORY,
    LOG,
    THEME,
    RESTART,
];

const NO_WAY: &str = "There is no way there for now.";

enum Mode {
    Walking,
    /// On a journey, whose next step is due at this time.
    Journeying(Journey, Duration),
    /// The cursor is out, with the journey that confirming would start.
    Pointing(Cell, Option<Journey>),
    AskingToRestart(Dialog<bool>),
}

pub struct Explore {
    game: Game,
    mode: Mode,
    log: Log,
    settings: Settings,
    save_file: Option<SaveFile>,
    source: Option<reload::Source>,
    /// Whether an editor is waiting beneath.
    is_trial: bool,
    /// The seed that the user gave, for starting over.
    seed: Option<Seed>,
    is_greeted: bool,
    camera: Camera,
    /// The place on the screen that the mouse is over.
    hover: Option<Cell>,
    minimap: Minimap,
}

impl Explore {
    /// Opens a map where the player left it, or at its start.
    pub fn open(setup: &Setup, map: &Path) -> Result<Autosave<Self>, Diagnostics> {
        let world = World::load(&setup.content(), map)?;
        let source = Some(reload::Source::new(setup.content(), map, &world));
        let save_file = setup.claim_save(|folder| save_path(folder, &world.map))?;
        let saved = save_file.as_ref().map(|file| Saved::read(file.path())).transpose()?;
        let progress = match saved.flatten() {
            Some(saved) => saved.onto(&world.map)?,
            None => Progress::at_start(&world.map, setup.seed.unwrap_or_else(Seed::draw))?,
        };
        let game = Game::new(world, progress);
        Ok(Autosave::new(Self { save_file, source, ..Self::new(setup, game) }))
    }

    /// A walk that is not saved.
    pub fn new(setup: &Setup, game: Game) -> Self {
        Self {
            game,
            mode: Mode::Walking,
            log: Log::default(),
            settings: setup.settings.clone(),
            save_file: None,
            source: None,
            is_trial: false,
            seed: setup.seed,
            is_greeted: false,
            camera: Camera::default(),
            hover: None,
            minimap: Minimap::default(),
        }
    }

    /// A walk that tries out what is being edited.
    pub fn trial(setup: &Setup, game: Game) -> Self {
        Self { is_trial: true, ..Self::new(setup, game) }
    }

    fn greet(&mut self, context: &Context) {
        let notes = self.game.map().notes();
        let Progress { seed, steps, .. } = self.game.progress();
        let restart = context.key_name(RESTART);
        if notes.items.iter().any(|item| item.places.len() > 1) {
            match self.seed.filter(|given| given != seed) {
                Some(given) => self.log.add(
                    format!("This saved walk has seed {seed}. {restart} starts over with {given}."),
                    QUIET,
                ),
                None => self.log.add(format!("Seed {seed}"), QUIET),
            }
        }
        let welcome = match &notes.welcome {
            _ if self.is_trial => "Trying it out. {back} goes back.".to_owned(),
            _ if *steps > 0 => format!("You are where you left off. {restart} starts over."),
            Some(welcome) => welcome.clone(),
            None => "Walk with the arrows or WASD. {explore} explores for you, and {help} lists the keys.".to_owned(),
        };
        self.log.add(words::with_keys(&welcome, context), Style::new());
        // The welcome has the floor: what is merely in view can be seen.
        let mut events = self.game.arrive(None);
        events.retain(|event| !matches!(event, Event::Sighted(..) | Event::Discovered { .. }));
        self.report(&events, context);
    }

    fn walk(&mut self, action: Action, context: &Context) -> Next {
        let at = self.game.at();
        let facing = self.game.facing();
        let mut events = Vec::new();
        match action {
            Action::BACK => return Next::Back,
            INVENTORY => return Next::push(panel::inventory(&self.game, context)),
            LOG => {
                return Next::push(self.faults().map_or_else(
                    || self.log.page(),
                    |faults| Page::faults("Not reloaded", faults),
                ));
            }
            LOOK => self.point_at(at),
            TRAVEL => self.point_at_next_place(at, 1),
            EXPLORE => self.set_out(Journey::explore(), context),
            TURN_LEFT => events = self.game.turn(facing.turned(-1)),
            TURN_RIGHT => events = self.game.turn(facing.turned(1)),
            THEME => {
                if let Err(faults) = self.settings.switch_theme() {
                    self.log.add(format!("Not remembered. {}", faults.brief()), ALARM);
                }
            }
            RESTART => {
                let answers = Menu::new([(false, "Keep walking", ""), (true, "Start over", "")]);
                self.mode = Mode::AskingToRestart(Dialog::new(
                    "Start over?",
                    "All that you have seen and found here will be forgotten.",
                    answers,
                ));
            }
            _ => match (action.step(), action.run()) {
                (Some(facing), _) => events = self.game.step(facing),
                (_, Some(facing)) => self.set_out(Journey::run(facing), context),
                _ => {}
            },
        }
        self.report(&events, context)
    }

    fn point(&mut self, cursor: Cell, action: Action, context: &Context) {
        match action {
            Action::BACK | LOOK => self.mode = Mode::Walking,
            Action::CONFIRM => self.travel(cursor, context),
            Action::NEXT | TRAVEL => self.point_at_next_place(cursor, 1),
            Action::PREVIOUS => self.point_at_next_place(cursor, -1),
            _ => {
                if let Some((dx, dy)) = action.stride() {
                    self.point_at(cursor.offset(dx, dy));
                }
            }
        }
    }

    fn point_at(&mut self, cell: Cell) {
        let cell = self.game.map().size().area().clamp(cell);
        self.mode = Mode::Pointing(cell, Journey::travel(&self.game, cell));
    }

    /// Goes round the known places: things to fetch first, then districts and signs, nearest first.
    fn point_at_next_place(&mut self, from: Cell, by: isize) {
        let game = &self.game;
        let things = game.landmarks().map(|(cell, thing)| {
            (
                match thing {
                    Thing::Sign(_) => 3,
                    Thing::LockedDoor(key) if !game.keys().has(key) => 2,
                    _ => 0,
                },
                cell,
            )
        });
        let mut places: Vec<_> = things
            .chain(game.progress().entered.values().map(|&cell| (1, cell)))
            .filter(|&(_, cell)| cell != game.at())
            .collect();
        places.sort_by_key(|&(rank, cell)| (cell, rank));
        places.dedup_by_key(|&mut (_, cell)| cell);
        places.sort_by_key(|&(rank, cell)| (rank, cell.steps_to(game.at())));
        let index = places
            .iter()
            .position(|&(_, cell)| cell == from)
            .map_or(by.min(0), |index| index as isize + by);
        let next = index
            .checked_rem_euclid(places.len() as isize)
            .map_or(from, |index| places[index as usize].1);
        self.point_at(next);
    }

    fn travel(&mut self, to: Cell, context: &Context) {
        match Journey::travel(&self.game, to) {
            Some(journey) => self.set_out(journey, context),
            None => self.log.add(NO_WAY, ALARM),
        }
    }

    fn set_out(&mut self, journey: Journey, context: &Context) {
        self.mode = Mode::Journeying(journey, context.now());
    }

    fn click(&mut self, mouse: Mouse, at: Cell, context: &Context) {
        let on_minimap = || {
            let block = self.minimap.block_at(at)?;
            let known =
                block.cells().filter(|&cell| self.game.has_seen(cell) && self.game.can_enter(cell));
            known.min_by_key(|&cell| {
                (self.game.thing(cell).is_none(), cell.steps_to(block.centre()))
            })
        };
        match (mouse, self.camera.cell_under(at, &self.game, context).or_else(on_minimap)) {
            (Mouse::Hover, _) => self.hover = Some(at),
            (Mouse::Press, Some(cell)) => self.travel(cell, context),
            (Mouse::RightPress, Some(cell)) => self.point_at(cell),
            _ => {}
        }
    }

    fn tick(&mut self, context: &Context) -> Next {
        let Mode::Journeying(journey, due) = &mut self.mode else { return Next::Stay };
        if *due > context.now() {
            return Next::Stay;
        }
        *due = context.now() + self.game.world().rules.step;
        let (events, stop) = journey.advance(&mut self.game);
        let explains = journey.is_exploring();
        let next = self.report(&events, context);
        if let Some(stop) = stop {
            self.mode = Mode::Walking;
            context.stop_held_key();
            if stop == Stop::NoWay {
                self.log.add(NO_WAY, ALARM);
            } else if explains {
                self.log.add(
                    words::stopped(stop),
                    if matches!(stop, Stop::For(_)) { QUIET } else { Style::new() },
                );
            }
        }
        next
    }

    fn report(&mut self, events: &[Event], context: &Context) -> Next {
        events.iter().for_each(|&event| words::tell(&mut self.log, &self.game, event, context));
        if events.contains(&Event::FoundAll) && self.game.map().notes().ending.is_some() {
            return Next::push(panel::ending(&self.game, context));
        }
        Next::Stay
    }

    fn faults(&self) -> Option<&Diagnostics> {
        self.source.as_ref()?.faults.as_ref()
    }

    fn restart(&mut self, context: &Context) {
        let world = self.game.world().clone();
        if let Ok(progress) = Progress::at_start(&world.map, self.seed.unwrap_or_else(Seed::draw)) {
            self.game = Game::new(world, progress);
            self.log = Log::default();
            self.greet(context);
        }
    }

    fn take(&mut self, input: Input, context: &Context) -> Next {
        match (&mut self.mode, input) {
            (_, Input::Shown) if !std::mem::replace(&mut self.is_greeted, true) => {
                self.greet(context)
            }
            (_, Input::Tick) => return self.tick(context),
            (Mode::AskingToRestart(dialog), input) => match dialog.menu.update(&input) {
                Choice::Undecided => {}
                choice => {
                    self.mode = Mode::Walking;
                    if choice == Choice::Made(true) {
                        self.restart(context);
                    }
                }
            },
            (_, Input::Mouse(mouse, at)) => self.click(mouse, at, context),
            // The key that began a journey repeats while it is held, and must not end it.
            (Mode::Journeying(journey, _), Input::Action(action))
                if (action == EXPLORE && journey.is_exploring())
                    || action.run().is_some_and(|facing| journey.is_run_towards(facing)) => {}
            (Mode::Journeying(journey, _), Input::Action(_) | Input::OtherKey) => {
                if journey.is_exploring() {
                    self.log.add("Stopped: you pressed a key.", QUIET);
                }
                self.mode = Mode::Walking;
            }
            (&mut Mode::Pointing(cursor, _), Input::Action(action)) => {
                self.point(cursor, action, context)
            }
            (Mode::Walking, Input::Action(action)) => return self.walk(action, context),
            _ => {}
        }
        Next::Stay
    }
}

impl Scene for Explore {
    fn actions(&self) -> Vec<Action> {
        let own: &[Action] = match self.mode {
            Mode::AskingToRestart(_) => return Menu::<bool>::ACTIONS.into(),
            Mode::Pointing(..) => &[Action::CONFIRM, Action::NEXT, Action::PREVIOUS, LOOK, TRAVEL],
            Mode::Walking | Mode::Journeying(..) => &WALKING,
        };
        [own, &Action::MOVES, &Action::RUNS].concat()
    }

    fn update(&mut self, input: Input, context: &Context) -> Next {
        if matches!(input, Input::Action(_) | Input::Mouse(Mouse::Press, _)) {
            self.hover = None;
            self.log.turn_page();
        }
        self.follow_files(&input, context);
        let next = self.take(input, context);
        self.aim_camera(context);
        next
    }

    fn render(&mut self, screen: &mut Buffer, context: &Context) {
        self.draw(screen, context);
    }

    fn wake_at(&self) -> Option<Duration> {
        let step_at = if let Mode::Journeying(_, due) = self.mode { Some(due) } else { None };
        step_at
            .into_iter()
            .chain(self.camera.wake_at())
            .chain(self.source.as_ref().and_then(|source| source.reload.wake_at()))
            .min()
    }

    fn drops_repeats(&self, action: Action) -> bool {
        matches!(self.mode, Mode::Walking | Mode::Journeying(..))
            && action.step().or(action.run()).is_some()
    }
}

impl autosave::SavedGame for Explore {
    fn save_file(&self) -> Option<&SaveFile> {
        self.save_file.as_ref()
    }

    fn snapshot(&mut self) -> Option<Snapshot> {
        let as_played = self.source.as_ref().and_then(|source| source.as_played.clone());
        let walk = as_played.unwrap_or_else(|| Saved::of(self.game.progress(), self.game.map()));
        Some(walk.into_snapshot())
    }
}
