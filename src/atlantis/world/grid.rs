//! One level's hexes, numbered from 0, and the ways of going over them that the stages share.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use pathfinding::directed::bfs::bfs_reach;
use rand::seq::SliceRandom;

use crate::atlantis::rules::geography::{Direction, Level, RegionId};
use crate::atlantis::rules::words::Word;
use crate::random::Stream;

/// The latitude of the equator. That of the top and bottom edges is 0.
pub const EQUATOR: i64 = 1000;

pub struct LevelGrid {
    pub level: Level,
    rings: Vec<[Option<u32>; 6]>,
}

impl LevelGrid {
    pub fn new(level: Level) -> Self {
        let ring = |region| {
            std::array::from_fn(|way| {
                level.step(region, Direction::ALL[way]).map(|next| next.0 - level.first.0)
            })
        };
        Self { rings: level.regions().map(ring).collect(), level }
    }

    pub fn count(&self) -> usize {
        self.rings.len()
    }

    pub fn hexes(&self) -> Range<usize> {
        0..self.count()
    }

    /// The hexes that pass `test`, in random order.
    pub fn shuffled(&self, test: impl Fn(usize) -> bool, random: &mut Stream) -> Vec<usize> {
        let mut hexes: Vec<_> = self.hexes().filter(|&hex| test(hex)).collect();
        hexes.shuffle(random);
        hexes
    }

    pub fn id(&self, hex: usize) -> RegionId {
        RegionId(self.level.first.0 + hex as u32)
    }

    pub fn coordinates(&self, hex: usize) -> (i32, i32) {
        self.level.coordinates(self.id(hex))
    }

    pub fn at(&self, x: i32, y: i32) -> Option<usize> {
        self.level.at(x, y).map(|id| (id.0 - self.level.first.0) as usize)
    }

    /// The neighbour so many sixths of a turn from north.
    pub fn step(&self, hex: usize, way: i64) -> Option<usize> {
        self.rings[hex][way.rem_euclid(6) as usize].map(|next| next as usize)
    }

    pub fn around(&self, hex: usize) -> impl Iterator<Item = usize> + use<> {
        self.rings[hex].into_iter().flatten().map(|next| next as usize)
    }

    /// The rows between a hex and the top or bottom edge.
    pub fn rows_from_edge(&self, hex: usize) -> i64 {
        let (_, y) = self.coordinates(hex);
        y.min(self.level.height - 1 - y).into()
    }

    /// From 0 to just under [`EQUATOR`].
    pub fn latitude(&self, hex: usize) -> i64 {
        (2 * self.rows_from_edge(hex) + 1) * EQUATOR / i64::from(self.level.height)
    }

    /// The connected groups of hexes of one `kind`. A hex whose kind is `None` is in no group.
    pub fn groups<K: PartialEq>(&self, kind: impl Fn(usize) -> Option<K>) -> Vec<Vec<usize>> {
        let mut kinds: Vec<_> = self.hexes().map(kind).collect();
        let mut groups = Vec::new();
        for first in self.hexes() {
            let Some(kind) = kinds[first].take() else { continue };
            let mut joins = |next: usize| kinds[next].take_if(|it| *it == kind).is_some();
            let onward = |&hex: &usize| {
                let ring = self.rings[hex].map(|next| next.filter(|&next| joins(next as usize)));
                ring.into_iter().flatten().map(|next| next as usize)
            };
            groups.push(bfs_reach(first, onward).collect());
        }
        groups
    }

    /// The connected groups of the hexes that pass `test`.
    pub fn bodies(&self, test: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
        self.groups(|hex| test(hex).then_some(()))
    }

    /// A race from each seed over the hexes with no owner: the first to reach a hex owns it.
    /// `cost` is what a seed pays to enter a hex, if it can.
    pub fn spread(
        &self,
        owners: &mut [Option<usize>],
        seeds: &[usize],
        mut cost: impl FnMut(usize, usize) -> Option<i64>,
    ) {
        let mut front: BinaryHeap<_> = seeds.iter().map(|&seed| Reverse((0, seed, seed))).collect();
        while let Some(Reverse((spent, hex, seed))) = front.pop() {
            if owners[hex].is_some() {
                continue;
            }
            owners[hex] = Some(seed);
            for next in self.around(hex).filter(|&next| owners[next].is_none()) {
                front.extend(cost(seed, next).map(|cost| Reverse((spent + cost, next, seed))));
            }
        }
    }
}
