//! The user's `settings.toml`.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::all_actions;
use super::explore::{self, Theme};
use crate::colour::ColourLevel;
use crate::edit::toml;
use crate::files::{Diagnostic, Diagnostics, MIB, Table, Text, atomic, read_toml, suggestion};
use crate::term::{Action, KeyMap};

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Where they are kept, whether or not the file exists yet.
    pub path: Option<PathBuf>,
    pub intro: Option<String>,
    pub theme: Theme,
    pub colours: Option<ColourLevel>,
    pub ascii: bool,
    pub keys: KeyMap,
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
        read_toml(&text?, VERSION, |file| Self {
            path,
            intro: file.get("intro"),
            theme: file.get("theme").unwrap_or_default(),
            colours: file.get("colours"),
            ascii: file.get("ascii").unwrap_or(false),
            keys: file.table("keys", key_map).unwrap_or_default(),
        })
    }

    /// Writes the intro setting, and leaves the rest of the file as it is.
    pub fn set_intro(&self, animation: &Path) -> Result<(), Diagnostics> {
        let path = self
            .path
            .as_deref()
            .ok_or_else(|| Diagnostic::error("there is no home folder to keep settings in"))?;
        // By its whole path, so that it plays from any folder.
        let animation = animation
            .canonicalize()
            .map_err(|error| Diagnostic::io("find this file", animation, &error))?;
        Self::load(self.path.clone())?;
        let old = if path.exists() { Text::read(path, MIB)? } else { Text::new(path, "") };
        let new = toml::edited(old.as_str(), |file| {
            toml::set(file.as_table_mut(), "intro", toml::words(&animation.to_string_lossy()))
        });
        Ok(atomic::write(path, new.as_bytes())?)
    }
}

fn key_map(table: &mut Table<'_>) -> KeyMap {
    let known: Vec<_> = all_actions().into_iter().map(|action| action.name()).collect();
    let mut map = KeyMap::default();
    for name in table.keys() {
        let keys = match table.get(name) {
            Some(Keys::One(key)) => vec![key],
            Some(Keys::Several(keys)) => keys,
            None => continue,
        };
        if !known.contains(&name) {
            table.fault(
                name,
                Diagnostic::error(format!("there is no action `{name}`"))
                    .with_help(suggestion(name, known.iter().copied())),
            );
        }
        map.bind(
            name,
            keys.iter()
                .filter_map(|key| key.parse().map_err(|fault| table.fault(name, fault)).ok()),
        );
    }
    // Scenes share keys freely, but within Explore a key can only do one thing.
    let walking =
        [&explore::ACTIONS[..], &Action::MOVES, &Action::RUNS, &Action::EVERYWHERE].concat();
    for &action in walking.iter().filter(|action| table.keys().contains(&action.name())) {
        for (key, other) in
            map.keys(action).into_iter().filter_map(|key| Some((key, map.action(key, &walking)?)))
        {
            if other != action {
                table.fault(
                    action.name(),
                    Diagnostic::error(format!("{key} is also given to `{}`", other.name())),
                );
            }
        }
    }
    map
}
