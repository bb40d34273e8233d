//! What can stand in a region.

use serde::Deserialize;

use super::limits::{Amount, Bonus, OneAmount, name};
use super::{Defence, ItemId, KindId, Ritual, Rules, SkillId, TownSize};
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
    /// Any of these will do, and they are used up in this order.
    pub materials: Vec<ItemId>,
    /// Without one, it cannot be built.
    #[serde(with = "OneAmount::<20>")]
    pub skill: Option<(SkillId, i64)>,
    #[serde(with = "Amount")]
    pub shelters: i64,
    #[serde(with = "As::<[Bonus; 6]>")]
    pub defence: Defence,
    /// The mages who can study in it at full speed.
    #[serde(with = "As::<Option<Amount>>")]
    pub mages: Option<i64>,
    /// Players' units cannot enter it. Only a lair is so, unless its row says.
    pub closed: Option<bool>,
    /// Its owner cannot name, describe or destroy it.
    pub fixed: bool,
    /// Its owner cannot keep anyone out.
    pub public: bool,
    /// The product whose yield it raises. Silver stands for entertainment.
    pub adds_to: Option<ItemId>,
    pub road: Option<Direction>,
    /// The largest town that its owner can rename.
    pub renames: Option<TownSize>,
    /// A lair's monsters, and how many groups of each.
    #[serde(with = "As::<Map<Same, Within<1, 100>>>")]
    pub monsters: Vec<(ItemId, i64)>,
    #[serde(rename = "..ritual")]
    pub ritual: Ritual,
}

impl StructureKind {
    pub fn is_lair(&self) -> bool {
        !self.monsters.is_empty()
    }

    pub fn is_closed(&self) -> bool {
        self.closed.unwrap_or(self.is_lair())
    }
}

impl Rules {
    /// The structure in play that players know by this name. One that has been renamed may have
    /// the name that is another's key, so names come first.
    pub fn structure(&self, name: &str) -> Option<KindId> {
        let spaced = name.replace('_', " ");
        let named = self.all_structures().find(|(_, kind)| kind.name.eq_ignore_ascii_case(&spaced));
        let keyed = || self.structures.find(name).filter(|&kind| !self[kind].disabled);
        named.map(|(id, _)| id).or_else(keyed)
    }
}
