//! Changes to a TOML file that keep its author's comments, order and layout.

mod address;
mod comments;
mod lines;
pub mod lists;
mod order;
mod swaps;
#[cfg(test)]
mod tests;

use toml_edit::{Array, DocumentMut, Item, RawString, Table, TableLike, Value};

pub use address::{Address, Step};
pub use swaps::{swap_entries, swap_tables};

use crate::content::TOML_VERSION;
use crate::grid::Cell;

/// `text` after `change`, with every comment that it had. A file that starts empty gets its
/// version, unless it stays empty.
pub fn edited(text: &str, change: impl FnOnce(&mut DocumentMut)) -> String {
    let fresh = format!("version = {TOML_VERSION}\n");
    let start = if text.trim().is_empty() { &fresh } else { text };
    // Every text here has been through the reader, which takes the same TOML.
    let Ok(mut file) = start.parse::<DocumentMut>() else { return text.to_owned() };
    let before = file.to_string();
    change(&mut file);
    let after = file.to_string();
    if after == before {
        return text.to_owned();
    }
    comments::restored(start, order::restored(start, &before, after))
}

/// Sets a key, keeping the spacing and the comment of any old value. `None` removes it.
pub fn set(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(new)) => replace(old, new),
        (None, Some(new)) => {
            // The space before an inline table's `}` belongs to its last value.
            if let Some(last) = last_value(table).filter(|last| raw(last.decor().suffix()) == " ") {
                last.decor_mut().set_suffix("");
            }
            table.insert(key, Item::Value(new));
        }
        (_, None) => {
            let removed = table.remove(key).and_then(|item| item.into_value().ok());
            let was_padded = removed.is_some_and(|value| raw(value.decor().suffix()) == " ");
            let is_bare = |last: &&mut Value| raw(last.decor().suffix()).is_empty();
            if let Some(last) = last_value(table).filter(|last| was_padded && is_bare(last)) {
                last.decor_mut().set_suffix(" ");
            }
        }
    }
}

/// Makes `old` mean what `new` does, and changes as little as it can of how it is written.
pub fn replace(old: &mut Value, new: Value) {
    let mut new = match (&mut *old, new) {
        (Value::Array(old), Value::Array(new)) => return replace_elements(old, new),
        (Value::Integer(old), Value::Integer(new)) if old.value() == new.value() => return,
        (Value::String(old), Value::String(new)) if old.value() == new.value() => return,
        (Value::String(old), Value::String(new)) => {
            quoted_like(&old.display_repr(), new.value()).unwrap_or(Value::String(new))
        }
        (_, new) => new,
    };
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

fn replace_elements(old: &mut Array, new: Array) {
    // Elements that end both lists stay as they are, and so keep their own comments.
    let bare = |value: &Value| value.clone().decorated("", "").to_string().replace(' ', "");
    let mut new: Vec<_> = new.into_iter().collect();
    let mut end = old.len();
    while end > 0 && new.last().map(bare) == old.get(end - 1).map(bare) {
        new.pop();
        end -= 1;
    }
    (new.len()..end).rev().for_each(|index| lists::remove_element(old, index));
    for (index, value) in new.into_iter().enumerate() {
        match old.get_mut(index).filter(|_| index < end) {
            Some(element) => replace(element, value),
            None => lists::insert_element(old, index, value),
        }
    }
}

/// `text` between the quotes that `written` has, if it can stand there as it is.
fn quoted_like(written: &str, text: &str) -> Option<Value> {
    let quotes = ["'''", "\"\"\"", "'"].into_iter().find(|quotes| written.starts_with(quotes))?;
    let lead = if written[quotes.len()..].starts_with('\n') { "\n" } else { "" };
    let value: Value = format!("{quotes}{lead}{text}{quotes}").parse().ok()?;
    (value.as_str() == Some(text)).then_some(value)
}

fn last_value(table: &mut dyn TableLike) -> Option<&mut Value> {
    table.iter_mut().last()?.1.as_value_mut()
}

/// The spaces and comments on one side of a value.
fn raw(decoration: Option<&RawString>) -> &str {
    decoration.and_then(RawString::as_str).unwrap_or_default()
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

pub fn cells(cells: impl IntoIterator<Item = Cell>) -> Value {
    cells.into_iter().map(cell).collect::<Array>().into()
}

/// Text as a value, or nothing if it is empty.
pub fn words(text: &str) -> Option<Value> {
    (!text.is_empty()).then(|| text.into())
}
