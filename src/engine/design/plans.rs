//! `[levels.NAME]`: how the levels of one sort are generated.

use std::ops::RangeInclusive;

use super::reading::Reading;
use super::{Hooks, Noun, Words};
use crate::content::legend::{self, Legend, Scope};
use crate::engine::value::Place;
use crate::files::data::{Form, Node};
use crate::mapgen::Settings;
use crate::mapgen::classic::{FIELDS, Slot};

const LONGEST_SIDE: i32 = 512;

pub struct Plan {
    pub name: String,
    pub title: Option<Words>,
    /// By depth. The last serves for all below it.
    maps: Vec<Settings>,
    /// One that a Rust program has added, in place of `maps`.
    pub generator: Option<String>,
    pub legend: Legend,
    pub is_dark: Option<bool>,
    pub vaults: Vec<Spawn>,
    pub spawns: Vec<Spawn>,
    /// Where its exit leads.
    pub next: Option<String>,
    /// The depth down to which the exit leads to another of its own.
    deepest: i32,
    pub on: Hooks,
    pub place: Place,
}

/// So many of the kinds, or of the vaults, that are named.
pub struct Spawn {
    pub choices: Vec<String>,
    pub count: RangeInclusive<i32>,
    pub depths: RangeInclusive<i32>,
}

impl Plan {
    pub fn read(name: &str, node: &Node<'_>, reading: &Reading<'_>) -> Self {
        let reader = reading.reader;
        reader.require(!name.contains(':'), node, "a level's name cannot hold a `:`");
        let settings = |table: &Node<'_>| {
            note_ranges(table);
            let settings = Settings::default().overlaid(table, reader);
            let message = format!("a generated level can be up to {LONGEST_SIDE}x{LONGEST_SIDE}");
            reader.require(settings.width.max(settings.height) <= LONGEST_SIDE, table, message);
            settings
        };
        let spawns = |list, key, noun| {
            let tables = reading.tables(node, list).into_iter();
            tables.map(|table| Spawn::read(table, key, noun, reading)).collect()
        };
        Self {
            name: name.to_owned(),
            title: reading.words(node, "name"),
            maps: reading.tables(node, "map").into_iter().map(settings).collect(),
            generator: reading.name(node, "generator", Noun::NativeGenerator),
            legend: legend::read(node, reader, Scope::Map),
            is_dark: reader.field(node, "dark"),
            vaults: spawns("vault", "map", Noun::Map),
            spawns: spawns("spawn", "kind", Noun::Kind),
            next: reading.name(node, "next", Noun::Map),
            deepest: reading.number(node, "deepest", 1, 1_000_000).unwrap_or(0),
            on: reading.hooks(node, &["build"]),
            place: Place::of(node, reading.texts),
        }
    }

    pub fn settings(&self, depth: i32) -> Settings {
        self.maps.get(depth as usize - 1).or(self.maps.last()).cloned().unwrap_or_default()
    }

    /// The map or the plan that the exit leads to at this depth.
    pub fn below(&self, depth: i32) -> Option<&str> {
        if depth < self.deepest { Some(&self.name) } else { self.next.as_deref() }
    }
}

impl Spawn {
    fn read(table: &Node<'_>, key: &'static str, noun: Noun, reading: &Reading<'_>) -> Self {
        reading.require_key(table, key);
        let named = table.ask_for(key, || Form::one_or_several(Form::TEXT)).into_iter();
        let names = named.flat_map(|node| node.list().unwrap_or(std::slice::from_ref(node)));
        Self {
            choices: names.filter_map(|node| reading.name_at(node, noun)).collect(),
            count: span(table, "count", 10_000, reading).unwrap_or(1..=1),
            depths: span(table, "depths", 1_000_000, reading).unwrap_or(1..=i32::MAX),
        }
    }
}

/// The generator's reader takes any number, and finds fault with it afterwards.
fn note_ranges(table: &Node<'_>) {
    for field in FIELDS {
        if let Slot::Number { low, high, .. } = field.slot {
            let is_side = ["width", "height"].contains(&field.name);
            let high = if is_side { LONGEST_SIDE } else { high };
            table.ask_for(field.name, || Form::whole(low.min(0), high));
        }
    }
}

/// One number, or the least and the most.
fn span(
    table: &Node<'_>,
    key: &'static str,
    high: i32,
    reading: &Reading<'_>,
) -> Option<RangeInclusive<i32>> {
    let whole = || Form::whole(0, high);
    let node =
        table.ask_for(key, || Form::Either(vec![whole(), Form::Tuple(2, whole().into())]))?;
    let number = |node: &Node<'_>| reading.checked(node, reading.value(node).within(0, high));
    let (least, most) = match node.all_items() {
        [least, most] => (number(least)?, number(most)?),
        _ => number(node).map(|only| (only, only))?,
    };
    reading.reader.require(least <= most, node, "the least comes first");
    Some(least..=most.max(least))
}
