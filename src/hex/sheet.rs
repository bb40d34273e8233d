//! Hexes as characters: where each one lies on a sheet of text, and how it is drawn.

use super::{Hex, Side};
use crate::grid::{Area, Cell, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    /// Outlined, with three lines of text.
    Near,
    /// A block of two lines, with no outline.
    Far,
}

/// What is drawn on one hex.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Face {
    /// From the top. From afar only the first two show.
    pub lines: [String; 3],
    /// Whether it is a hex at all, or only a place beside the map to write in.
    pub has_body: bool,
    pub marked_sides: Vec<Side>,
}

/// Which part of a hex a character belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Outline,
    Line(usize),
    MarkedSide,
}

/// Each side's characters, from a near hex's top left.
const SIDES: [(char, &[(i32, i32)]); 6] = [
    ('_', &[(2, 0), (3, 0), (4, 0), (5, 0), (6, 0)]),
    ('\\', &[(7, 1), (8, 2)]),
    ('/', &[(8, 3), (7, 4)]),
    ('_', &[(2, 4), (3, 4), (4, 4), (5, 4), (6, 4)]),
    ('\\', &[(0, 3), (1, 4)]),
    ('/', &[(1, 1), (0, 2)]),
];

impl Zoom {
    /// The columns from one column of hexes to the next, and the rows in half a hex.
    const fn pitch(self) -> (i32, i32) {
        match self {
            Self::Near => (7, 2),
            Self::Far => (6, 1),
        }
    }

    /// The characters that `hex` is drawn within.
    pub fn area(self, hex: Hex) -> Area {
        let (across, down) = self.pitch();
        Area::new(
            Cell::new(hex.q * across, hex.y() * down),
            if self == Self::Near { Size::new(9, 5) } else { Size::new(5, 2) },
        )
    }

    /// Every hex that may reach into `area`.
    pub fn hexes_over(self, area: Area) -> impl Iterator<Item = Hex> {
        let (across, down) = self.pitch();
        let first = area.first;
        let last = area.last();
        let halves = first.y.div_euclid(down) - 2..=last.y.div_euclid(down);
        let columns = first.x.div_euclid(across) - 1..=last.x.div_euclid(across);
        columns.flat_map(move |q| {
            halves.clone().filter(move |y| (y - q) % 2 == 0).map(move |y| Hex::at(q, y))
        })
    }

    /// The hex whose middle is nearest to `cell`.
    pub fn hex_at(self, cell: Cell) -> Hex {
        let distance = |hex: &Hex| {
            let (first, last) = (self.area(*hex).first, self.area(*hex).last());
            // A near hex's top row is only its outline.
            let top = first.y + i32::from(self == Self::Near);
            (2 * cell.x - first.x - last.x).pow(2) + 4 * (2 * cell.y - top - last.y).pow(2)
        };
        self.hexes_over(Area::spanning(cell, cell).grown(1, 1))
            .min_by_key(distance)
            .unwrap_or_default()
    }

    /// The place of the corner at the clockwise end of `side`, on a near hex.
    pub fn corner(hex: Hex, side: Side) -> Cell {
        let (dx, dy) = [(6, 0), (8, 2), (6, 4), (2, 4), (0, 2), (2, 0)][side as usize];
        Self::Near.area(hex).first.offset(dx, dy)
    }

    /// The characters of one hex. Where two hexes claim a cell, the later [`Part`] should win.
    pub fn draw(self, hex: Hex, face: &Face) -> Vec<(Cell, char, Part)> {
        let first = self.area(hex).first;
        let lines: &[(i32, i32, usize)] = match self {
            Self::Near if face.has_body => &[(2, 1, 5), (1, 2, 7), (1, 3, 7)],
            Self::Near => &[(1, 1, 7), (1, 2, 7), (1, 3, 7)],
            Self::Far => &[(0, 0, 5), (0, 1, 5)],
        };
        let mut drawn = Vec::new();
        for (index, (&(dx, dy, width), text)) in lines.iter().zip(&face.lines).enumerate() {
            // From afar, a line may run on into the gap beside its hex.
            let width = if self == Self::Far {
                text.chars().count().clamp(width, width + 1)
            } else {
                width
            };
            let cells = (dx..).zip(format!("{text:^width$.width$}").chars().collect::<Vec<_>>());
            drawn.extend(
                cells
                    .filter(|&(_, c)| face.has_body || c != ' ')
                    .map(|(dx, c)| (first.offset(dx, dy), c, Part::Line(index))),
            );
        }
        for (side, (glyph, cells)) in
            Side::ALL.into_iter().zip(SIDES).filter(|_| self == Self::Near && face.has_body)
        {
            let (glyph, part) = if face.marked_sides.contains(&side) {
                ('=', Part::MarkedSide)
            } else {
                (glyph, Part::Outline)
            };
            drawn.extend(cells.iter().map(|&(dx, dy)| (first.offset(dx, dy), glyph, part)));
        }
        drawn
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_character_inside_a_hex_leads_back_to_it() {
        let face = Face { has_body: true, ..Face::default() };
        for (zoom, hex) in [Zoom::Near, Zoom::Far]
            .into_iter()
            .flat_map(|zoom| Hex::new(0, 0).neighbours().map(|hex| (zoom, hex)))
        {
            let inside =
                zoom.draw(hex, &face).into_iter().filter(|(.., part)| *part != Part::Outline);
            assert!(
                inside.into_iter().all(|(cell, ..)| zoom.hex_at(cell) == hex),
                "{zoom:?} {hex:?}"
            );
        }
    }
}
