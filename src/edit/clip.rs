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
}

impl Clip {
    /// `area` must lie on the page.
    pub fn of(page: &Page, area: Area) -> Self {
        let tiles = Grid::from_fn(area.size, |cell| page.tiles[area.first.offset(cell.x, cell.y)]);
        Self { tiles, eye: page.eye.filter(|&eye| area.contains(eye)).map(|eye| area.local(eye)) }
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
        })
    }

    pub fn flipped(&self, left_to_right: bool) -> Self {
        let last = self.tiles.size().area().last();
        let mirror = |Cell { x, y }| {
            if left_to_right { Cell::new(last.x - x, y) } else { Cell::new(x, last.y - y) }
        };
        Self {
            tiles: Grid::from_fn(self.tiles.size(), |cell| self.tiles[mirror(cell)]),
            eye: self.eye.map(mirror),
        }
    }
}
