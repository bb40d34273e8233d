//! Grows islands from seeds, and lets them jostle until each is large enough and all the land fits.

use rand::RngExt;

use super::Cooling;
use super::islands::Islands;
use crate::catan::puzzle::Puzzle;
use crate::catan::rule::IslandLimits;
use crate::random::{Dice, Stream};

/// Where islands start, and how.
#[derive(Clone, Copy, PartialEq)]
pub enum Sowing {
    /// Anywhere, and each is grown at once to its least size, in any shape.
    Loose,
    /// Side by side and from the rim in, which spends little water. The last takes the room left.
    Packed,
    /// Anywhere, as single hexes.
    Seeds,
    /// As `Seeds`, but all but the first on the rim, where the sea beyond does half the work.
    RimSeeds,
}

struct Growth<'a> {
    puzzle: &'a Puzzle<'a>,
    islands: Islands<'a>,
    /// By pool: how many more of its hexes must be land.
    lack: Vec<i32>,
}

/// Islands within `limits`, with as near to `land` of each pool's free hexes as the limits allow.
pub fn grow<'a>(
    puzzle: &'a Puzzle,
    limits: IslandLimits,
    land: &[i32],
    sowing: Sowing,
    jostling: Option<Cooling>,
    random: &mut Stream,
) -> Option<Islands<'a>> {
    let islands = Islands::new(&puzzle.layout, |hex| !puzzle.slots[hex].may_be_water());
    let mut growth = Growth { puzzle, islands, lack: land.to_vec() };
    for &hex in puzzle.free.iter().filter(|&&hex| growth.islands.is_land(hex)) {
        growth.lack[puzzle.pool_of[hex]] -= 1;
    }

    let size = limits.min_size.max(1);
    let all_land = growth.islands.land + growth.lack.iter().sum::<i32>();
    let most = limits.max.unwrap_or(i32::MAX).min(puzzle.land_range().1 / size);
    let mut count = limits.min.max(1).min(most);
    while count < most.min(all_land / size) && random.random_ratio(1, 4) {
        count += 1;
    }
    let mut short = (count * size - all_land).max(0);
    for ((lack, pool), land) in growth.lack.iter_mut().zip(&puzzle.pools).zip(land) {
        let more = short.min(pool.land_range.1 - land);
        *lack += more;
        short -= more;
    }

    match sowing {
        Sowing::Loose => growth.scatter(count, size, false, random)?,
        Sowing::Packed => growth.pack(count, size, random)?,
        Sowing::Seeds | Sowing::RimSeeds => {
            growth.scatter(count, 1, sowing == Sowing::RimSeeds, random)?
        }
    }
    if matches!(sowing, Sowing::Loose | Sowing::Packed) {
        growth.flood(puzzle.free.clone(), None, random);
    }
    growth.jostle(limits, count, jostling, random)?;
    Some(growth.islands)
}

impl Growth<'_> {
    fn scatter(
        &mut self,
        count: i32,
        size: i32,
        is_from_rim: bool,
        random: &mut Stream,
    ) -> Option<()> {
        let mut places = self.puzzle.free.clone();
        let mut rim = Vec::new();
        if is_from_rim {
            rim.extend(places.iter().copied().filter(|&hex| self.is_on_rim(hex)));
        }
        while self.islands.count() < count {
            let from =
                if self.islands.count() == 0 || rim.is_empty() { &mut places } else { &mut rim };
            let seed = random.take_any(from)?;
            self.sprout(seed, size, false, random);
        }
        Some(())
    }

    fn pack(&mut self, count: i32, size: i32, random: &mut Stream) -> Option<()> {
        let layout = &self.puzzle.layout;
        let first = random.any_of((0..layout.hexes()).filter(|&hex| self.is_on_rim(hex)))?;
        let outward = layout.outward_from(first);
        let rim = outward.iter().filter(|&&hex| self.is_on_rim(hex));
        let rim: Vec<_> = rim.copied().collect();
        let mut seeds = rim.iter().chain(&outward);
        while self.islands.count() < count - 1 {
            self.sprout(*seeds.next()?, size, true, random);
        }
        if self.islands.count() < count {
            let open = outward.iter().copied().filter(|&hex| self.is_open(hex));
            let last = open.max_by_key(|&hex| self.open_neighbours(hex))?;
            let island = self.islands.found();
            self.flip(last, island);
            self.flood(layout.neighbours(last).collect(), Some(island), random);
        }
        Some(())
    }

    /// Founds an island of `size` hexes at `seed`, if there is room.
    fn sprout(&mut self, seed: usize, size: i32, is_snug: bool, random: &mut Stream) {
        if !self.is_open(seed) {
            return;
        }
        let layout = &self.puzzle.layout;
        let island = self.islands.found();
        let mut grown = Vec::new();
        let mut edge = vec![seed];
        while self.islands.size(island) < size
            && let Some(start) = random.any_index(edge.len())
        {
            // A snug island takes the hex that makes the least new shore.
            let shore = |&index: &usize| self.open_neighbours(edge[index]);
            let index =
                if is_snug { (start..edge.len()).chain(0..start).min_by_key(shore) } else { None };
            let hex = edge.swap_remove(index.unwrap_or(start));
            edge.extend(layout.neighbours(hex).filter(|&next| self.is_open(next)));
            self.flip(hex, island);
            grown.push(hex);
        }
        if self.islands.size(island) < size {
            grown.into_iter().for_each(|hex| self.flip(hex, island));
            self.islands.abandon_last();
        }
    }

    /// Raises land at random, from `edge` outward, for as long as any lacks and it joins no islands.
    fn flood(&mut self, mut edge: Vec<usize>, only: Option<usize>, random: &mut Stream) {
        let mut left: i32 = self.lack.iter().map(|&lack| lack.max(0)).sum();
        while left > 0
            && let Some(hex) = random.take_any(&mut edge)
        {
            if !self.islands.is_land(hex)
                && self.can_flip(hex)
                && self.lack[self.puzzle.pool_of[hex]] > 0
                && let Some(island) = self.islands.plain_flip(hex)
                && only.is_none_or(|only| only == island)
            {
                self.flip(hex, island);
                left -= 1;
                edge.extend(
                    self.puzzle.layout.neighbours(hex).filter(|&next| !self.islands.is_land(next)),
                );
            }
        }
    }

    /// Anneals the coasts until the land is all placed and the islands are right.
    fn jostle(
        &mut self,
        limits: IslandLimits,
        count: i32,
        mut cooling: Option<Cooling>,
        random: &mut Stream,
    ) -> Option<()> {
        let puzzle = self.puzzle;
        let is_partly_fixed = (0..puzzle.slots.len()).any(|hex| !self.can_flip(hex));
        let want = |size: i32| (limits.min_size.max(1) - size).max(0);
        while self.lack.iter().any(|&lack| lack != 0) || !self.islands.are_within(limits) {
            let cooling = cooling.as_mut()?;
            cooling.advance().then_some(())?;
            let Some(hex) = random.pick(&puzzle.free).filter(|&hex| self.can_flip(hex)) else {
                continue;
            };
            let change = if self.islands.is_land(hex) { -1 } else { 1 };
            let lack = self.lack[puzzle.pool_of[hex]];
            let miss = (lack - change).abs() - lack.abs();
            if let Some(island) = self.islands.plain_flip(hex) {
                let size = self.islands.size(island);
                let rise = miss + want(size + change) - want(size);
                if rise <= 0 || rise <= cooling.tolerance(random) {
                    self.flip(hex, island);
                }
            } else if is_partly_fixed && miss < 0 && random.random_ratio(1, 8) {
                // Fixed land may have to be joined up, and fixed water surrounded.
                let after = self.islands.flipped(hex);
                if (count..=self.islands.count()).contains(&after.count()) {
                    self.islands = after;
                    self.lack[puzzle.pool_of[hex]] -= change;
                }
            }
        }
        Some(())
    }

    fn flip(&mut self, hex: usize, island: usize) {
        self.lack[self.puzzle.pool_of[hex]] += if self.islands.is_land(hex) { 1 } else { -1 };
        self.islands.flip(hex, island);
    }

    fn can_flip(&self, hex: usize) -> bool {
        self.puzzle.slots[hex].may_be_water() && self.puzzle.slots[hex].may_be_land()
    }

    /// Whether it could be land, and touches none yet.
    fn is_open(&self, hex: usize) -> bool {
        !self.islands.is_land(hex)
            && self.puzzle.layout.around[hex].iter().all(|&next| !self.islands.is_land(next))
            && self.can_flip(hex)
    }

    fn open_neighbours(&self, hex: usize) -> usize {
        self.puzzle.layout.neighbours(hex).filter(|&next| self.is_open(next)).count()
    }

    fn is_on_rim(&self, hex: usize) -> bool {
        self.puzzle.layout.neighbours(hex).count() < 6
    }
}
