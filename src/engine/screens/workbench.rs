//! The keys that an author has in their own folder: step back, and save the run as a test.
//! The console and the inspector have files of their own.

use std::path::PathBuf;

use ratatui::style::Style;

use super::console::Console;
use super::{Mode, Play};
use crate::engine::loader::Loader;
use crate::engine::past::Past;
use crate::engine::playthrough::{Playthrough, Record};
use crate::engine::value::ThingId;
use crate::engine::world::World;
use crate::files::{self, Diagnostic, atomic};
use crate::term::prompt::Prompt;
use crate::term::shared_actions::RESTART;
use crate::term::widgets::{ALARM, QUIET};
use crate::term::{Action, Context, Next};

pub const CONSOLE: Action = Action::new("console", "run a line of script", &["f9", "`"]);
const INSPECT: Action = Action::new("inspect", "inspect a thing", &["f8"]);
const STEP_BACK: Action = Action::new("step-back", "step back a turn", &["f7"]);
const SAVE_TEST: Action = Action::new("save-test", "save the run as a test", &["f6"]);
pub const ACTIONS: [Action; 4] = [CONSOLE, INSPECT, STEP_BACK, SAVE_TEST];

pub struct Workbench {
    folder: PathBuf,
    pub past: Past,
    pub console: Console,
    /// The thing that was last inspected, which is `me` in the console.
    pub subject: ThingId,
}

impl Workbench {
    /// Only a game that is played from a folder has one.
    pub fn of(loader: &Loader, world: &World) -> Option<Self> {
        Some(Self {
            folder: loader.path()?.to_owned(),
            past: Past::of(world),
            console: Console::default(),
            subject: World::PLAYER,
        })
    }

    pub fn hint(context: &Context) -> String {
        let [console, inspect, back, test] = ACTIONS.map(|action| context.key_name(action));
        format!("{console} console, {inspect} inspect, {back} step back, {test} save a test.")
    }

    fn save_test(&self, name: &str, world: &World) -> Result<(), Diagnostic> {
        let is_plain = |c: char| c.is_alphanumeric() || "-_".contains(c);
        if name.is_empty() || name.len() > 100 || !name.chars().all(is_plain) {
            return Err(Diagnostic::error("Name it with letters, digits, - and _."));
        }
        let (tests, file) = (self.tests(), format!("{name}.toml"));
        if files::find(&tests, &file).is_some() {
            return Err(Diagnostic::error("There is a test of that name."));
        }
        atomic::write(&tests.join(file), self.test(world)?.as_bytes())
    }

    fn tests(&self) -> PathBuf {
        files::within(&self.folder, "tests")
    }

    /// The run is first played again as `duskcast test` would, from the disk and with no mod.
    fn test(&self, world: &World) -> Result<String, Diagnostic> {
        let actions = self.past.actions().ok_or_else(|| {
            Diagnostic::error("This run was changed by more than actions, so no test gives it.")
        })?;
        let game =
            Loader::folder(&self.folder).load().map_err(|it| Diagnostic::error(it.brief()))?;
        let again = Playthrough::of(None, world.seed(), actions).play(&game).ok();
        let again = again.map(|world| Record::as_test(&world));
        match again.filter(|it| it.expect == Record::as_test(world).expect) {
            Some(record) => record.to_text(),
            None => Err(Diagnostic::error(
                "From the start of the game in the folder, these actions do not lead here.",
            )),
        }
    }
}

impl Play {
    pub(super) fn workbench_actions(&self) -> &'static [Action] {
        if self.workbench.is_some() && !self.is_typing() { &ACTIONS } else { &[] }
    }

    pub(super) fn use_workbench(&mut self, action: Action, context: &Context) {
        match action {
            INSPECT => self.inspect(),
            STEP_BACK => self.step_back(),
            SAVE_TEST => self.ask_to_save_test(context),
            _ => (self.mode, self.prompt) = (Mode::Console, None),
        }
    }

    fn step_back(&mut self) {
        let Some(workbench) = &mut self.workbench else { return };
        match workbench.past.step_back(&self.world) {
            Ok(Some((world, undone))) => {
                let undone = undone.map_or("a line of script".to_owned(), |it| format!("`{it}`"));
                self.log.add(format!("Back at turn {}. Undid {undone}.", world.turn()), QUIET);
                self.world = world;
                (self.mode, self.prompt, self.wants_ending) = (Mode::Walking, None, false);
                (self.swing, self.warning) = (None, None);
                self.pending.clear();
                self.note_play();
                self.read_out();
            }
            Ok(None) => self.log.add("There is no further back to go.", Style::new()),
            Err(halt) => self.log.add(Diagnostic::from(halt).brief(), ALARM),
        }
    }

    fn ask_to_save_test(&mut self, context: &Context) {
        let Some(workbench) = &self.workbench else { return };
        if let Err(why) = workbench.test(&self.world) {
            let text = {
                let [back, restart] = [STEP_BACK, RESTART].map(|it| context.key_name(it));
                format!("{} {back} steps back; {restart} starts over.", why.message())
            };
            return self.log.add(text, ALARM);
        }
        let names = (1..).map(|count| format!("run-{count}.toml").into());
        let name = files::stem(&files::first_free(&workbench.tests(), names));
        let text = "It goes in tests/, and expects things to stand as they do now.";
        let save = |play: &mut Self, [name]: [&str; 1], _: &Context| {
            let mut saved = play.workbench.iter().map(|it| it.save_test(name, &play.world));
            saved.try_for_each(|it| it).map_err(|fault| fault.brief())?;
            play.log.add(format!("Saved as tests/{name}.toml."), Style::new());
            Ok(Next::Stay)
        };
        self.prompt = Some(Prompt::form("Save as a test", text, [("Name", name)], save));
    }
}
