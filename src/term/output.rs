//! Turns a drawn screen into the bytes for a terminal, in the colours and characters that it has.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::ascii;
use crate::colour::{Colour, ColourLevel};

/// What a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Display {
    /// How many colours.
    pub colours: ColourLevel,
    /// Whether to keep to ASCII.
    pub ascii: bool,
}

/// What `NO_COLOR`, `COLORTERM` and `TERM` say.
impl Default for Display {
    fn default() -> Self {
        let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        Self { colours: if refused { ColourLevel::None } else { terminal_colours() }, ascii: false }
    }
}

impl Display {
    pub(crate) fn without_colour(self) -> Self {
        Self { colours: ColourLevel::None, ..self }
    }
}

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

impl From<Colour> for Color {
    fn from(Colour { r, g, b }: Colour) -> Self {
        Self::Rgb(r, g, b)
    }
}

/// What turns a terminal that shows `old` into one that shows `new`: nothing, if they are the same.
pub(crate) fn changes(old: Option<&Buffer>, new: &Buffer, display: Display) -> String {
    let old = old.filter(|old| old.area == new.area);
    let mut pen = Pen::new(display);
    let mut cursor = None;
    let mut put = |x: u16, y: u16, cell: &Cell| {
        if cursor != Some((x, y)) {
            let _ = write!(pen.out, "\x1b[{};{}H", y + 1, x + 1);
        }
        pen.style(cell);
        cursor = Some((x + pen.symbol(cell), y));
    };
    match old {
        Some(old) => old.diff(new).into_iter().for_each(|(x, y, cell)| put(x, y, cell)),
        None => {
            (0..new.area.height).for_each(|y| row(new, y).for_each(|(x, cell)| put(x, y, cell)))
        }
    }
    pen.out
}

/// The screen as lines to print. Without colour, they hold no escape codes at all.
pub(crate) fn page(screen: &Buffer, display: Display) -> String {
    let mut pen = Pen::new(display);
    for y in 0..screen.area.height {
        for (_, cell) in row(screen, y) {
            if display.colours != ColourLevel::None {
                pen.style(cell);
            }
            pen.symbol(cell);
        }
        pen.out.push_str(if pen.current.take().is_some() { "\x1b[0m\n" } else { "\n" });
    }
    pen.out
}

/// The cells of a row, less those that a wide character covers.
fn row(screen: &Buffer, y: u16) -> impl Iterator<Item = (u16, &Cell)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let (x, cell) = (next, screen.cell((next, y))?);
        next += cell.symbol().width().max(1) as u16;
        Some((x, cell))
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ink {
    Default,
    Basic(u8),
    Indexed(u8),
    True(Colour),
}

struct Pen {
    display: Display,
    current: Option<(Ink, Ink, Modifier)>,
    out: String,
}

impl Pen {
    fn new(display: Display) -> Self {
        Self { display, current: None, out: String::new() }
    }

    fn style(&mut self, cell: &Cell) {
        const CODES: [(Modifier, &str); 6] = [
            (Modifier::BOLD, ";1"),
            (Modifier::DIM, ";2"),
            (Modifier::ITALIC, ";3"),
            (Modifier::UNDERLINED, ";4"),
            (Modifier::REVERSED, ";7"),
            (Modifier::CROSSED_OUT, ";9"),
        ];
        let (ink, paper) = inks(cell.fg, cell.bg, self.display.colours);
        let (old_ink, old_paper) = match self.current.replace((ink, paper, cell.modifier)) {
            Some((ink, paper, modifier)) if modifier == cell.modifier => (ink, paper),
            _ => {
                self.out.push_str("\x1b[0");
                self.out.extend(
                    CODES
                        .iter()
                        .filter(|(modifier, _)| cell.modifier.contains(*modifier))
                        .map(|(_, code)| *code),
                );
                self.out.push('m');
                (Ink::Default, Ink::Default)
            }
        };
        for (old, new, base) in [(old_ink, ink, 30), (old_paper, paper, 40)] {
            let _ = match new {
                _ if new == old => Ok(()),
                Ink::Default => write!(self.out, "\x1b[{}m", base + 9),
                Ink::Basic(n) => {
                    write!(self.out, "\x1b[{}m", if n < 8 { base + n } else { base + 52 + n })
                }
                Ink::Indexed(n) => write!(self.out, "\x1b[{};5;{n}m", base + 8),
                Ink::True(Colour { r, g, b }) => {
                    write!(self.out, "\x1b[{};2;{r};{g};{b}m", base + 8)
                }
            };
        }
    }

    /// Writes a cell's character and returns its width. This is the last guard against escape codes.
    fn symbol(&mut self, cell: &Cell) -> u16 {
        let symbol = cell.symbol();
        let width = symbol.width().max(1);
        match symbol.chars().next() {
            None => self.out.push(' '),
            Some(_) if symbol.chars().any(|c| c.width().is_none()) => {
                self.out.extend(std::iter::repeat_n('?', width))
            }
            Some(c) if self.display.ascii => {
                self.out.extend(std::iter::repeat_n(ascii::stand_in(c), width))
            }
            Some(_) => self.out.push_str(symbol),
        }
        width as u16
    }
}

fn inks(fg: Color, bg: Color, level: ColourLevel) -> (Ink, Ink) {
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
    use ratatui::layout::Rect;

    use super::*;

    fn one_cell(symbol: &str) -> Buffer {
        let mut screen = Buffer::empty(Rect::new(0, 0, 1, 1));
        screen[(0, 0)].set_symbol(symbol).set_fg(Color::Rgb(255, 0, 0));
        screen
    }

    #[test]
    fn each_colour_level_gets_its_own_codes() {
        let shown = |colours| page(&one_cell("░"), Display { colours, ascii: false });
        assert_eq!(shown(ColourLevel::True), "\x1b[0m\x1b[38;2;255;0;0m░\x1b[0m\n");
        assert_eq!(shown(ColourLevel::Indexed), "\x1b[0m\x1b[38;5;196m░\x1b[0m\n");
        assert_eq!(shown(ColourLevel::Basic), "\x1b[0m\x1b[91m░\x1b[0m\n");
        assert_eq!(shown(ColourLevel::None), "░\n");
    }

    #[test]
    fn a_control_character_never_gets_out() {
        assert_eq!(
            page(&one_cell("\x1b"), Display { colours: ColourLevel::None, ascii: false }),
            "?\n"
        );
    }

    #[test]
    fn the_level_follows_the_terminal() {
        assert_eq!(level("xterm-256color", "truecolor", false), ColourLevel::True);
        assert_eq!(level("screen-256color", "truecolor", false), ColourLevel::Indexed);
        assert_eq!(level("screen", "", true), ColourLevel::Indexed);
        assert_eq!(level("linux", "", false), ColourLevel::Basic);
    }
}
