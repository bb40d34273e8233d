//! Changes the order of two neighbours. Each takes its own comments along.

use toml_edit::{Array, DocumentMut, Item, Table, Value};

use super::lists::{set_gap, take_gap};
use super::{Address, raw};

/// Swaps entry `index` of the `list` with the one after it.
pub fn swap_entries(file: &mut DocumentMut, list: &Address, index: usize) {
    if index + 1 >= list.count(file) {
        return;
    }
    match list.get_mut(file) {
        Some(Item::Value(Value::Array(values))) => swap_elements(values, index),
        Some(Item::ArrayOfTables(tables)) => {
            let mut first = Item::Table(tables.remove(index));
            let mut second = Item::Table(tables.remove(index));
            swap_headers(&mut first, &mut second);
            for table in [first, second].into_iter().filter_map(|item| item.into_table().ok()) {
                tables.insert(index, table);
            }
        }
        _ => {}
    }
}

/// Puts the table `second`, at the top of the file, before `first`. One that has a header cannot
/// go before one that has none, so those stay as they are.
pub fn swap_tables(file: &mut DocumentMut, first: &str, second: &str) {
    let has_header =
        |name| file.get(name).and_then(Item::as_table).is_some_and(|it| !it.is_dotted());
    match (has_header(first), has_header(second)) {
        (true, true) => {
            let mut one = std::mem::take(&mut file[first]);
            swap_headers(&mut one, &mut file[second]);
            file[first] = one;
        }
        (false, false) => {
            let mut names: Vec<_> = file.iter().map(|(name, _)| name.to_owned()).collect();
            let place = |name| names.iter().position(|it| it == name);
            let (Some(a), Some(b)) = (place(first), place(second)) else { return };
            names.swap(a, b);
            for name in names {
                if let Some((key, item)) = file.remove_entry(&name) {
                    file.insert_formatted(&key, item);
                }
            }
        }
        _ => {}
    }
}

/// Visits `item` and each table within it that is written under a header.
pub(super) fn each_header(item: &mut Item, visit: &mut dyn FnMut(&mut Table)) {
    let tables: Vec<&mut Table> = match item {
        Item::Table(table) => vec![table],
        Item::ArrayOfTables(tables) => tables.iter_mut().collect(),
        _ => return,
    };
    for table in tables {
        if table.position().is_some() && !table.is_dotted() {
            visit(table);
        }
        table.iter_mut().for_each(|(_, inner)| each_header(inner, visit));
    }
}

fn swap_headers(first: &mut Item, second: &mut Item) {
    let mut places = Vec::new();
    for item in [&mut *first, &mut *second] {
        each_header(item, &mut |table| places.push(table.position()));
    }
    places.sort_unstable();
    let mut places = places.into_iter();
    for item in [&mut *second, &mut *first] {
        each_header(item, &mut |table| table.set_position(places.next().flatten()));
    }

    let (Some(first), Some(second)) = (first.as_table_mut(), second.as_table_mut()) else { return };
    let (first_lead, first_own) = split_lead(raw(first.decor().prefix()));
    let (second_lead, second_own) = split_lead(raw(second.decor().prefix()));
    let above_first = format!("{second_lead}{first_own}");
    let above_second = format!("{first_lead}{second_own}");
    first.decor_mut().set_prefix(above_first);
    second.decor_mut().set_prefix(above_second);
}

/// What stands above a header: all down to its last blank line, and the comments that touch it.
fn split_lead(prefix: &str) -> (&str, &str) {
    let lead = prefix.rfind("\n\n").map_or(usize::from(prefix.starts_with('\n')), |at| at + 2);
    prefix.split_at(lead)
}

fn swap_elements(values: &mut Array, index: usize) {
    let mut gaps = [index, index + 1, index + 2].map(|index| take_gap(values, index));
    // A gap is the rest of the line above, and then the lines that lead up to the next element.
    if let [Some(a), Some(b), Some(c)] = gaps.each_ref().map(|gap| gap.split_once('\n')) {
        gaps = [(a.0, b.1), (c.0, a.1), (b.0, c.1)].map(|(rest, lead)| format!("{rest}\n{lead}"));
    }
    let moved = values.remove(index);
    values.insert_formatted(index + 1, moved);
    (index..).zip(gaps).for_each(|(index, gap)| set_gap(values, index, &gap));
}
