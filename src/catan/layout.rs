//! A board's hexes by number, and which touch which.

use super::Board;

pub struct Layout {
    /// Each hex's neighbours, clockwise. Beyond the board is one more hex, numbered last.
    pub around: Vec<[usize; 6]>,
}

impl Layout {
    pub fn of(board: &Board) -> Self {
        let number = |hex| board.index_of(hex).unwrap_or(board.spots.len());
        Self { around: board.spots.iter().map(|spot| spot.hex.neighbours().map(number)).collect() }
    }

    pub fn hexes(&self) -> usize {
        self.around.len()
    }

    /// The neighbours that are on the board.
    pub fn neighbours(&self, hex: usize) -> impl Iterator<Item = usize> {
        self.around[hex].into_iter().filter(|&next| next < self.hexes())
    }

    /// Every two hexes that touch, once.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let pairs = (0..self.hexes()).flat_map(|a| self.neighbours(a).map(move |b| (a, b)));
        pairs.filter(|(a, b)| a < b)
    }

    /// Every corner, once, as the one to three hexes of the board that meet there.
    pub fn corners(&self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let all = self.around.iter().enumerate().flat_map(|(hex, around)| {
            (0..6).map(move |side| [hex, around[side], around[(side + 1) % 6]])
        });
        let once = all.filter(|[hex, left, right]| hex < left && hex < right);
        once.map(|corner| corner.into_iter().filter(|&hex| hex < self.hexes()))
    }

    /// The board cut into groups of hexes that all touch. Of pieces that must be kept apart, a
    /// group holds at most one.
    pub fn huddles(&self) -> Vec<Vec<usize>> {
        let mut is_free = vec![true; self.hexes()];
        is_free.push(false);
        let mut huddles = Vec::new();
        for (hex, around) in self.around.iter().enumerate() {
            if is_free[hex] {
                let corners = (0..6).rev().map(|side| [hex, around[side], around[(side + 1) % 6]]);
                let free = corners.map(|corner| corner.into_iter().filter(|&hex| is_free[hex]));
                let huddle = free.map(Vec::from_iter).max_by_key(Vec::len).unwrap_or_default();
                huddle.iter().for_each(|&hex| is_free[hex] = false);
                huddles.push(huddle);
            }
        }
        huddles
    }

    /// The hexes of each island.
    pub fn islands(&self, is_land: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
        let mut is_left: Vec<_> = (0..self.hexes()).map(is_land).chain([false]).collect();
        let mut islands = Vec::new();
        for first in 0..self.hexes() {
            if std::mem::take(&mut is_left[first]) {
                let mut island = vec![first];
                let mut done = 0;
                while let Some(&hex) = island.get(done) {
                    let around = self.around[hex].into_iter();
                    island.extend(around.filter(|&next| std::mem::take(&mut is_left[next])));
                    done += 1;
                }
                islands.push(island);
            }
        }
        islands
    }
}
