//! A text file as one frame, in which `i` is a letter and every space counts.

use std::path::Path;

use crate::content::Tile;
use crate::content::glyph::{check_line, code_page_remark};
use crate::files::{Diagnostic, Diagnostics, Faults, Severity, Text};
use crate::grid::{Grid, Size};
use crate::media::BLANK;
use crate::media::limits::Budget;

pub fn read(
    path: &Path,
    bytes: &[u8],
    budget: &mut Budget,
    remarks: &mut Vec<Diagnostic>,
) -> Result<Grid<Tile>, Diagnostics> {
    let text = Text::decode_grid(path, bytes).map_err(|_| {
        Diagnostic::error("this is not text, ANSI art, REXPaint, GIF or PNG")
            .in_file(path)
            .with_help("save a text as UTF-8, and convert a picture to PNG or GIF")
    })?;
    remarks.extend(code_page_remark(&text).filter(|it| it.severity() == Severity::Warning));
    let size = text.lines().fold(Size::default(), |size, line| {
        Size::new(size.width.max(line.text.chars().count() as i32), size.height + 1)
    });
    budget.add_frame(size, 0).map_err(|fault| fault.in_file(path))?;

    let faults = Faults::new(&text);
    let mut tiles = Grid::new(size, BLANK);
    for (row, line) in tiles.rows_mut().zip(text.lines()) {
        check_line(line, &faults);
        for (tile, c) in row.iter_mut().zip(line.text.chars()) {
            tile.glyph = if c.is_whitespace() { ' ' } else { c };
        }
    }
    faults.finish().map(|()| tiles)
}
