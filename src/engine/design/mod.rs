//! What the author wrote. None of it changes in play.

mod actions;
mod kinds;
mod maps;
mod minds;
mod names;
mod plans;
mod read;
mod reading;
mod rules;
mod screen;
mod script;
mod shapes;
mod sources;
mod talks;
mod traits;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

pub use actions::{Aiming, OwnAction, Redrawing};
pub use kinds::{Effect, Kind};
pub use maps::{MapFile, Placement};
pub use minds::{Behaviour, CUES, Cue, Mind, State};
pub use names::{Names, Noun};
pub use plans::{Plan, Spawn};
pub use read::{Wanted, each_once};
pub use screen::{Row, RowKind, Screen, Widget};
pub use script::{Hook, Hooks, Piece, Script, Words};
pub use shapes::{Shape, Shapes};
pub use sources::{
    built_in_layer, built_in_names, has_manifest, is_game, is_whole_game, manifest_in,
};
pub use talks::{Choice, Page};
pub use traits::{Modifiers, Traits};

use super::value::{Value, Vars};
use crate::content::{Content, Layer, Masks};
use crate::files::{Diagnostic, data};
use crate::grid::Cell;

/// The newest version of a game's files.
pub const VERSION: u32 = 1;
/// The time that a turn takes, and the speed of one step a turn.
pub const TURN: i32 = 100;

/// A swing of so many eighths of a circle reaches every facing.
pub const FREE_SWING: i32 = 4;

pub struct Design {
    /// Its folder's name.
    pub name: String,
    pub title: String,
    /// What its saves and scores are kept under, wherever it lies.
    pub id: Option<String>,
    pub content: Content,
    /// The folders that hold its things, talks and scripts, the topmost first.
    pub layers: Vec<Layer>,
    pub start: String,
    pub is_dark: bool,
    /// Whether minds settle their moves a turn ahead, and their blows are marked.
    pub has_foresight: bool,
    /// Whether what they see is marked too.
    pub shows_gaze: bool,
    /// The most eighths of a circle that a step turns the player.
    pub swing: i32,
    pub saves_each_map: bool,
    pub torch: Shape,
    /// What the player sees through, with no mask of their own.
    pub usual_masks: Rc<Masks>,
    pub vars: Vars,
    pub on: Hooks,
    /// The player's kind is the first.
    pub kinds: Vec<Rc<Kind>>,
    kind_numbers: BTreeMap<String, usize>,
    /// The kinds that characters stand for, in every map.
    pub legend: BTreeMap<char, String>,
    pub effects: BTreeMap<String, Effect>,
    pub timers: BTreeMap<String, Hook>,
    pub pages: BTreeMap<String, Page>,
    pub plans: BTreeMap<String, Rc<Plan>>,
    pub actions: Vec<OwnAction>,
    /// The engine's actions that the game leaves out.
    pub without: Vec<String>,
    times: BTreeMap<&'static str, i32>,
    pub redrawing: Redrawing,
    pub screen: Screen,
    /// What a finished run scored, and what a computer player tries to raise.
    pub score: Option<Hook>,
    pub computer_score: Option<Hook>,
    pub rules: Value,
    pub names: Names,
    pub shapes: Shapes,
    /// Every script in a TOML file, and every file in `scripts/`.
    pub scripts: Vec<Hook>,
    pub library: Vec<Hook>,
    /// A hash of all those files.
    fingerprint: u64,
    /// Those that have been needed so far.
    maps: RefCell<BTreeMap<String, Rc<MapFile>>>,
}

impl Design {
    pub fn kind(&self, name: &str) -> Result<&Rc<Kind>, Diagnostic> {
        let known = self.kind_numbers.keys().map(String::as_str);
        let number = self.kind_numbers.get(name);
        number.map(|&it| &self.kinds[it]).ok_or_else(|| data::unknown("kind", name, known))
    }

    pub fn action(&self, name: &str) -> Option<&OwnAction> {
        self.actions.iter().find(|action| action.name == name)
    }

    pub fn leaves_out(&self, action: &str) -> bool {
        self.without.iter().any(|name| name == action)
    }

    /// Whether the player can step one way and turn another.
    pub fn has_strides(&self) -> bool {
        self.swing < FREE_SWING && !self.leaves_out("face") && self.action("step").is_none()
    }

    /// Whether it takes time to look another way.
    pub fn is_turning_dear(&self) -> bool {
        self.action("face").is_none() && self.time("face") > 0
    }

    /// How long one of the engine's actions takes.
    pub fn time(&self, action: &str) -> i32 {
        self.times.get(action).copied().unwrap_or(TURN)
    }

    /// The square of the distance in columns, as the screen shows it.
    #[inline]
    pub fn distance_squared(&self, from: Cell, to: Cell) -> i64 {
        let across = i64::from(to.x) - i64::from(from.x);
        let down = (i64::from(to.y) - i64::from(from.y)) * i64::from(self.shapes.row_height);
        across * across + down * down
    }

    #[inline]
    pub fn is_within(&self, from: Cell, to: Cell, columns: i32) -> bool {
        self.distance_squared(from, to) <= i64::from(columns).pow(2)
    }

    pub fn may_use_chance(&self) -> bool {
        self.kinds.iter().any(|kind| kind.mind.is_some())
            || self
                .scripts
                .iter()
                .chain(&self.library)
                .any(|script| script.source.contains("roll("))
    }

    /// Whether it is the `old` one read again, as far as that one has been used.
    pub fn is_same_as(&self, old: &Self) -> bool {
        let is_same_map = |old: &Rc<MapFile>| {
            let drawn = |file: &MapFile| {
                file.placements.iter().map(Placement::fingerprint).collect::<Vec<_>>()
            };
            self.map(&old.name).is_ok_and(|new| {
                new.map == old.map && new.tables == old.tables && drawn(&new) == drawn(old)
            })
        };
        self.fingerprint == old.fingerprint
            && self.usual_masks == old.usual_masks
            && self.shapes.are_same_as(&old.shapes)
            && old.maps.borrow().values().all(is_same_map)
    }

    /// Refuses a `word` that names no such `noun` in this game.
    pub fn check_name(&self, noun: Noun, word: &str) -> Result<(), Diagnostic> {
        match noun {
            Noun::Mask if word.is_empty() => Ok(()),
            Noun::Mask => self.shapes.get(word).map(drop),
            _ => self.names.check(noun, word),
        }
    }
}
