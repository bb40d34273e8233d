//! Heights, forests and terrain.

use rand::RngExt;

use super::{Levels, PEAK, World};
use crate::crawl::data::{Data, Terrain};
use crate::crawl::share;
use crate::grid::{Cell, Size};
use crate::mapgen::terrain::{Edges, Heights};
use crate::random::Stream;

/// Heights are ranks, so each level takes exactly its share of the hexes, whatever the seed.
pub fn raise(world: &mut World, data: &Data, random: &mut Stream) {
    let geography = &data.geography;
    let Size { width, height: rows } = world.size();
    // The rim sinks, so that the sea lies mostly round the land and not across it.
    let sink = |cell: Cell, height: i32, whole: i32| {
        let inland = cell.x.min(cell.y).min(width - 1 - cell.x).min(rows - 1 - cell.y);
        height - share(whole, (100 - inland * 600 / width.min(rows)).max(0))
    };
    let field =
        Heights::diamond_square(world.land.size(), geography.roughness, Edges::Open, random);
    let heights = field.reshaped(sink).quantiles(PEAK);
    for hex in world.land.hexes() {
        world.land[hex].height = heights[hex.cell()];
    }
    let shore = share(PEAK, random.random_range(geography.ocean.clone()));
    let mountains = PEAK - share(PEAK, random.random_range(geography.mountains.clone()));
    world.levels = Levels { shore, hills: mountains - share(PEAK, geography.hills), mountains };
}

pub fn plant(world: &mut World, data: &Data, random: &mut Stream) {
    const PATCHY: i32 = 90;
    let geography = &data.geography;
    let levels = world.levels;
    let dryness =
        Heights::diamond_square(world.land.size(), PATCHY, Edges::Open, random).quantiles(100);
    for hex in world.land.hexes() {
        if !(levels.shore..levels.hills).contains(&world.land[hex].height) {
            continue;
        }
        let beside = || world.land.around(hex).map(|next| &world.land[next]);
        let by_river = beside().any(|plot| plot.has_river);
        let by_mountain = beside().any(|plot| plot.height >= levels.mountains);
        let limit = geography.forest
            + i32::from(by_river) * geography.forest_by_river
            + i32::from(by_mountain) * geography.forest_by_mountain;
        if dryness[hex.cell()] < limit {
            world.land[hex].terrain = Terrain::Forest;
        }
    }
}

pub fn clothe(world: &mut World, _: &Data, _: &mut Stream) {
    let Levels { shore, hills, mountains } = world.levels;
    for hex in world.land.hexes() {
        let plot = &mut world.land[hex];
        plot.terrain = match plot.height {
            height if height < shore => Terrain::Ocean,
            height if height >= mountains => Terrain::Mountain,
            height if height >= hills => Terrain::Hill,
            _ => plot.terrain,
        };
    }
}
