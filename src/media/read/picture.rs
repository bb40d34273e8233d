//! Pixels to tiles: the mean colour of each cell, and a character as bright as that.

use std::ops::Range;

use crate::colour::Colour;
use crate::content::Tile;
use crate::grid::{Grid, Size};
use crate::media::BLANK;

/// From the least ink to the most.
const RAMP: &[u8] = b" .:-=+*#%@";
/// A character covers little of its cell, so the background has to carry most of the colour.
const PAPER_SHARE: f32 = 0.7;

/// Red, green, blue and opacity.
pub type Pixel = [u8; 4];

/// The most cells within `room` that keep the picture's shape. A cell is twice as tall as wide.
pub fn fit(pixels: Size, room: Size) -> Size {
    let shape = 2.0 * f64::from(pixels.width) / f64::from(pixels.height);
    let within = |length: f64, most: i32| (length.round() as i32).min(most).max(1);
    Size::new(
        within(f64::from(room.height) * shape, room.width),
        within(f64::from(room.width) / shape, room.height),
    )
}

/// `pixels`, which are the rows of a picture of `size`, as a grid of `cells`.
pub fn tiles(pixels: &[Pixel], size: Size, cells: Size) -> Grid<Tile> {
    Grid::from_fn(cells, |cell| {
        let columns = span(cell.x, cells.width, size.width);
        let rows = span(cell.y, cells.height, size.height);
        let covered = rows.flat_map(|y| &pixels[y * size.width as usize..][columns.clone()]);
        mean(covered).map_or(BLANK, tile)
    })
}

/// The pixels under cell `index` of `cells`, along one side: at least one.
fn span(index: i32, cells: i32, pixels: i32) -> Range<usize> {
    let edge = |index: i32| (i64::from(index) * i64::from(pixels) / i64::from(cells)) as usize;
    edge(index)..edge(index + 1).max(edge(index) + 1)
}

/// `None` where the pixels are more transparent than not.
fn mean<'a>(pixels: impl Iterator<Item = &'a Pixel>) -> Option<Colour> {
    let (mut red, mut green, mut blue, mut opacity, mut count) = (0, 0, 0, 0, 0);
    for &[r, g, b, alpha] in pixels {
        let alpha = u64::from(alpha);
        red += u64::from(r) * alpha;
        green += u64::from(g) * alpha;
        blue += u64::from(b) * alpha;
        opacity += alpha;
        count += 1;
    }
    let channel = |sum: u64| ((sum + opacity / 2) / opacity) as u8;
    (opacity * 2 >= count * 255).then(|| Colour::new(channel(red), channel(green), channel(blue)))
}

fn tile(colour: Colour) -> Tile {
    Tile {
        glyph: RAMP[usize::from(colour.brightness()) * RAMP.len() / 256].into(),
        ink: Some(colour),
        paper: Some(Colour::hex(0).mix(colour, PAPER_SHARE)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_takes_twice_as_many_columns_as_rows() {
        let fitted = |width, height| fit(Size::new(width, height), Size::new(80, 24));
        assert_eq!(fitted(100, 100), Size::new(48, 24));
        assert_eq!(fitted(400, 100), Size::new(80, 10));
        assert_eq!(fitted(1, 9000), Size::new(1, 24));
    }

    #[test]
    fn transparent_pixels_lend_no_colour() {
        let (red, clear) = ([255, 0, 0, 255], [0, 255, 0, 0]);
        assert_eq!(mean([red, clear].iter()), Some(Colour::hex(0xff0000)));
        assert_eq!(mean([red, clear, clear].iter()), None);
    }
}
