//! Hiring soldiers, as far as the faction can go on paying for them.

use std::cmp::Reverse;

use super::band::Role;
use super::camp::Camp;
use super::market::{self, Supply};
use super::memory::Holder;
use super::regrouping::HOARD;
use super::state::FactionState;
use super::{arming, mages, pay, schooling};

/// Fewer recruits than this are not worth a unit, unless a garrison is short of them.
const LEAST_LEVY: i64 = 4;
/// The spare arms for which one man is hired, to take them to the army.
const PORTER_LOAD: i64 = 4;

/// Those who will tax pay for themselves at once, and so come before any other outlay.
pub fn fill_garrisons(state: &mut FactionState, camps: &mut [Camp]) {
    let mut able: Vec<_> = camps.iter_mut().filter(|camp| state.is_safe(camp)).collect();
    able.sort_by_cached_key(|camp| Reverse(shortfall(camp)));
    for camp in able {
        let Some(men) = recruits(camp) else { continue };
        let each = outlay(camp, men) + state.rules.upkeep(men.item);
        let funds = state.funds(camp);
        let count = shortfall(camp).min(men.amount).min((funds + camp.tax_to_come()) / each);
        let count = count.min(state.temperament.recruits - state.enlisted).max(0);
        camp.pledged += (count * each - funds).clamp(0, count * outlay(camp, men));
        enlist(state, camp, men, count);
    }
}

pub fn raise_army(state: &mut FactionState, camps: &mut [Camp]) {
    let mut budget = Budget::of(state, camps);
    let mut able: Vec<_> = camps.iter_mut().filter(|camp| state.is_safe(camp)).collect();
    // Men are best hired where there are arms for them.
    able.sort_by_cached_key(|camp| Reverse((arming::surplus(camp), Some(camp.site) == camp.rally)));
    for camp in able.into_iter().filter(|camp| !camp.is_saving) {
        // Its first silver goes on men, who can tax. Then arms make each of them worth two.
        let is_arming = budget.upkeep <= 0 || state.is_solvent && shortfall(camp) == 0;
        if is_arming && !state.is_saving && camp.target.is_none() {
            budget.silver -= arming::buy(state, camp, state.funds(camp).min(budget.silver) / 2);
        }
        levy(state, camp, &mut budget);
    }
}

fn recruits(camp: &Camp) -> Option<Supply> {
    market::pupils(camp, (camp.rules.known.combat, 1))
}

/// What a soldier costs, with his first month's drill.
fn outlay(camp: &Camp, men: Supply) -> i64 {
    men.price + camp.rules[camp.rules.known.combat].cost
}

/// Says how many it hired.
fn enlist(state: &mut FactionState, camp: &mut Camp, men: Supply, wanted: i64) -> i64 {
    let count = wanted.min(men.amount).min(state.temperament.recruits - state.enlisted).max(0);
    if count > 0 {
        let index = market::hire(state, camp, Role::Soldier, men, count);
        schooling::study(state, camp, index, state.rules.known.combat);
        state.enlisted += count;
    }
    count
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
}

impl Budget {
    fn of(state: &FactionState, camps: &[Camp]) -> Self {
        let rules = state.rules;
        let temperament = state.temperament;
        let bands = || camps.iter().flat_map(|camp| &camp.bands);
        let upkeep = pay::upkeep(camps);
        let income = pay::income(camps);
        let fees = mages::fee(state) / 2 * state.mages.len() as i64;
        let held: i64 = camps.iter().map(|camp| camp.silver() + camp.claim - camp.spent).sum();
        let silver = held + state.unclaimed - temperament.thrift * (upkeep + fees - income).max(0);
        let bearable = income * temperament.militarism / 100
            + (held + state.unclaimed) / (2 * temperament.thrift);
        let soldiers =
            bands().filter(|band| band.role == Role::Soldier).map(|it| it.unit.men(rules));
        let needed = employment(state)
            .map(|men| (men - soldiers.sum::<i64>()) * rules.settings.economy.maintenance_cost);
        Self { silver, upkeep: (bearable - upkeep).min(needed.unwrap_or(i64::MAX)) }
    }
}

/// The soldiers that the known land would keep busy, unless there is someone to fight for more.
fn employment(state: &FactionState) -> Option<i64> {
    let mut men = 2 * LEAST_LEVY + state.temperament.voyagers * state.fleets as i64;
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

/// Hires men for the army, who must be kept on the march.
fn levy(state: &mut FactionState, camp: &mut Camp, budget: &mut Budget) {
    let rules = state.rules;
    let Some(men) = recruits(camp) else { return };
    let keep = rules.upkeep(men.item).max(1);
    let funds = state.funds(camp);
    let each = outlay(camp, men) + state.temperament.thrift * keep;
    let deficit = (camp.upkeep() - camp.income()).max(0);
    let left = (funds - 2 * deficit).min(budget.silver);
    let is_rally = Some(camp.site) == camp.rally;
    let levy = Some((left / each).min(budget.upkeep / keep))
        .filter(|&count| count >= LEAST_LEVY && (camp.is_base() || is_rally) && !state.is_saving);

    // One man is enough to carry a hoard to the army. Arms take more.
    let has_hoard = camp.spare_silver() >= HOARD.max(each);
    let porters = Some(arming::surplus(camp) / PORTER_LOAD).filter(|&count| count >= LEAST_LEVY);
    let porters = porters.unwrap_or(0).min(funds / each);
    let is_due = camp.is_base() && shortfall(camp) == 0 && camp.spare_soldiers() == 0 && !is_rally;
    let has_recruits = camp.bands.iter().any(|band| band.is_hired && band.role == Role::Soldier);
    let carriers = if is_due && !has_recruits { porters.max(has_hoard.into()) } else { 0 };

    let count = enlist(state, camp, men, levy.unwrap_or(carriers));
    budget.silver -= count * each;
    budget.upkeep -= count * keep;
}
