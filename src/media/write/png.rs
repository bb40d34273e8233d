//! Tiles as a PNG, a row of cells at a time, so that a huge map is never whole in memory.

use std::io::Write;

use png::{ColorType, Encoder, EncodingError};

use crate::content::Tile;
use crate::grid::{Cell, Size};
use crate::media::font::{Font, tints};
use crate::media::{BLANK, limits};

pub fn encode(size: Size, tile_at: impl Fn(Cell) -> Tile) -> Result<Vec<u8>, EncodingError> {
    let mut font = Font::within(limits::PIXELS / size.count().max(1) as u64);
    let pixels = font.measure(size);
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, pixels.width as u32, pixels.height as u32);
    encoder.set_color(ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer()?;

    let levels_of = |tile| tints(tile).map(|colour| [colour.r, colour.g, colour.b]);
    let mut last = BLANK;
    let mut levels = levels_of(BLANK);
    let mut band = vec![[0; 3]; font.measure(Size::new(size.width, 1)).count()];
    for y in 0..size.height {
        for x in 0..size.width {
            let tile = tile_at(Cell::new(x, y));
            if tile != last {
                last = tile;
                levels = levels_of(tile);
            }
            font.draw(tile.glyph, &levels, &mut band, x as usize);
        }
        rows.write_all(band.as_flattened())?;
    }
    rows.finish()?;
    writer.finish()?;
    Ok(bytes)
}
