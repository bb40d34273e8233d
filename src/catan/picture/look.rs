//! The sizes that a user chooses.

use super::layout::{APOTHEM, SIDE};

const LONGEST_SIDE: f64 = 1_000_000.0;

/// Lengths are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub side: f64,
    pub chit_radius: f64,
    /// The gap between neighbouring hexes.
    pub margin: f64,
    /// Whether each tile and chit is turned, as if dealt by hand.
    pub turns_at_random: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self { side: 400.0, chit_radius: 100.0, margin: 5.0, turns_at_random: false }
    }
}

impl Look {
    /// A chit's radius, with a hex's side as 100.
    pub(super) fn chit_units(&self) -> f64 {
        self.chit_radius / self.side * SIDE
    }

    /// Says which length makes no sense, if one does not.
    pub fn check(&self) -> Result<(), String> {
        let Self { side, chit_radius, margin, .. } = *self;
        let widest = side * APOTHEM / SIDE;
        if !(1.0..=LONGEST_SIDE).contains(&side) {
            Err(format!("the hex side (-l) must be from 1 to {LONGEST_SIDE} pixels, not {side}"))
        } else if chit_radius.is_nan() || chit_radius <= 0.0 {
            Err(format!("the chit radius (-r) must be more than 0, not {chit_radius}"))
        } else if chit_radius > widest {
            Err(format!(
                "a chit of radius {chit_radius} (-r) is larger than a hex of side {side} (-l); \
                 the most that fits is {}, and {} looks right",
                (widest * 10.0).floor() / 10.0,
                side / 4.0,
            ))
        } else if !(0.0..=side).contains(&margin) {
            Err(format!("the margin (-m) must be from 0 to the hex side, {side}, not {margin}"))
        } else {
            Ok(())
        }
    }
}
