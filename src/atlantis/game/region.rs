//! One hex, and what stands on it.

use serde::{Deserialize, Serialize};

use super::{Activity, Development, Market, Stock, Structure, UnitId, is_default};
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::rules::words::Set;
use crate::atlantis::rules::{ItemId, KindId, Rules, TerrainId, TownSize};

/// The figures here are what it is at peace and unimproved; `Game::economy` has today's.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Region {
    pub terrain: TerrainId,
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub race: Option<ItemId>,
    /// Those outside any town.
    #[serde(skip_serializing_if = "is_default")]
    pub peasants: i64,
    /// In tenths of a silver piece. What its development gives comes on top.
    #[serde(skip_serializing_if = "is_default")]
    pub wage: i64,
    /// Without this, its economy is steady.
    #[serde(skip_serializing_if = "is_default")]
    pub development: Option<Box<Development>>,
    #[serde(skip)]
    pub activity: Activity,
    #[serde(skip_serializing_if = "is_default")]
    pub town: Option<Town>,
    #[serde(skip_serializing_if = "is_default")]
    pub products: Stock,
    #[serde(skip_serializing_if = "is_default")]
    pub wanted: Vec<Market>,
    #[serde(skip_serializing_if = "is_default")]
    pub for_sale: Vec<Market>,
    #[serde(skip_serializing_if = "is_default")]
    pub structures: Vec<Structure>,
    /// In the order in which they came. The first in a structure owns it.
    #[serde(skip_serializing_if = "is_default")]
    pub units: Vec<UnitId>,
    #[serde(skip_serializing_if = "is_default")]
    pub gate: Option<u32>,
    /// The sides on which solid rock parts it from its neighbours.
    #[serde(skip_serializing_if = "is_default")]
    pub walls: Set<Direction>,
    /// A player's unit has stood here.
    #[serde(skip_serializing_if = "is_default")]
    pub is_visited: bool,
    /// The months that it still needs to recover from pillage.
    #[serde(skip_serializing_if = "is_default")]
    pub pillaged: i64,
    /// A spell keeps its weather clear up to this turn.
    #[serde(skip_serializing_if = "is_default")]
    pub clear_until: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Town {
    pub name: String,
    pub people: i64,
    /// A start city whose first guards still live.
    pub is_haven: bool,
    /// The people that it has room for, in a region that develops.
    #[serde(default, skip_serializing_if = "is_default")]
    pub room: i64,
    /// From 0 to 100: how far such a region was developed when the month began.
    #[serde(default, skip_serializing_if = "is_default")]
    pub standing: Option<i64>,
}

impl Region {
    pub fn structure(&self, number: u32) -> Option<&Structure> {
        self.structures.iter().find(|structure| structure.number == number)
    }

    pub fn structure_mut(&mut self, number: u32) -> Option<&mut Structure> {
        self.structures.iter_mut().find(|structure| structure.number == number)
    }

    pub fn finished(&self) -> impl Iterator<Item = &Structure> {
        self.structures.iter().filter(|structure| structure.needs == 0)
    }

    /// Adds a finished building under the lowest free number, if there is one.
    pub fn build(&mut self, kind: KindId, name: &str) -> Option<&mut Structure> {
        let number =
            (1..Structure::FIRST_FLEET).find(|&number| self.structure(number).is_none())?;
        let structure = Structure { number, kind, name: name.to_owned(), ..Structure::default() };
        self.structures.push(structure);
        self.structures.last_mut()
    }

    /// In the country and in any town.
    pub fn people(&self) -> i64 {
        self.peasants + self.town.as_ref().map_or(0, |town| town.people)
    }

    /// Whether it has a start city, which in a region that develops is known by its size even
    /// after it has fallen.
    pub fn is_start_city(&self, rules: &Rules) -> bool {
        let least = rules.settings.economy.full_city() * 6 / 5;
        let is_huge = self.town.as_ref().is_some_and(|town| town.people >= least);
        self.is_haven() || is_huge && self.development.is_some()
    }

    pub fn is_haven(&self) -> bool {
        self.town.as_ref().is_some_and(|town| town.is_haven)
    }
}

impl Town {
    /// The standing at which each of its people counts as one.
    const USUAL_STANDING: i64 = 50;
    const FULL_WEIGHT: i64 = 270;

    pub fn new(name: impl Into<String>, people: i64) -> Self {
        Self { name: name.into(), people, ..Self::default() }
    }

    /// The fewest people who count for `people` toward its size.
    pub fn people_needed(&self, people: i64) -> i64 {
        (people * Self::FULL_WEIGHT + self.weight() - 1) / self.weight()
    }

    /// What each of its people counts for, over [`Self::FULL_WEIGHT`].
    fn weight(&self) -> i64 {
        Self::FULL_WEIGHT + self.standing.map_or(0, |standing| standing - Self::USUAL_STANDING)
    }

    pub fn size(&self, rules: &Rules) -> TownSize {
        match self.people * self.weight() / Self::FULL_WEIGHT {
            people if people >= rules.settings.economy.city_people => TownSize::City,
            people if people >= rules.settings.economy.town_people => TownSize::Town,
            _ => TownSize::Village,
        }
    }
}
