//! Zones: where they lie, how dangerous they are, and of what type.

use rand::RngExt;

use super::{World, Zone};
use crate::crawl::Id;
use crate::crawl::data::{Data, Terrain, WORST_DANGER, ZoneType};
use crate::grid::{Cell, Grid, Size};
use crate::hex::Hex;
use crate::random::{Dice, Stream};

/// A Voronoi diagram of one point in each square of a coarse grid, whose rows are staggered like
/// bricks. The points stray little, which keeps the zones near in size, and a hex's nearest point
/// in a square next to its own.
pub fn divide(world: &mut World, data: &Data, random: &mut Stream) {
    let size = world.size();
    let across = (size / data.geography.zone_width).max(3);
    let stagger = size / across / 4;
    let stray = size / across / 8;
    let mut place =
        |n: i32| (2 * n + 1) * size / (2 * across) + random.random_range(-stray..=stray);
    let squares = Grid::from_fn(Size::new(across, across), |square| {
        let shift = if square.y % 2 == 0 { -stagger } else { stagger };
        let centre = Hex::in_cell(Cell::new(place(square.x) + shift, place(square.y)));
        (centre, world.zones.add(Zone { centre, ..Zone::default() }))
    });
    for hex in world.land.hexes() {
        let square = Cell::new(hex.q * across / size, hex.cell().y * across / size);
        let mut nearest = (i32::MAX, Id::default());
        for near in square.neighbours().into_iter().chain([square]) {
            let Some(&(centre, zone)) = squares.get(near) else { continue };
            let distance = 3 * (centre.q - hex.q).pow(2) + (centre.y() - hex.y()).pow(2);
            if distance < nearest.0 {
                nearest = (distance, zone);
            }
        }
        world.land[hex].zone = nearest.1;
    }
}

pub fn assign(world: &mut World, data: &Data, random: &mut Stream) {
    let territories = world.territories();
    world.start = start(world, &territories, random);
    let home = world.land[world.start].zone;
    let mut outward: Vec<_> = world.zones.ids().collect();
    outward.sort_by_key(|&id| (id != home, world.zones[id].centre.distance(world.start)));

    let mut uses = vec![0; data.zones.len()];
    for (place, &id) in outward.iter().enumerate() {
        let danger = 1 + (place * WORST_DANGER as usize / outward.len()) as i32;
        let territory = &territories[id.index()];
        let mut census = [0; Terrain::ALL.len()];
        territory.iter().for_each(|&hex| census[world.land[hex].terrain as usize] += 1);
        let merit = |kind: Id<ZoneType>| {
            let ZoneType { likes, danger: dangers, .. } = &data.zones[kind];
            let liking: i32 = likes.iter().map(|&(terrain, n)| n * census[terrain as usize]).sum();
            let staleness = uses[kind.index()] * 2500 / outward.len() as i32;
            let merit =
                liking * 100 / territory.len() as i32 - staleness + random.random_range(0..60);
            (dangers.contains(&danger), merit)
        };
        // The first type in the data is the homeland's.
        let merits: Vec<_> = data.zones.ids().map(merit).collect();
        let best = data.zones.ids().max_by_key(|kind| merits[kind.index()]).filter(|_| id != home);
        let kind = best.unwrap_or_default();
        uses[kind.index()] += 1;

        let ZoneType { changes, into, factions, .. } = &data.zones[kind];
        let faction = random.any_of(factions.iter().copied()).unwrap_or_default();
        world.zones[id] = Zone { kind, danger, faction, ..world.zones[id].clone() };
        for &hex in territory {
            let plot = &mut world.land[hex];
            // Rivers keep their banks green.
            if changes.contains(&plot.terrain) && !plot.has_river {
                plot.terrain = *into;
            }
        }
    }
}

/// The most open ground of a zone that is mostly lowland, and by choice away from the middle.
fn start(world: &World, territories: &[Vec<Hex>], random: &mut Stream) -> Hex {
    let middle = Hex::in_cell(world.land.size().area().centre());
    let ease = |hex: Hex| match world.land[hex].terrain {
        Terrain::Ocean => 0,
        Terrain::Mountain => 1,
        Terrain::Hill => 2,
        _ => 3,
    };
    let merit = |id: &Id<Zone>| {
        let territory = &territories[id.index()];
        let lowland =
            territory.iter().map(|&hex| ease(hex)).sum::<i32>() * 100 / territory.len() as i32;
        lowland
            + world.zones[*id].centre.distance(middle) * 200 / world.size()
            + random.random_range(0..20)
    };
    let home = world.zones.ids().max_by_key(merit).unwrap_or_default();
    let openness = |&&hex: &&Hex| {
        let own = world.land.within(hex, 3).filter(|&near| world.land[near].zone == home);
        (ease(hex), own.map(ease).sum::<i32>())
    };
    territories[home.index()].iter().max_by_key(openness).copied().unwrap_or(middle)
}
