//! What a region gains from the places that its roads lead to.

use std::collections::HashSet;

use crate::atlantis::game::Game;
use crate::atlantis::rules::geography::RegionId;

/// The points that the first links are worth. Each further one is worth 1.
const LINK_POINTS: [i64; 7] = [5, 5, 5, 4, 4, 3, 2];
const MOST_POINTS: i64 = 46;
/// A region is a link if it is so many points ahead, and another if it has over 2.5 times as many.
const CLEAR_LEAD: i64 = 10;
const HANDICAP_PER_HEX: i64 = 2;

impl Game {
    /// The points of development that roads add.
    pub fn road_points(&self, id: RegionId) -> i64 {
        let Some(development) = &self[id].development else { return 0 };
        if self[id].structures.is_empty() {
            return 0;
        }
        let range = self.rules.settings.economy.road_range;
        let links = self.links(id, development.level, range, &mut HashSet::from([id]));
        let links = if self[id].town.is_some() { links } else { links / 2 };
        let points = LINK_POINTS.into_iter().chain(std::iter::repeat(1));
        points.take(links as usize).sum::<i64>().min(MOST_POINTS)
    }

    /// Counts the towns along the roads, and the regions that are well above `level`, which is
    /// harder to beat with each hex.
    fn links(&self, from: RegionId, level: i64, range: i64, seen: &mut HashSet<RegionId>) -> i64 {
        let mut links = 0;
        for (way, next) in self.exits(from) {
            if range == 0 || !self.has_road(from, way) || !seen.insert(next) {
                continue;
            }
            let theirs = self[next].development.as_ref().map_or(0, |it| it.level);
            links += i64::from(self[next].town.is_some());
            links += i64::from(theirs >= level + CLEAR_LEAD) + i64::from(2 * theirs > 5 * level);
            links += self.links(next, level + HANDICAP_PER_HEX, range - 1, seen);
        }
        links
    }
}
