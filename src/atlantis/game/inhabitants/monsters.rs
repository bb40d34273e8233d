//! Wild monsters, and how many of them wander the world.

use std::collections::BTreeMap;

use crate::atlantis::game::{FactionId, Flag, Game, Stock, Unit, UnitId};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::words::Set;
use crate::atlantis::rules::{ItemId, Rank};
use crate::random::{Dice, Stream};

/// A district's width and height.
const DISTRICT: (i32, i32) = (8, 16);
/// A district has room for a group for each so much of its terrains' frequency.
const FREQUENCY_EACH: i64 = 10;
/// The percent of that room that is filled in a new world.
const FIRST_PERCENT: i64 = 50;
/// The most groups that come to a district at once.
const MOST_AT_ONCE: i64 = 1000;
/// Where each hex breeds its own, its chance each month is its terrain's frequency in this many.
const MONTHS_TO_RETURN: i64 = 1200;
/// One group in so many is of a terrain's great monster.
const GREAT_RARITY: i64 = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Season {
    /// The world is new.
    First,
    Later,
}

/// The unguarded part of a block of the map.
#[derive(Default)]
struct District {
    breeding_grounds: Vec<RegionId>,
    groups: i64,
}

impl Game {
    /// Adds a unit of the monsters' faction.
    pub fn add_band(&mut self, region: RegionId, name: String, items: Stock) -> Option<UnitId> {
        let mut flags: Set<_> = [Flag::Avoid, Flag::Hold].into_iter().collect();
        // As in the C++ engine, those of the sea then stay in the hex where they appear.
        flags.set(Flag::NoCross, self.rules.settings.inhabitants.wmon_roam);
        self.add_unit(Unit { name, items, flags, ..Unit::new(FactionId::MONSTERS, region) })
    }

    pub fn add_monsters(&mut self, region: RegionId, kind: ItemId, count: i64) -> Option<UnitId> {
        let name = self.rules[kind].group_name(count);
        self.add_band(region, name, Stock::from_iter([(kind, count)]))
    }

    /// Makes wild monsters of creatures that were a player's.
    pub fn set_loose(&mut self, region: RegionId, kind: ItemId, count: i64) -> Option<UnitId> {
        let id = self.add_monsters(region, kind, count)?;
        let settings = self.rules.settings.inhabitants.clone();
        self[id].is_runaway = !settings.runaways_hoard;
        self[id].months_to_hoard = settings.monster_no_spoils + settings.monster_spoils_recovery;
        Some(id)
    }

    /// At the end of a month monsters drop what they have won, and their hoards grow.
    pub(super) fn settle_monsters(&mut self) {
        let rules = self.rules.clone();
        for id in self.units_of(FactionId::MONSTERS).map(|(id, _)| id).collect::<Vec<_>>() {
            let unit = &mut self[id];
            unit.items = unit.items.iter().filter(|&(item, _)| rules[item].is_soldier()).collect();
            unit.months_to_hoard = unit.months_to_hoard.max(1) - 1;
        }
    }

    pub(super) fn breed_wanderers(&mut self, season: Season, random: &mut Stream) {
        match (self.rules.settings.inhabitants.wmon_regrowth, season) {
            (0, Season::First) => self.breed_by_hex(100, random),
            (0, Season::Later) => self.breed_by_hex(MONTHS_TO_RETURN, random),
            (_, Season::First) => self.breed_by_district(FIRST_PERCENT, random),
            (percent, Season::Later) => self.breed_by_district(percent, random),
        }
    }

    /// Adds `percent` of the groups that each district lacks. Those in lairs count too.
    fn breed_by_district(&mut self, percent: i64, random: &mut Stream) {
        for District { breeding_grounds, groups } in self.districts().into_values() {
            let frequency: i64 = breeding_grounds.iter().map(|&it| self.frequency(it)).sum();
            let lacking = (frequency / 100 / FREQUENCY_EACH - groups).max(0);
            for _ in 0..random.round(lacking * percent, 100).min(MOST_AT_ONCE) {
                if let Some(region) = random.pick(&breeding_grounds) {
                    self.add_wanderers(region, random);
                }
            }
        }
    }

    fn districts(&self) -> BTreeMap<(usize, i32, i32), District> {
        let mut districts = BTreeMap::<_, District>::new();
        for region in self.region_ids().filter(|&region| !self.is_guarded(region)) {
            let (x, y) = self.level_of(region).coordinates(region);
            let key = (self.level_index(region), x / DISTRICT.0, y / DISTRICT.1);
            let district = districts.entry(key).or_default();
            district.groups += self.monsters_in(region).count() as i64;
            district.breeding_grounds.extend((self.frequency(region) > 0).then_some(region));
        }
        districts
    }

    fn breed_by_hex(&mut self, out_of: i64, random: &mut Stream) {
        for region in self.region_ids() {
            let has_some = self.monsters_in(region).any(|unit| unit.inside.is_none());
            let is_open = !has_some && !self.is_guarded(region);
            if is_open && random.below(100 * out_of) < self.frequency(region) {
                self.add_wanderers(region, random);
            }
        }
    }

    /// In hundredths.
    fn frequency(&self, region: RegionId) -> i64 {
        let terrain = &self.rules[self[region].terrain];
        let scale = self.rules.settings.inhabitants.wmon_frequency;
        if terrain.monsters.is_empty() { 0 } else { terrain.frequency * scale }
    }

    fn monsters_in(&self, region: RegionId) -> impl Iterator<Item = &Unit> {
        self.units_in(region).map(|(_, unit)| unit).filter(|it| it.faction == FactionId::MONSTERS)
    }

    fn add_wanderers(&mut self, region: RegionId, random: &mut Stream) {
        let natives = self.rules[self[region].terrain].monsters.iter();
        let (great, lesser): (Vec<_>, Vec<_>) =
            natives.copied().partition(|&kind| self.rank(kind) == Some(Rank::Great));
        let is_great = lesser.is_empty() || !great.is_empty() && random.below(GREAT_RARITY) == 0;
        if let Some(kind) = random.pick(if is_great { &great } else { &lesser }) {
            let count = self.group_of(kind, random);
            self.add_monsters(region, kind, count);
        }
    }

    pub(super) fn rank(&self, kind: ItemId) -> Option<Rank> {
        self.rules[kind].monster.as_ref().map(|monster| monster.rank)
    }

    pub(super) fn whole_group(&self, kind: ItemId) -> i64 {
        let item = &self.rules[kind];
        item.monster.as_ref().filter(|_| !item.disabled).map_or(0, |monster| monster.group)
    }

    /// From half of the monster's whole group up to all of it.
    pub(super) fn group_of(&self, kind: ItemId, random: &mut Stream) -> i64 {
        let whole = self.whole_group(kind);
        (whole + random.below(whole) + 1) / 2
    }
}
