//! Follows each wedge of light away from the eye, until walls have closed it, to find what is clear.
//!
//! The rows above the eye are taken as a mirror image of those below, so `depth` counts away from it.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::edge::Edge;
use super::row::Row;
use super::strip::Strip;
use crate::content::Mask;

/// The light between two edges, as it comes to the row at `depth`.
#[derive(Clone, Copy, Debug)]
pub struct Wedge {
    left: Edge,
    right: Edge,
    depth: usize,
}

/// A row's walls, and the cells of it that have been found clear.
pub type Line<const WORDS: usize> = [[u64; WORDS]; 2];

/// The rows on one side of the eye.
pub struct Half<'a, const WORDS: usize> {
    /// At the last row that has been begun.
    pub ground: Strip<'a>,
    /// The columns that are on both the mask and the map. Light that leaves them never comes back,
    /// so all the rest count as walls.
    pub inside: Row<WORDS>,
    /// The outermost columns, where the mask goes on beyond them.
    pub rim: Row<WORDS>,
    /// The eye's column.
    pub origin: i64,
    /// By depth. Those from `begun` on are stale, so a row that no light comes to costs nothing.
    pub lines: &'a mut [Line<WORDS>],
    pub begun: usize,
}

impl<'a, const WORDS: usize> Half<'a, WORDS> {
    /// Follows the light from the `gap` in the eye's own row. Returns the rows in which anything
    /// may be seen, or `None` if light gets to the rim.
    #[inline]
    pub fn follow(mut self, gap: Range<i64>, open: &mut Vec<Wedge>) -> Option<&'a [Line<WORDS>]> {
        open.clear();
        open.push(self.run_straight(gap));
        while let Some(wedge) = open.pop() {
            if let Some(wedge) = self.run_to_wall(wedge) {
                self.split(wedge, open)?;
            }
        }
        // The last floor that is lit shows the walls behind it.
        let [walls, clear] = self.lines[self.begun - 1];
        if !(Row(clear) & !Row(walls)).is_empty() {
            self.line(self.begun);
        }
        Some(&self.lines[1..self.begun])
    }

    /// Light fills each row that has the same gap as the eye's, as in a room or a corridor.
    #[inline]
    fn run_straight(&mut self, gap: Range<i64>) -> Wedge {
        let floor = Row::span(gap.start, gap.end);
        let mut depth = 1;
        while let Some([walls, clear]) = self.line(depth)
            && !Row(*walls) & floor.widened() == floor
        {
            *clear = floor.0;
            depth += 1;
        }
        let [left, right] = Edge::of_gap(gap.start - self.origin, gap.end - self.origin, depth - 1);
        Wedge { left, right, depth }
    }

    /// Takes a wedge on to the first row in which it touches a wall, or either end of the row.
    #[inline]
    fn run_to_wall(&mut self, mut wedge: Wedge) -> Option<Wedge> {
        loop {
            let left = wedge.left.across(wedge.depth, self.origin);
            let right = wedge.right.across(wedge.depth, self.origin);
            let [walls, clear] = self.line(wedge.depth)?;
            let touched = Row::span(left.first_column(), right.last_column() + 1);
            if !(touched & (Row(*walls) | Row::ENDS)).is_empty() {
                return Some(wedge);
            }
            *clear = (Row(*clear) | Row::span(left.next_centre(), right.next_centre())).0;
            wedge.depth += 1;
        }
    }

    /// Sends a wedge through the gaps of its row, and adds the light that gets past to `open`.
    #[inline]
    fn split(&mut self, wedge: Wedge, open: &mut Vec<Wedge>) -> Option<()> {
        let Self { origin, rim, .. } = *self;
        // This changes neither, but saves checking each look-up that follows.
        let origin = origin.rem_euclid(Mask::MAX_SIDE.into());
        let depth = wedge.depth % Mask::MAX_SIDE as usize;
        let left = wedge.left.across(depth, origin);
        let right = wedge.right.across(depth, origin);
        let [walls, clear] = &mut self.lines[depth];
        let walls = Row(*walls);
        let touched_rim = rim & Row::span(left.first_column(), right.last_column() + 1);

        // Only where the light is flatter than a diagonal can a wall hide cells of its own row.
        let mut unhidden = Row::span(origin + 1 - depth as i64, origin + depth as i64);
        let mut entered = Row::span(left.entry(), right.entry() + 1) & !walls;
        while !entered.is_empty() {
            let passed = Row::before(entered.first());
            let (start, end) = ((walls & passed).end(), (walls & !passed).first());
            entered = entered & !Row::before(end);
            if !touched_rim.is_empty() && !(touched_rim & Row::span(start, end)).is_empty() {
                return None;
            }

            let [after, before] = Edge::of_gap(start - origin, end - origin, depth);
            let (left, right) = (wedge.left.max(after), wedge.right.min(before));
            if left < right {
                open.push(Wedge { left, right, depth: depth + 1 });
            }

            // A wall hides only what is farther out than itself.
            let from = after.across(depth, origin).next_centre();
            let to = before.across(depth, origin).next_centre();
            let from = select_unpredictable(start > origin, from, start - 1);
            let to = select_unpredictable(end <= origin, to, end + 1);
            unhidden = unhidden | Row::span(from, to);
        }
        *clear = (Row(*clear) | Row::span(left.next_centre(), right.next_centre()) & unhidden).0;
        Some(())
    }

    /// `None` past the last row.
    #[inline]
    fn line(&mut self, depth: usize) -> Option<&mut Line<WORDS>> {
        let line = self.lines.get_mut(depth)?;
        if depth == self.begun {
            *line = [(!self.inside | self.ground.next_row()).0, [0; WORDS]];
            self.begun += 1;
        }
        Some(line)
    }
}
