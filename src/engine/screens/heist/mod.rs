//! The Heist: the viewport with the guards' cones on the left, and the panel on the right.

mod dialogs;
mod draw;
mod held;
#[cfg(test)]
mod tests;
mod words;

use std::time::Duration;

use ratatui::buffer::Buffer;

use super::viewport::{Camera, TURN_LEFT, TURN_RIGHT};
use crate::content::Map;
use crate::engine::heist::{Command, Contact, Event, Mood, Phase, Run, Setting, save_path};
use crate::files::{Diagnostics, SaveFile, Snapshot};
use crate::grid::{Cell, Facing};
use crate::launch::Setup;
use crate::random::Seed;
use crate::term::autosave::{Autosave, SavedGame};
use crate::term::prompt::Prompt;
use crate::term::shared_actions::{LOG, LOOK, RESTART};
use crate::term::widgets::{ALARM, Log, QUIET};
use crate::term::{Action, Context, Input, Mouse, Next, Scene};
use crate::walk;

const WAIT: Action = Action::new("wait", "wait a turn", &["space", "5"]);
const PEEK: Action = Action::new("peek", "peek round corners", &["p"]);
const PUT_OUT: Action = Action::new("put-out", "put out a torch", &["v"]);
const THROW: Action = Action::new("throw", "throw a stone", &["r"]);
const SMOKE: Action = Action::new("smoke", "drop a smoke pot", &["f"]);
const BRIEFING: Action = Action::new("briefing", "how to play", &["g"]);

pub const ACTIONS: [Action; 11] =
    [WAIT, PEEK, PUT_OUT, THROW, SMOKE, TURN_LEFT, TURN_RIGHT, LOOK, BRIEFING, LOG, RESTART];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Sneaking,
    Looking(Cell),
    Aiming(Cell),
    /// Walking to a click, with the next step due at this time.
    Walking(Cell, Duration),
}

pub struct Heist {
    run: Run,
    mode: Mode,
    prompt: Option<Prompt<Self>>,
    log: Log,
    camera: Camera,
    /// The map drawn by hand that this is a run of, if it is. Such a run is not saved.
    own_map: Option<Map>,
    save_file: Option<SaveFile>,
    /// The seed that the user gave, for starting over.
    seed: Option<Seed>,
    is_greeted: bool,
    /// The way that the last move was asked to run, if it was a run with nothing to stop it.
    last_run: Option<Facing>,
}

impl Heist {
    /// The saved run, or a new one.
    pub fn open(setup: &Setup) -> Result<Autosave<Self>, Diagnostics> {
        let setting = Setting::load(&setup.content())?;
        let save_file = setup.claim_save(save_path)?;
        let saved = save_file.as_ref().map(|file| Run::load(&setting, file.path())).transpose()?;
        let new_run = || Run::new(&setting, setup.seed.unwrap_or_else(Seed::draw));
        let run = saved.flatten().unwrap_or_else(new_run);
        Ok(Autosave::new(Self { save_file, ..Self::new(setup, run) }))
    }

    /// One floor, drawn by hand.
    pub fn on_map(setup: &Setup, map: Map) -> Result<Self, Diagnostics> {
        let run = Run::of_map(
            &Setting::load(&setup.content())?,
            &map,
            setup.seed.unwrap_or_else(Seed::draw),
        )?;
        Ok(Self { own_map: Some(map), ..Self::new(setup, run) })
    }

    fn new(setup: &Setup, run: Run) -> Self {
        let log = Log::default();
        let camera = Camera::default();
        Self {
            run,
            mode: Mode::Sneaking,
            prompt: None,
            log,
            camera,
            own_map: None,
            save_file: None,
            seed: setup.seed,
            is_greeted: false,
            last_run: None,
        }
    }

    fn greet(&mut self, context: &Context) {
        let standing = self.run.standing();
        let restart = context.key_name(RESTART);
        let is_new = standing.turns == 0;
        match self.seed.filter(|&given| given != standing.seed) {
            Some(given) => self.log.add(
                format!(
                    "This saved run has seed {}. {restart} starts over with {given}.",
                    standing.seed
                ),
                QUIET,
            ),
            None if is_new => self.log.add(format!("Seed {}", standing.seed), QUIET),
            None => self.log.add(format!("Your run goes on. {restart} starts over."), QUIET),
        }
        words::arrive(&mut self.log, &self.run);
        match self.run.standing().phase {
            Phase::Buying => self.visit_fence(0),
            _ if is_new && self.own_map.is_none() => self.brief(context),
            _ => {}
        }
    }

    fn start_over(&mut self, seed: Seed) {
        let setting = self.run.setting().clone();
        let own = self.own_map.as_ref().and_then(|map| Run::of_map(&setting, map, seed).ok());
        self.run = own.unwrap_or_else(|| Run::new(&setting, seed));
        self.log = Log::default();
        self.camera = Camera::default();
        self.log.add(format!("Seed {seed}"), QUIET);
        words::arrive(&mut self.log, &self.run);
    }

    fn act(&mut self, command: Command, context: &Context) -> Vec<Event> {
        self.last_run = None;
        let events = self.run.act(command);
        words::tell(&mut self.log, &self.run, &events, context);
        match self.run.standing().phase {
            Phase::Buying => self.visit_fence(0),
            Phase::Won => self.show_ending(),
            // The screen stays, so that the player can see what went wrong.
            Phase::Caught | Phase::Sneaking => {}
        }
        events
    }

    fn sneak(&mut self, action: Action, context: &Context) -> Next {
        let game = self.run.floor().game();
        let command = match action {
            LOG => return Next::push(self.log.page()),
            Action::BACK | Action::CONFIRM if self.run.standing().phase == Phase::Caught => {
                self.show_ending();
                None
            }
            Action::BACK => return Next::Back,
            LOOK => {
                self.mode = Mode::Looking(game.at());
                None
            }
            THROW if self.run.standing().kit.stones > 0 => {
                let mut ahead =
                    std::iter::successors(Some(game.at()), |cell| Some(cell.step(game.facing())))
                        .skip(1)
                        .take(12);
                let farthest = ahead
                    .by_ref()
                    .take_while(|&cell| self.run.floor().landing(cell) == Some(cell))
                    .last();
                self.mode = Mode::Aiming(farthest.unwrap_or(game.at()));
                None
            }
            THROW => {
                self.log.add("You have no stones left.", ALARM);
                None
            }
            BRIEFING => {
                self.brief(context);
                None
            }
            RESTART => {
                self.ask_to_start_over();
                None
            }
            WAIT => Some(Command::Wait),
            PEEK => Some(Command::Peek),
            PUT_OUT => Some(Command::PutOut),
            SMOKE => Some(Command::Smoke),
            TURN_LEFT => Some(Command::Turn(game.facing().turned(-1))),
            TURN_RIGHT => Some(Command::Turn(game.facing().turned(1))),
            _ => action.step().map(Command::Step).or(action.run().map(Command::Run)),
        };
        command.into_iter().for_each(|command| self.obey(command, context));
        Next::Stay
    }

    fn point(&mut self, cursor: Cell, action: Action, context: &Context) {
        let moved = |mode: Mode, cell| {
            if matches!(mode, Mode::Aiming(_)) { Mode::Aiming(cell) } else { Mode::Looking(cell) }
        };
        match (action, self.mode) {
            (Action::CONFIRM | THROW, Mode::Aiming(_)) => self.throw(cursor, context),
            (Action::CONFIRM, _) => self.mode = Mode::Walking(cursor, context.now()),
            (Action::BACK | LOOK, _) => self.mode = Mode::Sneaking,
            (Action::NEXT | Action::PREVIOUS, mode) => {
                let mut guards: Vec<_> =
                    self.run.floor().forecast().contacts.iter().map(Contact::at).collect();
                if action == Action::PREVIOUS {
                    guards.reverse();
                }
                let after =
                    guards.iter().position(|&cell| cell == cursor).map_or(0, |index| index + 1);
                self.mode =
                    moved(mode, guards.get(after).or(guards.first()).copied().unwrap_or(cursor));
            }
            (_, mode) => {
                let (dx, dy) = action.stride().unwrap_or_default();
                self.mode = moved(
                    mode,
                    self.run.floor().game().map().size().area().clamp(cursor.offset(dx, dy)),
                );
            }
        }
    }

    fn throw(&mut self, target: Cell, context: &Context) {
        if !matches!(self.act(Command::Throw(target), context)[..], [Event::Refused(_)]) {
            self.mode = Mode::Sneaking;
            context.stop_held_key();
        }
    }

    /// One step towards `goal`. It goes on by itself only while no guard is near and nothing happens.
    fn walk_to(&mut self, goal: Cell, context: &Context) {
        self.mode = Mode::Sneaking;
        let game = self.run.floor().game();
        let route = walk::path(game.at(), goal, |cell| game.has_seen(cell) && game.can_enter(cell));
        let command = match route.as_deref() {
            Some([next, ..]) => {
                Facing::towards(game.at(), *next).map_or(Command::Wait, Command::Step)
            }
            Some([]) => Command::Wait,
            None => return self.log.add("You know no way there.", QUIET),
        };
        let is_uneventful = self.act(command, context).is_empty();
        let floor = self.run.floor();
        let at = self.run.floor().game().at();
        let forecast = floor.forecast();
        let is_at_large = |contact: &Contact<'_>| match contact {
            Contact::Watched(guard) => {
                !matches!(guard.mood, Mood::Out { .. } | Mood::Asleep)
                    && guard.pose.at.steps_to(at) <= 6
            }
            Contact::Heard(cell) => cell.steps_to(at) <= 6,
        };
        let is_clear = !forecast.contacts.iter().any(is_at_large)
            && forecast.dangers.keys().all(|cell| cell.steps_to(at) > 2);
        if is_uneventful && is_clear && at != goal {
            self.mode = Mode::Walking(goal, context.now() + 2 * floor.game().world().rules.step);
        }
    }

    fn take(&mut self, input: Input, context: &Context) -> Next {
        if let Some(next) = Prompt::offer(self, |scene| &mut scene.prompt, &input, context) {
            return next;
        }
        match (self.mode, input) {
            (_, Input::Shown) if !std::mem::replace(&mut self.is_greeted, true) => {
                self.greet(context)
            }
            (Mode::Walking(goal, due), Input::Tick) if due <= context.now() => {
                self.walk_to(goal, context)
            }
            (Mode::Walking(..), Input::Action(_) | Input::OtherKey) => self.mode = Mode::Sneaking,
            (Mode::Looking(cursor) | Mode::Aiming(cursor), Input::Action(action)) => {
                self.point(cursor, action, context)
            }
            (Mode::Sneaking, Input::Action(action)) => return self.sneak(action, context),
            (mode, Input::Mouse(mouse, place)) => {
                match (mouse, mode, self.camera.cell_under(place, self.run.floor().game(), context))
                {
                    (Mouse::Press, Mode::Aiming(_), Some(cell)) => self.throw(cell, context),
                    (Mouse::Hover, Mode::Aiming(_), Some(cell)) => self.mode = Mode::Aiming(cell),
                    (Mouse::Press, _, Some(cell)) => self.walk_to(cell, context),
                    (Mouse::RightPress, _, Some(cell)) => self.mode = Mode::Looking(cell),
                    _ => {}
                }
            }
            _ => {}
        }
        Next::Stay
    }
}

impl Scene for Heist {
    fn actions(&self) -> Vec<Action> {
        let own: &[Action] = match (&self.prompt, self.mode) {
            (Some(prompt), _) => return prompt.actions(),
            (_, Mode::Looking(_)) => &[Action::CONFIRM, Action::NEXT, Action::PREVIOUS, LOOK],
            (_, Mode::Aiming(_)) => &[Action::CONFIRM, THROW, Action::NEXT, Action::PREVIOUS],
            _ if self.run.standing().phase == Phase::Caught => {
                return vec![Action::CONFIRM, LOOK, LOG];
            }
            _ => &ACTIONS,
        };
        [own, &Action::MOVES, &Action::RUNS].concat()
    }

    fn update(&mut self, input: Input, context: &Context) -> Next {
        if matches!(input, Input::Action(_) | Input::Mouse(Mouse::Press, _))
            && self.prompt.is_none()
        {
            self.log.turn_page();
        }
        let next = self.take(input, context);
        self.aim_camera(context);
        next
    }

    fn render(&mut self, screen: &mut Buffer, context: &Context) {
        self.draw(screen, context);
    }

    fn wake_at(&self) -> Option<Duration> {
        let step_at = if let Mode::Walking(_, due) = self.mode { Some(due) } else { None };
        step_at.into_iter().chain(self.camera.wake_at()).min()
    }

    fn drops_repeats(&self, action: Action) -> bool {
        self.mode == Mode::Sneaking
            && self.prompt.is_none()
            && ([WAIT, PEEK].contains(&action) || action.stride().is_some())
    }
}

impl SavedGame for Heist {
    fn save_file(&self) -> Option<&SaveFile> {
        self.save_file.as_ref()
    }

    fn snapshot(&mut self) -> Option<Snapshot> {
        Some(self.run.snapshot())
    }
}
