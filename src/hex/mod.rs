//! Flat-topped hexes, in axial coordinates.

mod grid;
pub mod sheet;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use grid::HexGrid;

/// `q` is the column. Going down a column adds one to `r`, and going right goes half a hex down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Hex {
    pub q: i32,
    pub r: i32,
}

/// A side of a hex, and the way to the neighbour across it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    N,
    NE,
    SE,
    S,
    SW,
    NW,
}

/// A point where three hexes meet, named by them in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Corner(pub [Hex; 3]);

impl Side {
    /// Clockwise from the top.
    pub const ALL: [Self; 6] = [Self::N, Self::NE, Self::SE, Self::S, Self::SW, Self::NW];

    pub const fn name(self) -> &'static str {
        ["N", "NE", "SE", "S", "SW", "NW"][self as usize]
    }

    /// Turned clockwise by sixths of a circle.
    pub const fn turned(self, sixths: i32) -> Self {
        Self::ALL[(self as i32 + sixths).rem_euclid(6) as usize]
    }
}

impl Hex {
    pub const fn new(q: i32, r: i32) -> Self {
        Self { q, r }
    }

    /// The hex in `column` whose centre is `y` half-hexes down, or the one just above that.
    pub const fn at(column: i32, y: i32) -> Self {
        Self::new(column, (y - column).div_euclid(2))
    }

    /// How many half-hexes down its centre is.
    pub const fn y(self) -> i32 {
        2 * self.r + self.q
    }

    pub const fn step(self, side: Side) -> Self {
        let (dq, dr) = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)][side as usize];
        Self::new(self.q + dq, self.r + dr)
    }

    pub fn neighbours(self) -> [Self; 6] {
        Side::ALL.map(|side| self.step(side))
    }

    /// The fewest steps to `other`.
    pub const fn distance(self, other: Self) -> i32 {
        let dq = self.q - other.q;
        let dr = self.r - other.r;
        (dq.abs() + dr.abs() + (dq + dr).abs()) / 2
    }

    /// Every hex at most `steps` away, this one included.
    pub fn within(self, steps: i32) -> impl Iterator<Item = Self> {
        (-steps..=steps).flat_map(move |dq| {
            let column = (-steps).max(-dq - steps)..=steps.min(steps - dq);
            column.map(move |dr| Self::new(self.q + dq, self.r + dr))
        })
    }

    /// The corner at the clockwise end of `side`.
    pub fn corner(self, side: Side) -> Corner {
        let mut hexes = [self, self.step(side), self.step(side.turned(1))];
        hexes.sort();
        Corner(hexes)
    }
}

/// Written as `[q, r]`.
impl Serialize for Hex {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.q, self.r].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <[i32; 2]>::deserialize(deserializer).map(|[q, r]| Self { q, r })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_are_a_whole_hex_up_or_down_or_half_of_one_to_a_side() {
        let steps = Hex::at(3, 7).neighbours().map(|hex| (hex.q - 3, hex.y() - 7));
        assert_eq!(steps, [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)]);
    }

    #[test]
    fn the_ring_at_each_distance_has_six_times_that_many_hexes() {
        let centre = Hex::new(2, -3);
        let all = (-9..9).flat_map(|q| (-9..9).map(move |r| Hex::new(q, r)));
        let ring = |steps| all.clone().filter(|hex| hex.distance(centre) == steps).count();
        assert_eq!([0, 1, 2, 3].map(ring), [1, 6, 12, 18]);
        assert!(centre.within(3).eq(all.clone().filter(|hex| hex.distance(centre) <= 3)));
        assert_eq!(centre.neighbours().map(|hex| centre.distance(hex)), [1; 6]);
    }

    #[test]
    fn neighbours_agree_on_the_corner_that_they_share() {
        for side in Side::ALL {
            assert_eq!(
                Hex::default().corner(side),
                Hex::default().step(side).corner(side.turned(2))
            );
        }
    }
}
