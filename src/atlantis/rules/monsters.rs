//! What a monster has that other items lack.

use serde::Deserialize;

use super::limits::{Amount, Bonus, Count, Level, Power, name, one};
use super::{Class, Defence, ItemId};
use crate::atlantis::rules::words::words;
use crate::files::data::limits::{As, Percent};

words!(Nature { Beast = "beast", Undead = "undead", Demon = "demon" });

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Monster {
    /// What a group is called, as in "Pack of".
    #[serde(deserialize_with = "name")]
    pub band: String,
    pub nature: Nature,
    #[serde(with = "Level")]
    pub combat: i64,
    #[serde(with = "As::<[Bonus; 6]>")]
    pub defence: Defence,
    #[serde(default = "one", with = "Power")]
    pub attacks: i64,
    #[serde(default = "one", with = "Count")]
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
}
