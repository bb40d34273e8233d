//! Weapons, armor and mounts.

use serde::Deserialize;

use super::limits::{Bonus, Count, Level, Listed, one};
use super::{Attack, SkillId};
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
    RidingBonus = "riding-bonus", RidingDefence = "riding-defence",
});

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
