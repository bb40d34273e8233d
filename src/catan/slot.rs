//! What a configuration's map says of each hex, and what that asks of a bag.

use super::bag::{Bag, Piece};
use super::{Chit, Tile};
use crate::english::counted;
use crate::random::Stream;

/// The default takes anything from the main bag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slot {
    /// Its place among the configuration's regions.
    pub region: Option<usize>,
    pub terrain: Terrain,
    pub chit: Option<Chit>,
    pub is_hidden: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Terrain {
    #[default]
    Any,
    Land,
    Fixed(Tile),
}

/// The hexes that a map marks with one letter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub letter: char,
    /// With none, it draws from the main bag.
    pub bag: Option<Bag>,
    /// Whether first settlements may stand on it.
    pub is_start: bool,
}

/// How many hexes wait for each thing from one bag.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    chit_only: i32,
    tile_only: i32,
    land: i32,
    anything: i32,
}

impl Slot {
    pub fn allows_tile(self, tile: Tile) -> bool {
        let suits_terrain = match self.terrain {
            Terrain::Any => true,
            Terrain::Land => tile != Tile::Water,
            Terrain::Fixed(fixed) => tile == fixed,
        };
        suits_terrain && (self.chit.is_none() || tile.takes_chit())
    }

    pub fn allows(self, piece: Piece) -> bool {
        self.allows_tile(piece.tile) && (self.chit.is_none() || self.chit == piece.chit)
    }

    pub fn tile(self) -> Option<Tile> {
        if let Terrain::Fixed(tile) = self.terrain { Some(tile) } else { None }
    }

    /// What lies here, if nothing is left to chance.
    pub fn piece(self) -> Option<Piece> {
        let tile = self.tile().filter(|tile| tile.takes_chit() == self.chit.is_some())?;
        Some(Piece { tile, chit: self.chit })
    }

    pub fn may_be_water(self) -> bool {
        self.allows_tile(Tile::Water)
    }

    pub fn may_be_land(self) -> bool {
        self.terrain != Terrain::Fixed(Tile::Water)
    }

    /// Takes what it lacks out of `bag`. Once the chits run out, that is a tile that needs none.
    pub fn draw(self, bag: &mut Bag, random: &mut Stream) -> Option<Piece> {
        let chit = self.chit.or_else(|| bag.any_chit(|_| true, random));
        let fits = |tile: Tile| self.allows_tile(tile) && (chit.is_some() || !tile.takes_chit());
        let tile = self.tile().or_else(|| bag.any_tile(fits, random))?;
        let piece = Piece { tile, chit: if tile.takes_chit() { Some(chit?) } else { None } };
        self.add_to(bag, 1);
        bag.add(piece, -1);
        Some(piece)
    }

    /// Adds whatever it fixes to `bag`, `count` times.
    pub fn add_to(self, bag: &mut Bag, count: i32) {
        if let Some(tile) = self.tile() {
            bag.tiles[tile as usize] += count;
        }
        if let Some(chit) = self.chit {
            bag.chits[usize::from(chit.0)] += count;
        }
    }
}

impl Needs {
    pub fn of(slots: impl IntoIterator<Item = Slot>) -> Self {
        let mut needs = Self::default();
        for slot in slots.into_iter().filter(|slot| slot.piece().is_none()) {
            *match (slot.terrain, slot.chit) {
                (Terrain::Fixed(_), _) => &mut needs.chit_only,
                (_, Some(_)) => &mut needs.tile_only,
                (Terrain::Land, None) => &mut needs.land,
                (Terrain::Any, None) => &mut needs.anything,
            } += 1;
        }
        needs
    }

    pub fn lack_of_tiles(self, bag: &Bag) -> Option<String> {
        let land = self.tile_only + self.land;
        let kinds = [
            (land + self.anything, bag.count_tiles(|_| true), "a tile"),
            (land, bag.count_tiles(|tile| tile != Tile::Water), "land"),
            (self.tile_only, bag.count_tiles(Tile::takes_chit), "a tile that takes a chit"),
        ];
        let (hexes, held, what) = kinds.into_iter().find(|(hexes, held, _)| hexes > held)?;
        Some(format!(
            "too few tiles: {} must get {what}, and the bag has {held}",
            counted(hexes, "hex")
        ))
    }

    pub fn lack_of_chits(self, bag: &Bag) -> Option<String> {
        let numbered = self.least_land(bag) - bag.tiles[Tile::Desert as usize];
        let tiles = self.chit_only + numbered.clamp(0, bag.count_tiles(Tile::takes_chit));
        let held = bag.count_chits(|_| true);
        (tiles > held).then(|| {
            format!(
                "too few chits: {} must get one, and the bag has {held}",
                counted(tiles, "tile")
            )
        })
    }

    /// The fewest and the most of these hexes that can be land.
    pub fn land_range(self, bag: &Bag) -> (i32, i32) {
        let tiles = bag.count_tiles(Tile::takes_chit) - self.tile_only;
        let chits = bag.count_chits(|_| true) - self.chit_only;
        let most = bag.tiles[Tile::Desert as usize] + tiles.min(chits);
        let numbered = self.chit_only + self.tile_only;
        (numbered + self.least_land(bag), numbered + most.min(self.land + self.anything))
    }

    /// Of the hexes that wait for a whole piece.
    fn least_land(self, bag: &Bag) -> i32 {
        self.land + (self.anything - bag.tiles[Tile::Water as usize]).max(0)
    }
}
