//! What has been learned so far, kept as the rows of a rule file.

mod writing;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use toml::{Table, Value};

use super::prose::Mention;
use crate::atlantis::rules::words::{NAME_LIMIT, legal};
use crate::atlantis::rules::{Item, Rules};
pub use writing::Extent;

/// What a spell does in battle when no more is known of it.
pub const SOME_EFFECT: &str = "some-spell";
/// The most that a rule file takes for a weight, a cost of study or a count.
pub const MOST: i64 = 10_000;
pub const MOST_LEVEL: i64 = 20;

/// The table that an item is in.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Goods,
    Race,
    Ship,
    Monster,
}

#[derive(Default)]
pub struct Fields(pub Table);

#[derive(Default)]
pub struct ItemNotes {
    singular: Option<String>,
    plural: Option<String>,
    pub kind: Kind,
    pub fields: Fields,
    /// Those that only an item of its `kind` can have.
    pub of_its_kind: Fields,
    pub weapon: Fields,
    pub armor: Fields,
    pub mount: Fields,
}

pub struct Notes<'a> {
    pub base: &'a Rules,
    pub settings: Fields,
    items: BTreeMap<String, ItemNotes>,
    skills: BTreeMap<String, Fields>,
    structures: BTreeMap<String, Fields>,
    pub terrains: BTreeMap<String, Fields>,
    /// The skills that may be cast.
    pub spells: BTreeSet<String>,
}

impl Kind {
    fn of(item: &Item) -> Self {
        match () {
            _ if item.race.is_some() => Self::Race,
            _ if item.ship.is_some() => Self::Ship,
            _ if item.monster.is_some() => Self::Monster,
            _ => Self::Goods,
        }
    }

    fn table(self) -> &'static str {
        ["items", "races", "ships", "monsters"][self as usize]
    }
}

impl Fields {
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.0.insert(key.into(), value.into());
    }

    /// A guess, which gives way to anything that is stated.
    pub fn assume(&mut self, key: &str, value: impl Into<Value>) {
        self.0.entry(key).or_insert(value.into());
    }

    pub fn figure(&mut self, key: &str, figure: Option<i64>, range: RangeInclusive<i64>) {
        if let Some(figure) = figure {
            self.set(key, figure.clamp(*range.start(), *range.end()));
        }
    }
}

impl<'a> Notes<'a> {
    pub fn new(base: &'a Rules) -> Self {
        Self {
            base,
            settings: Fields::default(),
            items: BTreeMap::new(),
            skills: BTreeMap::new(),
            structures: BTreeMap::new(),
            terrains: BTreeMap::new(),
            spells: BTreeSet::new(),
        }
    }

    /// `None` if no rule file could have such an item.
    pub fn item(&mut self, it: Mention, is_plural: bool) -> Option<&mut ItemNotes> {
        if !is_abbreviation(it.abbr) || !is_name(it.name) {
            return None;
        }
        let notes = self.items.entry(it.abbr.into()).or_default();
        *(if is_plural { &mut notes.plural } else { &mut notes.singular }) = Some(it.name.into());
        Some(notes)
    }

    /// An item that is named to suit its count.
    pub fn goods(&mut self, it: Mention) -> Option<&mut ItemNotes> {
        self.item(it, it.count.is_some_and(|count| count != 1))
    }

    pub fn skill(&mut self, it: Mention) -> Option<&mut Fields> {
        if !is_abbreviation(it.abbr) || !is_name(it.name) {
            return None;
        }
        let fields = self.skills.entry(it.abbr.into()).or_default();
        fields.set("name", it.name);
        Some(fields)
    }

    pub fn structure(&mut self, name: &str) -> Option<&mut Fields> {
        is_name(name).then(|| self.structures.entry(name.into()).or_default())
    }

    /// Whether the rules have this as men, or it has been seen to be men.
    pub fn is_race(&self, abbr: &str) -> bool {
        match self.base.items.find(abbr) {
            Some(item) => self.base[item].race.is_some(),
            None => self.items.get(abbr).is_some_and(|notes| notes.kind == Kind::Race),
        }
    }

    /// How much has been seen that the rules do not have.
    pub fn surprises(&self) -> usize {
        let items = self.items.keys().filter(|abbr| self.base.item(abbr).is_none());
        let skills = self.skills.keys().filter(|abbr| self.base.skill(abbr).is_none());
        items.count() + skills.count() + self.terrains.len() + self.settings.0.len()
    }

    /// The items whose weight neither the rules nor any description gives.
    pub fn unweighed(&self) -> BTreeSet<&str> {
        let items = self.items.iter().filter(|(_, notes)| !notes.fields.0.contains_key("weight"));
        let items = items.map(|(abbr, _)| abbr.as_str());
        items.filter(|abbr| self.base.items.find(abbr).is_none()).collect()
    }

    /// What has been seen exists, even if the rules take it to rest on something that does not.
    pub fn bring_into_play(&self, rules: &mut Rules) {
        for (abbr, notes) in &self.items {
            let names = [abbr].into_iter().chain(&notes.singular).chain(&notes.plural);
            // Orders find an item by the first row to have had its name, in play or not.
            let found: Vec<_> = names.filter_map(|name| rules.items.find(name)).collect();
            found.into_iter().for_each(|item| rules[item].disabled = false);
        }
        for abbr in self.skills.keys() {
            rules.skills.find(abbr).into_iter().for_each(|it| rules[it].disabled = false);
        }
        for name in self.structures.keys() {
            let kind = rules.structure(name).or(rules.structures.find(name));
            kind.into_iter().for_each(|it| rules[it].disabled = false);
        }
    }
}

fn is_abbreviation(text: &str) -> bool {
    (1..=8).contains(&text.len()) && text.chars().all(|c| c.is_ascii_alphanumeric())
}

pub fn is_name(text: &str) -> bool {
    let has_letter = text.starts_with(|c: char| c.is_alphabetic());
    has_letter && legal(text, NAME_LIMIT) == text && !text.contains([',', '.', ';'])
}
