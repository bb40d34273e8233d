//! How the pips are shared among the resources.

use super::bag::Piece;
use super::slot::Slot;

/// Both by `Resource`.
#[derive(Clone, Copy, Default)]
pub struct Yields {
    pub tiles: [i32; 5],
    pub pips: [i32; 5],
}

impl Yields {
    pub fn of(pieces: &[Piece]) -> Self {
        let mut yields = Self::default();
        pieces.iter().for_each(|&piece| yields.add(piece, 1));
        yields
    }

    /// Of the hexes that start with no fog on them.
    pub fn in_the_open(pieces: &[Piece], slots: &[Slot]) -> Self {
        let mut yields = Self::default();
        let open = pieces.iter().zip(slots).filter(|(_, slot)| !slot.is_hidden);
        open.for_each(|(&piece, _)| yields.add(piece, 1));
        yields
    }

    pub fn add(&mut self, piece: Piece, count: i32) {
        if let Some(resource) = piece.tile.resource() {
            self.tiles[resource as usize] += count;
            self.pips[resource as usize] += count * piece.pips();
        }
    }

    /// Each richer and poorer resource whose tiles average over half a pip apart.
    pub fn unbalanced(&self) -> impl Iterator<Item = (usize, usize)> {
        let pairs = self.pairs().filter(|&(a, b)| self.excess(a, b) > 0);
        pairs.map(|(a, b)| if self.lead(a, b) > 0 { (a, b) } else { (b, a) })
    }

    /// Roughly how many pips must move before the resources are balanced.
    pub fn imbalance(&self) -> i32 {
        let mut pips = 0;
        for a in 0..5 {
            for b in 0..a {
                let excess = self.excess(a, b);
                if excess > 0 {
                    pips += 1 + excess / (2 * (self.tiles[a] + self.tiles[b]));
                }
            }
        }
        pips
    }

    /// The gap between the best and the worst average.
    pub fn spread(&self) -> f64 {
        let gap = |(a, b)| f64::from(self.lead(a, b)) / f64::from(self.tiles[a] * self.tiles[b]);
        self.pairs().map(gap).map(f64::abs).fold(0.0, f64::max)
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let all = (0..5).flat_map(|a| (0..a).map(move |b| (a, b)));
        all.filter(|&(a, b)| self.tiles[a] > 0 && self.tiles[b] > 0)
    }

    /// The difference of two averages, times both counts of tiles to keep it whole.
    fn lead(&self, a: usize, b: usize) -> i32 {
        self.pips[a] * self.tiles[b] - self.pips[b] * self.tiles[a]
    }

    fn excess(&self, a: usize, b: usize) -> i32 {
        2 * self.lead(a, b).abs() - self.tiles[a] * self.tiles[b]
    }
}
