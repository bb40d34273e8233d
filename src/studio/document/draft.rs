//! What a document holds now, read from its files' texts and turned back into them.

use std::time::Duration;

use super::{materials, patch, styling};
use crate::content::animation::layout::{self, Blanks};
use crate::content::{Animation, Kind, Map, Mask, Materials, Tile, notes};
use crate::files::{Diagnostic, Diagnostics, Text};
use crate::grid::{Cell, Grid, Size};

/// The most cells in an animation, over all its frames.
pub const MAX_CELLS: usize = 4096 * 4096;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    /// A map; each of a set of masks; or the frames of an animation.
    pub pages: Vec<Page>,
    /// The files that hold no grid, with plain line ends.
    pub texts: Vec<String>,
    /// How an animation wrote its blanks when it was read.
    blanks: Blanks,
}

#[derive(Clone, Debug, Eq)]
pub struct Page {
    pub tiles: Grid<Tile>,
    /// A mask's viewer or a map's start. The tile under it is in view, or blank.
    pub eye: Option<Cell>,
    pub delay: Duration,
    /// The frame that this is, or is a copy of, as the TOML file's text numbers them.
    pub(super) read_as: Option<usize>,
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        self.tiles == other.tiles && self.eye == other.eye && self.delay == other.delay
    }
}

impl Page {
    pub fn new(tiles: Grid<Tile>, delay: Duration) -> Self {
        Self { tiles, eye: None, delay, read_as: None }
    }

    pub fn of_mask(mask: &Mask) -> Self {
        let tiles = Grid::from_fn(mask.size(), |cell| {
            let ink = mask.ink(cell.x - mask.eye().x, cell.y - mask.eye().y);
            Tile::plain(if ink == '@' { '_' } else { ink })
        });
        Self { eye: Some(mask.eye()), ..Self::new(tiles, Duration::ZERO) }
    }

    pub fn to_mask(&self) -> Mask {
        let eye = self.eye.unwrap_or_default();
        let ink = |dx, dy| self.tiles[eye.offset(dx, dy)].glyph;
        Mask::from_fn(self.size(), eye, |dx, dy| ink(dx, dy) != '0')
            .burning_where(|dx, dy| ink(dx, dy) == '*')
    }

    pub fn size(&self) -> Size {
        self.tiles.size()
    }

    /// Its characters, without the `@`.
    pub fn glyphs(&self) -> Grid<char> {
        self.tiles.map(|tile| tile.glyph)
    }

    /// Its characters as a file has them.
    fn written(&self) -> Grid<char> {
        let mut glyphs = self.glyphs();
        if let Some(eye) = self.eye {
            glyphs[eye] = '@';
        }
        glyphs
    }
}

impl Draft {
    /// `files` are in the order of `Origin::files`.
    pub fn read(kind: Kind, files: &[&Text]) -> Result<Self, Diagnostics> {
        let mut blanks = Blanks::default();
        let pages = match kind {
            Kind::Mask => files
                .iter()
                .map(|text| Mask::read(text).map(|mask| Page::of_mask(&mask)))
                .collect::<Result<_, _>>()?,
            Kind::Materials => materials::read(files).map(|_| Vec::new())?,
            Kind::Map => {
                let map = Map::read(files[0], None, Ok(Materials::default()))?;
                notes::read(files[1], map.size())?;
                let tiles = map.cells().map(|&c| Tile::plain(c));
                vec![Page { eye: map.start(), ..Page::new(tiles, Duration::ZERO) }]
            }
            Kind::Animation => {
                let animation = Animation::read(files[0], Some(files[1]))?;
                fits(files[0], animation.size().count() * animation.frames().len())?;
                blanks = animation.blanks();
                let frames = animation.frames().iter().enumerate().map(|(index, frame)| {
                    let tile = |cell| frame.painted(cell).unwrap_or(Tile::plain(' '));
                    let tiles = Grid::from_fn(animation.size(), tile);
                    Page { read_as: Some(index), ..Page::new(tiles, frame.delay()) }
                });
                frames.collect()
            }
        };
        Ok(Self {
            pages,
            blanks,
            texts: files[grid_files(kind, files.len())..]
                .iter()
                .map(|text| text.with_plain_ends())
                .collect(),
        })
    }

    /// The new text of each of `files`, changed as little as can be.
    pub fn render(&self, kind: Kind, files: &[&Text]) -> Vec<Text> {
        let grids: Vec<_> = self.pages.iter().map(Page::written).collect();
        let mut texts = self.texts.clone();
        let mut rendered = match kind {
            Kind::Mask => {
                files.iter().zip(&grids).map(|(old, grid)| patch::mask(old, grid)).collect()
            }
            Kind::Materials => Vec::new(),
            Kind::Map => vec![patch::map(files[0], &grids[0])],
            Kind::Animation => {
                let has_i = grids.iter().any(|grid| grid.values().contains(&'i'));
                let blanks = if has_i { Blanks::Spaces } else { self.blanks };
                let frames = patch::animation(files[0], &grids, blanks);
                let is_misread = frames.as_str().contains('i')
                    && layout::blanks_of(&frames).is_some_and(|seeming| seeming != blanks);
                let stated = (blanks != self.blanks || is_misread).then_some(blanks);
                texts[0] = styling::synced(&texts[0], &self.pages, stated);
                vec![frames]
            }
        };
        let others = files[rendered.len()..].iter().zip(texts);
        rendered.extend(others.map(|(&old, new)| {
            if old.with_plain_ends() == new {
                old.clone()
            } else {
                old.with(new.replace('\n', old.line_end()))
            }
        }));
        rendered
    }
}

fn grid_files(kind: Kind, files: usize) -> usize {
    match kind {
        Kind::Mask => files,
        Kind::Materials => 0,
        Kind::Map | Kind::Animation => 1,
    }
}

fn fits(text: &Text, cells: usize) -> Result<(), Diagnostic> {
    if cells > MAX_CELLS {
        return Err(Diagnostic::error(format!(
            "this has {cells} cells; the editor takes up to {MAX_CELLS} (4096x4096)"
        ))
        .in_file(text.path()));
    }
    Ok(())
}
