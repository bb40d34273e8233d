//! One hex, and what stands on it.

use serde::{Deserialize, Serialize};

use super::{Stock, UnitId, is_default};
use crate::atlantis::rules::geography::{Direction, RegionId};
use crate::atlantis::rules::{ItemId, KindId, Mode, Rules, TerrainId, TownSize};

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
    /// In tenths of a silver piece.
    #[serde(skip_serializing_if = "is_default")]
    pub wage: i64,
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
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Market {
    pub item: ItemId,
    /// Each month.
    pub amount: i64,
    pub price: i64,
    /// The market opens when the town has grown to this.
    pub from: Option<TownSize>,
}

/// A building, a lair, a shaft or a fleet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Structure {
    /// Buildings are numbered within their region, and fleets within the game.
    pub number: u32,
    pub kind: KindId,
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub description: String,
    /// The work that is left before it is finished.
    #[serde(skip_serializing_if = "is_default")]
    pub needs: i64,
    /// Where `MOVE IN` leads.
    #[serde(skip_serializing_if = "is_default")]
    pub leads_to: Option<RegionId>,
    #[serde(skip_serializing_if = "is_default")]
    pub ships: Stock,
    /// The side by which a fleet in port came in.
    #[serde(skip_serializing_if = "is_default")]
    pub came_by: Option<Direction>,
    /// What runes add to its defence against spells.
    #[serde(skip_serializing_if = "is_default")]
    pub wards: i64,
}

#[derive(Clone, Copy, Debug)]
pub struct Fleet {
    pub capacity: i64,
    /// The levels of sailing that it needs.
    pub crew: i64,
    pub speed: i64,
    pub flies: bool,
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
        let index = self.structures.iter().take_while(|other| other.number < number).count();
        let structure = Structure { number, kind, name: name.to_owned(), ..Structure::default() };
        self.structures.insert(index, structure);
        self.structures.get_mut(index)
    }

    pub fn is_haven(&self) -> bool {
        self.town.as_ref().is_some_and(|town| town.is_haven)
    }
}

impl Town {
    pub fn size(&self, rules: &Rules) -> TownSize {
        match self.people {
            people if people >= rules.settings.city_people => TownSize::City,
            people if people >= rules.settings.town_people => TownSize::Town,
            _ => TownSize::Village,
        }
    }
}

impl Structure {
    pub const FIRST_FLEET: u32 = 100;

    pub fn is_fleet(&self) -> bool {
        self.number >= Self::FIRST_FLEET
    }

    /// What its ships amount to together.
    pub fn fleet(&self, rules: &Rules) -> Fleet {
        let mut fleet =
            Fleet { capacity: 0, crew: 0, speed: rules.settings.movement_phases, flies: true };
        for (item, count) in self.ships.iter() {
            let (capacity, Some(ship)) = (rules[item].capacity, &rules[item].ship) else {
                continue;
            };
            fleet.capacity += count * capacity.into_iter().max().unwrap_or(0);
            fleet.crew += count * ship.crew;
            fleet.speed = fleet.speed.min(ship.speed);
            fleet.flies &= capacity[Mode::Fly as usize] > 0;
        }
        fleet
    }

    /// "Name \[1\]".
    pub fn label(&self) -> String {
        format!("{} [{}]", self.name, self.number)
    }
}
