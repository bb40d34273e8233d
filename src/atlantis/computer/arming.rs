//! Getting gear to those who can use it: from their comrades, and from the market.

use std::cmp::Reverse;

use super::band::{Band, Role, Task};
use super::camp::Camp;
use super::equipment::{self, Equipment};
use super::market::{self, Supply};
use super::state::FactionState;
use crate::atlantis::game::Flag;
use crate::atlantis::orders::Gait;
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Class, ItemId, Mode, Rules};

/// Gear is bought for an army elsewhere only with this many times its price in hand.
const PLENTY: i64 = 3;

/// Has those who lack gear take what others in their camp are not using, the best first.
pub fn share_out(state: &FactionState, camps: &mut [Camp]) {
    for camp in camps.iter_mut().filter(|camp| !camp.is_engaged && state.is_safe(camp)) {
        let rules = camp.rules;
        let goods = camp.bands.iter().flat_map(|band| band.unit.items.iter()).collect();
        let mut all: Vec<_> = equipment::held(&goods, rules).map(|(gear, _)| gear).collect();
        all.sort_by_key(|gear| Reverse((gear.merit, gear.item)));
        all.into_iter().for_each(|gear| hand_round(camp, gear));
        hand_over_charms(camp);
    }
}

/// The mages come first, and then the front rank, with those on guard last.
fn hand_round(camp: &mut Camp, gear: Equipment) {
    let rules = camp.rules;
    let spare = |band: &Band| if band.role == Role::Carter { 0 } else { gear.spare(band, rules) };
    let stores = camp.bands.iter().map(spare).enumerate();
    let mut stores: Vec<_> = stores.filter(|&(_, count)| count > 0).collect();
    let mut takers: Vec<_> = (0..camp.bands.len()).collect();
    takers.sort_by_key(|&it| {
        let band = &camp.bands[it];
        (!band.is_staff(), !band.is_in_front(rules), band.unit.is(Flag::Guard))
    });
    for to in takers {
        while let Some((from, left)) = stores.last_mut() {
            let count = gear.lack(&camp.bands[to], rules).min(*left);
            if count <= 0 {
                break;
            }
            camp.take(to, *from, count, gear.item);
            *left -= count;
            stores.retain(|&(_, left)| left > 0);
        }
    }
}

/// Whether an item does something in battle that is not a weapon's or armor's work.
pub fn is_charm(item: ItemId, rules: &Rules) -> bool {
    let row = &rules[item];
    row.is(Class::Magic) && row.effect.is_some() && Equipment::of(item, rules).is_none()
}

/// Each mage and apprentice gets one of each. An apprentice has no spells, and so comes first.
fn hand_over_charms(camp: &mut Camp) {
    let rules = camp.rules;
    let wields = |band: &Band| band.unit.wields_magic(rules);
    let mut takers: Vec<_> = (0..camp.bands.len()).filter(|&it| wields(&camp.bands[it])).collect();
    takers.sort_by_key(|&index| camp.bands[index].role == Role::Mage);
    let charms = camp.bands.iter().enumerate().flat_map(|(from, band)| {
        let charms = band.unit.items.iter().filter(|it| is_charm(it.0, rules));
        charms.map(move |(item, count)| (from, item, count))
    });
    for (from, item, count) in charms.collect::<Vec<_>>() {
        let is_bare = |&to: &usize| camp.bands[to].unit.items.count(item) == 0;
        let spare = count - i64::from(camp.bands[from].unit.is_apprentice(rules));
        let keeps_one = camp.bands[from].role == Role::Mage;
        let bare: Vec<_> = takers.iter().copied().filter(is_bare).take(spare as usize).collect();
        for to in bare {
            let is_last = camp.bands[from].unit.items.count(item) == 1;
            if !(keeps_one && is_last && camp.bands[to].role == Role::Mage) {
                camp.take(to, from, 1, item);
            }
        }
    }
}

/// The gear that those who stay in a camp have no use for.
pub fn surplus(camp: &Camp) -> i64 {
    let rules = camp.rules;
    let spare = |band: &Band| {
        let plain = band.unit.items.iter().filter_map(|(item, _)| Equipment::plain(item, rules));
        plain.map(|gear| gear.spare(band, rules)).sum::<i64>()
    };
    camp.stayers().filter(|band| band.role != Role::Carter).map(spare).sum()
}

/// What is over goes to the army, with those who are bound there.
pub fn load_porters(camp: &mut Camp) {
    let rules = camp.rules;
    let is_porter = |band: &Band| {
        let is_bound = matches!(&band.task, Task::Travel(it) if it.gait != Gait::Sail);
        band.role == Role::Soldier && is_bound && band.left_behind.is_empty()
    };
    let Some(to) = camp.bands.iter().position(is_porter) else { return };
    let mut loads = Vec::new();
    for (from, band) in camp.bands.iter().enumerate() {
        let plain = band.unit.items.iter().filter_map(|(item, _)| Equipment::plain(item, rules));
        if band.stays() && band.role != Role::Carter {
            loads.extend(plain.map(|gear| (from, gear.item, gear.spare(band, rules))));
        }
    }
    // Mounts go first, since they carry the rest.
    loads.sort_by_key(|&(_, item, _)| burden(item, rules));
    for (from, item, count) in loads {
        let count = count.min(room_for(&camp.bands[to], item, rules));
        if count > 0 && camp.kept.count(item) == 0 {
            camp.give(from, to, count, item);
        }
    }
}

/// What an item weighs beyond what it carries.
pub fn burden(item: ItemId, rules: &Rules) -> i64 {
    rules[item].weight - rules[item].capacity[Mode::Walk.index()]
}

/// How many more of an item a band could walk with.
pub fn room_for(band: &Band, item: ItemId, rules: &Rules) -> i64 {
    let room = band.unit.capacity(rules)[Mode::Walk.index()] - band.unit.weight(rules);
    match burden(item, rules) {
        ..=0 => i64::MAX,
        burden => (room / burden).max(0),
    }
}

/// Buys the gear that does most for its price, with up to `silver`. Says what that cost.
pub fn buy(state: &mut FactionState, camp: &mut Camp, silver: i64) -> i64 {
    let rules = state.rules;
    let Some(man) = market::cheapest_men(camp) else { return 0 };
    let worth = state.temperament.weapon_worth.saturating_mul(man.price);
    let wanted = |supply: Supply| {
        let gear = Equipment::plain(supply.item, rules)?;
        let here: i64 = camp.stayers().map(|band| gear.lack(band, rules)).sum();
        let elsewhere = state.armoury.lack(gear, rules).min(silver / (PLENTY * supply.price));
        let count = here.max(elsewhere).min(supply.amount).min(silver / supply.price);
        let is_fair = 10_000 * supply.price <= worth.saturating_mul(gear.merit);
        (is_fair && count > 0).then_some((100 * gear.merit / supply.price, count, supply))
    };
    let best = market::supplies(camp).filter_map(wanted).max_by_key(|it| it.0);
    let (Some((_, count, supply)), Some(buyer)) = (best, camp.keeper()) else { return 0 };
    market::buy_goods(state, camp, buyer, supply, count);
    state.armoury.stock.add(supply.item, count);
    count * supply.price
}
