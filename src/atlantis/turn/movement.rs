//! Movement, phase by phase. In each, units go in and out of structures, fleets sail, units march,
//! and then there are battles.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Turn, attacks, factions, marching, sailing, ships};
use crate::atlantis::game::{Attitude, Flag, Game, Unit, UnitId, Weather};
use crate::atlantis::orders::{Gait, Month, Step};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::geography::{Direction, RegionId};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Mode, Passive, SkillId};

pub struct Journey {
    pub gait: Gait,
    pub steps: VecDeque<Step>,
    /// Gained and not yet spent, in parts of a point: there are as many to a point as there are phases.
    parts: i64,
    phases: i64,
    /// Last month's points toward the first step.
    saved: i64,
    has_moved: bool,
}

/// The journeys that are not over. [`travellers`] puts them in order.
pub type Journeys = FxHashMap<UnitId, Journey>;

pub fn run(turn: &mut Turn) {
    let mut journeys = set_out(turn);
    for _ in 0..turn.rules.settings.travel.movement_phases {
        marching::pass_doors(turn, &mut journeys);
        let mut arrivals = sailing::run(turn, &mut journeys);
        arrivals.extend(marching::run(turn, &mut journeys));
        attacks::after_moves(turn, &arrivals);
    }
    marching::pass_doors(turn, &mut journeys);
    for id in travellers(turn, &journeys, &|_| true).concat() {
        journeys.remove(&id).into_iter().for_each(|journey| queue_remainder(turn, id, journey));
    }
    ships::sink_derelicts(turn);
    drown(turn);
}

fn set_out(turn: &mut Turn) -> Journeys {
    let phases = turn.rules.settings.travel.movement_phases;
    let mut journeys = Journeys::default();
    for id in turn.game.units.iter().map(|(id, _)| id).collect::<Vec<_>>() {
        let under_way = turn.game[id].under_way.take();
        let Some(Month::Travel(gait, steps)) = turn.plans.get(id).and_then(|it| it.month.as_ref())
        else {
            continue;
        };
        let saved = under_way.filter(|&(direction, _)| steps.first() == Some(&Step::Go(direction)));
        let journey = Journey {
            gait: *gait,
            steps: steps.iter().copied().collect(),
            // So everyone's first point comes in the first phase.
            parts: phases - 1,
            phases,
            saved: saved.map_or(0, |(_, points)| points),
            has_moved: false,
        };
        journeys.insert(id, journey);
    }
    journeys
}

/// Those of each region who are on a journey that `is_meant`, in report order.
pub fn travellers(
    turn: &Turn,
    journeys: &Journeys,
    is_meant: &dyn Fn(&Journey) -> bool,
) -> Vec<Vec<UnitId>> {
    let meant = journeys.iter().filter(|(_, journey)| is_meant(journey));
    let mut regions: Vec<_> =
        meant.filter_map(|(&id, _)| Some(turn.game.units.get(id)?.region)).collect();
    regions.sort_unstable();
    regions.dedup();
    let is_traveller = |id| journeys.get(&id).is_some_and(is_meant);
    regions.into_iter().map(|it| turn.game.some_in_report_order(it, is_traveller)).collect()
}

impl Journey {
    /// Gains a phase's share of `speed`, and says whether that is enough for a step of this cost.
    pub fn affords(&mut self, cost: i64, speed: i64) -> bool {
        self.parts += speed;
        let points = self.parts / self.phases;
        if !self.has_moved && (1..cost).contains(&points) {
            self.parts += std::mem::take(&mut self.saved).min(cost - points) * self.phases;
        }
        self.parts >= cost * self.phases
    }

    pub fn take_step(&mut self, cost: i64) {
        self.parts -= cost * self.phases;
        self.has_moved = true;
        self.steps.pop_front();
    }
}

/// The points that a step costs, which has no direction if it is through a shaft. Fliers and
/// fleets go over the ground.
pub fn cost(game: &Game, from: RegionId, way: Option<Direction>, to: RegionId, mode: Mode) -> i64 {
    if from == Game::NEXUS {
        return 1;
    }
    let ground = if mode == Mode::Fly { 1 } else { game.rules[game[to].terrain].move_cost };
    let is_clear = game.weather(to, game.turn) == Weather::Clear;
    let cost = ground * if is_clear { 1 } else { game.rules.settings.travel.bad_weather_cost };
    if is_on_road(game, from, way, mode) { cost - cost / 2 } else { cost }
}

pub fn is_on_road(game: &Game, from: RegionId, way: Option<Direction>, mode: Mode) -> bool {
    matches!(mode, Mode::Walk | Mode::Ride) && way.is_some_and(|way| game.has_road(from, way))
}

/// Whether a unit that has spent so many points could still step into `to` this month.
pub fn can_reach(game: &Game, unit: &Unit, to: RegionId, spent: i64) -> bool {
    let from = unit.region;
    let Some((way, _)) = game.exits(from).find(|&(_, next)| next == to) else { return from == to };
    let is_wet = game.is_water(from) || game.is_water(to);
    let can_go = from != Game::NEXUS && (!is_wet || unit.crosses_water(&game.rules));
    let mode = unit.mode_in(&game.rules, game.is_water(from)).filter(|_| can_go);
    mode.is_some_and(|it| {
        unit.speed(it, &game.rules) - spent >= cost(game, from, Some(way), to, it)
    })
}

/// A guard in `region` who would stop this unit: one that dislikes it, sees it and can catch it.
pub fn barring_guard(turn: &Turn, id: UnitId, region: RegionId) -> Option<UnitId> {
    turn.survey(region).guards.iter().copied().find(|&guard| {
        let attitude = turn.regard(turn.game[guard].faction, id, region);
        attitude.is_some_and(|it| it <= Attitude::Unfriendly) && attacks::can_catch(turn, guard, id)
    })
}

/// The same, for a unit that is at the border. Those who watch for it gain by that.
pub fn challenge(turn: &mut Turn, id: UnitId, region: RegionId) -> Option<UnitId> {
    let barring = barring_guard(turn, id, region);
    for &guard in &turn.survey(region).guards {
        turn.practise_watching(turn.game[guard].faction, id, region);
        if Some(guard) == barring {
            break;
        }
    }
    barring
}

/// Puts units in other regions, outside any structure.
pub fn shift(turn: &mut Turn, moves: Vec<(UnitId, RegionId)>) {
    for &(id, _) in &moves {
        turn.game[id].inside = None;
        drop_unfinished(turn, id);
    }
    carry(turn, &moves);
}

/// Puts units in other regions, as they are.
pub fn carry(turn: &mut Turn, moves: &[(UnitId, RegionId)]) {
    for &(id, to) in moves {
        turn.look_again_at(turn.game[id].region);
        turn.look_again_at(to);
    }
    turn.game.relocate(moves);
}

pub fn drop_unfinished(turn: &mut Turn, id: UnitId) {
    if !std::mem::take(&mut turn.game[id].unfinished).is_empty() {
        turn.event(id, Topic::Discard, "discards all unfinished ships.");
    }
}

/// What comes of any step, on foot or aboard.
pub fn note_step(turn: &mut Turn, id: UnitId, to: RegionId, cost: i64) {
    let faction = turn.game[id].faction;
    turn.game[id].flags.set(Flag::Guard, false);
    turn.plans.entry(id).moved += cost;
    if faction.is_player() && to != turn.game[id].region {
        turn.inbox(faction).passed.insert(to);
        turn.game[to].is_visited |= turn.rules.settings.reports.transit_report;
    }
}

pub fn practise_wind(turn: &mut Turn, id: UnitId) {
    let rules = turn.rules;
    let is_wind = |&(skill, _): &(SkillId, i64)| rules[skill].passive == Some(Passive::Wind);
    let spell = turn.game[id].levels(rules).find(is_wind);
    spell.into_iter().for_each(|(skill, _)| turn.practise(id, skill));
}

/// What is left goes into the template, and the points toward it are kept.
fn queue_remainder(turn: &mut Turn, id: UnitId, journey: Journey) {
    let Journey { gait, steps, parts, phases, saved, has_moved } = journey;
    let is_halted = turn.is_halted(id);
    let sails = gait == Gait::Sail;
    if steps.is_empty() || sails && (is_halted || ships::own_fleet(turn, id).is_none()) {
        return;
    }
    // A fleet saves points only for a step that takes it more than a month.
    let keeps_points = !(is_halted || sails && has_moved);
    let points = parts / phases + if has_moved { 0 } else { saved };
    if let Some(&Step::Go(direction)) = steps.front().filter(|_| keeps_points && points > 0) {
        turn.game[id].under_way = Some((direction, points));
    }

    let verb = gait.word();
    let why = if sails { "Can't sail that far" } else { "Unit has insufficient movement points" };
    turn.event(id, Topic::Movement, format!("{verb}: {why}; remaining moves queued."));
    let steps: Vec<_> = steps.iter().map(Step::to_string).collect();
    turn.plans.entry(id).resumed = Some(format!("{verb} {}", steps.join(" ")));
}

/// Fliers must have landed by now.
fn drown(turn: &mut Turn) {
    let game = &*turn.game;
    let sinks = |&id: &UnitId| {
        let unit = &game[id];
        unit.faction.is_player() && unit.inside.is_none() && !unit.can(Mode::Swim, turn.rules)
    };
    let waters = game.region_ids().filter(|&region| game.is_water(region));
    let drowned: Vec<_> =
        waters.flat_map(|it| game[it].units.iter().copied()).filter(sinks).collect();
    drowned.iter().for_each(|&id| turn.event(id, Topic::Drown, "Drowns in the ocean."));
    factions::dissolve(turn, &drowned);
}
