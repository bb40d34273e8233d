//! The pieces that make every scene look like one family.

mod form;
mod hex_view;
mod line;
mod line_editor;
mod log;
mod menu;
mod minimap;
mod page;
mod text_editor;

use ratatui::buffer::{self, Buffer};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Paragraph, Widget, Wrap};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

pub use form::Form;
pub use hex_view::{HexLook, HexView};
#[cfg(feature = "engine")]
pub use line::{set_glyph, set_style};
pub use line_editor::LineEditor;
pub use log::Log;
#[cfg(feature = "crawl")]
pub(crate) use menu::framed;
pub use menu::{Choice, Dialog, Menu};
#[cfg(feature = "engine")]
pub use minimap::Blend;
pub use minimap::Minimap;
pub use page::Page;
pub use text_editor::TextEditor;

use super::schemes::AS_GIVEN;
use super::{Action, Context, rest_cursor};
use crate::colour::Colour;
use crate::grid::{Area, Cell, Size};

const fn ink(Colour { r, g, b }: Colour) -> Color {
    Color::Rgb(r, g, b)
}

pub const AMBER: Colour = Colour::hex(0xffc860);
pub const PLAIN: Style = Style::new().fg(ink(Colour::TEXT)).bg(ink(Colour::NIGHT));
pub const QUIET: Style = Style::new().fg(ink(Colour::hex(0x8c8a98)));
pub const ACCENT: Style = Style::new().fg(ink(AMBER)).add_modifier(Modifier::BOLD);
pub const CURSOR: Style = ACCENT.bg(ink(Colour::NIGHT)).add_modifier(Modifier::REVERSED);
pub const ALARM: Style = Style::new().fg(ink(Colour::hex(0xff7a6e))).add_modifier(Modifier::BOLD);
pub const RULE: Style = Style::new().fg(ink(Colour::hex(0x4a4a60)));
pub const BAR: Style = PLAIN.bg(ink(Colour::hex(0x1e1e30)));

pub fn bold(colour: Colour) -> Style {
    Style::new().fg(colour.into()).add_modifier(Modifier::BOLD).remove_modifier(Modifier::DIM)
}

/// A part of the screen as cells, which unlike ratatui's positions can be negative.
#[inline]
pub fn cells(rect: Rect) -> Area {
    Area::new(
        Cell::new(rect.x.into(), rect.y.into()),
        Size::new(rect.width.into(), rect.height.into()),
    )
}

/// Row `y` of `area`, or nothing if it has no such row.
pub fn row(area: Rect, y: u16) -> Rect {
    Rect { y: area.y.saturating_add(y), height: 1, ..area }.intersection(area)
}

/// The top row of `area`: what this is on the left, and a detail on the right if it fits.
pub fn title_line(screen: &mut Buffer, area: Rect, title: &str, detail: &str) {
    let title = Line::styled(format!(" {title} "), ACCENT);
    let detail = Line::styled(format!("{detail} "), QUIET);
    screen.set_style(row(area, 0), BAR);
    if title.width() + detail.width() <= area.width.into() {
        detail.right_aligned().render(row(area, 0), screen);
    }
    line::draw(screen, row(area, 0), &title);
}

/// The bottom row of `area`: keys and what they do. Those that do not fit are left out, except the last.
pub fn hint_line(screen: &mut Buffer, area: Rect, hints: &[(Action, &str)], context: &Context) {
    let named: Vec<_> =
        hints.iter().map(|&(action, what)| (context.key_name(action), what)).collect();
    named_hint_line(screen, area, &named);
}

pub fn named_hint_line(screen: &mut Buffer, area: Rect, hints: &[(String, &str)]) {
    let spans = |(key, what): &(String, &str)| {
        [Span::styled(format!(" {key}"), ACCENT), Span::styled(format!(" {what} "), QUIET)]
    };
    let mut shown: Vec<_> = hints.iter().map(spans).collect();
    while shown.len() > 1
        && shown.iter().flatten().map(Span::width).sum::<usize>() > usize::from(area.width) + 1
    {
        shown.remove(shown.len() - 2);
    }
    let place = row(area, area.height.saturating_sub(1));
    line::cells_of(screen, place).fill_with(|| blank(BAR));
    line::draw(screen, place, &Line::from_iter(shown.into_iter().flatten()));
}

/// `text` in at most `most` columns. A cut is marked, so that "100" is never read as "10".
pub fn clipped(text: &str, most: usize) -> String {
    if text.width() <= most {
        return text.into();
    }
    let mut used = 0;
    let kept = text.graphemes(true).take_while(|grapheme| {
        used += grapheme.width();
        used < most
    });
    kept.chain(["…"]).collect()
}

/// `text` as lines of at most `width` columns, the later ones indented by `indent`.
pub fn wrapped(text: &str, style: Style, width: u16, indent: &str) -> Vec<Line<'static>> {
    let options = textwrap::Options::new(width.max(1).into()).subsequent_indent(indent);
    textwrap::wrap(text, options)
        .into_iter()
        .map(|line| Line::styled(line.into_owned(), style))
        .collect()
}

/// Draws lines from the top of `area`, as many as fit.
pub fn lines<'a>(screen: &mut Buffer, area: Rect, lines: impl IntoIterator<Item = Line<'a>>) {
    for (rect, line) in area.rows().zip(lines) {
        line::draw(screen, rect, &line);
    }
}

/// Clears `area` back to the plain screen.
pub fn wipe(screen: &mut Buffer, area: Rect) {
    area.rows().for_each(|row| line::cells_of(screen, row).fill_with(|| blank(PLAIN)));
}

#[inline]
pub fn blank(style: Style) -> buffer::Cell {
    let mut cell = buffer::Cell::EMPTY;
    line::set_style(&mut cell, style);
    cell
}

/// A message over the rows just above the hint line. A long one takes more rows rather than being cut.
pub fn message(screen: &mut Buffer, text: &str, style: Style) {
    let area = screen.area;
    let text = wrapped(&format!(" {text}"), style, screen.area.width, " ");
    let rows = text.len().min(6) as u16;
    let place = Rect { y: area.height - 1 - rows, height: rows, ..area };
    wipe(screen, place);
    lines(screen, place, text);
}

/// Clears and frames a box in a right-hand corner of `area`, away from a cursor on `cursor_row` of it.
/// Returns the inside.
pub fn inset(screen: &mut Buffer, area: Rect, width: u16, cursor_row: i32) -> Rect {
    const HEIGHT: u16 = 7;
    let is_low = cursor_row >= i32::from(area.height / 2);
    let frame = Rect::new(
        area.right() - width,
        if is_low { area.y } else { area.bottom() - HEIGHT },
        width,
        HEIGHT,
    );
    wipe(screen, frame);
    Block::bordered().border_style(RULE).render(frame, screen);
    Block::bordered().inner(frame)
}

/// A sample of a colour, which is the same under any scheme.
pub fn swatch(colour: Colour) -> Span<'static> {
    Span::styled("██", Style::new().fg(colour.into()).add_modifier(AS_GIVEN))
}

/// A line across `area`.
pub fn rule(screen: &mut Buffer, area: Rect) {
    line::draw(screen, area, &Line::styled("─".repeat(area.width.into()), RULE));
}

/// A line down `area`, to part two panes.
pub fn bar(screen: &mut Buffer, area: Rect) {
    let line = Line::styled("│", RULE);
    area.rows().for_each(|row| line::draw(screen, row, &line));
}

pub fn ask_for_room(screen: &mut Buffer, needed: Size) {
    let text = format!(
        "Needs {needed}; this terminal is {}. Enlarge it to go on.",
        cells(screen.area).size
    );
    let area = Rect { y: screen.area.height / 3, ..screen.area }.intersection(screen.area);
    Paragraph::new(text).centered().wrap(Wrap { trim: true }).render(area, screen);
    rest_cursor(screen, area.as_position());
}
