//! Pillage and tax.

use std::collections::BTreeSet;

use super::context::require;
use super::{Done, Stage, Turn};
use crate::atlantis::game::{Attitude, Economy, FactionId, Flag, UnitId};
use crate::atlantis::orders::Order;
use crate::atlantis::report::{Note, Topic};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::sentence::Sentence;
use crate::random::shares;

/// Every region is pillaged before any is taxed.
pub fn collect(turn: &mut Turn) {
    // Where tax takes the month, those who always tax have been given the order already.
    if !turn.rules.settings.factions.tax_pillage_month_long {
        let habitual = turn.game.units.iter().filter(|(_, unit)| unit.is(Flag::AutoTax));
        let habitual = habitual.map(|(id, _)| (id, Order::Tax));
        turn.waiting.entry(Stage::Tax).or_default().extend(habitual);
    }
    let regions = turn.take(Stage::Tax);
    for (region, orders) in &regions {
        pillage(turn, *region, told(orders, &Order::Pillage));
    }
    for (region, orders) in &regions {
        turn.prefetch_from(*region);
        tax(turn, *region, told(orders, &Order::Tax));
    }
}

/// A unit takes once, however often it is told to.
fn told(orders: &[(UnitId, Order)], wanted: &Order) -> Vec<UnitId> {
    let told = orders.iter().filter(|(_, order)| order == wanted);
    let mut ids: Vec<_> = told.map(|&(id, _)| id).collect();
    ids.dedup();
    ids
}

fn guarding_factions(turn: &Turn, region: RegionId) -> BTreeSet<FactionId> {
    turn.game.guards(region).map(|(_, guard)| guard.faction).collect()
}

fn pillage(turn: &mut Turn, region: RegionId, units: Vec<UnitId>) {
    let settings = &turn.rules.settings.economy;
    let Economy { tax, .. } = turn.game.economy(region);
    if units.is_empty() || tax == 0 || turn.game.full_wage(region) <= 10 * settings.base_wage {
        return;
    }
    let guards = guarding_factions(turn, region);
    let admit = |id| turn.attempt(id, "PILLAGE", |turn| admit_pillager(turn, id, &guards));
    let (ids, men): (Vec<_>, Vec<_>) = units.into_iter().filter_map(admit).unzip();
    let all_men: i64 = men.iter().sum();
    // It takes enough men, of whatever factions, to tax half of the region.
    if 2 * all_men * settings.tax_income < tax {
        for id in ids {
            turn.error(id, "PILLAGE: Not enough men to pillage.");
        }
        return;
    }

    let loot = tax * settings.pillage_percent / 100;
    // Each asks for all of it or more, so that all of it is shared out.
    let each = loot / all_men.max(1) + 1;
    let asked: Vec<_> = men.iter().map(|men| men * each).collect();
    let witnesses = turn.survey(region).factions();
    for (id, silver) in ids.into_iter().zip(shares(loot, &asked)) {
        turn.game[id].items.add(turn.rules.known.silver, silver);
        let text = format!("Pillages ${silver} from {}.", turn.here(id));
        turn.event_at(id, Topic::Tax, region, text);
        denounce(turn, id, &witnesses);
    }
    lay_waste(turn, region, tax);
}

fn admit_pillager(
    turn: &mut Turn,
    id: UnitId,
    guards: &BTreeSet<FactionId>,
) -> Done<(UnitId, i64)> {
    let unit = &turn.game[id];
    let men = unit.taxers(turn.rules);
    require(guards.iter().all(|&guard| guard == unit.faction), "A unit is on guard.")?;
    require(men > 0, "Not a combat ready unit.")?;
    turn.use_for_tax(id).map(|()| (id, men))
}

/// Nobody pillages unseen.
fn denounce(turn: &mut Turn, id: UnitId, witnesses: &BTreeSet<FactionId>) {
    let unit = &turn.game[id];
    let own = unit.faction;
    let note = Note {
        unit: Some(turn.game.named(id)),
        topic: Topic::Tax,
        region: Some(unit.region),
        text: format!("{} pillages {}.", turn.game.label(id), turn.here(id)),
    };
    turn.tell_all(witnesses.iter().copied().filter(|&faction| faction != own), &note);
}

fn lay_waste(turn: &mut Turn, region: RegionId, tax: i64) {
    let months = turn.rules.settings.economy.pillage_months;
    let region = &mut turn.game[region];
    region.activity.taxed = tax;
    if months > 0 {
        region.pillaged = months + 1;
    } else if let Some(development) = &mut region.development {
        development.level -= development.level / 3;
    }
}

fn tax(turn: &mut Turn, region: RegionId, units: Vec<UnitId>) {
    let Economy { people, tax, .. } = turn.game.economy(region);
    let left = (tax - turn.game[region].activity.taxed).max(0);
    let guards = guarding_factions(turn, region);
    let admit = |id| {
        turn.attempt(id, "TAX", |turn| {
            require(people > 0, "No population to tax.")?;
            admit_taxer(turn, id, &guards)
        })
    };
    let (ids, asked): (Vec<_>, Vec<_>) = units.into_iter().filter_map(admit).unzip();
    for (id, silver) in ids.into_iter().zip(shares(left, &asked)) {
        turn.game[id].items.add(turn.rules.known.silver, silver);
        turn.game[region].activity.taxed += silver;
        let mut text = Sentence::of("Collects $");
        text.put(silver).put(" in taxes in ").region(turn.game, region).put(".");
        turn.event_at(id, Topic::Tax, region, text);
    }
}

/// With the silver that the unit could collect. One that has no means to tax stops trying.
fn admit_taxer(turn: &mut Turn, id: UnitId, guards: &BTreeSet<FactionId>) -> Done<(UnitId, i64)> {
    let allows = |&guard: &FactionId| turn.attitude_to(guard, id) >= Attitude::Friendly;
    require(guards.iter().all(allows), "A unit is on guard.")?;

    let men = turn.game[id].taxers(turn.rules);
    if men == 0 {
        turn.game[id].flags.set(Flag::AutoTax, false);
        return Err("Unit cannot tax.".into());
    }
    turn.use_for_tax(id).map(|()| (id, men * turn.rules.settings.economy.tax_income))
}
