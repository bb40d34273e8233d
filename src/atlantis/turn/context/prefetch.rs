//! Brings units into the cache ahead of their work. It changes nothing but the time that a large
//! game takes: a short loop waits for many units at once, where a long one waits for each in turn.

use std::hint::black_box;

use super::Turn;
use crate::atlantis::game::UnitId;
use crate::atlantis::rules::geography::RegionId;

/// The regions that are fetched at a time.
const STRETCH: u32 = 48;

impl Turn<'_> {
    /// For a phase that goes through the regions in order, and has come to this one.
    pub fn prefetch_from(&mut self, region: RegionId) {
        if self.prefetched.contains(&region.0) {
            return;
        }
        self.prefetched = region.0..region.0 + STRETCH;
        let ahead = self.game.regions[region.0 as usize..].iter().take(STRETCH as usize);
        self.prefetch(&Vec::from_iter(ahead.flat_map(|region| region.units.iter().copied())));
    }

    pub fn prefetch(&self, ids: &[UnitId]) {
        for unit in ids.iter().filter_map(|&id| self.game.units.get(id)) {
            let initial = unit.name.bytes().next();
            let skill = unit.skills.first().copied();
            let items = [unit.items.iter().next(), unit.items.iter().last()];
            black_box((unit.faction, unit.flags, initial, skill, items));
        }
    }
}
