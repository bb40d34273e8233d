//! Who holds the towns, in a game that is won by holding them.

use std::collections::BTreeMap;

use super::{FactionId, Game};
use crate::atlantis::rules::geography::RegionId;

impl Game {
    /// Every town but the start cities.
    pub fn prizes(&self) -> impl Iterator<Item = RegionId> {
        self.region_ids().filter(|&id| self[id].town.is_some() && !self.starts.contains(&id))
    }

    /// The player whose unit has stood guard in a region the longest.
    pub fn holder(&self, region: RegionId) -> Option<FactionId> {
        let guards =
            self.guards(region).map(|(_, unit)| unit).filter(|unit| unit.faction.is_player());
        guards.min_by_key(|unit| unit.guards_since).map(|unit| unit.faction)
    }

    pub fn towns_held(&self) -> BTreeMap<FactionId, i64> {
        let mut held = BTreeMap::new();
        for holder in self.prizes().filter_map(|town| self.holder(town)) {
            *held.entry(holder).or_default() += 1;
        }
        held
    }

    pub fn towns_to_win(&self) -> Option<i64> {
        let percent = self.rules.settings.victory.victory_towns;
        (percent > 0).then(|| ((self.prizes().count() as i64 * percent + 99) / 100).max(1))
    }
}
