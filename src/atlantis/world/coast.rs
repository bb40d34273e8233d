//! Sets the sea level: cuts land bridges, fills inland seas and makes lakes, and still leaves
//! the share of water that was asked for.

use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

use super::grid::LevelGrid;
use super::{LevelContext, starts};
use crate::atlantis::rules::geography::LevelKind;
use crate::hex::Hex;
use crate::random::Dice;

/// The sea levels that are tried. A fixed number keeps the time linear in the hexes.
const TRIES: usize = 10;
/// One percent of a roll.
const PERCENT: i64 = 100;
/// Where nearly all land is shore, the rest gets no more than this many times its own lakes.
const MOST_LAKE_CROWDING: i64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Sea,
    Land,
    Lake,
    Barren,
}

/// A hex's rolls. They are made once, so that one sea level is much like the next.
pub struct Luck {
    bridge: i64,
    lake: i64,
}

/// `order` has every hex, the highest first.
pub fn shape(plan: &LevelContext, order: &[usize]) -> Vec<Ground> {
    let all = order.len();
    let (water, least_land) = match plan.kind() {
        LevelKind::Surface => (plan.rules.settings.world.ocean_percent, starts::COUNT),
        LevelKind::Abyss => (0, 1),
        _ => (plan.data.figures.underground_water_percent, 1),
    };
    let wanted = (all - (all * water as usize + 50) / 100).max(least_land);
    if wanted == all {
        return vec![Ground::Land; all];
    }

    let enough = wanted..=wanted + all / 100;
    let mut ground = find_sea_level(plan, order, &enough);
    let surplus = count(&ground, Ground::Land).saturating_sub(*enough.end());
    // However many lakes there are, half of the water is sea, for the start cities to stand on.
    let lacking = (all - wanted).div_ceil(2).saturating_sub(count(&ground, Ground::Sea));
    erode(&plan.grid, &mut ground, order, surplus.max(lacking));
    // If there is too much water even so, lakes are drained, and then the shallowest sea.
    let short = wanted.saturating_sub(count(&ground, Ground::Land));
    let mut drained: Vec<_> =
        order.iter().copied().filter(|&hex| ground[hex] != Ground::Land).collect();
    drained.sort_by_key(|&hex| ground[hex] == Ground::Sea);
    drained.into_iter().take(short).for_each(|hex| ground[hex] = Ground::Land);
    ground
}

/// Searches for the fewest hexes to raise that leave `enough` land, and gives the ground then.
fn find_sea_level(
    plan: &LevelContext,
    order: &[usize],
    enough: &RangeInclusive<usize>,
) -> Vec<Ground> {
    let all = order.len();
    let wanted = *enough.start();
    let luck = luck(plan);

    let mut low = 1;
    let mut high = all - 1;
    let mut raised = wanted;
    let mut best = None;
    for attempt in 0..TRIES {
        let ground = weather(plan, &order[..raised], &luck);
        let land = count(&ground, Ground::Land);
        match land >= wanted {
            true => (high, best) = (raised, Some(ground)),
            false => low = raised,
        }
        if enough.contains(&land) || high - low <= 1 {
            break;
        }
        let corrected = (raised + wanted + all / 200).saturating_sub(land);
        let is_promising = attempt < TRIES / 3 && (low + 1..high).contains(&corrected);
        raised = if is_promising { corrected } else { low.midpoint(high) };
    }

    best.unwrap_or_else(|| weather(plan, &order[..all - 1], &luck))
}

pub fn luck(plan: &LevelContext) -> Vec<Luck> {
    let random = &mut plan.stream("coast");
    let mut roll = || random.below(100 * PERCENT);
    plan.grid.hexes().map(|_| Luck { bridge: roll(), lake: roll() }).collect()
}

fn count(ground: &[Ground], kind: Ground) -> usize {
    ground.iter().filter(|&&it| it == kind).count()
}

/// What becomes of a level on which these hexes are raised.
pub fn weather(plan: &LevelContext, raised: &[usize], luck: &[Luck]) -> Vec<Ground> {
    let grid = &plan.grid;
    let settings = &plan.rules.settings;
    let mut ground = vec![Ground::Sea; grid.count()];
    raised.iter().for_each(|&hex| ground[hex] = Ground::Land);

    for strand in grid.bodies(|hex| is_bridge(grid, &ground, hex)) {
        if luck[strand[0]].bridge < settings.world.sever_land_bridges * PERCENT {
            strand.into_iter().for_each(|hex| ground[hex] = Ground::Sea);
        }
    }

    let mut seas = grid.bodies(|hex| ground[hex] == Ground::Sea);
    // The largest is the ocean, which is never inland.
    if let Some(ocean) = (0..seas.len()).max_by_key(|&index| seas[index].len()) {
        seas.swap_remove(ocean);
    }
    let is_old_land: Vec<_> = ground.iter().map(|&it| it == Ground::Land).collect();
    for sea in seas.into_iter().filter(|sea| across(grid, sea) < settings.world.sea_limit) {
        for hex in sea {
            let is_lake = luck[hex].lake < settings.world.lakes * PERCENT;
            ground[hex] = if is_lake { Ground::Lake } else { Ground::Land };
        }
    }

    // A lake on the shore would be only a bay, so the land's share of them all lies inland.
    let land = is_old_land.iter().filter(|&&it| it).count() as i64;
    let is_inland = |hex| grid.around(hex).all(|next| ground[next] != Ground::Sea);
    let inland: Vec<_> = grid.hexes().filter(|&hex| is_old_land[hex] && is_inland(hex)).collect();
    let share =
        if settings.world.lakes > 0 { (settings.world.lakes / 10 + 1) * PERCENT } else { 0 };
    let chance = share * land / (inland.len() as i64).max(land / MOST_LAKE_CROWDING).max(1);
    for hex in inland.into_iter().filter(|&hex| luck[hex].lake < chance) {
        ground[hex] = Ground::Lake;
    }
    ground
}

/// Land that has sea on two sides, with land between them both ways round.
fn is_bridge(grid: &LevelGrid, ground: &[Ground], hex: usize) -> bool {
    let is_sea = |way| grid.step(hex, way).is_some_and(|next| ground[next] == Ground::Sea);
    ground[hex] == Ground::Land && (0..6).filter(|&way| is_sea(way) && !is_sea(way + 1)).count() > 1
}

/// The hexes from end to end of a body, at its longest: the widest spread along any hex axis.
fn across(grid: &LevelGrid, body: &[usize]) -> i64 {
    let width = grid.level.width;
    let (middle, _) = grid.coordinates(body[0]);
    let (mut least, mut most) = ([i32::MAX; 3], [i32::MIN; 3]);
    for &hex in body {
        let (x, y) = grid.coordinates(hex);
        let west = middle - width / 2;
        let Hex { q, r } = Hex::at(west + (x - west).rem_euclid(width), y);
        for (axis, value) in [q, r, q + r].into_iter().enumerate() {
            least[axis] = least[axis].min(value);
            most[axis] = most[axis].max(value);
        }
    }
    (0..3).map(|axis| i64::from(most[axis] - least[axis]) + 1).fold(0, i64::max)
}

/// Gives the sea so many hexes of land, the lowest on its shore first. This makes no new seas.
fn erode(grid: &LevelGrid, ground: &mut [Ground], order: &[usize], mut hexes: usize) {
    if hexes == 0 {
        return;
    }
    let mut lowness = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, &hex)| lowness[hex] = place);
    let is_shore = |&hex: &usize| grid.around(hex).any(|next| ground[next] == Ground::Sea);
    let mut shore: BinaryHeap<_> =
        grid.hexes().filter(is_shore).map(|hex| (lowness[hex], hex)).collect();
    while hexes > 0
        && let Some((_, hex)) = shore.pop()
    {
        if ground[hex] != Ground::Sea {
            hexes -= usize::from(ground[hex] == Ground::Land);
            ground[hex] = Ground::Sea;
            shore.extend(grid.around(hex).map(|next| (lowness[next], next)));
        }
    }
}
