//! A game's things on a map: those that are drawn as characters, and those that its TOML file lists.

use std::collections::{BTreeMap, BTreeSet};

use toml_edit::{DocumentMut, InlineTable, Item, TableLike};

use super::carry::cell_of;
use super::{Document, Layer};
use crate::colour::Colour;
use crate::content::glyph::Glyph;
use crate::content::toml_edits::lists;
use crate::content::{Materials, Tile, toml_edits as toml};
use crate::engine::{KindLook, Survey};
use crate::grid::{Area, Cell, Facing};

/// The most things that one use of a tool places.
const MOST_AT_ONCE: usize = 2000;

/// The lists that any map has, in a game or not.
const USUAL_LISTS: [&str; 6] = ["area", "guard", "item", "link", "sign", "thing"];

/// What a map's game says of things. Outside a game it is empty.
#[derive(Clone, Debug, Default)]
pub struct ThingKinds {
    pub all: Vec<KindLook>,
    /// The kind that a character stands for on this map.
    legend: BTreeMap<char, String>,
    /// Whether `.` is plain floor, on which things are drawn as they are on a blank.
    has_dotted_floor: bool,
}

/// A `[[thing]]`, or a table that a kind is made from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedThing {
    list: String,
    index: usize,
    pub kind: String,
    pub at: Cell,
    pub facing: Option<Facing>,
    pub glyph: Option<char>,
    pub colour: Option<Colour>,
}

/// One that is about to be placed. With no facing, it looks as its kind does.
pub(super) struct NewThing {
    pub kind: String,
    pub at: Cell,
    pub facing: Option<Facing>,
}

impl ThingKinds {
    /// `notes` is the map's TOML file, whose `[things]` is laid over the game's.
    pub fn of(survey: &Survey, notes: &str, materials: &Materials) -> Self {
        let file: DocumentMut = notes.parse().unwrap_or_default();
        let own = file.get("things").and_then(Item::as_table_like);
        let entry = |(key, kind): (&str, &Item)| {
            let c = Glyph::parse(key).ok().filter(|c| !matches!(c, ' ' | 'i' | '@'))?;
            Some((c, kind.as_str()?.to_owned()))
        };
        let mut legend = survey.legend().clone();
        legend.extend(own.into_iter().flat_map(TableLike::iter).filter_map(entry));
        let dot = materials.get('.');
        let has_dotted_floor =
            dot.walkable && !dot.solid && dot.role.is_none() && !legend.contains_key(&'.');
        Self { all: survey.kinds(), legend, has_dotted_floor }
    }

    pub fn named(&self, name: &str) -> Option<&KindLook> {
        self.all.iter().find(|kind| kind.name == name)
    }

    /// The name of the kind that `c` stands for.
    pub fn drawn_as(&self, c: char) -> Option<&str> {
        self.legend.get(&c).map(String::as_str)
    }

    /// The character that stands for a kind.
    pub fn character(&self, kind: &str) -> Option<char> {
        self.legend.iter().find(|(_, name)| *name == kind).map(|(&c, _)| c)
    }

    /// The terrain of a cell that holds `c`.
    pub fn ground(&self, c: char) -> char {
        if self.legend.contains_key(&c) { ' ' } else { c }
    }

    pub(super) fn is_plain_floor(&self, c: char) -> bool {
        self.ground(c) == ' ' || (c == '.' && self.has_dotted_floor)
    }

    /// `thing`, and each table that only this game knows.
    pub(super) fn lists(&self) -> Vec<&str> {
        let tables = self.all.iter().filter_map(|kind| kind.table.as_deref());
        let own: BTreeSet<_> = tables.filter(|table| !USUAL_LISTS.contains(table)).collect();
        std::iter::once("thing").chain(own).collect()
    }

    /// The things that `notes` lists, the topmost last.
    pub fn listed(&self, notes: &str) -> Vec<ListedThing> {
        let mut file: DocumentMut = notes.parse().unwrap_or_default();
        let mut things = Vec::new();
        for list in self.lists() {
            let made = self.all.iter().find(|kind| kind.table.as_deref() == Some(list));
            for (index, entry) in lists::entries(&mut file, list).into_iter().enumerate() {
                let text = |key| entry.get(key).and_then(Item::as_str);
                let own = |key| text(key).filter(|_| list == "thing");
                let kind = own("kind").or(made.map(|kind| kind.name.as_str())).unwrap_or("thing");
                things.extend(cell_of(entry, "at").map(|at| ListedThing {
                    list: list.to_owned(),
                    index,
                    kind: kind.to_owned(),
                    at,
                    facing: text("facing").and_then(|it| it.parse().ok()),
                    glyph: own("glyph").and_then(|it| Glyph::parse(it).ok()),
                    colour: own("colour").and_then(|it| it.parse().ok()),
                }));
            }
        }
        things
    }
}

impl Document {
    pub fn kinds(&self) -> &ThingKinds {
        &self.kinds
    }

    pub fn set_kinds(&mut self, kinds: ThingKinds) {
        self.kinds = kinds;
    }

    pub fn listed_things(&self) -> Vec<ListedThing> {
        self.kinds.listed(&self.texts()[0])
    }

    /// The things that are drawn in `area`, with their kinds.
    pub fn drawn_things(&self, area: Area) -> Vec<(Cell, &str)> {
        if self.kinds.legend.is_empty() {
            return Vec::new();
        }
        let tiles = &self.pages()[0].tiles;
        let cells = area.overlap(tiles.size().area()).cells();
        cells.filter_map(|cell| Some((cell, self.kinds.drawn_as(tiles[cell].glyph)?))).collect()
    }

    /// The kind of the topmost thing on `cell`.
    pub fn kind_at(&self, cell: Cell) -> Option<String> {
        self.listed_at(cell).map(|thing| thing.kind).or_else(|| self.drawn_at(cell))
    }

    /// Puts one of `kind` on each of `cells` that has none.
    pub fn place_things(
        &mut self,
        kind: &str,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<(), String> {
        // A shape gives a cell up to four times, and a fill may give millions.
        let cells: BTreeSet<_> = cells.into_iter().take(5 * MOST_AT_ONCE).collect();
        if cells.len() > MOST_AT_ONCE {
            return Err(format!("Up to {MOST_AT_ONCE} things can be placed at once."));
        }
        let listed = self.listed_things().into_iter().filter(|thing| thing.kind == kind);
        let taken: BTreeSet<_> = listed.map(|thing| thing.at).collect();
        let is_free = |cell: &Cell| {
            self.pages()[0].size().contains(*cell)
                && !taken.contains(cell)
                && self.drawn_at(*cell).as_deref() != Some(kind)
        };
        let new = |at| NewThing { kind: kind.to_owned(), at, facing: None };
        let things = cells.into_iter().filter(is_free).map(new).collect();
        if self.may_change(Layer::Things) {
            self.add_things(things);
        }
        Ok(())
    }

    /// Removes the topmost thing on `cell`, and says whether there was one.
    pub fn remove_thing(&mut self, cell: Cell) -> bool {
        match (self.listed_at(cell), self.drawn_at(cell)) {
            (Some(thing), _) => self.remove_note(&thing.list, thing.index),
            (None, Some(_)) => self.lift(cell),
            (None, None) => return false,
        }
        true
    }

    /// Turns the topmost thing on `cell` clockwise. A character has no facing, so one that is drawn
    /// is listed instead. Returns the way that it faces, if there is one that can turn.
    pub fn turn_thing(&mut self, cell: Cell, eighths: i32) -> Option<Facing> {
        let usual = |kind: &str| self.kinds.named(kind).map_or(Facing::Right, |kind| kind.facing);
        if let Some(thing) = self.listed_at(cell) {
            let old = thing.facing.or((thing.list == "thing").then(|| usual(&thing.kind)))?;
            let facing = old.turned(eighths);
            let fields = vec![("facing", toml::words(facing.word()))];
            return self.set_note(&thing.list, Some(thing.index), fields).ok().map(|()| facing);
        }
        let kind = self.drawn_at(cell)?;
        let facing = Some(usual(&kind).turned(eighths));
        self.lift(cell);
        self.add_things(vec![NewThing { kind, at: cell, facing }]);
        facing
    }

    /// Draws each thing if that loses nothing, and otherwise lists it.
    pub(super) fn add_things(&mut self, things: Vec<NewThing>) {
        let mut entries = Vec::new();
        for NewThing { kind, at, facing } in things {
            let page = &self.pages()[0];
            let is_bare = page.eye != Some(at) && self.floors().contains(&page.tiles[at].glyph);
            if let Some(c) = self.kinds.character(&kind).filter(|_| is_bare && facing.is_none()) {
                self.put(0, Area::spanning(at, at), Tile::plain(c));
                continue;
            }
            let table = self.kinds.named(&kind).and_then(|kind| kind.table.clone());
            let list = table.filter(|table| self.kinds.lists().contains(&table.as_str()));
            let list = list.filter(|_| facing.is_none());
            let mut entry = InlineTable::new();
            entry.extend(list.is_none().then_some(("kind", kind)));
            entry.insert("at", toml::cell(at));
            entry.extend(facing.map(|facing| ("facing", facing.word())));
            entries.push((list.unwrap_or_else(|| "thing".to_owned()), entry));
        }
        if !entries.is_empty() {
            self.edit_notes(|file| {
                for (list, entry) in entries {
                    lists::insert(file, &list, usize::MAX, entry);
                }
            });
        }
    }

    /// Takes a drawn thing off `cell`, and leaves the floor that is round it.
    pub(super) fn lift(&mut self, cell: Cell) {
        let tiles = &self.pages()[0].tiles;
        let count = |&c: &char| {
            let around = cell.neighbours().into_iter().filter_map(|cell| tiles.get(cell));
            around.filter(|tile| tile.glyph == c).count()
        };
        let floor = self.floors().iter().copied().max_by_key(count).unwrap_or(' ');
        self.put(0, Area::spanning(cell, cell), Tile::plain(floor));
    }

    /// What a drawn thing may take the place of. It stands on a blank, so a dot is a change of terrain.
    fn floors(&self) -> &'static [char] {
        let has_dots = self.kinds.has_dotted_floor && self.open_layers.has(Layer::Terrain);
        if has_dots { &['.', ' '] } else { &[' '] }
    }

    fn listed_at(&self, cell: Cell) -> Option<ListedThing> {
        self.listed_things().into_iter().rfind(|thing| thing.at == cell)
    }

    fn drawn_at(&self, cell: Cell) -> Option<String> {
        self.kinds.drawn_as(self.pages()[0].tiles.get(cell)?.glyph).map(String::from)
    }
}
