//! A dealt board.

use crate::hex::{Hex, Side};
use crate::random::Seed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Tile {
    Water,
    Desert,
    Gold,
    Forest,
    Mine,
    Mountain,
    Wheat,
    Fields,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Resource {
    Wood,
    Brick,
    Ore,
    Wheat,
    Sheep,
}

/// A number token, from 2 to 12 but never 7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Chit(pub u8);

/// One place on the board, and what lies on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    /// Its `q` is the column.
    pub hex: Hex,
    /// Counted from the top of its column.
    pub row: i32,
    pub tile: Tile,
    pub chit: Option<Chit>,
    /// Under fog: nothing may show its tile or its chit.
    pub is_hidden: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Port {
    /// The land hex that it serves, and the side of it that faces the water.
    pub hex: Hex,
    pub side: Side,
    /// What it takes; with none, it takes anything.
    pub resource: Option<Resource>,
    /// How many cards it takes for one.
    pub rate: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub seed: Seed,
    /// Whether the seed alone no longer deals it, because of pins or swaps.
    pub is_by_hand: bool,
    pub title: String,
    /// For the host, a paragraph each.
    pub notes: Vec<String>,
    /// The height of each column.
    pub columns: Vec<i32>,
    /// Column by column from the left, each from the top: the order of their hexes.
    pub spots: Vec<Spot>,
    pub ports: Vec<Port>,
}

impl Tile {
    pub const ALL: [Self; 8] = [
        Self::Water,
        Self::Desert,
        Self::Gold,
        Self::Forest,
        Self::Mine,
        Self::Mountain,
        Self::Wheat,
        Self::Fields,
    ];

    /// As a configuration names it, before `_count`.
    pub const fn name(self) -> &'static str {
        ["water", "desert", "gold", "forest", "mine", "mountain", "wheat", "fields"][self as usize]
    }

    pub const fn resource(self) -> Option<Resource> {
        match self {
            Self::Water | Self::Desert | Self::Gold => None,
            Self::Forest => Some(Resource::Wood),
            Self::Mine => Some(Resource::Brick),
            Self::Mountain => Some(Resource::Ore),
            Self::Wheat => Some(Resource::Wheat),
            Self::Fields => Some(Resource::Sheep),
        }
    }

    pub const fn takes_chit(self) -> bool {
        !matches!(self, Self::Water | Self::Desert)
    }
}

impl Resource {
    pub const ALL: [Self; 5] = [Self::Wood, Self::Brick, Self::Ore, Self::Wheat, Self::Sheep];

    pub const fn name(self) -> &'static str {
        ["wood", "brick", "ore", "wheat", "sheep"][self as usize]
    }

    pub const fn tile(self) -> Tile {
        [Tile::Forest, Tile::Mine, Tile::Mountain, Tile::Wheat, Tile::Fields][self as usize]
    }
}

impl Chit {
    /// In how many of 36 ways two dice roll it.
    pub const fn pips(self) -> i32 {
        6 - (7 - self.0 as i32).abs()
    }

    pub const fn is_red(self) -> bool {
        matches!(self.0, 6 | 8)
    }
}

impl Port {
    /// The rate of the ports in the box.
    pub const fn usual_rate(resource: Option<Resource>) -> u8 {
        if resource.is_some() { 2 } else { 3 }
    }
}

impl Board {
    /// A board of centred columns, all water. Neighbouring heights must differ by an odd number.
    pub fn of_water(columns: &[i32], seed: Seed) -> Self {
        let tallest = columns.iter().copied().max().unwrap_or(0);
        let spots = (0..).zip(columns).flat_map(|(column, &height)| {
            (0..height).map(move |row| Spot {
                hex: Hex::at(column, 2 * row + tallest - height),
                row,
                tile: Tile::Water,
                chit: None,
                is_hidden: false,
            })
        });
        Self {
            seed,
            is_by_hand: false,
            title: String::new(),
            notes: Vec::new(),
            columns: columns.to_vec(),
            spots: spots.collect(),
            ports: Vec::new(),
        }
    }

    pub fn has_fog(&self) -> bool {
        self.spots.iter().any(|spot| spot.is_hidden)
    }

    /// With the fog lifted.
    pub fn revealed(mut self) -> Self {
        self.spots.iter_mut().for_each(|spot| spot.is_hidden = false);
        self
    }

    /// Where it came from, in words.
    pub fn origin(&self) -> String {
        format!("seed {}{}", self.seed, if self.is_by_hand { ", and by hand" } else { "" })
    }

    /// The place of `hex` in `spots`, if it is on the board.
    pub fn index_of(&self, hex: Hex) -> Option<usize> {
        self.spots.binary_search_by_key(&hex, |spot| spot.hex).ok()
    }

    pub fn spot(&self, hex: Hex) -> Option<&Spot> {
        self.index_of(hex).map(|index| &self.spots[index])
    }

    /// Whether land shows there. Beyond the board is water, and fog shows nothing.
    pub fn is_land(&self, hex: Hex) -> bool {
        self.spot(hex).is_some_and(|spot| spot.tile != Tile::Water && !spot.is_hidden)
    }
}
