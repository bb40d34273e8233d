//! One side of a battle. What cannot change in a fight is worked out once and shared, so that a
//! battle is cheap to copy and play out hundreds of times for its odds.

use std::sync::Arc;

use super::{ADVANCE, Order};
use crate::crawl::data::{Data, Knack, Power, Rank, Stance, Stats, Terrain};
use crate::crawl::member::Member;
use crate::crawl::share;
use crate::random::{Dice, Stream};

/// A full party, and the townsfolk who may stand with it.
const LONGEST: usize = 12;

pub struct Fighter {
    pub stats: Stats,
    pub rank: Rank,
    /// A company that falls may be gone for good.
    pub is_mortal: bool,
    knacks: [i32; Knack::COUNT],
    /// The percentage of its attack that tells on each foe, for their traits, the ground and walls.
    pub(super) against: Vec<i32>,
    pub(super) in_stance: [i32; 4],
}

#[derive(Clone)]
pub struct Line {
    pub fighters: Arc<[Fighter]>,
    pub health: [i32; LONGEST],
    /// Those who have not fallen.
    up: Places,
    front: Places,
    guards: Places,
    pub poison: [i32; LONGEST],
    pub last_order: Order,
    pub(super) has_used: [bool; Power::ALL.len()],
}

/// Some of the places in a line, a bit for each. It counts through them from the first.
#[derive(Clone, Copy)]
pub struct Places(u16);

impl Places {
    fn of(fighters: &[Fighter], test: impl Fn(&Fighter) -> bool) -> Self {
        Self(fighters.iter().rev().fold(0, |bits, fighter| bits << 1 | u16::from(test(fighter))))
    }
}

impl Iterator for Places {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let first = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(first)
    }

    fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}

impl Fighter {
    pub fn knack(&self, knack: Knack) -> i32 {
        self.knacks[knack as usize]
    }

    pub fn has(&self, knack: Knack) -> bool {
        self.knack(knack) > 0
    }
}

impl Line {
    pub(super) fn new(
        data: &Data,
        band: &[Member],
        foes: &[Member],
        terrain: Terrain,
        faces_walls: bool,
        shared_knack: Option<(Knack, i32)>,
    ) -> Self {
        let is_hindered = faces_walls
            && !matches!(shared_knack, Some((Knack::Breaches, _)))
            && band.iter().all(|it| it.knack(data, Knack::Breaches) == 0);
        let walls = if is_hindered { data.campaign.tactics.walls } else { 100 };
        let foes: Vec<_> = foes.iter().map(|foe| foe.traits(data)).collect();
        let fighter = |member: &Member| {
            let own = member.traits(data);
            let traits = || own.iter().map(|&id| &data.traits[id]);
            let mut knacks = [0; Knack::COUNT];
            for (knack, amount) in traits().filter_map(|it| it.knack).chain(shared_knack) {
                knacks[knack as usize] += amount;
            }
            let here = product(walls, traits().flat_map(|it| &it.ground), |on| on == terrain);
            let against = foes.iter().map(|theirs| {
                let dealt =
                    product(here, traits().flat_map(|it| &it.against), |id| theirs.contains(&id));
                let wards = theirs.iter().flat_map(|&id| &data.traits[id].from);
                product(dealt, wards, |id| own.contains(&id))
            });
            Fighter {
                stats: member.stats(data),
                rank: member.rank,
                is_mortal: !member.is_hero(),
                knacks,
                against: against.collect(),
                in_stance: Stance::ALL.map(|stance| {
                    product(100, traits().flat_map(|it| &it.stances), |it| it == stance)
                }),
            }
        };
        let fighters: Arc<[_]> = band.iter().take(LONGEST).map(fighter).collect();
        Self {
            up: Places::of(&fighters, |_| true),
            front: Places::of(&fighters, |fighter| fighter.rank == Rank::Front),
            guards: Places::of(&fighters, |fighter| fighter.has(Knack::Guards)),
            fighters,
            health: std::array::from_fn(|n| band.get(n).map_or(0, |member| member.health(data))),
            poison: [0; LONGEST],
            last_order: ADVANCE,
            has_used: [false; Power::ALL.len()],
        }
    }

    /// The places of those who have not fallen.
    pub fn standing(&self) -> Places {
        self.up
    }

    /// The most that anyone standing has.
    pub fn knack(&self, knack: Knack) -> i32 {
        self.standing().map(|place| self.fighters[place].knack(knack)).max().unwrap_or(0)
    }

    pub fn can_use(&self, power: Power) -> bool {
        !self.has_used[power as usize] && self.knack(power.knack()) > 0
    }

    pub fn total_health(&self) -> i32 {
        self.health.iter().sum()
    }

    /// The percentage of its full health that it has.
    pub fn condition(&self) -> i32 {
        let full: i32 = self.fighters.iter().map(|fighter| fighter.stats.health).sum();
        self.total_health() * 100 / full.max(1)
    }

    pub(super) fn has_a_front(&self) -> bool {
        self.up.0 & self.front.0 != 0
    }

    /// Anyone standing in `rank`, or anyone at all if it is empty. Guards count twice.
    pub(super) fn draw_target(&self, rank: Rank, random: &mut Stream) -> Option<usize> {
        let in_rank = self.up.0 & if rank == Rank::Front { self.front.0 } else { !self.front.0 };
        let open = if in_rank == 0 { self.up } else { Places(in_rank) };
        let guards = Places(open.0 & self.guards.0);
        open.chain(guards).nth(random.any_index(open.count() + guards.count())?)
    }

    /// Adds to the health of one who is standing. The fallen stay down.
    pub(super) fn heal(&mut self, place: usize, amount: i32) {
        if self.health[place] > 0 {
            self.health[place] =
                (self.health[place] + amount).min(self.fighters[place].stats.health);
        }
    }

    pub(super) fn hurt(&mut self, place: usize, amount: i32) {
        self.health[place] = (self.health[place] - amount).max(0);
        self.up.0 &= !(u16::from(self.health[place] == 0) << place);
    }

    /// Gives `band` the wounds that it took here, and returns the companies that it has lost.
    /// `rallies` is asked of each one that fell.
    pub fn bring_home(
        &self,
        band: &mut Vec<Member>,
        mut rallies: impl FnMut(&Member) -> bool,
    ) -> Vec<Member> {
        let mut lost = Vec::new();
        let fought = std::mem::take(band);
        for ((mut member, fighter), health) in
            fought.into_iter().zip(&*self.fighters).zip(self.health)
        {
            member.wounds = fighter.stats.health - health.max(1);
            let is_lost = health == 0 && fighter.is_mortal && !rallies(&member);
            if is_lost { lost.push(member) } else { band.push(member) }
        }
        lost
    }
}

/// `first`, times each of the percentages whose key `applies`.
fn product<'a, K: Copy + 'a>(
    first: i32,
    percentages: impl Iterator<Item = &'a (K, i32)>,
    applies: impl Fn(K) -> bool,
) -> i32 {
    percentages
        .filter(|(key, _)| applies(*key))
        .fold(first, |sum, &(_, percent)| share(sum, percent))
}
