//! Skills, and the spells among them.

use serde::Deserialize;

use super::limits::{Amounts, Level, OneAmount, Power, name, one};
use super::{EffectId, ItemId, KindId, Rules, SkillId};
use crate::atlantis::rules::words::words;
use crate::files::data::limits::Within;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Skill {
    #[serde(skip)]
    pub abbr: String,
    #[serde(deserialize_with = "name")]
    pub name: String,
    pub disabled: bool,
    #[serde(with = "Power")]
    pub cost: i64,
    #[serde(with = "Amounts")]
    pub needs: Vec<(SkillId, i64)>,
    pub magic: bool,
    /// Studying it makes an apprentice, who can use a mage's items.
    pub apprentice: bool,
    /// It can only be granted.
    pub no_study: bool,
    pub granted_by: Vec<Grant>,
    /// The owner of such a structure has it at that level.
    #[serde(with = "OneAmount::<20>")]
    pub granted_in: Option<(KindId, i64)>,
    /// What it does once it is set with `COMBAT`.
    pub battle: Option<EffectId>,
    pub cast: Option<Spell>,
    pub passive: Option<Passive>,
    /// The spell's strength and reach, for each level.
    #[serde(with = "Power")]
    pub power: i64,
    #[serde(with = "Within::<0, 100>")]
    pub range: i64,
    /// What each casting uses up.
    #[serde(with = "Amounts")]
    pub materials: Vec<(ItemId, i64)>,
    pub makes: Vec<Conjuring>,
}

/// An item that lends a skill to a mage or an apprentice.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Grant {
    pub item: ItemId,
    /// It lends the best level among these, from 1 up to `most`.
    #[serde(default)]
    pub from: Vec<SkillId>,
    #[serde(default = "one", with = "Within::<1, 20>")]
    pub most: i64,
}

words!(
    /// What `CAST` can do.
    Spell {
        Conjure = "conjure", Earn = "earn", Gate = "gate", OpenGate = "open-gate",
        Teleport = "teleport", Portal = "portal", Farsight = "farsight", Scout = "scout",
        ReadMind = "read-mind", Forecast = "forecast", ClearSkies = "clear-skies", Hide = "hide",
        Ward = "ward",
    }
);

words!(
    /// What a spell does by itself.
    Passive {
        Healing = "healing", TrueSight = "true-sight", Wind = "wind", Preserving = "preserving",
        Binding = "binding",
    }
);

/// One thing that a spell summons or makes.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Conjuring {
    pub item: ItemId,
    /// The least level that can.
    #[serde(default = "one", with = "Level")]
    pub level: i64,
    /// Hundredths of an item for each level.
    #[serde(default = "whole", with = "Power")]
    pub percent: i64,
    /// The mage can keep this many for each level squared, and `most` at any level. 0 is no limit.
    #[serde(default, with = "Power")]
    pub limit: i64,
    #[serde(default, with = "Power")]
    pub most: i64,
    /// For each one made.
    #[serde(default, with = "Amounts")]
    pub materials: Vec<(ItemId, i64)>,
}

fn whole() -> i64 {
    100
}

impl Rules {
    pub fn has_apprentices(&self) -> bool {
        self.all_skills().any(|(_, skill)| skill.apprentice)
    }
}

impl Skill {
    /// The levels at which gate lore finds far gates, and at which it chooses where to come out.
    pub const DETECTS_GATES: i64 = 2;
    pub const CHOOSES_GATE: i64 = 3;

    /// The weight that it carries, or the men that it hides.
    pub fn load(&self, level: i64) -> i64 {
        self.power * level * level
    }

    /// "combat \[COMB\]".
    pub fn label(&self) -> String {
        format!("{} [{}]", self.name, self.abbr)
    }

    /// Studying one of these makes a mage.
    pub fn is_foundation(&self) -> bool {
        self.magic && self.needs.is_empty()
    }
}

impl Conjuring {
    /// How many a mage of `level` can keep.
    pub fn most_at(&self, level: i64) -> Option<i64> {
        [self.limit * level * level, self.most].into_iter().filter(|&most| most > 0).min()
    }
}
