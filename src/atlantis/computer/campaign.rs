//! Where the armies go: at what they can beat, or else to join the main one of their land.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::army::Expedition;
use super::band::Task;
use super::camp::Camp;
use super::force::Force;
use super::graph::SiteId;
use super::memory::{Holder, Memory, Site};
use super::state::FactionState;
use super::{arming, shows, sighting};
use crate::atlantis::orders::Gait;

/// The movement points that men will march to join the main army.
const RALLY_RANGE: i64 = 60;
/// The movement points that a lesser army will march to raid land with no town.
const RAID_RANGE: i64 = 3;
/// Silver that is worth taking to the main army, however few there are to take it.
pub const HOARD: i64 = 300;
/// Another player's garrison is taken to grow by this percentage a turn, and no more than this.
const GROWTH_PERCENT: i64 = 6;
const MOST_GROWTH: i64 = 50;
/// An army that would beat this percentage of what caution asks has no need of more men.
const AMPLE_PERCENT: i64 = 180;
/// The armies that set out from one camp in a month.
const MOST_COLUMNS: usize = 4;

/// Names the main army of each land, and sends every army at what it can beat.
pub fn attack(state: &mut FactionState, camps: &mut [Camp], memory: &Memory) {
    let mut order: Vec<_> = camps.iter_mut().filter(|camp| !camp.is_afloat).collect();
    // It stays the main army until it is far outdone, or those on their way to it would keep turning.
    let weight =
        |camp: &Camp| if memory.hosts.contains(&state.graph[camp.site].spot) { 3 } else { 1 };
    order.sort_by_cached_key(|camp| Reverse(weight(camp) * eminence(camp)));
    let mut lands = BTreeSet::new();
    for camp in order {
        camp.is_host = lands.insert(state.graph.land(camp.site));
        for _ in 0..MOST_COLUMNS {
            if !strike(state, camp) {
                break;
            }
        }
    }
}

/// Moves the soldiers who are still idle: to a port, to the main army, or to where they are paid.
pub fn regroup(state: &mut FactionState, camps: &mut [Camp]) {
    let bases = camps.iter().filter(|camp| camp.is_base());
    let bases: Vec<_> = bases.map(|camp| (camp.site, camp.tax + shows::takings(camp))).collect();
    let ports: Vec<_> = camps.iter().filter(|camp| camp.is_port).map(|camp| camp.site).collect();
    let mut rallies = BTreeMap::new();
    for camp in camps.iter_mut().filter(|camp| camp.is_host) {
        let is_done = state.fleets > 0 && !has_targets(state, camp.site);
        let coast = bases
            .iter()
            .map(|it| it.0)
            .filter(|&it| is_done && state.graph.is_coast(it, state.rules));
        let coast: Vec<_> = coast.collect();
        if !join(state, camp, &ports) && !join(state, camp, &coast) {
            fall_back(state, camp, &bases);
        }
        rallies.insert(state.graph.land(camp.site), course(camp).1);
    }
    for camp in camps.iter_mut().filter(|camp| !camp.is_afloat) {
        camp.rally = rallies.get(&state.graph.land(camp.site)).copied();
        let musters: Vec<_> = camp.rally.into_iter().chain(ports.iter().copied()).collect();
        if !camp.is_host && is_worth_a_march(state, camp) && !join(state, camp, &musters) {
            fall_back(state, camp, &bases);
        }
    }
}

/// Where the greater part of a camp's army will halt this month, and where it is bound.
pub fn course(camp: &Camp) -> (SiteId, SiteId) {
    let fighters = camp.bands.iter().filter(|band| band.fights());
    let main = fighters.max_by_key(|band| Force::of(&band.unit, camp.rules).size());
    match main.map(|band| &band.task) {
        Some(Task::Travel(route)) if route.gait != Gait::Sail => (route.halt, route.goal),
        _ => (camp.site, camp.site),
    }
}

/// Whether anything that could be walked to from a site is worth a fight, and not beyond hope.
pub fn has_targets(state: &FactionState, from: SiteId) -> bool {
    let graph = &state.graph;
    let mut land = graph.iter().filter(|&(id, _)| graph.land(id) == graph.land(from));
    land.any(|(id, site)| {
        !site.is_start
            && (worth(state, id).is_some()
                || state.sought.contains(&id) && site.holder != Holder::Us)
    })
}

/// Whether a force would dare to go for a site.
pub fn would_take(state: &FactionState, force: &Force, id: SiteId) -> bool {
    let (defence, caution) = expected(state, &state.graph[id]);
    force.beats(&defence, caution, state.rules)
}

/// The main army is the strongest that is not needed where it is.
fn eminence(camp: &Camp) -> i64 {
    let soldiers: i64 = camp.bands.iter().map(|band| band.taxers(camp.rules)).sum();
    camp.force().size() - soldiers.min(camp.garrison)
}

/// Whether others stand ready to take the region as soon as the army leaves.
fn is_beset(state: &FactionState, camp: &Camp) -> bool {
    let rivals =
        camp.strangers.iter().filter(|it| it.is_soldiery()).map(|it| it.force).sum::<Force>();
    state.is_at_war() && camp.is_guarding() && 4 * rivals.size() > camp.force().size()
}

/// Marches on the best target that the camp can beat and pay the way to. Says whether it did.
fn strike(state: &mut FactionState, camp: &mut Camp) -> bool {
    let is_host = camp.is_host;
    if camp.spare_soldiers() < state.temperament.least_army || is_beset(state, camp) {
        return false;
    }
    let rules = state.rules;
    let whole = Expedition::whole(state, camp);
    let reach = state.reach(camp, &whole.force, state.temperament.campaign_range);
    let appeal = |id, distance| Some(100 * worth(state, id)? / (distance + 2));
    // Lesser armies do more good with the main one than on a long raid.
    let is_fit = |&(id, distance): &(SiteId, i64)| {
        is_host || distance <= RAID_RANGE || state.graph[id].town.is_some()
    };
    let by_land = reach
        .iter()
        .filter(is_fit)
        .filter_map(|(id, distance)| Some((appeal(id, distance)?, id, id)));
    let by_sea = state.crossings.iter().filter(|it| !it.is_answered).filter_map(|it| {
        Some((appeal(it.goal, reach.distance(it.port)? + it.distance / 2)?, it.goal, it.port))
    });
    let mut targets: Vec<_> = by_land.chain(by_sea).collect();
    targets.sort_by_key(|&(appeal, ..)| Reverse(appeal));
    // It marches to the target itself, or to the port for it.
    for (_, id, march_to) in targets {
        let site = &state.graph[id];
        let (defence, caution) = expected(state, site);
        if !whole.force.beats(&defence, caution, rules) {
            continue;
        }
        if march_to == camp.site && march_to != id {
            answer(state, march_to);
            return false;
        }
        let Some(mut route) = state.route(camp, &reach, march_to) else { continue };
        let is_ample = |army: &Expedition| {
            army.soldiers >= state.garrison_for(site).max(state.temperament.least_army)
                && army.force.beats(&defence, caution * AMPLE_PERCENT / 100, rules)
        };
        let part =
            Expedition::detachment(state, camp, is_ample).filter(|it| it.can_pay_for(&route));
        let paid = || {
            Expedition::paid(state, camp, &route)
                .filter(|it| it.force.beats(&defence, caution, rules))
        };
        let Some(army) = part.or_else(paid) else {
            state.is_saving |= is_host && site.town.is_some();
            continue;
        };
        if route.halt == id && site.holder == Holder::Rival {
            route.gait = Gait::Advance;
        }
        state.sought.insert(id);
        answer(state, march_to);
        army.send(state, camp, &route);
        return true;
    }
    false
}

/// Has the fleet in a port wait for an army.
fn answer(state: &mut FactionState, port: SiteId) {
    let crossings = state.crossings.iter_mut().filter(|it| it.port == port);
    crossings.for_each(|crossing| crossing.is_answered = true);
}

/// What there is to gain by a fight at a site.
pub fn worth(state: &FactionState, id: SiteId) -> Option<i64> {
    let site = &state.graph[id];
    let worth =
        i64::from(site.tax) + if state.is_prize(site) { state.temperament.town_worth } else { 0 };
    let percent = match site.holder {
        _ if state.sought.contains(&id) => 0,
        _ if site.is_start && site.seen.is_none() => 0,
        Holder::TownGuard => 100,
        Holder::Nobody if site.town.is_some() => 100,
        Holder::Rival if state.is_at_war() => state.temperament.envy,
        Holder::Us if state.is_at_war() && !site.defence.is_none() => 150,
        _ => 0,
    };
    Some(worth * percent / 100).filter(|&worth| worth > 0)
}

/// Who will be there by the time that the army is, and the percentage of them to be ready for.
fn expected(state: &FactionState, site: &Site) -> (Force, i64) {
    // Marching takes more heart than attacking does, lest the army arrive and think better of it.
    let caution = state.temperament.caution + 10;
    let growth = (GROWTH_PERCENT * site.age(state.turn).unwrap_or(0)).min(MOST_GROWTH);
    match (site.holder, site.town) {
        (Holder::TownGuard | Holder::Nobody, Some(size)) if !site.is_start => {
            (sighting::town_guard(size, state.rules), caution)
        }
        (Holder::Rival, _) => (site.defence, caution * (100 + growth) / 100),
        _ => (site.defence, caution),
    }
}

/// Whether a camp has enough to spare that it should be sent on.
fn is_worth_a_march(state: &FactionState, camp: &Camp) -> bool {
    let spare = camp.spare_soldiers();
    let least = state.temperament.least_army;
    let has_goods =
        || camp.spare_silver() >= HOARD && !camp.is_saving || arming::surplus(camp) > least;
    let has_staff = camp.stayers().any(|band| band.is_staff() && band.task == Task::Work);
    let is_enough = spare >= least || spare > 0 && (camp.garrison == 0 || has_goods());
    (is_enough || has_staff) && !is_beset(state, camp)
}

/// Sends what a camp can spare to the nearest of some sites. Says whether it is there or on its way.
fn join(state: &mut FactionState, camp: &mut Camp, sites: &[SiteId]) -> bool {
    if sites.contains(&camp.site) {
        return true;
    }
    let army = Expedition::whole(state, camp);
    if army.is_empty() || sites.is_empty() || is_beset(state, camp) {
        return false;
    }
    let reach = state.reach(camp, &army.force, RALLY_RANGE);
    let nearest = sites.iter().filter_map(|&it| Some((reach.distance(it)?, it))).min();
    let route = nearest.and_then(|(_, site)| state.route(camp, &reach, site));
    let route = route.filter(|route| army.can_pay_for(route));
    route.map(|route| army.send(state, camp, &route)).is_some()
}

/// Takes an army that has nothing to do, and no income where it is, to where there is one.
fn fall_back(state: &mut FactionState, camp: &mut Camp, bases: &[(SiteId, i64)]) {
    let army = Expedition::whole(state, camp);
    let is_kept = camp.is_base() && army.funds >= 2 * army.upkeep;
    let is_waiting = camp.bands.iter().any(|band| matches!(band.task, Task::Study(_)));
    if army.is_empty() || is_kept || is_waiting {
        return;
    }
    let reach = state.reach(camp, &army.force, RALLY_RANGE);
    let appeal = |&(id, income): &(SiteId, i64)| {
        Some((100 * income / (reach.distance(id)? + 4), income, id))
    };
    // Wages here may be better than a share of a poor tax.
    let wages = army.upkeep.min(camp.region.most_wages);
    let best = bases.iter().filter_map(appeal).max().filter(|&(_, income, _)| income >= wages);
    let Some(route) = best.and_then(|(.., id)| state.route(camp, &reach, id)) else { return };
    if let Some(army) = Expedition::paid(state, camp, &route) {
        army.send(state, camp, &route);
    }
}
