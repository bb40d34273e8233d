//! The buildings and ships that protect those who fight from them.

use std::collections::BTreeMap;

use super::Fighter;
use crate::atlantis::game::Structure;
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::{Defence, KindId, Rules};

#[derive(Clone, Copy, Debug)]
pub struct Shelter {
    pub kind: KindId,
    pub walls: Defence,
    pub runes: i64,
    /// The soldiers that it can still take.
    pub room: i64,
}

/// What is left of each structure's room, as soldiers take their places.
#[derive(Default)]
pub struct Shelters(BTreeMap<(RegionId, u32), Vec<Shelter>>);

impl Shelters {
    /// Places up to `count` of a unit's soldiers who fare alike. Says how many, and behind what.
    pub fn place(&mut self, of: &Fighter, count: i64, rules: &Rules) -> (i64, Option<Shelter>) {
        let Some(structure) = of.building else { return (count, None) };
        let key = (of.unit.region, structure.number);
        let shelters = self.0.entry(key).or_insert_with(|| within(structure, rules));
        let Some(shelter) = shelters.iter_mut().find(|shelter| shelter.room > 0) else {
            return (count, None);
        };
        let placed = count.min(shelter.room);
        shelter.room -= placed;
        (placed, Some(*shelter))
    }
}

/// A building is one shelter, and a fleet has one for each kind of ship. The best is first.
fn within(structure: &Structure, rules: &Rules) -> Vec<Shelter> {
    let kind = structure.kind;
    let shelter = |walls, room| Shelter { kind, walls, runes: structure.wards, room };
    let ships = structure.ships.iter().map(|(ship, count)| (&rules[ship].gear, count));
    let mut shelters: Vec<_> =
        ships.map(|(ship, count)| shelter(ship.walls, ship.shelters * count)).collect();
    shelters.push(shelter(rules[kind].defence, rules[kind].shelters));
    shelters.sort_by_key(|shelter| -shelter.walls.iter().sum::<i64>());
    shelters
}
