//! The actions that a game declares, and the prices that it puts on the engine's.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::reading::Reading;
use super::{Hook, Shape, TURN};
use crate::files::data::limits::Within;
use crate::files::data::{self, Form, Node};
use crate::files::{Diagnostic, printable};
use crate::grid::Facing;
use crate::term::Key;

/// The engine's actions that take time.
const TIMED: [&str; 8] = ["step", "face", "wait", "use", "drop", "throw", "equip", "light"];
/// A game's own version of one of these takes the engine's keys, and a direction.
const STEERED: [&str; 3] = ["step", "run", "face"];
/// What a game can do without.
const OPTIONAL: [&str; 5] = ["wait", "face", "explore", "travel", "inventory"];
const LONGEST_ACTION: i32 = 100 * TURN;

pub struct OwnAction {
    pub name: String,
    pub keys: Vec<String>,
    pub about: String,
    pub hint: String,
    pub time: i32,
    pub takes_cell: bool,
    pub takes_direction: bool,
    pub aiming: Aiming,
    /// It is refused with `otherwise` unless this holds.
    pub condition: Option<Hook>,
    pub otherwise: String,
    pub hook: Option<Hook>,
}

#[derive(Clone)]
pub struct Aiming {
    pub range: i32,
    /// Shown round the cursor.
    pub preview: Option<Shape>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Aim {
    Cell,
    Direction,
}

/// What a mask that the player draws may be, and what each of its cells costs.
#[derive(Clone, Copy, Deserialize)]
#[serde(default)]
pub struct Redrawing {
    #[serde(with = "Within::<0, 1000>")]
    pub light: i64,
    #[serde(with = "Within::<0, 1000>")]
    pub burn: i64,
    #[serde(with = "Within::<1, 9>")]
    pub reach: i32,
    pub joined: bool,
}

impl Default for Redrawing {
    fn default() -> Self {
        Self { light: 1, burn: 3, reach: 9, joined: true }
    }
}

impl Default for Aiming {
    fn default() -> Self {
        Self { range: 12, preview: None }
    }
}

impl Aiming {
    pub fn read(node: &Node<'_>, reading: &Reading<'_>) -> Self {
        Self {
            range: reading.number(node, "range", 1, 200).unwrap_or(Self::default().range),
            preview: reading.shape(node, "preview"),
        }
    }
}

impl OwnAction {
    pub fn read(name: &str, node: &Node<'_>, reading: &Reading<'_>) -> Self {
        let reader = reading.reader;
        let is_word = name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        let message = "an action's name is one word, and not a direction";
        reader.require(
            is_word && !name.is_empty() && name.parse::<Facing>().is_err(),
            node,
            message,
        );
        reading.require_key(node, "do");

        let is_steered = STEERED.contains(&name);
        let keys: Vec<String> = reader.field(node, "keys").unwrap_or_default();
        let has_engines_keys = is_steered || name == "wait";
        let message = match has_engines_keys {
            true => format!("`{name}` has the engine's keys"),
            false => "an action needs `keys`, as in keys = [\"p\"]".to_owned(),
        };
        reader.require(keys.is_empty() == has_engines_keys, node.at("keys"), message);
        for (key, place) in keys.iter().zip(node.at("keys").items()) {
            let cause = reading.checked(place, key.parse::<Key>()).and_then(Key::why_unsendable);
            if let Some(cause) = cause {
                reader.fault(place, Diagnostic::error(format!("{key} cannot be used: {cause}")));
            }
        }

        let aim = reader.field(node, "aim").or(is_steered.then_some(Aim::Direction));
        let usual = is_steered.then_some(Aim::Direction);
        let message = format!("`{name}` is aimed as the engine's own is");
        reader.require(!has_engines_keys || aim == usual, node.at("aim"), message);
        for node in ["hint", "about"].iter().filter_map(|key| node.find(key)) {
            reader.require(!has_engines_keys, node, format!("`{name}` has the engine's words"));
        }
        let text = |key| reader.field::<String>(node, key).as_deref().map(printable);
        let hint = text("hint").unwrap_or_else(|| name.to_owned());
        Self {
            name: name.to_owned(),
            keys,
            about: text("about").unwrap_or_else(|| hint.clone()),
            hint,
            time: reading.number(node, "time", 0, LONGEST_ACTION).unwrap_or(TURN),
            takes_cell: aim == Some(Aim::Cell),
            takes_direction: aim == Some(Aim::Direction),
            aiming: Aiming::read(node, reading),
            condition: reading.script(node, "if"),
            otherwise: text("otherwise").unwrap_or_else(|| "You cannot do that now.".to_owned()),
            hook: reading.script(node, "do"),
        }
    }
}

/// The `[time]` table.
pub fn read_times(root: &Node<'_>, reading: &Reading<'_>) -> BTreeMap<&'static str, i32> {
    let table = reading.table(root, "time");
    let given = |name| Some((name, reading.number(table?, name, 0, LONGEST_ACTION)?));
    [("face", 0)].into_iter().chain(TIMED.into_iter().filter_map(given)).collect()
}

pub fn read_without(root: &Node<'_>, reading: &Reading<'_>) -> Vec<String> {
    root.ask_for("without", || Form::list(Form::choice(OPTIONAL)));
    let names: Vec<String> = reading.reader.field(root, "without").unwrap_or_default();
    for (name, node) in names.iter().zip(root.at("without").items()) {
        if !OPTIONAL.contains(&name.as_str()) {
            reading.reader.fault(node, data::unknown("action", name, OPTIONAL));
        }
    }
    names
}
