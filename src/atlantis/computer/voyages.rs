//! Fleets at sea: they look for land that the faction cannot walk to, and their crews settle it.

use super::band::{Role, Task};
use super::camp::Camp;
use super::graph::SiteId;
use super::holdings;
use super::state::FactionState;
use super::travel::{self, MonthsMarch};
use crate::atlantis::orders::Gait;
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::rules::words::Word;

/// A crew with no more than so many months of upkeep makes for the nearest land, whatever it is.
const LAST_MONTHS: i64 = 2;
/// What unknown water and poor land are worth, as so much tax.
const LURE_OF_THE_SEA: i64 = 40;
const BARREN: i64 = 1;
/// The hexes within which a fleet looks for a goal.
const RANGE: i64 = 16;

/// Sets a course for each fleet that is at sea, and lands the crews that have arrived.
pub fn steer(state: &mut FactionState, camps: &mut [Camp]) {
    for camp in camps {
        let is_afloat = state.rules[state.graph[camp.site].terrain].water;
        for index in 0..camp.bands.len() {
            if is_afloat {
                sail_on(state, camp, index);
            } else if camp.bands[index].role == Role::Voyager {
                disband(state, camp, index);
            }
        }
    }
}

/// Makes soldiers of a crew.
pub fn disband(state: &FactionState, camp: &mut Camp, index: usize) {
    let is_aboard = camp.fleet_owned_by(index).is_some();
    let band = &mut camp.bands[index];
    band.role = Role::Soldier;
    band.lines.extend(is_aboard.then(|| "LEAVE".into()));
    band.forget_all_but(state.rules.known.combat, state.rules);
}

/// A faction that was taken over may have any number of units aboard.
fn sail_on(state: &FactionState, camp: &mut Camp, owner: usize) {
    let Some(fleet) = camp.fleet_owned_by(owner) else { return };
    let rules = state.rules;
    let band = &camp.bands[owner];
    let is_laden = fleet.sailing.is_none_or(|it| it.load > it.capacity);
    if is_laden && band.role == Role::Voyager {
        return camp.bands[owner].drop_cargo(rules);
    }
    let purse = if band.role == Role::Voyager { band.silver } else { 0 };
    let Some(route) = course(state, camp, owner, purse).filter(|_| !is_laden) else { return };
    for band in &mut camp.bands {
        let place = fleet.units.iter().position(|it| Some(it.unit.number) == band.number());
        if place.is_some_and(|place| place == 0 || band.unit.sailors(rules) > 0) {
            band.task = Task::Travel(route.clone());
            band.purse = band.silver.max(band.unit.upkeep(rules));
        }
    }
}

/// This month's way for the fleet that a band owns, if it can sail and has anywhere to go.
pub fn course(state: &FactionState, camp: &Camp, owner: usize, purse: i64) -> Option<MonthsMarch> {
    let graph = &state.graph;
    let rules = state.rules;
    let fleet = camp.fleet_owned_by(owner).filter(|it| it.units.iter().all(|it| it.is_own))?;
    let speed =
        fleet.sailing.filter(|it| it.sailors >= it.crew)?.speed / travel::weather_cost(camp);
    let is_spent = purse <= LAST_MONTHS * camp.bands[owner].unit.upkeep(rules);
    let is_afloat = rules[graph[camp.site].terrain].water;
    let homes = graph.landmasses(state.footholds.iter().copied());
    let is_home = |id| homes.iter().any(|land| land.contains(&id));
    let worth = |id: SiteId| match &graph[id] {
        site if site.shunned > state.turn => 0,
        site if rules[site.terrain].water => match site.seen {
            None => LURE_OF_THE_SEA + offing(state, id),
            Some(_) => 0,
        },
        _ if is_spent && is_afloat => i64::from(u32::MAX),
        site if !is_home(id) && holdings::is_free(state, id) => site.tax.into(),
        _ => BARREN * i64::from(is_afloat),
    };
    let reach = graph.voyage(camp.site, RANGE, rules);
    let goals = reach.iter().map(|(id, distance)| (id, worth(id), distance));
    let goals = goals.filter(|&(id, worth, _)| id != camp.site && worth > 0);
    let (goal, ..) = goals.max_by_key(|&(_, worth, distance)| 100 * worth / (distance + 2))?;

    let path = reach.path(goal);
    let way = |leg: &[SiteId]| graph.around(leg[0]).find(|it| it.1 == leg[1]).map(|it| it.0);
    let mut steps: Vec<_> = path.windows(2).map(way).collect::<Option<_>>()?;
    if rules[graph[goal].terrain].water {
        steps.extend(blind_step(state, goal, *steps.last()?));
    }
    steps.truncate(speed.max(1) as usize);
    let halt = path[steps.len().min(path.len() - 1)];
    let is_open = camp.region.exits.iter().any(|exit| exit.direction == steps[0]);
    is_open.then_some(MonthsMarch {
        gait: Gait::Sail,
        steps,
        halt,
        goal,
        months: 1,
        is_resumed: false,
    })
}

/// Water with much that is unknown round it draws a fleet away from the coast that it knows.
fn offing(state: &FactionState, id: SiteId) -> i64 {
    let unknown = Direction::ALL.iter().filter(|&&way| state.graph.is_beyond(id, way));
    LURE_OF_THE_SEA / 4 * unknown.count() as i64
}

/// One step past what is known is safe, whether it ends on land or water. Two might run aground.
fn blind_step(state: &FactionState, from: SiteId, heading: Direction) -> Option<Direction> {
    let mut ways = [0, 1, -1].into_iter().map(|sixths| heading.turned(sixths));
    ways.find(|&way| state.graph.is_beyond(from, way))
}
