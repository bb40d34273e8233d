use super::Page;
use crate::content::Tile;
use crate::content::glyph::refusal;
use crate::files::Text;
use crate::grid::{Area, Cell, Grid, Size};

/// The most columns and rows taken from a paste.
const LARGEST_PASTE: usize = 2048;

/// A piece of a page, to move, paste or stamp with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    pub tiles: Grid<Tile>,
    /// Where the `@` was in it.
    pub eye: Option<Cell>,
    /// Whether it has been flipped left to right, and top to bottom.
    flips: (bool, bool),
}

impl Clip {
    /// `area` must lie on the page.
    pub fn of(page: &Page, area: Area) -> Self {
        let tiles = Grid::from_fn(area.size, |cell| page.tiles[area.first.offset(cell.x, cell.y)]);
        Self {
            tiles,
            eye: page.eye.filter(|&eye| area.contains(eye)).map(|eye| area.local(eye)),
            flips: (false, false),
        }
    }

    /// Pasted text, in the colours of `brush`.
    pub fn of_text(text: &str, brush: Tile) -> Result<Self, String> {
        let text = Text::new("", text);
        let rows: Vec<Vec<char>> =
            text.lines().map(|line| line.trimmed().chars().collect()).collect();
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        if width == 0 || width.max(rows.len()) > LARGEST_PASTE {
            return Err(format!("Not pasted: it must have 1 to {LARGEST_PASTE} rows and columns."));
        }
        if let Some((y, fault)) = rows
            .iter()
            .enumerate()
            .find_map(|(y, row)| Some((y, row.iter().find_map(|&c| refusal(c))?)))
        {
            return Err(format!("Not pasted: in line {}, {}.", y + 1, fault.message()));
        }
        let tile = |cell: Cell| {
            rows[cell.y as usize]
                .get(cell.x as usize)
                .map_or(Tile::plain(' '), |&glyph| Tile { glyph, ..brush })
        };
        Ok(Self {
            tiles: Grid::from_fn(Size::new(width as i32, rows.len() as i32), tile),
            eye: None,
            flips: (false, false),
        })
    }

    pub fn flipped(&self, left_to_right: bool) -> Self {
        let mirror = |cell| self.mirrored(cell, (left_to_right, !left_to_right));
        let flips = (self.flips.0 ^ left_to_right, self.flips.1 ^ !left_to_right);
        Self {
            tiles: Grid::from_fn(self.tiles.size(), |cell| self.tiles[mirror(cell)]),
            eye: self.eye.map(mirror),
            flips,
        }
    }

    /// Where the cell that was at `cell`, when it was cut, is now.
    pub fn place_of(&self, cell: Cell) -> Cell {
        self.mirrored(cell, self.flips)
    }

    fn mirrored(&self, Cell { x, y }: Cell, (across, down): (bool, bool)) -> Cell {
        let last = self.tiles.size().area().last();
        Cell::new(if across { last.x - x } else { x }, if down { last.y - y } else { y })
    }
}
