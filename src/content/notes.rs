//! `maps/NAME.toml`: what a map's plain text cannot say.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::TOML_VERSION;
use super::glyph::Glyph;
use super::legend::{self, Legend, Scope};
use crate::colour::Colour;
use crate::files::data::limits::OneLine;
use crate::files::data::{self, Node, Reader};
use crate::files::{Diagnostic, Diagnostics, Text};
use crate::grid::{Area, Cell, Facing, Size};

/// What a map's TOML file adds to it.
///
/// ```
/// use duskcast::content::Content;
///
/// let world = Content::built_in().map("world")?;
/// let mut places = world.notes().items.iter().flat_map(|item| &item.places).peekable();
/// assert!(places.peek().is_some() && places.all(|&cell| world.walkable().contains(cell)));
/// # Ok::<(), duskcast::Diagnostics>(())
/// ```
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
    /// The file's path and text, in which a game finds its own tables.
    pub(crate) written: Written,
}

#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct Written {
    pub path: PathBuf,
    pub text: Arc<str>,
}

/// Notes that say the same are the same, however they were typed.
impl PartialEq for Written {
    fn eq(&self, _: &Self) -> bool {
        true
    }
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

#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    #[serde(with = "OneLine")]
    name: Option<String>,
    start: Option<Cell>,
    facing: Option<Facing>,
    #[serde(with = "OneLine")]
    welcome: Option<String>,
    #[serde(with = "OneLine")]
    ending: Option<String>,
    area: Vec<WrittenArea>,
    sign: Vec<WrittenSign>,
    item: Vec<WrittenItem>,
    guard: Vec<WrittenGuard>,
}

#[derive(Deserialize)]
struct WrittenArea {
    #[serde(with = "OneLine")]
    name: String,
    from: Cell,
    to: Cell,
}

#[derive(Deserialize)]
struct WrittenSign {
    at: Cell,
    #[serde(with = "OneLine")]
    text: String,
}

#[derive(Deserialize)]
struct WrittenItem {
    #[serde(with = "OneLine")]
    name: String,
    at: Places,
    glyph: Option<Glyph>,
    colour: Option<Colour>,
    #[serde(default, with = "OneLine")]
    text: String,
}

#[derive(Deserialize)]
struct WrittenGuard {
    at: Cell,
    facing: Option<Facing>,
    #[serde(default, with = "OneLine")]
    kind: Option<String>,
    duty: Option<Duty>,
    #[serde(default)]
    route: Vec<Cell>,
}

/// Reads the file beside a map of `size`.
pub(crate) fn read(text: &Text, size: Size) -> Result<(Notes, Legend), Diagnostics> {
    let mut root = Node::toml(text)?;
    root.retain(|key, value| !is_a_games_own(key, value));
    data::read_with(&root, TOML_VERSION, |reader| {
        GAME_KEYS.into_iter().for_each(|key| _ = root.ask(key));
        let legend = legend::read(&root, reader, Scope::Map);
        let notes = Notes::from(reader.read::<File>(&root)?);
        check(&notes, size, &root, reader);
        let written = Written { path: text.path().to_owned(), text: text.as_str().into() };
        Some((Notes { written, ..notes }, legend))
    })
}

/// The keys that only a game reads.
const GAME_KEYS: [&str; 4] = ["dark", "link", "thing", "things"];
const TABLES: [&str; 5] = ["area", "guard", "item", "legend", "sign"];

/// Whether this is a table for scripts to read. One that is named nearly as ours is a slip.
pub(crate) fn is_a_games_own(key: &str, value: &Node<'_>) -> bool {
    let key = key.to_lowercase();
    let is_near = |known: &&str| strsim::damerau_levenshtein(&key, known) <= 1;
    value.all_items().first().is_some_and(Node::is_table)
        && !GAME_KEYS.iter().chain(&TABLES).any(is_near)
}

impl From<File> for Notes {
    fn from(file: File) -> Self {
        let district =
            |WrittenArea { name, from, to }| District { name, area: Area::spanning(from, to) };
        let sign = |WrittenSign { at, text }| Sign { at, text };
        let item = |item: WrittenItem| Item {
            name: item.name,
            glyph: item.glyph.map_or('*', char::from),
            colour: item.colour.unwrap_or(Colour::hex(0xffd866)),
            text: item.text,
            places: match item.at {
                Places::One(cell) => vec![cell],
                Places::Several(cells) => cells,
            },
        };
        let post = |guard: WrittenGuard| Post {
            at: guard.at,
            facing: guard.facing.unwrap_or(Facing::Right),
            kind: guard.kind,
            duty: guard.duty.unwrap_or(if guard.route.is_empty() {
                Duty::Watch
            } else {
                Duty::Patrol
            }),
            route: guard.route,
        };
        Self {
            name: file.name,
            start: file.start,
            facing: file.facing,
            welcome: file.welcome,
            ending: file.ending,
            districts: file.area.into_iter().map(district).collect(),
            signs: file.sign.into_iter().map(sign).collect(),
            items: file.item.into_iter().map(item).collect(),
            guards: file.guard.into_iter().map(post).collect(),
            written: Written::default(),
        }
    }
}

fn check(notes: &Notes, size: Size, root: &Node<'_>, reader: &Reader<'_>) {
    let on_map = |cells: &[Cell], node: &Node<'_>| {
        for cell in cells.iter().filter(|&&cell| !size.contains(cell)) {
            let fault = Diagnostic::error(format!("{cell} is outside the map, which is {size}"));
            reader.fault(node, fault.with_help("cells are [column, row], counted from 0"));
        }
    };
    on_map(notes.start.as_slice(), root.at("start"));
    for node in root.find("area").into_iter().flat_map(Node::items) {
        for key in ["from", "to"] {
            on_map(reader.field(node, key).as_slice(), node.at(key));
        }
    }
    for (sign, node) in notes.signs.iter().zip(root.at("sign").items()) {
        on_map(&[sign.at], node.at("at"));
    }
    for (item, node) in notes.items.iter().zip(root.at("item").items()) {
        reader.require(!item.places.is_empty(), node.at("at"), "an item needs at least one place");
        on_map(&item.places, node.at("at"));
    }
    for (guard, node) in notes.guards.iter().zip(root.at("guard").items()) {
        let may_walk = guard.duty == Duty::Patrol || guard.route.is_empty();
        reader.require(may_walk, node.at("route"), "only a patrol has a route");
        on_map(&[guard.at], node.at("at"));
        on_map(&guard.route, node.at("route"));
    }
}
