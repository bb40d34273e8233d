//! What a unit can pay with: its own goods, and those that its faction's units in the region share.

use super::Turn;
use crate::atlantis::game::UnitId;
use crate::atlantis::report::Topic;
use crate::atlantis::rules::ItemId;
use crate::atlantis::sentence::Sentence;

impl Turn<'_> {
    /// What a unit has of an item, with what its faction's units here share.
    pub fn available(&self, id: UnitId, item: ItemId) -> i64 {
        self.available_up_to(id, item, i64::MAX)
    }

    /// The same, which asks no more of those who share once it has found `most`.
    pub fn available_up_to(&self, id: UnitId, item: ItemId, most: i64) -> i64 {
        let own = self.game[id].items.count(item);
        let shared = self.sharers(id, item, most - own).into_iter();
        shared.map(|it| self.game[it].items.count(item)).fold(own, i64::saturating_add).min(most)
    }

    /// How many times over a unit could pay for a list of materials.
    pub fn batches(&self, id: UnitId, materials: &[(ItemId, i64)]) -> i64 {
        materials
            .iter()
            .map(|&(item, each)| self.available(id, item) / each)
            .min()
            .unwrap_or(i64::MAX)
    }

    /// Whether a unit could pay all of `amount`.
    pub fn can_spend(&self, id: UnitId, item: ItemId, amount: i64) -> bool {
        self.available_up_to(id, item, amount) >= amount
    }

    /// Takes up to `amount`, from the unit first and then from those that share. Says how much.
    pub fn spend(&mut self, id: UnitId, item: ItemId, amount: i64) -> i64 {
        let mut taken = self.game[id].items.take(item, amount);
        for sharer in self.sharers(id, item, amount - taken) {
            let shared = self.game[sharer].items.take(item, amount - taken);
            taken += shared;

            let mut text = Sentence::default();
            text.unit(self.game, sharer).put(" shares ").counted(&self.rules[item], shared);
            text.put(" with ").unit(self.game, id).put(".");
            self.event(sharer, Topic::Share, text);
        }
        taken
    }

    /// Adds to a unit's goods, and has them described if they are new to its faction.
    pub fn receive(&mut self, id: UnitId, item: ItemId, count: i64) {
        self.game[id].items.add(item, count);
        self.discover(self.game[id].faction, item);
    }

    /// The first of those who share with a unit that have `wanted` of an item between them.
    fn sharers(&self, id: UnitId, item: ItemId, mut wanted: i64) -> Vec<UnitId> {
        let mut found = Vec::new();
        if wanted <= 0 || self.rules[item].race.is_some() {
            return found;
        }
        let unit = &self.game[id];
        let survey = self.survey(unit.region);
        for &other in survey.presences.get(&unit.faction).iter().flat_map(|it| &it.sharers) {
            let held = self.game.units.get(other).map_or(0, |it| it.items.count(item));
            if held > 0 && other != id {
                found.push(other);
                wanted -= held;
            }
            if wanted <= 0 {
                break;
            }
        }
        found
    }
}
