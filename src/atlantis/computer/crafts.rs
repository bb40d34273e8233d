//! Making things: what the land yields, to sell in the town or to make into gear, and selling.

use std::cmp::Reverse;

use super::band::{Role, Task};
use super::camp::Camp;
use super::crews::{self, Job};
use super::equipment::Equipment;
use super::state::FactionState;
use crate::atlantis::rules::{Class, ItemId};

/// The fewest goods a month that are worth a new crew.
const LEAST_OUTPUT: i64 = 4;
/// Gear is made by a new crew only while so many months of its work are lacking.
const LACKING_MONTHS: i64 = 2;
/// What a point of a weapon's bonus is worth to the army, in months of a man's keep.
const POINT_WORTH: i64 = 9;
/// Gear is made until there is this much more than every soldier needs, and half as much again.
const GLUT: i64 = 40;
/// A new crew is hired only for what needs no higher level than this.
const HIRED_LEVEL: i64 = 2;

/// A line of work in one region.
#[derive(Clone, Copy)]
struct Venture {
    raw: ItemId,
    /// The gear that is made of it, unless it is of use as it is.
    product: Option<ItemId>,
    /// Of `raw`, each month.
    amount: i64,
    profit: i64,
}

pub fn work(state: &mut FactionState, camps: &mut [Camp]) {
    let mut order: Vec<_> = camps.iter_mut().filter(|camp| !camp.is_afloat).collect();
    // It may produce in only so many regions.
    order.sort_by_cached_key(|camp| {
        Reverse(ventures(state, camp).iter().map(|it| it.profit).sum::<i64>())
    });
    for camp in order {
        let mut room = state.temperament.workshop;
        for venture in ventures(state, camp) {
            let amount = venture.amount.min(room);
            if amount >= LEAST_OUTPUT.min(venture.amount) && state.regions.has_trade_for(camp) {
                run(state, camp, Venture { amount, ..venture });
                room -= amount;
            }
        }
        keep_busy(state, camp);
    }
}

/// The best use of each of a region's products, the most gainful first.
fn ventures(state: &FactionState, camp: &Camp) -> Vec<Venture> {
    let rules = camp.rules;
    let best_use = |(raw, amount): (ItemId, i64)| {
        let made = rules
            .all_items()
            .filter(|(_, it)| matches!(it.recipe.materials[..], [(it, _)] if it == raw));
        let uses = made.map(|(item, _)| Some(item)).chain([None]);
        let amount = amount.min(state.temperament.workshop);
        uses.filter_map(|it| appraise(state, camp, raw, it, amount)).max_by_key(|it| it.profit)
    };
    let mut ventures: Vec<_> = camp.yields().filter_map(best_use).collect();
    ventures.sort_by_key(|it| Reverse(it.profit));
    ventures
}

/// `None` unless the camp can find the men for it, and they would earn well over their keep.
fn appraise(
    state: &FactionState,
    camp: &Camp,
    raw: ItemId,
    product: Option<ItemId>,
    mut amount: i64,
) -> Option<Venture> {
    let rules = camp.rules;
    let keep = rules.settings.economy.maintenance_cost.max(1);
    let made = product.unwrap_or(raw);
    let jobs = [Some(raw), product].into_iter().flatten().map(|it| Job::making(camp, it, 1));
    let jobs: Vec<_> = jobs.collect::<Option<_>>()?;
    let is_staffed = |job: &Job| crews::has_crew(camp, (job.skill, job.level));
    let is_begun = jobs.iter().any(is_staffed);
    let is_settled = camp.is_guarding() && camp.garrison > 0 && state.is_solvent;
    if !is_begun && !is_settled || jobs.iter().any(|it| it.level > HIRED_LEVEL && !is_staffed(it)) {
        return None;
    }

    let each = raws_in(made, camp);
    let cost = keep * (each + jobs[1..].iter().map(|it| it.work).sum::<i64>());
    let is_lacking = |gear: &Equipment| match is_begun {
        true => !is_glut(state, *gear),
        false => state.armoury.lack(*gear, rules) >= LACKING_MONTHS * LEAST_OUTPUT,
    };
    let worth = match Equipment::plain(made, rules).filter(is_lacking) {
        Some(gear) => {
            // Gear brings in no silver, so the region's tax and savings must keep the crews.
            let means = camp.tax - camp.garrison * keep + state.funds(camp) / 4;
            amount = amount.min(means * each / cost);
            let lack = state.armoury.lack(gear, rules);
            if !is_begun {
                amount = amount.min(lack * each / LACKING_MONTHS);
            }
            let worth = gear.merit * POINT_WORTH * keep / 100;
            if lack <= 0 { worth.min(cost + 1) } else { worth }
        }
        None => {
            let (wanted, price) = camp.demand_for(made)?;
            amount = amount.min(wanted.saturating_mul(each));
            price
        }
    };
    // What has been begun is not given up for a slight gain.
    let staffed = jobs.iter().filter(|it| is_staffed(it)).count() as i64;
    let profit = amount / each * (worth - cost) * (1 + staffed);
    let is_worth_it = is_begun || amount >= LEAST_OUTPUT && worth >= 2 * cost;
    (profit > 0 && is_worth_it).then_some(Venture { raw, product, amount, profit })
}

/// How much of its one material goes into an item. What the land yields is its own material.
fn raws_in(item: ItemId, camp: &Camp) -> i64 {
    camp.rules[item].recipe.materials.first().map_or(1, |it| it.1.max(1))
}

fn is_glut(state: &FactionState, gear: Equipment) -> bool {
    -state.armoury.lack(gear, state.rules) > GLUT + state.armoury.soldiers / 2
}

/// The second crew is hired a month after the first, so that both are ready together.
fn run(state: &mut FactionState, camp: &mut Camp, Venture { raw, product, amount, .. }: Venture) {
    let Some(harvest) = Job::making(camp, raw, amount) else { return };
    let is_begun = camp.bands.iter().any(|it| !it.is_new() && it.unit.days(harvest.skill) > 0);
    let made = product.unwrap_or(raw);
    let count = amount / raws_in(made, camp);
    state.armoury.stock.add(made, LACKING_MONTHS * count);
    if camp.kept.count(raw) > 0 {
        // A building has the first call on the harvest, but the smiths will be needed again.
        let smiths = product.and_then(|it| Job::making(camp, it, count));
        let smiths = smiths.filter(|it| crews::has_crew(camp, (it.skill, it.level)));
        smiths.map(|job| crews::employ(state, camp, &Job { is_ready: false, ..job }));
        return;
    }
    if crews::employ(state, camp, &harvest).is_err() || !is_begun {
        return;
    }
    if let Some(job) = product.and_then(|it| Job::making(camp, it, count)) {
        let is_ready = camp.stock(raw) >= raws_in(made, camp);
        let _ = crews::employ(state, camp, &Job { is_ready, ..job });
        ration(camp, made);
        camp.kept.add(raw, camp.stock(raw).max(1));
    }
}

/// Takes off the job those who would find that others had used up the materials.
fn ration(camp: &mut Camp, item: ItemId) {
    let rules = camp.rules;
    let recipe = &rules[item].recipe;
    let batches = recipe.materials.iter().map(|&(it, each)| camp.stock(it) / each.max(1));
    let mut left = batches.min().unwrap_or(i64::MAX);
    for band in camp.bands.iter_mut().filter(|band| band.task == Task::Produce(item)) {
        let work = band.unit.men(rules) * band.unit.level_for(&recipe.skills, rules);
        if left <= 0 || work < recipe.months {
            band.task = Task::Work;
        }
        // Tools may double what they make.
        left -= 2 * work / recipe.months;
    }
}

/// Has crews that are still idle make the dearest thing of use that they can, as those of a
/// faction that was taken over may.
fn keep_busy(state: &mut FactionState, camp: &mut Camp) {
    let rules = camp.rules;
    for index in 0..camp.bands.len() {
        let band = &camp.bands[index];
        if band.role != Role::Craftsman || !band.is_idle(rules) {
            continue;
        }
        let can_make = rules.all_items().filter(|&(id, item)| {
            let work = band.unit.men(rules) * band.unit.level_for(&item.recipe.skills, rules);
            let is_at_hand =
                |&(it, each): &(ItemId, i64)| camp.stock(it) >= each && camp.kept.count(it) == 0;
            let has_means = || match item.recipe.materials.is_empty() {
                true => camp.yields().any(|it| it.0 == id),
                false => item.recipe.materials.iter().all(is_at_hand),
            };
            item.ship.is_none() && work >= item.recipe.months && has_means()
        });
        let is_of_use = |id: ItemId| {
            let is_wanted = camp.demand_for(id).is_some_and(|it| camp.stock(id) < 2 * it.0);
            let is_untouched = !camp.bands.iter().any(|it| it.task == Task::Produce(id));
            let is_material = || rules.all_items().any(|(made, _)| is_made_here(camp, made, id));
            let is_gear = Equipment::plain(id, rules).is_some_and(|it| !is_glut(state, it));
            is_untouched && (is_wanted || is_gear || is_material())
        };
        let best = can_make.filter(|it| is_of_use(it.0)).max_by_key(|(_, item)| item.price);
        if let Some((id, item)) = best.filter(|_| state.regions.admit_trade(camp)) {
            camp.bands[index].task = Task::Produce(id);
            camp.kept.extend(item.recipe.materials.iter().copied());
        }
    }
}

/// Whether a crew of the camp has been set to make an item out of a material.
fn is_made_here(camp: &Camp, item: ItemId, material: ItemId) -> bool {
    camp.rules[item].recipe.materials.iter().any(|it| it.0 == material)
        && camp.bands.iter().any(|band| band.task == Task::Produce(item))
}

/// Sells whatever is wanted, but for what the faction has a use for.
pub fn sell(state: &FactionState, camps: &mut [Camp]) {
    let rules = state.rules;
    for camp in camps.iter_mut().filter(|camp| !camp.is_engaged) {
        let wanted = camp.region.wanted.iter().filter_map(|offer| rules.item(&offer.label.abbr));
        for item in wanted.filter(|&it| !rules[it].is_soldier() && !rules[it].is(Class::Magic)) {
            let gear = Equipment::of(item, rules);
            let is_surplus = Equipment::plain(item, rules).is_none_or(|it| is_glut(state, it));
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
