//! Scans row by row away from the eye, keeping the wedges of light that are still open.
//!
//! The half above the eye is scanned as a mirror image of the half below, so `depth` and the
//! `y` of every point count away from the eye.

use std::ops::Range;

use super::edge::Edge;
use super::row::Row;
use crate::content::Mask;
use crate::grid::{BitGrid, Cell, Point};

/// The light between two edges.
#[derive(Clone, Copy, Debug, Default)]
struct Wedge {
    left: Edge,
    right: Edge,
}

/// The open wedges of this row and of the next, kept between casts for their memory.
#[derive(Clone, Debug, Default)]
pub struct Wedges([Vec<Wedge>; 2]);

/// The wedges that get through a row.
struct Passed<'a> {
    wedges: &'a mut [Wedge],
    count: usize,
}

impl Passed<'_> {
    /// Keeps the wedge unless it has closed. That is hard to predict, so there is no branch on it.
    #[inline]
    fn offer(&mut self, left: Edge, right: Edge) {
        self.wedges[self.count] = Wedge { left, right };
        self.count += usize::from(left < right);
    }
}

/// What every row of one cast shares. Columns are the mask's.
struct Scan<'a, const WORDS: usize> {
    solid: &'a BitGrid,
    mask: &'a Mask,
    /// The map cell under the mask's top left.
    first: Cell,
    eye: Cell,
    on_map: Row<WORDS>,
    /// The eye's column with all that is left of it, and with all that is right of it.
    leftward: Row<WORDS>,
    rightward: Row<WORDS>,
}

/// Writes what is seen into `seen`, a row for each of the mask's, and returns the rows written.
pub fn cast<const WORDS: usize>(
    solid: &BitGrid,
    at: Cell,
    mask: &Mask,
    wedges: &mut Wedges,
    seen: &mut [[u64; WORDS]],
) -> Range<i32> {
    let first = mask.area_from(at).first;
    let eye = mask.eye();
    let size = mask.size();
    let scan = Scan::<WORDS> {
        solid,
        mask,
        first,
        eye,
        on_map: Row::span(-first.x, solid.size().width - 1 - first.x),
        leftward: Row::before(eye.x + 1),
        rightward: !Row::before(eye.x),
    };
    for list in &mut wedges.0 {
        // A shadow at least a column wide parts any two wedges, and the outermost may be off the mask.
        list.resize(list.len().max(size.width as usize + 8), Wedge::default());
    }

    // In the eye's own row, light runs to the nearest wall on each side.
    let walls = scan.walls(eye.y) & !(scan.leftward & scan.rightward);
    let left_wall = (walls & scan.leftward).last().unwrap_or(-1);
    let right_wall = (walls & scan.rightward).pop_first().unwrap_or(size.width).min(size.width);
    seen[eye.y as usize] = scan.masked(Row::span(left_wall, right_wall), eye.y);
    let floor = Row::span(left_wall + 1, right_wall - 1);
    let light = Wedge {
        left: Edge::right_of(Point { x: left_wall + 1 - eye.x, y: 1 }),
        right: Edge::left_of(Point { x: right_wall - eye.x, y: 1 }),
    };

    let above = scan.half(-1, eye.y.min(at.y), light, floor, wedges, seen);
    let below = scan.half(
        1,
        (size.height - eye.y).min(solid.size().height - at.y) - 1,
        light,
        floor,
        wedges,
        seen,
    );
    eye.y - above..eye.y + below + 1
}

impl<const WORDS: usize> Scan<'_, WORDS> {
    /// Scans up to `rows` rows in `direction`, and returns how many it took for the light to end.
    #[inline]
    fn half(
        &self,
        direction: i32,
        rows: i32,
        light: Wedge,
        mut lit_floor: Row<WORDS>,
        wedges: &mut Wedges,
        seen: &mut [[u64; WORDS]],
    ) -> i32 {
        let [open, next] = &mut wedges.0;
        let mut open = Passed { wedges: open, count: 0 };
        let mut next = Passed { wedges: next, count: 0 };
        open.offer(light.left, light.right);
        for depth in 1..=rows {
            let y = self.eye.y + direction * depth;
            let walls = self.walls(y);
            next.count = 0;
            let clear = open.wedges[..open.count].iter().fold(Row::EMPTY, |clear, &wedge| {
                clear | self.pass(wedge, depth, walls, &mut next)
            });

            // A wall is lit by clear floor beside it, before it, or diagonally before it.
            let floor = clear & !walls;
            let near = floor | lit_floor;
            let outward =
                (near & self.rightward).moved_right() | (near & self.leftward).moved_left();
            seen[y as usize] = self.masked(clear | walls & (lit_floor | outward), y);

            if next.count == 0 && floor.is_empty() {
                return depth;
            }
            lit_floor = floor;
            std::mem::swap(&mut open, &mut next);
        }
        rows
    }

    /// Sends one wedge through a row. Returns the clear cells, and pushes the light that gets past.
    #[inline]
    fn pass(
        &self,
        wedge: Wedge,
        depth: i32,
        walls: Row<WORDS>,
        next: &mut Passed<'_>,
    ) -> Row<WORDS> {
        let origin = self.eye.x;
        let span = |first: i32, last: i32| Row::<WORDS>::span(origin + first, origin + last);
        let mut clear =
            span(wedge.left.last_centre_before(depth) + 1, wedge.right.last_centre_before(depth));
        let struck = walls & span(wedge.left.first_column(depth), wedge.right.last_column(depth));

        let mut left = wedge.left;
        let mut starts = struck & !struck.moved_right();
        let mut ends = struck & !struck.moved_left();
        while let (Some(start), Some(end)) = (starts.pop_first(), ends.pop_first()) {
            // The outermost corner points of this run of walls, as the eye sees them.
            let (start, end) = (start - origin, end - origin);
            let before = Edge::left_of(Point { x: start, y: depth + i32::from(start > 0) });
            let after = Edge::right_of(Point { x: end + 1, y: depth + i32::from(end < 0) });
            next.offer(left, before);
            left = after;

            // Where the light is flatter than a diagonal, a wall also hides cells of its own row.
            let hidden_right = span((start + 1).max(depth), after.last_centre_before(depth));
            let hidden_left = span(before.last_centre_before(depth) + 1, (end - 1).min(-depth));
            clear = clear & !(hidden_right | hidden_left);
        }
        // Light that has left the mask to either side never comes back.
        let (first, last) = (left.first_column(depth), wedge.right.last_column(depth));
        let is_on_mask = (origin + first < self.mask.size().width) & (origin + last >= 0);
        next.offer(left, if is_on_mask { wedge.right } else { left });
        clear
    }

    #[inline]
    fn walls(&self, y: i32) -> Row<WORDS> {
        Row::cut_from(self.solid.row(self.first.y + y), self.first.x)
    }

    #[inline]
    fn masked(&self, row: Row<WORDS>, y: i32) -> [u64; WORDS] {
        (row & self.on_map & Row::cut_from(self.mask.cells().row(y), 0)).0
    }
}
