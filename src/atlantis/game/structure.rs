//! A building, a lair, a shaft or a fleet.

use serde::{Deserialize, Serialize};

use super::{Game, Stock, is_default};
use crate::atlantis::rules::geography::{Direction, RegionId};
use crate::atlantis::rules::{ItemId, KindId, Mode, Passive, Rules};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Structure {
    /// Buildings are numbered within their region, and fleets within the game.
    pub number: u32,
    pub kind: KindId,
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub description: String,
    /// The work that is left before it is finished, or the percent of damage to a fleet.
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
    /// How much of its sacrifice it has had.
    #[serde(skip_serializing_if = "is_default")]
    pub offered: i64,
}

#[derive(Clone, Copy, Debug)]
pub struct Fleet {
    pub capacity: i64,
    /// The levels of sailing that it needs.
    pub crew: i64,
    pub speed: i64,
    pub flies: bool,
}

impl Structure {
    pub const FIRST_FLEET: u32 = 100;

    pub fn is_fleet(&self) -> bool {
        self.number >= Self::FIRST_FLEET
    }

    /// What its ships amount to together.
    pub fn fleet(&self, rules: &Rules) -> Fleet {
        let mut fleet = Fleet {
            capacity: 0,
            crew: 0,
            speed: rules.settings.travel.movement_phases,
            flies: true,
        };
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

    /// The mages who can study in it at full speed. A shelter that sets no number takes any.
    pub fn room_for_mages(&self, rules: &Rules) -> i64 {
        let kind = &rules[self.kind];
        let own = kind.mages.unwrap_or(if kind.shelters > 0 { Stock::MOST } else { 0 });
        let berths = |(item, count): (ItemId, i64)| {
            rules[item].ship.as_ref().map_or(0, |it| it.mages * count)
        };
        self.ships.iter().map(berths).fold(own, i64::saturating_add)
    }

    /// "Name \[1\]".
    pub fn label(&self) -> String {
        format!("{} [{}]", self.name, self.number)
    }
}

impl Game {
    /// A fleet's movement points in a month, with the wind that its mages raise.
    pub fn fleet_speed(&self, region: RegionId, structure: &Structure) -> i64 {
        /// The sailors' worth of fleet to which one level of wind gives its whole boost.
        const CREW_PER_LEVEL: i64 = 12;

        let settings = &self.rules.settings.travel;
        let fleet = structure.fleet(&self.rules);
        let winds = self.occupants(region, structure.number).filter_map(|(_, unit)| {
            unit.passive(Passive::Wind, &self.rules).map(|(spell, level)| spell.strength(level))
        });
        let wind = match settings.fleet_wind_boost {
            0 => winds.max().unwrap_or(0),
            most => most.min(winds.sum::<i64>() * CREW_PER_LEVEL * most / fleet.crew.max(1)),
        };
        (fleet.speed + wind).min(settings.movement_phases)
    }
}
