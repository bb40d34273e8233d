//! Descriptions of skills, items and structures, made from the rules so that they cannot disagree.

mod arms;
mod items;
mod monsters;
mod skills;
mod spells;
mod structures;
mod uses;

pub use items::{item, item_in_brief};
pub use skills::skill;
pub use structures::structure;

use std::collections::BTreeSet;

use super::{ItemId, Rules};
use crate::english::listed;

/// How much a description tells.
#[derive(Clone, Copy, PartialEq)]
enum Depth {
    Brief,
    Full,
}

/// The items in play, in the order in which reports list and describe them.
pub fn items_in_order(rules: &Rules) -> Vec<ItemId> {
    let named = rules.settings.reports.item_order.iter().filter_map(|name| rules.item(name));
    let mut seen = BTreeSet::new();
    let all = named.chain(rules.all_items().map(|(item, _)| item));
    all.filter(|&item| seen.insert(item)).collect()
}

pub fn nexus(rules: &Rules) -> String {
    let ways = match rules.settings.world.start_cities_exist {
        true => {
            "Each of the six exits leads to a city that is well guarded and sells men and goods \
             without limit."
        }
        false => "Each gateway leads to the kind of land that it is named for.",
    };
    let world = &rules.settings.world.world_name;
    format!("Every road into {world} starts here. {ways} None of them leads back.")
}

/// "2 yew \[YEW\] and mithril \[MITH\]".
fn amounts(rules: &Rules, items: &[(ItemId, i64)]) -> String {
    listed(items.iter().map(|&(item, count)| rules[item].counted(count)), "and")
}

/// "swords \[SWOR\]".
fn plural(rules: &Rules, item: ItemId) -> String {
    format!("{} [{}]", rules[item].plural, rules[item].abbr)
}
