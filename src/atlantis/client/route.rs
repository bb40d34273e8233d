//! The quickest way that a unit knows to a place.

use std::collections::HashMap;

use pathfinding::prelude::{build_path, dijkstra_partial};

use super::{Member, Spot, TurnPlanner, UnitOrders, UnitRef};
use crate::atlantis::game::{Flag, Structure, Unit, Weather};
use crate::atlantis::orders::{Gait, Month};
use crate::atlantis::report::{Sailing, Seen, StructureReport};
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Mode, Rules};

/// The movement points that a hex is taken to cost until it has been seen.
const UNSEEN_COST: i64 = 3;
/// A search gives up after this many hexes.
const MOST_SEARCHED: usize = 4000;

pub struct Route {
    pub ways: Vec<Direction>,
    pub path: Vec<Spot>,
    pub months: i64,
    /// It crosses hexes that have not been seen, which may be water.
    pub is_blind: bool,
}

impl Route {
    pub fn order(&self, gait: Gait) -> String {
        self.ways.iter().fold(gait.word().to_owned(), |line, way| line + " " + way.word())
    }

    pub fn duration(&self) -> String {
        if self.months <= 1 {
            "this month".into()
        } else {
            format!("in about {} months", self.months)
        }
    }
}

/// A report gives the figures of a fleet only to those aboard, but they follow from its ships.
fn seen_from_the_quay(structure: &StructureReport, rules: &Rules) -> Option<Sailing> {
    let ships = structure.ships.iter().map(|it| (it.name.as_str(), it.count));
    let ships = ships.chain([(structure.kind.as_str(), 1)]);
    let ships = ships.filter_map(|(name, count)| Some((rules.item(name)?, count)));
    let ships = ships.filter(|&(item, _)| rules[item].ship.is_some()).collect();
    let hull =
        Some(Structure { ships, ..Structure::default() }).filter(|it| !it.ships.is_empty())?;
    let fleet = hull.fleet(rules);
    let aboard = structure.units.iter();
    let load = aboard.map(|it| it.unit.to_unit(rules).weight(rules)).fold(0, i64::saturating_add);
    Some(Sailing {
        load,
        capacity: fleet.capacity,
        sailors: 0,
        crew: fleet.crew,
        speed: fleet.speed,
    })
}

impl TurnPlanner {
    /// The fleet that a unit is aboard, as it will be when it sails.
    pub fn fleet(&self, member: &Member) -> Option<Sailing> {
        let rules = &*self.rules;
        let structures = &self.chart.region(member.spot)?.structures;
        let structure = structures.iter().find(|it| Some(it.number) == member.inside)?;
        let mut fleet = structure.sailing.or_else(|| seen_from_the_quay(structure, rules))?;
        // A report gives no speed for a fleet that had no crew.
        if fleet.speed == 0 {
            fleet.speed = seen_from_the_quay(structure, rules).map_or(0, |it| it.speed);
        }
        let mut count = |unit: &Unit, sign: i64| {
            fleet.load = fleet.load.saturating_add(sign * unit.weight(rules));
            fleet.sailors = fleet.sailors.saturating_add(sign * unit.sailors(rules));
        };
        for other in self.plan.at(member.spot) {
            let is_it = |seen: &Seen| UnitRef::old(seen.unit.number) == other.who;
            if structure.units.iter().any(is_it) {
                count(&other.before, -1);
            }
            if other.inside == member.inside && (!other.walks() || other.who == member.who) {
                count(&other.after, 1);
            }
        }
        Some(fleet)
    }

    /// The levels of sailing aboard a unit's fleet that have other work this month.
    pub(super) fn idle_sailors(&self, member: &Member) -> i64 {
        let aboard = self.plan.at(member.spot).filter(|it| it.inside == member.inside);
        let idle = aboard.filter(|it| !matches!(it.month, Some(Month::Travel(..))));
        idle.map(|it| it.after.sailors(&self.rules)).fold(0, i64::saturating_add)
    }

    /// Whether it is at sea, and cannot swim.
    pub(super) fn is_confined_aboard(&self, member: &Member) -> bool {
        self.chart.hexes[&member.spot].is_water(&self.rules) && !self.swims(member)
    }

    /// Whether it could set out by itself from where it is.
    pub fn can_set_out(&self, member: &Member) -> bool {
        !self.is_confined_aboard(member) || member.can(Mode::Fly, &self.rules)
    }

    /// Whoever of ours owns the fleet that a unit is aboard, and so sets its course.
    pub fn skipper(&self, member: &Member) -> Option<&Member> {
        let structures = &self.chart.region(member.spot)?.structures;
        let aboard = &structures.iter().find(|it| Some(it.number) == member.inside)?.units;
        let mut ours = self.plan.at(member.spot).filter(|it| it.inside == member.inside);
        let is_staying = |seen: &&Seen| {
            self.plan
                .member(UnitRef::old(seen.unit.number))
                .is_none_or(|it| it.inside == member.inside)
        };
        match aboard.iter().find(is_staying) {
            Some(owner) => self.plan.member(UnitRef::old(owner.unit.number)),
            None => ours.next(),
        }
    }

    /// Gives a course to the fleet's owner, and calls `who` and every idle sailor aboard to crew.
    pub fn set_sail(&mut self, who: UnitRef, course: String) {
        let Some(member) = self.plan.member(who) else { return };
        let skipper = self.skipper(member).map_or(who, |it| it.who);
        let aboard = self.plan.at(member.spot).filter(|it| it.inside == member.inside);
        let is_called =
            |it: &&Member| it.who == who || it.month.is_none() && it.after.sailors(&self.rules) > 0;
        let crew = aboard.filter(is_called).map(|it| it.who).filter(|&it| it != skipper);
        let mut orders_by_unit: Vec<_> = crew.map(|it| UnitOrders::new(it, ["@SAIL"])).collect();
        orders_by_unit.push(UnitOrders::new(skipper, [course]));
        for unit_orders in &orders_by_unit {
            self.perform(unit_orders);
        }
    }

    pub fn route(&self, member: &Member, gait: Gait, to: Spot) -> Option<Route> {
        self.nearest(member, gait, true, |spot| spot == to)
    }

    /// The way to the nearest other hex that `is_wanted`.
    pub fn nearest(
        &self,
        member: &Member,
        gait: Gait,
        may_guess: bool,
        is_wanted: impl Fn(Spot) -> bool,
    ) -> Option<Route> {
        let mode = member.mode(&self.rules).unwrap_or(Mode::Walk);
        let steps = |&from: &Spot| {
            let next = Direction::ALL.iter().filter_map(move |&way| self.chart.step(from, way));
            next.filter(move |to| may_guess || self.chart.hexes.contains_key(to))
                .filter_map(move |to| Some((to, self.cost(member, gait, mode, from, to)?)))
        };
        let mut searched = 0;
        let (parents, end): (HashMap<_, _>, _) = dijkstra_partial(&member.spot, steps, |&spot| {
            searched += 1;
            searched > MOST_SEARCHED || spot != member.spot && is_wanted(spot)
        });
        let end = end.filter(|&end| is_wanted(end))?;
        let path = build_path(&end, &parents);
        let way = |pair: &[Spot]| {
            Direction::ALL.iter().copied().find(|&it| self.chart.step(pair[0], it) == Some(pair[1]))
        };
        let speed = match self.fleet(member).filter(|_| gait == Gait::Sail) {
            Some(fleet) => fleet.speed.max(1),
            None => member.after.speed(mode, &self.rules).max(1),
        };
        Some(Route {
            ways: path.windows(2).filter_map(way).collect(),
            months: (parents.get(&end)?.1 + speed - 1) / speed,
            is_blind: path.iter().any(|spot| !self.chart.hexes.contains_key(spot)),
            path: path[1..].to_vec(),
        })
    }

    /// The movement points for one step, if the unit can take it.
    fn cost(&self, member: &Member, gait: Gait, mode: Mode, from: Spot, to: Spot) -> Option<i64> {
        let rules = &*self.rules;
        let is_dry = |spot| self.chart.hexes.get(&spot).is_some_and(|it| !it.is_water(rules));
        let Some(known) = self.chart.hexes.get(&to) else {
            // What lies behind a coast is most likely more land.
            return (gait != Gait::Sail || !is_dry(from)).then_some(UNSEEN_COST);
        };
        let points = match gait {
            _ if self.chart.is_nexus(from) => return Some(1),
            Gait::Sail if is_dry(from) && is_dry(to) => return None,
            Gait::Sail
                if is_dry(from)
                    && from != member.spot
                    && rules.settings.travel.prevent_sail_through =>
            {
                return None;
            }
            Gait::Sail => 1,
            _ if !is_dry(to) && !self.swims(member) => return None,
            _ if mode == Mode::Fly => 1,
            _ => known.terrain(rules).map_or(UNSEEN_COST, |terrain| terrain.move_cost),
        };
        // The weather where the unit stands is the best guess at the weather on its way.
        let weather = self.chart.region(member.spot).and_then(|region| region.weather);
        let is_bad = weather.is_some_and(|[_, next]| next != Weather::Clear);
        Some(points * if is_bad { rules.settings.travel.bad_weather_cost } else { 1 })
    }

    pub(super) fn swims(&self, member: &Member) -> bool {
        member.can(Mode::Swim, &self.rules) && !member.after.is(Flag::NoCross)
    }
}
