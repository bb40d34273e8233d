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
mod strip;
pub(crate) mod turning;
mod wedges;

pub use light::Light;
pub use line::is_seen;
pub(crate) use line::towards_eye;

use crate::content::Mask;
use crate::grid::{Area, BitGrid, Cell, Grid, Size};
use reading::{Cells, blank};

const MOST_WORDS: usize = Mask::MAX_SIDE as usize / 64;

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
    /// The part of that which `words` are of. Nothing outside it is seen.
    window: Area,
    /// Where the first row of `window` starts in `words`.
    start: usize,
    words_per_row: usize,
    words: Vec<u64>,
    scratch: scan::Scratch,
}

impl View {
    /// A view in which nothing is seen.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks from `eye` through `mask`. Cells outside `solid`'s size are never seen,
    /// and an eye outside it sees nothing.
    pub fn cast(&mut self, solid: &BitGrid, eye: Cell, mask: &Mask) {
        if !solid.size().contains(eye) {
            self.area = Area::default();
            self.window = Area::default();
            return;
        }
        self.area = mask.area_from(eye);
        let width = mask.size().width;
        let words = match width {
            ..=64 => 1,
            65..=128 => 2,
            _ => MOST_WORDS,
        };
        let needed = words * mask.size().height as usize;
        if self.words.len() < needed {
            self.words.resize(needed, 0);
        }
        self.scratch.make_room(width as usize, needed);

        // Indoors, light seldom gets out of one word of columns, however wide the mask is.
        let skipped = (mask.eye().x - 32).min(width - 64).max(0);
        let fits_one_word = self.cast_in::<1>(solid, eye, mask, skipped);
        if !fits_one_word {
            let cast_whole =
                if words == 2 { Self::cast_in::<2> } else { Self::cast_in::<MOST_WORDS> };
            cast_whole(self, solid, eye, mask, 0);
        }
    }

    /// Whether `cell` is seen.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        let first = self.window.first;
        let (x, y) = (cell.x.wrapping_sub(first.x), cell.y.wrapping_sub(first.y));
        self.window.size.contains(Cell::new(x, y))
            && self.rows()[y as usize * self.words_per_row + x as usize / 64] >> (x % 64) & 1 == 1
    }

    /// The cells that are seen, in reading order. `for_each` goes through them faster than `for`.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        Cells::new(self.rows(), self.words_per_row, self.window.first)
    }

    /// Sets each cell of `seen` in the mask's rectangle to whether it is seen, and leaves the rest.
    /// The more is seen, the more this saves over going through [`cells`](Self::cells).
    pub fn write_to(&self, seen: &mut Grid<bool>) {
        let area = self.area.overlap(seen.size().area());
        let window = self.occupied().overlap(area);
        if window.size.count() == 0 || window.size.width < area.size.width {
            blank(area, seen);
        } else {
            let Size { width, height } = area.size;
            let above = window.first.y - area.first.y;
            let below = height - above - window.size.height;
            blank(Area::new(area.first, Size::new(width, above)), seen);
            blank(Area::new(area.first.offset(0, height - below), Size::new(width, below)), seen);
        }
        let words_per_row = self.words_per_row;
        for word in 0..words_per_row {
            let first = self.window.first.offset(64 * word as i32, 0);
            let whole = Area::new(first, Size::new(64, self.window.size.height));
            let part = whole.overlap(window);
            if part.size.count() > 0 {
                let skipped = whole.local(part.first);
                let words = &self.rows()[skipped.y as usize * words_per_row + word..];
                reading::spread(|y| words[y * words_per_row] >> skipped.x, part, seen);
            }
        }
    }

    /// The window. One that is narrower than the mask is one word wide, and loses its empty sides.
    #[inline]
    fn occupied(&self) -> Area {
        if self.window.size.width == self.area.size.width {
            return self.window;
        }
        let mut columns = 0;
        for word in self.rows() {
            columns |= word;
        }
        let start = columns.trailing_zeros() as i32;
        let width = 64 - columns.leading_zeros() as i32 - start;
        Area::new(self.window.first.offset(start, 0), Size::new(width, self.window.size.height))
    }

    #[inline]
    fn rows(&self) -> &[u64] {
        &self.words[self.start..][..self.window.size.height as usize * self.words_per_row]
    }

    /// Casts in `WORDS` words of columns, after the `skipped` ones. Returns whether they were enough.
    fn cast_in<const WORDS: usize>(
        &mut self,
        solid: &BitGrid,
        eye: Cell,
        mask: &Mask,
        skipped: i32,
    ) -> bool {
        let seen = self.words.as_chunks_mut::<WORDS>().0;
        let Some(rows) = scan::cast(solid, eye, mask, skipped, &mut self.scratch, seen) else {
            return false;
        };
        let size = Size::new(mask.size().width.min(64 * WORDS as i32), rows.end - rows.start);
        self.window = Area::new(self.area.first.offset(skipped, rows.start), size);
        self.start = WORDS * rows.start as usize;
        self.words_per_row = WORDS;
        true
    }
}
