//! A GIF with one palette, in which each frame holds only the cells that changed.

use std::collections::HashMap;
use std::time::Duration;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use crate::content::Tile;
use crate::grid::{Area, Cell, Grid, Size};
use crate::media::font::{FULL, Font, tints};
use crate::media::quantise::{self, Census, Reduced};
use crate::media::{Reel, limits};

/// The palette's last entry lets the frame before show through.
const UNCHANGED: u8 = 255;
/// Cells shrink rather than have all the frames together take more pixels than this.
const TOTAL_PIXELS: u64 = 1 << 31;
/// In hundredths of a second. Browsers slow a shorter delay down to 10.
const SHORTEST_DELAY: u128 = 2;

pub fn encode(reel: &Reel) -> Result<Vec<u8>, EncodingError> {
    let patches: Vec<_> = reel.steps().map(|(old, new)| patch(old, new)).collect();
    let redrawn: u64 = patches.iter().map(|patch| patch.size.count() as u64).sum();
    let mut font =
        Font::within((limits::PIXELS / reel.size().count() as u64).min(TOTAL_PIXELS / redrawn));
    let palette = quantise::reduce(census(reel, &mut font), UNCHANGED.into());

    let mut table: Vec<_> = palette.colours.iter().flat_map(|c| [c.r, c.g, c.b]).collect();
    table.resize(3 * 256, 0);
    let Size { width, height } = font.measure(reel.size());
    let mut encoder = Encoder::new(Vec::new(), width as u16, height as u16, &table)?;
    if reel.looping {
        encoder.set_repeat(Repeat::Infinite)?;
    }
    for (((old, new), patch), delay) in reel.steps().zip(patches).zip(delays(reel)) {
        let corner = font.measure(Size::new(patch.first.x, patch.first.y));
        let size = font.measure(patch.size);
        encoder.write_frame(&Frame {
            delay,
            dispose: DisposalMethod::Keep,
            transparent: old.map(|_| UNCHANGED),
            left: corner.width as u16,
            top: corner.height as u16,
            width: size.width as u16,
            height: size.height as u16,
            buffer: draw(changes(old, new), patch, &palette, &mut font).into(),
            ..Frame::default()
        })?;
    }
    encoder.into_inner()
}

fn changes<'a>(
    old: Option<&'a Grid<Tile>>,
    new: &'a Grid<Tile>,
) -> impl Iterator<Item = (Cell, &'a Tile)> {
    new.iter().filter(move |&(cell, tile)| old.is_none_or(|old| old[cell] != *tile))
}

/// The rectangle round the changes. A frame with none still needs a cell, to carry its delay.
fn patch(old: Option<&Grid<Tile>>, new: &Grid<Tile>) -> Area {
    let corners =
        changes(old, new).map(|(cell, _)| (cell, cell)).reduce(|(first, last), (cell, _)| {
            (Cell::new(first.x.min(cell.x), first.y), Cell::new(last.x.max(cell.x), cell.y))
        });
    corners.map_or(Size::new(1, 1).area(), |(first, last)| Area::spanning(first, last))
}

/// How many pixels of each colour will be drawn.
fn census(reel: &Reel, font: &mut Font) -> Census {
    let mut census = Census::new();
    let mut by_glyph = HashMap::new();
    for (_, &tile) in reel.steps().flat_map(|(old, new)| changes(old, new)) {
        let counts = by_glyph.entry(tile.glyph).or_insert_with(|| {
            let mut counts = [0; FULL as usize + 1];
            font.shape(tile.glyph).iter().for_each(|(_, &level)| counts[usize::from(level)] += 1);
            counts
        });
        for (colour, count) in tints(tile).into_iter().zip(*counts).filter(|&(_, count)| count > 0)
        {
            *census.entry(colour).or_default() += count;
        }
    }
    census
}

fn draw<'a>(
    changes: impl Iterator<Item = (Cell, &'a Tile)>,
    patch: Area,
    palette: &Reduced,
    font: &mut Font,
) -> Vec<u8> {
    let band = font.measure(Size::new(patch.size.width, 1)).count();
    let mut pixels = vec![UNCHANGED; font.measure(patch.size).count()];
    for (cell, &tile) in changes {
        // A level that this glyph does not use may be in no census.
        let levels = tints(tile).map(|tint| palette.indices.get(&tint).map_or(0, |&at| at as u8));
        let Cell { x, y } = patch.local(cell);
        font.draw(tile.glyph, &levels, &mut pixels[y as usize * band..][..band], x as usize);
    }
    pixels
}

/// In hundredths of a second. The running time is what is rounded, so that errors do not add up.
fn delays(reel: &Reel) -> impl Iterator<Item = u16> {
    let hundredths = |time: Duration| (time.as_millis() + 5) / 10;
    reel.frames.iter().scan(Duration::ZERO, move |time, &(_, delay)| {
        let began = std::mem::replace(time, time.saturating_add(delay));
        Some((hundredths(*time) - hundredths(began)).clamp(SHORTEST_DELAY, u16::MAX.into()) as u16)
    })
}
