//! A REXPaint picture as a map and its legend.

use std::collections::BTreeMap;
use std::path::Path;

use super::quantise::commonest;
use super::read::rexpaint;
use super::{limits, targets};
use crate::content::{Materials, TOML_VERSION, Tile};
use crate::files::{Destination, Diagnostic, Diagnostics, Written, read_argument};
use crate::grid::{Cell, Grid, Size};

const MAX_SIDE: i32 = 4096;
/// What is written for the two characters that a map reads as something else.
/// Code page 437 has neither, so no picture uses them.
const STAND_INS: [(char, char); 2] = [('i', 'ı'), ('@', '©')];

/// What an import made.
pub struct Imported {
    pub size: Size,
    pub written: Written,
    /// What the author should know of how the picture was read.
    pub remarks: Vec<String>,
}

/// Writes the picture at `input` as the map `output`, with a legend beside it.
pub fn import_map(
    input: &Path,
    output: &Destination,
    materials: &Materials,
) -> Result<Imported, Diagnostics> {
    let tiles = rexpaint::read(&read_argument(input, limits::FILE_BYTES)?, check_size)
        .map_err(|fault| fault.in_file(input))?;
    let start = tiles.iter().find(|(_, tile)| tile.glyph == '@').map(|(cell, _)| cell);
    let mut uses = BTreeMap::<char, Vec<Tile>>::new();
    for (_, tile) in tiles.iter().filter(|&(cell, _)| Some(cell) != start) {
        uses.entry(tile.glyph).or_default().push(*tile);
    }

    let mut toml = format!("version = {TOML_VERSION}\n\n[legend]\n");
    toml.extend(uses.iter().map(|(&glyph, tiles)| legend_line(glyph, tiles, materials)));
    let written = targets::write_pair(output, &drawing(&tiles, start), &toml)?;
    let glyphs: Vec<_> = uses.into_keys().collect();
    Ok(Imported { size: tiles.size(), written, remarks: remarks(&glyphs, start, materials) })
}

fn check_size(size: Size) -> Result<(), Diagnostic> {
    if size.width.max(size.height) > MAX_SIDE {
        let message = format!("a picture of {size} is over the limit of {MAX_SIDE}x{MAX_SIDE}");
        return Err(Diagnostic::error(message));
    }
    Ok(())
}

/// The map's character for a glyph of the picture. Blanks as `i` keep the map's edges.
fn written(glyph: char) -> char {
    let stand_in = STAND_INS.iter().find(|(drawn, _)| *drawn == glyph);
    stand_in.map_or(if glyph == ' ' { 'i' } else { glyph }, |&(_, stand_in)| stand_in)
}

fn drawing(tiles: &Grid<Tile>, start: Option<Cell>) -> String {
    let mut text = String::new();
    for (cell, tile) in tiles.iter() {
        text.push(if Some(cell) == start { '@' } else { written(tile.glyph) });
        if cell.x + 1 == tiles.size().width {
            text.push('\n');
        }
    }
    text
}

fn is_known(glyph: char, materials: &Materials) -> bool {
    let character = materials.get(written(glyph)).character;
    materials.iter().any(|material| material.character == character)
}

fn legend_line(glyph: char, tiles: &[Tile], materials: &Materials) -> String {
    let quoted = |text: &str| toml::Value::from(text).to_string();
    let mut fields = Vec::new();
    if is_known(glyph, materials) {
        // An entry replaces all that the folder's legend says, so these two are said again.
        let material = materials.get(written(glyph));
        fields.push(format!("name = {}", quoted(material.name)));
        fields.extend(material.role.map(|role| format!("role = \"{role}\"")));
    } else {
        let (solid, walkable) = guess(glyph);
        fields.push(format!("solid = {solid}, walkable = {walkable}"));
    }
    if glyph != ' ' && written(glyph) != glyph {
        fields.push(format!("glyph = \"{glyph}\""));
    }
    if let Some(((ink, paper), _)) = commonest(tiles.iter().filter_map(|t| t.ink.zip(t.paper))) {
        // A blank's ink cannot be seen in REXPaint, but the game draws a dot in it.
        fields.extend((glyph != ' ').then(|| format!("colour = \"{ink}\"")));
        fields.push(format!("background = \"{paper}\""));
    }
    format!("{} = {{ {} }}\n", quoted(&written(glyph).to_string()), fields.join(", "))
}

/// Whether a character looks solid, and whether walkable.
fn guess(glyph: char) -> (bool, bool) {
    match glyph {
        '░' => (false, true),
        '#' | '─'..='▟' | '■' | '◘' | '◙' | '♣' | '♠' | '▲' => (true, false),
        '~' | '≈' => (false, false),
        _ => (false, true),
    }
}

fn remarks(glyphs: &[char], start: Option<Cell>, materials: &Materials) -> Vec<String> {
    let mut remarks = Vec::new();
    if let Some(Cell { x, y }) = start {
        remarks.push(format!("the '@' at {x},{y} is the start"));
    }
    let reasons = ["a map reads 'i' as a blank, so each", "a map has one start, so each other"];
    for ((glyph, stand_in), reason) in STAND_INS.into_iter().zip(reasons) {
        if glyphs.contains(&glyph) {
            remarks.push(format!(
                "{reason} '{glyph}' is written as '{stand_in}', which the legend draws as '{glyph}'"
            ));
        }
    }
    let unknown = glyphs.iter().filter(|&&glyph| !is_known(glyph, materials));
    let guessed: Vec<_> = unknown.map(|&glyph| written(glyph).to_string()).collect();
    if !guessed.is_empty() {
        remarks.push(format!(
            "solid and walkable are guesses, to check in the legend, for: {}",
            guessed.join(" ")
        ));
    }
    remarks
}
