//! Which of a terminal's colours stands in for each of ours.

use ratatui::style::Color;

use crate::colour::{Colour, ColourLevel};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Default,
    Basic(u8),
    Indexed(u8),
    True(Colour),
}

/// The inks for a glyph and for the paper behind it.
pub fn inks(fg: Color, bg: Color, level: ColourLevel) -> (Ink, Ink) {
    const STANDARD: [Color; 16] = [
        Color::Black,
        Color::Red,
        Color::Green,
        Color::Yellow,
        Color::Blue,
        Color::Magenta,
        Color::Cyan,
        Color::Gray,
        Color::DarkGray,
        Color::LightRed,
        Color::LightGreen,
        Color::LightYellow,
        Color::LightBlue,
        Color::LightMagenta,
        Color::LightCyan,
        Color::White,
    ];
    let ink = |colour: Color| match (colour, level) {
        (_, ColourLevel::None) => Ink::Default,
        (Color::Rgb(r, g, b), ColourLevel::Basic) => Ink::Basic(Colour::new(r, g, b).basic()),
        (Color::Rgb(r, g, b), ColourLevel::Indexed) => Ink::Indexed(Colour::new(r, g, b).indexed()),
        (Color::Rgb(r, g, b), _) => Ink::True(Colour::new(r, g, b)),
        (Color::Indexed(n @ ..16), _) => Ink::Basic(n),
        (Color::Indexed(n), ColourLevel::Indexed | ColourLevel::True) => Ink::Indexed(n),
        _ => STANDARD
            .iter()
            .position(|&standard| standard == colour)
            .map_or(Ink::Default, |n| Ink::Basic(n as u8)),
    };
    // Sixteen colours have no dim shades, so a dim background would shout, or swallow its glyph.
    match (bg, level) {
        (Color::Rgb(r, g, b), ColourLevel::Basic) if Colour::new(r, g, b).brightness() < 140 => {
            (ink(fg), Ink::Basic(0))
        }
        (_, ColourLevel::Basic) if ink(fg) == ink(bg) && fg != bg => (Ink::Basic(0), ink(bg)),
        _ => (ink(fg), ink(bg)),
    }
}
