//! The altars round the centre of the world, and the barriers that they keep up.

use super::{Game, Structure, Unit};
use crate::atlantis::rules::geography::{Level, RegionId};
use crate::atlantis::rules::{Endgame, ItemId, KindId, Rules};

impl Level {
    pub fn centre(&self) -> Option<RegionId> {
        self.at(self.width / 2, self.height / 2)
    }
}

impl Structure {
    /// What it still takes by `SACRIFICE`.
    pub fn sacrifice_due(&self, rules: &Rules) -> Option<(ItemId, i64)> {
        let (item, amount) = rules[self.kind].ritual.sacrifice?;
        (self.offered < amount).then_some((item, amount - self.offered))
    }

    /// Turns it into another kind, which has had no sacrifice.
    pub fn transform(&mut self, kind: KindId, rules: &Rules) {
        self.kind = kind;
        self.name.clone_from(&rules[kind].name);
        self.offered = 0;
    }
}

impl Game {
    /// The structures of a kind in these regions, each by its region and its number.
    pub fn structures_of(
        &self,
        kind: KindId,
        regions: impl IntoIterator<Item = RegionId>,
    ) -> Vec<(RegionId, u32)> {
        let in_region = |region: RegionId| {
            let structures = self[region].structures.iter().filter(move |it| it.kind == kind);
            structures.map(move |it| (region, it.number))
        };
        regions.into_iter().flat_map(in_region).collect()
    }

    /// Those of a kind that stand round the centre of the surface.
    pub fn altars(&self, kind: KindId) -> Vec<(RegionId, u32)> {
        let ring = self.levels[Level::SURFACE].centre().into_iter().flat_map(|it| self.exits(it));
        self.structures_of(kind, ring.map(|(_, region)| region))
    }

    pub fn are_altars_empowered(&self) -> bool {
        let endgame = self.rules.endgame;
        endgame.is_some_and(|it| self.altars(it.empowered_altar).len() >= Endgame::ALTARS)
    }

    pub fn is_annihilated(&self, region: RegionId) -> bool {
        self.rules.endgame.is_some_and(|it| it.wastes.contains(&self[region].terrain))
    }

    /// Whether a mystical barrier keeps a unit out of a region.
    pub fn is_barred(&self, unit: &Unit, to: RegionId) -> bool {
        self.keys(to).any(|key| unit.items.count(key) == 0) || self.is_sealed(to)
    }

    /// The items without which no one comes into a region.
    pub fn keys(&self, region: RegionId) -> impl Iterator<Item = ItemId> {
        self[region].structures.iter().filter_map(|it| self.rules[it.kind].ritual.key)
    }

    /// In a world with a barren centre, the centre of each level is shut until the altars open it.
    fn is_sealed(&self, region: RegionId) -> bool {
        let is_barren = |id: RegionId| self.is_annihilated(id) && !self.is_water(id);
        self.rules.endgame.is_some()
            && region != Self::NEXUS
            && self.level_of(region).centre() == Some(region)
            && self.levels[Level::SURFACE].centre().is_some_and(is_barren)
            && !self.are_altars_empowered()
    }
}
