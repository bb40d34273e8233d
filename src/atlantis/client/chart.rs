//! What the client notes on a faction's chart: all that its reports have said of each hex.

use std::collections::BTreeSet;

use crate::atlantis::chart::{self, Spot};
use crate::atlantis::game::Date;
use crate::atlantis::report::{Place, RegionReport, Report, Settlement};
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::rules::{Rules, Terrain};

pub type Chart = chart::Chart<KnownHex>;

pub struct KnownHex {
    pub place: Place,
    pub town: Option<Settlement>,
    /// The last report from within it, unless it has been seen only from next door.
    pub visit: Option<(Date, RegionReport)>,
    /// An exit of the Nexus leads here.
    pub is_start: bool,
}

impl KnownHex {
    pub fn terrain<'a>(&self, rules: &'a Rules) -> Option<&'a Terrain> {
        rules.terrains.find(&self.place.terrain).map(|terrain| &rules[terrain])
    }

    pub fn is_water(&self, rules: &Rules) -> bool {
        self.terrain(rules).is_some_and(|terrain| terrain.water)
    }

    pub fn region(&self) -> Option<&RegionReport> {
        self.visit.as_ref().map(|(_, region)| region)
    }

    /// Its town, or else its terrain and coordinates.
    pub fn name(&self) -> String {
        let Place { terrain, x, y, .. } = &self.place;
        self.town.as_ref().map_or_else(|| format!("{terrain} ({x},{y})"), |town| town.name.clone())
    }
}

impl Chart {
    /// Reports must come in the order of their dates.
    pub fn learn(&mut self, report: &Report) {
        // A fleet's number is its own in all the world, so it has left wherever it was seen before.
        let structures = report.regions.iter().flat_map(|region| &region.structures);
        let fleets: BTreeSet<_> =
            structures.filter(|it| it.sailing.is_some()).map(|it| (it.number, &it.name)).collect();
        for (_, region) in self.hexes.values_mut().filter_map(|known| known.visit.as_mut()) {
            region.structures.retain(|it| !fleets.contains(&(it.number, &it.name)));
        }
        for region in &report.regions {
            let from = self.note(&region.place, &region.town);
            for exit in &region.exits {
                let to = self.note(&exit.place, &exit.town);
                if self.is_nexus(from) {
                    self.hexes.entry(to).and_modify(|known| known.is_start = true);
                }
            }
            self.learn_bounds(region);
            let visit = Some((report.date, region.clone()));
            self.hexes.entry(from).and_modify(|known| known.visit = visit);
        }
        self.drop_false_bounds();
    }

    fn note(&mut self, place: &Place, town: &Option<Settlement>) -> Spot {
        let spot = self.locate(place);
        let (visit, is_start) =
            self.hexes.remove(&spot).map_or((None, false), |old| (old.visit, old.is_start));
        self.hexes
            .insert(spot, KnownHex { place: place.clone(), town: town.clone(), visit, is_start });
        spot
    }

    pub fn region(&self, spot: Spot) -> Option<&RegionReport> {
        self.hexes.get(&spot)?.region()
    }

    pub fn name(&self, spot: Spot) -> String {
        self.hexes.get(&spot).map_or_else(|| format!("({},{})", spot.x, spot.y), KnownHex::name)
    }

    /// Where a step leads: by the region's exits if they are known, and otherwise by the grid.
    pub fn step(&self, from: Spot, direction: Direction) -> Option<Spot> {
        if let Some(region) = self.region(from) {
            return self.spot(&region.exits.iter().find(|it| it.direction == direction)?.place);
        }
        let (x, y) = direction.from(from.x, from.y);
        self.at(from.level, x, y)
    }
}
