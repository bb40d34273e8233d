//! A PNG as one frame.

use std::io::Cursor;

use png::{Decoder, DecodingError, Transformations};

use super::picture::{self, Pixel};
use crate::content::Tile;
use crate::files::Diagnostic;
use crate::grid::{Grid, Size};
use crate::media::limits::{self, Budget};

pub fn read(bytes: &[u8], room: Size, budget: &mut Budget) -> Result<Grid<Tile>, Diagnostic> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let size = limits::picture_size(width, height)?;
    let cells = picture::fit(size, room);
    budget.add_frame(cells, size.count())?;

    let mut reader = decoder.read_info().map_err(damaged)?;
    let channels = reader.output_color_type().0.samples();
    let mut samples = vec![0; size.count() * channels];
    reader.next_frame(&mut samples).map_err(damaged)?;
    let pixels: Vec<_> = samples.chunks_exact(channels).map(pixel).collect();
    Ok(picture::tiles(&pixels, size, cells))
}

fn pixel(samples: &[u8]) -> Pixel {
    match *samples {
        [grey] => [grey, grey, grey, 255],
        [grey, alpha] => [grey, grey, grey, alpha],
        [r, g, b] => [r, g, b, 255],
        [r, g, b, alpha] => [r, g, b, alpha],
        _ => Pixel::default(),
    }
}

fn damaged(error: DecodingError) -> Diagnostic {
    super::damaged("a PNG", error)
}
