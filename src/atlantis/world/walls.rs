//! The solid rock that makes a maze of the levels underground.

use std::collections::BTreeSet;

use pathfinding::undirected::kruskal::kruskal_indices;

use super::LevelContext;
use crate::atlantis::game::Region;
use crate::atlantis::rules::geography::{Direction, LevelKind};
use crate::atlantis::rules::words::Word;
use crate::random::Dice;

/// The side that two hexes share.
struct Border {
    hex: usize,
    way: Direction,
    next: usize,
    is_rock: bool,
}

/// No wall cuts a land mass or a sea in two, and none shuts either off. Only the barren centre
/// is walled in.
pub fn raise(plan: &LevelContext, regions: &mut [Region]) {
    if !matches!(plan.kind(), LevelKind::Underworld | LevelKind::Underdeep) {
        return;
    }
    let borders = roll(plan, regions);
    let is_barren = |it: &Border| [it.hex, it.next].iter().any(|&it| plan.is_barren(&regions[it]));
    let is_shore = |it: &Border| plan.is_land(&regions[it.hex]) != plan.is_land(&regions[it.next]);

    // A spanning tree that takes open borders first goes through rock only where it must.
    let random = &mut plan.stream("passages");
    let ways = borders.iter().enumerate().filter(|(_, it)| !is_barren(it));
    let weighed = ways
        .map(|(nth, it)| (it.hex, it.next, (is_shore(it), it.is_rock, random.below(1 << 30), nth)));
    let tree = kruskal_indices(plan.grid.count(), weighed.collect::<Vec<_>>());
    let passages: BTreeSet<_> = tree.map(|(_, _, (.., nth))| nth).collect();

    let is_wall =
        |(nth, it): &(usize, &Border)| is_barren(it) || it.is_rock && !passages.contains(nth);
    for (_, border) in borders.iter().enumerate().filter(is_wall).collect::<Vec<_>>() {
        regions[border.hex].walls.set(border.way, true);
        regions[border.next].walls.set(border.way.opposite(), true);
    }
}

/// Each border once. The rockier of its two terrains gives its chance.
fn roll(plan: &LevelContext, regions: &[Region]) -> Vec<Border> {
    let random = &mut plan.stream("walls");
    let chance = |hex: usize| plan.data.walls.get(&regions[hex].terrain).copied().unwrap_or(0);
    let mut borders = Vec::new();
    for hex in plan.grid.hexes() {
        for way in [Direction::NE, Direction::SE, Direction::S] {
            if let Some(next) = plan.grid.step(hex, way.index() as i64) {
                let is_rock = random.percent(chance(hex).max(chance(next)));
                borders.push(Border { hex, way, next, is_rock });
            }
        }
    }
    borders
}
