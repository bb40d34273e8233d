//! The kinds of land and water.

use serde::Deserialize;

use super::limits::{Amount, one};
use super::{ItemId, KindId};
use crate::atlantis::rules::words::words;
use crate::colour::Colour;
use crate::files::data::limits::{As, Map, Percent, Same, Within};

words!(TownSize { Village = "village", Town = "town", City = "city" });

words!(
    /// Which mounts help in battle.
    Mounts { None = "none", Flying = "flying", All = "all" }
);

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Terrain {
    #[serde(skip)]
    pub name: String,
    pub symbol: char,
    pub colour: Option<Colour>,
    pub water: bool,
    #[serde(with = "Within::<0, 100_000>")]
    pub people: i64,
    /// Above the base wage.
    #[serde(with = "Within::<0, 1000>")]
    pub wage: i64,
    #[serde(with = "Within::<0, 10_000>")]
    pub economy: i64,
    #[serde(rename = "move", default = "one", with = "Within::<1, 100>")]
    pub move_cost: i64,
    pub mounts: Mounts,
    /// Each with its percent chance and its usual amount.
    #[serde(with = "As::<Map<Same, [Amount; 2]>>")]
    pub products: Vec<(ItemId, [i64; 2])>,
    pub races: Vec<ItemId>,
    pub coastal_races: Vec<ItemId>,
    #[serde(with = "Percent")]
    pub frequency: i64,
    pub monsters: Vec<ItemId>,
    pub lairs: Vec<KindId>,
    #[serde(with = "Percent")]
    pub lair_chance: i64,
    /// Its weight in a fractal world, where 100 is the usual share. Only surface land has one.
    #[serde(with = "As::<Option<Within<0, 1000>>>")]
    pub limit: Option<i64>,
}
