//! How far a spell has to reach.

use crate::atlantis::rules::Rules;
use crate::atlantis::rules::geography::{Level, hexes_between};

/// A level of the world, and coordinates on it.
type Place<'a> = (&'a Level, (i32, i32));

impl Rules {
    /// The hexes between two places, leaving out what the levels between them count for.
    pub fn spell_distance(&self, surface: &Level, from: Place, to: Place) -> i64 {
        if !self.settings.magic.spell_range_on_surface {
            let (here, (x, y)) = from;
            let (there, target) = to;
            return hexes_between(here.over(x, y, there), target, there.width);
        }
        let raised = |(level, (x, y)): Place| {
            (x * surface.width / level.width, y * surface.height / level.height)
        };
        let (from, to) = (raised(from), raised(to));
        // These need not be a hex's own coordinates, so a half step is dropped.
        let columns = (from.0 - to.0).abs();
        let columns = columns.min(surface.width - columns);
        let rows = (from.1 - to.1).abs();
        columns.max((columns + rows) / 2).into()
    }
}
