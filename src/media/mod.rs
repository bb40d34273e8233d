//! Animations and maps in and out: text, ANSI art, REXPaint, Tiled, GIF, PNG and asciicast.

mod code_page;
#[cfg(feature = "crawl")]
pub mod document;
mod font;
#[cfg(all(test, feature = "studio"))]
mod import_tests;
mod limits;
#[cfg(feature = "studio")]
mod map;
#[cfg(feature = "drawing")]
pub mod picture;
mod quantise;
#[cfg(feature = "studio")]
mod read;
mod sauce;
mod targets;
#[cfg(all(test, feature = "studio"))]
mod tests;
mod write;

use std::path::Path;
use std::time::Duration;

use crate::colour::Colour;
use crate::content::{Animation, Tile};
use crate::files::has_extension;
use crate::grid::{Grid, Size};
#[cfg(feature = "studio")]
pub use map::{ImportOptions, Kinds, Letters, MapFormat, Outcome, export_map_as, import_map};
#[cfg(feature = "studio")]
pub use read::{AnsiHints, import, import_with};
pub use targets::{spare_sources, targets, write_pair};
pub use write::{Format, export, export_map, export_remark};

const BLANK: Tile = Tile { glyph: ' ', ink: None, paper: None };
/// The background that REXPaint sees through.
const XP_TRANSPARENT: Colour = Colour::hex(0xff00ff);

/// An animation as plain tiles, on its way from one format to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reel {
    /// Pictures of one size, each with its delay.
    pub frames: Vec<(Grid<Tile>, Duration)>,
    pub looping: bool,
}

impl Reel {
    pub fn of(animation: &Animation) -> Self {
        let frames = animation.frames().iter().map(|frame| {
            let tiles = Grid::from_fn(animation.size(), |cell| frame.tile(cell).unwrap_or(BLANK));
            (tiles, frame.delay())
        });
        Self { frames: frames.collect(), looping: animation.loops() }
    }

    /// The columns and rows of every frame.
    pub fn size(&self) -> Size {
        self.frames.first().map(|(tiles, _)| tiles.size()).unwrap_or_default()
    }

    fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.frames.iter().flat_map(|(tiles, _)| tiles.rows().flatten())
    }

    /// Each frame's tiles, after those of the frame before it.
    fn steps(&self) -> impl Iterator<Item = (Option<&Grid<Tile>>, &Grid<Tile>)> {
        let pictures = || self.frames.iter().map(|(tiles, _)| tiles);
        std::iter::once(None).chain(pictures().map(Some)).zip(pictures())
    }
}

/// Whether `path` is named as one of the picture files that can be imported.
pub fn is_picture(path: &Path) -> bool {
    ["ans", "xp", "gif", "png"].iter().any(|extension| has_extension(path, extension))
}

/// Characters as a remark lists them.
fn spaced(glyphs: impl IntoIterator<Item = char>) -> String {
    glyphs.into_iter().map(String::from).collect::<Vec<_>>().join(" ")
}

/// Text that stays text in SVG and in HTML, between tags or between single quotes.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('\'', "&apos;")
}
