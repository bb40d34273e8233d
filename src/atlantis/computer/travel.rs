//! Routes, a month at a time, and the steps that take longer than that.

use super::band::Task;
use super::camp::Camp;
use super::force::Force;
use super::graph::{Reach, SiteId};
use super::memory::{Departure, Holder, Memory, Site};
use super::state::{FactionState, SHUN_TURNS};
use crate::atlantis::game::Weather;
use crate::atlantis::orders::Gait;
use crate::atlantis::report::Report;
use crate::atlantis::rules::Mode;
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::rules::words::Word;

/// The movement points that it is worth spending to go round a danger, and round a shunned site.
const DANGER_DETOUR: i64 = 6;
const SHUNNED_DETOUR: i64 = 1000;
/// The turns for which a sighting of monsters or of an army is heeded.
const FRESH_TURNS: i64 = 3;

/// One month of a journey.
#[derive(Clone, Debug, PartialEq)]
pub struct MonthsMarch {
    pub gait: Gait,
    /// At least one.
    pub steps: Vec<Direction>,
    /// Where the steps end, and where the journey does.
    pub halt: SiteId,
    pub goal: SiteId,
    /// That the whole journey should take.
    pub months: i64,
    /// Whether it has been at its one step since last month.
    pub is_resumed: bool,
}

impl FactionState<'_> {
    /// Whether a force that stopped at a site might be attacked and beaten there.
    pub fn is_dangerous(&self, site: &Site, force: &Force) -> bool {
        let fears = |foe: &Force| !foe.is_none() && !force.beats(foe, 100, self.rules);
        let has_rivals = self.is_at_war() && site.holder != Holder::TownGuard;
        let is_fresh = site.age(self.turn).is_some_and(|age| age <= FRESH_TURNS);
        is_fresh && fears(&site.prowlers)
            || has_rivals && (is_fresh || site.holder == Holder::Rival) && fears(&site.defence)
    }

    /// Whether a camp is likely to get through the month without losing men and silver in battle.
    pub fn is_safe(&self, camp: &Camp) -> bool {
        !self.is_dangerous(&self.graph[camp.site], &camp.force())
    }

    /// Where a force can go from a camp within `most` points, keeping out of harm's way.
    pub fn reach(&self, camp: &Camp, force: &Force, most: i64) -> Reach {
        self.graph.reach(camp.site, most, |site| match site.shunned > self.turn {
            true => SHUNNED_DETOUR,
            false => DANGER_DETOUR * i64::from(self.is_dangerous(site, force)),
        })
    }

    /// `None` if the camp is there already, or cannot get there.
    pub fn route(&self, camp: &Camp, reach: &Reach, goal: SiteId) -> Option<MonthsMarch> {
        let path = reach.path(goal);
        let speed = self.rules.speed(Mode::Walk).max(1);
        let mut steps = Vec::new();
        let mut halt = camp.site;
        let mut points = 0;
        for &next in &path[1..] {
            // Only this month's weather is known.
            points += self.graph.cost(next) * if points < speed { weather_cost(camp) } else { 1 };
            if steps.is_empty() || points <= speed {
                steps.push(self.graph.links(halt).iter().find(|link| link.1 == next)?.0);
                halt = next;
            }
        }
        let months = (points + speed - 1) / speed;
        let route = MonthsMarch { gait: Gait::Move, steps, halt, goal, months, is_resumed: false };
        (!route.steps.is_empty()).then_some(route)
    }
}

/// The weather next door is taken to be the same as here.
pub fn weather_cost(camp: &Camp) -> i64 {
    let is_clear = camp.region.weather.is_none_or(|[_, next]| next == Weather::Clear);
    if is_clear { 1 } else { camp.rules.settings.travel.bad_weather_cost }
}

/// Moves those who have no choice to make: in the Nexus, or part of the way into a region.
pub fn carry_on(state: &mut FactionState, camps: &mut [Camp], memory: &mut Memory) {
    for camp in camps {
        let terrain = state.graph[camp.site].terrain;
        if terrain == state.rules.known.nexus {
            leave_nexus(state, camp);
        } else {
            resume(state, camp, memory);
        }
    }
}

/// Factions with numbers in a row take different exits.
fn leave_nexus(state: &FactionState, camp: &mut Camp) {
    let exits = &camp.region.exits;
    let Some(exit) = exits.get(state.report.faction.number as usize % exits.len().max(1)) else {
        return;
    };
    let steps = vec![exit.direction];
    let halt = camp.site;
    let goal = camp.site;
    let route = MonthsMarch { gait: Gait::Move, steps, halt, goal, months: 1, is_resumed: false };
    for band in &mut camp.bands {
        band.task = Task::Travel(route.clone());
        band.purse = band.unit.upkeep(camp.rules);
    }
}

/// A unit keeps its movement points only if it goes on the same way.
fn resume(state: &mut FactionState, camp: &mut Camp, memory: &Memory) {
    let graph = &state.graph;
    let rules = state.rules;
    for departure in memory.departures.iter().filter(|it| it.from == graph[camp.site].spot) {
        let band =
            camp.bands.iter_mut().filter(|band| band.stays()).find(|band| match departure.unit {
                Some(_) => band.number() == departure.unit,
                None => {
                    band.number() > Some(memory.last_unit)
                        && band.role == departure.role
                        && band.unit.men(rules) == i64::from(departure.men)
                }
            });
        let link = graph.links(camp.site).iter().find(|link| link.0 == departure.way);
        let link = link.filter(|link| graph[link.1].shunned <= state.turn);
        let (Some(band), Some(&(way, halt))) = (band, link) else { continue };
        let goal = graph.find(departure.goal).unwrap_or(halt);
        let route = MonthsMarch {
            gait: Gait::Move,
            steps: vec![way],
            halt,
            goal,
            months: 1,
            is_resumed: true,
        };
        band.task = Task::Travel(route);
        band.purse = band.silver.max(band.unit.upkeep(rules));
        state.sought.extend(band.fights().then_some(goal));
    }
}

/// Notes who sets out, to know next month who has not got there.
pub fn note(state: &FactionState, camps: &[Camp], memory: &mut Memory) {
    let graph = &state.graph;
    let rules = state.rules;
    memory.departures.clear();
    for (camp, band) in camps.iter().flat_map(|camp| camp.bands.iter().map(move |it| (camp, it))) {
        memory.last_unit = memory.last_unit.max(band.number().unwrap_or(0));
        let Task::Travel(route) = &band.task else { continue };
        let cost = graph.cost(route.halt) * weather_cost(camp);
        let speed = rules.speed(Mode::Walk);
        // A new unit could be mistaken for another, so it is noted only if it is sure to be slow.
        let months = if route.is_resumed { 2 } else { i64::from(band.is_new()) };
        if cost > months * speed {
            memory.departures.push(Departure {
                from: graph[camp.site].spot,
                unit: band.number(),
                role: band.role,
                men: band.unit.men(rules) as u32,
                way: route.steps[0],
                goal: graph[route.goal].spot,
            });
        }
    }
}

/// Shuns the regions whose guards turned our units back.
pub fn learn_from_refusals(report: &Report, memory: &mut Memory, turn: u32) {
    let refusals =
        report.errors.iter().filter(|error| Gait::words().any(|it| error.text.starts_with(it)));
    for error in refusals {
        let exits = report.regions.iter().flat_map(|region| &region.exits);
        for exit in exits.filter(|exit| error.text.contains(&exit.place.to_string())) {
            let spot = memory.chart.locate(&exit.place);
            if let Some(site) = memory.site_mut(spot) {
                site.shunned = turn + SHUN_TURNS;
                site.holder = Holder::Rival;
            }
        }
    }
}
