//! A mission's map, on its way to being ours.

use std::collections::{BTreeSet, HashMap};

use toml_edit::{DocumentMut, InlineTable};

use super::{line, tiles};
use crate::content::legend::Entry;
use crate::content::{Map, Material, Materials, Role, TOML_VERSION, toml_edits};
use crate::files::data::{Node, Reader};
use crate::files::{Destination, Diagnostic, Diagnostics, Text, Written};
use crate::grid::{Cell, Grid};
use crate::mapgen::classic::plan::{FLOOR, START};
use crate::mapgen::classic::{FORMATS, Level, MATERIALS};
use crate::media::{self, Format};

/// The keys of a map's TOML file that need kinds.
const THING_KEYS: [&str; 3] = ["thing", "things", "objective"];
/// Characters for a second wall, floor or room floor. Games tend to give their things letters.
const SPARES: [&str; 3] = ["#%&|█▓▒", ".:_-·∙", ",;'°"];

pub struct Draft {
    pub cells: Grid<char>,
    pub materials: Materials,
    pub start: Option<Cell>,
    /// Its TOML file, but for the legend and the start.
    pub notes: DocumentMut,
    pub remarks: Vec<String>,
    /// The characters that have been found for roles.
    roles: HashMap<Role, char>,
}

impl Draft {
    pub fn new(cells: Grid<char>) -> Self {
        Self {
            cells,
            materials: Materials::default(),
            start: None,
            notes: fresh_notes(),
            remarks: Vec::new(),
            roles: HashMap::new(),
        }
    }

    /// A generated map, in its mission's colours.
    pub fn generated(level: &Level, mission: &Node<'_>) -> Self {
        let mut draft = Self::new(level.cells.map(|&c| if c == START { FLOOR } else { c }));
        draft.start = level.cells.iter().find(|&(_, &c)| c == START).map(|(cell, _)| cell);
        draft.materials = MATERIALS.clone();
        tiles::usual(mission).into_iter().for_each(|material| draft.describe(material));
        draft
    }

    /// A character for `wanted`: one that is like it already, its own, or a spare one.
    pub fn character_for(&mut self, wanted: Material<'_>) -> char {
        let is_alike = |it: &Material<'_>| Material { character: it.character, ..wanted } == *it;
        if let Some(known) = self.materials.iter().find(is_alike) {
            return known.character;
        }
        let taken: BTreeSet<_> = self.materials.iter().map(|it| it.character).collect();
        let spares = SPARES.into_iter().filter(|spares| spares.starts_with(wanted.character));
        // Latin letters, then Canadian syllabics: more narrow characters than there can be classes.
        let others =
            ('\u{100}'..='\u{24f}').chain('\u{1401}'..='\u{166c}').chain('\u{2801}'..='\u{28ff}');
        let mut choices =
            [wanted.character].into_iter().chain(spares.flat_map(str::chars)).chain(others);
        let character = choices.find(|c| !taken.contains(c)).unwrap_or(wanted.character);
        self.describe(Material { character, ..wanted });
        character
    }

    /// A character for a classic map's door, key or exit.
    pub fn character_with(&mut self, role: Role) -> Option<char> {
        if !self.roles.contains_key(&role) {
            let character = self.character_for(MATERIALS.iter().find(|it| it.role == Some(role))?);
            self.roles.insert(role, character);
        }
        self.roles.get(&role).copied()
    }

    fn describe(&mut self, material: Material<'_>) {
        self.materials.describe([(material.character, entry(material))].into());
    }

    /// Its ground, as it stands.
    pub fn map(&self) -> Map {
        Map::new(self.cells.clone(), self.materials.clone())
    }

    pub fn remove_things(&mut self) {
        self.notes.retain(|key, _| !THING_KEYS.contains(&key));
    }

    /// Gives it the mission's words, and reads it back as any map is read.
    pub fn finish(mut self, mission: &Node<'_>, reader: &Reader<'_>) -> Option<Drawn> {
        self.lay_start();
        for (ours, theirs) in [("name", "Title"), ("welcome", "Description")] {
            toml_edits::set(
                self.notes.as_table_mut(),
                ours,
                toml_edits::words(&line(mission, theirs)),
            );
        }
        write_legend(&mut self.notes, &self.cells, &self.materials);

        // A row that ended in spaces would come back shorter.
        let mut written = self.cells.map(|&c| if c == ' ' { 'i' } else { c });
        if let Some(start) = self.start.filter(|_| !self.notes.contains_key("start")) {
            written[start] = START;
        }
        let text = String::from_iter(written.rows().flat_map(|row| row.iter().chain(&['\n'])));
        let toml = Text::new("mission.toml", self.notes.to_string());
        match Map::read(&Text::new("mission.txt", &text), Some(&toml), Ok(Materials::default())) {
            Ok(map) => Some(Drawn { text, map, remarks: self.remarks }),
            Err(faults) => {
                let message = format!("this mission makes no sound map: {}", faults.cause());
                reader.fault(mission, Diagnostic::error(message));
                None
            }
        }
    }

    /// An `@` stands on the blank, so the blank becomes the ground there, if it is not in use.
    fn lay_start(&mut self) {
        let Some(start) = self.start else {
            self.notes.remove("start");
            return;
        };
        let materials = self.materials.clone();
        let ground = materials.get(self.cells[start]);
        let is_given = self.notes.contains_key("start");
        if !is_given && ground.role.is_none() && !self.cells.values().contains(&' ') {
            self.describe(Material { character: ' ', ..ground });
            self.cells[start] = ' ';
        }
        if is_given || self.cells[start] != ' ' {
            toml_edits::set(self.notes.as_table_mut(), "start", Some(toml_edits::cell(start)));
        }
    }
}

/// All that a legend can say of `material`.
pub fn entry(material: Material<'_>) -> Entry {
    Entry {
        name: Some(material.name.to_owned()),
        glyph: Some(material.glyph),
        colour: Some(material.colour),
        background: Some(material.background),
        role: material.role,
        solid: Some(material.solid),
        walkable: Some(material.walkable),
    }
}

pub fn fresh_notes() -> DocumentMut {
    DocumentMut::from(toml_edit::Table::from_iter([("version", i64::from(TOML_VERSION))]))
}

/// Says all that each character of `cells` is, so that the map opens with any content folder.
pub fn write_legend(notes: &mut DocumentMut, cells: &Grid<char>, materials: &Materials) {
    let mut used = BTreeSet::from([' ']);
    used.extend(cells.values().chunk_by(PartialEq::eq).map(|run| run[0]));
    let legend = toml_edits::table(notes, "legend");
    legend.remove(" ");
    for material in materials.iter().filter(|it| used.contains(&it.character)) {
        let mut entry = InlineTable::from_iter([("name", material.name)]);
        let key = if material.character == ' ' { 'i' } else { material.character };
        if material.glyph != material.character {
            entry.insert("glyph", material.glyph.to_string().into());
        }
        entry.insert("colour", material.colour.to_string().into());
        entry.insert("background", material.background.to_string().into());
        entry.insert("solid", material.solid.into());
        entry.insert("walkable", material.walkable.into());
        entry.extend(material.role.map(|role| ("role", role.to_string())));
        legend.insert(&key.to_string(), toml_edit::value(entry));
    }
}

/// A mission as a map.
#[derive(Debug)]
pub struct Drawn {
    /// As its file has it.
    pub text: String,
    pub map: Map,
    /// What was guessed, and what was dropped.
    pub remarks: Vec<String>,
}

impl Drawn {
    /// Its TOML file.
    pub fn toml(&self) -> &str {
        &self.map.notes().written.text
    }

    /// As a map in which no generator has placed anything.
    pub fn level(&self) -> Level {
        let mut cells = self.map.cells().clone();
        self.map.start().into_iter().for_each(|start| cells[start] = START);
        Level { cells, squares: Vec::new(), rooms: Vec::new(), pillars: Vec::new(), walls: 0 }
    }

    pub fn write(&self, to: &Destination) -> Result<Written, Diagnostics> {
        match to.format(&FORMATS)? {
            Format::Png => media::export_map(&self.map, to),
            _ => Ok(media::write_pair(to, &self.text, self.toml())?),
        }
    }
}
