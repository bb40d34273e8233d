//! Zones: where they lie, how dangerous they are, and of what type.

use rand::RngExt;

use super::{Plot, ROOMY, World, Zone};
use crate::crawl::Id;
use crate::crawl::data::{Data, Terrain, WORST_DANGER, ZoneType};
use crate::grid::{Cell, Grid, Size};
use crate::hex::Hex;
use crate::random::{Dice, Stream};

/// A Voronoi diagram of one point in each square of a coarse grid, whose rows are staggered like
/// bricks. The points stray little, which keeps the zones near in size, and a hex's nearest point
/// in a square next to its own.
pub fn divide(world: &mut World, data: &Data, random: &mut Stream) {
    let Size { width, height } = world.size();
    let across = zones_along(width, height, data);
    let down = zones_along(height, width, data);
    let stagger = width / across / 4;
    let mut place = |n: i32, length: i32, count: i32| {
        let stray = length / count / 8;
        (2 * n + 1) * length / (2 * count) + random.random_range(-stray..=stray)
    };
    let squares = Grid::from_fn(Size::new(across, down), |square| {
        let shift = if square.y % 2 == 0 { -stagger } else { stagger };
        let column = place(square.x, width, across) + shift;
        let centre = Hex::in_cell(Cell::new(column, place(square.y, height, down)));
        (centre, world.zones.add(Zone { centre, ..Zone::default() }))
    });
    for hex in world.land.hexes() {
        let square = Cell::new(hex.q * across / width, hex.cell().y * down / height);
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

/// Even the smallest world has a few zones, but a narrow strip is not split lengthways.
fn zones_along(side: i32, other_side: i32, data: &Data) -> i32 {
    let least = match side {
        ROOMY.. => 3,
        _ if side > ROOMY / 2 || other_side < ROOMY => 2,
        _ => 1,
    };
    (side / data.geography.zone_width).max(least)
}

pub fn assign(world: &mut World, data: &Data, random: &mut Stream) {
    let territories = world.territories();
    world.start = start(world, &data.zones[Id::default()], &territories, random);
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
            (fits(&data.zones[kind], world, territory), dangers.contains(&danger), merit)
        };
        // The first type in the data is the homeland's.
        let merits: Vec<_> = data.zones.ids().map(merit).collect();
        let best = data.zones.ids().max_by_key(|kind| merits[kind.index()]).filter(|_| id != home);
        let kind = best.unwrap_or_default();
        uses[kind.index()] += 1;

        let faction = random.any_of(data.zones[kind].factions.iter().copied()).unwrap_or_default();
        world.zones[id] = Zone { kind, danger, faction, ..world.zones[id].clone() };
        for &hex in territory {
            world.land[hex].terrain = terrain_under(&data.zones[kind], &world.land[hex]);
        }
    }
}

/// What a hex becomes in a zone of this type. Rivers keep their banks green.
fn terrain_under(kind: &ZoneType, plot: &Plot) -> Terrain {
    if kind.changes.contains(&plot.terrain) && !plot.has_river { kind.into } else { plot.terrain }
}

/// A type is known by the terrain that it makes or, if it makes none, by those that it likes.
pub fn is_typical(kind: &ZoneType, terrain: Terrain) -> bool {
    let mut liked = kind.likes.iter().filter(|&&(_, liking)| liking > 0).peekable();
    match kind.changes.is_empty() {
        true => liked.peek().is_none() || liked.any(|&(it, _)| it == terrain),
        false => terrain == kind.into,
    }
}

/// A type's names tell of its terrain, so it needs a fifth of a zone to be typical. This is how
/// many hexes it would have over that.
pub fn spare_hexes(kind: &ZoneType, world: &World, territory: &[Hex]) -> i32 {
    let terrains = territory.iter().map(|&hex| terrain_under(kind, &world.land[hex]));
    let typical = terrains.filter(|&terrain| is_typical(kind, terrain));
    typical.count() as i32 - territory.len().div_ceil(5) as i32
}

fn fits(kind: &ZoneType, world: &World, territory: &[Hex]) -> bool {
    spare_hexes(kind, world, territory) >= 0
}

/// The most open ground of a zone that is mostly lowland, and by choice away from the middle.
fn start(world: &World, homeland: &ZoneType, territories: &[Vec<Hex>], random: &mut Stream) -> Hex {
    let Size { width, height } = world.size();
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
        let remoteness = world.zones[*id].centre.distance(middle) * 200 / width.max(height);
        (fits(homeland, world, territory), lowland + remoteness + random.random_range(0..20))
    };
    let home = world.zones.ids().max_by_key(merit).unwrap_or_default();
    let openness = |&&hex: &&Hex| {
        let own = world.land.within(hex, 3).filter(|&near| world.land[near].zone == home);
        (ease(hex), own.map(ease).sum::<i32>())
    };
    territories[home.index()].iter().max_by_key(openness).copied().unwrap_or(middle)
}
