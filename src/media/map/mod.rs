//! A REXPaint picture as a map and its legend.

mod legend;

use std::path::Path;

use super::read::rexpaint;
use super::{limits, targets};
use crate::content::{Materials, TOML_VERSION, Tile};
use crate::files::{Destination, Diagnostic, Diagnostics, Written, read_argument};
use crate::grid::{Cell, Grid, Size};
use legend::{Legend, Look};

const MAX_SIDE: i32 = 4096;

/// What the letters and digits of a picture are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Letters {
    /// Only writing, where they make a word or would be a door, a key or a torch.
    Lettering,
    /// Whatever the materials make of them.
    Materials,
}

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
    letters: Letters,
) -> Result<Imported, Diagnostics> {
    let mut warnings = Vec::new();
    let mut tiles =
        rexpaint::read(&read_argument(input, limits::FILE_BYTES)?, check_size, &mut warnings)
            .map_err(|fault| fault.in_file(input))?;
    let start = tiles.iter().find(|(_, tile)| tile.glyph == '@').map(|(cell, _)| cell);
    if let Some(start) = start {
        tiles[start].glyph = ' ';
    }
    let look = |cell: Cell| {
        let is_lettering = letters == Letters::Lettering && is_lettering(&tiles, cell, materials);
        Look::of(tiles[cell], is_lettering)
    };
    let legend = Legend::new(tiles.size().cells().map(look), materials);
    let mut characters = Grid::from_fn(tiles.size(), |cell| legend.character(look(cell)));

    let mut toml = format!("version = {TOML_VERSION}\n");
    let mut remarks: Vec<_> = warnings.iter().map(|it| it.message().to_owned()).collect();
    if let Some(start) = start {
        remarks.push(format!("the '@' at {start} is the start"));
        // An `@` stands on the usual blank, so a start on another colour goes in the TOML file.
        match characters[start] {
            'i' => characters[start] = '@',
            _ => toml += &format!("start = [{}, {}]\n", start.x, start.y),
        }
    }
    toml += &legend.to_toml();
    remarks.extend(legend.remarks());

    let drawing: String = characters.rows().flat_map(|row| row.iter().chain(&['\n'])).collect();
    let written = targets::write_pair(output, &drawing, &toml)?;
    Ok(Imported { size: tiles.size(), written, remarks })
}

fn check_size(size: Size) -> Result<(), Diagnostic> {
    if size.width.max(size.height) > MAX_SIDE {
        let message = format!("a picture of {size} is over the limit of {MAX_SIDE}x{MAX_SIDE}");
        return Err(Diagnostic::error(message));
    }
    Ok(())
}

fn is_lettering(tiles: &Grid<Tile>, cell: Cell, materials: &Materials) -> bool {
    let glyph = tiles[cell].glyph;
    let beside = |dx| tiles.get(cell.offset(dx, 0)).map_or(' ', |tile| tile.glyph);
    let has_role = || materials.get(glyph).role.is_some();
    if !glyph.is_alphanumeric() {
        // As the `+` of `a+b` is.
        let (left, right) = (beside(-1), beside(1));
        return left.is_alphanumeric() && right.is_alphanumeric() && left != right && has_role();
    }
    // A row of one letter is a hedge or a wall, but a double letter may end a word.
    let is_in_word = [-1, 1].into_iter().any(|way| {
        let other = if beside(way) == glyph { beside(2 * way) } else { beside(way) };
        other != glyph && other.is_alphanumeric()
    });
    is_in_word || has_role()
}
