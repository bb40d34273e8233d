//! The units of a game: how they are numbered, and where they stand.

use std::collections::HashMap;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Flag, Game, Stock, Structure, Unit};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::sentence::Sentence;

/// So many structures are quicker to look through than to index.
const FEW: usize = 16;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct UnitId(pub u32);

impl UnitId {
    /// The highest number that a game gives out.
    pub const LAST: Self = Self(9_999_999);
}

impl fmt::Display for UnitId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Something for each of some units, found at once by number.
#[derive(Clone, Debug)]
pub struct Slots<T>(Vec<Option<Box<T>>>);

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Slots<T> {
    pub fn get(&self, id: UnitId) -> Option<&T> {
        self.0.get(id.0 as usize)?.as_deref()
    }

    pub fn get_mut(&mut self, id: UnitId) -> Option<&mut T> {
        self.0.get_mut(id.0 as usize)?.as_deref_mut()
    }

    pub fn contains(&self, id: UnitId) -> bool {
        self.get(id).is_some()
    }

    /// The unit's own, made if it has none.
    pub fn entry(&mut self, id: UnitId) -> &mut T
    where
        T: Default,
    {
        if self.0.len() <= id.0 as usize {
            self.0.resize_with(id.0 as usize + 1, || None);
        }
        self.0[id.0 as usize].get_or_insert_default()
    }

    pub fn remove(&mut self, id: UnitId) -> Option<T> {
        self.0.get_mut(id.0 as usize)?.take().map(|boxed| *boxed)
    }

    /// By rising number.
    pub fn iter(&self) -> impl Iterator<Item = (UnitId, &T)> + Clone {
        let numbered = self.0.iter().enumerate();
        numbered.filter_map(|(number, slot)| Some((UnitId(number as u32), slot.as_deref()?)))
    }
}

impl<T: Serialize> Serialize for Slots<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, T: Deserialize<'de> + Default> Deserialize<'de> for Slots<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut slots = Self::default();
        for (id, value) in Vec::<(UnitId, T)>::deserialize(deserializer)? {
            if id > UnitId::LAST {
                return Err(de::Error::custom(format!("no unit can have the number {id}")));
            }
            *slots.entry(id) = value;
        }
        Ok(slots)
    }
}

impl Game {
    /// Lets new units take the numbers that are free now, where the rules have it so.
    pub fn recycle_unit_numbers(&mut self) {
        if self.rules.settings.factions.reuse_unit_numbers {
            self.last_unit = self.units.iter().last().map_or(UnitId(0), |(id, _)| id);
            let numbers = (1..self.last_unit.0).rev().map(UnitId);
            self.free_units = numbers.filter(|&id| !self.units.contains(id)).collect();
        }
    }

    /// The unit that owns a structure is first in it. This also holds of the first in the open.
    pub fn is_first(&self, id: UnitId) -> bool {
        let unit = &self[id];
        let mut beside =
            self.units_in(unit.region).filter(|(_, other)| other.inside == unit.inside);
        beside.next().is_some_and(|(first, _)| first == id)
    }

    /// Puts a new unit in its region, unless the game has run out of numbers.
    pub fn add_unit(&mut self, unit: Unit) -> Option<UnitId> {
        let next = UnitId(self.last_unit.0.saturating_add(1));
        let id = self.free_units.pop().or((next <= UnitId::LAST).then_some(next))?;
        self.last_unit = self.last_unit.max(id);
        self[unit.region].units.push(id);
        *self.units.entry(id) = unit;
        Some(id)
    }

    /// Takes units out of the game. This and `relocate` take many at once, since each looks
    /// through the whole of a region, and a start city holds thousands.
    pub fn remove_units(&mut self, ids: &[UnitId]) -> Vec<Unit> {
        let removed: Vec<_> = ids.iter().filter_map(|&id| self.units.remove(id)).collect();
        self.tidy(removed.iter().map(|unit| unit.region).collect());
        removed
    }

    /// Puts each unit last in another region, off guard. The caller sees to what it is inside.
    pub fn relocate(&mut self, moves: &[(UnitId, RegionId)]) {
        let mut left = Vec::new();
        for &(id, to) in moves {
            let from = std::mem::replace(&mut self[id].region, to);
            self[id].flags.set(Flag::Guard, false);
            if from != to {
                self[to].units.push(id);
                left.push(from);
            }
        }
        self.tidy(left);
    }

    fn tidy(&mut self, mut regions: Vec<RegionId>) {
        regions.sort_unstable();
        regions.dedup();
        for region in regions {
            let is_here = |&id: &UnitId| self.units.get(id).is_some_and(|it| it.region == region);
            self.regions[region.0 as usize].units.retain(is_here);
        }
    }

    pub fn units_in(&self, region: RegionId) -> impl Iterator<Item = (UnitId, &Unit)> + Clone {
        self[region].units.iter().map(|&id| (id, &self[id]))
    }

    /// The loose units, and then those of each structure.
    pub fn in_report_order(&self, region: RegionId) -> Vec<UnitId> {
        self.sorted_for_report(region, self[region].units.clone())
    }

    /// Those of them that `is_meant` picks. The others are not looked at.
    pub fn some_in_report_order(
        &self,
        region: RegionId,
        is_meant: impl Fn(UnitId) -> bool,
    ) -> Vec<UnitId> {
        let ids = self[region].units.iter().copied().filter(|&id| is_meant(id));
        self.sorted_for_report(region, ids.collect())
    }

    fn sorted_for_report(&self, region: RegionId, mut ids: Vec<UnitId>) -> Vec<UnitId> {
        let numbers = || self[region].structures.iter().map(|it| it.number);
        match numbers().len() {
            0 => {}
            1..=FEW => ids.sort_by_key(|&id| {
                self[id].inside.and_then(|inside| numbers().position(|number| number == inside))
            }),
            _ => {
                let places: HashMap<_, _> = numbers().zip(1..).collect();
                ids.sort_by_cached_key(|&id| {
                    self[id].inside.and_then(|number| places.get(&number))
                });
            }
        }
        ids
    }

    pub fn guards(&self, region: RegionId) -> impl Iterator<Item = (UnitId, &Unit)> + Clone {
        self.units_in(region).filter(|(_, unit)| unit.is(Flag::Guard))
    }

    pub fn occupants(
        &self,
        region: RegionId,
        number: u32,
    ) -> impl Iterator<Item = (UnitId, &Unit)> {
        self.units_in(region).filter(move |(_, unit)| unit.inside == Some(number))
    }

    pub fn owner(&self, region: RegionId, number: u32) -> Option<UnitId> {
        self.occupants(region, number).next().map(|(id, _)| id)
    }

    pub fn structure_around(&self, unit: &Unit) -> Option<&Structure> {
        self[unit.region].structure(unit.inside?)
    }

    /// The weight of all who are in a structure.
    pub fn load(&self, region: RegionId, number: u32) -> i64 {
        self.occupants(region, number)
            .map(|(_, unit)| unit.weight(&self.rules))
            .fold(0, i64::saturating_add)
    }

    /// Puts a unit last in a structure, so that it takes no one's place as the owner.
    pub fn put_inside(&mut self, id: UnitId, number: u32) {
        if self[id].inside != Some(number) {
            self.put_last(id, Some(number));
        }
    }

    /// Puts a unit last in a structure or in the open, even if it is there already.
    pub fn put_last(&mut self, id: UnitId, place: Option<u32>) {
        let region = self[id].region;
        self[id].inside = place;
        self[region].units.retain(|&other| other != id);
        self[region].units.push(id);
    }

    /// Takes a structure away, and leaves those in it last in the open.
    pub fn demolish(&mut self, region: RegionId, number: u32) {
        let mut ids = std::mem::take(&mut self[region].units);
        ids.sort_by_key(|&id| self[id].inside == Some(number));
        for &id in &ids {
            self[id].inside.take_if(|inside| *inside == number);
        }
        self[region].units = ids;
        self[region].structures.retain(|structure| structure.number != number);
    }

    /// Adds a fleet, and gives its number.
    pub fn launch(&mut self, region: RegionId, ships: Stock) -> u32 {
        self.last_fleet += 1;
        let number = self.last_fleet;
        let kind = self.rules.known.fleet;
        let fleet = Structure { number, kind, name: "Ship".into(), ships, ..Structure::default() };
        self[region].structures.push(fleet);
        number
    }

    /// "Name (140)".
    pub fn label(&self, id: UnitId) -> String {
        Sentence::default().unit(self, id).end()
    }
}
