//! Turns a drawn screen into the bytes for a terminal, in the colours and characters that it has.

#[cfg(feature = "bench")]
pub mod bench;
mod inks;
mod pen;
mod scroll;
mod spots;
mod terminal;
#[cfg(test)]
mod tests;

use ratatui::buffer::Buffer;
use ratatui::style::Color;

pub(crate) use terminal::Terminal;

use super::{ColourScheme, environment};
use crate::colour::{Colour, ColourLevel};

/// What a terminal can show, and how its user wants it shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Display {
    /// How many colours.
    pub colours: ColourLevel,
    /// Whether to keep to ASCII.
    pub ascii: bool,
    /// What becomes of the colours that a scene draws in.
    pub scheme: ColourScheme,
}

/// What `NO_COLOR`, `COLORTERM` and `TERM` say, and the locale if standard output is a terminal.
impl Default for Display {
    fn default() -> Self {
        let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        Self {
            ascii: environment::needs_ascii(&std::io::stdout()),
            ..Self::of(if refused { ColourLevel::None } else { environment::colours() })
        }
    }
}

impl Display {
    /// So many colours, with Unicode and the usual scheme.
    pub(crate) fn of(colours: ColourLevel) -> Self {
        Self { colours, ascii: false, scheme: ColourScheme::Dusk }
    }

    pub(crate) fn without_colour(self) -> Self {
        Self { colours: ColourLevel::None, ..self }
    }
}

impl From<Colour> for Color {
    #[inline]
    fn from(Colour { r, g, b }: Colour) -> Self {
        Self::Rgb(r, g, b)
    }
}

/// The screen as lines to print. Without colour, they hold no escape codes at all.
pub(crate) fn page(screen: &Buffer, display: Display) -> String {
    let has_colour = display.colours != ColourLevel::None;
    let mut pen = pen::Pen::default();
    for row in spots::rows(screen, display, &mut inks::LookCache::default()) {
        for spot in &row {
            if has_colour {
                pen.style(spot.look);
            }
            spot.glyph.write(&mut pen.out);
        }
        pen.end_line();
    }
    pen.out
}
