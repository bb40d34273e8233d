//! All that a faction has seen of the world, gathered from its reports.

use std::collections::{BTreeMap, BTreeSet};

use crate::atlantis::game::Date;
use crate::atlantis::report::{Place, RegionReport, Report, Settlement};
use crate::atlantis::rules::geography::{Direction, Level};
use crate::atlantis::rules::{Rules, Terrain};

const NEXUS: &str = "nexus";

/// A hex, seen or not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Spot {
    /// Its place in [`Chart::levels`].
    pub level: usize,
    pub x: i32,
    pub y: i32,
}

pub struct Known {
    pub place: Place,
    pub town: Option<Settlement>,
    /// The last report from within it, unless it has been seen only from next door.
    pub visit: Option<(Date, RegionReport)>,
    /// An exit of the Nexus leads here.
    pub is_start: bool,
}

pub struct KnownLevel {
    pub name: String,
    /// Known once an exit has been seen to lead round the world.
    pub width: Option<i32>,
    /// Known once a region has been seen to have no way south.
    pub height: Option<i32>,
}

#[derive(Default)]
pub struct Chart {
    /// In the order in which they were found.
    pub levels: Vec<KnownLevel>,
    pub hexes: BTreeMap<Spot, Known>,
}

impl Known {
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
                } else if to.level == from.level && (to.x - from.x).abs() > 1 {
                    let width = from.x.max(to.x) + 1;
                    self.levels[to.level].width = Some(width + width % 2);
                }
            }
            let leads = |way| region.exits.iter().any(|exit| exit.direction == way);
            // Below the surface, rock closes many ways.
            if region.place.level == Place::SURFACE && leads(Direction::N) && !leads(Direction::S) {
                self.levels[from.level].height = Some(from.y + 2 - from.y % 2);
            }
            let visit = Some((report.date, region.clone()));
            self.hexes.entry(from).and_modify(|known| known.visit = visit);
        }
        // A guess at the world's size gives way to any hex that lies outside it.
        for spot in self.hexes.keys() {
            let known_level = &mut self.levels[spot.level];
            known_level.width.take_if(|width| spot.x >= *width);
            known_level.height.take_if(|height| spot.y >= *height);
        }
    }

    fn note(&mut self, place: &Place, town: &Option<Settlement>) -> Spot {
        let spot = self.spot(place).unwrap_or_else(|| {
            self.levels.push(KnownLevel { name: place.level.clone(), width: None, height: None });
            Spot { level: self.levels.len() - 1, x: place.x, y: place.y }
        });
        let (visit, is_start) =
            self.hexes.remove(&spot).map_or((None, false), |old| (old.visit, old.is_start));
        self.hexes
            .insert(spot, Known { place: place.clone(), town: town.clone(), visit, is_start });
        spot
    }

    pub fn spot(&self, place: &Place) -> Option<Spot> {
        let level = self.levels.iter().position(|level| level.name == place.level)?;
        Some(Spot { level, x: place.x, y: place.y })
    }

    pub fn region(&self, spot: Spot) -> Option<&RegionReport> {
        self.hexes.get(&spot)?.region()
    }

    pub fn name(&self, spot: Spot) -> String {
        self.hexes.get(&spot).map_or_else(|| format!("({},{})", spot.x, spot.y), Known::name)
    }

    pub fn is_nexus(&self, spot: Spot) -> bool {
        self.levels.get(spot.level).is_some_and(|level| level.name == NEXUS)
    }

    /// Where a step leads: by the region's exits if they are known, and otherwise by the grid.
    pub fn step(&self, from: Spot, direction: Direction) -> Option<Spot> {
        if let Some(region) = self.region(from) {
            return self.spot(&region.exits.iter().find(|it| it.direction == direction)?.place);
        }
        let (x, y) = direction.from(from.x, from.y);
        self.at(from.level, x, y)
    }

    /// The hex at these coordinates, if the world may have one there. `x` wraps.
    pub fn at(&self, level: usize, x: i32, y: i32) -> Option<Spot> {
        let known_level = self.levels.get(level)?;
        let x = known_level.width.map_or(x, |width| x.rem_euclid(width));
        let is_within = |at, length: Option<i32>| (0..length.unwrap_or(Level::MOST)).contains(&at);
        (is_within(x, known_level.width) && is_within(y, known_level.height)).then_some(Spot {
            level,
            x,
            y,
        })
    }

    pub fn on_level(&self, level: usize) -> impl Iterator<Item = (&Spot, &Known)> + Clone {
        let first = |level| Spot { level, x: 0, y: 0 };
        self.hexes.range(first(level)..first(level + 1))
    }
}
