//! What a faction has noted from its reports. It is saved with the game, where it can be tampered
//! with, so its numbers are small enough for any sum, or only ever added with saturation.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;

use serde::{Deserialize, Serialize};

use super::band::Role;
use super::force::Force;
use super::sighting::{self, Side, Stranger};
use crate::atlantis::chart::{Chart, KnownLevel, Spot};
use crate::atlantis::game::Flag;
use crate::atlantis::report::{Place, RegionReport, Settlement};
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::rules::words::{Set, Word};
use crate::atlantis::rules::{Rules, TerrainId, TownSize};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    #[serde(flatten, with = "AsStored")]
    pub chart: Chart<Site>,
    /// Those who set out last month.
    pub departures: Vec<Departure>,
    /// Its units last month, if any that set out had no number yet.
    pub units: BTreeSet<u32>,
    /// Where the main army of each land should be by now.
    pub hosts: Vec<Spot>,
    pub passages: Vec<Passage>,
    /// Where it was putting up buildings, and where ships.
    pub building_sites: Vec<Spot>,
    pub yard: Option<Spot>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredChart {
    levels: Vec<StoredLevel>,
    sites: Vec<Site>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredLevel {
    name: String,
    /// 0 until it is known.
    width: u16,
}

serde_with::serde_conv!(AsStored, Chart<Site>, stored, |it| Ok::<_, Infallible>(restored(it)));

fn stored(chart: &Chart<Site>) -> StoredChart {
    let level = |level: &KnownLevel| StoredLevel {
        name: level.name.clone(),
        width: level.width.unwrap_or(0) as u16,
    };
    StoredChart {
        levels: chart.levels.iter().map(level).collect(),
        sites: chart.hexes.values().cloned().collect(),
    }
}

fn restored(StoredChart { levels, sites }: StoredChart) -> Chart<Site> {
    let level = |StoredLevel { name, width }| KnownLevel {
        name,
        width: (width > 0).then_some(width.into()),
        height: None,
    };
    Chart {
        levels: levels.into_iter().map(level).collect(),
        hexes: sites.into_iter().map(|site| (site.spot, site)).collect(),
    }
}

/// A region that has been visited, or seen from next door.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Site {
    pub spot: Spot,
    pub terrain: TerrainId,
    #[serde(skip_serializing_if = "is_default")]
    pub town: Option<TownSize>,
    #[serde(skip_serializing_if = "is_default")]
    pub is_start: bool,
    /// The turn of the last visit.
    #[serde(skip_serializing_if = "is_default")]
    pub seen: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub tax: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub holder: Holder,
    /// Those who would have to be beaten to have it.
    #[serde(skip_serializing_if = "is_default")]
    pub defence: Force,
    #[serde(skip_serializing_if = "is_default")]
    pub prowlers: Force,
    /// The sides on which it has no exit.
    #[serde(skip_serializing_if = "is_default")]
    pub walls: Set<Direction>,
    /// Our men were killed or turned back there, so it is left alone up to this turn.
    #[serde(skip_serializing_if = "is_default")]
    pub shunned: u32,
}

/// Who stands guard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Holder {
    #[default]
    Nobody,
    Us,
    TownGuard,
    Rival,
    Friend,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Departure {
    pub from: Spot,
    /// A unit that was being formed had no number yet, and is known by its role and size.
    pub unit: Option<u32>,
    pub role: Role,
    pub men: u32,
    pub way: Direction,
    pub goal: Spot,
}

/// What a fleet was about last month.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Passage {
    pub fleet: u32,
    pub goal: Option<Spot>,
    /// Where it was, and its first step, if it was told to sail.
    pub set_out: Option<(Spot, Direction)>,
    /// The side by which it came to where it is.
    pub came_by: Option<Direction>,
    /// The months for which it has lain in port.
    pub waited: u8,
}

impl Memory {
    /// Drops what no report could have put here.
    pub fn tidy(&mut self, rules: &Rules) {
        let Chart { levels, hexes } = &mut self.chart;
        levels.truncate(u8::MAX.into());
        hexes.retain(|&Spot { level, x, y }, site| {
            level < levels.len() && (x ^ y) & 1 == 0 && rules.terrains.contains(site.terrain)
        });
        // What is still ours is in the report.
        let ours = hexes.values_mut().filter(|site| site.holder == Holder::Us);
        ours.for_each(|site| site.holder = Holder::Nobody);
    }

    /// Notes a region of this turn's report, and what lies round it.
    pub fn visit(
        &mut self,
        region: &RegionReport,
        strangers: &[Stranger],
        turn: u32,
        rules: &Rules,
    ) {
        let site = self.glimpse(&region.place, &region.town, rules);
        // Of a region that was only passed through, a report may leave out the people.
        let is_whole =
            region.people.is_some() || site.tax == 0 || region.all_units().any(|it| it.is_own);
        let guard = strangers.iter().find(|it| it.is_guard());
        let we_guard =
            region.all_units().any(|it| it.is_own && it.unit.flags.contains(&Flag::Guard));
        site.is_start |= sighting::is_haven(region);
        if is_whole {
            site.seen = Some(turn);
            let is_shut = |way: &Direction| region.exits.iter().all(|it| it.direction != *way);
            site.walls = Direction::ALL.iter().copied().filter(is_shut).collect();
            site.tax = region.people.as_ref().map_or(0, |it| it.tax.try_into().unwrap_or(u32::MAX));
        }
        site.holder = match guard.map(|it| it.side) {
            _ if we_guard => Holder::Us,
            None => Holder::Nobody,
            Some(Side::TownGuard) => Holder::TownGuard,
            _ if guard.is_some_and(Stranger::is_spared) => Holder::Friend,
            Some(_) => Holder::Rival,
        };
        let foe = guard.or(strangers.iter().find(|it| it.is_soldiery()));
        site.defence = foe.map(|it| sighting::defenders(it, strangers)).unwrap_or_default();
        site.prowlers = strangers.iter().filter(|it| it.is_prowling()).map(|it| it.force).sum();

        let is_nexus = site.terrain == rules.known.nexus;
        for exit in &region.exits {
            self.glimpse(&exit.place, &exit.town, rules).is_start |= is_nexus;
        }
        if is_whole {
            self.chart.learn_bounds(region);
        }
    }

    /// The site of a place. One that has never been visited is taken to be usual for its kind.
    pub fn glimpse(
        &mut self,
        place: &Place,
        town: &Option<Settlement>,
        rules: &Rules,
    ) -> &mut Site {
        let spot = self.chart.locate(place);
        let site = self.chart.hexes.entry(spot).or_insert_with(|| Site { spot, ..Site::default() });
        site.terrain = rules.terrains.find(&place.terrain).unwrap_or(rules.known.ocean);
        site.town = town.as_ref().map(|town| town.size);
        if site.seen.is_none() {
            let terrain = &rules[site.terrain];
            let settings = &rules.settings;
            let sizes = [
                settings.economy.village_people.max(settings.economy.town_people / 4),
                settings.economy.town_people,
                settings.economy.city_people,
            ];
            let people = terrain.people * settings.economy.population_percent / 100
                + site.town.map_or(0, |size| sizes[size as usize]);
            site.tax =
                (people * terrain.wage / settings.economy.tax_fraction).try_into().unwrap_or(0);
            site.holder = if site.town.is_some() { Holder::TownGuard } else { Holder::Nobody };
        }
        site
    }

    /// Land that has not been visited is taken to pay what the like of it does elsewhere.
    pub fn guess_taxes(&mut self) {
        let kind = |site: &Site| (site.terrain, site.town.map(|size| size as usize));
        let mut known = BTreeMap::<_, (u64, u64)>::new();
        for site in self.chart.hexes.values().filter(|it| it.seen.is_some() && !it.is_start) {
            let (sum, count) = known.entry(kind(site)).or_default();
            *sum += u64::from(site.tax);
            *count += 1;
        }
        for site in self.chart.hexes.values_mut().filter(|site| site.seen.is_none()) {
            site.tax = known.get(&kind(site)).map_or(site.tax, |(sum, count)| (sum / count) as u32);
        }
    }

    pub fn site_mut(&mut self, spot: Spot) -> Option<&mut Site> {
        self.chart.hexes.get_mut(&spot)
    }
}

impl Site {
    /// The turns since it was visited, if it ever was.
    pub fn age(&self, turn: u32) -> Option<i64> {
        self.seen.map(|seen| turn.saturating_sub(seen).into())
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
