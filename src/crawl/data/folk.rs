//! Who fights, and with what: units, items, skills, factions and hordes.

use std::ops::Add;

use serde::{Deserialize, Serialize};

use super::{Known, NAME, TOP_TIER, Trait, list, name_in};
use crate::crawl::{Id, List};
use crate::files::Record;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub health: i32,
    pub attack: i32,
    /// Taken off each blow.
    pub armour: i32,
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

#[derive(Debug)]
pub struct Unit {
    pub name: String,
    pub tier: i32,
    pub price: i32,
    pub stats: Stats,
    pub traits: Vec<Id<Trait>>,
    pub rank: Rank,
    /// A hero has a name, learns skills, carries items and is not killed by falling.
    pub is_hero: bool,
}

impl Unit {
    pub(super) fn read(unit: &Record<'_>, known: &Known<'_>) -> Self {
        Self {
            name: unit.words("name", NAME),
            tier: unit.number("tier", 1..=TOP_TIER),
            price: unit.number_or("price", 0..=9999, 0),
            stats: Stats {
                health: unit.number("health", 1..=999),
                attack: unit.number("attack", 1..=999),
                armour: unit.number_or("armour", 0..=99, 0),
            },
            traits: unit.choices("traits", 0..=6, "trait", &known.traits),
            rank: if unit.switch("back") { Rank::Back } else { Rank::Front },
            is_hero: unit.switch("hero"),
        }
    }
}

/// What a skill, an item or an item's modifier gives to a hero.
#[derive(Debug)]
pub struct Boon {
    pub name: String,
    pub stats: Stats,
    pub traits: Vec<Id<Trait>>,
}

impl Boon {
    pub(super) fn read(boon: &Record<'_>, known: &Known<'_>) -> Self {
        let bonus = |key| boon.number_or(key, -99..=99, 0);
        Self {
            name: boon.words("name", NAME),
            stats: Stats {
                health: bonus("health"),
                attack: bonus("attack"),
                armour: bonus("armour"),
            },
            traits: boon.choices("traits", 0..=4, "trait", &known.traits),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Slot {
    #[default]
    Weapon,
    Armour,
    Charm,
}

impl Slot {
    pub const NAMED: [(&str, Self); 3] =
        [("weapon", Self::Weapon), ("armour", Self::Armour), ("charm", Self::Charm)];

    pub fn name(self) -> &'static str {
        name_in(&Self::NAMED, self)
    }
}

#[derive(Debug)]
pub struct Item {
    pub boon: Boon,
    pub slot: Slot,
    pub tier: i32,
}

impl Item {
    /// The items, and the modifiers that any of them may have.
    pub(super) fn read_all(file: &Record<'_>, known: &Known<'_>) -> (List<Self>, List<Boon>) {
        let items = list(file, "items", |item| Self {
            boon: Boon::read(item, known),
            slot: item.choice("slot", "slot", &Slot::NAMED),
            tier: item.number("tier", 1..=TOP_TIER),
        });
        (items, list(file, "modifiers", |modifier| Boon::read(modifier, known)))
    }
}

/// A people who build settlements.
#[derive(Debug)]
pub struct Faction {
    pub name: String,
    /// What its settlements think of the player at first.
    pub goodwill: i32,
    pub units: Vec<Id<Unit>>,
    pub names: Vec<Vec<String>>,
}

impl Faction {
    pub(super) fn read(faction: &Record<'_>, known: &Known<'_>) -> Self {
        Self {
            name: faction.words("name", NAME),
            goodwill: faction.number("goodwill", -100..=99),
            units: faction.choices("units", 1..=30, "unit", &known.units),
            names: faction.word_lists("names", 12),
        }
    }
}

/// Monsters that keep company.
#[derive(Debug)]
pub struct Horde {
    pub name: String,
    pub units: Vec<Id<Unit>>,
    /// How its invasion is foretold. A horde with none never invades.
    pub omen: Option<String>,
}

impl Horde {
    pub(super) fn read_all(file: &Record<'_>, known: &Known<'_>) -> List<Self> {
        let hordes = list(file, "hordes", |horde| Self {
            name: horde.words("name", NAME),
            units: horde.choices("units", 1..=30, "unit", &known.units),
            omen: horde.has("omen").then(|| horde.words("omen", 140)),
        });
        let can_invade = hordes.is_empty() || hordes.iter().any(|horde| horde.omen.is_some());
        file.require(can_invade, "hordes", "no horde has an `omen`, so none can invade");
        hordes
    }
}
