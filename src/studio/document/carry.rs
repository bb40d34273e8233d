//! Makes a map's start, signs, items, guards and areas follow the cells that they are on.

use std::collections::BTreeSet;

use toml_edit::{DocumentMut, InlineTable, Item, TableLike, Value};

use super::notes::{read, remove_places};
use crate::content::toml_edits::lists;
use crate::content::{Notes, toml_edits as toml};
use crate::english::{counted, listed};
use crate::grid::{Area, Cell, Facing, Size};

/// Which ways something has been mirrored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flips {
    pub left_to_right: bool,
    pub top_to_bottom: bool,
}

impl Flips {
    /// Where `cell` of a grid of `size` goes.
    pub fn cell(self, cell: Cell, size: Size) -> Cell {
        Cell::new(
            if self.left_to_right { size.width - 1 - cell.x } else { cell.x },
            if self.top_to_bottom { size.height - 1 - cell.y } else { cell.y },
        )
    }

    fn facing(self, facing: Facing) -> Facing {
        let ahead = self.cell(facing.delta().into(), Size::new(1, 1));
        Facing::towards(Cell::new(0, 0), ahead).unwrap_or(facing)
    }
}

/// Where the cells of one area go.
#[derive(Clone, Copy)]
pub struct Motion {
    pub from: Area,
    /// The new place of its top left corner.
    pub to: Cell,
    pub flips: Flips,
    /// The size of the map that they land on.
    pub map: Size,
}

impl Motion {
    /// Where `cell` is afterwards.
    pub fn cell(&self, cell: Cell) -> Cell {
        if !self.from.contains(cell) {
            return cell;
        }
        let local = self.flips.cell(self.from.local(cell), self.from.size);
        self.to.offset(local.x, local.y)
    }

    /// Where `area` is afterwards, less what is off the map, unless that is all of it.
    fn area(&self, area: Area) -> Area {
        let whole = Area::spanning(self.cell(area.first), self.cell(area.last()));
        Some(whole.overlap(self.map.area())).filter(|kept| kept.size.count() > 0).unwrap_or(whole)
    }
}

/// The notes in `text`, of a map of `size`, after `motion`. An area goes along if all of it does.
pub fn moved(text: &str, size: Size, motion: &Motion) -> Result<String, String> {
    let (notes, _) = read(text, size)?;
    let text = toml::edited(text, |file| {
        shift(file.get_mut("start"), motion);
        for (key, field) in [("sign", "at"), ("item", "at"), ("guard", "at"), ("guard", "route")] {
            for entry in lists::entries(file, key) {
                shift(entry.get_mut(field), motion);
            }
        }
        for (entry, guard) in lists::entries(file, "guard").into_iter().zip(&notes.guards) {
            if motion.from.contains(guard.at) {
                turn(entry, guard.facing, motion.flips);
            }
        }
        for (entry, district) in lists::entries(file, "area").into_iter().zip(&notes.districts) {
            if holds(motion.from, district.area) {
                set_corners(entry, motion.area(district.area));
            }
        }
    });
    checked(text, &notes, motion.map)
}

/// `text` with the way that the player starts facing mirrored, if it gives one.
pub fn with_start_turned(text: &str, size: Size, flips: Flips) -> String {
    let facing = read(text, size).ok().and_then(|(notes, _)| notes.facing);
    toml::edited(text, |file| {
        facing.into_iter().for_each(|facing| turn(file.as_table_mut(), facing, flips))
    })
}

/// `text` with copies of the notes that `motion` takes from `source`, of a map of `size`.
pub fn copied(text: &str, source: &str, size: Size, motion: &Motion) -> Result<String, String> {
    let (old, _) = read(text, motion.map)?;
    let (notes, _) = read(source, size)?;
    let mut source: DocumentMut = source.parse().unwrap_or_default();
    let is_taken = |cell: &Cell| motion.from.contains(*cell);
    let text = toml::edited(text, |file| {
        for (entry, sign) in lists::entries(&mut source, "sign").into_iter().zip(&notes.signs) {
            if is_taken(&sign.at) {
                shift(entry.get_mut("at"), motion);
                lists::insert(file, "sign", usize::MAX, copy_of(entry));
            }
        }
        for (entry, item) in lists::entries(&mut source, "item").into_iter().zip(&notes.items) {
            let places = item.places.iter().copied().filter(is_taken).map(|at| motion.cell(at));
            let at = match places.collect::<Vec<_>>()[..] {
                [] => continue,
                [place] => toml::cell(place),
                ref places => toml::cells(places.iter().copied()),
            };
            entry.insert("at", Item::Value(at));
            lists::insert(file, "item", usize::MAX, copy_of(entry));
        }
        for (entry, guard) in lists::entries(&mut source, "guard").into_iter().zip(&notes.guards) {
            if is_taken(&guard.at) {
                shift(entry.get_mut("at"), motion);
                shift(entry.get_mut("route"), motion);
                turn(entry, guard.facing, motion.flips);
                lists::insert(file, "guard", usize::MAX, copy_of(entry));
            }
        }
        let mut areas: Vec<_> = old.districts.iter().map(|district| district.area).collect();
        for (entry, own) in lists::entries(&mut source, "area").into_iter().zip(&notes.districts) {
            if holds(motion.from, own.area) {
                let area = motion.area(own.area);
                set_corners(entry, area);
                // The first area that holds a cell names it, so a room goes before its district.
                let index = areas.iter().take_while(|&&other| !holds(other, area)).count();
                areas.insert(index, area);
                lists::insert(file, "area", index, copy_of(entry));
            }
        }
    });
    checked(text, &old, motion.map)
}

/// The notes of a map of `size` that is cut or extended to `area`. Areas are trimmed; nothing may
/// be cut off.
pub fn reframed(text: &str, size: Size, area: Area) -> Result<String, String> {
    let to = area.local(Cell::new(0, 0));
    moved(text, size, &Motion { from: size.area(), to, flips: Flips::default(), map: area.size })
}

/// Removes the signs, items' places, guards and whole areas that lie in `area`.
pub fn erase(file: &mut DocumentMut, notes: &Notes, area: Area) {
    for (index, item) in notes.items.iter().enumerate().rev() {
        remove_places(file, index, &item.places, area);
    }
    for (key, within) in within(notes, area).into_iter().filter(|(key, _)| *key != "item") {
        within.into_iter().rev().for_each(|index| lists::remove(file, key, index));
    }
}

/// The notes in `area`, as in "2 signs and 1 guard"; `None` if there are none.
pub fn summary(notes: &Notes, area: Area) -> Option<String> {
    let kinds = within(notes, area).into_iter().filter(|(_, within)| !within.is_empty());
    let counts: Vec<_> = kinds.map(|(key, within)| counted(within.len(), key)).collect();
    (!counts.is_empty()).then(|| listed(counts, "and"))
}

/// For each list, which of its entries are in `area`.
fn within(notes: &Notes, area: Area) -> [(&'static str, Vec<usize>); 4] {
    fn indexes<T>(list: &[T], test: impl Fn(&T) -> bool) -> Vec<usize> {
        (0..list.len()).filter(|&index| test(&list[index])).collect()
    }
    [
        ("sign", indexes(&notes.signs, |sign| area.contains(sign.at))),
        ("item", indexes(&notes.items, |item| item.places.iter().any(|&at| area.contains(at)))),
        ("guard", indexes(&notes.guards, |guard| area.contains(guard.at))),
        ("area", indexes(&notes.districts, |district| holds(area, district.area))),
    ]
}

/// Refuses notes that have left the map, or that have come to hide each other.
fn checked(text: String, old: &Notes, size: Size) -> Result<String, String> {
    let (new, _) = read(&text, size).map_err(|_| {
        "That would put a sign, an item, a guard, an area or the start off the map.".to_owned()
    })?;
    let doubled = |cells: Vec<Cell>| cells.len() - BTreeSet::from_iter(&cells).len();
    let signs = |notes: &Notes| doubled(notes.signs.iter().map(|sign| sign.at).collect());
    let guards = |notes: &Notes| doubled(notes.guards.iter().map(|guard| guard.at).collect());
    if signs(&new) > signs(old) {
        Err("That would put two signs on one cell.".to_owned())
    } else if guards(&new) > guards(old) {
        Err("That would put two guards on one cell.".to_owned())
    } else {
        Ok(text)
    }
}

fn holds(outer: Area, inner: Area) -> bool {
    outer.contains(inner.first) && outer.contains(inner.last())
}

/// A table's keys and values, without its comments.
fn copy_of(entry: &dyn TableLike) -> InlineTable {
    let fields = entry.iter().filter_map(|(key, item)| Some((key, plain(item.as_value()?))));
    fields.collect()
}

fn plain(value: &Value) -> Value {
    let mut value = match value.as_array() {
        Some(array) => Value::Array(array.iter().map(plain).collect()),
        None => value.clone(),
    };
    value.decor_mut().clear();
    value
}

fn cell_in(value: &Value) -> Option<Cell> {
    let number = |index| value.as_array()?.get(index)?.as_integer().map(|number| number as i32);
    Some(Cell::new(number(0)?, number(1)?))
}

/// Moves a cell, or each of a list of cells.
fn shift(item: Option<&mut Item>, motion: &Motion) {
    let Some(value) = item.and_then(Item::as_value_mut) else { return };
    let cells = match cell_in(value) {
        Some(_) => vec![value],
        None => value.as_array_mut().into_iter().flat_map(|list| list.iter_mut()).collect(),
    };
    for value in cells {
        if let Some(cell) = cell_in(value) {
            toml::replace(value, toml::cell(motion.cell(cell)));
        }
    }
}

/// Mirrors a table's `facing`, which stays a compass word if it was one.
fn turn(entry: &mut dyn TableLike, old: Facing, flips: Flips) {
    let new = flips.facing(old);
    let written = entry.get("facing").and_then(Item::as_str).unwrap_or(old.name());
    let is_compass = written.eq_ignore_ascii_case(old.compass());
    if new != old {
        toml::set(
            entry,
            "facing",
            toml::words(if is_compass { new.compass() } else { new.name() }),
        );
    }
}

/// Makes `from` and `to` the same two corners of `area` that they were of the old one.
fn set_corners(entry: &mut dyn TableLike, area: Area) {
    let corner = |key| entry.get(key).and_then(Item::as_value).and_then(cell_in);
    let Some((from, to)) = corner("from").zip(corner("to")) else { return };
    let order = Flips { left_to_right: from.x > to.x, top_to_bottom: from.y > to.y };
    for (key, corner) in [("from", area.first), ("to", area.last())] {
        let local = order.cell(area.local(corner), area.size);
        toml::set(entry, key, Some(toml::cell(area.first.offset(local.x, local.y))));
    }
}
