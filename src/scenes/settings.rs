//! The user's `settings.toml`.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::Deserialize;

use super::all_actions;
use super::explore::{self, Theme};
use crate::colour::ColourLevel;
use crate::edit::toml;
use crate::files::data::limits::{As, Same};
use crate::files::data::{self, Node, Reader};
use crate::files::{Diagnostic, Diagnostics, MIB, Text, atomic, suggestion};
use crate::term::{Action, Key, KeyMap};

const VERSION: u32 = 1;

/// Actions with a name of their own, and the shared one whose keys they take unless they are given some.
const FOLLOWERS: &[(&str, &str)] = &[
    ("save-map", "save"),
    ("walk-map", "play"),
    ("lab-menu", "menu"),
    ("new-seed", "reroll"),
    ("leads", "travel"),
    ("scout", "explore"),
    ("camp", "wait"),
    ("party", "inventory"),
    ("new-world", "reroll"),
    ("go", "travel"),
    ("news", "log"),
    ("roster", "inventory"),
    ("look-here", "look"),
    ("guide", "goals"),
    ("orders", "confirm"),
    ("next-unit", "next"),
    ("previous-unit", "previous"),
];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Where they are kept, whether or not the file exists yet.
    #[serde(skip)]
    pub path: Option<PathBuf>,
    pub intro: Option<String>,
    /// Shared by all scenes, since a key changes it.
    #[serde(with = "As::<Rc<Cell<Same>>>")]
    pub theme: Rc<Cell<Theme>>,
    pub colours: Option<ColourLevel>,
    pub ascii: Option<bool>,
    #[serde(skip)]
    pub keys: KeyMap,
    /// What in the file was passed over, and why.
    #[serde(skip)]
    pub warnings: Vec<Diagnostic>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a key in quotes, or a list of them")]
enum Keys {
    One(String),
    Several(Vec<String>),
}

impl Settings {
    pub fn load(path: Option<PathBuf>) -> Result<Self, Diagnostics> {
        let Some(text) =
            path.as_deref().filter(|path| path.exists()).map(|path| Text::read(path, MIB))
        else {
            return Ok(Self { path, ..Self::default() });
        };
        let text = text?;
        let root = Node::toml(&text)?;
        data::read_with(&root, VERSION, |reader| {
            let mut warnings = Vec::new();
            let keys = key_map(&root, reader, &mut warnings);
            Some(Self { path, keys, warnings, ..reader.read(&root)? })
        })
    }

    pub fn set_intro(&self, animation: &Path) -> Result<(), Diagnostics> {
        let path = self
            .path
            .as_deref()
            .ok_or_else(|| Diagnostic::error("there is no home folder to keep settings in"))?;
        // By its whole path, so that it plays from any folder.
        let animation = animation
            .canonicalize()
            .map_err(|error| Diagnostic::io("find this file", animation, &error))?;
        write(path, "intro", &animation.to_string_lossy())
    }

    /// Switches to the other theme, for this run and for later ones.
    pub fn switch_theme(&self) -> Result<(), Diagnostics> {
        let (theme, name) = match self.theme.get() {
            Theme::Dusk => (Theme::Classic, "classic"),
            _ => (Theme::Dusk, "dusk"),
        };
        self.theme.set(theme);
        self.path.as_deref().map_or(Ok(()), |path| write(path, "theme", name))
    }
}

/// Writes one setting, and leaves the rest of the file as it is.
fn write(path: &Path, key: &str, value: &str) -> Result<(), Diagnostics> {
    Settings::load(Some(path.to_owned()))?;
    let old = if path.exists() { Text::read(path, MIB)? } else { Text::new(path, "") };
    let new = toml::edited(&old.with_plain_ends(), |file| {
        toml::set(file.as_table_mut(), key, toml::words(value))
    });
    let new = new.replace('\n', old.line_end());
    let bytes = old.with(new.clone()).encode().unwrap_or_else(|_| new.into_bytes());
    Ok(atomic::write(path, &bytes)?)
}

fn key_map(file: &Node<'_>, reader: &Reader<'_>, warnings: &mut Vec<Diagnostic>) -> KeyMap {
    let mut bindings = Vec::new();
    for (action, node) in reader.table(file, "keys") {
        let name = action.as_str();
        let Some(written) = written_keys(action, node, reader) else { continue };
        let mut keys = Vec::new();
        for &key in &written {
            match key.why_unsendable() {
                None => keys.push(key),
                Some(cause) => warnings
                    .push(node.blame(Diagnostic::warning(format!("{key} is not bound: {cause}")))),
            }
        }
        // An action that is left with none of the keys meant for it keeps its own.
        if !keys.is_empty() || written.is_empty() {
            bindings.push((name, keys));
        }
    }

    let bound: Vec<_> = bindings.iter().map(|&(name, _)| name).collect();
    let mut map = KeyMap::default();
    for (name, keys) in bindings {
        let followers =
            FOLLOWERS.iter().filter(|(own, shared)| *shared == name && !bound.contains(own));
        followers.map(|&(own, _)| own).chain([name]).for_each(|name| map.bind(name, keys.clone()));
    }
    check_clashes(file.at("keys"), reader, &map, &bound);
    map
}

/// The keys that the file gives to an action.
fn written_keys(action: &Node<'_>, node: &Node<'_>, reader: &Reader<'_>) -> Option<Vec<Key>> {
    let name = action.as_str();
    let keys = match reader.entry((action, node))? {
        Keys::One(key) => vec![key],
        Keys::Several(keys) => keys,
    };
    let known: Vec<_> = all_actions().into_iter().map(|action| action.name()).collect();
    if !known.contains(&name) {
        let fault = Diagnostic::error(format!("there is no action `{name}`"));
        reader.fault(node, fault.with_help(suggestion(name, known)));
    }
    let parsed = |key: &String| key.parse().map_err(|fault| reader.fault(node, fault)).ok();
    Some(keys.iter().filter_map(parsed).collect())
}

/// Scenes share keys freely, but within Explore a key can only do one thing.
fn check_clashes(table: &Node<'_>, reader: &Reader<'_>, map: &KeyMap, bound: &[&str]) {
    let walking =
        [&explore::ACTIONS[..], &Action::MOVES, &Action::RUNS, &Action::EVERYWHERE].concat();
    for &action in walking.iter().filter(|action| bound.contains(&action.name())) {
        for key in map.keys(action) {
            if let Some(other) = map.action(key, &walking).filter(|&other| other != action) {
                let fault = Diagnostic::error(format!("{key} is also given to `{}`", other.name()));
                reader.fault(table.at(action.name()), fault);
            }
        }
    }
}
