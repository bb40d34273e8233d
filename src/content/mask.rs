use std::ops::Index;

use super::glyph;
use crate::files::{Diagnostic, Diagnostics, Faults, Line, Text};
use crate::grid::{Area, BitGrid, Cell, Facing, Size};

/// The shape of a field of view: which cells round the viewer can be seen when nothing is in the way.
///
/// ```
/// use duskcast::{content::Mask, grid::Cell};
///
/// let mask = Mask::parse("00_\n@__\n00_")?;
/// assert_eq!(mask.eye(), Cell::new(0, 1));
/// assert!(mask.covers(2, -1) && !mask.covers(1, -1));
/// # Ok::<(), duskcast::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask {
    cells: BitGrid,
    /// The offsets drawn as `*`, in reading order.
    burning: Vec<Cell>,
    eye: Cell,
}

impl Mask {
    /// The most columns or rows that a mask can have.
    pub(crate) const MAX_SIDE: i32 = 1024;

    /// Reads the text of a mask file: `_` is in view, `0` is not, and one `@` is the viewer.
    /// `*` is in view too, and burns where the mask is a lamp's.
    pub fn parse(text: &str) -> Result<Self, Diagnostics> {
        Self::read(&Text::new("mask", text))
    }

    /// All-round sight, to so many columns and rows from the viewer. Each is held to 0..=511.
    pub fn ellipse(columns: i32, rows: i32) -> Self {
        let [columns, rows] = [columns, rows].map(|reach| reach.clamp(0, (Self::MAX_SIDE - 1) / 2));
        let size = Size::new(2 * columns + 1, 2 * rows + 1);
        let square = |n: i32| i64::from(n).pow(2);
        let (across, down) = (square(size.width), square(size.height));
        let inside = |cell: Cell| {
            square(2 * (cell.x - columns)) * down + square(2 * (cell.y - rows)) * across
                <= across * down
        };
        let cells = BitGrid::from_fn(size, inside);
        Self { cells, burning: Vec::new(), eye: Cell::new(columns, rows) }
    }

    /// Its width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.cells.size()
    }

    /// Where the `@` stands in it.
    #[inline]
    pub fn eye(&self) -> Cell {
        self.eye
    }

    /// Whether it takes in the cell `dx` columns right and `dy` rows down from the viewer.
    #[inline]
    pub fn covers(&self, dx: i32, dy: i32) -> bool {
        self.cells.contains(self.eye.offset(dx, dy))
    }

    /// The part of a map that it lies over when the viewer is at `eye`.
    #[inline]
    pub fn area_from(&self, eye: Cell) -> Area {
        Area::new(eye.offset(-self.eye.x, -self.eye.y), self.size())
    }

    /// The mask of `size` with the viewer at `eye` that covers the offsets for which `covers` holds.
    pub(crate) fn from_fn(size: Size, eye: Cell, covers: impl Fn(i32, i32) -> bool) -> Self {
        Self {
            cells: BitGrid::from_fn(size, |cell| {
                cell == eye || covers(cell.x - eye.x, cell.y - eye.y)
            }),
            burning: Vec::new(),
            eye,
        }
    }

    /// Whether the cell at this offset from the viewer is drawn as `*`.
    pub fn burns(&self, dx: i32, dy: i32) -> bool {
        self.burning.binary_search_by_key(&(dy, dx), |offset| (offset.y, offset.x)).is_ok()
    }

    #[inline]
    pub(crate) fn can_burn(&self) -> bool {
        !self.burning.is_empty()
    }

    /// This, with `*` on those of its cells for which `burns` holds.
    pub(crate) fn burning_where(self, burns: impl Fn(i32, i32) -> bool) -> Self {
        let is_hot = |offset: &Cell| *offset != Cell::new(0, 0) && burns(offset.x, offset.y);
        Self { burning: self.offsets().filter(is_hot).collect(), ..self }
    }

    /// The character that a file has for this offset from the viewer.
    pub(crate) fn ink(&self, dx: i32, dy: i32) -> char {
        match (dx, dy) {
            (0, 0) => '@',
            _ if self.burns(dx, dy) => '*',
            _ if self.covers(dx, dy) => '_',
            _ => '0',
        }
    }

    /// The same shape with no empty margin, which is quicker to cast.
    pub(crate) fn trimmed(&self) -> Self {
        let origin = Cell::new(0, 0);
        let shape = self.offsets().fold(Area::spanning(origin, origin), Area::including);
        let trimmed = Self::from_fn(shape.size, shape.local(origin), |x, y| self.covers(x, y));
        Self { burning: self.burning.clone(), ..trimmed }
    }

    /// The offsets that it covers.
    pub(crate) fn offsets(&self) -> impl Iterator<Item = Cell> {
        self.cells.cells().map(|cell| cell.offset(-self.eye.x, -self.eye.y))
    }

    /// The cells in view, the viewer's included.
    #[inline]
    pub(crate) fn cells(&self) -> &BitGrid {
        &self.cells
    }

    pub(crate) fn read(text: &Text) -> Result<Self, Diagnostics> {
        let rows: Vec<_> = text
            .lines()
            .filter(|line| !line.is_blank())
            .take(Self::MAX_SIDE as usize + 1)
            .collect();
        let size = measure(text, &rows)?;
        let faults = Faults::new(text);
        let mut cells = BitGrid::new(size);
        let mut burning = Vec::new();
        let mut eye: Option<(Cell, usize)> = None;
        for (y, &line) in rows.iter().enumerate() {
            for (x, c) in line.trimmed().chars().enumerate() {
                let cell = Cell::new(x as i32, y as i32);
                cells.set(cell, c != '0');
                match (c, eye) {
                    ('_' | '0', _) => {}
                    ('*', _) => burning.push(cell),
                    ('@', None) => eye = Some((cell, line.number)),
                    ('@', Some((first, number))) => {
                        faults.at(line, x, second_eye(number, first.x + 1))
                    }
                    _ => faults.at(line, x, stray(c)),
                }
            }
            let width = line.trimmed().chars().count();
            if width != size.width as usize {
                let fault = Diagnostic::error(format!(
                    "this row has {width} cells, but most have {}",
                    size.width
                ));
                faults.at(
                    line,
                    width.min(size.width as usize),
                    fault.with_help("make every row as long, filling out with '0'"),
                );
            }
        }
        if !rows.iter().any(|line| line.text.contains('@')) {
            faults.at(
                rows[0],
                0,
                Diagnostic::error("this mask has no '@'")
                    .with_help("write one '@' where the viewer stands"),
            );
        }
        faults.finish()?;
        let (eye, _) = eye.unwrap_or_default();
        let burning = burning.into_iter().map(|cell| cell.offset(-eye.x, -eye.y)).collect();
        Ok(Self { cells, burning, eye })
    }
}

/// The width is that of most rows, so that the odd row out takes the blame.
fn measure(text: &Text, rows: &[Line<'_>]) -> Result<Size, Diagnostic> {
    let most = Mask::MAX_SIDE as usize;
    let widths: Vec<_> = rows.iter().map(|line| line.trimmed().chars().count()).collect();
    if let Some(y) = (0..rows.len()).find(|&y| y >= most || widths[y] > most) {
        let fault =
            Diagnostic::error(format!("this mask is larger than the limit of {most}x{most}"));
        return Err(text.fault_at(rows[y], if y >= most { 0 } else { most }, fault));
    }
    match widths
        .iter()
        .rev()
        .max_by_key(|&width| widths.iter().filter(|&other| other == width).count())
    {
        Some(&width) => Ok(Size::new(width as i32, rows.len() as i32)),
        None => {
            let help = "draw rows of '_' (in view) and '0' (not), with one '@' for the viewer";
            Err(text.fault_at_offset(0, Diagnostic::error("this mask is empty").with_help(help)))
        }
    }
}

fn second_eye(line: usize, column: i32) -> Diagnostic {
    Diagnostic::error(format!(
        "this mask has a second '@'; the first is at line {line}, column {column}"
    ))
    .with_help("keep one '@' for the viewer, and write '_' for the other")
}

fn stray(c: char) -> Diagnostic {
    glyph::refusal(c).unwrap_or_else(|| {
        Diagnostic::error(format!("a mask cannot hold {c:?}"))
            .with_help("write '_' for in view, '0' for not, and one '@' for the viewer")
    })
}

/// A mask for each facing. Index it with a [`Facing`].
///
/// ```
/// use duskcast::{content::Content, grid::Facing};
///
/// let masks = Content::built_in().masks()?;
/// assert!(masks[Facing::Right].covers(10, 0) && !masks[Facing::Left].covers(10, 0));
/// # Ok::<(), duskcast::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Masks(Vec<Mask>);

impl Masks {
    /// The masks that `mask` gives for each facing.
    pub fn from_fn(mask: impl FnMut(Facing) -> Mask) -> Self {
        Self(Facing::ALL.map(mask).into())
    }

    /// All eight, or the faults of all that are broken.
    pub(crate) fn load(
        mut mask: impl FnMut(Facing) -> Result<Mask, Diagnostics>,
    ) -> Result<Self, Diagnostics> {
        let mut masks = Ok(Vec::new());
        for facing in Facing::ALL {
            masks = Diagnostics::both(masks, mask(facing)).map(|(mut masks, mask)| {
                masks.push(mask);
                masks
            });
        }
        masks.map(Self)
    }
}

impl Index<Facing> for Masks {
    type Output = Mask;

    #[inline]
    fn index(&self, facing: Facing) -> &Mask {
        &self.0[facing as usize]
    }
}
