//! How a map looks in its editor: its terrain, with its things and notes on top.

use std::collections::BTreeMap;

use ratatui::style::{Modifier, Style};

use crate::colour::Colour;
use crate::content::{Materials, Notes, Tile};
use crate::files::printable;
use crate::grid::{Area, Cell, Facing};
use crate::studio::document::{Document, Layer, Layers};
use crate::term::widgets::AMBER;

const ALARM: Colour = Colour::hex(0xff7a6e);
const LINK: Colour = Colour::hex(0x7ee0e8);

/// What is drawn over the terrain of a cell.
#[derive(Clone)]
pub struct Mark {
    pub glyph: char,
    pub colour: Colour,
    pub layer: Layer,
    /// A few words for the status line.
    pub about: String,
}

/// All that a map's TOML file has a say in.
#[derive(Default)]
pub struct MapLook {
    /// With the map's own legend.
    pub materials: Materials,
    pub notes: Notes,
    /// The cells that links come out at.
    pub arrivals: Vec<Cell>,
    /// The topmost last.
    marks: Vec<(Cell, Mark)>,
}

impl MapLook {
    pub fn of(map: &Document, notes: Notes, materials: Materials) -> Self {
        let mut marks = Vec::new();
        let mut add = |at, glyph, colour, layer, about: String| {
            marks.push((at, Mark { glyph, colour, layer, about: printable(&about) }));
        };
        let arrivals = map.arrivals();
        for (at, from) in &arrivals {
            add(*at, '«', LINK, Layer::Notes, format!("way in from {from}"));
        }
        for link in map.links() {
            let arrive = link.arrive.map_or(String::new(), |cell| format!(" ({cell})"));
            add(link.at, '»', LINK, Layer::Notes, format!("link to {}{arrive}", link.to));
        }
        for sign in notes.signs.iter().rev() {
            add(sign.at, '?', AMBER, Layer::Notes, "sign".to_owned());
        }
        for item in notes.items.iter().rev() {
            for &at in &item.places {
                add(at, item.glyph, item.colour, Layer::Things, item.name.clone());
            }
        }
        for guard in notes.guards.iter().rev() {
            add(guard.at, '&', ALARM, Layer::Things, with_facing("guard", Some(guard.facing)));
        }
        for thing in map.listed_things() {
            let usual = kind_mark(map, &thing.kind, thing.facing);
            let glyph = thing.glyph.unwrap_or(usual.glyph);
            add(thing.at, glyph, thing.colour.unwrap_or(usual.colour), Layer::Things, usual.about);
        }
        let arrivals = arrivals.into_iter().map(|(at, _)| at).collect();
        Self { materials, notes, arrivals, marks }
    }

    pub fn start(&self, map: &Document) -> Option<Cell> {
        self.notes.start.or(map.pages()[0].eye)
    }

    /// The topmost mark of the `shown` layers on each cell of `area`, once `place` has moved it.
    pub fn marks(
        &self,
        map: &Document,
        area: Area,
        shown: Layers,
        place: impl Fn(Cell, Layer) -> Cell,
    ) -> BTreeMap<Cell, Mark> {
        let colour = Colour::hex(0xffffff);
        let about = with_facing("start", self.notes.facing);
        let start = Mark { glyph: '@', colour, layer: Layer::Notes, about };
        let start = self.start(map).map(|at| (at, start));
        let all = self.marks.iter().chain(&start).filter(|(_, mark)| shown.has(mark.layer));
        let placed = all.map(|(at, mark)| (place(*at, mark.layer), mark));
        let mut marks = BTreeMap::new();
        for (at, mark) in placed.filter(|(at, _)| area.contains(*at)) {
            marks.insert(at, mark.clone());
        }
        marks
    }

    /// What is on top of a cell that holds `tile` and `mark`, unless that is its terrain.
    pub fn top(map: &Document, tile: Tile, mark: Option<&Mark>, shown: Layers) -> Option<Mark> {
        let drawn = map.kinds().drawn_as(tile.glyph).filter(|_| shown.has(Layer::Things));
        match (mark, drawn) {
            (Some(mark), _) if mark.layer == Layer::Things || mark.glyph == '@' => {
                Some(mark.clone())
            }
            (_, Some(kind)) => Some(kind_mark(map, kind, None)),
            (mark, None) => mark.cloned(),
        }
    }

    /// The character of a cell, its colour, and the colour of its ground in full light.
    pub fn cell(
        &self,
        map: &Document,
        tile: Tile,
        top: Option<&Mark>,
        shown: Layers,
    ) -> (char, Colour, Colour) {
        let material = self.materials.get(map.kinds().ground(tile.glyph));
        let (glyph, paper) = if shown.has(Layer::Terrain) {
            (material.character, material.background)
        } else {
            (' ', Colour::NIGHT)
        };
        top.map_or((glyph, material.colour, paper), |mark| (mark.glyph, mark.colour, paper))
    }
}

/// A cell with no overlay on it.
pub fn plain_style(ink: Colour, paper: Colour, is_marked: bool) -> Style {
    let style = Style::new().fg(ink.into()).bg(Colour::NIGHT.mix(paper, 0.7).into());
    if is_marked { style.add_modifier(Modifier::BOLD) } else { style }
}

fn kind_mark(map: &Document, name: &str, facing: Option<Facing>) -> Mark {
    let (glyph, colour, about) = match map.kinds().named(name) {
        Some(kind) => {
            let facing = facing.or(kind.is_directed.then_some(kind.facing));
            (kind.glyph, kind.colour, with_facing(name, facing))
        }
        // The map of a mod has things, and no one game to say what they are.
        None if map.kinds().all.is_empty() => ('!', Colour::TEXT, with_facing(name, facing)),
        None => ('!', ALARM, format!("{name}: no such kind")),
    };
    Mark { glyph, colour, layer: Layer::Things, about: printable(&about) }
}

fn with_facing(name: &str, facing: Option<Facing>) -> String {
    facing.map_or(name.to_owned(), |facing| format!("{name}, facing {}", facing.word()))
}
