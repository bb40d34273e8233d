//! The plain animation file: three numbers, then frames, either packed or laid out as lines.

use std::ops::Range;

use serde::Deserialize;

use crate::content::glyph::{check_line, unblank};
use crate::files::{Diagnostic, Diagnostics, Faults, Line, Text};
use crate::grid::{Grid, Size};

pub const MAX_FRAMES: usize = 10_000;
pub const MAX_SIDE: usize = 1024;
pub const MAX_CELLS: usize = 1 << 25;
/// The most blank lines looked for before the first frame, or between two.
const MAX_GAP: usize = 8;

/// How a file writes a blank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Blanks {
    /// As `i`, or as a space.
    #[default]
    #[serde(rename = "i")]
    LetterI,
    /// Only as a space, so that `i` is a letter.
    #[serde(rename = "spaces")]
    Spaces,
}

pub struct Header {
    pub frames: usize,
    pub rows: usize,
    pub columns: usize,
    /// The number of the line that holds the last of the three.
    last_line: usize,
}

impl Header {
    pub fn read(text: &Text) -> Result<Self, Diagnostic> {
        const HELP: &str =
            "an animation starts with three lines: its number of frames, of rows and of columns";
        let mut words = text
            .lines()
            .flat_map(|line| line.text.split_whitespace().map(move |word| (line, word)));
        let at = |line: Line<'_>, word: &str, message: String| {
            let index =
                line.text[..word.as_ptr().addr() - line.text.as_ptr().addr()].chars().count();
            text.fault_at(line, index, Diagnostic::error(message).with_help(HELP))
        };
        let mut number = |what: &str, most: usize| {
            let Some((line, word)) = words.next() else {
                return Err(text.fault_at_offset(
                    usize::MAX,
                    Diagnostic::error(format!("the number of {what} is missing")).with_help(HELP),
                ));
            };
            match word.parse() {
                Ok(count) if (1..=most).contains(&count) => Ok((count, line)),
                _ => Err(at(line, word, format!("the number of {what} must be from 1 to {most}"))),
            }
        };
        let ((frames, _), (rows, _), (columns, last)) = (
            number("frames", MAX_FRAMES)?,
            number("rows", MAX_SIDE)?,
            number("columns", MAX_SIDE)?,
        );
        if let Some((line, word)) = words.next().filter(|(line, _)| line.number == last.number) {
            return Err(at(line, word, "the frames must start on a line of their own".to_owned()));
        }
        if frames.saturating_mul(rows * columns) > MAX_CELLS {
            let message = format!(
                "{frames} frames of {rows} rows and {columns} columns are over the limit of {MAX_CELLS} cells"
            );
            return Err(text.fault_at(last, 0, Diagnostic::error(message)));
        }
        Ok(Self { frames, rows, columns, last_line: last.number })
    }

    pub fn size(&self) -> Size {
        Size::new(self.columns as i32, self.rows as i32)
    }

    fn cells(&self) -> usize {
        self.frames * self.rows * self.columns
    }
}

pub fn read_frames(
    text: &Text,
    header: &Header,
    blanks: Blanks,
) -> Result<Vec<Grid<char>>, Diagnostics> {
    let body = text.lines().skip(header.last_line);
    let faults = Faults::new(text);
    body.clone()
        .filter(|line| !line.is_blank())
        .take_while(|_| !faults.is_full())
        .for_each(|line| check_line(line, &faults));
    faults.finish()?;

    let glyph = |c| if c == 'i' && blanks == Blanks::Spaces { c } else { unblank(c) };
    let mut frames = vec![Grid::new(header.size(), ' '); header.frames];
    let rows = frames.iter_mut().flat_map(Grid::rows_mut);
    let packed = body.clone().flat_map(marks);
    if packed.clone().count() == header.cells() {
        // Pushing the characters is faster than pulling them through a zip.
        let mut cells = rows.flatten();
        packed.for_each(|c| cells.next().into_iter().for_each(|cell| *cell = glyph(c)));
    } else {
        let lines =
            laid_out(body.clone(), header, blanks).ok_or_else(|| first_misfit(text, header))?;
        for (row, line) in rows.zip(lines) {
            row.iter_mut().zip(line.text.chars()).for_each(|(cell, c)| *cell = glyph(c));
        }
    }
    Ok(frames)
}

/// Where each row of each frame lies in a file that loads, and whether it is packed.
pub fn row_spans(text: &Text, header: &Header) -> (Vec<Range<usize>>, bool) {
    let body = text.lines().skip(header.last_line);
    if body.clone().flat_map(marks).count() != header.cells() {
        let lines = laid_out(body, header, Blanks::Spaces).unwrap_or_default();
        return (lines.iter().map(|line| text.span(line.text)).collect(), false);
    }
    let mut cells = body.flat_map(|line| {
        line.text.matches(|c: char| !c.is_whitespace()).map(|cell| text.span(cell))
    });
    let rows = std::iter::from_fn(|| {
        cells.by_ref().take(header.columns).reduce(|row, cell| row.start..cell.end)
    });
    (rows.collect(), true)
}

/// The characters that count in the packed reading.
fn marks(line: Line<'_>) -> impl Iterator<Item = char> + Clone {
    line.text.chars().filter(|c| !c.is_whitespace())
}

fn width(line: Line<'_>) -> usize {
    if line.is_blank() { 0 } else { line.trimmed().chars().count() }
}

/// The line for each row of each frame, if the file is laid out that way. Blank rows at the very end may be absent.
fn laid_out<'a>(
    body: impl Iterator<Item = Line<'a>> + Clone,
    header: &Header,
    blanks: Blanks,
) -> Option<Vec<Line<'a>>> {
    let Header { frames, rows, columns, .. } = *header;
    let longest = frames * (rows + MAX_GAP) + MAX_GAP;
    if body
        .clone()
        .enumerate()
        .any(|(index, line)| width(line) > if index < longest { columns } else { 0 })
    {
        return None;
    }
    let lines: Vec<_> = body.take(longest).collect();
    if blanks == Blanks::LetterI && is_meant_as_packed(&lines, columns) {
        return None;
    }

    // Rows that still have their trailing spaces cannot be mistaken for the gaps between frames.
    let full: Vec<_> =
        lines.iter().copied().filter(|line| line.text.chars().count() >= columns).collect();
    let drawn = |lines: &[Line<'_>]| lines.iter().filter(|line| !line.is_blank()).count();
    if full.len() == frames * rows && drawn(&full) == drawn(&lines) {
        return Some(full);
    }

    let used = lines.iter().rposition(|line| !line.is_blank()).map_or(0, |last| last + 1);
    let is_row = |index: usize, lead: usize, gap: usize| {
        index >= lead && (index - lead) % (rows + gap) < rows
    };
    let length = |lead: usize, gap: usize| lead + frames * (rows + gap) - gap;
    let (lead, gap) = (0..=MAX_GAP)
        .flat_map(|lead| (0..=MAX_GAP).map(move |gap| (lead, gap)))
        .filter(|&(lead, gap)| used <= length(lead, gap) && length(lead, gap) < lines.len() + rows)
        .filter(|&(lead, gap)| {
            (0..used).all(|index| lines[index].is_blank() || is_row(index, lead, gap))
        })
        // Blank margins can fit several ways. People leave at most one line between frames, and none before.
        .min_by_key(|&(lead, gap)| (gap > 1, lead, length(lead, gap) != lines.len(), gap))?;
    Some(
        (0..lines.len().min(length(lead, gap)))
            .filter(|&index| is_row(index, lead, gap))
            .map(|index| lines[index])
            .collect(),
    )
}

/// Where nearly every row is filled out and none has a real space, a short row is a slip, not stripped blanks.
fn is_meant_as_packed(lines: &[Line<'_>], columns: usize) -> bool {
    let drawn = || lines.iter().copied().filter(|line| !line.is_blank());
    drawn().all(|line| !line.trimmed().contains(' '))
        && drawn().any(|line| line.text.contains('i'))
        && drawn().filter(|&line| width(line) == columns).count() * 4 >= drawn().count() * 3
}

/// Says which frame and line first go wrong, in a file that neither reading fits.
fn first_misfit(text: &Text, header: &Header) -> Diagnostic {
    let Header { frames, rows, columns, .. } = *header;
    let help = format!(
        "the header promises {frames} frames of {rows} rows and {columns} columns; mend it or the frames"
    );
    let fault = |line, index, message: String| {
        text.fault_at(line, index, Diagnostic::error(message).with_help(&help))
    };
    let body = text.lines().skip(header.last_line).skip_while(|line| line.is_blank());
    let drawn = body.clone().filter(|line| !line.is_blank());
    let spaced = drawn.clone().any(|line| line.trimmed().contains(' '));
    let gapped = body.clone().nth(rows).is_some_and(Line::is_blank);
    // One long stream of characters has no rows to blame.
    let in_rows = drawn.clone().any(|line| width(line) == columns) || spaced;

    let (mut cells, mut in_gap) = (0, false);
    for line in body {
        let (frame, row) = (cells / (rows * columns) + 1, cells / columns % rows);
        let length = if in_rows { columns } else { marks(line).count() };
        if line.is_blank() && (row == 0 || !spaced) {
            if in_rows && row > 0 {
                return fault(
                    line,
                    0,
                    format!("frame {frame} ends after {row} of its {rows} rows"),
                );
            }
            in_gap = true;
            continue;
        }
        if in_rows && gapped && row == 0 && frame > 1 && !in_gap {
            return fault(line, 0, format!("frame {} has more than {rows} rows", frame - 1));
        }
        if cells + length > header.cells() {
            return fault(line, 0, format!("there is more here, after the end of frame {frames}"));
        }
        if in_rows && (width(line) > columns || (width(line) < columns && !spaced)) {
            let message = format!(
                "row {} of frame {frame} has {} columns, not {columns}",
                row + 1,
                width(line)
            );
            return fault(line, width(line).min(columns), message);
        }
        (cells, in_gap) = (cells + length, false);
    }
    let frame = (cells / (rows * columns) + 1).min(frames);
    let message = format!("the file ends before frame {frame} of {frames} is complete");
    text.fault_at_offset(usize::MAX, Diagnostic::error(message).with_help(&help))
}
