//! Roads: a minimum spanning tree over the settlements of each settled region.
//!
//! One search from all settlements at once gives each the ground nearest to it. The tree only ever
//! joins settlements whose ground touches (Mehlhorn, 1988), so no other pair needs a search.

use std::collections::BTreeMap;

use pathfinding::prelude::kruskal;

use super::World;
use crate::crawl::data::{Data, Role};
use crate::crawl::flood::Flood;
use crate::hex::Hex;
use crate::random::Stream;

pub fn lay(world: &mut World, data: &Data, _: &mut Stream) {
    let is_settled = |hex: Hex| {
        world.is_land(hex) && data.zones[world.zones[world.land[hex].zone].kind].has_roads
    };
    let hours = |hex: Hex| data.geography.hours(world.land[hex].terrain) as u32;
    let toll = |from, to| hours(from) + hours(to);
    let settlements =
        world.sites.iter().filter(|site| data.sites[site.kind].role == Role::Settlement);
    let sources = settlements.map(|site| (site.at, 0)).filter(|&(at, _)| is_settled(at));
    let ground = Flood::spread(world.land.size(), sources, |from, so_far, to| {
        is_settled(to).then(|| so_far + toll(from, to))
    });

    // For each two settlements, the cheapest step from the ground of one to that of the other.
    let mut crossings = BTreeMap::new();
    let reached = |hex| Some((hex, ground.source(hex)?, ground.cost(hex)?));
    for (here, ours, near) in world.land.hexes().filter_map(reached) {
        for (there, theirs, far) in world.land.around(here).filter_map(reached) {
            if ours < theirs {
                let crossing = (near + toll(here, there) + far, here, there);
                let best = crossings.entry((ours, theirs)).or_insert(crossing);
                *best = crossing.min(*best);
            }
        }
    }

    // No two crossings are equal, so there is only one tree, however it is sorted.
    let links: Vec<_> = crossings.into_iter().map(|((a, b), crossing)| (a, b, crossing)).collect();
    for (_, _, (_, here, there)) in kruskal(&links) {
        let mut road: Vec<_> = ground.way_back(here).collect();
        road.reverse();
        road.extend(ground.way_back(there));
        road.iter().for_each(|&hex| world.land[hex].has_road = true);
        world.roads.push(road);
    }
}
