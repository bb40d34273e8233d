//! What worlds are made from: `world.json`, `zones.json`, `sites.json` and `names.json`.

use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, Serialize};

use super::{Faction, Horde, Item, NAME, NameParts, WORST_DANGER};
use crate::crawl::Id;
use crate::files::data::limits::{
    As, Counted, FromInto, LeastAndMost, Percent, Sorted, Within, Words,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Terrain {
    Ocean,
    #[default]
    Plains,
    /// The plains round a settlement.
    Farmland,
    Forest,
    Hill,
    Mountain,
    Desert,
    Marsh,
    /// What a fire leaves.
    Ash,
}

impl Terrain {
    pub const ALL: [Self; 9] = [
        Self::Ocean,
        Self::Plains,
        Self::Farmland,
        Self::Forest,
        Self::Hill,
        Self::Mountain,
        Self::Desert,
        Self::Marsh,
        Self::Ash,
    ];

    pub fn name(self) -> &'static str {
        ["ocean", "plains", "farmland", "forest", "hill", "mountain", "desert", "marsh", "ash"]
            [self as usize]
    }
}

/// Shares are percentages of all hexes.
#[derive(Debug, Deserialize)]
pub struct Geography {
    #[serde(with = "Percent")]
    pub roughness: i32,
    #[serde(with = "LeastAndMost::<6, 50>")]
    pub ocean: RangeInclusive<i32>,
    #[serde(with = "LeastAndMost::<0, 20>")]
    pub mountains: RangeInclusive<i32>,
    #[serde(with = "Within::<0, 20>")]
    pub hills: i32,
    /// The share of low ground that is wooded, and what a river or a mountain beside it adds or takes.
    #[serde(with = "Percent")]
    pub forest: i32,
    #[serde(with = "Within::<-100, 100>")]
    pub forest_by_river: i32,
    #[serde(with = "Within::<-100, 100>")]
    pub forest_by_mountain: i32,
    #[serde(with = "Within::<20, 500>")]
    pub hexes_per_river: i32,
    #[serde(with = "Within::<6, 18>")]
    pub zone_width: i32,
    /// From one hex to the next. Only a map's scale and the book use it.
    #[serde(default = "league", with = "Within::<1, 100>")]
    pub miles: i32,
    #[serde(with = "As::<FromInto<Hours>>")]
    hours: [i32; 9],
}

fn league() -> i32 {
    3
}

#[derive(Deserialize)]
struct Hours {
    #[serde(with = "Within::<1, 24>")]
    ocean: i32,
    #[serde(with = "Within::<1, 24>")]
    plains: i32,
    #[serde(with = "Within::<1, 24>")]
    farmland: i32,
    #[serde(with = "Within::<1, 24>")]
    forest: i32,
    #[serde(with = "Within::<1, 24>")]
    hill: i32,
    #[serde(with = "Within::<1, 24>")]
    mountain: i32,
    #[serde(with = "Within::<1, 24>")]
    desert: i32,
    #[serde(with = "Within::<1, 24>")]
    marsh: i32,
    #[serde(with = "Within::<1, 24>")]
    ash: i32,
}

impl From<Hours> for [i32; 9] {
    fn from(hours: Hours) -> Self {
        let Hours { ocean, plains, farmland, forest, hill, mountain, desert, marsh, ash } = hours;
        [ocean, plains, farmland, forest, hill, mountain, desert, marsh, ash]
    }
}

impl Geography {
    /// How long a hex takes to cross.
    pub fn hours(&self, terrain: Terrain) -> i32 {
        self.hours[terrain as usize]
    }
}

#[derive(Debug, Deserialize)]
pub struct ZoneType {
    #[serde(with = "Words::<NAME>")]
    pub name: String,
    #[serde(with = "LeastAndMost::<1, { WORST_DANGER as i64 }>")]
    pub danger: RangeInclusive<i32>,
    /// How much each hex of a terrain draws it to a zone.
    #[serde(default, with = "Sorted::<Within<-9, 9>>")]
    pub likes: Vec<(Terrain, i32)>,
    /// It turns each of `changes` into `into`.
    #[serde(default, with = "Counted::<0, 8>")]
    pub changes: Vec<Terrain>,
    #[serde(default)]
    pub into: Terrain,
    #[serde(rename = "roads", default)]
    pub has_roads: bool,
    #[serde(with = "Counted::<1, 20>")]
    pub factions: Vec<Id<Faction>>,
    /// Each type of site, and how many a hundred such zones have.
    #[serde(default, with = "Sorted::<Within<0, 500>>")]
    pub sites: Vec<(Id<SiteType>, i32)>,
    #[serde(with = "NameParts")]
    pub names: Vec<Vec<String>>,
}

/// What a site is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Settlement,
    /// Sends out raiders until it is cleared.
    Lair,
    Hoard,
    /// Pays each day once it is cleared.
    Mine,
    /// Heals and teaches, once.
    Shrine,
    /// Shows the land far round.
    Lookout,
    /// A deep lair, which holds a relic.
    Vault,
    /// Where the invasion comes from.
    Source,
    /// What is left where patrols have fought.
    Battlefield,
}

impl Role {
    pub const NAMES: [&str; 9] = [
        "settlement",
        "lair",
        "hoard",
        "mine",
        "shrine",
        "lookout",
        "vault",
        "source",
        "battlefield",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

#[derive(Debug, Deserialize)]
pub struct SiteType {
    #[serde(with = "Words::<NAME>")]
    pub name: String,
    #[serde(deserialize_with = "glyph")]
    pub glyph: char,
    pub role: Role,
    /// Of a settlement: 1 to 3. It sets the radius of its farmland.
    #[serde(default, with = "Within::<1, 3>")]
    pub size: i32,
    /// It stands by the sea. If it is a settlement, boats are to be had there.
    #[serde(rename = "coastal", default)]
    pub is_coastal: bool,
    /// The terrains that it is built on by choice.
    #[serde(default, with = "Counted::<0, 8>")]
    pub on: Vec<Terrain>,
    /// Its guard and its gold, as percentages of what is usual for the danger of its zone.
    #[serde(default, with = "Within::<0, 400>")]
    pub guard: i32,
    #[serde(default, with = "Within::<0, 400>")]
    pub gold: i32,
    #[serde(default, with = "Within::<0, 5>")]
    pub items: i32,
    pub relic: Option<Id<Item>>,
    #[serde(default, with = "Counted::<0, 20>")]
    pub hordes: Vec<Id<Horde>>,
    #[serde(default, with = "NameParts")]
    pub names: Vec<Vec<String>>,
}

/// A name is one part from each list, in order.
#[derive(Debug, Deserialize)]
pub struct NameLists {
    /// What goes before the names that types of zone and site give.
    #[serde(with = "NameParts")]
    pub places: Vec<Vec<String>>,
    #[serde(with = "NameParts")]
    pub heroes: Vec<Vec<String>>,
    /// What goes before a name that is taken.
    #[serde(default, with = "Counted::<0, 100, Words<8>>")]
    pub qualifiers: Vec<String>,
}

fn glyph<'de, D: Deserializer<'de>>(from: D) -> Result<char, D::Error> {
    Words::<1>::deserialize(from).map(|word: String| word.chars().next().unwrap_or('?'))
}
