//! The quickest way that a unit knows to a place.

use std::collections::HashMap;

use pathfinding::prelude::{build_path, dijkstra_partial};

use super::{Deed, Desk, Member, Spot, Who};
use crate::atlantis::game::{Flag, Weather};
use crate::atlantis::geography::Direction;
use crate::atlantis::orders::Gait;
use crate::atlantis::report::{Sailing, Seen};
use crate::atlantis::rules::Mode;
use crate::atlantis::words::Word;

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

impl Desk {
    /// The fleet that a unit is aboard.
    pub fn fleet(&self, member: &Member) -> Option<Sailing> {
        let structures = &self.chart.region(member.spot)?.structures;
        structures.iter().find(|it| Some(it.number) == member.inside)?.sailing
    }

    /// Whoever of ours owns the fleet that a unit is aboard, and so sets its course.
    pub fn skipper(&self, member: &Member) -> Option<&Member> {
        let structures = &self.chart.region(member.spot)?.structures;
        let aboard = &structures.iter().find(|it| Some(it.number) == member.inside)?.units;
        let mut ours = self.plan.at(member.spot).filter(|it| it.inside == member.inside);
        let is_staying = |seen: &&Seen| {
            self.plan.member(Who::old(seen.unit.number)).is_none_or(|it| it.inside == member.inside)
        };
        match aboard.iter().find(is_staying) {
            Some(owner) => self.plan.member(Who::old(owner.unit.number)),
            None => ours.next(),
        }
    }

    /// Gives a course to the fleet's owner, and calls `who` and every idle sailor aboard to crew.
    pub fn set_sail(&mut self, who: Who, course: String) {
        let Some(member) = self.plan.member(who) else { return };
        let skipper = self.skipper(member).map_or(who, |it| it.who);
        let aboard = self.plan.at(member.spot).filter(|it| it.inside == member.inside);
        let is_called =
            |it: &&Member| it.who == who || it.month.is_none() && it.after.sailors(&self.rules) > 0;
        let crew = aboard.filter(is_called).map(|it| it.who).filter(|&it| it != skipper);
        let mut deeds: Vec<_> = crew.map(|it| Deed::new(it, ["@SAIL"])).collect();
        deeds.push(Deed::new(skipper, [course]));
        for deed in &deeds {
            self.perform(deed);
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
        let mode = member.after.mode(&self.rules).unwrap_or(Mode::Walk);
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
            None => self.rules.speed(mode),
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
        let Some(known) = self.chart.hexes.get(&to) else { return Some(UNSEEN_COST) };
        let is_dry = |spot| self.chart.hexes.get(&spot).is_some_and(|it| !it.is_water(rules));
        let points = match gait {
            _ if self.chart.is_nexus(from) => return Some(1),
            Gait::Sail if is_dry(from) && is_dry(to) => return None,
            Gait::Sail => 1,
            _ if !is_dry(to) && !self.swims(member) => return None,
            _ if mode == Mode::Fly => 1,
            _ => known.terrain(rules).map_or(UNSEEN_COST, |terrain| terrain.move_cost),
        };
        // The weather where the unit stands is the best guess at the weather on its way.
        let weather = self.chart.region(member.spot).and_then(|region| region.weather);
        let is_bad = weather.is_some_and(|[_, next]| next != Weather::Clear);
        Some(points * if is_bad { rules.settings.bad_weather_cost } else { 1 })
    }

    pub(super) fn swims(&self, member: &Member) -> bool {
        member.after.can(Mode::Swim, &self.rules) && !member.after.is(Flag::NoCross)
    }
}
