//! Deeds for which the world has promised a reward.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Stock, UnitId};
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
