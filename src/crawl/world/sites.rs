//! Settlements, lairs and the rest, and the farmland round settlements.

use super::zones::{is_typical, spare_hexes};
use super::{Site, World};
use crate::crawl::Id;
use crate::crawl::data::{Data, Role, SiteType, Terrain};
use crate::crawl::flood::Flood;
use crate::hex::{Hex, HexGrid};
use crate::random::{Dice, Stream};

/// No site is this near another, except in a small world.
const ELBOW_ROOM: i32 = 2;
/// A small world has one vault, and another for each so many hexes.
const HEXES_PER_VAULT: usize = 160;

struct Builder<'a> {
    world: &'a mut World,
    data: &'a Data,
    is_crowded: HexGrid<bool>,
    /// For each zone, how many of the hexes that its type made may yet be ploughed.
    spare: Vec<i32>,
}

pub fn place(world: &mut World, data: &Data, random: &mut Stream) {
    let territories = world.territories();
    let is_crowded = HexGrid::from_fn(world.land.size(), |_| false);
    let zones = world.zones.iter().zip(&territories);
    let spare = zones.map(|(zone, hexes)| spare_hexes(&data.zones[zone.kind], world, hexes));
    let mut builder = Builder { spare: spare.collect(), world, data, is_crowded };
    builder.settle_home();
    builder.place_goals(random);
    for (zone, territory) in builder.world.zones.ids().zip(&territories) {
        // In a small world, settlements would leave no room for anything else.
        let is_home = zone == builder.world.land[builder.world.start].zone;
        let mut settlements =
            if builder.world.is_small() { usize::from(!is_home) } else { usize::MAX };
        for &(kind, in_a_hundred) in &data.zones[builder.world.zones[zone].kind].sites {
            for _ in 0..in_a_hundred / 100 + i32::from(random.percent_i32(in_a_hundred % 100)) {
                if data.sites[kind].role == Role::Settlement {
                    if settlements == 0 {
                        continue;
                    }
                    settlements -= 1;
                }
                builder.place_in(territory, kind, random);
            }
        }
    }
}

impl Builder<'_> {
    /// A town at the start, and a neighbour that can be walked to, so that there is always a road.
    fn settle_home(&mut self) {
        let sites = &self.data.sites;
        let world = &*self.world;
        let of_size = |size: i32| {
            let settlements = sites.such_that(|site| site.role == Role::Settlement);
            let misfit = |&id: &Id<SiteType>| (sites[id].is_coastal, (sites[id].size - size).abs());
            settlements.min_by_key(misfit).unwrap_or_default()
        };
        let start = world.start;
        let home = world.land[world.start].zone;
        let walk = Flood::spread(world.land.size(), [(start, 0)], |_, steps, to| {
            (world.is_land(to) && world.land[to].zone == home).then_some(steps + 1)
        });
        let near =
            world.land.within(start, 4).filter(|&hex| hex != start && walk.cost(hex).is_some());
        let neighbour = near.max_by_key(|&hex| (hex.distance(start), -world.land[hex].height));
        self.build(of_size(2), start);
        if let Some(hex) = neighbour {
            self.build(of_size(1), hex);
        }
    }

    /// The source as far from the start as can be. Then one of each vault, far from both and each other.
    fn place_goals(&mut self, random: &mut Stream) {
        let of_role = |role| self.data.sites.such_that(move |site| site.role == role);
        let source = random.any_of(of_role(Role::Source));
        let start = self.world.start;
        let mut goals = Vec::<Hex>::new();
        let land: Vec<_> = self.world.land.hexes().filter(|&hex| self.is_inland(hex)).collect();
        let vaults = match self.world.is_small() {
            true => 1 + self.world.size().count() / HEXES_PER_VAULT,
            false => usize::MAX,
        };
        for kind in source.into_iter().chain(of_role(Role::Vault).take(vaults)) {
            let remoteness = |hex: &Hex| {
                let apart = goals.iter().map(|goal| 3 * goal.distance(*hex)).min();
                apart.unwrap_or(i32::MAX).min(2 * hex.distance(start))
            };
            let free = land.iter().copied().filter(|&hex| !self.is_crowded[hex]);
            if let Some(hex) = free.max_by_key(remoteness) {
                self.build(kind, hex);
                goals.push(hex);
            }
        }
    }

    fn is_inland(&self, hex: Hex) -> bool {
        let world = &*self.world;
        world.is_land(hex) && world.land.around(hex).filter(|&next| world.is_land(next)).count() > 4
    }

    /// On the ground that it likes if there is any. A zone with no room goes without.
    fn place_in(&mut self, territory: &[Hex], kind: Id<SiteType>, random: &mut Stream) {
        let world = &*self.world;
        let site = &self.data.sites[kind];
        let is_coast = |hex| world.land.around(hex).any(|next| !world.is_land(next));
        let (before, after) = territory.split_at(random.any_index(territory.len()).unwrap_or(0));
        let mut free = after.iter().chain(before).copied().filter(|&hex| {
            !self.is_crowded[hex] && world.is_land(hex) && (!site.is_coastal || is_coast(hex))
        });
        let liked = free.clone().find(|&hex| site.on.contains(&world.land[hex].terrain));
        if let Some(hex) = liked.or_else(|| free.next()) {
            self.build(kind, hex);
        }
    }

    fn build(&mut self, kind: Id<SiteType>, at: Hex) {
        let elbow_room = ELBOW_ROOM - i32::from(self.world.is_small());
        let land = &mut self.world.land;
        land.within(at, elbow_room).for_each(|near| self.is_crowded[near] = true);
        let size = self.data.sites[kind].size;
        for near in land.within(at, (size + 1) / 2).filter(|_| size > 0) {
            self.plough(near);
        }
        self.world.sites.push(Site { name: String::new(), kind, at });
    }

    /// A wood is never cleared so far that it belies its name.
    fn plough(&mut self, hex: Hex) {
        let plot = &mut self.world.land[hex];
        if !matches!(plot.terrain, Terrain::Plains | Terrain::Forest) {
            return;
        }
        let kind = &self.data.zones[self.world.zones[plot.zone].kind];
        if !kind.changes.is_empty() && is_typical(kind, plot.terrain) {
            let spare = &mut self.spare[plot.zone.index()];
            if *spare <= 0 {
                return;
            }
            *spare -= 1;
        }
        plot.terrain = Terrain::Farmland;
    }
}
