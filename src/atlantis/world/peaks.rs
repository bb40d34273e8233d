//! Single hexes that stand out in the heart of another terrain, as volcanoes do among mountains.

use std::cmp::Reverse;

use super::LevelContext;
use crate::atlantis::game::Region;
use crate::random::Dice;

/// Each keeps the name of its range, and no two touch.
pub fn raise(plan: &LevelContext, regions: &mut [Region]) {
    let random = &mut plan.stream("peaks");
    for &(terrain, peak) in &plan.data.peaks {
        let is_range = |hex: usize| regions[hex].terrain == peak.among;
        let mut sites = plan.grid.shuffled(is_range, random);
        let mut due = random.round(sites.len() as i64 * peak.percent, 100);
        sites.sort_by_cached_key(|&hex| {
            Reverse(plan.grid.around(hex).filter(|&it| is_range(it)).count())
        });

        for hex in sites {
            if due > 0 && plan.grid.around(hex).all(|next| regions[next].terrain != terrain) {
                regions[hex].terrain = terrain;
                due -= 1;
            }
        }
    }
}
