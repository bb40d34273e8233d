//! Which regions each faction sees, and how well.

use std::collections::{BTreeMap, BTreeSet};

use super::{Perception, Reporter};
use crate::atlantis::game::{FactionId, Unit};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::{Class, ItemId, Rules};

/// One faction's view of one region.
#[derive(Clone, Debug, Default)]
pub struct Sight {
    pub eyes: Perception,
    /// Its units only passed through.
    pub is_fleeting: bool,
    /// The advanced goods that it has here, for which a town shows its interest.
    pub wares: BTreeSet<ItemId>,
}

impl Sight {
    fn add(&mut self, unit: &Unit, rules: &Rules) {
        self.eyes.add(unit, rules);
        let items = unit.items.iter().map(|(item, _)| item);
        self.wares.extend(items.filter(|&item| rules[item].is(Class::Advanced)));
    }
}

impl Reporter<'_> {
    /// What a player sees: by units that are there, by magic, and in passing.
    pub(super) fn sights(&self, faction: FactionId) -> BTreeMap<RegionId, Sight> {
        let rules = &self.game.rules;
        let settings = &rules.settings.reports;
        let inbox = self.inbox(faction);
        let mut sights = BTreeMap::<_, Sight>::new();
        for unit in self.census.roster(faction).iter().map(|&id| &self.game[id]) {
            sights.entry(unit.region).or_default().add(unit, rules);
        }
        for (region, eyes) in &inbox.visions {
            let sight = sights.entry(*region).or_default();
            if settings.improved_farsight {
                sight.eyes.merge(eyes);
            }
        }
        for &region in inbox.passed.iter().filter(|_| settings.transit_report) {
            sights.entry(region).or_insert(Sight { is_fleeting: true, ..Sight::default() });
        }
        sights
    }
}
