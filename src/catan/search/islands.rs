//! Which island each hex belongs to, kept up as single hexes rise and sink.

use crate::catan::layout::Layout;
use crate::catan::rule::IslandLimits;

pub struct Islands<'a> {
    layout: &'a Layout,
    /// By hex, and for beyond the board: the island's number from 1, or 0 for water.
    numbers: Vec<usize>,
    /// By island number.
    sizes: Vec<i32>,
    pub land: i32,
}

impl<'a> Islands<'a> {
    pub fn new(layout: &'a Layout, is_land: impl Fn(usize) -> bool) -> Self {
        let mut all =
            Self { layout, numbers: vec![0; layout.hexes() + 1], sizes: vec![0], land: 0 };
        for island in layout.islands(is_land) {
            let number = all.found();
            island.into_iter().for_each(|hex| all.flip(hex, number));
        }
        all
    }

    /// The number for a new island, as yet of no hexes.
    pub fn found(&mut self) -> usize {
        self.sizes.push(0);
        self.sizes.len() - 1
    }

    /// Forgets the newest island, which must have no hexes.
    pub fn abandon_last(&mut self) {
        self.sizes.pop();
    }

    pub fn number(&self, hex: usize) -> usize {
        self.numbers[hex]
    }

    pub fn count(&self) -> i32 {
        self.sizes.len() as i32 - 1
    }

    pub fn size(&self, island: usize) -> i32 {
        self.sizes[island]
    }

    pub fn is_land(&self, hex: usize) -> bool {
        self.numbers[hex] != 0
    }

    pub fn are_within(&self, limits: IslandLimits) -> bool {
        limits.allows_count(self.count())
            && self.sizes[1..].iter().all(|&size| size >= limits.min_size)
    }

    /// The island that `hex` would join or leave by flipping, if one look at its neighbours shows
    /// that no island would appear, vanish, split or merge: they hold one unbroken run of land.
    pub fn plain_flip(&self, hex: usize) -> Option<usize> {
        let ring = self.layout.around[hex].map(|next| self.numbers[next]);
        let runs = (0..6).filter(|&side| ring[side] != 0 && ring[(side + 1) % 6] == 0).count();
        ring.into_iter().max().filter(|&island| island != 0 && runs <= 1)
    }

    /// Raises water into `island`, or sinks land out of it.
    pub fn flip(&mut self, hex: usize, island: usize) {
        let (number, change) = if self.is_land(hex) { (0, -1) } else { (island, 1) };
        self.numbers[hex] = number;
        self.sizes[island] += change;
        self.land += change;
    }

    /// The islands after any flip at all, found afresh.
    pub fn flipped(&self, hex: usize) -> Self {
        Self::new(self.layout, |other| self.is_land(other) != (other == hex))
    }
}
