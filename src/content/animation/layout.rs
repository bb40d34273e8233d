//! The plain animation file: three numbers, then frames, either packed or laid out as lines.

use std::ops::Range;

use serde::Deserialize;

use super::counts::{self, Counts, Drawn, Fill, Spacing};
use crate::content::glyph::{check_line, is_i_a_letter, unblank};
use crate::files::{Diagnostic, Diagnostics, Faults, Line, Text};
use crate::grid::{Grid, Size};

pub const MAX_FRAMES: usize = 10_000;
pub const MAX_SIDE: usize = 1024;
pub const MAX_CELLS: usize = 1 << 25;
/// The most blank lines looked for before the first frame, or between two.
pub(super) const MAX_GAP: usize = 8;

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

#[cfg(feature = "cli")]
impl Blanks {
    /// As the TOML file writes it.
    pub fn name(self) -> &'static str {
        ["i", "spaces"][self as usize]
    }
}

/// Which of its two forms a file has.
enum Layout<'a> {
    Packed,
    /// The line for each row of each frame. Blank rows at the very end may be absent.
    Lines(Vec<Line<'a>>),
}

pub struct Header {
    pub frames: usize,
    pub rows: usize,
    pub columns: usize,
    /// The number of the line that holds the last of the three.
    pub last_line: usize,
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
        let (frames, _) = number("frames", MAX_FRAMES)?;
        let (rows, _) = number("rows", MAX_SIDE)?;
        let (columns, last) = number("columns", MAX_SIDE)?;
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

    fn counts(&self) -> Counts {
        Counts { frames: self.frames, rows: self.rows, columns: self.columns }
    }

    fn cells(&self) -> usize {
        self.frames * self.rows * self.columns
    }
}

/// The frames, and how their blanks are written: as `stated`, or else as the file shows.
pub fn read_frames(
    text: &Text,
    header: &Header,
    stated: Option<Blanks>,
) -> Result<(Vec<Grid<char>>, Blanks), Diagnostics> {
    let body = text.lines().skip(header.last_line);
    let faults = Faults::new(text);
    body.clone()
        .filter(|line| !line.is_blank())
        .take_while(|_| !faults.is_full())
        .for_each(|line| check_line(line, &faults));
    faults.finish()?;

    let layout = Layout::of(text, header, stated)?;
    let blanks = stated.unwrap_or_else(|| layout.blanks());
    let glyph = |c| if c == 'i' && blanks == Blanks::Spaces { c } else { unblank(c) };
    let mut frames = vec![Grid::new(header.size(), ' '); header.frames];
    let rows = frames.iter_mut().flat_map(Grid::rows_mut);
    match layout {
        Layout::Packed => {
            // Pushing the characters is faster than pulling them through a zip.
            let mut cells = rows.flatten();
            let packed = body.flat_map(marks);
            packed.for_each(|c| cells.next().into_iter().for_each(|cell| *cell = glyph(c)));
        }
        Layout::Lines(lines) => {
            for (row, line) in rows.zip(lines) {
                row.iter_mut().zip(line.text.chars()).for_each(|(cell, c)| *cell = glyph(c));
            }
        }
    }
    Ok((frames, blanks))
}

/// How a file's blanks are read when its TOML file does not say.
#[cfg(feature = "cli")]
pub fn blanks_of(text: &Text) -> Option<Blanks> {
    let header = Header::read(text).ok()?;
    // A file that loads only when `i` is a letter must say so.
    Some(Layout::of(text, &header, None).map_or(Blanks::LetterI, |layout| layout.blanks()))
}

/// Whether a file has exactly the characters that its header promises, not counting spaces.
pub fn is_packed(text: &Text, header: &Header) -> bool {
    text.lines().skip(header.last_line).flat_map(marks).count() == header.cells()
}

/// Where each row of each frame lies in a file that loads, and whether it is packed.
pub fn row_spans(text: &Text, header: &Header) -> (Vec<Range<usize>>, bool) {
    if let Ok(Layout::Lines(lines)) = Layout::of(text, header, Some(Blanks::Spaces)) {
        return (lines.iter().map(|line| text.span(line.text)).collect(), false);
    }
    let mut cells = text.lines().skip(header.last_line).flat_map(|line| {
        line.text.matches(|c: char| !c.is_whitespace()).map(|cell| text.span(cell))
    });
    let rows = std::iter::from_fn(|| {
        cells.by_ref().take(header.columns).reduce(|row, cell| row.start..cell.end)
    });
    (rows.collect(), true)
}

impl<'a> Layout<'a> {
    fn of(text: &'a Text, header: &Header, stated: Option<Blanks>) -> Result<Self, Diagnostic> {
        let body = text.lines().skip(header.last_line);
        let miscounted = |likely| counts::fault(text, header.counts(), likely);
        if is_packed(text, header) {
            return match counts::against_packed(body, header.counts()) {
                Some(likely) => Err(miscounted(likely)),
                None => Ok(Self::Packed),
            };
        }
        match laid_out(body, header, stated) {
            Ok(lines) => Ok(Self::Lines(lines)),
            Err(Some(likely)) => Err(miscounted(likely)),
            Err(None) => Err(first_misfit(text, header)),
        }
    }

    fn blanks(&self) -> Blanks {
        match self {
            Self::Lines(lines)
                if lines.iter().any(|line| line.text.contains('i'))
                    && is_i_a_letter(lines.iter().map(|line| line.text)) =>
            {
                Blanks::Spaces
            }
            _ => Blanks::LetterI,
        }
    }
}

/// The characters that count in the packed reading.
pub(super) fn marks(line: Line<'_>) -> impl Iterator<Item = char> + Clone {
    line.text.chars().filter(|c| !c.is_whitespace())
}

pub(super) fn width(line: Line<'_>) -> usize {
    if line.is_blank() { 0 } else { line.trimmed().chars().count() }
}

/// The line for each row of each frame, if the file is laid out that way. If it could be read so
/// only by shearing its frames, the counts that it was drawn to.
fn laid_out<'a>(
    body: impl Iterator<Item = Line<'a>> + Clone,
    header: &Header,
    stated: Option<Blanks>,
) -> Result<Vec<Line<'a>>, Option<Counts>> {
    let Header { frames, rows, columns, .. } = *header;
    let longest = frames * (rows + MAX_GAP) + MAX_GAP;
    if body
        .clone()
        .enumerate()
        .any(|(index, line)| width(line) > if index < longest { columns } else { 0 })
    {
        return Err(None);
    }
    let lines: Vec<_> = body.take(longest).collect();
    if stated != Some(Blanks::Spaces) && is_meant_as_packed(&lines, columns) {
        return Err(None);
    }

    // Rows that still have their trailing spaces cannot be mistaken for the gaps between frames.
    let is_full = |line: &Line<'_>| line.text.chars().count() >= columns;
    let full: Vec<_> = lines.iter().copied().filter(is_full).collect();
    let drawn = |lines: &[Line<'_>]| lines.iter().filter(|line| !line.is_blank()).count();
    let is_exact = full.len() == frames * rows;
    let has_filled_blank_rows = drawn(&full) < full.len();
    if drawn(&full) == drawn(&lines) && (is_exact || has_filled_blank_rows) {
        let fill = |line| if is_full(line) { Fill::Drawn } else { Fill::Blank };
        match counts::against_blocks(lines.iter().map(fill), header.counts()) {
            Some(likely) => return Err(Some(likely)),
            None if is_exact => return Ok(full),
            None => {}
        }
    }

    let drawn = Drawn::of(lines.iter().copied());
    let length = |spacing: Spacing| spacing.length(frames);
    let spacing = (0..=MAX_GAP)
        .flat_map(|lead| (0..=MAX_GAP).map(move |gap| Spacing { lead, rows, gap }))
        .filter(|&it| drawn.used() <= length(it) && length(it) < lines.len() + rows)
        .filter(|&it| drawn.fits(it))
        // Blank margins can fit several ways. People leave at most one line between frames, and none before.
        .min_by_key(|&it| {
            (it.gap > 1, it.lead, length(it) != lines.len(), !drawn.lines_up(it), it.gap)
        })
        .ok_or(None)?;
    if let Some(likely) = drawn.against(spacing, header.counts()) {
        return Err(Some(likely));
    }
    let rows = (0..lines.len().min(length(spacing))).filter(|&index| spacing.is_row(index));
    Ok(rows.map(|index| lines[index]).collect())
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
    let likely = counts::likely(text.lines().skip(header.last_line), header.counts());
    let help = match likely {
        Some(likely) => {
            format!("the header promises {}, but this looks like {likely}", header.counts())
        }
        None => format!("the header promises {}; mend it or the frames", header.counts()),
    };
    let fault = |line, index, message: String| {
        text.fault_at(line, index, Diagnostic::error(message).with_help(&help))
    };
    let body = text.lines().skip(header.last_line).skip_while(|line| line.is_blank());
    let drawn = body.clone().filter(|line| !line.is_blank());
    let spaced = drawn.clone().any(|line| line.trimmed().contains(' '));
    let gapped = body.clone().nth(rows).is_some_and(Line::is_blank);
    // One long stream of characters has no rows to blame.
    let in_rows = drawn.clone().any(|line| width(line) == columns) || spaced;

    let mut cells = 0;
    let mut in_gap = false;
    for line in body {
        let frame = cells / (rows * columns) + 1;
        let row = cells / columns % rows;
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
        cells += length;
        in_gap = false;
    }
    let frame = (cells / (rows * columns) + 1).min(frames);
    let message = format!("the file ends before frame {frame} of {frames} is complete");
    text.fault_at_offset(usize::MAX, Diagnostic::error(message).with_help(&help))
}
