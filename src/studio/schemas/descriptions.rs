//! A line on each key, for an editor to show.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use crate::launch::{Program, all_actions};
use crate::mapgen::classic::FIELDS;

/// Under this key, a section names another whose keys it has too.
pub const INCLUDED: &str = "..";

pub struct Descriptions {
    pub sections: BTreeMap<String, BTreeMap<String, String>>,
    /// The sections and keys that have been looked up, by which a test finds those that are stale.
    pub used: RefCell<BTreeSet<(String, String)>>,
}

impl Descriptions {
    pub fn new(programs: &[Program]) -> Self {
        let mut sections: BTreeMap<String, BTreeMap<String, String>> =
            toml::from_str(include_str!("descriptions.toml")).expect("it is tables of texts");
        let fields = FIELDS.map(|field| (field.name.to_owned(), format!("{}.", field.help)));
        sections.entry("game.levels.map".into()).or_default().extend(fields);
        let actions = all_actions(programs).into_iter();
        let actions = actions.map(|it| (it.name().to_owned(), format!("Keys for: {}.", it.help())));
        sections.insert("settings.keys".into(), actions.collect());
        Self { sections, used: RefCell::default() }
    }

    /// The description of a key, and the section that has the keys within it.
    pub fn of(&self, section: &str, key: &str) -> Option<(&str, String)> {
        let lines = self.sections.get(section)?;
        let Some(line) = lines.get(key) else { return self.of(lines.get(INCLUDED)?, key) };
        self.used.borrow_mut().insert((section.to_owned(), key.to_owned()));
        Some((line, format!("{section}.{key}")))
    }
}
