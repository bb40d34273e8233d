//! Whether an animation's header has the counts that its frames were drawn to.
//!
//! Many files can be cut up by a wrong count with nothing left over, and then play sheared. The
//! blank lines between frames, and the width of the rows, show what was meant.

use std::fmt;

use super::layout::{MAX_GAP, MAX_SIDE, marks, width};
use crate::english::counted;
use crate::files::{Diagnostic, Line, Text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Counts {
    pub frames: usize,
    pub rows: usize,
    pub columns: usize,
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let frames = counted(self.frames, "frame");
        write!(
            f,
            "{frames} of {} and {}",
            counted(self.rows, "row"),
            counted(self.columns, "column")
        )
    }
}

/// Whether a line of a file has anything on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fill {
    Blank,
    Drawn,
}

impl Fill {
    fn of(line: Line<'_>) -> Self {
        if line.is_blank() { Self::Blank } else { Self::Drawn }
    }

    fn is_drawn(&self) -> bool {
        *self == Self::Drawn
    }
}

/// Points at the first number of the header that is not the `likely` one.
pub fn fault(text: &Text, stated: Counts, likely: Counts) -> Diagnostic {
    let pairs = [(stated.frames, likely.frames), (stated.rows, likely.rows)];
    let wrong = pairs.iter().take_while(|(stated, likely)| stated == likely).count();
    let number = text.as_str().split_whitespace().nth(wrong).unwrap_or(text.as_str());
    let Counts { frames, rows, columns } = likely;
    let fault = Diagnostic::error(format!(
        "the header promises {stated}, but this looks like {likely}"
    ))
    .with_help(format!(
        "write {frames}, {rows} and {columns}; or, if the header is right, put one line to a \
             row and one empty line between frames"
    ));
    text.fault_at_offset(text.span(number).start, fault)
}

/// The counts of a file that its header does not fit, if its lines suggest any.
pub fn likely<'a>(body: impl Iterator<Item = Line<'a>> + Clone, stated: Counts) -> Option<Counts> {
    let columns = body.clone().map(width).max().filter(|&widest| widest <= MAX_SIDE)?;
    let drawn = Drawn::of(body.skip_while(|line| line.is_blank()));
    let used = drawn.used();
    let likely = match blocks(drawn.lines.iter().copied()) {
        Some((frames @ 2.., rows)) => Counts { frames, rows, columns },
        Some(_) if used.is_multiple_of(stated.rows) => {
            Counts { frames: used / stated.rows, columns, ..stated }
        }
        Some(_) if used.is_multiple_of(stated.frames) => {
            Counts { rows: used / stated.frames, columns, ..stated }
        }
        Some(_) => return None,
        // With frames of uneven height, a row of the wrong width is as likely a slip of its own.
        None => drawn.other_counts(0, stated).next()?.0,
    };
    (likely != stated).then_some(likely)
}

/// The counts that a file was drawn to, if it has the right number of characters only by chance.
pub fn against_packed<'a>(
    body: impl Iterator<Item = Line<'a>> + Clone,
    stated: Counts,
) -> Option<Counts> {
    let drawn = || body.clone().filter(|line| !line.is_blank());
    let widest = drawn().map(width).max()?;
    if drawn().any(|line| line.trimmed().contains(' ')) {
        // Either these are rows with real spaces, or the spaces only part a packed file's cells.
        let is_spaced_out = drawn().all(|line| marks(line).count() == stated.columns);
        let has_the_frames = |likely: &Counts| {
            Counts { columns: stated.columns, ..*likely } == stated && stated.frames > 1
        };
        let is_meant =
            |it: &Counts| widest == stated.columns || (has_the_frames(it) && !is_spaced_out);
        return likely(body.clone(), stated).filter(is_meant);
    }
    let (frames, rows) = blocks(body.clone().map(Fill::of))?;
    if drawn().any(|line| width(line) != widest) {
        // Either these are rows that stop short, or each frame is wrapped like a paragraph.
        let lines: Vec<_> = body.collect();
        let mut groups = lines.split(|line| line.is_blank()).filter(|group| !group.is_empty());
        let is_wrapped = groups.all(|group| {
            let cells: usize = group.iter().map(|&line| width(line)).sum();
            cells == stated.rows * stated.columns && width(group[0]) == widest
        });
        let likely = Counts { frames, rows, columns: widest };
        return (frames > 1 && rows > 1 && !is_wrapped).then_some(likely);
    }
    let is_swapped = widest == stated.rows && widest != stated.columns && stated.columns > 1;
    let is_misshapen = frames != stated.frames || !widest.is_multiple_of(stated.columns);
    let is_regrouped = frames > 1 && rows > 1 && is_misshapen;
    if is_swapped && frames == 1 {
        return Some(Counts { rows: stated.columns, columns: widest, ..stated });
    }
    (is_swapped || is_regrouped).then_some(Counts { frames, rows, columns: widest })
}

/// The counts of a file whose rows stand in even groups that are not its stated frames.
pub fn against_blocks(lines: impl Iterator<Item = Fill>, stated: Counts) -> Option<Counts> {
    let (frames, rows) = blocks(lines)?;
    Some(Counts { frames, rows, ..stated }).filter(|&it| frames > 1 && rows > 1 && it != stated)
}

/// How many groups of rows there are and their height, if that is the same for all.
fn blocks(lines: impl Iterator<Item = Fill>) -> Option<(usize, usize)> {
    let lines: Vec<_> = lines.collect();
    let mut heights =
        lines.split(|&line| line == Fill::Blank).map(<[_]>::len).filter(|&rows| rows > 0);
    let first = heights.next()?;
    heights.try_fold(1, |count, rows| (rows == first).then_some(count + 1)).map(|n| (n, first))
}

/// One way for frames to lie in a file's lines.
#[derive(Clone, Copy)]
pub struct Spacing {
    /// The blank lines before the first frame.
    pub lead: usize,
    pub rows: usize,
    /// The blank lines between two frames.
    pub gap: usize,
}

impl Spacing {
    pub fn is_row(self, index: usize) -> bool {
        index >= self.lead && (index - self.lead) % self.period() < self.rows
    }

    /// The lines that so many frames take.
    pub fn length(self, frames: usize) -> usize {
        self.lead + frames * self.period() - self.gap
    }

    fn period(self) -> usize {
        self.rows + self.gap
    }
}

/// Which of a file's lines have anything on them.
pub struct Drawn {
    /// Up to the last that has.
    lines: Vec<Fill>,
    /// With the blank ones after that.
    all: usize,
}

impl Drawn {
    pub fn of<'a>(lines: impl Iterator<Item = Line<'a>>) -> Self {
        let mut lines: Vec<_> = lines.map(Fill::of).collect();
        let all = lines.len();
        lines.truncate(lines.iter().rposition(Fill::is_drawn).map_or(0, |last| last + 1));
        Self { lines, all }
    }

    pub fn used(&self) -> usize {
        self.lines.len()
    }

    /// Whether nothing is drawn between frames.
    pub fn fits(&self, spacing: Spacing) -> bool {
        self.lines
            .iter()
            .enumerate()
            .all(|(index, &line)| line == Fill::Blank || spacing.is_row(index))
    }

    /// Whether every frame's picture starts on the same row.
    pub fn lines_up(&self, spacing: Spacing) -> bool {
        let mut tops = self.frames(spacing).map(|rows| rows.iter().position(Fill::is_drawn));
        let first = tops.next();
        tops.all(|top| Some(top) == first)
    }

    /// Better counts than the `stated` ones, if reading by those and `spacing` shows signs of shear.
    pub fn against(&self, spacing: Spacing, stated: Counts) -> Option<Counts> {
        // One blank line after every frame does not come about by chance.
        if spacing.gap == 1 || stated.frames == 1 {
            return None;
        }
        let frames: Vec<_> = self.frames(spacing).collect();
        let cuts_a_picture = frames
            .windows(2)
            .any(|pair| pair[0].ends_with(&[Fill::Drawn]) && pair[1].starts_with(&[Fill::Drawn]));
        let has_an_empty_frame =
            frames.len() < stated.frames || frames.iter().any(|rows| !rows.contains(&Fill::Drawn));
        let ends_early = self.all < spacing.length(stated.frames);
        let is_steady = !has_an_empty_frame && self.lines_up(spacing);

        let mut others = self.other_counts(spacing.lead, stated);
        let better = others.find(|&(_, other)| {
            let is_whole = self.frames(other).all(|rows| rows.contains(&Fill::Drawn));
            let mends_a_break = (cuts_a_picture || has_an_empty_frame) && is_whole && !is_steady;
            let mends_the_end =
                ends_early && self.lines_up(other) && (cuts_a_picture || !is_steady);
            other.period() != spacing.period() && (mends_a_break || mends_the_end)
        });
        better.map(|(counts, _)| counts)
    }

    /// The counts that differ from `stated` in one number, and that leave a gap after every frame.
    fn other_counts(&self, lead: usize, stated: Counts) -> impl Iterator<Item = (Counts, Spacing)> {
        let by_frames = (1..=MAX_GAP).map(move |gap| Spacing { lead, rows: stated.rows, gap });
        let by_rows = (1..=MAX_SIDE).map(move |rows| Spacing { lead, rows, gap: 1 });
        by_frames.chain(by_rows).filter_map(move |spacing| {
            let frames = self.used().saturating_sub(lead).div_ceil(spacing.period());
            let is_one_off = (frames == stated.frames) != (spacing.rows == stated.rows);
            let counts = Counts { frames, rows: spacing.rows, ..stated };
            (frames > 1 && is_one_off && self.fits(spacing)).then_some((counts, spacing))
        })
    }

    /// Each frame's lines, with the gap after it.
    fn frames(&self, spacing: Spacing) -> impl Iterator<Item = &[Fill]> {
        self.lines[spacing.lead.min(self.used())..].chunks(spacing.period())
    }
}
