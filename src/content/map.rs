use std::path::{Path, PathBuf};

use super::glyph::{check_line, unblank};
use super::{Material, Materials, Notes, Role, notes};
use crate::files::{self, Diagnostic, Diagnostics, Faults, Text};
use crate::grid::{BitGrid, Cell, Grid, Size};

/// A place to walk: its characters, what they are made of, and its notes.
///
/// ```
/// use duskcast::{content::{Map, Materials}, grid::Cell};
///
/// let map = Map::parse("####\n#@ #\n####", Materials::new(['#'], [' ']))?;
/// assert_eq!(map.start(), Some(Cell::new(1, 1)));
/// assert!(map.solid().contains(Cell::new(0, 0)));
/// # Ok::<(), duskcast::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    path: PathBuf,
    cells: Grid<char>,
    materials: Materials,
    notes: Notes,
    solid: BitGrid,
    walkable: BitGrid,
}

impl Map {
    pub(crate) const MAX_SIDE: i32 = 32_768;
    pub(crate) const MAX_CELLS: usize = 8192 * 8192;

    /// A map of `cells`, in which a blank is a space.
    pub fn new(cells: Grid<char>, materials: Materials) -> Self {
        let cells_that = |test: fn(Material<'_>) -> bool| {
            let ascii: [bool; 128] =
                std::array::from_fn(|code| test(materials.get(code as u8 as char)));
            BitGrid::of(&cells, |&c| {
                ascii.get(c as usize).copied().unwrap_or_else(|| test(materials.get(c)))
            })
        };
        let solid = cells_that(|material| material.solid);
        let walkable = cells_that(|material| material.walkable);
        Self { path: "map".into(), cells, materials, notes: Notes::default(), solid, walkable }
    }

    /// Reads the text of a map file.
    pub fn parse(text: &str, materials: Materials) -> Result<Self, Diagnostics> {
        Self::read(&Text::new("map", text), None, Ok(materials))
    }

    /// The name in its notes, or else its file's.
    pub fn name(&self) -> String {
        self.notes.name.clone().unwrap_or_else(|| files::printable(&files::stem(&self.path)))
    }

    /// Its width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.cells.size()
    }

    /// Its characters. A blank, and the start's `@`, is a space.
    #[inline]
    pub fn cells(&self) -> &Grid<char> {
        &self.cells
    }

    /// Its materials, with the additions of its own legend.
    pub fn materials(&self) -> &Materials {
        &self.materials
    }

    /// What `cell` is made of; `None` outside the map.
    pub fn material(&self, cell: Cell) -> Option<Material<'_>> {
        self.cells.get(cell).map(|&c| self.materials.get(c))
    }

    /// The role of the material at `cell`.
    pub fn role(&self, cell: Cell) -> Option<Role> {
        self.material(cell)?.role
    }

    /// The cells that block light, with every door closed.
    #[inline]
    pub fn solid(&self) -> &BitGrid {
        &self.solid
    }

    /// The cells that can be walked on, every door included.
    #[inline]
    pub fn walkable(&self) -> &BitGrid {
        &self.walkable
    }

    /// The start that the author gave. [`walk::start`](crate::walk::start) finds one for any map.
    pub fn start(&self) -> Option<Cell> {
        self.notes.start
    }

    /// Its signs, items and districts.
    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    /// The file to blame in a diagnostic.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// `materials` may have failed already; the map's own faults are then added to theirs.
    pub(crate) fn read(
        text: &Text,
        toml: Option<&Text>,
        materials: Result<Materials, Diagnostics>,
    ) -> Result<Self, Diagnostics> {
        let drawn = measure(text).map_err(Diagnostics::from).and_then(|size| {
            let notes = toml.map_or_else(|| Ok(Default::default()), |toml| notes::read(toml, size));
            Diagnostics::both(read_cells(text, size), notes)
        });
        let (mut materials, ((cells, start), (mut notes, legend))) =
            Diagnostics::both(materials, drawn)?;
        materials.describe(legend);
        notes.start = notes.start.or(start);
        Ok(Self::new(cells, materials).with_notes(text.path(), notes))
    }

    /// Makes `cell` of the material `c`. Does nothing outside the map.
    pub(crate) fn set(&mut self, cell: Cell, c: char) {
        let material = self.materials.get(c);
        self.solid.set(cell, material.solid);
        self.walkable.set(cell, material.walkable);
        self.cells.get_mut(cell).into_iter().for_each(|old| *old = material.character);
    }

    /// Stands in for the map at `path`, where only its name and its notes matter.
    #[cfg(feature = "studio")]
    pub(crate) fn blank(path: &Path, notes: Notes) -> Self {
        Self::new(Grid::new(Size::new(1, 1), ' '), Materials::default()).with_notes(path, notes)
    }

    pub(crate) fn with_notes(self, path: &Path, notes: Notes) -> Self {
        Self { path: path.to_owned(), notes, ..self }
    }
}

/// Blank lines count as rows, except at the end.
fn measure(text: &Text) -> Result<Size, Diagnostic> {
    let (mut width, mut height) = (0, 0);
    for line in text.lines().filter(|line| !line.is_blank()) {
        (width, height) = (width.max(line.trimmed().chars().count()), line.number);
        if width.max(height) > Map::MAX_SIDE as usize || width * height > Map::MAX_CELLS {
            let help = format!(
                "a map has at most {} cells a side, and {} in all (8192x8192)",
                Map::MAX_SIDE,
                Map::MAX_CELLS
            );
            let fault =
                Diagnostic::error(format!("this map is too large: {width}x{height} by this line"))
                    .with_help(help);
            return Err(text.fault_at(line, 0, fault));
        }
    }
    if height == 0 {
        let fault = Diagnostic::error("this map is empty")
            .with_help("draw it with one character a cell, and 'i' for a blank");
        return Err(text.fault_at_offset(0, fault));
    }
    Ok(Size::new(width as i32, height as i32))
}

fn read_cells(text: &Text, size: Size) -> Result<(Grid<char>, Option<Cell>), Diagnostics> {
    let faults = Faults::new(text);
    let mut cells = Grid::new(size, ' ');
    let mut start: Option<Cell> = None;
    for (row, line) in cells.rows_mut().zip(text.lines()).take_while(|_| !faults.is_full()) {
        check_line(line, &faults);
        for (x, (cell, c)) in row.iter_mut().zip(line.text.chars()).enumerate() {
            match (c, start) {
                ('@', None) => start = Some(Cell::new(x as i32, line.number as i32 - 1)),
                ('@', Some(first)) => {
                    let message = format!(
                        "this map has a second '@'; the first is at line {}, column {}",
                        first.y + 1,
                        first.x + 1
                    );
                    faults.at(
                        line,
                        x,
                        Diagnostic::error(message).with_help("keep one '@' for the start"),
                    );
                }
                _ => *cell = unblank(c),
            }
        }
    }
    faults.finish().map(|()| (cells, start))
}
