//! REXPaint's `.xp`: gzipped layers of cells, column by column.

use std::io::{self, Read};

use flate2::bufread::GzDecoder;

use crate::colour::Colour;
use crate::content::Tile;
use crate::english::counted;
use crate::files::Diagnostic;
use crate::grid::{Cell, Grid, Size};
use crate::media::{BLANK, XP_TRANSPARENT, code_page};

const MAX_LAYERS: i32 = 64;
/// In all layers together.
pub const MAX_CELLS: usize = 1 << 24;
const CELL_BYTES: usize = 10;

pub struct Picture {
    /// From the lowest up. A transparent cell is [`BLANK`].
    pub layers: Vec<Grid<Tile>>,
    /// From the gzip header.
    pub comment: String,
}

/// The layers, laid over each other.
pub fn merged(layers: &[Grid<Tile>]) -> Grid<Tile> {
    Grid::from_fn(layers[0].size(), |cell| {
        layers.iter().map(|tiles| tiles[cell]).rfind(|&tile| tile != BLANK).unwrap_or(BLANK)
    })
}

/// `admit` may refuse the size before any cell is read.
pub fn read(
    bytes: &[u8],
    admit: impl FnOnce(Size) -> Result<(), Diagnostic>,
    remarks: &mut Vec<Diagnostic>,
) -> Result<Picture, Diagnostic> {
    let mut file = GzDecoder::new(bytes);
    // A version is negative. Old files have none, and start with the count.
    let first = number(&mut file)?;
    let layers = if first < 0 { number(&mut file)? } else { first };
    if !(1..=MAX_LAYERS).contains(&layers) {
        let message = format!("this picture has {layers} layers; the limit is 1 to {MAX_LAYERS}");
        return Err(Diagnostic::error(message));
    }
    let size = layer_size(&mut file)?;
    if !(1..=MAX_CELLS / layers as usize).contains(&size.count()) {
        return Err(Diagnostic::error(format!(
            "this picture is {size}; the limit is 1 to {MAX_CELLS} cells in all its layers"
        )));
    }
    admit(size)?;

    let comment = file.header().and_then(|header| header.comment()).unwrap_or_default();
    let mut picture =
        Picture { layers: Vec::new(), comment: String::from_utf8_lossy(comment).into() };
    let mut unknown = 0;
    for layer in 0..layers {
        if layer > 0 && layer_size(&mut file)? != size {
            return Err(damaged("its layers differ in size"));
        }
        let mut tiles = Grid::new(size, BLANK);
        unknown += lay(&mut file, &mut tiles)?;
        picture.layers.push(tiles);
    }
    if unknown > 0 {
        let cells = counted(unknown, "cell");
        let message = format!("a '?' stands in {cells} whose glyph is not of code page 437");
        remarks.push(Diagnostic::warning(message));
    }
    // The checksum is only tested at the end.
    match file.read(&mut [0]).map_err(unreadable)? {
        0 => Ok(picture),
        _ => Err(damaged("there is more after its last layer")),
    }
}

/// Lays one layer, and counts its cells whose glyphs are unknown.
fn lay(file: &mut impl Read, tiles: &mut Grid<Tile>) -> Result<usize, Diagnostic> {
    let mut unknown = 0;
    let size = tiles.size();
    let mut column = vec![[0; CELL_BYTES]; size.height as usize];
    for x in 0..size.width {
        file.read_exact(column.as_flattened_mut()).map_err(unreadable)?;
        for (y, &[code @ .., r, g, b, paper_r, paper_g, paper_b]) in (0..).zip(&column) {
            let paper = Colour::new(paper_r, paper_g, paper_b);
            if paper != XP_TRANSPARENT {
                // Higher codes index a font of the artist's own.
                let glyph = u8::try_from(u32::from_le_bytes(code)).ok().map(code_page::glyph);
                unknown += usize::from(glyph.is_none());
                let glyph = glyph.unwrap_or('?');
                tiles[Cell::new(x, y)] =
                    Tile { glyph, ink: Some(Colour::new(r, g, b)), paper: Some(paper) };
            }
        }
    }
    Ok(unknown)
}

fn layer_size(file: &mut impl Read) -> Result<Size, Diagnostic> {
    Ok(Size::new(number(file)?, number(file)?))
}

fn number(file: &mut impl Read) -> Result<i32, Diagnostic> {
    let mut bytes = [0; 4];
    file.read_exact(&mut bytes).map_err(unreadable)?;
    Ok(i32::from_le_bytes(bytes))
}

fn unreadable(error: io::Error) -> Diagnostic {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => damaged("it ends too soon"),
        _ => damaged(error),
    }
}

fn damaged(cause: impl std::fmt::Display) -> Diagnostic {
    super::damaged("a REXPaint picture", cause)
}
