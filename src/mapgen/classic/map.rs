//! A generated map as the engine's own kind, and as files.

use std::path::Path;
use std::sync::LazyLock;

use super::Level;
use super::plan::{FLOOR, START};
use crate::colour::Colour;
use crate::content::legend::Entry;
use crate::content::{Map, Materials, Notes, notes};
use crate::files::{Destination, Diagnostics, Text, Written};
use crate::grid::{Grid, Size};
use crate::media::{self, Format};

pub(super) const LEGEND: &str = include_str!("legend.toml");

/// What each character of a classic map is, whatever the content folder says.
pub static MATERIALS: LazyLock<Materials> = LazyLock::new(|| {
    let (_, legend) = notes::read(&Text::new("legend.toml", LEGEND), Size::default())
        .expect("the legend is part of the program");
    let mut materials = Materials::default();
    // A map's start is a blank to the engine, but pictures of one show it.
    let start = Entry {
        name: Some("start".to_owned()),
        colour: Some(Colour::NIGHT),
        background: Some(Colour::hex(0xffffff)),
        walkable: Some(true),
        ..Entry::default()
    };
    materials.describe(legend);
    materials.describe([(START, start)].into());
    materials
});

/// The map of `cells`. Its start is the `@`, which becomes floor.
pub fn to_map(cells: &Grid<char>) -> Map {
    let start = cells.iter().find(|&(_, &c)| c == START).map(|(cell, _)| cell);
    let ground = cells.map(|&c| if c == START { FLOOR } else { c });
    Map::new(ground, MATERIALS.clone())
        .with_notes(Path::new("classic"), Notes { start, ..Notes::default() })
}

/// What a map can be written as: text with its legend beside it, or a picture.
pub const FORMATS: [(&str, Format); 3] =
    [("txt", Format::Text), ("", Format::Text), ("png", Format::Png)];

pub fn write(level: &Level, to: &Destination) -> Result<Written, Diagnostics> {
    match to.format(&FORMATS)? {
        Format::Png => media::export_map(&Map::new(level.cells.clone(), MATERIALS.clone()), to),
        _ => Ok(media::write_pair(to, &level.text(), LEGEND)?),
    }
}
