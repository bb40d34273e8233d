//! A carter with a train of beasts, who fetches the material for a project from another camp.

use super::band::{Role, Task};
use super::camp::Camp;
use super::equipment::{Equipment, Slot};
use super::force::Force;
use super::graph::SiteId;
use super::projects::{self, Source};
use super::state::FactionState;
use super::{arming, market};
use crate::atlantis::rules::ItemId;

/// The most that is fetched at once.
const LOAD: i64 = 20;
/// The movement points that a carter will go for it.
const RANGE: i64 = 8;
/// A faction has one more haul in hand for each so many regions that it holds.
const REGIONS_PER_HAUL: usize = 7;
/// The months of his keep that a carter has with him, beyond those of his journey.
const SPARE_MONTHS: i64 = 2;

#[derive(Clone, Copy)]
struct Haul {
    material: ItemId,
    quarry: SiteId,
    site: SiteId,
    /// What has yet to reach the site.
    lack: i64,
}

/// The beast of burden that a camp can raise, and how many of them each month.
fn pack_animal(camp: &Camp) -> Option<(ItemId, i64)> {
    let rules = camp.rules;
    camp.yields().find(|&(item, _)| {
        Equipment::of(item, rules).is_some_and(|it| it.slot == Slot::Mount)
            && arming::burden(item, rules) < 0
            && projects::harvest(camp, item).is_some()
    })
}

/// Where a camp would get so much of a material.
pub fn source(
    state: &FactionState,
    camp: &Camp,
    camps: &[Camp],
    material: ItemId,
    needs: i64,
) -> Option<Source> {
    let is_haul = |it: &&Camp| it.project.is_some_and(|it| matches!(it.source, Source::Quarry(_)));
    let held = camps.iter().filter(|it| it.garrison > 0).count();
    let is_hauling = camps.iter().filter(is_haul).count() > held / REGIONS_PER_HAUL;
    Source::find(state, camp, material, needs).or_else(|| {
        let reach = (!is_hauling && pack_animal(camp).is_some())
            .then(|| state.reach(camp, &Force::default(), RANGE))?;
        let quarries = camps.iter().filter(|it| it.garrison > 0);
        let near = quarries.filter_map(|it| Some((reach.distance(it.site)?, it)));
        let able = near.filter(|(_, it)| projects::harvest(it, material).is_some());
        able.min_by_key(|it| it.0).map(|(_, quarry)| Source::Quarry(quarry.site))
    })
}

pub fn run(state: &mut FactionState, camps: &mut [Camp]) {
    let haul = |camp: &Camp| {
        let project = camp.project?;
        let Source::Quarry(quarry) = project.source else { return None };
        let lack = project.needs - camp.stock(project.material);
        Some(Haul { material: project.material, quarry, site: camp.site, lack })
    };
    let hauls: Vec<_> = camps.iter().filter_map(haul).collect();
    for haul in hauls {
        let carter = nearest_carter(state, camps, haul);
        if let Some((camp, index)) = carter {
            drive(state, &mut camps[camp], index, haul);
        }
        for camp in camps.iter_mut() {
            if camp.site == haul.site && carter.is_none() {
                hire(state, camp);
            } else if camp.site == haul.quarry {
                quarry(state, camp, haul);
            }
        }
    }
}

/// The places of the camp and the band of the idle carter who is nearest to either end of a haul.
fn nearest_carter(state: &FactionState, camps: &[Camp], haul: Haul) -> Option<(usize, usize)> {
    let reaches = [haul.site, haul.quarry].map(|end| state.graph.flight(end, RANGE));
    let carters = camps.iter().enumerate().flat_map(|(place, camp)| {
        let distance = reaches.iter().filter_map(|reach| reach.distance(camp.site)).min();
        let carters = camp.places_of(Role::Carter).into_iter();
        carters
            .filter(|&it| !camp.bands[it].is_needed)
            .filter_map(move |it| Some((distance?, place, it)))
    });
    carters.min().map(|(_, camp, index)| (camp, index))
}

fn quarry(state: &mut FactionState, camp: &mut Camp, Haul { material, lack, .. }: Haul) {
    camp.kept.add(material, lack);
    if let Some(amount) = projects::harvest(camp, material).filter(|_| camp.stock(material) < lack)
    {
        let _ = projects::gather(state, camp, material, amount.min(LOAD));
    }
}

fn hire(state: &mut FactionState, camp: &mut Camp) {
    let men = market::local_race(camp).filter(|it| 2 * it.price <= state.funds(camp));
    if let Some(men) = men.filter(|_| camp.target.is_none()) {
        market::hire(state, camp, Role::Carter, men, 1);
    }
}

/// He waits at the site for his beasts, and at the quarry for his load.
fn drive(state: &mut FactionState, camp: &mut Camp, index: usize, haul: Haul) {
    let rules = state.rules;
    let Haul { material, quarry, site, .. } = haul;
    camp.bands[index].is_needed = true;
    if !camp.bands[index].stays() {
        return;
    }
    let cargo = camp.bands[index].unit.items.count(material);
    let goal = if camp.site == site {
        let load = (haul.lack - cargo).min(LOAD);
        camp.bands[index].leave_behind(material, cargo);
        (load > 0 && harness(state, camp, index, material, load)).then_some(quarry)
    } else if camp.site == quarry {
        let room = arming::room_for(&camp.bands[index], material, rules);
        let wanted = room.min(haul.lack - cargo);
        (camp.collect(index, material, wanted) >= wanted).then_some(site)
    } else {
        Some(if cargo > 0 { site } else { quarry })
    };

    let reach = state.settling_reach(camp);
    let Some(route) = goal.and_then(|goal| state.route(camp, &reach, goal)) else { return };
    let band = &mut camp.bands[index];
    band.purse = (route.months + SPARE_MONTHS) * band.unit.upkeep(rules);
    band.task = Task::Travel(route);
    state.cover(camp);
}

/// Gets a carter the beasts for a load. Says whether he has all that he will get here.
fn harness(
    state: &mut FactionState,
    camp: &mut Camp,
    index: usize,
    material: ItemId,
    load: i64,
) -> bool {
    let rules = state.rules;
    let Some((beast, amount)) = pack_animal(camp) else { return true };
    let lack = load.saturating_sub(arming::room_for(&camp.bands[index], material, rules)).max(0);
    let each = -arming::burden(beast, rules);
    let wanted = (lack * rules[material].weight + each - 1) / each;
    let is_ready = camp.collect(index, beast, wanted) >= wanted;
    if !is_ready {
        let _ = projects::gather(state, camp, beast, amount.min(LOAD));
    }
    is_ready
}
