//! A map as any importer has read it, and the two files that are made of that.

use std::collections::{BTreeMap, BTreeSet};

use toml_edit::{DocumentMut, InlineTable, Item, Value};

use super::legend::{Legend, Look};
use super::{ImportOptions, Outcome};
use crate::content::glyph::Glyph;
use crate::content::{Map, Material, Materials, TOML_VERSION, toml_beside, toml_edits};
use crate::english::counted;
use crate::files::{Destination, Diagnostic, Text};
use crate::grid::{Cell, Grid};
use crate::media::{spaced, targets};

pub const BLANK_GROUND: Ground = Ground::Character(' ');

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    /// One of the map's own. A blank is a space.
    Character(char),
    /// One that needs a character, and a line of the legend.
    Look(Look),
}

/// A thing that was drawn over the ground.
pub struct DrawnThing {
    pub at: Cell,
    pub kind: String,
    pub character: Option<char>,
}

pub struct Draft {
    pub ground: Grid<Ground>,
    /// What the file says of characters, in the keys of a legend. No role is an empty one.
    pub descriptions: BTreeMap<char, toml::Table>,
    /// What the file says that characters stand for.
    pub kinds: BTreeMap<char, String>,
    pub things: Vec<DrawnThing>,
    pub start: Option<Cell>,
    /// The map's TOML file so far.
    pub toml: String,
    pub remarks: Vec<String>,
}

impl Draft {
    pub fn new(ground: Grid<Ground>, toml: String) -> Self {
        Self {
            ground,
            descriptions: BTreeMap::new(),
            kinds: BTreeMap::new(),
            things: Vec::new(),
            start: None,
            toml,
            remarks: Vec::new(),
        }
    }

    pub fn write(
        mut self,
        to: &Destination,
        options: &ImportOptions,
    ) -> Result<Outcome, Diagnostic> {
        let known_kinds = options.kinds.characters_with(&self.toml);
        let listed_things = self.draw_things();
        let drawn: BTreeSet<_> = self.characters().collect();
        let own_legend = self.own_legend();
        let taken = drawn.iter().chain(known_kinds.keys()).chain(own_legend.keys());
        let taken = taken.map(|&c| as_written(c)).collect();
        let legend = Legend::new(self.looks(), &options.materials, taken);
        let mut characters = self.ground.map(|&ground| match ground {
            Ground::Character(c) => as_written(c),
            Ground::Look(look) => legend.character(look),
        });

        let changed = self.changed_materials(&drawn, &options.materials);
        self.kinds.retain(|c, kind| drawn.contains(c) && known_kinds.get(c) != Some(kind));
        if !changed.is_empty() {
            let names = spaced(changed.iter().map(|&(c, _)| c));
            self.remarks.push(format!("these differ from the materials here, so the map's legend says what they are: {names}"));
        }
        let is_terrain = |c: &char| self.descriptions.get(c).is_some_and(|it| !it.is_empty());
        let usurped =
            spaced(known_kinds.keys().copied().filter(|c| drawn.contains(c) && is_terrain(c)));
        if !usurped.is_empty() {
            self.remarks.push(format!("these were ground, but stand for things here: {usurped}"));
        }
        self.remarks.extend(legend.remarks());

        let toml = toml_edits::edited(&self.toml, |file| {
            // An `@` stands on the usual blank, so a start on other ground goes in the TOML file.
            match self.start {
                Some(start) if characters[start] == 'i' && !file.contains_key("start") => {
                    characters[start] = '@';
                }
                start => toml_edits::set(file.as_table_mut(), "start", start.map(toml_edits::cell)),
            }
            for (c, kind) in &self.kinds {
                toml_edits::set(
                    toml_edits::table(file, "things"),
                    &c.to_string(),
                    Some(kind.into()),
                );
            }
            for (c, line) in changed.into_iter().chain(legend.lines()) {
                let key = own_legend.get(&c).cloned().unwrap_or(c.to_string());
                toml_edits::set(toml_edits::table(file, "legend"), &key, Some(line.into()));
            }
            listed_things.iter().for_each(|thing| list_thing(file, thing));
        });

        let text: String = characters.rows().flat_map(|row| row.iter().chain(&['\n'])).collect();
        let faults = faults(to, &text, &toml, &options.materials);
        // An old TOML file would apply to the new map, so it is replaced even by an empty one.
        let written = if !toml.is_empty() {
            targets::write_pair(to, &text, &toml)?
        } else if !to.is_stream() && toml_beside(to.path()).is_some() {
            targets::write_pair(to, &text, &format!("version = {TOML_VERSION}\n"))?
        } else {
            to.write_content(text.as_bytes(), None)?
        };
        Ok(Outcome { size: characters.size(), written, remarks: self.remarks, faults })
    }

    /// A character stands on blank floor. Returns the things that must be listed instead.
    fn draw_things(&mut self) -> Vec<DrawnThing> {
        let mut listed = Vec::new();
        for thing in std::mem::take(&mut self.things) {
            let is_free = |c: &char| self.kinds.get(c).is_none_or(|kind| *kind == thing.kind);
            match thing.character.filter(|c| self.ground[thing.at] == BLANK_GROUND && is_free(c)) {
                Some(c) => {
                    self.ground[thing.at] = Ground::Character(c);
                    self.kinds.insert(c, thing.kind);
                }
                None => listed.push(thing),
            }
        }
        if !listed.is_empty() {
            let things = counted(listed.len(), "thing");
            self.remarks.push(format!("to keep the ground beneath, `[[thing]]` lists {things}"));
        }
        listed
    }

    fn characters(&self) -> impl Iterator<Item = char> {
        let runs = self.ground.values().chunk_by(|a, b| a == b);
        runs.filter_map(|run| if let Ground::Character(c) = run[0] { Some(c) } else { None })
    }

    fn looks(&self) -> impl Iterator<Item = Look> {
        let cells = self.ground.values().iter();
        cells.filter_map(|ground| if let Ground::Look(look) = ground { Some(*look) } else { None })
    }

    /// The characters of the TOML file's legend, each with its key as it is written there.
    fn own_legend(&self) -> BTreeMap<char, String> {
        let file: toml::Table = self.toml.parse().unwrap_or_default();
        let legend = file.get("legend").and_then(toml::Value::as_table).into_iter().flatten();
        let character = |key: &str| Glyph::parse(key).ok().map(as_written);
        legend.filter_map(|(key, _)| Some((character(key)?, key.clone()))).collect()
    }

    /// A line of the legend for each character that would otherwise not be as it is described.
    fn changed_materials(
        &self,
        drawn: &BTreeSet<char>,
        folder: &Materials,
    ) -> Vec<(char, InlineTable)> {
        let file: toml::Table = self.toml.parse().unwrap_or_default();
        let legend = toml::Table::from_iter(file.into_iter().filter(|(key, _)| key == "legend"));
        let legend = Text::new("", legend.to_string());
        let map = Map::read(&Text::new("", "i"), Some(&legend), Ok(folder.clone()));
        let materials = map.as_ref().map_or(folder, Map::materials);

        let line = |(&c, given): (&char, &toml::Table)| {
            let usual = description(materials.get(c));
            let mut merged = usual.clone();
            merged.extend(given.clone());
            let is_changed = merged != usual && (drawn.contains(&c) || c == ' ');
            merged.retain(|_, value| value.as_str() != Some(""));
            let fields = KEYS.into_iter().filter_map(|key| Some((key, editable(merged.get(key)?))));
            is_changed.then(|| (as_written(c), fields.collect()))
        };
        self.descriptions.iter().filter_map(line).collect()
    }
}

/// Blanks as `i` keep a map's edges.
pub fn as_written(c: char) -> char {
    if c == ' ' { 'i' } else { c }
}

/// The keys of a description.
pub const KEYS: [&str; 7] = ["name", "role", "solid", "walkable", "glyph", "colour", "background"];

pub fn description(material: Material<'_>) -> toml::Table {
    let values: [toml::Value; 7] = [
        material.name.into(),
        material.role.map_or(String::new(), |role| role.to_string()).into(),
        material.solid.into(),
        material.walkable.into(),
        material.glyph.to_string().into(),
        material.colour.to_string().into(),
        material.background.to_string().into(),
    ];
    KEYS.into_iter().map(String::from).zip(values).collect()
}

pub fn editable(value: &toml::Value) -> Value {
    match value {
        toml::Value::String(text) => text.into(),
        toml::Value::Integer(number) => (*number).into(),
        toml::Value::Float(number) => (*number).into(),
        toml::Value::Boolean(switch) => (*switch).into(),
        toml::Value::Datetime(time) => time.to_string().into(),
        toml::Value::Array(values) => values.iter().map(editable).collect(),
        toml::Value::Table(table) => table.iter().map(|(key, it)| (key, editable(it))).collect(),
    }
}

fn list_thing(file: &mut DocumentMut, thing: &DrawnThing) {
    let fields = [("kind", Value::from(&thing.kind)), ("at", toml_edits::cell(thing.at))];
    let table = InlineTable::from_iter(fields);
    match file.entry("thing").or_insert(Item::ArrayOfTables(toml_edit::ArrayOfTables::new())) {
        Item::ArrayOfTables(list) => list.push(table.into_table()),
        Item::Value(Value::Array(list)) => list.push(table),
        other => *other = toml_edit::value(Value::from_iter([table])),
    }
}

/// What the real reader finds wrong, such as a sign outside a picture that was cropped.
fn faults(to: &Destination, text: &str, toml: &str, materials: &Materials) -> Vec<Diagnostic> {
    let toml = Text::new(to.path().with_extension("toml"), toml);
    let map = Map::read(&Text::new(to.path(), text), Some(&toml), Ok(materials.clone()));
    map.err().map_or(Vec::new(), |faults| faults.iter().cloned().collect())
}
