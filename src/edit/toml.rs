//! Changes to a TOML file that keep its author's comments and order.

use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};

use crate::content::TOML_VERSION;
use crate::grid::Cell;

/// `text` after `change`. A file that starts empty gets its version, unless it stays empty.
pub fn edited(text: &str, change: impl FnOnce(&mut DocumentMut)) -> String {
    let fresh = format!("version = {TOML_VERSION}\n");
    let start = if text.trim().is_empty() { &fresh } else { text };
    // Every text here has been through the reader, which takes the same TOML.
    let Ok(mut file) = start.parse::<DocumentMut>() else { return text.to_owned() };
    let before = file.to_string();
    change(&mut file);
    Some(file.to_string()).filter(|after| *after != before).unwrap_or_else(|| text.to_owned())
}

/// Sets a key, keeping the spacing and the comment of any old value. `None` removes it.
pub fn set(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (None, Some(new)) => drop(table.insert(key, Item::Value(new))),
        (_, None) => drop(table.remove(key)),
    }
}

/// The table under `key`, made if need be.
pub fn table<'a>(file: &'a mut DocumentMut, key: &str) -> &'a mut dyn TableLike {
    if !file.get(key).is_some_and(Item::is_table_like) {
        let mut table = Table::new();
        table.set_implicit(true);
        file.insert(key, Item::Table(table));
    }
    file[key].as_table_like_mut().expect("it was just made a table")
}

pub fn cell(cell: Cell) -> Value {
    Array::from_iter([i64::from(cell.x), i64::from(cell.y)]).into()
}

/// Text as a value, or nothing if it is empty.
pub fn words(text: &str) -> Option<Value> {
    (!text.is_empty()).then(|| text.into())
}
