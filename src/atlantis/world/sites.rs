//! Lairs, the Black Keep, and gates.

use super::LevelContext;
use crate::atlantis::game::Region;
use crate::atlantis::rules::geography::{LevelKind, RegionId};
use crate::random::Dice;

/// No lair is in a town.
pub fn place_lairs(plan: &LevelContext, regions: &mut [Region]) {
    let rules = plan.rules;
    let random = &mut plan.stream("lairs");
    let keep = (plan.kind() == LevelKind::Abyss).then(|| random.below(regions.len() as i64));
    for (hex, region) in (0..).zip(regions) {
        let terrain = &rules[region.terrain];
        let lair = if keep == Some(hex) {
            Some(rules.known.black_keep)
        } else if region.town.is_none() && random.percent(terrain.lair_chance) {
            random.pick(&terrain.lairs)
        } else {
            None
        };
        if let Some(kind) = lair {
            region.build(kind, &rules[kind].name);
        }
    }
}

/// The abyss has none, so that the only way to the Black Keep is down.
pub fn choose_gates(plan: &LevelContext, regions: &[Region]) -> Vec<RegionId> {
    let random = &mut plan.stream("gates");
    let is_fit = |hex: usize| plan.is_open_land(&regions[hex]) && plan.kind() != LevelKind::Abyss;
    let land = plan.grid.shuffled(is_fit, random);
    let count = random.round(land.len() as i64 * plan.rules.settings.world.gate_percent, 100);
    land.into_iter().take(count as usize).map(|hex| plan.grid.id(hex)).collect()
}
