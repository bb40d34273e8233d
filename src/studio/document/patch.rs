//! Writes grids back into the text that they came from, touching only the cells that changed.
//!
//! Each attempt is read back with the real reader. The first that gives the same grid is kept, and
//! the last resort writes the rows afresh, with the blank that the file had.

use std::collections::HashMap;
use std::ops::Range;

use crate::content::animation::layout::{self, Blanks, Header};
use crate::content::glyph::unblank;
use crate::content::{Map, Materials};
use crate::files::Text;
use crate::grid::Grid;

/// How the rows of a file are written.
#[derive(Clone, Copy)]
struct Spelling {
    blank: char,
    /// Whether `i` is a letter.
    keeps_i: bool,
    /// Whether spaces and line breaks inside a row mean nothing.
    is_packed: bool,
}

impl Spelling {
    const fn with_blank(blank: char) -> Self {
        Self { blank, keeps_i: false, is_packed: false }
    }

    fn read(self, c: char) -> char {
        if c == 'i' && self.keeps_i { c } else { unblank(c) }
    }

    fn write(self, c: char) -> char {
        if c == ' ' { self.blank } else { c }
    }
}

pub fn mask(old: &Text, grid: &Grid<char>) -> Text {
    let spelling = Spelling::with_blank('0');
    let rows: Vec<_> =
        old.lines().filter(|line| !line.is_blank()).map(|line| line.trimmed()).collect();
    if rows.len() == grid.rows().count()
        && rows.first().is_some_and(|row| row.len() == grid.size().width as usize)
    {
        patched(old, rows.iter().map(|row| old.span(row)), grid.rows(), spelling)
    } else {
        old.with(lines(grid, spelling, old.line_end()))
    }
}

pub fn map(old: &Text, grid: &Grid<char>) -> Text {
    let reads_back = |text: &Text| {
        Map::read(text, None, Ok(Materials::default())).is_ok_and(|map| {
            let differing = map.cells().iter().zip(grid.values()).filter(|((_, a), b)| a != b);
            let differences = differing.map(|((cell, _), &c)| (cell, c));
            map.size() == grid.size() && differences.eq(map.start().map(|start| (start, '@')))
        })
    };
    // Trailing spaces add nothing to a map's size, so a blank at its edge may have to be an `i`.
    let spellings = [usual_blank(old), 'i'].map(Spelling::with_blank);
    let in_place = spellings.into_iter().map(|spelling| {
        patched(old, old.lines().map(|line| old.span(line.text)), grid.rows(), spelling)
    });
    let afresh = || old.with(lines(grid, spellings[0], old.line_end()));
    let with_old_rows = || with_old_rows(old, grid, spellings[0]);
    in_place
        .chain(std::iter::once_with(with_old_rows).flatten())
        .chain(std::iter::once_with(|| with_old_rows().map(pinned)).flatten())
        .chain(std::iter::once_with(afresh))
        .find(reads_back)
        .unwrap_or_else(|| pinned(afresh()))
}

/// A map whose last row is filled out, with its last cell as an `i` if that is a space. That one
/// cell holds the map's width and height.
fn pinned(map: Text) -> Text {
    let rows = map.as_str().trim_end_matches(['\r', '\n']);
    match rows.strip_suffix(' ') {
        Some(rest) => map.with(format!("{rest}i{}", &map.as_str()[rows.len()..])),
        None => map,
    }
}

pub fn animation(old: &Text, frames: &[Grid<char>], blanks: Blanks) -> Text {
    let keeps_i = blanks == Blanks::Spaces;
    let spelling =
        Spelling { blank: if keeps_i { ' ' } else { usual_blank(old) }, keeps_i, is_packed: false };
    let size = frames[0].size();
    let in_place = with_old_frames(old, frames, blanks).and_then(|old| {
        let header = Header::read(&old).ok()?;
        let (spans, is_packed) = layout::row_spans(&old, &header);
        let packed = Spelling { blank: 'i', keeps_i, is_packed };
        let spellings = is_packed.then_some(packed).into_iter().chain([spelling]);
        let mut attempts = spellings.map(|spelling| {
            patched(&old, spans.iter().cloned(), frames.iter().flat_map(Grid::rows), spelling)
        });
        attempts.find(|text| {
            layout::read_frames(text, &header, Some(blanks)).is_ok_and(|(read, _)| read == frames)
        })
    });
    in_place.unwrap_or_else(|| {
        let end = old.line_end();
        let body: Vec<_> = frames.iter().map(|frame| lines(frame, spelling, end)).collect();
        old.with(format!(
            "{}{end}{}{end}{}{end}{}",
            frames.len(),
            size.height,
            size.width,
            body.join(end)
        ))
    })
}

/// A map of the old width with rows added or cut, and each row that is left spelled as it was.
fn with_old_rows(old: &Text, grid: &Grid<char>, spelling: Spelling) -> Option<Text> {
    let width = old.lines().map(|line| line.trimmed().chars().count()).max()?;
    (width == grid.size().width as usize).then_some(())?;
    let cells = |row: &str| row.chars().map(unblank).collect::<String>().trim_end().to_owned();
    let known: HashMap<_, _> = old.lines().map(|line| (cells(line.text), line.text)).collect();
    let rows = grid.rows().map(|row| {
        let afresh: String = row.iter().map(|&c| spelling.write(c)).collect();
        known.get(&cells(&afresh)).map_or(afresh, |&row| row.to_owned()) + old.line_end()
    });
    Some(old.with(rows.collect()))
}

/// The old file with as many frames as there are now, if they are of its size. Each takes the text
/// of an old frame that is the same, or else of the one in its place.
fn with_old_frames(old: &Text, frames: &[Grid<char>], blanks: Blanks) -> Option<Text> {
    let header = Header::read(old).ok().filter(|header| header.size() == frames[0].size())?;
    if header.frames == frames.len() {
        return Some(old.clone());
    }
    let (rows, _) = layout::row_spans(old, &header);
    (rows.len() == header.frames * header.rows).then_some(())?;
    let spans: Vec<_> =
        rows.chunks(header.rows).map(|rows| rows[0].start..rows[rows.len() - 1].end).collect();
    let (pictures, _) = layout::read_frames(old, &header, Some(blanks)).ok()?;
    let known: HashMap<_, _> = pictures.iter().map(Grid::values).zip(&spans).collect();
    let source = old.as_str();
    let last = spans.last()?;
    let body = frames.iter().enumerate().map(|(index, frame)| {
        &source[known.get(frame.values()).copied().or(spans.get(index)).unwrap_or(last).clone()]
    });
    let gap = spans
        .get(1)
        .map_or(old.line_end().repeat(2), |next| source[spans[0].end..next.start].to_owned());
    let count = source.split_whitespace().next()?;
    let head = source[..spans[0].start].replacen(count, &frames.len().to_string(), 1);
    Some(old.with(head + body.collect::<Vec<_>>().join(&gap).as_str() + &source[last.end..]))
}

fn usual_blank(text: &Text) -> char {
    let count = |blank| {
        text.lines()
            .map(|line| line.trimmed().bytes().filter(|&byte| byte == blank).count())
            .sum::<usize>()
    };
    if count(b' ') > count(b'i') { ' ' } else { 'i' }
}

fn lines(grid: &Grid<char>, spelling: Spelling, end: &str) -> String {
    grid.rows().flat_map(|row| row.iter().map(|&c| spelling.write(c)).chain(end.chars())).collect()
}

fn patched<'a>(
    old: &Text,
    spans: impl Iterator<Item = Range<usize>>,
    rows: impl Iterator<Item = &'a [char]>,
    spelling: Spelling,
) -> Text {
    let source = old.as_str();
    let mut text = String::with_capacity(source.len());
    let mut copied = 0;
    for (span, row) in spans.zip(rows) {
        text.push_str(&source[copied..span.start]);
        copied = span.end;
        let mut cells = row.iter();
        for was in source[span].chars() {
            let now = if spelling.is_packed && was.is_whitespace() { None } else { cells.next() };
            text.push(
                now.filter(|&&now| now != spelling.read(was))
                    .map_or(was, |&now| spelling.write(now)),
            );
        }
        // A row that stopped short grows only as far as it has to.
        let rest = cells.as_slice();
        let needed = rest.iter().rposition(|&c| c != ' ').map_or(0, |last| last + 1);
        text.extend(rest[..needed].iter().map(|&c| spelling.write(c)));
    }
    text.push_str(&source[copied..]);
    old.with(text)
}
