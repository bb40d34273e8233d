//! A REXPaint picture as a map and its legend.

mod legend;
mod lettering;

use std::path::Path;

use super::read::rexpaint;
use super::{limits, targets};
use crate::content::{Materials, TOML_VERSION};
use crate::files::{Destination, Diagnostic, Diagnostics, Written, read_argument};
use crate::grid::{BitGrid, Cell, Grid, Size};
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
    let lettering = match letters {
        Letters::Lettering => lettering::find(&tiles, materials),
        Letters::Materials => BitGrid::new(tiles.size()),
    };
    let look = |cell: Cell| Look::of(tiles[cell], lettering.contains(cell));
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
