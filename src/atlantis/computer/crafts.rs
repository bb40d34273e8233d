//! Making things: what the land yields, to sell in the town or to forge into arms.

use super::band::{Role, Task, is_gear};
use super::camp::Camp;
use super::state::FactionState;
use super::{recruits, schooling};
use crate::atlantis::rules::{ItemId, Rules, SkillId};

/// The fewest men in one crew.
const LEAST_CREW: i64 = 4;
/// What a weapon is worth to the army, as a percentage of its base price for each point it adds.
const ARMS_PERCENT: i64 = 60;

/// A line of work in one region.
#[derive(Clone, Copy)]
struct Venture {
    raw: ItemId,
    /// The weapon made of it, unless it is sold as it is.
    forged: Option<ItemId>,
    /// Each month.
    amount: i64,
    profit: i64,
}

pub fn work(state: &mut FactionState, camps: &mut [Camp]) {
    let has_crew = |camp: &Camp| {
        camp.bands
            .iter()
            .any(|it| it.role == Role::Craftsman && !it.is_hired && !it.is_troupe(camp.rules))
    };
    let (old, new): (Vec<_>, Vec<_>) = camps.iter_mut().partition(|camp| has_crew(camp));
    for camp in old.into_iter().chain(new) {
        let is_settled = has_crew(camp) || camp.is_guarding() && camp.garrison > 0;
        let venture =
            (state.trade_regions > 0 && is_settled).then(|| best_venture(state, camp)).flatten();
        if let Some(venture) = venture {
            std::iter::once(venture.raw)
                .chain(venture.forged)
                .for_each(|item| staff(state, camp, venture, item));
        }
        if venture.is_some() {
            produce(camp, venture);
            state.trade_regions -= 1;
        }
        sell(camp, venture.filter(|it| it.forged.is_some()).map(|it| it.raw));
    }
}

/// The skill with which new men can make one of an item each month.
pub fn first_skill(item: ItemId, rules: &Rules) -> Option<SkillId> {
    let recipe = &rules[item].recipe;
    let is_plain = |&&(it, level): &&(SkillId, i64)| {
        level <= 1 && rules[it].needs.is_empty() && !rules[it].magic && !rules[it].disabled
    };
    recipe.skills.iter().find(is_plain).map(|it| it.0).filter(|_| recipe.months == 1)
}

fn best_venture(state: &FactionState, camp: &Camp) -> Option<Venture> {
    let rules = camp.rules;
    let keep = camp.rules.settings.economy.maintenance_cost;
    let mut ventures = Vec::new();
    for goods in &camp.region.products {
        let Some(raw) =
            rules.item(&goods.label.abbr).filter(|&it| first_skill(it, rules).is_some())
        else {
            continue;
        };
        let amount = goods.count.min(state.temperament.workshop);
        if let Some(offer) = camp.region.wanted.iter().find(|it| it.label.abbr == goods.label.abbr)
        {
            let amount = amount.min(offer.amount.unwrap_or(amount));
            ventures.push(Venture {
                raw,
                forged: None,
                amount,
                profit: amount * (offer.price - keep),
            });
        }
        for (item, weapon) in &rules.weapons {
            let id = *item;
            let item = &rules[*item];
            if item.recipe.materials == [(raw, 1)]
                && !item.disabled
                && is_gear(id, rules)
                && first_skill(id, rules).is_some()
            {
                // Arms bring in no silver, so the region's tax must keep both crews.
                let amount = amount.min((camp.tax - camp.garrison * keep) / (3 * keep).max(1));
                let worth = item.price * weapon.attack * ARMS_PERCENT / 100;
                ventures.push(Venture {
                    raw,
                    forged: Some(id),
                    amount,
                    profit: amount * (worth - 2 * keep),
                });
            }
        }
    }
    ventures
        .into_iter()
        .filter(|it| it.amount >= LEAST_CREW && it.profit >= it.amount * keep)
        .min_by_key(|it| -it.profit)
}

/// Hires a crew for one item of a venture, if there is none and the silver is at hand.
fn staff(state: &mut FactionState, camp: &mut Camp, venture: Venture, item: ItemId) {
    let rules = state.rules;
    let (Some(skill), Some(market)) = (first_skill(item, rules), recruits::local_race(camp)) else {
        return;
    };
    let knows = |item: ItemId| {
        camp.bands.iter().any(|band| {
            band.role == Role::Craftsman
                && rules[item].recipe.skills.iter().any(|it| band.unit.days(it.0) > 0)
        })
    };
    let can_learn = rules[market.item].race.as_ref().is_some_and(|race| race.limit_in(skill) > 0);
    let each = market.price + rules[skill].cost + 2 * rules.upkeep(market.item);
    let men = venture.amount.min(market.amount).min(camp.spare_silver() / each);
    let is_due = !knows(item) && (item == venture.raw || knows(venture.raw));
    if is_due
        && can_learn
        && state.is_safe(camp)
        && camp.quarry.is_none()
        && men > 0
        && 2 * men >= venture.amount
    {
        let index = recruits::buy(state, camp, Role::Craftsman, market, men);
        schooling::study(state, camp, index, skill);
    }
}

fn produce(camp: &mut Camp, venture: Option<Venture>) {
    let Some(venture) = venture else { return };
    let rules = camp.rules;
    let crews = camp.stayers().filter(|band| band.role == Role::Craftsman);
    let mut stock: i64 = crews.map(|band| band.unit.items.count(venture.raw)).sum();
    for index in 0..camp.bands.len() {
        let band = &camp.bands[index];
        let output = |item: ItemId| {
            band.unit.men(rules) * band.unit.level_for(&rules[item].recipe.skills, rules)
        };
        // A crew that cannot be kept goes to work for wages.
        let can_pay = camp.spare_silver() >= band.unit.upkeep(rules) || camp.income() > 0;
        let item = match venture.forged.filter(|&it| output(it) > 0 && stock > 0) {
            _ if band.role != Role::Craftsman || band.task != Task::Work || !can_pay => continue,
            Some(weapon) => {
                stock -= output(weapon);
                weapon
            }
            None if output(venture.raw) > 0 => venture.raw,
            None => continue,
        };
        camp.bands[index].task = Task::Produce(item);
    }
}

/// Sells whatever is wanted here, but for arms and what they are made of.
fn sell(camp: &mut Camp, material: Option<ItemId>) {
    let rules = camp.rules;
    let wanted = camp.region.wanted.iter().filter_map(|offer| rules.item(&offer.label.abbr));
    for item in
        wanted.filter(|&it| !is_gear(it, rules) && Some(it) != material && !rules[it].is_soldier())
    {
        for band in camp
            .bands
            .iter_mut()
            .filter(|it| it.stays() && !it.is_mariner() && it.unit.items.count(item) > 0)
        {
            band.lines.push(format!("SELL ALL {}", rules[item].abbr));
        }
    }
}
