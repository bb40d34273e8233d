//! Making things: what the land yields, to sell in the town or to make into gear.

use std::cmp::Reverse;

use super::band::{Band, Role, Task};
use super::camp::Camp;
use super::crews::{self, Job};
use super::equipment::Equipment;
use super::state::FactionState;
use crate::atlantis::rules::ItemId;

/// The fewest goods a month that are worth a new crew.
const LEAST_OUTPUT: i64 = 4;
/// Gear is made by a new crew only while so many months of its work are lacking.
const LACKING_MONTHS: i64 = 2;
/// What a point of a weapon's bonus is worth to the army, in months of a man's keep.
const POINT_WORTH: i64 = 9;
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
    amount: i64,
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

    let raws = raws_in(made, camp);
    let cost = keep * (raws + jobs[1..].iter().map(|it| it.work).sum::<i64>());
    let good = Good { item: made, raws, cost, is_begun };
    let (worth, most) = good.as_gear(state, camp).or_else(|| good.for_sale(camp))?;
    let amount = amount.min(most);

    // What has been begun is not given up for a slight gain.
    let staffed = jobs.iter().filter(|it| is_staffed(it)).count() as i64;
    let profit = amount / raws * (worth - cost) * (1 + staffed);
    let is_worth_it = is_begun || amount >= LEAST_OUTPUT && worth >= 2 * cost;
    (profit > 0 && is_worth_it).then_some(Venture { raw, product, amount, profit })
}

/// What a venture would turn out.
struct Good {
    item: ItemId,
    /// The raw material that goes into one, and the keep of those who make it.
    raws: i64,
    cost: i64,
    /// Whether the camp has a crew for it already.
    is_begun: bool,
}

impl Good {
    /// What one is worth to the army if that lacks it, and the most raw material to use a month.
    fn as_gear(&self, state: &FactionState, camp: &Camp) -> Option<(i64, i64)> {
        let rules = camp.rules;
        let gear = Equipment::plain(self.item, rules)?;
        let lack = state.armoury.lack(gear, rules);
        let is_lacking = match self.is_begun {
            true => !state.armoury.is_glutted(gear, rules),
            false => lack >= LACKING_MONTHS * LEAST_OUTPUT,
        };
        if !is_lacking {
            return None;
        }

        let keep = rules.settings.economy.maintenance_cost.max(1);
        let worth = gear.merit * POINT_WORTH * keep / 100;
        let worth = if lack <= 0 { worth.min(self.cost + 1) } else { worth };
        // Gear brings in no silver, so the region's tax and savings must keep the crews.
        let means = camp.tax - camp.garrison * keep + state.funds(camp) / 4;
        let affordable = means * self.raws / self.cost;
        let needed = if self.is_begun { i64::MAX } else { lack * self.raws / LACKING_MONTHS };
        Some((worth, affordable.min(needed)))
    }

    /// What one fetches here, and the raw material for all that are wanted.
    fn for_sale(&self, camp: &Camp) -> Option<(i64, i64)> {
        let (wanted, price) = camp.demand_for(self.item)?;
        Some((price, wanted.saturating_mul(self.raws)))
    }
}

/// How much of its one material goes into an item. What the land yields is its own material.
fn raws_in(item: ItemId, camp: &Camp) -> i64 {
    camp.rules[item].recipe.materials.first().map_or(1, |it| it.1.max(1))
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
        if let Some(job) = smiths.filter(|it| crews::has_crew(camp, (it.skill, it.level))) {
            let _ = crews::employ(state, camp, &Job { is_ready: false, ..job });
        }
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
    for index in camp.places_of(Role::Craftsman) {
        let band = &camp.bands[index];
        if !band.is_idle(rules) {
            continue;
        }
        let choices = rules
            .all_items()
            .filter(|&(id, _)| can_make(camp, band, id) && is_of_use(state, camp, id));
        let best = choices.max_by_key(|(_, item)| item.price);
        if let Some((id, item)) = best.filter(|_| state.regions.admit_trade(camp)) {
            camp.bands[index].task = Task::Produce(id);
            camp.kept.extend(item.recipe.materials.iter().copied());
        }
    }
}

fn can_make(camp: &Camp, band: &Band, id: ItemId) -> bool {
    let rules = camp.rules;
    let recipe = &rules[id].recipe;
    let work = band.unit.men(rules) * band.unit.level_for(&recipe.skills, rules);
    let is_at_hand =
        |&(it, each): &(ItemId, i64)| camp.stock(it) >= each && camp.kept.count(it) == 0;
    let has_means = || match recipe.materials.is_empty() {
        true => camp.yields().any(|(product, _)| product == id),
        false => recipe.materials.iter().all(is_at_hand),
    };
    rules[id].ship.is_none() && work >= recipe.months && has_means()
}

/// Whether no other crew makes it, and it can be sold, fought with or made into something.
fn is_of_use(state: &FactionState, camp: &Camp, id: ItemId) -> bool {
    let rules = camp.rules;
    let is_untouched = !camp.bands.iter().any(|it| it.task == Task::Produce(id));
    let is_wanted = camp.demand_for(id).is_some_and(|(wanted, _)| camp.stock(id) < 2 * wanted);
    let is_gear =
        Equipment::plain(id, rules).is_some_and(|it| !state.armoury.is_glutted(it, rules));
    let is_material = || rules.all_items().any(|(made, _)| is_made_here(camp, made, id));
    is_untouched && (is_wanted || is_gear || is_material())
}

/// Whether a crew of the camp has been set to make an item out of a material.
fn is_made_here(camp: &Camp, item: ItemId, material: ItemId) -> bool {
    camp.rules[item].recipe.materials.iter().any(|it| it.0 == material)
        && camp.bands.iter().any(|band| band.task == Task::Produce(item))
}
