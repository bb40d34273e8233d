//! Buying and selling.

use super::band::Role;
use super::camp::Camp;
use super::equipment::Equipment;
use super::state::FactionState;
use crate::atlantis::rules::{Class, ItemId, SkillId};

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

/// Sells whatever is wanted, but for what the faction has a use for.
pub fn sell(state: &FactionState, camps: &mut [Camp]) {
    let rules = state.rules;
    for camp in camps.iter_mut().filter(|camp| !camp.is_engaged) {
        let wanted = camp.region.wanted.iter().filter_map(|offer| rules.item(&offer.label.abbr));
        for item in wanted.filter(|&it| !rules[it].is_soldier() && !rules[it].is(Class::Magic)) {
            let gear = Equipment::of(item, rules);
            let is_surplus =
                Equipment::plain(item, rules).is_none_or(|it| state.armoury.is_glutted(it, rules));
            if !is_surplus || camp.kept.count(item) > 0 {
                continue;
            }
            for band in camp.bands.iter_mut().filter(|it| it.role != Role::Carter) {
                let held = band.unit.items.count(item);
                let count =
                    gear.map_or(held, |it| if band.fights() { 0 } else { it.spare(band, rules) });
                if count > 0 && count == held && !band.is_new() {
                    band.lines.push(format!("SELL ALL {}", rules[item].abbr));
                    camp.kept.add(item, count);
                }
            }
        }
    }
}
