//! Weapons, armor and mounts.

use serde::Deserialize;

use super::limits::{Bonus, Count, Level, Listed, OneAmount, Power, one};
use super::{Attack, EffectId, ItemId, SkillId};
use crate::atlantis::rules::words::{Set, words};
use crate::files::data::limits::{As, Percent};

/// A skill of defence against each [`Attack`] that can be stopped.
pub type Defence = [i64; Attack::Unstoppable as usize];

words!(
    /// What armor has to stop.
    Harm {
        Slashing = "slashing", Piercing = "piercing", Crushing = "crushing", Cleaving = "cleaving",
        ArmorPiercing = "armor-piercing", Energy = "energy", Spirit = "spirit", Weather = "weather",
    }
);

words!(Blows { One = "one", Level = "level", HalfLevel = "half-level" });

words!(Trait {
    NeedsSkill = "needs-skill", Ranged = "ranged", Long = "long", MountedOnly = "mounted-only",
    RidingBonus = "riding-bonus", RidingDefence = "riding-defence", NoParry = "no-parry",
});

/// What an item has to do with battle and stealth, apart from being a weapon, armor or a mount.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Gear {
    /// A battle's report lists it, though it is not of a class that fights.
    pub in_roll: bool,
    /// It guards a man against a thief or an assassin who has that item.
    pub foils: Option<ItemId>,
    /// The percent chance that it saves one casualty.
    #[serde(with = "Percent")]
    pub heals: i64,
    /// The men that a ship protects, and what it adds to their defence.
    #[serde(with = "Power")]
    pub shelters: i64,
    #[serde(with = "As::<[Bonus; 6]>")]
    pub walls: Defence,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Weapon {
    pub skills: Vec<SkillId>,
    pub class: Harm,
    #[serde(with = "Bonus")]
    pub attack: i64,
    #[serde(with = "Bonus")]
    pub defence: i64,
    pub blows: Blows,
    /// It strikes in one round of so many.
    #[serde(default = "one", with = "Count")]
    pub every: i64,
    #[serde(with = "Listed::<Trait>")]
    pub traits: Set<Trait>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Armor {
    /// The percent chance to survive each [`Harm`].
    #[serde(with = "As::<[Percent; 8]>")]
    pub saves: [i64; 8],
    /// Whether it counts in an assassination.
    pub light: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Mount {
    #[serde(with = "Level")]
    pub least_riding: i64,
    #[serde(with = "Level")]
    pub greatest_bonus: i64,
    /// What it does each round in the front rank, and at what level.
    #[serde(with = "OneAmount::<20>")]
    pub effect: Option<(EffectId, i64)>,
}

impl Blows {
    pub fn at(self, level: i64) -> i64 {
        match self {
            Self::One => 1,
            Self::Level => level.max(1),
            Self::HalfLevel => ((level + 1) / 2).max(1),
        }
    }
}
