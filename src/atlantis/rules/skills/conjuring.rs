//! What a spell summons or makes, and how its mage keeps hold of it.

use serde::Deserialize;

use super::Scale;
use crate::atlantis::rules::ItemId;
use crate::atlantis::rules::limits::{Amounts, Level, Power, one};
use crate::atlantis::rules::words::words;

/// One thing that a spell summons or makes.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Conjuring {
    pub item: ItemId,
    #[serde(default)]
    pub way: Way,
    /// The least level that can.
    #[serde(default = "one", with = "Level")]
    pub level: i64,
    /// Hundredths of an item for each level.
    #[serde(default = "whole", deserialize_with = "Scale::up_to::<10_000, _>")]
    pub percent: Scale,
    /// That is only the average: from one to twice as many come.
    #[serde(default)]
    pub varies: bool,
    /// The mage can keep this many for each level squared, and `most` at any level. 0 is no limit.
    #[serde(default, deserialize_with = "Scale::up_to::<10_000, _>")]
    pub limit: Scale,
    #[serde(default, with = "Power")]
    pub most: i64,
    /// For each one made.
    #[serde(default, with = "Amounts")]
    pub materials: Vec<(ItemId, i64)>,
}

fn whole() -> Scale {
    Scale::Each(100)
}

words!(
    /// How a conjuring is ordered, and how it is told.
    Way {
        /// Anywhere, and no more than the order asks for.
        Plain = "plain",
        Create = "create",
        Enchant = "enchant",
        /// The order names the product, after any number.
        Transmute = "transmute",
        /// A pack, which comes even to the Nexus.
        Call = "call",
        Summon = "summon",
        Raise = "raise",
        /// A demon, which teaches the mage something even if it does not come.
        Bind = "bind",
        /// A single great beast.
        Lure = "lure",
        /// Illusions, which take the place of those that the mage had.
        Feign = "feign",
    }
);

/// Creatures that go wild without the skill that has this.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Bond {
    pub item: ItemId,
    /// Each month they break free as many times in this as there are of them. At 0 they never do.
    #[serde(default, deserialize_with = "Scale::up_to::<1_000_000, _>")]
    pub hold: Scale,
    /// Their number counts squared.
    #[serde(default)]
    pub crowds: bool,
    /// All the mage's creatures of their nature go with them.
    #[serde(default)]
    pub linked: bool,
}

impl Conjuring {
    /// How many a mage of `level` can keep.
    pub fn most_at(&self, level: i64) -> Option<i64> {
        [self.limit.at_squared(level), self.most].into_iter().filter(|&most| most > 0).min()
    }
}

impl Way {
    pub fn works_in_the_nexus(self) -> bool {
        !matches!(self, Self::Summon | Self::Raise | Self::Bind | Self::Lure | Self::Feign)
    }
}

impl Bond {
    /// The chance in 10,000 that so many break free of a mage of `level`.
    pub fn risk(&self, count: i64, level: i64) -> i64 {
        let strain = if self.crowds { count.saturating_mul(count) } else { count };
        match level {
            0 => 10_000,
            _ => strain.saturating_mul(10_000).checked_div(self.hold.at(level)).unwrap_or(0),
        }
    }
}
