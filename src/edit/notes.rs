//! Changes to a map's TOML file: its start, signs, items and guards.

use toml_edit::{ArrayOfTables, DocumentMut, Item, Value};

use super::{Document, toml};
use crate::content::legend::Legend;
use crate::content::{Map, Materials, Notes, notes};
use crate::files::Text;
use crate::grid::{Area, Cell, Size};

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
        let (mut notes, legend) = read(&self.texts()[0], page.size()).unwrap_or_default();
        notes.start = notes.start.or(page.eye);
        let mut materials = materials.clone();
        materials.describe(legend);
        Map::new(page.glyphs(), materials).with_notes(self.origin().file.as_ref(), notes)
    }

    /// An `@` stands on a blank, so a start on anything else goes in the TOML file.
    pub fn place_start(&mut self, at: Cell) {
        let is_blank = self.pages()[0].tiles[at] == self.blank();
        self.place_eye(0, is_blank.then_some(at));
        let start = (!is_blank).then(|| toml::cell(at));
        self.set_text(
            0,
            &toml::edited(&self.texts()[0], |file| toml::set(file.as_table_mut(), "start", start)),
        );
    }

    /// Changes entry `index` of the list `key`, or with no index adds one. With no fields, removes it.
    pub fn set_note(
        &mut self,
        key: &str,
        index: Option<usize>,
        fields: Option<Fields>,
    ) -> Result<(), String> {
        let text = toml::edited(&self.texts()[0], |file| {
            let list = list(file, key);
            if let Some(fields) = fields {
                let index = index.unwrap_or_else(|| {
                    list.push(toml_edit::Table::new());
                    list.len() - 1
                });
                list.get_mut(index).into_iter().for_each(|table| {
                    fields.iter().for_each(|(key, value)| toml::set(table, key, value.clone()))
                });
            } else if let Some(index) = index {
                list.remove(index);
            }
        });
        read(&text, self.pages()[0].size())?;
        self.set_text(0, &text);
        Ok(())
    }
}

/// The notes of a map that is cut or extended to `area`. Areas are trimmed; nothing else may be cut off.
pub(super) fn reframed(text: &str, area: Area) -> Result<String, String> {
    let text = toml::edited(text, |file| {
        shift_within(file.as_item_mut(), "", &|key, cell| {
            area.local(if is_corner(key) { area.clamp(cell) } else { cell })
        })
    });
    read(&text, area.size)
        .map_err(|_| "That would cut off a sign, an item, a guard or the start.".to_owned())?;
    Ok(text)
}

/// The notes with all that is in `from` but the areas put where `to` says, if that is on a map of `size`.
pub(super) fn carried(text: &str, size: Size, from: Area, to: impl Fn(Cell) -> Cell) -> String {
    let moved = |key: &str, cell| {
        if from.contains(cell) && !is_corner(key) && size.contains(to(cell)) {
            to(cell)
        } else {
            cell
        }
    };
    toml::edited(text, |file| shift_within(file.as_item_mut(), "", &moved))
}

/// Where a cell under a key goes.
type Moving<'a> = &'a dyn Fn(&str, Cell) -> Cell;

fn is_corner(key: &str) -> bool {
    matches!(key, "from" | "to")
}

fn shift_within(item: &mut Item, key: &str, moved: Moving<'_>) {
    match item {
        Item::ArrayOfTables(tables) => {
            tables
                .iter_mut()
                .flat_map(|table| table.iter_mut())
                .for_each(|(key, item)| shift_within(item, &key, moved));
        }
        Item::Table(table) => {
            table.iter_mut().for_each(|(key, item)| shift_within(item, &key, moved))
        }
        Item::Value(value) => shift(value, key, moved),
        Item::None => {}
    }
}

/// Every pair of numbers in the file is a cell.
fn shift(value: &mut Value, key: &str, moved: Moving<'_>) {
    let number = |index| value.as_array()?.get(index)?.as_integer().map(|number| number as i32);
    if let Some(old) = number(0).zip(number(1)).map(Cell::from) {
        let new = moved(key, old);
        if let Some(pair) = value.as_array_mut().filter(|_| new != old) {
            pair.replace(0, i64::from(new.x));
            pair.replace(1, i64::from(new.y));
        }
    } else if let Some(array) = value.as_array_mut() {
        array.iter_mut().for_each(|value| shift(value, key, moved));
    } else if let Some(table) = value.as_inline_table_mut() {
        table.iter_mut().for_each(|(key, value)| shift(value, &key, moved));
    }
}

/// The `[[key]]` tables, however the author wrote them.
fn list<'a>(file: &'a mut DocumentMut, key: &str) -> &'a mut ArrayOfTables {
    if !file.get(key).is_some_and(Item::is_array_of_tables) {
        let old = file.remove(key).unwrap_or_default();
        let tables = old
            .into_array_of_tables()
            .unwrap_or_else(|single| single.into_table().into_iter().collect());
        file.insert(key, Item::ArrayOfTables(tables));
    }
    file[key].as_array_of_tables_mut().expect("it was just made a list of tables")
}
