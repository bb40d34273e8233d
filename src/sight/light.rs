//! Light, which casts shadows by the rule of sight.

use super::{View, towards_eye};
use crate::colour::Colour;
use crate::content::Mask;
use crate::grid::{Area, BitGrid, Cell, Grid};

/// The light on one part of a map, so that its cost does not grow with the map.
///
/// ```
/// use duskcast::{colour::Colour, content::Mask, sight::Light};
/// use duskcast::grid::{BitGrid, Cell, Size};
///
/// let solid = BitGrid::from_fn(Size::new(9, 1), |cell| cell.x == 3);
/// let mut light = Light::new(solid.size().area());
/// light.shine(&solid, Cell::new(0, 0), &Mask::ellipse(8, 4), Colour::hex(0xffa040), |_| 100);
///
/// // Only the face of the wall that is towards the lamp is lit.
/// let wall_from = |x| light.seen_from(&solid, Cell::new(x, 0), Cell::new(3, 0));
/// assert_eq!((wall_from(1), wall_from(6)), (100, 0));
/// ```
#[derive(Clone, Debug)]
pub struct Light {
    area: Area,
    cells: Grid<(u8, Colour)>,
    view: View,
}

impl Light {
    /// Darkness over `area`.
    pub fn new(area: Area) -> Self {
        Self { area, cells: Grid::new(area.size, (0, Colour::NIGHT)), view: View::new() }
    }

    /// Adds a lamp, with its `brightness` on each cell that it reaches. The brightest lamp counts.
    pub fn shine(
        &mut self,
        solid: &BitGrid,
        at: Cell,
        mask: &Mask,
        colour: Colour,
        brightness: impl Fn(Cell) -> u8,
    ) {
        self.view.cast(solid, at, mask);
        for cell in self.view.cells() {
            if let Some(lit) = self.cells.get_mut(self.area.local(cell)) {
                *lit = (*lit).max((brightness(cell), colour));
            }
        }
    }

    /// How brightly `cell` is lit, from any side; 0 for not at all.
    #[inline]
    pub fn at(&self, cell: Cell) -> u8 {
        self.cells.get(self.area.local(cell)).map_or(0, |lit| lit.0)
    }

    /// The colour of the brightest lamp on `cell`.
    #[inline]
    pub fn colour(&self, cell: Cell) -> Colour {
        self.cells.get(self.area.local(cell)).map_or(Colour::NIGHT, |lit| lit.1)
    }

    /// How brightly the side of `cell` that faces `eye` is lit.
    #[inline]
    pub fn seen_from(&self, solid: &BitGrid, eye: Cell, cell: Cell) -> u8 {
        Self::on_face(solid, eye, cell, |cell| self.at(cell))
    }

    /// [`Self::seen_from`], for light that is worked out a cell at a time.
    #[inline]
    pub(crate) fn on_face(solid: &BitGrid, eye: Cell, cell: Cell, at: impl Fn(Cell) -> u8) -> u8 {
        if cell == eye || !solid.contains(cell) {
            return at(cell);
        }
        let before = towards_eye(eye, cell).filter(|&near| near == eye || !solid.contains(near));
        at(cell).min(before.map(&at).max().unwrap_or(0))
    }
}
