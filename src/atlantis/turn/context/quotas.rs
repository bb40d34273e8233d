//! The regions that a faction's points let it tax and work in.

use std::collections::BTreeSet;

use super::{Done, Turn, require};
use crate::atlantis::game::UnitId;
use crate::atlantis::report::Inbox;
use crate::atlantis::rules::geography::RegionId;

impl Turn<'_> {
    /// Counts the unit's region among those that its faction taxes.
    pub fn use_for_tax(&mut self, id: UnitId) -> Done {
        let most = self.game.allowed(self.game[id].faction).tax_regions;
        let is_admitted = self.use_region(id, most, |inbox| &mut inbox.taxed);
        require(is_admitted, "Faction can't tax that many regions.")
    }

    /// Counts the unit's region among those where its faction produces or builds.
    pub fn use_for_trade(&mut self, id: UnitId) -> Done {
        let most = self.game.allowed(self.game[id].faction).trade_regions;
        let is_admitted = self.use_region(id, most, |inbox| &mut inbox.traded);
        require(is_admitted, "Faction can't produce in that many regions.")
    }

    fn use_region(
        &mut self,
        id: UnitId,
        most: i64,
        list: fn(&mut Inbox) -> &mut BTreeSet<RegionId>,
    ) -> bool {
        let region = self.game[id].region;
        let is_merged = self.rules.settings.factions.martial_points;
        let inbox = self.inbox(self.game[id].faction);
        let used = list(inbox);
        if !used.contains(&region) && used.len() as i64 >= most {
            return false;
        }
        used.insert(region);
        if is_merged {
            inbox.taxed.insert(region);
            inbox.traded.insert(region);
        }
        true
    }
}
