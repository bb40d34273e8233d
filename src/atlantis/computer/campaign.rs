//! What the armies attack, and with how many.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::army::Expedition;
use super::band::Task;
use super::camp::Camp;
use super::force::Force;
use super::graph::{Reach, SiteId};
use super::memory::{Holder, Memory, Site};
use super::sighting;
use super::state::FactionState;
use super::travel::MonthsMarch;
use crate::atlantis::orders::Gait;

/// The movement points that a lesser army will march to raid land with no town.
const RAID_RANGE: i64 = 3;
/// Another player's garrison is taken to grow by this percentage a turn, and no more than this.
const GROWTH_PERCENT: i64 = 6;
const MOST_GROWTH: i64 = 50;
/// An army that would beat this percentage of what caution asks has no need of more men.
const AMPLE_PERCENT: i64 = 180;
/// The armies that set out from one camp in a month.
const MOST_COLUMNS: usize = 4;
/// The main army stays so until another is this many times as strong, or those on their way to it
/// would keep turning.
const INCUMBENCY: i64 = 3;

struct Objective {
    goal: SiteId,
    /// The goal itself, or the port for it.
    march_to: SiteId,
    appeal: i64,
}

/// Names the main army of each land, and sends every army at what it can beat.
pub fn attack(state: &mut FactionState, camps: &mut [Camp], memory: &Memory) {
    let mut order: Vec<_> = camps.iter_mut().filter(|camp| !camp.is_afloat).collect();
    let weight = |camp: &Camp| {
        if memory.hosts.contains(&state.graph[camp.site].spot) { INCUMBENCY } else { 1 }
    };
    order.sort_by_cached_key(|camp| Reverse(weight(camp) * eminence(camp)));
    let mut lands = BTreeSet::new();
    for camp in order {
        camp.is_main_army = lands.insert(state.graph.land(camp.site));
        for _ in 0..MOST_COLUMNS {
            if !strike(state, camp) {
                break;
            }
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
pub fn is_beset(state: &FactionState, camp: &Camp) -> bool {
    let rivals =
        camp.strangers.iter().filter(|it| it.is_soldiery()).map(|it| it.force).sum::<Force>();
    state.is_at_war() && camp.is_guarding() && 4 * rivals.size() > camp.force().size()
}

/// Marches on the best target that the camp can beat and pay the way to. Says whether it did.
fn strike(state: &mut FactionState, camp: &mut Camp) -> bool {
    if camp.spare_soldiers() < state.temperament.least_army || is_beset(state, camp) {
        return false;
    }
    let force = Expedition::whole(state, camp).force;
    let reach = state.reach(camp, &force, state.temperament.campaign_range);
    for Objective { goal, march_to, .. } in objectives(state, camp, &reach) {
        if !would_take(state, &force, goal) {
            continue;
        }
        if march_to == camp.site && march_to != goal {
            answer(state, march_to);
            return false;
        }
        let Some(mut route) = state.route(camp, &reach, march_to) else { continue };
        let site = &state.graph[goal];
        let Some(army) = army_for(state, camp, site, &route) else {
            state.is_saving |= camp.is_main_army && site.town.is_some();
            continue;
        };

        if route.halt == goal && site.holder == Holder::Rival {
            route.gait = Gait::Advance;
        }
        state.sought.insert(goal);
        answer(state, march_to);
        army.send(state, camp, &route);
        return true;
    }
    false
}

/// What a camp's army could go for, by land or by sea, the best first.
fn objectives(state: &FactionState, camp: &Camp, reach: &Reach) -> Vec<Objective> {
    let objective = |goal, march_to, distance: i64| {
        Some(Objective { goal, march_to, appeal: 100 * worth(state, goal)? / (distance + 2) })
    };
    // Lesser armies do more good with the main one than on a long raid.
    let is_fit = |&(id, distance): &(SiteId, i64)| {
        camp.is_main_army || distance <= RAID_RANGE || state.graph[id].town.is_some()
    };
    let by_land =
        reach.iter().filter(is_fit).filter_map(|(id, distance)| objective(id, id, distance));
    let crossings = state.crossings.iter().filter(|it| !it.is_answered);
    let by_sea = crossings
        .filter_map(|it| objective(it.goal, it.port, reach.distance(it.port)? + it.distance / 2));

    let mut all: Vec<_> = by_land.chain(by_sea).collect();
    all.sort_by_key(|it| Reverse(it.appeal));
    all
}

/// A detachment that is ample to take a site, or else all who can be paid, if they would win.
fn army_for(
    state: &FactionState,
    camp: &Camp,
    site: &Site,
    route: &MonthsMarch,
) -> Option<Expedition> {
    let rules = state.rules;
    let (defence, caution) = expected(state, site);
    let is_ample = |army: &Expedition| {
        army.soldiers >= state.garrison_for(site).max(state.temperament.least_army)
            && army.force.beats(&defence, caution * AMPLE_PERCENT / 100, rules)
    };
    let part = Expedition::detachment(state, camp, is_ample).filter(|it| it.can_pay_for(route));
    part.or_else(|| {
        Expedition::paid(state, camp, route).filter(|it| it.force.beats(&defence, caution, rules))
    })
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
