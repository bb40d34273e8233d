//! Lays a rectangle over earlier ones, in ways that can never shut in any floor.

use rand::RngExt;

use super::Placer;
use crate::grid::{Area, Cell, Size};
use crate::mapgen::classic::plan::{FLOOR, shrunk};
use crate::random::Dice;

/// A longer chain would be a barrier, and the map would stop flowing.
const MOST_IN_A_CLUSTER: usize = 5;
const TRIES: i32 = 8;

impl Placer<'_> {
    /// Adds a rectangle of `size` to some cluster, if overlaps are allowed and one will have it.
    pub(super) fn join(&mut self, size: Size) -> Option<()> {
        let depth = self.order.depth?;
        for _ in 0..TRIES {
            let index = self.random.any_index(self.clusters.len())?;
            let cluster = &self.clusters[index];
            let host = cluster[self.random.any_index(cluster.len())?];
            let dx = self.random.random_range(depth - size.width..=host.size.width - depth);
            let dy = self.random.random_range(depth - size.height..=host.size.height - depth);
            let area = Area::new(host.first.offset(dx, dy), size);
            if cluster.len() < MOST_IN_A_CLUSTER
                && self.suits_the_edge(area)
                && self.keeps_whole(cluster, area, depth)
                && self.is_clear_of_others(cluster, area)
            {
                self.clusters[index].push(area);
                self.stamp(area);
                return Some(());
            }
        }
        None
    }

    /// A ring needs `area` to bridge two members that are apart, or the cluster and a second
    /// stretch of the outer wall.
    fn keeps_whole(&self, cluster: &[Area], area: Area, depth: i32) -> bool {
        let around = area.grown(self.plan.corridor, self.plan.corridor);
        let meet = |a: Area, b: Area| a.overlap(b).size.count() > 0;
        let near = || cluster.iter().copied().filter(|&member| meet(member, around));
        let merges = |member: Area| {
            let shared = member.overlap(area);
            shared.size.width.min(shared.size.height) >= depth && shared != area && shared != member
        };
        let is_at_edge = |area: Area| area.overlap(self.inner) != area;
        near().all(|member| merges(member) && near().all(|other| meet(member, other)))
            && !(is_at_edge(area) && cluster.iter().copied().any(is_at_edge))
    }

    fn is_clear_of_others(&self, cluster: &[Area], area: Area) -> bool {
        let Self { plan, .. } = self;
        let is_own = |cell: Cell| cluster.iter().any(|member| member.contains(cell));
        let inside = shrunk(plan.cells.size().area(), 1);
        let mut around = area.grown(plan.corridor, plan.corridor).overlap(inside).cells();
        around.all(|cell| plan.cells[cell] == FLOOR || is_own(cell))
    }
}
