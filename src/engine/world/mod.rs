//! A game in play: all that a save holds, and the rules that change it.

mod action;
mod aiming;
mod behaviours;
mod building;
mod event;
mod foresight;
mod game;
mod generate;
mod harm;
mod hooks;
mod imagining;
mod index;
mod journal;
mod lamps;
mod level;
mod minds;
mod moving;
mod pack;
mod paths;
mod redraw;
mod save;
mod searching;
mod sight;
mod sound;
mod store;
#[cfg(feature = "studio")]
pub(crate) mod survey;
mod talks;
mod thing;
mod things;
mod tiles;
mod turn;
mod walker;

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

pub use action::{Action, Aim, Verb};
pub(crate) use building::nowhere_to_stand;
pub use event::{Event, Halt, Tone};
pub(crate) use foresight::Contact;
pub use foresight::Danger;
pub use game::Game;
pub(crate) use game::{Call, Code, Interpreter, NativeFunction, NativeGenerator, NativeMind};
pub(crate) use index::{Footprint, around};
pub(crate) use level::Level;
pub(crate) use save::{FORMAT, Saved, grid_of, unfit};
pub(crate) use searching::CellQuery;
pub use talks::{Offer, Talk};
pub use thing::Thing;
pub(crate) use thing::{Pose, Whereabouts};

use super::design::Design;
use super::scheduler::Scheduler;
use super::value::{ThingId, Value, Vars};
use crate::content::{Map, Masks};
use crate::files::{Diagnostic, data, printable};
use crate::grid::{Area, Cell, Facing};
use crate::random::{Dice, Seed, Stream};

pub(crate) type Outcome<T = ()> = Result<T, Halt>;

/// The steps of work that one action of the player may set off.
const STEPS: i64 = 5_000_000;
const MOST_MESSAGES: usize = 1000;
const LONGEST_MESSAGE: usize = 4000;

/// One run of a [`Game`]. A clone shares the maps and the scripts, and then goes its own way.
///
/// ```
/// use duskcast::engine::{Action, Loader, World};
/// use duskcast::{grid::Facing, random::Seed};
///
/// let files = [("game.toml", "start = 'hall'"), ("maps/hall.txt", "@..#")];
/// let game = Loader::files(files).load()?;
/// let mut world = World::new(&game, Seed(1))?;
/// world.apply(&Action::Step(Facing::Right))?;
/// assert_eq!((world.turn(), world.player().at().x), (1, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct World {
    pub(crate) design: Rc<Design>,
    code: Rc<Code>,
    pub(crate) progress: Progress,
    things: store::Store,
    levels: Vec<Rc<Level>>,
    messages: Rc<VecDeque<String>>,
    /// `None` once the seed and the actions no longer give this run.
    history: Option<Rc<Vec<Action>>>,
    /// Whether it is a copy for trying things out, which holds only what the player knows.
    is_imagined: bool,

    // Of the action in hand.
    events: Vec<Event>,
    journal: journal::Journal,
    /// The cells that the player has stepped on.
    trail: Vec<Cell>,
    hooks_deep: u32,
    speaker: Option<ThingId>,
    /// What a call from the running script has failed with. A script cannot catch it, since the
    /// call may be half done.
    pub(crate) halt: Option<Halt>,
    /// While a level is made, chance comes from its own stream, so that play does not change it.
    level_stream: Option<Stream>,

    // Worked out from the rest.
    pub(crate) usual_masks: Rc<Masks>,
    sight: Rc<sight::Sight>,
    paths: paths::Paths,
    /// Stands in for a thing that is no more.
    nobody: Rc<Thing>,
}

/// The part of a world that is small enough to be copied before each action.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub seed: Seed,
    pub turn: u64,
    /// Time that the player has spent, and the others have not yet had.
    pub owed: i64,
    /// The player's level.
    pub level: usize,
    pub vars: Vars,
    pub talk: Option<Talk>,
    pub ending: Option<Ending>,
    pub goal: Option<Goal>,
    pub redraw: Option<redraw::Request>,
    /// A mask that the player peeks through, until their next action.
    pub glimpse: Option<String>,
    /// What is about to count as seen.
    #[serde(skip)]
    pub revealed: Vec<Area>,
    timers: Rc<Scheduler<(String, Option<ThingId>)>>,
    next_id: u32,
    /// How many numbers each stream has given.
    draws: BTreeMap<String, u64>,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ending {
    /// Whether it was won.
    pub won: bool,
    /// The game's last words.
    pub text: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Goal {
    pub level: usize,
    pub at: Cell,
    pub text: String,
    pub glyph: char,
}

impl World {
    /// The player's id.
    pub const PLAYER: ThingId = ThingId(0);

    /// Begins a run, as far as the end of the game's `on.start`.
    pub fn new(game: &Game, seed: Seed) -> Result<Self, Diagnostic> {
        Self::begun_at(game, seed, None, None)
    }

    /// [`Self::new`], with the player somewhere else than at the start, or looking another way.
    pub(crate) fn begun_at(
        game: &Game,
        seed: Seed,
        at: Option<Cell>,
        facing: Option<Facing>,
    ) -> Result<Self, Diagnostic> {
        let mut world = Self::empty(game, seed);
        world.attempt(&mut |world| world.begin(at, facing))?;
        Ok(world)
    }

    /// With no level and no player.
    pub(crate) fn empty(game: &Game, seed: Seed) -> Self {
        let design = Rc::clone(&game.design);
        Self {
            code: Rc::clone(&game.code),
            progress: Progress { seed, vars: Rc::clone(&design.vars), ..Progress::default() },
            things: store::Store::default(),
            levels: Vec::new(),
            messages: Rc::default(),
            history: Some(Rc::default()),
            is_imagined: false,
            events: Vec::new(),
            journal: journal::Journal::default(),
            trail: Vec::new(),
            hooks_deep: 0,
            speaker: None,
            halt: None,
            level_stream: None,
            usual_masks: Rc::clone(&design.usual_masks),
            sight: Rc::default(),
            paths: paths::Paths::default(),
            nobody: Thing::new(ThingId(u32::MAX), &Rc::default()).into(),
            design,
        }
    }

    /// The game that this is a run of.
    pub fn game(&self) -> Game {
        Game { design: Rc::clone(&self.design), code: Rc::clone(&self.code) }
    }

    /// Whether both are runs of one reading of a game's files.
    pub(crate) fn is_run_of_same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.design, &other.design)
    }

    /// The seed that it began with.
    #[inline]
    pub fn seed(&self) -> Seed {
        self.progress.seed
    }

    /// How many turns have been taken.
    #[inline]
    pub fn turn(&self) -> u64 {
        self.progress.turn
    }

    /// The player.
    #[inline]
    pub fn player(&self) -> &Thing {
        self.thing(Self::PLAYER)
    }

    /// The player's map, as it is now.
    #[inline]
    pub fn map(&self) -> &Map {
        &self.level().map
    }

    /// The name by which scripts know the player's map.
    pub fn map_name(&self) -> &str {
        &self.level().name
    }

    /// The talk that is open.
    pub fn talk(&self) -> Option<&Talk> {
        self.progress.talk.as_ref()
    }

    /// How the run ended, if it has.
    pub fn ending(&self) -> Option<&Ending> {
        self.progress.ending.as_ref()
    }

    /// What happened in the last action, or at the start.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The last thousand things that the game has said.
    pub fn messages(&self) -> impl Iterator<Item = &str> {
        self.messages.iter().map(String::as_str)
    }

    /// The actions so far, which with the seed give this run again. `None` if the game's files
    /// have changed on the way.
    pub fn history(&self) -> Option<&[Action]> {
        self.history.as_deref().map(Vec::as_slice)
    }

    pub(crate) fn forget_history(&mut self) {
        self.history = None;
    }

    #[inline]
    pub(crate) fn at(&self) -> Cell {
        self.player().at
    }

    pub(crate) fn facing(&self) -> Facing {
        self.player().facing
    }

    #[inline]
    pub(crate) fn level(&self) -> &Level {
        &self.levels[self.progress.level]
    }

    /// How many `[[item]]`s the maps have that the player has been to.
    pub(crate) fn listed_items(&self) -> usize {
        self.levels.iter().map(|level| level.map.notes().items.len()).sum()
    }

    /// Whether the seed matters, as far as can be told.
    pub(crate) fn has_used_chance(&self) -> bool {
        let is_by_chance = |level: &Rc<Level>| {
            level.depth() > 0 || level.map.notes().items.iter().any(|item| item.places.len() > 1)
        };
        !self.progress.draws.is_empty()
            || self.levels.iter().any(is_by_chance)
            || self.design.may_use_chance()
    }

    pub(crate) fn require_begun(&self) -> Result<(), Diagnostic> {
        if self.levels.is_empty() {
            return Err(Diagnostic::error("`on.check` runs before there is a map or a player"));
        }
        Ok(())
    }

    pub(crate) fn level_mut(&mut self) -> &mut Level {
        Rc::make_mut(&mut self.levels[self.progress.level])
    }

    pub(crate) fn goal(&self) -> Option<&Goal> {
        self.progress.goal.as_ref().filter(|goal| goal.level == self.progress.level)
    }

    pub(crate) fn set_goal(&mut self, goal: Option<(Cell, &str, char)>) {
        let level = self.progress.level;
        self.progress.goal =
            goal.map(|(at, text, glyph)| Goal { level, at, text: printable(text), glyph });
    }

    /// A variable of the game, or of a thing.
    pub fn var(&self, owner: Option<ThingId>, name: &str) -> Result<&Value, Diagnostic> {
        let vars = owner.map_or(&self.progress.vars, |id| &self.thing(id).vars);
        vars.get(name).ok_or_else(|| data::unknown("variable", name, vars.keys().map(|it| &**it)))
    }

    /// Sets a variable that the game has declared.
    pub fn set_var(
        &mut self,
        owner: Option<ThingId>,
        name: &str,
        value: Value,
    ) -> Result<(), Diagnostic> {
        let is_small = |value: &Value| matches!(value, Value::Whole(_) | Value::Switch(_));
        let are_small = is_small(self.var(owner, name)?) && is_small(&value);
        match owner {
            Some(id) if are_small => self.change_var(id, name, value),
            Some(id) => self.change(id, |thing| {
                _ = Rc::make_mut(&mut thing.vars).insert(name.into(), value.unplaced())
            }),
            None => _ = Rc::make_mut(&mut self.progress.vars).insert(name.into(), value.unplaced()),
        }
        Ok(())
    }

    /// Adds a line to the log.
    pub fn say(&mut self, text: &str, tone: Tone) {
        self.events.push(Event::Said { text: message(text), tone });
    }

    /// Ends the run when the running hook returns. The first call counts.
    pub fn end(&mut self, won: bool, text: &str) {
        self.progress.ending.get_or_insert_with(|| Ending { won, text: message(text) });
    }

    pub(crate) fn emit(&mut self, event: Event) {
        self.events.push(event);
    }

    /// A number from 1 to `sides`, from the run's seed.
    pub fn roll(&mut self, sides: i64) -> Result<i64, Diagnostic> {
        if sides < 1 {
            return Err(Diagnostic::error(format!("a die cannot have {sides} sides")));
        }
        Ok(self.stream("scripts").below(sides) + 1)
    }

    /// A fresh part of the stream called `name`.
    pub(crate) fn stream(&mut self, name: &str) -> Stream {
        if let Some(stream) = &mut self.level_stream {
            return Seed(rand::Rng::next_u64(stream)).stream(name);
        }
        let draws = self.progress.draws.entry(name.to_owned()).or_default();
        *draws = draws.wrapping_add(1);
        self.progress.seed.stream(&format!("{name} {draws}"))
    }
}

/// Text that is safe to show, with its line ends kept.
fn message(text: &str) -> String {
    let text: String = text.chars().take(LONGEST_MESSAGE).collect();
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}
