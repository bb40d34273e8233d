//! The frames of a GIF or an animated PNG, each laid over what the last one left.

use std::time::Duration;

use super::picture::{self, Pixel};
use crate::content::Tile;
use crate::content::animation::MAX_DELAY_MS;
use crate::english::counted;
use crate::files::Diagnostic;
use crate::grid::{Area, Grid, Size};
use crate::media::Reel;

const CLEAR: Pixel = [0; 4];

/// What becomes of a patch once it has been shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Disposal {
    Keep,
    Clear,
    Undo,
}

/// The part of the picture that one frame changes.
pub struct Patch<'a> {
    /// It may stick out of the picture.
    pub area: Area,
    pub pixels: &'a [Pixel],
    /// Whether what is under it shows through its transparent pixels.
    pub blends: bool,
    pub disposal: Disposal,
    pub delay: Duration,
}

pub struct Film {
    size: Size,
    cells: Size,
    pixels: Vec<Pixel>,
    /// Settled by the first frame that shows anything, so that the ink does not flicker.
    is_dark_art: Option<bool>,
    frames: Vec<(Grid<Tile>, Duration)>,
}

impl Film {
    /// For pictures of `size` pixels, which become grids of `cells`.
    pub fn new(size: Size, cells: Size) -> Self {
        Self {
            size,
            cells,
            pixels: vec![CLEAR; size.count()],
            is_dark_art: None,
            frames: Vec::new(),
        }
    }

    pub fn add(&mut self, patch: &Patch<'_>) {
        let before = (patch.disposal == Disposal::Undo).then(|| self.pixels.clone());
        self.lay(patch, |old, new| if patch.blends { over(old, new) } else { new });

        self.is_dark_art = self.is_dark_art.or_else(|| picture::is_dark_art(&self.pixels));
        let lightens = self.is_dark_art == Some(true);
        let delay = patch.delay.min(Duration::from_millis(MAX_DELAY_MS as u64));
        self.frames.push((picture::tiles(&self.pixels, self.size, self.cells, lightens), delay));

        if let Some(before) = before {
            self.pixels = before;
        } else if patch.disposal == Disposal::Clear {
            self.lay(patch, |_, _| CLEAR);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    /// `plays` is how many times the file asks to be played; `None` is for ever.
    pub fn finish(self, plays: Option<u32>, remarks: &mut Vec<Diagnostic>) -> Reel {
        if self.is_dark_art == Some(true) {
            remarks.push(Diagnostic::note(
                "this is dark on a transparent ground, so it is drawn light, to show on a dark screen",
            ));
        }
        if let Some(plays) = plays.filter(|&plays| plays > 1 && self.frames.len() > 1) {
            let message = format!("this plays {}, and is made to loop", counted(plays, "time"));
            let help = "an animation plays once or loops; to play it once, take `loop` out of its TOML file";
            remarks.push(Diagnostic::warning(message).with_help(help));
        }
        Reel { frames: self.frames, looping: plays != Some(1) }
    }

    /// Sets each pixel under `patch` from its old value and the patch's.
    fn lay(&mut self, patch: &Patch<'_>, mix: impl Fn(Pixel, Pixel) -> Pixel) {
        let Area { first, size } = patch.area;
        let new_rows = patch.pixels.chunks(size.width.max(1) as usize);
        let old_rows = self.pixels.chunks_mut(self.size.width as usize).skip(first.y as usize);
        for (old_row, new_row) in old_rows.zip(new_rows) {
            for (old, &new) in old_row.iter_mut().skip(first.x as usize).zip(new_row) {
                *old = mix(*old, new);
            }
        }
    }
}

/// Browsers show a frame of under 20 ms for 100, and files are made to suit them.
pub fn delay(milliseconds: u64) -> Duration {
    Duration::from_millis(if milliseconds < 20 { 100 } else { milliseconds })
}

fn over(old: Pixel, new: Pixel) -> Pixel {
    match new[3] {
        0 => old,
        255 => new,
        alpha => {
            let above = u32::from(alpha);
            let below = u32::from(old[3]) * (255 - above) / 255;
            let mixed = |n: usize| {
                ((u32::from(new[n]) * above + u32::from(old[n]) * below) / (above + below)) as u8
            };
            [mixed(0), mixed(1), mixed(2), (above + below) as u8]
        }
    }
}
