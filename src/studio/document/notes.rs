//! Changes to one note in a map's TOML file: its start, a sign, an item or a guard.

use toml_edit::{DocumentMut, InlineTable, Value};

use super::{Document, materials};
use crate::content::glyph::LETTER_I;
use crate::content::legend::Legend;
use crate::content::toml_edits::lists;
use crate::content::{Map, Materials, Notes, notes, toml_edits as toml};
use crate::files::Text;
use crate::grid::{Area, Cell, Facing, Size};

/// Keys and their new values; `None` removes a key.
pub type Fields = Vec<(&'static str, Option<Value>)>;

/// What the text says of a map of `size`, or its first fault.
pub fn read(text: &str, size: Size) -> Result<(Notes, Legend), String> {
    notes::read(&Text::new("", text), size).map_err(|faults| faults.cause())
}

impl Document {
    /// The map as it would load if it were saved now.
    pub fn to_map(&self, materials: &Materials) -> Map {
        let page = &self.pages()[0];
        let (mut notes, legend) = self.notes();
        notes.start = notes.start.or(page.eye);
        let mut materials = materials.clone();
        materials.describe(legend);
        Map::new(page.glyphs(), materials).with_notes(self.origin().file.as_ref(), notes)
    }

    /// What a map's TOML file says.
    pub fn notes(&self) -> (Notes, Legend) {
        let path = self.origin().path().unwrap_or_default().with_extension("toml");
        notes::read(&Text::new(path, &self.texts()[0]), self.pages()[0].size()).unwrap_or_default()
    }

    /// An `@` stands on a blank, so a start on anything else goes in the TOML file.
    pub fn place_start(&mut self, at: Cell) {
        let is_blank = self.pages()[0].tiles[at] == self.blank();
        self.place_eye(0, is_blank.then_some(at));
        let start = (!is_blank).then(|| toml::cell(at));
        self.edit_notes(|file| toml::set(file.as_table_mut(), "start", start));
    }

    pub fn face_start(&mut self, facing: Facing) {
        self.edit_notes(|file| {
            toml::set(file.as_table_mut(), "facing", toml::words(facing.word()))
        });
    }

    /// Takes the start away if it is in `area`, and says whether it was.
    pub fn remove_start(&mut self, area: Area) -> bool {
        let has_eye = self.pages()[0].eye.is_some_and(|eye| area.contains(eye));
        let has_key = self.notes().0.start.is_some_and(|start| area.contains(start));
        if has_eye {
            self.place_eye(0, None);
        }
        if has_key {
            self.edit_notes(|file| toml::set(file.as_table_mut(), "start", None));
        }
        has_eye || has_key
    }

    /// A text of entry `index` of the list `key`, as the author wrote it, line breaks and all.
    pub fn note_text(&self, key: &str, index: usize, field: &str) -> Option<String> {
        let mut file: DocumentMut = self.texts()[0].parse().ok()?;
        Some(lists::entries(&mut file, key).get(index)?.get(field)?.as_str()?.to_owned())
    }

    /// Changes entry `index` of the list `key`, or with no index adds one.
    pub fn set_note(
        &mut self,
        key: &str,
        index: Option<usize>,
        fields: Fields,
    ) -> Result<(), String> {
        let text = toml::edited(&self.texts()[0], |file| {
            let mut entries = lists::entries(file, key);
            match index.and_then(|index| entries.get_mut(index)) {
                Some(entry) => {
                    fields.into_iter().for_each(|(key, new)| toml::set(*entry, key, new))
                }
                None => {
                    let given = fields.into_iter().filter_map(|(key, value)| Some((key, value?)));
                    lists::insert(file, key, usize::MAX, given.collect::<InlineTable>());
                }
            }
        });
        read(&text, self.pages()[0].size())?;
        self.set_text(0, &text);
        Ok(())
    }

    pub fn remove_note(&mut self, key: &str, index: usize) {
        self.edit_notes(|file| lists::remove(file, key, index));
    }

    /// Takes `cell` from the places of item `index`. The item goes with its last place.
    pub fn remove_place(&mut self, index: usize, cell: Cell) {
        let places = self.notes().0.items.swap_remove(index).places;
        self.edit_notes(|file| remove_places(file, index, &places, Area::spanning(cell, cell)));
    }

    /// Has the map's legend draw [`LETTER_I`] as the letter that it stands for.
    pub fn define_letter_i(&mut self) {
        if !self.notes().1.contains_key(&LETTER_I) {
            let fields = vec![("glyph", toml::words("i"))];
            self.set_text(0, &materials::described(&self.texts()[0], LETTER_I, Some(fields)));
        }
    }

    pub(super) fn edit_notes(&mut self, change: impl FnOnce(&mut DocumentMut)) {
        self.set_text(0, &toml::edited(&self.texts()[0], change));
    }
}

/// Takes all that lie in `area` from `places`, which are those of item `index`.
pub(super) fn remove_places(file: &mut DocumentMut, index: usize, places: &[Cell], area: Area) {
    if places.iter().all(|&place| area.contains(place)) {
        return lists::remove(file, "item", index);
    }
    for (number, _) in places.iter().enumerate().rev().filter(|(_, cell)| area.contains(**cell)) {
        let mut items = lists::entries(file, "item");
        if let Some(list) = items[index].get_mut("at").and_then(|at| at.as_array_mut()) {
            lists::remove_element(list, number);
        }
    }
}
