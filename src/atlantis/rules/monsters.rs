//! What a monster has that other items lack.

use serde::Deserialize;

use super::limits::{Amount, Bonus, Count, Level, OneAmount, Power, name, one};
use super::{Class, Defence, Item, ItemId, KindId, SkillId, TerrainId};
use crate::atlantis::rules::words::{titled, words};
use crate::files::data::limits::{As, Counted, Percent};

words!(
    /// A machine is worked by men, and stands with them.
    Nature { Beast = "beast", Undead = "undead", Demon = "demon", Machine = "machine" }
);

words!(
    /// Its place among the monsters of a terrain. The great are rare.
    Rank { Common = "common", Folk = "folk", Great = "great" }
);

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Monster {
    /// What a group is called, as in "Wolf Pack".
    #[serde(deserialize_with = "name")]
    pub title: String,
    /// In place of a title, the words before its plural, as in "Pack of".
    #[serde(deserialize_with = "name")]
    pub band: String,
    pub nature: Nature,
    #[serde(with = "Bonus")]
    pub combat: i64,
    #[serde(with = "As::<[Bonus; 6]>")]
    pub defence: Defence,
    /// Whatever these two say, it strikes once and takes one hit at the least.
    #[serde(default = "one", with = "Power")]
    pub attacks: i64,
    #[serde(default = "one", with = "Power")]
    pub hits: i64,
    #[serde(with = "Level")]
    pub tactics: i64,
    #[serde(with = "Amount")]
    pub silver: i64,
    pub spoils: Option<Class>,
    #[serde(with = "Percent")]
    pub aggression: i64,
    #[serde(default = "one", with = "Count")]
    pub group: i64,
    #[serde(with = "Percent")]
    pub decay: i64,
    #[serde(with = "Percent")]
    pub escape: i64,
    pub illusion_of: Option<ItemId>,
    /// An illusion has the skill and the stealth of the real thing.
    #[serde(default = "yes")]
    pub mimics: bool,
    pub rank: Rank,
    /// It strays one hex from these at the most. With none, it is at home anywhere.
    pub haunts: Vec<TerrainId>,
    pub shuns: Vec<TerrainId>,
    /// The lair of which the next three tell. In any other it lives alone.
    pub seat: Option<KindId>,
    /// That lair holds the terrain's own monster of its rank instead.
    pub stands_in: bool,
    /// Another that has so many percent of those lairs.
    #[serde(with = "OneAmount::<100>")]
    pub cousin: Option<(ItemId, i64)>,
    /// The units in that lair.
    #[serde(with = "Counted::<0, 10>")]
    pub court: Vec<Company>,
    /// Those whom the undead kill may rise as this, and join a side that has that skill.
    pub raised_by: Option<SkillId>,
}

/// One of the units in a lair.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Company {
    #[serde(deserialize_with = "name")]
    pub name: String,
    pub behind: bool,
    /// It has a usual group of each of these.
    #[serde(with = "Counted::<0, 10>")]
    pub groups: Vec<ItemId>,
    /// And of each of these, from none up to a whole group.
    #[serde(with = "Counted::<0, 10>")]
    pub some: Vec<ItemId>,
}

fn yes() -> bool {
    true
}

impl Item {
    /// What a group of so many of this monster is called.
    pub fn group_name(&self, count: i64) -> String {
        match &self.monster {
            Some(it) if !it.band.is_empty() => format!("{} {}", it.band, titled(&self.plural)),
            Some(it) if !it.title.is_empty() => it.title.clone(),
            _ => titled(self.noun(count)),
        }
    }
}
