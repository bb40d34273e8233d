//! A fleet's course for the month.

use super::camp::Camp;
use super::campaign;
use super::fleets::Fleet;
use super::force::Force;
use super::graph::{Reach, SiteId};
use super::memory::Passage;
use super::state::FactionState;
use super::travel::{self, MonthsMarch};
use crate::atlantis::chart::Spot;
use crate::atlantis::orders::Gait;
use crate::atlantis::rules::Rules;
use crate::atlantis::rules::geography::{Direction, hexes_between};
use crate::atlantis::rules::words::Word;

/// The hexes within which a fleet looks for a goal.
const RANGE: i64 = 24;
/// What unknown water is worth, and each unknown hex beyond it.
const LURE_OF_THE_SEA: i64 = 4;
/// The months for which a fleet waits in port.
const PATIENCE: u8 = 8;

pub struct Helm {
    pub fleet: Fleet,
    site: SiteId,
    /// What is to be remembered of the fleet next month.
    pub passage: Passage,
    /// The ways in which it can set out.
    exits: Vec<Direction>,
}

impl Helm {
    pub fn take(state: &FactionState, camp: &Camp, fleet: Fleet, passages: &[Passage]) -> Self {
        let last = passages.iter().find(|it| it.fleet == fleet.number);
        let mut passage =
            last.copied().unwrap_or(Passage { fleet: fleet.number, ..Passage::default() });
        let graph = &state.graph;
        let ways = graph.around(camp.site).filter(|&(_, id)| camp.is_afloat || graph.is_wet(id));
        let mut exits: Vec<_> = ways.map(|(way, _)| way).collect();
        exits.retain(|&way| camp.region.exits.iter().any(|exit| exit.direction == way));

        passage.waited = passage.waited.wrapping_add(1);
        let refused = passage.set_out.take().filter(|&(from, _)| from == graph[camp.site].spot);
        if let Some((_, way)) = refused {
            passage.goal = None;
            exits.retain(|&it| it != way || !camp.is_afloat);
            // It must have come in by some other side.
            let sides = exits.iter().copied().filter(|&it| it != way);
            passage.came_by = sides.min_by_key(|&it| (1..6).find(|&turn| way.turned(turn) == it));
        }
        if let Some(side) = passage.came_by.filter(|_| !camp.is_afloat) {
            exits = on_the_same_shore(exits, side, state.rules);
        }
        Self { fleet, site: camp.site, passage, exits }
    }

    /// Whether it would wait for an army. Now and then it gives up, lest it wait for ever.
    pub fn is_patient(&self) -> bool {
        self.passage.waited % (PATIENCE + 2) < PATIENCE
    }

    /// Where it was bound last month.
    pub fn goal(&self, state: &FactionState) -> Option<SiteId> {
        self.passage.goal.and_then(|spot| state.graph.find(spot))
    }

    /// The water that it can sail to, and the land that a force could walk to from there.
    pub fn reach(&self, state: &FactionState, force: &Force) -> Reach {
        state.graph.voyage(self.site, &self.exits, RANGE, |site| state.detour(site, force))
    }

    /// It ends where the way to the goal comes ashore.
    pub fn course(
        &self,
        state: &FactionState,
        camp: &Camp,
        reach: &Reach,
        goal: SiteId,
    ) -> Option<MonthsMarch> {
        let graph = &state.graph;
        let mut path = reach.path(goal);
        let landing = path.iter().skip(1).position(|&id| !graph.is_wet(id));
        let inland = path.split_off(landing.map_or(path.len(), |index| index + 2));
        let way = |leg: &[SiteId]| graph.around(leg[0]).find(|it| it.1 == leg[1]).map(|it| it.0);
        let mut steps: Vec<_> = path.windows(2).map(way).collect::<Option<_>>()?;
        let heading = *steps.last()?;
        if graph.is_wet(goal) {
            steps.extend(blind_step(state, goal, heading));
        }

        let speed = (self.fleet.speed / travel::weather_cost(camp)).max(1);
        let march = inland.iter().map(|&id| graph.cost(id)).sum::<i64>();
        let months = (steps.len() as i64 + speed - 1) / speed + (march + 1) / 2;
        steps.truncate(speed as usize);
        let halt = path[steps.len().min(path.len() - 1)];
        Some(MonthsMarch { halt, goal, months, ..MonthsMarch::of(Gait::Sail, steps, self.site) })
    }

    /// Water with much that is unknown round it draws a fleet away from the coast that it knows, and so
    /// does a known enemy to whom it knows no way.
    pub fn course_into_the_unknown(
        &self,
        state: &FactionState,
        camp: &Camp,
        reach: &Reach,
    ) -> Option<MonthsMarch> {
        let graph = &state.graph;
        let is_beacon = |id| {
            reach.distance(id).is_none()
                && graph.land(id) != graph.land(self.site)
                && campaign::worth(state, id).is_some()
        };
        let beacons: Vec<_> =
            graph.iter().filter(|&(id, site)| !site.is_start && is_beacon(id)).collect();
        let lure = |&(id, distance): &(SiteId, i64)| {
            let onward =
                beacons.iter().filter_map(|(_, site)| hexes_apart(graph[id].spot, site.spot));
            let distance = distance + 2 * onward.min().unwrap_or(0).min(RANGE / 2);
            let unknown = Direction::ALL.iter().filter(|&&way| graph.is_beyond(id, way));
            1000 * (LURE_OF_THE_SEA + unknown.count() as i64) / (distance + 2)
        };
        let waters = reach.iter().filter(|&(id, _)| is_uncharted(state, id));
        self.course(state, camp, reach, waters.max_by_key(lure)?.0)
    }

    /// Notes the course that the fleet has been given.
    pub fn hold(&mut self, state: &FactionState, route: &MonthsMarch, goal: Option<SiteId>) {
        let graph = &state.graph;
        self.passage.waited = 0;
        self.passage.goal = goal.map(|id| graph[id].spot);
        self.passage.set_out = route.steps.first().map(|&way| (graph[self.site].spot, way));
        self.passage.came_by = route.steps.last().map(|way| way.opposite());
    }
}

/// Those of a port's `exits` that a fleet can leave by, when it came in by one `side`.
fn on_the_same_shore(exits: Vec<Direction>, side: Direction, rules: &Rules) -> Vec<Direction> {
    let travel = &rules.settings.travel;
    if !travel.prevent_sail_through || travel.allow_trivial_portage {
        return exits;
    }
    let sea = |turn: i32| {
        let round = (0..=travel.sail_through_sides).map(move |it| side.turned(turn * it as i32));
        round.take_while(|way| exits.contains(way))
    };
    sea(1).chain(sea(-1)).collect()
}

/// It leaves out the way round the world. `None` between two levels.
fn hexes_apart(from: Spot, to: Spot) -> Option<i64> {
    (from.level == to.level).then(|| hexes_between((from.x, from.y), (to.x, to.y), 0))
}

/// Whether a site is water beyond which something is unknown.
pub fn is_uncharted(state: &FactionState, id: SiteId) -> bool {
    let graph = &state.graph;
    graph.is_wet(id)
        && graph[id].seen.is_none()
        && Direction::ALL.iter().any(|&way| graph.is_beyond(id, way))
}

/// One step past what is known is safe, whether it ends on land or water. Two might run aground.
fn blind_step(state: &FactionState, from: SiteId, heading: Direction) -> Option<Direction> {
    let mut ways = [0, 1, -1].into_iter().map(|sixths| heading.turned(sixths));
    ways.find(|&way| state.graph.is_beyond(from, way))
}
