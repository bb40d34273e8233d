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

/// Below this brightness, a colour is lost on a dark screen.
const DARK: u8 = 64;
/// A pixel that is no more opaque than this is only noise, or the edge of a shadow.
const FAINT: u8 = 24;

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

/// Whether nearly all that is drawn is dark, on a transparent ground; `None` if nothing is drawn.
pub fn is_dark_art(pixels: &[Pixel]) -> Option<bool> {
    let drawn = || pixels.iter().filter(|pixel| pixel[3] > FAINT);
    let light = || drawn().filter(|&&[r, g, b, _]| Colour::new(r, g, b).brightness() >= DARK);
    let count = drawn().count();
    (count > 0).then(|| count < pixels.len() && light().count() * 20 < count)
}

/// `pixels`, which are the rows of a picture of `size`, as a grid of `cells`.
/// With `lightens`, dark colours are drawn light.
pub fn tiles(pixels: &[Pixel], size: Size, cells: Size, lightens: bool) -> Grid<Tile> {
    Grid::from_fn(cells, |cell| {
        let columns = span(cell.x, cells.width, size.width);
        let rows = span(cell.y, cells.height, size.height);
        let covered = rows.flat_map(|y| &pixels[y * size.width as usize..][columns.clone()]);
        match mean(covered) {
            None => BLANK,
            Some((colour, cover)) if cover < 0.5 => stroke(lightened(colour), cover),
            Some((colour, _)) => tile(if lightens { lightened(colour) } else { colour }),
        }
    })
}

/// The pixels under cell `index` of `cells`, along one side: at least one.
fn span(index: i32, cells: i32, pixels: i32) -> Range<usize> {
    let edge = |index: i32| (i64::from(index) * i64::from(pixels) / i64::from(cells)) as usize;
    edge(index)..edge(index + 1).max(edge(index) + 1)
}

/// The colour of what is drawn, and the share of the pixels that it covers; `None` if nothing is.
fn mean<'a>(pixels: impl Iterator<Item = &'a Pixel>) -> Option<(Colour, f32)> {
    let mut sums = [0; 3];
    let mut opacity = 0;
    let mut count = 0;
    for &[r, g, b, alpha] in pixels {
        let alpha = if alpha > FAINT { u64::from(alpha) } else { 0 };
        sums.iter_mut().zip([r, g, b]).for_each(|(sum, part)| *sum += u64::from(part) * alpha);
        opacity += alpha;
        count += 1;
    }
    let [red, green, blue] = sums.map(|sum| ((sum + opacity / 2) / opacity.max(1)) as u8);
    (opacity > 0).then(|| (Colour::new(red, green, blue), opacity as f32 / (count * 255) as f32))
}

fn lightened(colour: Colour) -> Colour {
    if colour.brightness() < DARK { colour.mix(Colour::hex(0xffffff), 0.75) } else { colour }
}

/// A line or an edge that covers a little of its cell: some ink, however thin, and no background.
fn stroke(colour: Colour, cover: f32) -> Tile {
    let weight = (cover.sqrt() * (RAMP.len() - 1) as f32).ceil() as usize;
    Tile { glyph: RAMP[weight].into(), ink: Some(colour), paper: None }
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
        let red = [255, 0, 0, 255];
        let clear = [0, 255, 0, 0];
        assert_eq!(mean([red, clear].iter()), Some((Colour::hex(0xff0000), 0.5)));
        assert_eq!(mean([clear, clear].iter()), None);
    }
}
