//! How each faction's holdings compare with those of the other players.

use std::collections::BTreeMap;

use super::{Goods, Holding};
use crate::atlantis::game::{FactionId, Game};
use crate::atlantis::rules::{ItemId, Rules, lore};

/// What each player has of one item.
type Holders = BTreeMap<FactionId, i64>;

pub struct Treasury(Vec<(ItemId, Holders)>);

impl Treasury {
    pub fn count(game: &Game) -> Self {
        let mut items = BTreeMap::<ItemId, Holders>::new();
        for (_, unit) in game.units.iter().filter(|(_, unit)| unit.faction.is_player()) {
            for (item, count) in unit.items.iter() {
                let held = items.entry(item).or_default().entry(unit.faction).or_default();
                *held = held.saturating_add(count);
            }
        }
        let order = lore::items_in_order(&game.rules).into_iter();
        Self(order.filter_map(|item| items.remove_entry(&item)).collect())
    }

    pub fn holdings(&self, faction: FactionId, rules: &Rules) -> Vec<Holding> {
        let holding = |(item, holders): &(ItemId, Holders)| {
            let own = *holders.get(&faction)?;
            let counts = holders.values().copied();
            Some(Holding {
                goods: Goods::of_item(*item, own, rules),
                rank: 1 + counts.clone().filter(|&count| count > own).count() as i64,
                most: counts.clone().fold(0, i64::max),
                total: counts.fold(0, i64::saturating_add),
            })
        };
        self.0.iter().filter_map(holding).collect()
    }
}
