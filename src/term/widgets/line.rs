//! Draws a line as ratatui does, but with no search for graphemes where each character is one.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;

/// Draws `line` on the top row of `area`.
pub fn draw(screen: &mut Buffer, area: Rect, line: &Line<'_>) {
    let is_simple = line.iter().all(|span| span.content.chars().all(fills_one_cell));
    if !is_simple || line.alignment.is_some() {
        return line.render(area, screen);
    }
    let cells = cells_of(screen, area);
    if line.style != Style::new() && line.iter().any(|span| !span.content.is_empty()) {
        cells.iter_mut().for_each(|cell| set_style(cell, line.style));
    }
    let mut cells = cells.iter_mut();
    for span in line {
        for (glyph, cell) in span.content.chars().zip(&mut cells) {
            set_glyph(cell, glyph);
            set_style(cell, span.style);
        }
    }
}

/// ASCII, and the lines and blocks that boxes and bars are drawn with.
fn fills_one_cell(c: char) -> bool {
    matches!(c, ' '..='~' | '─'..='▟')
}

/// Those of the top row of `area` that are on the screen.
pub fn cells_of(screen: &mut Buffer, area: Rect) -> &mut [Cell] {
    let area = area.intersection(screen.area);
    if area.is_empty() {
        return &mut [];
    }
    let first = screen.index_of(area.x, area.y);
    &mut screen.content[first..][..area.width.into()]
}

/// Much of a screen is blank, and it is quicker to see that than to write it again.
#[inline]
pub fn set_glyph(cell: &mut Cell, glyph: char) {
    if glyph != ' ' || cell.symbol() != " " {
        cell.set_char(glyph);
    }
}

/// [`Cell::set_style`], which is not inlined.
#[inline]
pub fn set_style(cell: &mut Cell, style: Style) {
    cell.fg = style.fg.unwrap_or(cell.fg);
    cell.bg = style.bg.unwrap_or(cell.bg);
    cell.modifier = cell.modifier.union(style.add_modifier).difference(style.sub_modifier);
}

#[cfg(test)]
mod tests {
    use ratatui::text::Span;

    use super::*;
    use crate::random::{Dice, Seed};
    use crate::term::widgets::{ACCENT, BAR, QUIET};

    #[test]
    fn a_line_comes_out_as_ratatui_draws_it() {
        let mut random = Seed(1).stream("lines");
        let styles = [Style::new(), ACCENT, BAR, QUIET];
        let boxes = String::from_iter('─'..='▟');
        let words = ["", " ", "a b", "~!", "─█░", &boxes, "e\u{301}", "語", "\t"];
        for _ in 0..500 {
            let mut span =
                || Span::styled(random.pick(&words).unwrap(), random.pick(&styles).unwrap());
            let line = Line::from(vec![span(), span()]).style(random.pick(&styles).unwrap());
            let [x, y, width] = [9, 3, 200].map(|most| random.below(most) as u16);
            let area = Rect::new(x, y, width, 2);
            let mut ours = Buffer::filled(Rect::new(0, 0, 170, 2), Cell::new("x"));
            let mut theirs = ours.clone();
            draw(&mut ours, area, &line);
            (&line).render(area, &mut theirs);
            assert_eq!(ours, theirs, "{line:?} in {area}");
        }
    }
}
