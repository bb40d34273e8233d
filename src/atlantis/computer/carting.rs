//! A carter with a train of beasts, who fetches the material for a building from another camp.

use super::band::{Role, Task};
use super::camp::Camp;
use super::equipment::{Equipment, Slot};
use super::graph::SiteId;
use super::projects::{self, Source};
use super::state::FactionState;
use super::{arming, market};
use crate::atlantis::rules::ItemId;

/// The most that is fetched at once.
const LOAD: i64 = 20;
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
pub fn pack_animal(camp: &Camp) -> Option<(ItemId, i64)> {
    let rules = camp.rules;
    camp.yields().find(|&(item, _)| {
        Equipment::of(item, rules).is_some_and(|it| it.slot == Slot::Mount)
            && arming::burden(item, rules) < 0
            && projects::harvest(camp, item).is_some()
    })
}

pub fn run(state: &mut FactionState, camps: &mut [Camp]) {
    let haul = |camp: &Camp| {
        let project = camp.project?;
        let Source::Quarry(quarry) = project.source else { return None };
        let lack = project.needs - camp.stock(project.material);
        Some(Haul { material: project.material, quarry, site: camp.site, lack })
    };
    let Some(haul) = camps.iter().find_map(haul) else { return };
    let has_carter = camps.iter().any(|camp| camp.has(Role::Carter));
    for camp in camps {
        if let Some(index) = camp.bands.iter().position(|it| it.role == Role::Carter && it.stays())
        {
            drive(state, camp, index, haul);
        }
        if camp.site == haul.site && !has_carter {
            hire(state, camp);
        }
        if camp.site == haul.quarry && camp.stock(haul.material) < haul.lack {
            let amount = projects::harvest(camp, haul.material).unwrap_or(0).min(LOAD / 2);
            let _ = projects::gather(state, camp, haul.material, amount);
        } else if camp.site == haul.quarry {
            camp.kept.add(haul.material, haul.lack);
        }
    }
}

fn hire(state: &mut FactionState, camp: &mut Camp) {
    let men = market::local_race(camp).filter(|it| 2 * it.price <= state.funds(camp));
    if let Some(men) = men.filter(|_| camp.quarry.is_none()) {
        market::hire(state, camp, Role::Carter, men, 1);
    }
}

/// He waits at the site for his beasts, and at the quarry for his load.
fn drive(state: &mut FactionState, camp: &mut Camp, index: usize, haul: Haul) {
    let rules = state.rules;
    let Haul { material, quarry, site, .. } = haul;
    camp.bands[index].is_needed = true;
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
