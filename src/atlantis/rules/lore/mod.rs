//! Descriptions of skills, items and structures, made from the rules so that they cannot disagree.

mod items;
mod skills;
mod spells;

pub use items::{item, structure};
pub use skills::skill;

use std::collections::BTreeSet;

use super::{ItemId, Rules};
use crate::english::listed;

/// The items in play, in the order in which reports list and describe them.
pub fn items_in_order(rules: &Rules) -> Vec<ItemId> {
    let named = rules.settings.reports.item_order.iter().filter_map(|name| rules.item(name));
    let mut seen = BTreeSet::new();
    let all = named.chain(rules.all_items().map(|(item, _)| item));
    all.filter(|&item| seen.insert(item)).collect()
}

pub fn nexus(rules: &Rules) -> String {
    format!(
        "Every road into {} starts here. Each of the six exits leads to a city that is well guarded \
         and sells men and goods without limit. None of them leads back.",
        rules.settings.world.world_name
    )
}

/// "2 yew \[YEW\] and mithril \[MITH\]".
fn amounts(rules: &Rules, items: &[(ItemId, i64)]) -> String {
    listed(items.iter().map(|&(item, count)| rules[item].counted(count)), "and")
}

/// "swords \[SWOR\]".
fn plural(rules: &Rules, item: ItemId) -> String {
    format!("{} [{}]", rules[item].plural, rules[item].abbr)
}
