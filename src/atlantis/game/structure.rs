//! A building, a lair, a shaft or a fleet.

use serde::{Deserialize, Serialize};

use super::{Stock, is_default};
use crate::atlantis::rules::geography::{Direction, RegionId};
use crate::atlantis::rules::{KindId, Mode, Rules};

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

    /// "Name \[1\]".
    pub fn label(&self) -> String {
        format!("{} [{}]", self.name, self.number)
    }
}
