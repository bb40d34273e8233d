//! Routes, a month at a time, and the steps that take longer than that.

use std::collections::BTreeMap;

use super::band::{Band, Task};
use super::camp::Camp;
use super::campaign;
use super::force::Force;
use super::graph::{Reach, SiteId};
use super::memory::{Departure, Holder, Memory, Site};
use super::state::{FactionState, SHUN_TURNS};
use crate::atlantis::game::Weather;
use crate::atlantis::orders::Gait;
use crate::atlantis::report::{Note, Report};
use crate::atlantis::rules::Mode;
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::rules::words::Word;

/// The movement points that it is worth spending to go round a danger, and round a shunned site.
const DANGER_DETOUR: i64 = 6;
const SHUNNED_DETOUR: i64 = 1000;
/// The turns for which a sighting of monsters or of an army is heeded.
const FRESH_TURNS: i64 = 3;

/// The hexes within which swimmers look for land.
const SWIMMING_RANGE: i64 = 10;
/// The gateways that factions with numbers in a row take, from the richest.
const GATEWAY_CHOICES: [usize; 8] = [0, 1, 2, 3, 0, 4, 1, 2];

/// One month of a journey.
#[derive(Clone, Debug, PartialEq)]
pub struct MonthsMarch {
    pub gait: Gait,
    /// At least one, unless it goes through the `gateway` with that number.
    pub steps: Vec<Direction>,
    pub gateway: Option<u32>,
    /// The sites of the whole journey, if it is one that could be made faster.
    pub path: Vec<SiteId>,
    /// Where the steps end, and where the journey does.
    pub halt: SiteId,
    pub goal: SiteId,
    /// That the whole journey should take.
    pub months: i64,
    /// Whether it has been at its one step since last month.
    pub is_resumed: bool,
}

impl MonthsMarch {
    /// A month's steps from a site, to no place that is known.
    pub fn of(gait: Gait, steps: Vec<Direction>, from: SiteId) -> Self {
        let path = Vec::new();
        Self {
            gait,
            steps,
            gateway: None,
            path,
            halt: from,
            goal: from,
            months: 1,
            is_resumed: false,
        }
    }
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
        self.graph.reach(camp.site, most, |site| self.detour(site, force))
    }

    /// How far it is worth going for a force to keep out of a site.
    pub fn detour(&self, site: &Site, force: &Force) -> i64 {
        match site.shunned > self.turn {
            true => SHUNNED_DETOUR,
            false => DANGER_DETOUR * i64::from(self.is_dangerous(site, force)),
        }
    }

    /// `None` if the camp is there already, or cannot get there.
    pub fn route(&self, camp: &Camp, reach: &Reach, goal: SiteId) -> Option<MonthsMarch> {
        self.route_along(camp, reach.path(goal), self.rules.speed(Mode::Walk).max(1))
    }

    fn route_along(&self, camp: &Camp, path: Vec<SiteId>, speed: i64) -> Option<MonthsMarch> {
        let goal = *path.last()?;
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
        let route =
            MonthsMarch { path, halt, goal, months, ..MonthsMarch::of(Gait::Move, steps, halt) };
        (!route.steps.is_empty()).then_some(route)
    }
}

/// The weather next door is taken to be the same as here.
pub fn weather_cost(camp: &Camp) -> i64 {
    let is_clear = camp.region.weather.is_none_or(|[_, next]| next == Weather::Clear);
    if is_clear { 1 } else { camp.rules.settings.travel.bad_weather_cost }
}

/// Moves those who have no choice to make: in the Nexus, swimming, or part of the way into a region.
pub fn carry_on(state: &mut FactionState, camps: &mut [Camp], memory: &Memory) {
    for camp in camps {
        if camp.is_in_nexus() {
            leave_nexus(state, camp);
        } else if camp.is_afloat {
            swim_ashore(state, camp);
        } else {
            resume(state, camp, memory);
        }
    }
}

/// Factions with numbers in a row take different exits.
fn leave_nexus(state: &FactionState, camp: &mut Camp) {
    let exits = &camp.region.exits;
    let number = state.report.faction.number as usize;
    let steps = exits.get(number % exits.len().max(1)).map(|exit| exit.direction);
    let gateway = gateway(state, camp).filter(|_| steps.is_none());
    if steps.is_none() && gateway.is_none() {
        return;
    }
    let route =
        MonthsMarch { gateway, ..MonthsMarch::of(Gait::Move, Vec::from_iter(steps), camp.site) };
    for band in &mut camp.bands {
        band.task = Task::Travel(route.clone());
        band.purse = band.unit.upkeep(camp.rules);
    }
}

/// A gateway's name says what land it leads to. Factions take turns among those to the richest.
fn gateway(state: &FactionState, camp: &Camp) -> Option<u32> {
    let rules = state.rules;
    let wealth = |name: &str| {
        let terrain = name.split(' ').find_map(|word| rules.terrains.find(word));
        terrain.map_or(0, |it| rules[it].people * rules[it].wage)
    };
    let gateways = camp.region.structures.iter().filter(|it| it.has_inner_location);
    let mut gateways: Vec<_> = gateways.map(|it| (-wealth(&it.name), it.number)).collect();
    gateways.sort_unstable();
    let place = GATEWAY_CHOICES[state.report.faction.number as usize % GATEWAY_CHOICES.len()];
    gateways.get(place).or(gateways.first()).map(|&(_, number)| number)
}

/// A faction that was taken over may have swimmers at sea.
fn swim_ashore(state: &FactionState, camp: &mut Camp) {
    let graph = &state.graph;
    let reach = graph.voyage(camp.site, Direction::ALL, SWIMMING_RANGE, |_| 0);
    let shores = reach.iter().filter(|&(id, _)| reach.is_shore(id, graph));
    let next = shores.min_by_key(|it| it.1).map(|(id, _)| reach.path(id)[1]);
    let way = graph.around(camp.site).find(|it| next.is_none_or(|next| next == it.1));
    let Some((way, next)) = way else { return };
    for band in camp.bands.iter_mut().filter(|band| band.unit.inside.is_none()) {
        band.task = Task::Travel(MonthsMarch::of(Gait::Move, vec![way], next));
        band.purse = band.silver.max(band.unit.upkeep(state.rules));
    }
}

/// Those who set out together go at a rider's pace, if they all can.
pub fn hasten(state: &FactionState, camps: &mut [Camp]) {
    let rules = state.rules;
    for camp in camps {
        let path_of = |band: &Band| match &band.task {
            Task::Travel(route) if !route.path.is_empty() => Some(route.path.clone()),
            _ => None,
        };
        let mut paces = BTreeMap::new();
        for band in &camp.bands {
            let Some(path) = path_of(band) else { continue };
            let can_ride = band.unit.can(Mode::Ride, rules) && !camp.is_engaged;
            *paces.entry(path).or_insert(true) &= can_ride;
        }
        for index in 0..camp.bands.len() {
            let path = path_of(&camp.bands[index]).filter(|path| paces[path]);
            let route =
                path.and_then(|it| state.route_along(camp, it, rules.speed(Mode::Ride).max(1)));
            let Some(mut route) = route else { continue };
            let is_assault =
                route.halt == route.goal && state.graph[route.goal].holder == Holder::Rival;
            if is_assault && camp.bands[index].fights() && state.sought.contains(&route.goal) {
                route.gait = Gait::Advance;
            }
            camp.bands[index].task = Task::Travel(route);
        }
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
                    band.number().is_some_and(|it| !memory.units.contains(&it))
                        && band.role == departure.role
                        && band.unit.men(rules) == i64::from(departure.men)
                }
            });
        let link = graph.links(camp.site).iter().find(|link| link.0 == departure.way);
        let link = link.filter(|link| graph[link.1].shunned <= state.turn);
        let (Some(band), Some(&(way, halt))) = (band, link) else { continue };
        let goal = graph.find(departure.goal).unwrap_or(halt);
        let route =
            MonthsMarch { goal, is_resumed: true, ..MonthsMarch::of(Gait::Move, vec![way], halt) };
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
        let Task::Travel(route) = &band.task else { continue };
        let Some(&way) = route.steps.first().filter(|_| route.gait != Gait::Sail) else { continue };
        let cost = graph.cost(route.halt) * weather_cost(camp);
        let speed = rules.speed(band.unit.mode(rules).unwrap_or(Mode::Walk));
        // A new unit could be mistaken for another, so it is noted only if it is sure to be slow.
        let months = if route.is_resumed { 2 } else { i64::from(band.is_new()) };
        if cost > months * speed && route.steps.len() == 1 {
            memory.departures.push(Departure {
                from: graph[camp.site].spot,
                unit: band.number(),
                role: band.role,
                men: band.unit.men(rules) as u32,
                way,
                goal: graph[route.goal].spot,
            });
        }
    }
    let has_new = memory.departures.iter().any(|it| it.unit.is_none());
    let bands = camps.iter().flat_map(|camp| &camp.bands).filter(|_| has_new);
    memory.units = bands.filter_map(Band::number).collect();
    let hosts = camps.iter().filter(|camp| camp.is_main_army);
    memory.hosts = hosts.map(|camp| graph[campaign::course(camp).0].spot).collect();
}

/// Shuns the regions whose guards turned our units back.
pub fn learn_from_refusals(report: &Report, memory: &mut Memory, turn: u32) {
    let is_refusal = |note: &&Note| note.text.to_lowercase().contains("forbidden entry");
    let errors =
        report.errors.iter().filter(|it| Gait::words().any(|gait| it.text.starts_with(gait)));
    for note in errors.chain(report.events.iter().filter(is_refusal)) {
        let exits = report.regions.iter().flat_map(|region| &region.exits);
        for exit in exits.filter(|exit| note.text.contains(&exit.place.to_string())) {
            let spot = memory.chart.locate(&exit.place);
            if let Some(site) = memory.site_mut(spot) {
                site.shunned = turn + SHUN_TURNS;
                site.holder = Holder::Rival;
            }
        }
    }
}
