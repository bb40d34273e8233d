//! Turns a drawn screen into the bytes for a terminal, in the colours and characters that it has.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::inks::{Ink, inks};
use super::{ascii, environment};
use crate::colour::{Colour, ColourLevel};
use crate::files::printable;
use crate::grid;

/// What a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Display {
    /// How many colours.
    pub colours: ColourLevel,
    /// Whether to keep to ASCII.
    pub ascii: bool,
}

/// What `NO_COLOR`, `COLORTERM` and `TERM` say, and the locale if standard output is a terminal.
impl Default for Display {
    fn default() -> Self {
        let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        Self {
            colours: if refused { ColourLevel::None } else { environment::colours() },
            ascii: environment::needs_ascii(&std::io::stdout()),
        }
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
    for y in 0..new.area.height {
        // Cells before this column may have been drawn over, whether or not they have changed.
        let mut spoiled = 0;
        for (x, cell) in row(new, y) {
            let before = old.map(|old| &old[(x, y)]);
            if before != Some(cell) || usize::from(x) < spoiled {
                pen.put(grid::Cell::new(x.into(), y.into()), cell);
                let reach = reach(cell).max(before.map_or(0, reach));
                spoiled = spoiled.max(usize::from(x) + reach);
            }
        }
    }
    pen.out
}

/// The code that puts the terminal's cursor on a cell.
pub(super) fn move_to(cell: grid::Cell) -> String {
    format!("\x1b[{};{}H", cell.y + 1, cell.x + 1)
}

/// Whether every terminal gives this one column. They differ over emoji, clusters and new characters.
fn is_one_column(symbol: &str) -> bool {
    symbol.len() == 1
        || symbol.parse().is_ok_and(|c: char| {
            // Latin, Greek and Cyrillic; then punctuation, arrows and signs, and lines and blocks.
            matches!(c, '\u{a0}'..='\u{ac}' | '\u{ae}'..='\u{2ff}' | '\u{391}'..='\u{481}')
                || matches!(c, '‐'..='›' | '←'..='⋿' | '─'..='◼') && c.width() == Some(1)
        })
}

/// The most columns that drawing a cell may change, on a terminal that joins none of its characters.
fn reach(cell: &Cell) -> usize {
    if is_one_column(cell.symbol()) { 1 } else { 2 * cell.symbol().chars().count() + 1 }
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
        let x = next;
        let cell = screen.cell((next, y))?;
        next += cell.symbol().width().max(1) as u16;
        Some((x, cell))
    })
}

struct Pen {
    display: Display,
    current: Option<(Ink, Ink, Modifier)>,
    /// Where the terminal's cursor is, if that is known.
    cursor: Option<grid::Cell>,
    out: String,
}

impl Pen {
    fn new(display: Display) -> Self {
        Self { display, current: None, cursor: None, out: String::new() }
    }

    fn put(&mut self, at: grid::Cell, cell: &Cell) {
        if self.cursor != Some(at) {
            self.out.push_str(&move_to(at));
        }
        self.style(cell);
        if self.display.ascii || is_one_column(cell.symbol()) {
            self.cursor = Some(at.offset(self.symbol(cell).into(), 0));
        } else {
            // Its columns are cleared first, since the terminal may not fill them all.
            self.out.push_str(&" ".repeat(cell.symbol().width().max(1)));
            self.out.push_str(&move_to(at));
            self.symbol(cell);
            self.cursor = None;
        }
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
            // A joiner with nothing to join would take in the next cell's character.
            Some(_) => self.out.push_str(symbol.trim_end_matches('\u{200d}')),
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

    /// The emulator joins no characters, so its widths are not ratatui's.
    #[test]
    fn a_character_of_doubtful_width_leaves_the_rest_of_its_row_in_place() {
        let display = Display { colours: ColourLevel::None, ascii: false };
        let symbols =
            ["ab", "❤\u{fe0f}", "👨\u{200d}👩\u{200d}👧", "👍🏽", "🇬🇷", "漢", "1\u{fe0f}\u{20e3}"];
        let line = |symbol: &str| Buffer::with_lines([format!("<{symbol}0123456789>")]);
        for (old, new) in symbols.iter().flat_map(|old| symbols.map(|new| (line(old), line(new)))) {
            let mut terminal = vt100::Parser::default();
            terminal.process(changes(None, &old, display).as_bytes());
            terminal.process(changes(Some(&old), &new, display).as_bytes());
            let cell = |x| terminal.screen().cell(0, x).unwrap().contents();
            assert_eq!(String::from_iter((3..20).map(cell)).trim_end(), "0123456789>", "{new:?}");
            assert_eq!(cell(0), "<");
            assert!(!cell(2).contains('b') || new == line("ab"), "{new:?}");
            assert_eq!(changes(Some(&new), &new, display), "");
        }
    }

    #[test]
    fn a_control_character_never_gets_out() {
        assert_eq!(
            page(&one_cell("\x1b"), Display { colours: ColourLevel::None, ascii: false }),
            "?\n"
        );
    }
}
