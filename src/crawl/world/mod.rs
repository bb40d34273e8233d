//! Makes a world in nine stages. Each has its own random stream, and takes time linear in the hexes.

mod ground;
mod listing;
mod look;
pub mod map;
pub mod names;
mod rivers;
mod roads;
mod sites;
#[cfg(test)]
mod tests;
mod zones;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::data::{Data, Faction, Role, SiteType, Terrain, ZoneType};
use super::{Id, List};
use crate::grid::Size;
use crate::hex::{Hex, HexGrid};
use crate::media::picture::Picture;
use crate::random::{Seed, Stream};
pub use look::{RIVER, ROAD};

/// The widths and heights that a world can have.
pub const SIZES: RangeInclusive<i32> = 8..=1024;
/// The side of the smallest world that has room for a whole campaign.
const ROOMY: i32 = 24;
/// Heights run from 0 to just under this, with as many hexes at each until rivers wear them down.
pub const PEAK: i32 = 1000;

/// Who a listing, a picture or a book is for. Players are not told the seed, which tells all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Referee,
    Players,
}

impl Audience {
    /// `value`, if they may know it.
    pub fn secret<T>(self, value: T) -> Option<T> {
        (self == Self::Referee).then_some(value)
    }
}

type Build = fn(&mut World, &Data, &mut Stream);

/// Each stage's name, what it does, and the function that does it.
pub const STAGES: [(&str, &str, Build); 9] = [
    ("heights", "Diamond-square raises the land. The lowest part will be sea.", ground::raise),
    ("rivers", "Rivers run down from high ground, and cut their way out of hollows.", rivers::run),
    ("forests", "Woods cover low ground: more by rivers, less by mountains.", ground::plant),
    ("terrain", "The rest is ocean, plains, hill or mountain, by its height.", ground::clothe),
    ("zones", "Each hex joins the nearest of some evenly spread points.", zones::divide),
    ("zone types", "Danger grows away from the start. Some zones change the land.", zones::assign),
    (
        "sites",
        "Settlements, lairs and tombs, by zone. Farms spread round settlements.",
        sites::place,
    ),
    ("roads", "The cheapest tree of roads joins each settled region.", roads::lay),
    ("names", "Zones and sites are named, and no two alike.", names::give),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct World {
    pub seed: Seed,
    pub land: HexGrid<Plot>,
    pub levels: Levels,
    /// Each from its source to the sea, another river or the edge.
    pub rivers: Vec<Vec<Hex>>,
    pub zones: List<Zone>,
    /// The first is the settlement at the start.
    pub sites: Vec<Site>,
    pub roads: Vec<Vec<Hex>>,
    pub start: Hex,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plot {
    pub height: i32,
    pub terrain: Terrain,
    pub zone: Id<Zone>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_river: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_road: bool,
}

/// The heights at which land, hills and mountains begin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Levels {
    pub shore: i32,
    pub hills: i32,
    pub mountains: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Zone {
    pub name: String,
    pub kind: Id<ZoneType>,
    pub danger: i32,
    pub faction: Id<Faction>,
    pub centre: Hex,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site {
    pub name: String,
    pub kind: Id<SiteType>,
    pub at: Hex,
}

impl World {
    /// A world of `size` by `size` hexes, where `size` is one of [`SIZES`].
    pub fn generate(data: &Data, size: i32, seed: Seed) -> Self {
        Self::of_size(data, Size::new(size, size), seed)
    }

    pub fn of_size(data: &Data, size: Size, seed: Seed) -> Self {
        Self::after(STAGES.len(), data, size, seed)
    }

    /// The same world with only so many stages done.
    pub fn after(stages: usize, data: &Data, size: Size, seed: Seed) -> Self {
        let mut world = Self {
            seed,
            land: HexGrid::from_fn(size, |_| Plot::default()),
            levels: Levels::default(),
            rivers: Vec::new(),
            zones: List::default(),
            sites: Vec::new(),
            roads: Vec::new(),
            start: Hex::default(),
        };
        for (name, _, build) in STAGES.into_iter().take(stages) {
            build(&mut world, data, &mut seed.stream(name));
        }
        world
    }

    pub fn size(&self) -> Size {
        self.land.size()
    }

    /// Its column and then its row, from 01 and with as many digits each: 0312, or 003012.
    pub fn hex_name(&self, hex: Hex) -> String {
        self.line_name(hex.cell().x) + self.line_name(hex.cell().y).as_str()
    }

    /// A column's or a row's half of a hex's name.
    pub fn line_name(&self, line: i32) -> String {
        let Size { width, height } = self.size();
        let digits = (width.max(height).ilog10() as usize + 1).max(2);
        format!("{:0digits$}", line + 1)
    }

    /// Smaller than any that a campaign is played in, so its sites must stand closer.
    fn is_small(&self) -> bool {
        self.size().count() < (ROOMY * ROOMY) as usize
    }

    /// With only the sites that `audience` may know of. Players know the settlements.
    pub fn known_to(mut self, audience: Audience, data: &Data) -> Self {
        if audience == Audience::Players {
            self.sites.retain(|site| data.sites[site.kind].role == Role::Settlement);
        }
        self
    }

    /// Such as "36 by 36 hexes, seed 11".
    pub fn caption(&self, audience: Audience) -> String {
        let Size { width, height } = self.size();
        let seed = audience.secret(format!(", seed {}", self.seed)).unwrap_or_default();
        format!("{width} by {height} hexes{seed}")
    }

    pub fn picture(&self, data: &Data, audience: Audience, is_low_ink: bool) -> Picture {
        let map = map::Map { world: self, data, is_low_ink, landmarks: &[] };
        map.picture(&self.caption(audience))
    }

    fn is_land(&self, hex: Hex) -> bool {
        self.land[hex].height >= self.levels.shore
    }

    /// The hexes of each zone.
    pub fn territories(&self) -> Vec<Vec<Hex>> {
        let mut territories = vec![Vec::new(); self.zones.len()];
        self.land.iter().for_each(|(hex, plot)| territories[plot.zone.index()].push(hex));
        territories
    }
}
