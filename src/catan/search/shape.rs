//! Grows islands from seeds, and lets them jostle until each is large enough and all the land fits.

use rand::RngExt;

use super::Cooling;
use super::islands::Islands;
use crate::catan::puzzle::Puzzle;
use crate::catan::rule::IslandLimits;
use crate::random::{Dice, Stream};

const CHILL: (u64, u64) = (7, 18);

/// Where islands start.
#[derive(Clone, Copy, PartialEq)]
pub enum Sowing {
    Anywhere,
    /// All but the first start on the rim, where the sea beyond does half the work of parting them.
    Rim,
}

/// Islands within `limits`, on as near to `land` hexes as the limits allow.
pub fn grow<'a>(
    puzzle: &'a Puzzle,
    limits: IslandLimits,
    land: i32,
    sowing: Sowing,
    mut cooling: Cooling,
    random: &mut Stream,
) -> Option<Islands<'a>> {
    let least_size = limits.min_size.max(1);
    let (_, most_land) = puzzle.land_range();
    let most = limits.max.unwrap_or(i32::MAX).min(most_land / least_size);
    let mut count = limits.min.max(1).min(most);
    while count < most.min(land / least_size) && random.random_ratio(1, 4) {
        count += 1;
    }
    let land = if count == 0 { 0 } else { land.max(count * least_size) };
    let mut islands = seeds(puzzle, count, sowing, random)?;
    let lack = |size: i32| (least_size - size).max(0);
    while islands.land != land || !islands.are_within(limits) {
        cooling.advance().then_some(())?;
        let hex = puzzle.free[random.any_index(puzzle.free.len())?];
        let change = if islands.is_land(hex) { -1 } else { 1 };
        let miss = (islands.land + change - land).abs() - (islands.land - land).abs();
        if let Some(island) = islands.plain_flip(hex) {
            let size = islands.size(island);
            if cooling.accepts(miss + lack(size + change) - lack(size), CHILL, random) {
                islands.flip(hex, island);
            }
        } else if puzzle.free.len() < puzzle.pins.len() && miss < 0 && random.random_ratio(1, 8) {
            // Pinned land may have to be joined up, and pinned water surrounded.
            let after = islands.flipped(hex);
            if (count..=islands.count()).contains(&after.count()) {
                islands = after;
            }
        }
    }
    Some(islands)
}

/// The pinned land, and single hexes to make up `count` islands.
fn seeds<'a>(
    puzzle: &'a Puzzle,
    count: i32,
    sowing: Sowing,
    random: &mut Stream,
) -> Option<Islands<'a>> {
    let is_pinned_land = |hex: usize| puzzle.pins[hex].is_some_and(|piece| piece.is_land());
    let mut islands = Islands::new(&puzzle.layout, is_pinned_land);
    let is_on_rim = |&hex: &usize| puzzle.layout.neighbours(hex).count() < 6;
    let mut places = puzzle.free.clone();
    let mut rim = Vec::new();
    if sowing == Sowing::Rim {
        rim.extend(places.iter().copied().filter(is_on_rim));
    }
    while islands.count() < count {
        let from = if islands.count() == 0 || rim.is_empty() { &mut places } else { &mut rim };
        let hex = random.take_any(from)?;
        if !puzzle.layout.neighbours(hex).chain([hex]).any(|next| islands.is_land(next)) {
            let island = islands.found();
            islands.flip(hex, island);
        }
    }
    Some(islands)
}
