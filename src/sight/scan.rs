//! One cast: the eye's own row, then the rows above it and the rows below.
//!
//! It works in a window of the mask, as wide as a [`Row`]. Columns are the window's.

use std::ops::Range;

use super::row::Row;
use super::strip::Strip;
use super::wedges::{Half, Line, Wedge};
use crate::content::Mask;
use crate::grid::{BitGrid, Cell};

/// Kept between casts for its memory.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    wedges: Vec<Wedge>,
    lines: Vec<u64>,
}

impl Scratch {
    /// For a mask of so many columns, and so many words in all.
    #[inline]
    pub fn make_room(&mut self, width: usize, words: usize) {
        // Shadows a column wide part the wedges, so only a few to a column can be waiting.
        self.wedges.clear();
        self.wedges.reserve(8 * width);
        if self.lines.len() < 2 * words {
            self.lines.resize(2 * words, 0);
        }
    }
}

/// Writes what is seen into `seen`, a row for each of the mask's, and returns the rows written.
/// The window leaves out the mask's first `skipped` columns. `None` if light gets out of it.
pub fn cast<const WORDS: usize>(
    solid: &BitGrid,
    at: Cell,
    mask: &Mask,
    skipped: i32,
    scratch: &mut Scratch,
    seen: &mut [[u64; WORDS]],
) -> Option<Range<i32>> {
    let eye = mask.eye().offset(-skipped, 0);
    let origin = i64::from(eye.x);
    let first_x = at.x - eye.x;
    let width = mask.size().width - skipped;
    let on_both = (-first_x).max(0)..width.min(solid.size().width - first_x);
    let inside = Row::span(on_both.start.into(), on_both.end.into());
    let outer = |x: i64, goes_on: bool| if goes_on { Row::span(x, x + 1) } else { Row::EMPTY };
    let last = Row::<WORDS>::WIDTH - 1;
    let rim = outer(0, skipped > 0) | outer(last, i64::from(width) > last + 1);
    let ground = Strip::new(solid, Cell::new(first_x, at.y));
    let shape = Strip::new(mask.cells(), Cell::new(skipped, eye.y));

    // In the eye's own row, light runs to the nearest wall on each side.
    let leftward = Row::before(origin + 1);
    let rightward = !Row::before(origin);
    let walls = !inside | ground.row();
    let gap = (walls & !rightward).end()..(walls & !leftward).first();
    let lit_beside = Row::span(gap.start, gap.end);
    if !(lit_beside & rim).is_empty() {
        return None;
    }
    seen[eye.y as usize] = (lit_beside.widened() & inside & shape.row()).0;

    let lines: &mut [Line<WORDS>] = scratch.lines.as_chunks_mut().0.as_chunks_mut().0;
    let above = eye.y.min(at.y);
    let below = (mask.size().height - eye.y).min(solid.size().height - at.y) - 1;
    let mut reached = [0; 2];
    for (side, (direction, rows)) in [(-1, above), (1, below)].into_iter().enumerate() {
        let lines = &mut lines[..=rows as usize];
        let half = Half { ground: ground.going(direction), inside, rim, origin, lines, begun: 1 };
        let lines = half.follow(gap.clone(), &mut scratch.wedges)?;
        reached[side] = lines.len() as i32;

        // A wall is lit by clear floor beside it, before it, or diagonally before it.
        let mut shape = shape.going(direction);
        let mut lit_before = lit_beside;
        let mut y = i64::from(eye.y);
        for line in lines {
            let (walls, clear) = (Row(line[0]), Row(line[1]));
            let lit = clear & !walls;
            let near = lit | lit_before;
            let outward = (near & rightward).moved_right() | (near & leftward).moved_left();
            let shown = clear | walls & (lit_before | outward);
            y += direction;
            seen[y as usize] = (shown & inside & shape.next_row()).0;
            lit_before = lit;
        }
    }
    Some(eye.y - reached[0]..eye.y + reached[1] + 1)
}
