//! The user's `settings.toml`.

use std::path::PathBuf;

use serde::Deserialize;

use super::all_actions;
use super::explore::Theme;
use crate::colour::ColourLevel;
use crate::files::{Diagnostic, Diagnostics, MIB, Table, Text, read_toml, suggestion};
use crate::term::KeyMap;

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
    map
}
