//! Joins a level to the one above it.

use rand::seq::SliceRandom;

use super::LevelContext;
use super::grid::LevelGrid;
use crate::atlantis::game::{Region, Structure};
use crate::atlantis::rules::Rules;
use crate::atlantis::rules::geography::RegionId;

/// Every land mass gets a shaft, and a large one several. Each comes up on the land that is
/// nearest to straight overhead.
pub fn sink(plan: &LevelContext, above: &LevelGrid, world: &mut [Region]) {
    let below = &plan.grid;
    let random = &mut plan.stream("shafts");
    let region = |id: RegionId| &world[id.0 as usize];
    let mut heads: Vec<_> =
        above.hexes().filter(|&it| plan.is_open_land(region(above.id(it)))).collect();
    if heads.iter().any(|&hex| !region(above.id(hex)).is_haven()) {
        heads.retain(|&hex| !region(above.id(hex)).is_haven());
    }
    let mut nearest = vec![None; above.count()];
    above.spread(&mut nearest, &heads, |_, _| Some(1));

    let mut feet = Vec::new();
    for mut mass in below.bodies(|hex| plan.is_open_land(region(below.id(hex)))) {
        mass.shuffle(random);
        mass.sort_by_key(|&hex| region(below.id(hex)).structures.len());
        let count = mass.len().div_ceil(plan.data.figures.hexes_per_shaft as usize);
        feet.extend(mass.into_iter().take(count));
    }
    for foot in feet {
        let (x, y) = below.coordinates(foot);
        let x = x * above.level.width / below.level.width;
        let y = y * above.level.height / below.level.height / 2 * 2 + x % 2;
        if let Some(head) = above.at(x, y).and_then(|overhead| nearest[overhead]) {
            join(plan.rules, [above.id(head), below.id(foot)], world);
        }
    }
}

pub fn join(rules: &Rules, [head, foot]: [RegionId; 2], world: &mut [Region]) {
    // Half of the numbers are left for players' buildings.
    if world[head.0 as usize].structures.len() >= Structure::FIRST_FLEET as usize / 2 {
        return;
    }
    let kind = rules.known.shaft;
    for (from, to) in [(head, foot), (foot, head)] {
        if let Some(shaft) = world[from.0 as usize].build(kind, &rules[kind].name) {
            shaft.leads_to = Some(to);
        }
    }
}
