//! The world as a faction knows it from its reports: its levels, their bounds, and a note on each
//! hex. The client and the computer factions differ only in what they note.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::report::{Place, RegionReport};
use super::rules::geography::{Direction, Level};

const NEXUS: &str = "nexus";

/// A hex, seen or not.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(from = "StoredSpot", into = "StoredSpot")]
pub struct Spot {
    /// Its place in [`Chart::levels`].
    pub level: usize,
    pub x: i32,
    pub y: i32,
}

/// Narrow, so that no sum overflows whatever a save holds.
#[derive(Serialize, Deserialize)]
struct StoredSpot(u8, i16, i16);

#[derive(Clone, Debug)]
pub struct KnownLevel {
    pub name: String,
    /// Known once an exit has been seen to lead round the world.
    pub width: Option<i32>,
    /// Known once a region has been seen to have no way south.
    pub height: Option<i32>,
}

#[derive(Clone, Debug)]
pub struct Chart<Note> {
    /// In the order in which they were found.
    pub levels: Vec<KnownLevel>,
    pub hexes: BTreeMap<Spot, Note>,
}

impl<Note> Chart<Note> {
    /// `None` if its level has not been seen.
    pub fn spot(&self, place: &Place) -> Option<Spot> {
        let level = self.levels.iter().position(|level| place.level == level.name)?;
        Some(Spot { level, x: place.x, y: place.y })
    }

    /// The spot of a place, whose level is known from now on.
    pub fn locate(&mut self, place: &Place) -> Spot {
        self.spot(place).unwrap_or_else(|| {
            self.levels.push(KnownLevel {
                name: place.level.to_string(),
                width: None,
                height: None,
            });
            Spot { level: self.levels.len() - 1, x: place.x, y: place.y }
        })
    }

    /// Notes what a region's exits show of the size of its level.
    pub fn learn_bounds(&mut self, region: &RegionReport) {
        let from = self.locate(&region.place);
        if self.is_nexus(from) {
            return;
        }

        let level = &mut self.levels[from.level];
        for exit in region.exits.iter().filter(|exit| exit.place.level == level.name) {
            let (unwrapped_x, _) = exit.direction.from(from.x, from.y);
            if exit.place.x != unwrapped_x {
                let width = from.x.max(exit.place.x) + 1;
                level.width = Some(width + width % 2);
            }
        }

        let leads = |way| region.exits.iter().any(|exit| exit.direction == way);
        // Below the surface, rock closes many ways.
        if region.place.level == Place::SURFACE && leads(Direction::N) && !leads(Direction::S) {
            level.height = Some(from.y + 2 - from.y % 2);
        }
    }

    /// A guess at the world's size gives way to any hex that lies outside it.
    pub fn drop_false_bounds(&mut self) {
        for spot in self.hexes.keys() {
            let level = &mut self.levels[spot.level];
            level.width.take_if(|width| spot.x >= *width);
            level.height.take_if(|height| spot.y >= *height);
        }
    }

    pub fn is_nexus(&self, spot: Spot) -> bool {
        self.levels.get(spot.level).is_some_and(|level| level.name == NEXUS)
    }

    /// The hex at these coordinates, if the world may have one there. `x` wraps.
    pub fn at(&self, level: usize, x: i32, y: i32) -> Option<Spot> {
        let known = self.levels.get(level)?;
        let x = known.wrapped(x);
        let is_within = |at, length: Option<i32>| (0..length.unwrap_or(Level::MOST)).contains(&at);
        (is_within(x, known.width) && is_within(y, known.height)).then_some(Spot { level, x, y })
    }

    pub fn on_level(&self, level: usize) -> impl Iterator<Item = (&Spot, &Note)> + Clone {
        let first = |level| Spot { level, x: 0, y: 0 };
        self.hexes.range(first(level)..first(level + 1))
    }
}

impl KnownLevel {
    pub fn wrapped(&self, x: i32) -> i32 {
        self.width.map_or(x, |width| x.rem_euclid(width))
    }
}

impl<Note> Default for Chart<Note> {
    fn default() -> Self {
        Self { levels: Vec::new(), hexes: BTreeMap::new() }
    }
}

impl From<StoredSpot> for Spot {
    fn from(StoredSpot(level, x, y): StoredSpot) -> Self {
        Self { level: level.into(), x: x.into(), y: y.into() }
    }
}

impl From<Spot> for StoredSpot {
    fn from(Spot { level, x, y }: Spot) -> Self {
        Self(level as u8, x as i16, y as i16)
    }
}
