//! Lists, changed in the form that their author gave them: `[[sign]]` tables, `sign = [{..}]` on
//! one line or on several, or a lone `[sign]`.

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, TableLike, Value};

use super::raw;

/// The tables of the list `key`.
pub fn entries<'a>(file: &'a mut DocumentMut, key: &str) -> Vec<&'a mut dyn TableLike> {
    match file.get_mut(key) {
        Some(Item::ArrayOfTables(tables)) => {
            tables.iter_mut().map(|table| table as &mut dyn TableLike).collect()
        }
        Some(Item::Value(Value::Array(values))) => {
            let tables = values.iter_mut().filter_map(Value::as_inline_table_mut);
            tables.map(|table| table as &mut dyn TableLike).collect()
        }
        lone => lone.and_then(Item::as_table_like_mut).into_iter().collect(),
    }
}

/// Puts `entry` at `index` of the list `key`, or at its end if that comes sooner.
pub fn insert(file: &mut DocumentMut, key: &str, index: usize, entry: InlineTable) {
    insert_into(file.entry(key).or_insert(Item::ArrayOfTables(ArrayOfTables::new())), index, entry);
}

pub(super) fn insert_into(list: &mut Item, index: usize, entry: InlineTable) {
    *list = match std::mem::take(list) {
        Item::Table(mut lone) => {
            lone.set_dotted(false);
            Item::ArrayOfTables([lone].into_iter().collect())
        }
        Item::Value(lone @ Value::InlineTable(_)) => {
            let decor = lone.decor().clone();
            let mut values = Array::from_iter([lone.decorated("", "")]);
            *values.decor_mut() = decor;
            Item::Value(values.into())
        }
        list => list,
    };
    match list {
        Item::ArrayOfTables(tables) => {
            let mut table = entry.into_table();
            table.set_position(tables.get(index).and_then(|next| next.position()));
            tables.insert(index.min(tables.len()), table);
        }
        Item::Value(Value::Array(values)) => {
            insert_element(values, index.min(values.len()), entry.into());
        }
        _ => {}
    }
}

pub fn remove(file: &mut DocumentMut, key: &str, index: usize) {
    match file.get_mut(key) {
        Some(Item::ArrayOfTables(tables)) => drop(tables.remove(index)),
        Some(Item::Value(Value::Array(values))) => remove_element(values, index),
        _ => drop(file.remove(key)),
    }
}

/// Adds an element, on a line of its own if its neighbour has one.
pub(super) fn insert_element(array: &mut Array, index: usize, value: Value) {
    let neighbour = index.min(array.len().saturating_sub(1));
    let indent = (!array.is_empty()).then(|| take_gap(array, neighbour)).map(|gap| {
        set_gap(array, neighbour, &gap);
        gap.rfind('\n').map(|end| gap[end..].to_owned())
    });
    let gap = take_gap(array, index);
    // The gap starts with the rest of the line above, which may be a comment on what is there.
    let (above, below) = gap.split_at(gap.find('\n').unwrap_or(0));
    let (before, after) = match indent {
        Some(Some(indent)) => (format!("{above}{indent}"), below),
        Some(None) if index == array.len() => (" ".to_owned(), &*gap),
        Some(None) => (gap.clone(), " "),
        None if gap.contains('\n') => (format!("{above}\n  "), below),
        None => (String::new(), &*gap),
    };
    array.insert_formatted(index, value.decorated(before, ""));
    set_gap(array, index + 1, after);
}

/// Removes an element, and its line if it has one to itself.
pub fn remove_element(array: &mut Array, index: usize) {
    let after = take_gap(array, index + 1);
    let before = take_gap(array, index);
    array.remove(index);
    let gap = match (before.rfind('\n'), after.find('\n')) {
        (Some(above), Some(below)) => format!("{}{}", &before[..above], &after[below..]),
        (None, below) if below.is_some() || index == array.len() => after,
        _ => before,
    };
    set_gap(array, index, &gap);
}

/// Takes out the spaces and comments before element `index`, or before the closing bracket.
pub(super) fn take_gap(array: &mut Array, index: usize) -> String {
    if let Some(value) = array.get_mut(index) {
        let gap = raw(value.decor().prefix()).to_owned();
        value.decor_mut().set_prefix("");
        return gap;
    }
    let mut gap = raw(Some(array.trailing())).to_owned();
    array.set_trailing("");
    // With no comma after it, the last element holds what follows.
    if let Some(last) = array.iter_mut().last() {
        gap.insert_str(0, raw(last.decor().suffix()));
        last.decor_mut().set_suffix("");
    }
    gap
}

pub(super) fn set_gap(array: &mut Array, index: usize, gap: &str) {
    match array.get_mut(index) {
        Some(value) => value.decor_mut().set_prefix(gap),
        None => array.set_trailing(gap),
    }
}
