use super::carry::Flips;
use super::{Layers, Page};
use crate::content::Tile;
use crate::content::glyph::{LETTER_I, is_i_a_letter, refusal};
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
    pub(super) flips: Flips,
    pub(super) source: Option<Source>,
}

/// The map that a clip is a piece of, from which its notes are taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Source {
    /// The TOML file, as it was then.
    pub notes: String,
    pub map: Size,
    pub area: Area,
    /// Those that were taken.
    pub layers: Layers,
    /// If the piece was cut out, the TOML file that that left.
    pub after_cut: Option<String>,
}

impl Clip {
    /// `area` must lie on the page.
    pub fn of(page: &Page, area: Area) -> Self {
        let tiles = Grid::from_fn(area.size, |cell| page.tiles[area.first.offset(cell.x, cell.y)]);
        Self {
            tiles,
            eye: page.eye.filter(|&eye| area.contains(eye)).map(|eye| area.local(eye)),
            flips: Flips::default(),
            source: None,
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
            flips: Flips::default(),
            source: None,
        })
    }

    /// Pasted text for a map. In words an `i` stays a letter; in a piece of a map it is a blank.
    pub fn of_text_for_map(text: &str, brush: Tile) -> Result<Self, String> {
        if is_i_a_letter(text.split(['\r', '\n'])) {
            Self::of_text(&text.replace('i', &LETTER_I.to_string()), brush)
        } else {
            Self::of_text(text, brush)
        }
    }

    /// The layers that it holds.
    pub fn layers(&self) -> Layers {
        self.source.as_ref().map_or(Layers::ALL, |source| source.layers)
    }

    pub fn flipped(&self, left_to_right: bool) -> Self {
        let flip = Flips { left_to_right, top_to_bottom: !left_to_right };
        let mirror = |cell| flip.cell(cell, self.tiles.size());
        Self {
            tiles: Grid::from_fn(self.tiles.size(), |cell| self.tiles[mirror(cell)]),
            eye: self.eye.map(mirror),
            flips: Flips {
                left_to_right: self.flips.left_to_right ^ flip.left_to_right,
                top_to_bottom: self.flips.top_to_bottom ^ flip.top_to_bottom,
            },
            source: self.source.clone(),
        }
    }
}
