//! The land that the faction taxes and guards, and the settlers who add to it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::band::Task;
use super::camp::Camp;
use super::force::Force;
use super::graph::{Reach, SiteId};
use super::memory::{Holder, Site};
use super::parties::Pick;
use super::sighting::{Side, Stranger};
use super::state::FactionState;
use crate::atlantis::game::Flag;
use crate::atlantis::report::Topic;

/// Land is worth settling if its tax is this many times the keep of a man.
const LEAST_RETURN: i64 = 4;

impl FactionState<'_> {
    /// Where men who cannot fight their way will walk from a camp.
    pub fn settling_reach(&self, camp: &Camp) -> Reach {
        self.reach(camp, &Force::default(), self.temperament.settling_range)
    }

    /// The men who collect a site's tax, leaving out one who would not earn twice his keep.
    pub fn garrison_for(&self, site: &Site) -> i64 {
        let settings = &self.rules.settings;
        let slack = (settings.economy.tax_income - 2 * settings.economy.maintenance_cost).max(0);
        let taxers =
            (i64::from(site.tax) + slack).checked_div(settings.economy.tax_income).unwrap_or(0);
        let least = match self.is_prize(site) {
            true => self.temperament.town_garrison,
            false => site.town.is_some().into(),
        };
        taxers.max(least)
    }
}

/// Whether a camp is in the habit of taxing, or did so last month beside a friend's guard.
fn has_taxed(state: &FactionState, camp: &Camp) -> bool {
    let taxes = state.report.events.iter().filter(|event| event.topic == Topic::Tax);
    let mut taxers = taxes.filter_map(|event| Some(event.unit.as_ref()?.number));
    camp.bands.iter().any(|band| band.unit.is(Flag::AutoTax))
        || is_guarded_by_friend(camp)
            && taxers.any(|it| camp.bands.iter().any(|band| band.number() == Some(it)))
}

fn is_guarded_by_friend(camp: &Camp) -> bool {
    camp.strangers.iter().any(|it| it.is_guard() && it.side == Side::Friend)
}

/// Whether no one will be on guard when the tax is collected, but a friend who has let us tax.
fn is_open(state: &FactionState, camp: &Camp) -> bool {
    let is_shared = camp.is_guarding() || has_taxed(state, camp);
    let bars = |it: &Stranger| it.is_guard() && !(it.side == Side::Friend && is_shared);
    camp.target.is_some() || !camp.strangers.iter().any(bars)
}

/// Of two who mount guard in one month, the second is refused.
fn is_outrun(camp: &Camp) -> bool {
    let ours = camp.bands.iter().take_while(|it| !it.stays() || it.taxers(camp.rules) == 0).count();
    let is_first = |stranger: &Stranger| stranger.is_soldiery() && stranger.behind <= ours;
    camp.target.is_none() && !camp.is_guarding() && camp.strangers.iter().any(is_first)
}

/// Keeps men in the towns and in what is guarded already, and taxes the richest of these.
pub fn garrison(state: &mut FactionState, camps: &mut [Camp]) {
    let mut open: Vec<_> = camps
        .iter_mut()
        .filter(|camp| {
            is_open(state, camp) && camp.taxers() > 0 && !camp.is_afloat && !camp.is_in_nexus()
        })
        .collect();
    open.sort_by_key(|camp| Reverse(state.graph[camp.site].tax));
    for (rank, camp) in open.into_iter().enumerate() {
        let site = &state.graph[camp.site];
        let is_allowed = rank < state.regions.tax && site.tax > 0;
        if is_allowed {
            state.regions.admit_tax(camp, site.tax.into());
        }
        // Of two parties that came together, the one that can mount guard first stays.
        let is_contested = camp.strangers.iter().any(|it| it.is_soldiery()) && !is_outrun(camp);
        let is_taxed = has_taxed(state, camp);
        let is_kept =
            camp.is_guarding() || is_taxed || camp.target.is_some() || site.town.is_some();
        if is_allowed && (is_kept || is_contested && state.is_safe(camp)) {
            camp.garrison = state.garrison_for(site);
        } else if state.is_prize(site) {
            camp.garrison = state.temperament.town_garrison;
        }
    }
}

/// Sends spare soldiers to free land, the richest and nearest first.
pub fn settle(state: &mut FactionState, camps: &mut [Camp]) {
    let has_settlers = |camp: &Camp| camp.spare_soldiers() > 0 && !camp.is_afloat;
    let homes = camps.iter().enumerate().filter(|(_, camp)| has_settlers(camp));
    let reaches: BTreeMap<_, _> =
        homes.map(|(index, camp)| (index, state.settling_reach(camp))).collect();
    let mut chances = Vec::new();
    for (&index, reach) in &reaches {
        for (id, distance) in reach.iter().filter(|&(id, _)| is_free(state, id)) {
            chances.push((Reverse(appeal(state, &camps[index], id, distance)), index, id));
        }
    }
    chances.sort();

    let garrisoned = camps.iter().filter(|camp| camp.garrison > 0);
    let mut taxes: Vec<_> = garrisoned.clone().map(|camp| camp.tax).collect();
    state.sought.extend(garrisoned.map(|camp| camp.site));
    for (_, index, id) in chances {
        let tax = i64::from(state.graph[id].tax);
        // With all the regions that it may tax, it takes only what is far richer than one of them.
        let is_room = taxes.iter().filter(|&&other| 2 * other > tax).count() < state.regions.tax;
        let is_wanted = is_room && !state.sought.contains(&id);
        if is_wanted && occupy(state, &mut camps[index], &reaches[&index], id) {
            state.sought.insert(id);
            taxes.push(tax);
        }
    }
}

/// What is beyond the settlers can be collected later, by men who are hired there.
fn appeal(state: &FactionState, camp: &Camp, id: SiteId, distance: i64) -> i64 {
    let tax = i64::from(state.graph[id].tax);
    let soon = tax.min(camp.spare_soldiers() * state.rules.settings.economy.tax_income);
    100 * (2 * soon + tax) / (distance + 2)
}

/// Has a camp send settlers to a site, or keep them if it is there. Says whether it could.
fn occupy(state: &mut FactionState, camp: &mut Camp, reach: &Reach, id: SiteId) -> bool {
    let site = &state.graph[id];
    let wanted = state.garrison_for(site);
    let men = wanted.min(camp.spare_soldiers());
    if men == 0 {
        return false;
    }
    let Some(route) = state.route(camp, reach, id) else {
        if camp.tax > 0 {
            camp.garrison = wanted;
        }
        return camp.tax > 0;
    };

    let party = camp.muster(men, Pick::Worst);
    let upkeep = party.iter().map(|(_, part)| part.upkeep(state.rules)).sum();
    let funds = state.war_chest(camp, upkeep);
    if route.months * upkeep > funds.min(site.tax.into()) {
        return false;
    }
    camp.send(party, &route, route.months + 1, funds);
    state.cover(camp);
    true
}

pub fn is_free(state: &FactionState, id: SiteId) -> bool {
    let site = &state.graph[id];
    site.holder == Holder::Nobody
        && site.town.is_none()
        && site.defence.is_none()
        && i64::from(site.tax) >= LEAST_RETURN * state.rules.settings.economy.maintenance_cost
        && !state.is_dangerous(site, &Force::default())
}

pub fn tax_and_guard(state: &FactionState, camps: &mut [Camp]) {
    let rules = state.rules;
    for camp in camps {
        let mut taxers: Vec<_> = (0..camp.bands.len()).collect();
        taxers.retain(|&it| camp.bands[it].stays() && camp.bands[it].taxers(rules) > 0);
        let needs_guard = camp.garrison > 0
            && !is_outrun(camp)
            && !is_guarded_by_friend(camp)
            && !camp.stayers().any(|it| it.unit.is(Flag::Guard));
        if let Some(&guard) = taxers.first().filter(|_| needs_guard) {
            camp.bands[guard].lines.push("GUARD 1".into());
        }
        if camp.tax > 0 && rules.settings.factions.tax_pillage_month_long {
            set_taxers(state, camp);
        } else if camp.tax > 0 {
            taxers.into_iter().for_each(|index| camp.bands[index].lines.push("TAX".into()));
        }
    }
}

/// Where it takes the month, no more men tax than are needed, so that the rest can drill.
fn set_taxers(state: &FactionState, camp: &mut Camp) {
    let rules = state.rules;
    let each = rules.settings.economy.tax_income.max(1);
    let mut party = camp.muster((camp.tax + each - 1) / each, Pick::Worst);
    // A few men are not worth a unit of their own, nor is a unit split as it goes into battle.
    for (index, part) in &mut party {
        let whole = &camp.bands[*index].unit;
        if whole.men(rules) < part.men(rules) + state.temperament.least_army
            || camp.target.is_some()
            || camp.bands[*index].is_new()
        {
            *part = whole.clone();
        }
    }
    for index in camp.detach(party) {
        camp.bands[index].task = Task::Tax;
    }
}
