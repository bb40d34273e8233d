//! How many colours a terminal has, and which of them stands in for each of ours.

use ratatui::style::Color;

use crate::colour::{Colour, ColourLevel};

/// How many colours the terminal has, wanted or not.
pub(crate) fn terminal_colours() -> ColourLevel {
    let variable = |name| std::env::var(name).unwrap_or_default();
    level(&variable("TERM"), &variable("COLORTERM"), !variable("TMUX").is_empty())
}

fn level(term: &str, colorterm: &str, in_tmux: bool) -> ColourLevel {
    // tmux converts true colour for the terminal outside it. GNU screen inherits COLORTERM but garbles it.
    let in_screen = term.starts_with("screen") && !in_tmux;
    if term == "dumb" {
        ColourLevel::None
    } else if (matches!(colorterm, "truecolor" | "24bit") && !in_screen)
        || term.ends_with("-direct")
        || cfg!(windows)
    {
        ColourLevel::True
    } else if term.contains("256color") || in_tmux {
        ColourLevel::Indexed
    } else {
        ColourLevel::Basic
    }
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_level_follows_the_terminal() {
        assert_eq!(level("xterm-256color", "truecolor", false), ColourLevel::True);
        assert_eq!(level("screen-256color", "truecolor", false), ColourLevel::Indexed);
        assert_eq!(level("screen", "", true), ColourLevel::Indexed);
        assert_eq!(level("linux", "", false), ColourLevel::Basic);
    }
}
