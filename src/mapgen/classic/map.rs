//! A generated map as the engine's own kind.

use std::path::Path;
use std::sync::LazyLock;

use super::plan::{FLOOR, START};
use crate::content::{Map, Materials, Notes, notes};
use crate::files::Text;
use crate::grid::{Grid, Size};

const LEGEND: &str = include_str!("legend.toml");

/// What each character of a classic map is, whatever the content folder says.
pub static MATERIALS: LazyLock<Materials> = LazyLock::new(|| {
    let (_, legend) = notes::read(&Text::new("legend.toml", LEGEND), Size::default())
        .expect("the legend is part of the program");
    let mut materials = Materials::default();
    materials.describe(legend);
    materials
});

/// The map of `cells`. Its start is the `@`, which becomes floor.
pub fn to_map(cells: &Grid<char>) -> Map {
    let start = cells.iter().find(|&(_, &c)| c == START).map(|(cell, _)| cell);
    let ground = cells.map(|&c| if c == START { FLOOR } else { c });
    Map::new(ground, MATERIALS.clone())
        .with_notes(Path::new("classic"), Notes { start, ..Notes::default() })
}
