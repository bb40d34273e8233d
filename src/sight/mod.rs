//! What can be seen from a cell.
//!
//! The eye is the centre point of the viewer's cell. Each solid cell is a closed square, and its
//! shadow is the wedge behind it between the lines from the eye through its outermost corner
//! points. A cell whose centre is in no shadow is *clear*.
//!
//! - A cell that is not solid is seen when it is clear.
//! - A solid cell is seen when it is clear, or when a neighbour towards the eye is clear and not solid.
//! - The mask is applied last, and the eye's own cell is always seen.
//!
//! The rule is exact and, masks aside, symmetric between cells that are not solid.

mod edge;
mod light;
mod line;
mod reading;
mod row;
mod scan;
pub(crate) mod turning;

use std::ops::Range;

pub use light::Light;
pub use line::is_seen;
pub(crate) use line::towards_eye;

use crate::content::Mask;
use crate::grid::{Area, BitGrid, Cell, Grid};
use reading::Cells;
use row::Row;

/// A field of view. Keep one and cast it again: it allocates only on meeting a larger mask.
///
/// ```
/// use duskcast::{content::Mask, grid::{BitGrid, Cell, Size}, sight::View};
///
/// let mut solid = BitGrid::new(Size::new(9, 3));
/// solid.set(Cell::new(3, 1), true);
///
/// let mut view = View::new();
/// view.cast(&solid, Cell::new(1, 1), &Mask::ellipse(8, 4));
/// assert!(view.contains(Cell::new(3, 1)));
/// assert!(!view.contains(Cell::new(4, 1)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct View {
    /// Where the mask lies on the map.
    area: Area,
    /// The rows of `area` that the last cast wrote. The rest hold stale bits, which saves clearing them.
    rows: Range<i32>,
    words_per_row: usize,
    words: Vec<u64>,
    wedges: scan::Wedges,
}

impl View {
    /// A view in which nothing is seen.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks from `eye` through `mask`. Cells outside `solid`'s size are never seen,
    /// and an eye outside it sees nothing.
    pub fn cast(&mut self, solid: &BitGrid, eye: Cell, mask: &Mask) {
        self.rows = 0..0;
        if !solid.size().contains(eye) {
            self.area = Area::default();
            return;
        }
        self.area = mask.area_from(eye);
        match mask.size().width {
            ..=64 => self.cast_in::<1>(solid, eye, mask),
            65..=128 => self.cast_in::<2>(solid, eye, mask),
            _ => self.cast_in::<{ Mask::MAX_SIDE as usize / 64 }>(solid, eye, mask),
        }
    }

    /// Whether `cell` is seen.
    pub fn contains(&self, cell: Cell) -> bool {
        let (x, y) =
            (cell.x.wrapping_sub(self.area.first.x), cell.y.wrapping_sub(self.area.first.y));
        self.rows.contains(&y)
            && (0..self.area.size.width).contains(&x)
            && self.row(y)[x as usize / 64] >> (x % 64) & 1 == 1
    }

    /// The cells that are seen, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let [start, end] =
            [self.rows.start, self.rows.end].map(|y| y as usize * self.words_per_row);
        let first = self.area.first.offset(0, self.rows.start);
        Cells::new(&self.words[start..end], self.words_per_row, first)
    }

    /// Sets each cell of `seen` in the mask's rectangle to whether it is seen, and leaves the rest.
    /// The more is seen, the more this saves over going through [`cells`](Self::cells).
    pub fn write_to(&self, seen: &mut Grid<bool>) {
        let area = self.area.overlap(seen.size().area());
        if area.size.count() == 0 {
            return;
        }
        let skipped = area.first.x - self.area.first.x;
        for y in area.first.y..area.first.y + area.size.height {
            let cells = &mut seen.row_mut(y)[area.first.x as usize..][..area.size.width as usize];
            let mask_y = y - self.area.first.y;
            if !self.rows.contains(&mask_y) {
                cells.fill(false);
                continue;
            }
            for (index, part) in cells.chunks_mut(64).enumerate() {
                let Row([word]) = Row::cut_from(self.row(mask_y), skipped + 64 * index as i32);
                reading::spread(word, part);
            }
        }
    }

    fn row(&self, y: i32) -> &[u64] {
        &self.words[y as usize * self.words_per_row..][..self.words_per_row]
    }

    fn cast_in<const WORDS: usize>(&mut self, solid: &BitGrid, eye: Cell, mask: &Mask) {
        let needed = WORDS * mask.size().height as usize;
        if self.words.len() < needed {
            self.words.resize(needed, 0);
        }
        self.words_per_row = WORDS;
        self.rows =
            scan::cast::<WORDS>(solid, eye, mask, &mut self.wedges, self.words.as_chunks_mut().0);
    }
}
