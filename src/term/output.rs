//! Turns a drawn screen into the bytes for a terminal, in the colours and characters that it has.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::ascii;
pub(crate) use super::inks::terminal_colours;
use super::inks::{Ink, inks};
use crate::colour::{Colour, ColourLevel};
use crate::files::printable;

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
        let (mut ink, paper) = inks(cell.fg, cell.bg, self.display.colours);
        // Two dim shades can become one of 256, which is right for half blocks but hides a letter.
        if matches!(ink, Ink::Indexed(..232))
            && ink == paper
            && cell.fg != cell.bg
            && cell.symbol() != "▀"
        {
            ink = Ink::Indexed(Colour::hex(0x9a9aa2).indexed());
        }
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
            // A mark that turns text round has no width, and rides on the character before it.
            Some(c) if symbol.len() > c.len_utf8() && printable(symbol) != symbol => {
                self.out.extend(std::iter::repeat_n('?', width))
            }
            Some(_) => self.out.push_str(symbol),
        }
        width as u16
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
    fn a_dim_glyph_is_not_lost_in_its_ground() {
        let mut screen = one_cell(",");
        screen[(0, 0)].set_fg(Color::Rgb(40, 100, 30)).set_bg(Color::Rgb(20, 50, 15));
        let shown = page(&screen, Display { colours: ColourLevel::Indexed, ascii: false });
        assert!(shown.contains("[48;5;22m") && !shown.contains("[38;5;22m"), "{shown:?}");
    }

    #[test]
    fn a_control_character_never_gets_out() {
        assert_eq!(
            page(&one_cell("\x1b"), Display { colours: ColourLevel::None, ascii: false }),
            "?\n"
        );
    }
}
