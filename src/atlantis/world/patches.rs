//! Divides the land into patches that grow from seed hexes, and makes regions of them.

use std::collections::HashSet;

use super::coast::Ground;
use super::names::Namer;
use super::{LevelContext, centre};
use crate::atlantis::game::Region;
use crate::atlantis::rules::{Endgame, TerrainId};
use crate::random::Dice;

/// Fewer could not give each terrain its share.
const LEAST_SEEDS: usize = 20;
/// At granularity 0, each area this wide and high has one seed.
const AREA: i32 = 4;

/// Hexes of one terrain.
pub struct Patch {
    pub seed: usize,
    pub hexes: Vec<usize>,
    pub terrain: TerrainId,
}

/// Patches that cover the land, in random order, and as yet with no terrain.
pub fn grow(plan: &LevelContext, ground: &[Ground]) -> Vec<Patch> {
    let grid = &plan.grid;
    let random = &mut plan.stream("patches");
    let land = grid.shuffled(|hex| ground[hex] == Ground::Land, random);
    let seeds: Vec<_> = match plan.rules.settings.world.terrain_granularity as usize {
        0 => {
            let mut seeded = HashSet::new();
            let areas = land.iter().map(|&hex| (hex, grid.coordinates(hex)));
            let firsts = areas.filter(|(_, (x, y))| seeded.insert((x / AREA, y / AREA)));
            firsts.map(|(hex, _)| hex).collect()
        }
        1 => land.clone(),
        size => land.iter().copied().take((land.len() / (2 * size + 2)).max(LEAST_SEEDS)).collect(),
    };

    let mut owners = vec![None; grid.count()];
    let mut cost = |_, hex: usize| (ground[hex] == Ground::Land).then(|| 2 + random.below(5));
    grid.spread(&mut owners, &seeds, &mut cost);
    // An island that no seed fell on is a patch of its own.
    for &hex in &land {
        if owners[hex].is_none() {
            grid.spread(&mut owners, &[hex], &mut cost);
        }
    }

    let mut members = vec![Vec::new(); grid.count()];
    for (hex, owner) in owners.iter().enumerate() {
        owner.iter().for_each(|&seed| members[seed].push(hex));
    }
    let patch = |&seed: &usize| {
        let hexes = std::mem::take(&mut members[seed]);
        (!hexes.is_empty()).then_some(Patch { seed, hexes, terrain: TerrainId::default() })
    };
    land.iter().filter_map(patch).collect()
}

/// Regions with their terrain and their names. Where patches overlap, the later is on top.
pub fn into_regions(
    plan: &LevelContext,
    ground: &[Ground],
    patches: Vec<Patch>,
    namer: &mut Namer,
) -> Vec<Region> {
    let rules = plan.rules;
    let kind = plan.kind();
    let bare = |&ground: &Ground| match (ground, rules.endgame) {
        (Ground::Lake, _) => (rules.known.lake, 0),
        (Ground::Barren, Some(Endgame { wastes: [barren, _], .. })) => (barren, 0),
        _ => (rules.known.ocean, 0),
    };
    let mut covers: Vec<_> = ground.iter().map(bare).collect();
    for (index, patch) in patches.iter().enumerate() {
        // A fractal forest is one forest, however many seeds fell in it.
        let index = if plan.is_fractal() { 0 } else { index };
        patch.hexes.iter().for_each(|&hex| covers[hex] = (patch.terrain, index));
    }

    let region = |&(terrain, _): &(TerrainId, usize)| Region { terrain, ..Region::default() };
    let mut regions: Vec<_> = covers.iter().map(region).collect();
    for group in plan.grid.groups(|hex| Some(covers[hex])) {
        let name = match ground[group[0]] {
            Ground::Sea if plan.is_surface() => {
                format!("{} Ocean", rules.settings.world.world_name)
            }
            Ground::Sea => format!("{} Sea", namer.land(kind)),
            Ground::Lake => format!("Lake {}", namer.land(kind)),
            Ground::Land => namer.land(kind),
            Ground::Barren => centre::NAME.into(),
        };
        group.into_iter().for_each(|hex| regions[hex].name.clone_from(&name));
    }
    regions
}
