//! Which regions each faction sees, and how well.

use std::collections::{BTreeMap, BTreeSet};

use super::{News, Perception};
use crate::atlantis::game::{FactionId, Game, Unit};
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

pub type Sights = BTreeMap<FactionId, BTreeMap<RegionId, Sight>>;

impl Sight {
    fn add(&mut self, unit: &Unit, rules: &Rules) {
        self.eyes.add(unit, rules);
        let items = unit.items.iter().map(|(item, _)| item);
        self.wares.extend(items.filter(|&item| rules[item].is(Class::Advanced)));
    }
}

/// By units that are there, by magic, and in passing.
pub fn of_players(game: &Game, news: &News) -> Sights {
    let settings = &game.rules.settings.reports;
    let mut sights = Sights::new();
    for (_, unit) in game.units.iter().filter(|(_, unit)| unit.faction.is_player()) {
        let regions = sights.entry(unit.faction).or_default();
        regions.entry(unit.region).or_default().add(unit, &game.rules);
    }

    for (&faction, inbox) in &news.inboxes {
        let regions = sights.entry(faction).or_default();
        for (region, eyes) in &inbox.visions {
            let sight = regions.entry(*region).or_default();
            if settings.improved_farsight {
                sight.eyes.merge(eyes);
            }
        }
        for &region in inbox.passed.iter().filter(|_| settings.transit_report) {
            regions.entry(region).or_insert(Sight { is_fleeting: true, ..Sight::default() });
        }
    }
    sights
}
