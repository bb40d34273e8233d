//! Skills, and the spells among them.

mod conjuring;
mod reach;
mod scale;

use serde::Deserialize;

use super::limits::{Amounts, Level, Listed, OneAmount, Power, name, one};
use super::{EffectId, ItemId, KindId, Rules, SkillId};
use crate::atlantis::rules::words::{Set, words};
use crate::files::data::limits::Within;
pub use conjuring::{Bond, Conjuring, Way};
pub use scale::Scale;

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
    /// Some skill needs it.
    #[serde(skip)]
    pub leads_on: bool,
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
    /// An item that gives a mage or an apprentice that effect, at a level of its own.
    #[serde(with = "OneAmount::<20>")]
    pub passive_with: Option<(ItemId, i64)>,
    /// The spell's strength and reach, for each level.
    #[serde(deserialize_with = "Scale::up_to::<10_000, _>")]
    pub power: Scale,
    #[serde(deserialize_with = "Scale::up_to::<100, _>")]
    pub range: Scale,
    /// What it earns besides, in the region's wages for each level.
    #[serde(with = "Power")]
    pub wages: i64,
    /// What each casting uses up.
    #[serde(with = "Amounts")]
    pub materials: Vec<(ItemId, i64)>,
    pub makes: Vec<Conjuring>,
    pub binds: Vec<Bond>,
    /// The buildings that it can ward. With none, any shelter will do.
    pub runes: Vec<Runes>,
    #[serde(with = "Listed::<SkillTrait>")]
    pub traits: Set<SkillTrait>,
}

words!(SkillTrait {
    /// Only a unit of one man can take it up.
    Solitary = "solitary",
    /// Each level pulls down a point of a building, where `DESTROY` takes skill.
    Demolishes = "demolishes",
    /// Those who know it sense when it, or a spell that rests on it, is cast in their region.
    Sensed = "sensed",
    /// It kills in battle, which may let its mage tax.
    Deadly = "deadly",
    /// It can be cast only on the surface.
    Surface = "surface",
    /// The region's wages and crops are the better for it that month.
    Blesses = "blesses",
    /// It earns no more than the region has for entertainment, and makes its mage an entertainer.
    Entertains = "entertains",
    /// It finds a unit that cannot be seen.
    Probes = "probes",
    /// Its scouts have none of the mage's observation.
    Unobservant = "unobservant",
    /// The mage at a portal's far end need not know it, and takes in those who come.
    OpenEnded = "open-ended",
});

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Runes {
    pub on: KindId,
    /// The least level that can engrave them.
    #[serde(default = "one", with = "Level")]
    pub level: i64,
    /// The defence against spells that they give, besides the spell's power.
    #[serde(with = "Level")]
    pub defence: i64,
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
        Binding = "binding", Telepathy = "telepathy",
    }
);

impl Rules {
    pub fn has_apprentices(&self) -> bool {
        self.all_skills().any(|(_, skill)| skill.apprentice)
    }
}

impl Skill {
    /// The level at which gate lore finds far gates, and can lead to another level of the world.
    pub const DETECTS_GATES: i64 = 2;
    /// The level at which telepathy works, and that at which mind reading tells what a unit has.
    pub const TELEPATHY: i64 = 2;
    pub const READS_GOODS: i64 = 3;
    /// The levels of entertainment that a level of an entertaining spell is worth.
    pub const SHOWMANSHIP: i64 = 5;

    pub fn has(&self, quirk: SkillTrait) -> bool {
        self.traits.has(quirk)
    }

    pub fn strength(&self, level: i64) -> i64 {
        self.power.at(level)
    }

    /// The weight that it carries, or the men that it hides.
    pub fn load(&self, level: i64) -> i64 {
        self.power.at_squared(level)
    }

    /// In hexes.
    pub fn reach(&self, level: i64) -> i64 {
        self.range.at(level)
    }

    /// What it earns in a region with that wage, in tenths, and that much for entertainment.
    pub fn earnings(&self, level: i64, wage: i64, entertainment: i64) -> i64 {
        let silver = self.strength(level) + self.wages * level * wage / 10;
        if self.has(SkillTrait::Entertains) { silver.min(entertainment) } else { silver }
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
