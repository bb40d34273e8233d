//! The known world as a graph, and the ways over it on foot.

use std::collections::BTreeMap;
use std::ops::Index;

use pathfinding::directed::dijkstra::dijkstra_reach;

use super::memory::{Memory, Site, Spot};
use crate::atlantis::geography::Direction;
use crate::atlantis::rules::Rules;
use crate::atlantis::words::Word;

/// A site's place in this turn's chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SiteId(usize);

pub struct Chart {
    sites: Vec<Site>,
    /// The dry land next to each site on dry land.
    links: Vec<Vec<(Direction, SiteId)>>,
    /// What it costs to enter each site in fair weather.
    costs: Vec<i64>,
}

/// The cheapest ways from one site: each site in reach, with the one before it and its distance.
pub struct Reach(BTreeMap<SiteId, (Option<SiteId>, i64)>);

impl Chart {
    pub fn draw(memory: &Memory, rules: &Rules) -> Self {
        let costs = memory.sites.iter().map(|it| rules[it.terrain].move_cost.max(1)).collect();
        let mut chart = Self { sites: memory.sites.clone(), links: Vec::new(), costs };
        let is_dry = |site: &Site| !rules[site.terrain].water;
        let links = |site: &Site| {
            let ways = Direction::ALL.iter().filter(|_| is_dry(site));
            let next =
                ways.filter_map(|&way| Some((way, chart.find(memory.step(site.spot, way))?)));
            next.filter(|&(_, id)| is_dry(&chart[id])).collect()
        };
        chart.links = chart.sites.iter().map(links).collect();
        chart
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
        let near = dijkstra_reach(&from, onward).take_while(|it| it.total_cost <= most);
        Reach(near.map(|it| (it.node, (it.parent, it.total_cost))).collect())
    }
}

impl Reach {
    pub fn iter(&self) -> impl Iterator<Item = (SiteId, i64)> {
        self.0.iter().map(|(&id, &(_, distance))| (id, distance))
    }

    pub fn distance(&self, to: SiteId) -> Option<i64> {
        self.0.get(&to).map(|&(_, distance)| distance)
    }

    /// The sites on the way, from the start to `to`.
    pub fn path(&self, to: SiteId) -> Vec<SiteId> {
        let back = std::iter::successors(Some(to), |id| self.0.get(id)?.0);
        let mut path: Vec<_> = back.collect();
        path.reverse();
        path
    }
}

impl Index<SiteId> for Chart {
    type Output = Site;

    fn index(&self, id: SiteId) -> &Site {
        &self.sites[id.0]
    }
}
