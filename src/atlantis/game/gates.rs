//! The numbers of gates, and the land to which gateways lead.

use std::collections::BTreeSet;

use super::Game;
use crate::atlantis::rules::geography::{Level, RegionId};
use crate::atlantis::rules::{ItemId, TerrainId};
use crate::random::Dice;

/// The steps within which a newcomer must find what the `GATEWAY_` settings list.
const NEAR: usize = 3;
/// The regions that must lie within them.
const LEAST_ROOM: usize = 10;

impl Game {
    pub fn open_gate(&mut self, region: RegionId) {
        self.open_gates(&[region]);
    }

    /// Each takes the lowest free number, or a free one at random if numbers are dispersed.
    pub fn open_gates(&mut self, regions: &[RegionId]) {
        let mut taken: BTreeSet<_> = self.gates.iter().filter_map(|&it| self[it].gate).collect();
        let random = &mut self.stream(&format!("gate {}", self.gates.len()));
        // At most one number in ten is a gate's.
        let range = 10_i64.pow((self.gates.len() + regions.len()).max(1).ilog10() + 2);
        let is_dispersed = self.rules.settings.world.disperse_gate_numbers;
        let mut numbers =
            (1..).map(|next| if is_dispersed { 1 + random.below(range) as u32 } else { next });
        for &region in regions {
            if self[region].gate.is_none() {
                self[region].gate = numbers.find(|&number| taken.insert(number));
                self.gates.push(region);
            }
        }
    }

    /// The regions of one terrain in which a faction could make a start.
    pub fn landings(&self, level: &Level, terrain: TerrainId) -> Vec<RegionId> {
        let settings = &self.rules.settings.world;
        let materials = settings.gateway_materials.items(&self.rules);
        let choices = [&settings.gateway_food, &settings.gateway_mounts];
        let choices = choices.map(|rows| rows.items(&self.rules));
        let is_fit = |&region: &RegionId| {
            let near = self.near(region);
            let is_near = |&item: &ItemId| near.iter().any(|&it| self[it].products.count(item) > 0);
            near.len() >= LEAST_ROOM
                && materials.iter().all(is_near)
                && choices.iter().all(|items| items.is_empty() || items.iter().any(is_near))
        };
        level.regions().filter(|&id| self[id].terrain == terrain).filter(is_fit).collect()
    }

    /// A region, and those that are a few steps from it without crossing the ocean.
    fn near(&self, region: RegionId) -> BTreeSet<RegionId> {
        let mut near = BTreeSet::from([region]);
        let mut front = vec![region];
        for _ in 0..NEAR {
            let onward = front.into_iter().flat_map(|it| self.exits(it)).map(|(_, next)| next);
            let ashore = onward.filter(|&next| self[next].terrain != self.rules.known.ocean);
            front = ashore.filter(|&next| near.insert(next)).collect();
        }
        near
    }
}
