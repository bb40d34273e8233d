//! Descriptions of skills, items and structures, made from the rules so that they cannot disagree.

mod items;
mod skills;
mod spells;

pub use items::{item, structure};
pub use skills::skill;

use super::{ItemId, Rules};
use crate::english::listed;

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
