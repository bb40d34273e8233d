//! Makes a map's start, things, links, signs, items, guards and areas follow the cells that they are on.

use std::collections::BTreeSet;

use toml_edit::{DocumentMut, InlineTable, Item, TableLike, Value};

use super::links::{self, leads_to};
use super::notes::{read, remove_places};
use super::things::ThingKinds;
use super::{Layer, Layers};
use crate::content::toml_edits::lists;
use crate::content::{Notes, toml_edits as toml};
use crate::english::{counted, listed};
use crate::grid::{Area, Cell, Facing, Size};

pub const OFF_THE_MAP: &str = "That would put a thing or a link off the map.";

/// What an edit takes along.
pub struct Scope<'a> {
    pub layers: Layers,
    pub kinds: &'a ThingKinds,
    /// The map's name, since a link may lead back to it.
    pub map: String,
}

impl Scope<'_> {
    fn has(&self, list: &str) -> bool {
        self.layers.has(Layer::of_list(list))
    }

    /// The lists that only a game reads, as far as they are taken along.
    fn game_lists(&self) -> impl Iterator<Item = &str> {
        self.kinds.lists().into_iter().chain(["link"]).filter(|list| self.has(list))
    }

    /// Moves an entry of one of those, with the cells that it names.
    fn carry(&self, list: &str, entry: &mut dyn TableLike, motion: &Motion) {
        let text = |key| entry.get(key).and_then(Item::as_str);
        let kind = text("kind").filter(|_| list == "thing").and_then(|it| self.kinds.named(it));
        let has_shape = ["mask", "light", "blow"].into_iter().any(|key| text(key).is_some());
        let usual = kind.filter(|kind| kind.is_directed || has_shape).map(|kind| kind.facing);
        let facing = text("facing").map_or(usual, |written| written.parse().ok());
        if let Some(facing) = facing.filter(|_| is_in(entry, motion.from)) {
            turn(entry, facing, motion.flips);
        }
        shift(entry.get_mut("at"), motion);
        shift(entry.get_mut("route"), motion);
        if list == "link" && leads_to(entry, &self.map) {
            shift(entry.get_mut("arrive"), motion);
        }
    }

    /// Refuses a motion that takes any cell that [`Self::carry`] moves off the map.
    fn check(&self, list: &str, entry: &dyn TableLike, motion: &Motion) -> Result<(), String> {
        let route = entry.get("route").and_then(Item::as_array).into_iter().flatten();
        let arrive =
            cell_of(entry, "arrive").filter(|_| list == "link" && leads_to(entry, &self.map));
        let mut cells = route.filter_map(cell_in).chain(cell_of(entry, "at")).chain(arrive);
        if cells.any(|cell| motion.loses(cell)) { Err(OFF_THE_MAP.to_owned()) } else { Ok(()) }
    }
}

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

    pub fn facing(self, facing: Facing) -> Facing {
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
    /// That of a map of `size` that is cut or extended to `area`.
    pub fn reframing(size: Size, area: Area) -> Self {
        let to = area.local(Cell::new(0, 0));
        Self { from: size.area(), to, flips: Flips::default(), map: area.size }
    }

    /// Whether it takes `cell` off the map.
    pub fn loses(&self, cell: Cell) -> bool {
        self.from.contains(cell) && !self.map.contains(self.cell(cell))
    }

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
pub fn moved(text: &str, size: Size, motion: &Motion, scope: &Scope<'_>) -> Result<String, String> {
    let (notes, _) = read(text, size)?;
    let mut outcome = Ok(());
    let moved = toml::edited(text, |file| {
        if scope.layers.has(Layer::Notes) {
            shift(file.get_mut("start"), motion);
        }
        for (key, field) in [("sign", "at"), ("item", "at"), ("guard", "at"), ("guard", "route")] {
            for entry in taken(file, key, scope) {
                shift(entry.get_mut(field), motion);
            }
        }
        for (entry, guard) in taken(file, "guard", scope).into_iter().zip(&notes.guards) {
            if motion.from.contains(guard.at) {
                turn(entry, guard.facing, motion.flips);
            }
        }
        for (entry, district) in taken(file, "area", scope).into_iter().zip(&notes.districts) {
            if holds(motion.from, district.area) {
                set_corners(entry, motion.area(district.area));
            }
        }
        for list in scope.game_lists() {
            for entry in lists::entries(file, list) {
                outcome = outcome.clone().and(scope.check(list, entry, motion));
                scope.carry(list, entry, motion);
            }
        }
    });
    outcome.and_then(|()| checked(moved, text, &notes, motion.map))
}

/// The entries of a list, or none if its layer stays behind.
fn taken<'a>(
    file: &'a mut DocumentMut,
    list: &str,
    scope: &Scope<'_>,
) -> Vec<&'a mut dyn TableLike> {
    if scope.has(list) { lists::entries(file, list) } else { Vec::new() }
}

/// `text` with the way that the player starts facing mirrored, if it gives one.
pub fn with_start_turned(text: &str, size: Size, flips: Flips) -> String {
    let facing = read(text, size).ok().and_then(|(notes, _)| notes.facing);
    toml::edited(text, |file| {
        facing.into_iter().for_each(|facing| turn(file.as_table_mut(), facing, flips))
    })
}

/// `text` with copies of the notes that `motion` takes from `source`, of a map of `size`.
pub fn copied(
    text: &str,
    source: &str,
    size: Size,
    motion: &Motion,
    scope: &Scope<'_>,
) -> Result<String, String> {
    let (old, _) = read(text, motion.map)?;
    let (notes, _) = read(source, size)?;
    let mut source: DocumentMut = source.parse().unwrap_or_default();
    let is_taken = |cell: &Cell| motion.from.contains(*cell);
    let mut outcome = Ok(());
    let copied = toml::edited(text, |file| {
        for (entry, sign) in taken(&mut source, "sign", scope).into_iter().zip(&notes.signs) {
            if is_taken(&sign.at) {
                shift(entry.get_mut("at"), motion);
                lists::insert(file, "sign", usize::MAX, copy_of(entry));
            }
        }
        for (entry, item) in taken(&mut source, "item", scope).into_iter().zip(&notes.items) {
            let places = item.places.iter().copied().filter(is_taken).map(|at| motion.cell(at));
            let at = match places.collect::<Vec<_>>()[..] {
                [] => continue,
                [place] => toml::cell(place),
                ref places => toml::cells(places.iter().copied()),
            };
            entry.insert("at", Item::Value(at));
            lists::insert(file, "item", usize::MAX, copy_of(entry));
        }
        for (entry, guard) in taken(&mut source, "guard", scope).into_iter().zip(&notes.guards) {
            if is_taken(&guard.at) {
                shift(entry.get_mut("at"), motion);
                shift(entry.get_mut("route"), motion);
                turn(entry, guard.facing, motion.flips);
                lists::insert(file, "guard", usize::MAX, copy_of(entry));
            }
        }
        let mut areas: Vec<_> = old.districts.iter().map(|district| district.area).collect();
        for (entry, own) in taken(&mut source, "area", scope).into_iter().zip(&notes.districts) {
            if holds(motion.from, own.area) {
                let area = motion.area(own.area);
                set_corners(entry, area);
                // The first area that holds a cell names it, so a room goes before its district.
                let index = areas.iter().take_while(|&&other| !holds(other, area)).count();
                areas.insert(index, area);
                lists::insert(file, "area", index, copy_of(entry));
            }
        }
        for list in scope.game_lists() {
            for entry in lists::entries(&mut source, list) {
                if is_in(entry, motion.from) {
                    outcome = outcome.clone().and(scope.check(list, entry, motion));
                    scope.carry(list, entry, motion);
                    lists::insert(file, list, usize::MAX, copy_of(entry));
                }
            }
        }
    });
    outcome.and_then(|()| checked(copied, text, &old, motion.map))
}

/// `text` without the things, links, signs, items' places, guards and whole areas in `area`.
pub fn erased(text: &str, notes: &Notes, area: Area, scope: &Scope<'_>) -> String {
    toml::edited(text, |file| {
        for (index, item) in notes.items.iter().enumerate().rev().filter(|_| scope.has("item")) {
            remove_places(file, index, &item.places, area);
        }
        let usual = within(notes, area).into_iter().filter(|(key, _)| *key != "item");
        let games: Vec<_> = scope.game_lists().map(|it| (it, entries_in(file, it, area))).collect();
        for (key, within) in games.into_iter().chain(usual).filter(|(key, _)| scope.has(key)) {
            within.into_iter().rev().for_each(|index| lists::remove(file, key, index));
        }
    })
}

/// What is in `area`, where so many things are `drawn`, as in "2 signs and 1 guard"; `None` if nothing is.
pub fn summary(
    text: &str,
    notes: &Notes,
    area: Area,
    drawn: usize,
    scope: &Scope<'_>,
) -> Option<String> {
    let things = scope.kinds.listed(text).iter().filter(|thing| area.contains(thing.at)).count();
    let links = links::read(text).iter().filter(|link| area.contains(link.at)).count();
    let usual = within(notes, area).map(|(key, within)| (key, within.len()));
    let all = [("thing", drawn + things), ("link", links)].into_iter().chain(usual);
    let found = all.filter(|&(key, count)| count > 0 && scope.has(key));
    let counts: Vec<_> = found.map(|(key, count)| counted(count, key)).collect();
    (!counts.is_empty()).then(|| listed(counts, "and"))
}

fn entries_in(file: &mut DocumentMut, list: &str, area: Area) -> Vec<usize> {
    let entries = lists::entries(file, list).into_iter().enumerate();
    entries.filter(|(_, entry)| is_in(*entry, area)).map(|(index, _)| index).collect()
}

fn is_in(entry: &dyn TableLike, area: Area) -> bool {
    cell_of(entry, "at").is_some_and(|at| area.contains(at))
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
fn checked(text: String, old_text: &str, old: &Notes, size: Size) -> Result<String, String> {
    let (new, _) = read(&text, size).map_err(|_| {
        "That would put a sign, an item, a guard, an area or the start off the map.".to_owned()
    })?;
    let doubled = |cells: Vec<Cell>| cells.len() - BTreeSet::from_iter(&cells).len();
    let signs = |notes: &Notes| doubled(notes.signs.iter().map(|sign| sign.at).collect());
    let guards = |notes: &Notes| doubled(notes.guards.iter().map(|guard| guard.at).collect());
    let links = |text: &str| doubled(links::read(text).iter().map(|link| link.at).collect());
    if signs(&new) > signs(old) {
        Err("That would put two signs on one cell.".to_owned())
    } else if guards(&new) > guards(old) {
        Err("That would put two guards on one cell.".to_owned())
    } else if links(&text) > links(old_text) {
        Err("That would put two links on one cell.".to_owned())
    } else {
        Ok(text)
    }
}

fn holds(outer: Area, inner: Area) -> bool {
    outer.contains(inner.first) && outer.contains(inner.last())
}

/// A table's keys and values, without its comments.
fn copy_of(entry: &dyn TableLike) -> InlineTable {
    let field = |(key, item): (_, &Item)| Some((key, plain(&item.clone().into_value().ok()?)));
    entry.iter().filter_map(field).collect()
}

fn plain(value: &Value) -> Value {
    let mut value = match value {
        Value::Array(array) => Value::Array(array.iter().map(plain).collect()),
        Value::InlineTable(table) => copy_of(table).into(),
        _ => value.clone(),
    };
    value.decor_mut().clear();
    value
}

pub fn cell_of(entry: &dyn TableLike, key: &str) -> Option<Cell> {
    cell_in(entry.get(key)?.as_value()?)
}

/// `None` for what no map could hold.
fn cell_in(value: &Value) -> Option<Cell> {
    let number =
        |index| u16::try_from(value.as_array()?.get(index)?.as_integer()?).ok().map(i32::from);
    Some(Cell::new(number(0)?, number(1)?))
}

/// Moves a cell, or each of a list of cells.
pub fn shift(item: Option<&mut Item>, motion: &Motion) {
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

/// Mirrors a table's `facing`, which stays in the kind of word that it was.
fn turn(entry: &mut dyn TableLike, old: Facing, flips: Flips) {
    let new = flips.facing(old);
    let word = match entry.get("facing").and_then(Item::as_str) {
        Some(written) if written.eq_ignore_ascii_case(old.compass()) => new.compass(),
        Some(written) if written == old.name() => new.name(),
        _ => new.word(),
    };
    if new != old {
        toml::set(entry, "facing", toml::words(word));
    }
}

/// Makes `from` and `to` the same two corners of `area` that they were of the old one.
fn set_corners(entry: &mut dyn TableLike, area: Area) {
    let Some((from, to)) = cell_of(entry, "from").zip(cell_of(entry, "to")) else { return };
    let order = Flips { left_to_right: from.x > to.x, top_to_bottom: from.y > to.y };
    for (key, corner) in [("from", area.first), ("to", area.last())] {
        let local = order.cell(area.local(corner), area.size);
        toml::set(entry, key, Some(toml::cell(area.first.offset(local.x, local.y))));
    }
}
