//! Where hexes lie in a figure. Its pitch is the points from one column to the next.

use crate::grid::{Area, Cell, Size};
use crate::hex::Hex;

/// From one column of hexes to the next, and half the height of one, in the ground's own units.
pub const ACROSS: i32 = 30;
pub const DOWN: i32 = 17;

/// A part of the world, and where it lies in a figure.
#[derive(Clone, Copy)]
pub struct View {
    pub area: Area,
    pub pitch: f64,
    pub is_numbered: bool,
    /// Its top left corner, and the figure's width.
    pub corner: [f64; 2],
    pub width: f64,
}

impl View {
    /// Column by column, which is the order of their names.
    pub fn hexes(self) -> impl Iterator<Item = Hex> {
        let (first, last) = (self.area.first, self.area.last());
        (first.x..=last.x)
            .flat_map(move |x| (first.y..=last.y).map(move |y| Hex::in_cell(Cell::new(x, y))))
    }

    /// In the ground's units, from the view's corner.
    pub fn units(self, hex: Hex) -> [i32; 2] {
        let Cell { x, y } = self.area.first;
        [(hex.q - x) * ACROSS + 20, (hex.y() - 2 * y + 1) * DOWN]
    }

    pub fn centre(self, hex: Hex) -> [f64; 2] {
        let units = self.units(hex);
        [0, 1].map(|n| self.corner[n] + f64::from(units[n]) * self.pitch / f64::from(ACROSS))
    }

    pub fn bottom(self) -> f64 {
        self.corner[1] + extent(self.area.size, self.pitch)[1]
    }
}

pub fn half_height(pitch: f64) -> f64 {
    pitch * f64::from(DOWN) / f64::from(ACROSS)
}

pub fn extent(size: Size, pitch: f64) -> [f64; 2] {
    [
        (f64::from(size.width) + 1.0 / 3.0) * pitch,
        f64::from(2 * size.height + 1) * half_height(pitch),
    ]
}

pub fn pitch_within(size: Size, room: [f64; 2]) -> f64 {
    let [width, height] = extent(size, 1.0);
    (room[0] / width).min(room[1] / height)
}
