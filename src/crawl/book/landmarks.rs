//! Hexes with something to see, though no site. The campaign has none of them.

use crate::crawl::data::Terrain;
use crate::crawl::world::World;
use crate::hex::{Hex, HexGrid};
use crate::random::Dice;

const HEXES_PER_LANDMARK: usize = 36;

/// In each zone, beside no site and no other landmark. The sea has them only near its shores.
pub fn place(world: &World) -> Vec<Hex> {
    let land = &world.land;
    let random = &mut world.seed.stream("book landmarks");
    let mut is_crowded = HexGrid::from_fn(land.size(), |_| false);
    let crowd = |is_crowded: &mut HexGrid<bool>, hex, reach| {
        land.within(hex, reach).for_each(|near| is_crowded[near] = true);
    };
    world.sites.iter().for_each(|site| crowd(&mut is_crowded, site.at, 1));
    let mut landmarks = Vec::new();
    for territory in world.territories() {
        for _ in 0..(territory.len() / HEXES_PER_LANDMARK).max(1) {
            let is_near_land =
                |hex| land.within(hex, 1).any(|near| land[near].terrain != Terrain::Ocean);
            let free =
                territory.iter().copied().filter(|&hex| !is_crowded[hex] && is_near_land(hex));
            if let Some(hex) = random.any_of(free) {
                crowd(&mut is_crowded, hex, 2);
                landmarks.push(hex);
            }
        }
    }
    landmarks
}
