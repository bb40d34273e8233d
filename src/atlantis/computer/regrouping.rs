//! Where the soldiers go who have nothing to attack.

use std::collections::BTreeMap;

use super::army::Expedition;
use super::band::Task;
use super::camp::Camp;
use super::campaign::{course, has_targets, is_beset};
use super::graph::SiteId;
use super::state::FactionState;
use super::{arming, shows};

/// The movement points that men will march to join the main army.
const RALLY_RANGE: i64 = 60;
/// Silver that is worth taking to the main army, however few there are to take it.
pub const HOARD: i64 = 300;

/// Moves the soldiers who are still idle: to a port, to the main army, or to where they are paid.
pub fn regroup(state: &mut FactionState, camps: &mut [Camp]) {
    let bases = camps.iter().filter(|camp| camp.is_base());
    let bases: Vec<_> = bases.map(|camp| (camp.site, camp.tax + shows::takings(camp))).collect();
    let ports: Vec<_> = camps.iter().filter(|camp| camp.is_port).map(|camp| camp.site).collect();
    let mut rallies = BTreeMap::new();
    for camp in camps.iter_mut().filter(|camp| camp.is_main_army) {
        let is_done = state.fleets > 0 && !has_targets(state, camp.site);
        let sites = bases.iter().map(|&(site, _)| site);
        let coast: Vec<_> =
            sites.filter(|&it| is_done && state.graph.is_coast(it, state.rules)).collect();
        if !join(state, camp, &ports) && !join(state, camp, &coast) {
            fall_back(state, camp, &bases);
        }
        rallies.insert(state.graph.land(camp.site), course(camp).1);
    }
    for camp in camps.iter_mut().filter(|camp| !camp.is_afloat) {
        camp.rally = rallies.get(&state.graph.land(camp.site)).copied();
        let musters: Vec<_> = camp.rally.into_iter().chain(ports.iter().copied()).collect();
        if !camp.is_main_army && is_worth_a_march(state, camp) && !join(state, camp, &musters) {
            fall_back(state, camp, &bases);
        }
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
