//! Connected ground. A diagonal step needs an open side, so four directions reach all that eight do.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::Keys;
use crate::content::{Map, Role};
use crate::grid::{BitGrid, Cell};

/// Where a player starts on `map`; `None` if it has nothing walkable.
///
/// That is the author's start, or the walkable cell nearest to it. With none given, it is the cell
/// nearest the centre in the largest region that does not touch the border, or else in the largest.
pub fn start(map: &Map) -> Option<Cell> {
    if let Some(given) = map.start() {
        return nearest_walkable(map, given);
    }
    let size = map.size();
    let centre = size.area().centre();
    let mut unvisited = map.walkable().clone();
    let regions = map.walkable().cells().filter_map(|seed| {
        let mut count = 0;
        let mut enclosed = true;
        let mut best = seed;
        flood(&mut unvisited, seed, |y, columns| {
            let (left, right) = columns.into_inner();
            count += right - left + 1;
            enclosed &= left > 0 && y > 0 && right < size.width - 1 && y < size.height - 1;
            best = std::cmp::min_by_key(best, Cell::new(centre.x.clamp(left, right), y), |&cell| {
                remoteness(cell, centre)
            });
        });
        (count > 0).then(|| (enclosed, count, Reverse(remoteness(best, centre)), best))
    });
    regions.max().map(|(.., cell)| cell)
}

/// `to` if it is walkable, or else the nearest cell that is.
pub fn nearest_walkable(map: &Map, to: Cell) -> Option<Cell> {
    if map.walkable().contains(to) {
        return Some(to);
    }
    let to = map.size().area().clamp(to);
    map.walkable().cells().min_by_key(|&cell| remoteness(cell, to))
}

/// The cells that someone at `from` can get to, picking up keys on the way.
///
/// ```
/// use duskcast::content::{Map, Materials};
/// use duskcast::walk;
///
/// let map = Map::parse("#@ #  #", Materials::new(['#'], [' ']))?;
/// let start = walk::start(&map).unwrap();
/// assert_eq!(walk::reachable(&map, start).count(), 2);
/// # Ok::<(), duskcast::Diagnostics>(())
/// ```
pub fn reachable(map: &Map, from: Cell) -> BitGrid {
    let mut keys = Keys::default();
    loop {
        let carried = keys;
        let mut open = BitGrid::from_fn(map.size(), |cell| carried.can_enter(map, cell));
        let mut reached = BitGrid::new(map.size());
        flood(&mut open, from, |y, columns| {
            for cell in columns.map(|x| Cell::new(x, y)) {
                reached.set(cell, true);
                if let Some(Role::Key(key)) = map.role(cell) {
                    keys.add(key);
                }
            }
        });
        if keys == carried {
            return reached;
        }
    }
}

/// Takes the region round `seed` out of `open`, and hands each of its runs to `visit`.
pub(crate) fn flood(
    open: &mut BitGrid,
    seed: Cell,
    mut visit: impl FnMut(i32, RangeInclusive<i32>),
) {
    if !open.contains(seed) {
        return;
    }
    let mut seeds = vec![seed];
    while let Some(Cell { x, y }) = seeds.pop() {
        let is_open = |x: i32, y: i32| open.contains(Cell::new(x, y));
        let Some(right) = (x..).take_while(|&x| is_open(x, y)).last() else { continue };
        let left = (0..x).rev().take_while(|&x| is_open(x, y)).last().unwrap_or(x);
        for row in [y - 1, y + 1] {
            let run_starts =
                (left..=right).filter(|&x| is_open(x, row) && (x == left || !is_open(x - 1, row)));
            seeds.extend(run_starts.map(|x| Cell::new(x, row)));
        }
        (left..=right).for_each(|x| open.set(Cell::new(x, y), false));
        visit(y, left..=right);
    }
}

/// Distance, with ties settled in reading order.
fn remoteness(cell: Cell, from: Cell) -> (i64, i32, i32) {
    (i64::from(cell.x - from.x).pow(2) + i64::from(cell.y - from.y).pow(2), cell.y, cell.x)
}
