//! The chart as a graph, and the ways over it on foot and by sea.

use std::collections::BTreeMap;
use std::ops::Index;

use pathfinding::directed::bfs::bfs_reach;
use pathfinding::directed::dijkstra::dijkstra_reach;

use super::memory::{Memory, Site};
use crate::atlantis::chart::{KnownLevel, Spot};
use crate::atlantis::rules::Rules;
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::rules::words::Word;

/// A site's place in this turn's graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SiteId(usize);

pub struct RouteGraph {
    sites: Vec<Site>,
    /// The dry land next to each site on dry land.
    links: Vec<Vec<(Direction, SiteId)>>,
    /// What it costs to enter each site in fair weather.
    costs: Vec<i64>,
    /// For each site, the first that can be walked to from it. Water has none.
    lands: Vec<Option<SiteId>>,
    levels: Vec<KnownLevel>,
    /// Of each level, the last row on which a site is known.
    last_rows: Vec<i32>,
}

/// The cheapest ways from one site: each site in reach, with the one before it and its distance.
pub struct Reach(BTreeMap<SiteId, (Option<SiteId>, i64)>);

impl RouteGraph {
    pub fn draw(memory: &Memory, rules: &Rules) -> Self {
        let sites: Vec<_> = memory.chart.hexes.values().cloned().collect();
        let costs = sites.iter().map(|it| rules[it.terrain].move_cost.max(1)).collect();
        let levels = memory.chart.levels.clone();
        let mut last_rows = vec![0; levels.len()];
        for spot in memory.chart.hexes.keys() {
            last_rows[spot.level] = spot.y.max(last_rows[spot.level]);
        }

        let mut graph =
            Self { sites, links: Vec::new(), lands: Vec::new(), costs, levels, last_rows };
        let is_dry = |site: &Site| !rules[site.terrain].water;
        let links = |(id, site): (SiteId, &Site)| {
            let next = is_dry(site).then(|| graph.around(id)).into_iter().flatten();
            next.filter(|&(_, id)| is_dry(&graph[id])).collect()
        };
        graph.links = graph.iter().map(links).collect();
        let mut lands = vec![None; graph.sites.len()];
        for (first, _) in graph.iter().filter(|(_, site)| is_dry(site)) {
            if lands[first.0].is_none() {
                let land = bfs_reach(first, |&id| graph.links(id).iter().map(|link| link.1));
                land.for_each(|id| lands[id.0] = Some(first));
            }
        }
        Self { lands, ..graph }
    }

    fn step(&self, id: SiteId, way: Direction) -> Spot {
        let Spot { level, x, y } = self[id].spot;
        let (x, y) = way.from(x, y);
        Spot { level, x: self.levels[level].wrapped(x), y }
    }

    /// The known sites next to one, wet or dry.
    pub fn around(&self, id: SiteId) -> impl Iterator<Item = (Direction, SiteId)> {
        let next = Direction::ALL
            .iter()
            .filter_map(move |&way| Some((way, self.find(self.step(id, way))?)));
        next.filter(move |&(way, next)| {
            !self[id].walls.has(way) && !self[next].walls.has(way.opposite())
        })
    }

    /// Whether a step leads to somewhere unknown that is sure to be within the world.
    pub fn is_beyond(&self, id: SiteId, way: Direction) -> bool {
        let spot = self.step(id, way);
        (0..=self.last_rows[spot.level]).contains(&spot.y) && self.find(spot).is_none()
    }

    pub fn is_coast(&self, id: SiteId, rules: &Rules) -> bool {
        let mut terrains = self.around(id).map(|(_, next)| self[next].terrain);
        terrains.any(|terrain| rules[terrain].water && terrain != rules.known.lake)
    }

    /// It is the same for all the sites that can be walked between, however far.
    pub fn land(&self, id: SiteId) -> Option<SiteId> {
        self.lands[id.0]
    }

    pub fn is_wet(&self, id: SiteId) -> bool {
        self.land(id).is_none()
    }

    /// The water within `most` hexes by way of `exits`, and the land that could be walked to from
    /// it. A point of walking counts as two hexes of sailing.
    pub fn voyage(
        &self,
        from: SiteId,
        exits: &[Direction],
        most: i64,
        detour: impl Fn(&Site) -> i64,
    ) -> Reach {
        Reach::within(from, most, |&id| {
            let is_aboard = id == from || self.is_wet(id);
            let ways = self.around(id).filter(|&(way, next)| match id == from {
                true => exits.contains(&way),
                false => is_aboard || !self.is_wet(next),
            });
            let toll = |next| detour(&self[next]) + if is_aboard { 1 } else { 2 * self.cost(next) };
            ways.map(|(_, next)| (next, toll(next))).collect()
        })
    }

    /// All that is known within so many hexes, as a bird flies.
    pub fn flight(&self, from: SiteId, most: i64) -> Reach {
        Reach::within(from, most, |&id| self.around(id).map(|(_, next)| (next, 1)).collect())
    }

    pub fn find(&self, spot: Spot) -> Option<SiteId> {
        self.sites.binary_search_by_key(&spot, |site| site.spot).ok().map(SiteId)
    }

    pub fn iter(&self) -> impl Iterator<Item = (SiteId, &Site)> {
        self.sites.iter().enumerate().map(|(index, site)| (SiteId(index), site))
    }

    pub fn links(&self, id: SiteId) -> &[(Direction, SiteId)] {
        &self.links[id.0]
    }

    pub fn cost(&self, id: SiteId) -> i64 {
        self.costs[id.0]
    }

    /// All within `most` points, where `detour` says how far it is worth going to avoid a site.
    pub fn reach(&self, from: SiteId, most: i64, detour: impl Fn(&Site) -> i64) -> Reach {
        let mut tolls = vec![None; self.sites.len()];
        let onward = |&id: &SiteId| {
            let mut toll =
                |id: SiteId| *tolls[id.0].get_or_insert_with(|| self.cost(id) + detour(&self[id]));
            self.links(id).iter().map(|&(_, next)| (next, toll(next))).collect::<Vec<_>>()
        };
        Reach::within(from, most, onward)
    }
}

impl Reach {
    fn within(from: SiteId, most: i64, onward: impl FnMut(&SiteId) -> Vec<(SiteId, i64)>) -> Self {
        let near = dijkstra_reach(&from, onward).take_while(|it| it.total_cost <= most);
        Self(near.map(|it| (it.node, (it.parent, it.total_cost))).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = (SiteId, i64)> {
        self.0.iter().map(|(&id, &(_, distance))| (id, distance))
    }

    pub fn distance(&self, to: SiteId) -> Option<i64> {
        self.0.get(&to).map(|&(_, distance)| distance)
    }

    /// Whether a voyage could end at a site, with no walk after it.
    pub fn is_shore(&self, id: SiteId, graph: &RouteGraph) -> bool {
        let before = self.0.get(&id).and_then(|&(before, _)| before);
        !graph.is_wet(id) && before.is_some_and(|it| graph.is_wet(it))
    }

    /// The sites on the way, from the start to `to`.
    pub fn path(&self, to: SiteId) -> Vec<SiteId> {
        let back = std::iter::successors(Some(to), |id| self.0.get(id)?.0);
        let mut path: Vec<_> = back.collect();
        path.reverse();
        path
    }
}

impl Index<SiteId> for RouteGraph {
    type Output = Site;

    fn index(&self, id: SiteId) -> &Site {
        &self.sites[id.0]
    }
}
