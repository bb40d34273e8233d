//! `maps/NAME.toml`: what a map's plain text cannot say.

use serde::{Deserialize, Serialize};

use super::TOML_VERSION;
use super::glyph::Glyph;
use super::legend::{self, Legend, Scope};
use crate::colour::Colour;
use crate::files::{Diagnostic, Diagnostics, Table, Text, read_toml};
use crate::grid::{Area, Cell, Facing, Size};

/// What a map's TOML file adds to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// The name to show.
    pub name: Option<String>,
    /// The start. It wins over an `@` in the map.
    pub start: Option<Cell>,
    /// Which way the player faces at the start.
    pub facing: Option<Facing>,
    /// The first message.
    pub welcome: Option<String>,
    /// The message for finding every item.
    pub ending: Option<String>,
    /// Named parts of the map. The first that holds a cell names it.
    pub districts: Vec<District>,
    /// Things to read.
    pub signs: Vec<Sign>,
    /// Things to find.
    pub items: Vec<Item>,
    /// Who keeps watch when the map is played as a floor of the Heist.
    pub(crate) guards: Vec<Post>,
}

/// Where a guard is posted, and to do what.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Post {
    pub at: Cell,
    pub facing: Facing,
    /// A kind of guard in the Heist's rules; by default the first.
    pub kind: Option<String>,
    pub duty: Duty,
    /// The cells that a patrol goes round, after its post.
    pub route: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Duty {
    Watch,
    Patrol,
    Sleep,
}

/// A named part of a map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct District {
    /// Its name.
    pub name: String,
    /// Its cells.
    pub area: Area,
}

/// Something to read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sign {
    /// Where it stands.
    pub at: Cell,
    /// What it says.
    pub text: String,
}

/// Something to find.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Item {
    /// Its name.
    pub name: String,
    /// The character to draw.
    pub glyph: char,
    /// Its colour.
    pub colour: Colour,
    /// What the finder is told. May be empty.
    pub text: String,
    /// Where it may lie: at least one place.
    pub places: Vec<Cell>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected [x, y], or a list of them")]
enum Places {
    One(Cell),
    Several(Vec<Cell>),
}

/// Reads the file beside a map of `size`.
pub(crate) fn read(text: &Text, size: Size) -> Result<(Notes, Legend), Diagnostics> {
    read_toml(text, TOML_VERSION, |file| {
        let notes = Notes {
            name: file.words("name"),
            start: file.get("start").filter(|&cell| is_on_map(file, "start", cell, size)),
            facing: file.get("facing"),
            welcome: file.words("welcome"),
            ending: file.words("ending"),
            districts: file.list("area", |table| district(table, size)),
            signs: file.list("sign", |table| sign(table, size)),
            items: file.list("item", |table| item(table, size)),
            guards: file.list("guard", |table| post(table, size)),
        };
        (notes, legend::read(file, Scope::Map))
    })
}

fn district(table: &mut Table<'_>, size: Size) -> Option<District> {
    let (name, from, to) =
        (table.need_words("name"), place(table, "from", size), place(table, "to", size));
    Some(District { name: name?, area: Area::spanning(from?, to?) })
}

fn sign(table: &mut Table<'_>, size: Size) -> Option<Sign> {
    let (at, text) = (place(table, "at", size), table.need_words("text"));
    Some(Sign { at: at?, text: text? })
}

fn item(table: &mut Table<'_>, size: Size) -> Option<Item> {
    let name = table.need_words("name");
    let glyph = table.get("glyph").map_or('*', |Glyph(c)| c);
    let colour = table.get("colour").unwrap_or(Colour::hex(0xffd866));
    let text = table.words("text").unwrap_or_default();
    let places = match table.need("at")? {
        Places::One(cell) => vec![cell],
        Places::Several(cells) => cells,
    };
    if places.is_empty() {
        table.fault("at", Diagnostic::error("an item needs at least one place"));
    }
    places.iter().all(|&cell| is_on_map(table, "at", cell, size)).then_some(Item {
        name: name?,
        glyph,
        colour,
        text,
        places,
    })
}

fn post(table: &mut Table<'_>, size: Size) -> Option<Post> {
    let mut route: Vec<Cell> = table.get("route").unwrap_or_default();
    route.retain(|&cell| is_on_map(table, "route", cell, size));
    let duty =
        table.get("duty").unwrap_or(if route.is_empty() { Duty::Watch } else { Duty::Patrol });
    if duty != Duty::Patrol && !route.is_empty() {
        table.fault("route", Diagnostic::error("only a patrol has a route"));
    }
    let (facing, kind) = (table.get("facing").unwrap_or(Facing::Right), table.words("kind"));
    Some(Post { at: place(table, "at", size)?, facing, kind, duty, route })
}

fn place(table: &mut Table<'_>, key: &'static str, size: Size) -> Option<Cell> {
    table.need(key).filter(|&cell| is_on_map(table, key, cell, size))
}

fn is_on_map(table: &Table<'_>, key: &str, cell: Cell, size: Size) -> bool {
    if !size.contains(cell) {
        let fault = Diagnostic::error(format!("{cell} is outside the map, which is {size}"));
        table.fault(key, fault.with_help("cells are [column, row], counted from 0"));
    }
    size.contains(cell)
}
