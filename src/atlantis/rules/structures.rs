//! What can stand in a region.

use serde::Deserialize;

use super::limits::{Amount, Bonus, OneAmount, name};
use super::{Defence, ItemId, SkillId, TownSize};
use crate::atlantis::rules::geography::Direction;
use crate::files::data::limits::{As, Map, Same, Within};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct StructureKind {
    #[serde(deserialize_with = "name")]
    pub name: String,
    pub disabled: bool,
    #[serde(with = "Amount")]
    pub cost: i64,
    /// Any of these will do.
    pub materials: Vec<ItemId>,
    /// Without one, it cannot be built.
    #[serde(with = "OneAmount::<20>")]
    pub skill: Option<(SkillId, i64)>,
    #[serde(with = "Amount")]
    pub shelters: i64,
    #[serde(with = "As::<[Bonus; 6]>")]
    pub defence: Defence,
    /// The product whose yield it raises. Silver stands for entertainment.
    pub adds_to: Option<ItemId>,
    pub road: Option<Direction>,
    /// The largest town that its owner can rename.
    pub renames: Option<TownSize>,
    /// A lair's monsters, and how many groups of each.
    #[serde(with = "As::<Map<Same, Within<1, 100>>>")]
    pub monsters: Vec<(ItemId, i64)>,
}

impl StructureKind {
    pub fn is_lair(&self) -> bool {
        !self.monsters.is_empty()
    }
}
