//! Layers of tiles as REXPaint's `.xp`.

use std::io::{self, Write};

use flate2::{Compression, GzBuilder};

use crate::colour::Colour;
use crate::content::Tile;
use crate::grid::{Cell, Grid};
use crate::media::{BLANK, XP_TRANSPARENT, code_page};

const VERSION: i32 = -1;

/// A [`BLANK`] is transparent. `comment` goes in the gzip header, which REXPaint passes over.
pub fn encode(layers: &[Grid<Tile>], comment: Option<&str>) -> io::Result<Vec<u8>> {
    let header = comment.into_iter().fold(GzBuilder::new(), GzBuilder::comment);
    let mut file = header.write(Vec::new(), Compression::default());
    file.write_all([VERSION, layers.len() as i32].map(i32::to_le_bytes).as_flattened())?;
    for tiles in layers {
        let size = tiles.size();
        file.write_all([size.width, size.height].map(i32::to_le_bytes).as_flattened())?;
        for x in 0..size.width {
            let column = (0..size.height).flat_map(|y| cell_bytes(tiles[Cell::new(x, y)]));
            file.write_all(&column.collect::<Vec<_>>())?;
        }
    }
    file.finish()
}

fn cell_bytes(tile: Tile) -> [u8; 10] {
    let code = code_page::code(tile.glyph).unwrap_or(b'?');
    let ink = tile.ink.unwrap_or(Colour::TEXT);
    let paper = match tile.paper {
        _ if tile == BLANK => XP_TRANSPARENT,
        Some(XP_TRANSPARENT) => Colour { b: 254, ..XP_TRANSPARENT },
        paper => paper.unwrap_or(Colour::NIGHT),
    };
    [code, 0, 0, 0, ink.r, ink.g, ink.b, paper.r, paper.g, paper.b]
}
