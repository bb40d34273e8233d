//! Pillage, tax, and standing guard.

use std::collections::{BTreeMap, BTreeSet};

use super::context::require;
use super::{Done, Stage, Turn};
use crate::atlantis::game::{FactionId, Flag, Game, UnitId};
use crate::atlantis::orders::Order;
use crate::atlantis::report::Topic;
use crate::atlantis::rules::geography::RegionId;
use crate::random::shares;

pub fn collect(turn: &mut Turn) {
    // A unit that always taxes says nothing of the places where it has no hope of any.
    let habitual = turn.game.units.iter().filter(|(_, unit)| unit.is(Flag::AutoTax));
    let habitual = habitual.filter(|&(id, unit)| {
        let is_open =
            unopposed(turn, id, |guard| !turn.game.is_friendly(guard, unit.faction)).is_ok();
        is_open && turn.game[unit.region].race.is_some()
    });
    let habitual: Vec<_> = habitual.map(|(id, _)| (id, Order::Tax)).collect();
    turn.waiting.entry(Stage::Tax).or_default().extend(habitual);
    for (region, orders) in turn.take(Stage::Tax) {
        // A unit takes once, however often it is told to.
        let mut busy = BTreeSet::new();
        let [pillagers, taxers] = [Order::Pillage, Order::Tax].map(|wanted| {
            let told = orders.iter().filter(|(id, order)| *order == wanted && busy.insert(*id));
            told.map(|&(id, _)| id).collect::<Vec<_>>()
        });
        pillage(turn, region, pillagers);
        tax(turn, region, taxers);
    }
}

pub fn mount_guard(turn: &mut Turn) {
    turn.each(Stage::Guard, |turn, id, _| {
        let unit = &turn.game[id];
        require(unit.taxers(turn.rules) > 0, "Only a unit that could tax can guard.")?;
        require(
            !turn.plans.get(id).is_some_and(|plan| plan.is_routed),
            "The unit has been routed.",
        )?;
        require(unit.region != Game::NEXUS, "No one can guard the Nexus.")?;
        if !unit.is(Flag::Guard) {
            unopposed(turn, id, |guard| !turn.game.is_friendly(guard, unit.faction))?;
            turn.note_guard(id);
            turn.game[id].guards_since = turn.game.turn;
        }
        turn.game[id].flags.set(Flag::Guard, true);
        turn.game[id].flags.set(Flag::Avoid, false);
        Ok(())
    });
}

/// Refuses if a guard here is of a faction that `opposes`.
fn unopposed(turn: &Turn, id: UnitId, opposes: impl Fn(FactionId) -> bool) -> Done {
    let survey = turn.survey(turn.game[id].region);
    match survey.guards.iter().find(|&&guard| opposes(turn.game[guard].faction)) {
        Some(&guard) => Err(format!("{} is on guard here.", turn.game.label(guard))),
        None => Ok(()),
    }
}

/// The silver that a unit's men could collect.
fn strength(turn: &Turn, id: UnitId) -> Done<i64> {
    let taxers = turn.game[id].taxers(turn.rules);
    require(taxers > 0, "It takes combat skill or weapons.")?;
    Ok(taxers * turn.rules.settings.economy.tax_income)
}

fn pillage(turn: &mut Turn, region: RegionId, units: Vec<UnitId>) {
    let settings = &turn.rules.settings;
    let tax = turn.game.economy(region).tax;
    let mut together = BTreeMap::<_, i64>::new();
    for &id in &units {
        *together.entry(turn.game[id].faction).or_default() += strength(turn, id).unwrap_or(0);
    }
    let admitted = units.into_iter().filter_map(|id| {
        turn.attempt(id, "PILLAGE", |turn| {
            let faction = turn.game[id].faction;
            let strength = strength(turn, id)?;
            unopposed(turn, id, |guard| guard != faction)?;
            require(tax > 0, "There is nothing here to take.")?;
            require(
                2 * together[&faction] >= tax,
                "It takes enough men to tax half of the region.",
            )?;
            turn.use_for_tax(id).map(|()| (id, strength))
        })
    });
    let (ids, strengths): (Vec<_>, Vec<_>) = admitted.unzip();
    let loot = tax * settings.economy.pillage_percent / 100;
    // Each asks for more than all of it, so that all of it is shared out.
    let asked: Vec<_> = strengths
        .iter()
        .map(|strength| strength.saturating_mul(2 * settings.economy.pillage_percent))
        .collect();
    for (id, silver) in ids.into_iter().zip(shares(loot, &asked)) {
        turn.game[region].pillaged = settings.economy.pillage_months + 1;
        turn.game[id].items.add(turn.rules.known.silver, silver);
        turn.event(id, Topic::Tax, format!("Pillages ${silver} from {}.", turn.here(id)));
    }
}

fn tax(turn: &mut Turn, region: RegionId, units: Vec<UnitId>) {
    let tax = turn.game.economy(region).tax;
    let admitted = units.into_iter().filter_map(|id| {
        turn.attempt(id, "TAX", |turn| {
            let faction = turn.game[id].faction;
            let strength = strength(turn, id)?;
            unopposed(turn, id, |guard| !turn.game.is_friendly(guard, faction))?;
            require(tax > 0, "There is nothing here to tax.")?;
            turn.use_for_tax(id).map(|()| (id, strength))
        })
    });
    let (ids, asked): (Vec<_>, Vec<_>) = admitted.unzip();
    for (id, silver) in ids.into_iter().zip(shares(tax, &asked)) {
        turn.game[id].items.add(turn.rules.known.silver, silver);
        turn.event(id, Topic::Tax, format!("Collects ${silver} in taxes in {}.", turn.here(id)));
    }
}
