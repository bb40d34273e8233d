//! Rivers, and the valleys that they cut.

use super::{PEAK, World};
use crate::crawl::data::Data;
use crate::crawl::flood::Flood;
use crate::hex::Hex;
use crate::random::{Dice, Stream};

const SHORTEST: usize = 4;

pub fn run(world: &mut World, data: &Data, random: &mut Stream) {
    let drains = drainage(world);
    let high_ground = (world.levels.shore + PEAK) / 2;
    let mut springs: Vec<_> =
        world.land.hexes().filter(|&hex| world.land[hex].height >= high_ground).collect();
    let wanted = (world.size().count() / data.geography.hexes_per_river as usize).max(1);
    while world.rivers.len() < wanted
        && let Some(spring) = random.take_any(&mut springs)
    {
        if world.land.within(spring, 2).any(|near| world.land[near].has_river) {
            continue;
        }
        let mut is_over = false;
        let course = drains
            .way_back(spring)
            .take_while(|&hex| !std::mem::replace(&mut is_over, world.land[hex].has_river));
        let course: Vec<_> = course.collect();
        if course.len() >= SHORTEST {
            erode(world, drains.way_back(spring));
            for &hex in &course {
                world.land[hex].has_river = world.is_land(hex);
            }
            world.rivers.push(course);
        }
    }
}

/// Water rises from the sea and the edges, always over the lowest hex that it has met. So the way
/// back from any hex runs downhill where it can, and leaves a hollow by its lowest lip.
fn drainage(world: &World) -> Flood {
    let height = |hex| world.land[hex].height as u32;
    let outlets =
        world.land.hexes().filter(|&hex| !world.is_land(hex) || world.land.around(hex).count() < 6);
    Flood::spread(world.land.size(), outlets.map(|hex| (hex, height(hex))), |_, _, to| {
        Some(height(to))
    })
}

/// Cuts every rise out of a course, and on down any river that it joins until that is low enough.
fn erode(world: &mut World, course: impl Iterator<Item = Hex>) {
    let mut level = PEAK;
    for hex in course {
        let plot = &mut world.land[hex];
        if plot.has_river && plot.height <= level {
            break;
        }
        level = level.min(plot.height);
        plot.height = level;
    }
}
