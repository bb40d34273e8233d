//! The steps that lead on towards a goal, in the order in which a walker tries them.

use crate::grid::{Cell, Facing};

/// Some steps from one cell, the most direct to a goal first.
#[derive(Clone, Copy, Default)]
pub struct Ways {
    /// A bit for each facing.
    facings: u8,
    /// Counted from that cell.
    goal: Cell,
}

impl Ways {
    #[inline]
    pub fn of(from: Cell, goal: Cell, leads_there: impl Fn(Facing) -> bool) -> Self {
        let mut facings = 0;
        for &way in &Facing::ALL {
            facings |= u8::from(leads_there(way)) << way as u8;
        }
        Self { facings, goal: goal.offset(-from.x, -from.y) }
    }
}

impl Iterator for Ways {
    type Item = Facing;

    fn next(&mut self) -> Option<Facing> {
        let mut best = None;
        let mut least_gap = i64::MAX;
        let mut left = self.facings;
        while left != 0 {
            let way = Facing::ALL[left.trailing_zeros() as usize];
            let (dx, dy) = way.delta();
            let gap = i64::from(self.goal.x - dx).pow(2) + i64::from(self.goal.y - dy).pow(2);
            if gap < least_gap {
                (best, least_gap) = (Some(way), gap);
            }
            left &= left - 1;
        }
        self.facings &= !(1 << best? as u8);
        best
    }
}
