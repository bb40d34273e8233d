//! What a camp can buy, and the buying of it.

use super::band::Role;
use super::camp::Camp;
use super::state::FactionState;
use crate::atlantis::rules::{ItemId, SkillId};

/// What stands for the amount of a market that has no limit.
const UNLIMITED: i64 = 10_000;

#[derive(Clone, Copy)]
pub struct Supply {
    pub item: ItemId,
    pub amount: i64,
    pub price: i64,
}

/// What is for sale, less what the camp has already spoken for.
pub fn supplies(camp: &Camp) -> impl Iterator<Item = Supply> {
    camp.region.for_sale.iter().filter_map(|offer| {
        let item = camp.rules.item(&offer.label.abbr)?;
        let amount = offer.amount.unwrap_or(UNLIMITED) - camp.bought.count(item);
        Some(Supply { item, amount, price: offer.price.max(1) })
    })
}

pub fn supply_of(camp: &Camp, item: ItemId) -> Option<Supply> {
    supplies(camp).find(|it| it.item == item && it.amount > 0)
}

pub fn cheapest_men(camp: &Camp) -> Option<Supply> {
    supplies(camp).filter(|it| camp.rules[it.item].race.is_some()).min_by_key(|it| it.price)
}

/// The cheapest men for sale, unless they have all been spoken for.
pub fn local_race(camp: &Camp) -> Option<Supply> {
    cheapest_men(camp).filter(|it| it.amount > 0)
}

/// The local men, if they could learn a skill to a level.
pub fn pupils(camp: &Camp, (skill, level): (SkillId, i64)) -> Option<Supply> {
    let rules = camp.rules;
    let row = &rules[skill];
    let is_open = !row.disabled && !row.magic && row.needs.is_empty() && level <= rules.top_level();
    let is_able =
        |it: &Supply| rules[it.item].race.as_ref().is_some_and(|it| it.limit_in(skill) >= level);
    local_race(camp).filter(|it| is_open && is_able(it))
}

/// Forms a unit of new men, and gives its place.
pub fn hire(
    state: &mut FactionState,
    camp: &mut Camp,
    role: Role,
    men: Supply,
    count: i64,
) -> usize {
    let index = camp.form(role);
    camp.bands[index].is_hired = true;
    camp.bands[index].unit.items.add(men.item, count);
    buy_goods(state, camp, index, men, count);
    index
}

/// The goods are not counted on until next month, since others may want them too.
pub fn buy_goods(
    state: &mut FactionState,
    camp: &mut Camp,
    buyer: usize,
    goods: Supply,
    count: i64,
) {
    camp.bands[buyer].lines.push(format!("BUY {count} {}", state.rules[goods.item].abbr));
    camp.bought.add(goods.item, count);
    state.spend(camp, count * goods.price);
}
