//! Movement, phase by phase. Within a phase everyone sets out first, and then all arrive.

use std::collections::{BTreeSet, VecDeque};

use super::context::require;
use super::{Done, Turn, attacks, sailing, structures};
use crate::atlantis::game::{Attitude, Flag, Game, Stock, Unit, UnitId, Weather};
use crate::atlantis::orders::{Gait, Month, Step};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::Mode;
use crate::atlantis::rules::geography::{Direction, RegionId};
use crate::atlantis::rules::words::Word;

pub struct Journey {
    pub id: UnitId,
    pub gait: Gait,
    pub steps: VecDeque<Step>,
    /// Gained, and not yet spent.
    pub points: i64,
}

/// A step that has been paid for.
pub struct Leg {
    pub id: UnitId,
    pub from: RegionId,
    pub to: RegionId,
}

pub fn run(turn: &mut Turn) {
    let (mut voyages, mut marches): (Vec<_>, Vec<_>) =
        set_out(turn).into_iter().partition(|journey| journey.gait == Gait::Sail);
    for phase in 0..turn.rules.settings.travel.movement_phases {
        let landings =
            advance_all(turn, &mut voyages, |turn, voyage| sailing::advance(turn, voyage, phase));
        sailing::arrive(turn, &landings);

        let legs = advance_all(turn, &mut marches, |turn, march| advance(turn, march, phase));
        shift(turn, legs.iter().map(|leg| (leg.id, leg.to)).collect());
        let advancing: BTreeSet<_> =
            marches.iter().filter(|it| it.gait == Gait::Advance).map(|it| it.id).collect();
        for leg in legs.iter().filter(|leg| advancing.contains(&leg.id)) {
            turn.plans.entry(leg.id).is_advancing = true;
            turn.plans.entry(leg.id).advanced_from =
                barring_guard(turn, leg.id, leg.to).map(|_| leg.from);
        }
        let arrivals: Vec<_> = landings.iter().chain(&legs).map(|leg| leg.id).collect();
        attacks::after_moves(turn, &arrivals);
    }
    advance_all(turn, &mut marches, |turn, march| take_free_steps(turn, march).map(|()| None));
    voyages.into_iter().chain(marches).for_each(|journey| rest(turn, journey));
    drown(turn);
}

fn set_out(turn: &mut Turn) -> Vec<Journey> {
    let mut journeys = Vec::new();
    for id in turn
        .peopled()
        .into_iter()
        .flat_map(|region| turn.game.in_report_order(region))
        .collect::<Vec<_>>()
    {
        let saved = turn.game[id].under_way.take();
        if let Some(Month::Travel(gait, steps)) =
            turn.plans.get(id).and_then(|plan| plan.month.as_ref())
        {
            let saved = saved.filter(|&(direction, _)| steps.first() == Some(&Step::Go(direction)));
            let points = saved.map_or(0, |(_, points)| points);
            journeys.push(Journey {
                id,
                gait: *gait,
                steps: steps.iter().copied().collect(),
                points,
            });
        }
    }
    journeys
}

/// Gives each journey its go. One that is refused is over.
fn advance_all(
    turn: &mut Turn,
    journeys: &mut [Journey],
    advance: impl Fn(&mut Turn, &mut Journey) -> Done<Option<Leg>>,
) -> Vec<Leg> {
    let mut legs = Vec::new();
    for journey in journeys.iter_mut().filter(|journey| !journey.steps.is_empty()) {
        if turn.plans.get(journey.id).is_some_and(|plan| plan.is_halted) {
            continue;
        }
        match turn.attempt(journey.id, journey.gait.word(), |turn| advance(turn, journey)) {
            Some(leg) => legs.extend(leg),
            None => journey.steps.clear(),
        }
    }
    legs
}

impl Journey {
    /// Gains this phase's point, if `speed` has one in it, and takes the next step if that pays `cost`.
    pub fn affords(&mut self, cost: i64, speed: i64, phase: i64, phases: i64) -> bool {
        let has_point = phase * speed % phases < speed;
        self.points += i64::from(has_point);
        let is_paid = has_point && self.points >= cost;
        if is_paid {
            self.points = 0;
            self.steps.pop_front();
        }
        is_paid
    }
}

fn take_free_steps(turn: &mut Turn, journey: &mut Journey) -> Done {
    loop {
        match journey.steps.front() {
            Some(&Step::Enter(number)) => structures::enter(turn, journey.id, number)?,
            Some(Step::Out) => structures::leave(turn, journey.id)?,
            _ => return Ok(()),
        }
        journey.steps.pop_front();
    }
}

fn advance(turn: &mut Turn, journey: &mut Journey, phase: i64) -> Done<Option<Leg>> {
    take_free_steps(turn, journey)?;
    let game = &*turn.game;
    let id = journey.id;
    let unit = &game[id];
    let from = game[id].region;
    let (direction, to) = match journey.steps.front() {
        None => return Ok(None),
        Some(&Step::Go(direction)) => (Some(direction), way(game, from, direction)?),
        Some(Step::In) => {
            let shaft = game.structure_around(unit).and_then(|structure| structure.leads_to);
            (None, shaft.ok_or("The unit is in nothing that leads IN.")?)
        }
        Some(_) => (None, from),
    };
    let mode = if to == from {
        unit.mode(turn.rules).unwrap_or(Mode::Walk)
    } else {
        mode_for(game, unit, to)?
    };
    let cost = direction.map_or(1, |direction| cost(game, from, direction, to, mode == Mode::Fly));
    if !journey.affords(
        cost,
        turn.rules.speed(mode),
        phase,
        turn.rules.settings.travel.movement_phases,
    ) || to == from
    {
        return Ok(None);
    }
    let guard = barring_guard(turn, id, to).filter(|_| from != Game::NEXUS);
    let can_attack =
        |guard: &UnitId| game.attitude(unit.faction, game[*guard].faction) != Attitude::Ally;
    if let Some(guard) = guard.filter(|guard| journey.gait == Gait::Move || !can_attack(guard)) {
        return Err(bar(turn, guard, id));
    }
    let verb = ["Flies", "Rides", "Walks", "Swims"][mode.index()];
    turn.event(
        id,
        Topic::Movement,
        format!("{verb} from {} to {}.", game.place_name(from), game.place_name(to)),
    );
    Ok(Some(Leg { id, from, to }))
}

pub fn way(game: &Game, from: RegionId, direction: Direction) -> Done<RegionId> {
    game.exit(from, direction)
        .ok_or_else(|| format!("There is no way {}.", direction.name().to_lowercase()))
}

/// How a unit would go from its region to `to`.
pub fn mode_for(game: &Game, unit: &Unit, to: RegionId) -> Done<Mode> {
    let rules = &*game.rules;
    let best = unit.mode(&game.rules);
    if !game.is_water(unit.region) && !game.is_water(to) {
        return best.ok_or_else(|| "The unit is overloaded.".into());
    }
    require(!game.is_water(to) || !unit.is(Flag::NoCross), "The unit won't cross water.")?;
    if best == Some(Mode::Fly) {
        return Ok(Mode::Fly);
    }
    require(game[to].terrain != rules.known.lake, "A lake can only be sailed on or flown over.")?;
    require(unit.can(Mode::Swim, rules), "The unit cannot swim or fly.").map(|()| Mode::Swim)
}

/// The points that a step costs. Fliers and fleets go `over` the ground.
pub fn cost(game: &Game, from: RegionId, direction: Direction, to: RegionId, over: bool) -> i64 {
    if from == Game::NEXUS {
        return 1;
    }
    let ground = if over { 1 } else { game.rules[game[to].terrain].move_cost };
    let is_clear = game.weather(to, game.turn) == Weather::Clear;
    let cost = ground * if is_clear { 1 } else { game.rules.settings.travel.bad_weather_cost };
    if !over && game.has_road(from, direction) { (cost / 2).max(1) } else { cost }
}

/// A guard in `region` who would stop this unit: one that dislikes it, sees it and can catch it.
pub fn barring_guard(turn: &Turn, id: UnitId, region: RegionId) -> Option<UnitId> {
    turn.survey(region).guards.iter().copied().find(|&guard| {
        let attitude = turn.regard(turn.game[guard].faction, id, region);
        attitude.is_some_and(|it| it <= Attitude::Unfriendly) && attacks::can_catch(turn, guard, id)
    })
}

/// Tells the guard, and gives the words for the unit that it stopped.
pub fn bar(turn: &mut Turn, guard: UnitId, id: UnitId) -> String {
    turn.event(guard, Topic::Movement, format!("Forbids entry to {}.", turn.game.label(id)));
    format!("{} forbids entry to {}.", turn.game.label(guard), turn.here(guard))
}

/// Puts units in other regions, outside any structure.
pub fn shift(turn: &mut Turn, moves: Vec<(UnitId, RegionId)>) {
    moves.iter().for_each(|&(id, _)| turn.game[id].inside = None);
    carry(turn, moves);
}

/// Puts units in other regions, as they are.
pub fn carry(turn: &mut Turn, moves: Vec<(UnitId, RegionId)>) {
    for &(id, _) in &moves {
        if !std::mem::take::<Stock>(&mut turn.game[id].unfinished).is_empty() {
            turn.event(id, Topic::Movement, "Leaves its unfinished ship behind.");
        }
    }
    turn.game.relocate(&moves);
    turn.look_again();
}

/// Whether a unit that has `spent` so many points could still step to `to`.
pub fn can_reach(game: &Game, unit: &Unit, to: RegionId, spent: i64) -> bool {
    let way = game.exits(unit.region).find(|&(_, next)| next == to);
    way.zip(mode_for(game, unit, to).ok()).is_some_and(|((way, _), mode)| {
        cost(game, unit.region, way, to, mode == Mode::Fly) <= game.rules.speed(mode) - spent
    })
}

/// What is left goes into the template, and the points toward it are kept.
fn rest(turn: &mut Turn, Journey { id, gait, steps, points }: Journey) {
    let is_on_course =
        turn.plans.get(id).is_some_and(|plan| matches!(plan.month, Some(Month::Travel(..))));
    if steps.is_empty() || !turn.obeys(id) || !is_on_course {
        return;
    }
    if let Some(&Step::Go(direction)) = steps.front().filter(|_| points > 0) {
        turn.game[id].under_way = Some((direction, points));
    }
    let steps: Vec<_> = steps.iter().map(Step::to_string).collect();
    let rest = format!("{} {}", gait.word(), steps.join(" "));
    if turn.game[id].faction.is_player() {
        turn.event(
            id,
            Topic::Movement,
            format!("Can go no further this month. The rest is in the template: {rest}."),
        );
    }
    turn.plans.entry(id).leftover = Some(rest);
}

fn drown(turn: &mut Turn) {
    let game = &*turn.game;
    let sinks = |unit: &Unit| {
        let can_swim =
            unit.can(Mode::Swim, turn.rules) && game[unit.region].terrain != turn.rules.known.lake;
        game.is_water(unit.region) && unit.faction.is_player() && unit.inside.is_none() && !can_swim
    };
    let drowned: Vec<_> =
        game.units.iter().filter(|(_, unit)| sinks(unit)).map(|(id, _)| id).collect();
    drowned
        .iter()
        .for_each(|&id| turn.event(id, Topic::Movement, format!("Drowns in {}.", turn.here(id))));
    turn.game.remove_units(&drowned);
}
