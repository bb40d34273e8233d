//! Who fights, and with what: units, items, skills, factions and hordes.

use std::ops::Add;

use serde::{Deserialize, Serialize};

use super::{NAME, NameParts, TOP_TIER, Temper, Trait};
use crate::crawl::Id;
use crate::files::data::limits::{As, Counted, FromInto, Within, Words};

type Tier = Within<1, { TOP_TIER as i64 }>;

/// As a bonus, each may be left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Stats {
    #[serde(default, with = "Within::<-99, 99>")]
    pub health: i32,
    #[serde(default, with = "Within::<-99, 99>")]
    pub attack: i32,
    /// Taken off each blow.
    #[serde(default, with = "Within::<-99, 99>")]
    pub armour: i32,
}

/// A unit's own, which unlike a bonus must be given.
#[derive(Deserialize)]
#[serde(remote = "Stats")]
struct UnitStats {
    #[serde(with = "Within::<1, 999>")]
    health: i32,
    #[serde(with = "Within::<1, 999>")]
    attack: i32,
    #[serde(default, with = "Within::<0, 99>")]
    armour: i32,
}

impl Add for Stats {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            health: self.health + other.health,
            attack: self.attack + other.attack,
            armour: self.armour + other.armour,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rank {
    #[default]
    Front,
    Back,
}

impl From<bool> for Rank {
    fn from(is_back: bool) -> Self {
        if is_back { Self::Back } else { Self::Front }
    }
}

#[derive(Debug, Deserialize)]
pub struct Unit {
    #[serde(with = "Words::<NAME>")]
    pub name: String,
    #[serde(with = "Tier")]
    pub tier: i32,
    #[serde(default, with = "Within::<0, 9999>")]
    pub price: i32,
    #[serde(rename = "..", with = "UnitStats")]
    pub stats: Stats,
    #[serde(default, with = "Counted::<0, 6>")]
    pub traits: Vec<Id<Trait>>,
    #[serde(rename = "back", default, with = "As::<FromInto<bool>>")]
    pub rank: Rank,
    /// A hero has a name, learns skills, carries items and is not killed by falling.
    #[serde(rename = "hero", default)]
    pub is_hero: bool,
}

/// What a skill, an item or an item's modifier gives to a hero.
#[derive(Debug, Deserialize)]
pub struct Boon {
    #[serde(with = "Words::<NAME>")]
    pub name: String,
    #[serde(rename = "..")]
    pub stats: Stats,
    #[serde(default, with = "Counted::<0, 4>")]
    pub traits: Vec<Id<Trait>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Slot {
    Weapon,
    Armour,
    Charm,
}

impl Slot {
    pub fn name(self) -> &'static str {
        ["weapon", "armour", "charm"][self as usize]
    }
}

#[derive(Debug, Deserialize)]
pub struct Item {
    #[serde(rename = "..")]
    pub boon: Boon,
    pub slot: Slot,
    #[serde(with = "Tier")]
    pub tier: i32,
}

/// A people who build settlements.
#[derive(Debug, Deserialize)]
pub struct Faction {
    #[serde(with = "Words::<NAME>")]
    pub name: String,
    /// What its settlements think of the player at first.
    #[serde(with = "Within::<-100, 99>")]
    pub goodwill: i32,
    #[serde(default)]
    pub temper: Temper,
    #[serde(with = "Counted::<1, 30>")]
    pub units: Vec<Id<Unit>>,
    #[serde(with = "NameParts")]
    pub names: Vec<Vec<String>>,
}

/// Monsters that keep company.
#[derive(Debug, Deserialize)]
pub struct Horde {
    #[serde(with = "Words::<NAME>")]
    pub name: String,
    #[serde(with = "Counted::<1, 30>")]
    pub units: Vec<Id<Unit>>,
    #[serde(default)]
    pub temper: Temper,
    /// How its invasion is foretold. A horde with none never invades.
    #[serde(default, with = "Words::<140>")]
    pub omen: Option<String>,
}
