//! Hiring mages and soldiers and buying arms, as far as the faction can go on paying for them.

use std::cmp::Reverse;

use super::band::{Role, is_gear};
use super::camp::Camp;
use super::campaign::HOARD;
use super::memory::Holder;
use super::state::FactionState;
use super::{pay, schooling};
use crate::atlantis::rules::{ItemId, Settings};

/// Fewer recruits than this are not worth a unit, unless a garrison is short of them.
const LEAST_LEVY: i64 = 4;
/// The spare weapons for which one man is hired, to take them to the army.
const PORTER_LOAD: i64 = 4;

#[derive(Clone, Copy)]
pub struct Supply {
    pub item: ItemId,
    pub amount: i64,
    pub price: i64,
}

fn supplies(camp: &Camp) -> impl Iterator<Item = Supply> {
    camp.region.for_sale.iter().filter_map(|offer| {
        let item = camp.rules.item(&offer.label.abbr)?;
        let amount = offer.amount.unwrap_or(10_000);
        let hired = camp.bands.iter().filter(|band| band.is_hired);
        let amount = amount - hired.map(|band| band.unit.items.count(item)).sum::<i64>();
        Some(Supply { item, amount, price: offer.price.max(1) })
    })
}

/// The cheapest men for sale, unless they have all been spoken for.
pub fn local_race(camp: &Camp) -> Option<Supply> {
    let men = supplies(camp).filter(|it| camp.rules[it.item].race.is_some());
    men.min_by_key(|it| it.price).filter(|it| it.amount > 0)
}

/// Forms a unit of new men, and gives its place.
pub fn buy(
    state: &mut FactionState,
    camp: &mut Camp,
    role: Role,
    market: Supply,
    men: i64,
) -> usize {
    let index = camp.form(role);
    let band = &mut camp.bands[index];
    band.is_hired = true;
    band.unit.items.add(market.item, men);
    band.lines.push(format!("BUY {men} {}", state.rules[market.item].abbr));
    state.spend(camp, men * market.price);
    index
}

pub fn hire(state: &mut FactionState, camps: &mut [Camp]) {
    let mut budget = Budget::of(state, camps);
    let mut able: Vec<_> = camps.iter_mut().filter(|camp| state.is_safe(camp)).collect();
    able.sort_by_cached_key(|camp| (Reverse(shortfall(camp)), Some(camp.site) != state.rally));
    for camp in able {
        buy_arms(state, camp, &mut budget);
        hire_soldiers(state, camp, &mut budget);
    }
}

/// The men that a garrison lacks.
fn shortfall(camp: &Camp) -> i64 {
    let soldiers = camp.stayers().filter(|band| band.role == Role::Soldier);
    (camp.garrison - soldiers.map(|band| band.unit.men(camp.rules)).sum::<i64>()).max(0)
}

/// What the faction can take on without running out of silver.
struct Budget {
    /// Beyond what covers the months ahead.
    silver: i64,
    /// The upkeep that its income could bear besides.
    upkeep: i64,
    men: i64,
}

impl Budget {
    fn of(state: &FactionState, camps: &[Camp]) -> Self {
        let rules = state.rules;
        let temperament = state.temperament;
        let bands = || camps.iter().flat_map(|camp| &camp.bands);
        let upkeep = pay::upkeep(camps);
        let income = pay::income(camps);
        let fee = state.spell.map_or(0, |spell| rules[spell].cost);
        let fees = fee / 2 * bands().filter(|band| band.role == Role::Mage).count() as i64;
        let held: i64 = camps.iter().map(|camp| camp.silver() + camp.claim - camp.spent).sum();
        let silver = held + state.unclaimed - temperament.thrift * (upkeep + fees - income).max(0);
        let bearable = income * temperament.militarism / 100
            + (held + state.unclaimed) / (2 * temperament.thrift);
        let soldiers =
            bands().filter(|band| band.role == Role::Soldier).map(|it| it.unit.men(rules));
        let needed = employment(state)
            .map(|men| (men - soldiers.sum::<i64>()) * rules.settings.economy.maintenance_cost);
        Self {
            silver,
            upkeep: (bearable - upkeep).min(needed.unwrap_or(i64::MAX)),
            men: temperament.recruits,
        }
    }
}

/// The soldiers that the known land would keep busy, unless there is someone to fight for more.
fn employment(state: &FactionState) -> Option<i64> {
    let mut men = 2 * LEAST_LEVY;
    for (_, site) in state.graph.iter() {
        match site.holder {
            Holder::TownGuard if !site.is_start => return None,
            Holder::Rival if state.is_at_war() => return None,
            Holder::Nobody | Holder::Us => men += state.garrison_for(site),
            _ => {}
        }
    }
    Some(men)
}

/// New mages learn where it is safe and there is silver, and then go to the army.
pub fn hire_mages(state: &mut FactionState, camps: &mut [Camp]) {
    let Some(spell) = state.spell else { return };
    let rules = state.rules;
    let mages =
        camps.iter().flat_map(|camp| &camp.bands).filter(|it| it.role == Role::Mage).count();
    let leaders =
        |camp: &Camp| supplies(camp).find(|it| it.item == rules.known.leader && it.amount > 0);
    for _ in mages as i64..Settings::allowance(&rules.settings.factions.mages, state.points.magic) {
        let able = camps.iter_mut().filter(|camp| {
            let outlay =
                leaders(camp).map(|it| it.price + 3 * (rules[spell].cost + rules.upkeep(it.item)));
            outlay.is_some_and(|it| 2 * it <= state.funds(camp))
                && state.is_safe(camp)
                && camp.quarry.is_none()
        });
        let Some(camp) = able.max_by_key(|camp| {
            (camp.bands.iter().any(|it| it.role == Role::Mage), camp.spare_silver())
        }) else {
            return;
        };
        let Some((market, lesson)) = leaders(camp).zip(schooling::foundation(spell, rules)) else {
            return;
        };
        let index = buy(state, camp, Role::Mage, market, 1);
        schooling::study(state, camp, index, lesson);
    }
}

fn hire_soldiers(state: &mut FactionState, camp: &mut Camp, budget: &mut Budget) {
    let rules = state.rules;
    let combat = state.rules.known.combat;
    let can_fight =
        |it: &Supply| rules[it.item].race.as_ref().is_some_and(|race| race.limit_in(combat) > 0);
    let Some(market) = local_race(camp).filter(can_fight).filter(|_| !rules[combat].disabled)
    else {
        return;
    };
    let keep = rules.upkeep(market.item).max(1);
    let funds = state.funds(camp);
    let outlay = market.price + rules[combat].cost;
    // Those who will tax pay for themselves at once. The rest must be kept on the march.
    let taxers = shortfall(camp).min(funds / (outlay + keep)).max(0);
    let each = outlay + state.temperament.thrift * keep;
    let idle: i64 = camp.stayers().map(|band| band.unit.upkeep(rules)).sum::<i64>() - camp.income();
    let left = (funds - 2 * idle.max(0)).min(budget.silver) - taxers * (outlay + keep);
    let is_base = camp.is_base() || Some(camp.site) == state.rally;
    let levy = Some((left / each).min(budget.upkeep / keep))
        .filter(|&men| men >= LEAST_LEVY && is_base && !state.is_saving);
    // One man is enough to carry a hoard to the army. Arms take more.
    let has_hoard = camp.spare_silver() >= HOARD.max(each);
    let arms = -camp.stayers().map(|band| band.lack(true, rules)).sum::<i64>();
    let porters =
        Some(arms / PORTER_LOAD).filter(|&men| men >= LEAST_LEVY).unwrap_or(0).min(funds / each);
    let is_due = camp.is_base()
        && taxers == 0
        && camp.spare_soldiers() == 0
        && Some(camp.site) != state.rally;
    let carrier = if is_due { porters.max(has_hoard.into()) } else { 0 };
    let men = (taxers + levy.unwrap_or(carrier)).min(market.amount).min(budget.men);
    if men > 0 {
        let index = buy(state, camp, Role::Soldier, market, men);
        schooling::study(state, camp, index, combat);
        budget.men -= men;
        budget.silver -= men * each;
        budget.upkeep -= (men - taxers).max(0) * keep;
    }
}

/// Once it has all the men that it can keep, it arms them.
fn buy_arms(state: &mut FactionState, camp: &mut Camp, budget: &mut Budget) {
    let rules = state.rules;
    let Some(man) = local_race(camp)
        .filter(|_| budget.upkeep <= 0 && !state.is_saving && camp.quarry.is_none())
    else {
        return;
    };
    let weapons = supplies(camp).filter(|it| is_gear(it.item, rules));
    let weapons = weapons.filter_map(|it| Some((rules.weapon(it.item)?.attack, it)));
    let worth = state.temperament.weapon_worth * man.price;
    let fair = weapons.filter(|&(bonus, it)| 100 * it.price <= worth.saturating_mul(bonus));
    let Some((_, market)) = fair.max_by_key(|(bonus, it)| (*bonus, -it.price)) else { return };
    let stayers =
        camp.bands.iter().enumerate().filter(|(_, it)| it.stays() && it.taxers(rules) > 0);
    let Some((unarmed, index)) = stayers.map(|(index, it)| (it.lack(true, rules), index)).max()
    else {
        return;
    };
    let silver = state.funds(camp).min(budget.silver) / 2;
    let count = unarmed.min(market.amount).min(silver / market.price);
    if count > 0 {
        camp.bands[index].lines.push(format!("BUY {count} {}", rules[market.item].abbr));
        state.spend(camp, count * market.price);
        budget.silver -= count * market.price;
    }
}
