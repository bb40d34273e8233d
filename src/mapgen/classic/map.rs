//! A generated map as the engine's own kind, and as files.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::Level;
use super::plan::{FLOOR, START};
use crate::colour::Colour;
use crate::content::legend::Entry;
use crate::content::{Map, Materials, Notes, notes};
use crate::files::{self, Diagnostic, Diagnostics, Text};
use crate::grid::{Grid, Size};
use crate::media;

const LEGEND: &str = include_str!("legend.toml");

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

/// Writes a picture if `path` ends in `.png`, and otherwise a map with its legend beside it.
/// Returns the files written.
pub fn write(level: &Level, path: &Path) -> Result<Vec<PathBuf>, Diagnostics> {
    if files::has_extension(path, "png") {
        media::export_map(&Map::new(level.cells.clone(), MATERIALS.clone()), path)?;
    } else if files::has_extension(path, "toml") {
        let fault = Diagnostic::error("the map's legend needs this name").in_file(path);
        return Err(fault.with_help("end the name with .txt, or with .png for a picture").into());
    } else {
        media::write_map(path, &level.text(), LEGEND)?;
    }
    Ok(targets(path))
}

/// The files that [`write`] replaces.
pub fn targets(path: &Path) -> Vec<PathBuf> {
    let legend = (!files::has_extension(path, "png")).then(|| media::toml_path(path));
    std::iter::once(path.to_owned()).chain(legend).collect()
}
