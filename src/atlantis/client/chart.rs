//! What the client notes on a faction's chart: all that its reports have said of each hex.

use std::collections::BTreeSet;

use crate::atlantis::chart::{self, Spot};
use crate::atlantis::game::Date;
use crate::atlantis::report::{Named, Place, RegionReport, Report, Settlement};
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::rules::{Rules, Terrain};

pub type Chart = chart::Chart<KnownHex>;

pub struct KnownHex {
    pub place: Place,
    pub town: Option<Settlement>,
    /// The last report from within it, unless it has been seen only from next door.
    pub visit: Option<(Date, RegionReport)>,
    /// The ally who made that visit, or who saw it from next door, unless the faction did itself.
    pub witness: Option<Named>,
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
        self.take_in(report, None);
    }

    /// In an ally's report, the units that are ours are those of faction `own`.
    pub fn learn_from_ally(&mut self, report: &Report, own: &Named) {
        self.take_in(report, Some(&report.faction));
        for region in &report.regions {
            let known = self.spot(&region.place).and_then(|spot| self.hexes.get_mut(&spot));
            let Some((_, region)) = known.and_then(|known| known.visit.as_mut()) else { continue };
            let housed = region.structures.iter_mut().flat_map(|it| &mut it.units);
            for seen in region.units.iter_mut().chain(housed) {
                seen.is_own = seen.unit.faction.as_ref().is_some_and(|it| it.number == own.number);
                seen.attitude = None;
            }
        }
    }

    fn take_in(&mut self, report: &Report, witness: Option<&Named>) {
        // A fleet's number is its own in all the world, so it has left wherever it was seen before.
        let structures = report.regions.iter().flat_map(|region| &region.structures);
        let fleets: BTreeSet<_> =
            structures.filter(|it| it.sailing.is_some()).map(|it| (it.number, &it.name)).collect();
        let visits = self.hexes.values_mut().filter_map(|known| known.visit.as_mut());
        for (_, region) in visits.filter(|(date, _)| *date < report.date) {
            region.structures.retain(|it| !fleets.contains(&(it.number, &it.name)));
        }
        for region in &report.regions {
            let from = self.note(&region.place, &region.town, witness);
            for exit in &region.exits {
                let to = self.note(&exit.place, &exit.town, witness);
                if self.is_nexus(from) {
                    self.hexes.entry(to).and_modify(|known| known.is_start = true);
                }
            }
            self.learn_bounds(region);
            self.hexes.entry(from).and_modify(|known| {
                known.visit = Some((report.date, region.clone()));
                known.witness = witness.cloned();
            });
        }
        self.drop_false_bounds();
    }

    fn note(&mut self, place: &Place, town: &Option<Settlement>, witness: Option<&Named>) -> Spot {
        let spot = self.locate(place);
        let mut known = KnownHex {
            place: place.clone(),
            town: town.clone(),
            visit: None,
            witness: witness.cloned(),
            is_start: false,
        };
        if let Some(old) = self.hexes.remove(&spot) {
            if old.visit.is_some() || old.witness.is_none() {
                known.witness = old.witness;
            }
            known.visit = old.visit;
            known.is_start = old.is_start;
        }
        self.hexes.insert(spot, known);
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
        // Underground, a region that has been seen from within may have rock on this side.
        let is_open = |region: &RegionReport| {
            region.exits.iter().any(|exit| self.spot(&exit.place) == Some(from))
        };
        self.at(from.level, x, y).filter(|&to| self.region(to).is_none_or(is_open))
    }
}
