//! Characters as pixels, in DejaVu Sans Mono. Its licence is in `NOTICE`.

mod blocks;
mod lines;

use std::collections::HashMap;

use ab_glyph::{Font as _, FontRef, OutlinedGlyph, PxScaleFactor, point};

use crate::colour::Colour;
use crate::content::Tile;
use crate::grid::{Cell, Grid, Size};

/// A pixel that is all ink; 0 is all paper. More steps would only crowd a GIF's palette.
pub const FULL: u8 = 8;
/// The pixels of a cell, where there is room.
pub const LARGEST: Size = Size::new(10, 20);
/// In a narrower cell no letter can be read, so it becomes an even tint.
const LEGIBLE_WIDTH: i32 = 4;

pub struct Font {
    face: FontRef<'static>,
    cell: Size,
    drawn: HashMap<char, Grid<u8>>,
}

impl Font {
    /// A font whose cells have as many pixels as they can, up to `most`, and at least one.
    pub fn within(most: u64) -> Self {
        let mut sizes = (1..=LARGEST.width).rev().map(|width| Size::new(width, 2 * width));
        Self {
            face: FontRef::try_from_slice(dejavu::sans_mono::regular())
                .expect("the built-in font is whole"),
            cell: sizes.find(|size| size.count() as u64 <= most).unwrap_or(Size::new(1, 1)),
            drawn: HashMap::new(),
        }
    }

    /// The pixels that `cells` take.
    pub fn measure(&self, cells: Size) -> Size {
        Size::new(cells.width * self.cell.width, cells.height * self.cell.height)
    }

    /// How much ink each pixel of `glyph` has, up to [`FULL`].
    pub fn shape(&mut self, glyph: char) -> &Grid<u8> {
        self.drawn.entry(glyph).or_insert_with(|| {
            let level = |share: f32| (share.min(1.0) * f32::from(FULL)).round() as u8;
            if self.cell.width >= LEGIBLE_WIDTH {
                let shares = coverage(&self.face, glyph, self.cell);
                return Grid::from_fn(self.cell, |pixel| level(shares[pixel]));
            }
            let ink: f32 = coverage(&self.face, glyph, LARGEST).rows().flatten().sum();
            Grid::new(self.cell, level(ink / LARGEST.count() as f32))
        })
    }

    /// Draws `glyph` as cell `column` of `band`, which is the pixels of one row of cells.
    pub fn draw<T: Copy>(&mut self, glyph: char, levels: &[T], band: &mut [T], column: usize) {
        let width = self.cell.width as usize;
        let stride = band.len() / self.cell.height as usize;
        for (line, shape) in band.chunks_mut(stride).zip(self.shape(glyph).rows()) {
            for (pixel, &level) in line[column * width..].iter_mut().zip(shape) {
                *pixel = levels[usize::from(level)];
            }
        }
    }
}

/// The colour of `tile` at each level of ink.
pub fn tints(tile: Tile) -> [Colour; FULL as usize + 1] {
    let ink = tile.ink.unwrap_or(Colour::TEXT);
    let paper = tile.paper.unwrap_or(Colour::NIGHT);
    std::array::from_fn(|level| paper.mix(ink, level as f32 / f32::from(FULL)))
}

/// The share of each pixel that `glyph` covers.
fn coverage(face: &FontRef<'_>, glyph: char, cell: Size) -> Grid<f32> {
    if let Some(shares) = blocks::coverage(glyph, cell).or_else(|| lines::coverage(glyph, cell)) {
        return shares;
    }
    let mut shares = Grid::new(cell, 0.0);
    let id = face.glyph_id(glyph);
    if let Some(outline) = face.outline(id) {
        let unit = cell.width as f32 / face.h_advance_unscaled(face.glyph_id('M'));
        let scale = PxScaleFactor { horizontal: unit, vertical: unit };
        let baseline = cell.height as f32 * face.ascent_unscaled() / face.height_unscaled();
        let origin = point(0.0, baseline.round());
        let placed = OutlinedGlyph::new(id.with_scale_and_position(1.0, origin), outline, scale);
        let corner = placed.px_bounds().min;
        placed.draw(|x, y, share| {
            let pixel = Cell::new(corner.x as i32 + x as i32, corner.y as i32 + y as i32);
            if let Some(pixel) = shares.get_mut(pixel) {
                *pixel = share;
            }
        });
    }
    shares
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_and_blocks_run_evenly_from_edge_to_edge() {
        for width in 4..=10 {
            let mut font = Font::within(2 * width * width);
            for (glyphs, dx, dy) in [("─━═▀▄█░▒▓", 1, 0), ("│┃║▌▐█░▒▓", 0, 1)]
            {
                for glyph in glyphs.chars() {
                    let shape = font.shape(glyph);
                    let is_even = shape.iter().all(|(pixel, level)| {
                        shape.get(pixel.offset(dx, dy)).is_none_or(|next| next == level)
                    });
                    assert!(
                        is_even && shape.iter().any(|(_, &level)| level > 0),
                        "{glyph} {width}"
                    );
                }
            }
        }
    }

    #[test]
    fn cells_shrink_to_one_pixel() {
        let cell = |most| Font::within(most).measure(Size::new(1, 1)).to_string();
        assert_eq!([9999, 199, 2, 0].map(cell), ["10x20", "9x18", "1x2", "1x1"]);
    }
}
