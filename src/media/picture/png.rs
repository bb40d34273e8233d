//! A picture as a PNG, a band of rows at a time, so that a large one is never whole in memory.

use std::io::Write;

use png::{ColorType, Compression, Encoder, PixelDimensions, Unit};
use resvg::tiny_skia::{Color, Pixmap, Transform};

use super::{Picture, undrawable};
use crate::files::Diagnostic;

/// A viewer needs a gigabyte to open this many.
const MOST_PIXELS: u32 = 1 << 28;
const LONGEST_SIDE: u32 = 65_535;
/// Every band goes over every shape, so bands are as large as memory comfortably allows.
const BAND_PIXELS: u32 = 1 << 24;

pub fn encode(picture: &Picture) -> Result<Vec<u8>, Diagnostic> {
    let (width, height) = size(picture)?;
    let tree = picture.tree()?;
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width, height);
    encoder.set_color(ColorType::Rgb);
    encoder.set_compression(Compression::Fast);
    let per_metre = (1000.0 / picture.unit_millimetres).round() as u32;
    let density = PixelDimensions { xppu: per_metre, yppu: per_metre, unit: Unit::Meter };
    encoder.set_pixel_dims(Some(density));
    let mut writer = encoder.write_header().map_err(undrawable)?;
    let mut rows = writer.stream_writer().map_err(undrawable)?;

    let band_height = (BAND_PIXELS / width).min(height);
    let mut band = Pixmap::new(width, band_height).ok_or_else(|| undrawable("it is empty"))?;
    let mut line = vec![[0; 3]; width as usize];
    for top in (0..height).step_by(band_height as usize) {
        band.fill(Color::WHITE);
        resvg::render(&tree, Transform::from_translate(0.0, -(top as f32)), &mut band.as_mut());
        for row in band.pixels().chunks(width as usize).take((height - top) as usize) {
            for (channels, pixel) in line.iter_mut().zip(row) {
                *channels = [pixel.red(), pixel.green(), pixel.blue()];
            }
            rows.write_all(line.as_flattened()).map_err(undrawable)?;
        }
    }
    rows.finish().map_err(undrawable)?;
    writer.finish().map_err(undrawable)?;
    Ok(bytes)
}

fn size(&Picture { width, height, .. }: &Picture) -> Result<(u32, u32), Diagnostic> {
    if width * height <= MOST_PIXELS.into() && width.max(height) <= LONGEST_SIDE.into() {
        return Ok((width as u32, height as u32));
    }
    let message = format!(
        "this picture would be {width}x{height}; \
         the limit is {MOST_PIXELS} pixels, and {LONGEST_SIDE} a side"
    );
    Err(Diagnostic::error(message).with_help("draw it smaller, or save it as .svg or .pdf"))
}
