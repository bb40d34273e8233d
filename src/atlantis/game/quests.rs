//! Deeds for which the world has promised a reward.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Game, Stock, UnitId};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::{ItemId, KindId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quest {
    pub goal: Goal,
    pub reward: Stock,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Goal {
    Slay { monsters: UnitId },
    Harvest { item: ItemId, region: RegionId },
    Build { kind: KindId, province: String },
    Visit { kind: KindId, provinces: BTreeSet<String> },
    Demolish { structure: u32, region: RegionId },
}

impl Quest {
    /// Whether all that it names is in the game's tables and on its map.
    pub(super) fn is_sound(&self, game: &Game) -> bool {
        let rules = &game.rules;
        let is_region = |id: &RegionId| (id.0 as usize) < game.regions.len();
        let is_reward =
            |(item, count)| rules.items.contains(item) && (1..=Stock::MOST).contains(&count);
        let is_goal = match &self.goal {
            Goal::Slay { .. } => true,
            Goal::Harvest { item, region } => rules.items.contains(*item) && is_region(region),
            Goal::Build { kind, .. } | Goal::Visit { kind, .. } => rules.structures.contains(*kind),
            Goal::Demolish { region, .. } => is_region(region),
        };
        is_goal && self.reward.iter().all(is_reward)
    }
}

impl Goal {
    /// Whether it is a pilgrimage with a shrine in this province.
    pub fn leads_through(&self, province: &str) -> bool {
        matches!(self, Self::Visit { provinces, .. } if provinces.contains(province))
    }
}
