//! Fleets under sail.

use super::context::require;
use super::movement::{self, Journey, Leg};
use super::{Done, Turn, ships};
use crate::atlantis::game::{Game, Structure, UnitId};
use crate::atlantis::orders::{Gait, Month, Step};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::Passive;
use crate::atlantis::rules::geography::{Direction, RegionId};

pub fn advance(turn: &mut Turn, voyage: &mut Journey, phase: i64) -> Done<Option<Leg>> {
    let id = voyage.id;
    let from = turn.game[voyage.id].region;
    let structure = ships::fleet_of(turn, id).ok_or("The unit is not in a fleet.")?;
    if turn.owned(id).is_err() {
        // The crew often repeat the course. They sail with the owner whatever they say.
        let owner = turn.game.owner(from, structure.number);
        let is_steered = owner.and_then(|it| course(turn, it)).is_some_and(|it| !it.is_empty());
        let has_course = !std::mem::take(&mut voyage.steps).is_empty();
        require(is_steered || !has_course, "Only the fleet's owner can set its course.")?;
        return Ok(None);
    }
    let number = structure.number;
    let flies = structure.fleet(turn.rules).flies;
    let speed = speed(turn, from, structure)?;
    let phases = turn.rules.settings.travel.movement_phases;
    let Some(&Step::Go(direction)) = voyage.steps.front() else {
        voyage.affords(1, speed, phase, phases);
        return Ok(None);
    };
    let to = movement::way(turn.game, from, direction)?;
    if !flies && !turn.game.is_water(from) {
        require(turn.game.is_water(to), "A fleet cannot sail inland.")?;
        let is_free = !turn.rules.settings.travel.prevent_sail_through;
        let is_same_sea =
            structure.came_by.is_none_or(|side| is_one_sea(turn.game, from, side, direction));
        require(is_free || is_same_sea, "A fleet cannot cross land from one sea to another.")?;
    }
    if !voyage.affords(movement::cost(turn.game, from, direction, to, true), speed, phase, phases) {
        return Ok(None);
    }
    let aboard: Vec<_> = turn.game.occupants(from, number).map(|(unit, _)| unit).collect();
    if let Some((guard, unit)) =
        aboard.iter().find_map(|&it| Some((movement::barring_guard(turn, it, to)?, it)))
    {
        return Err(movement::bar(turn, guard, unit));
    }
    if let Some(fleet) = turn.game[from].structure_mut(number) {
        fleet.came_by = Some(direction.opposite());
    }
    Ok(Some(Leg { id, from, to }))
}

/// Moves each leg's fleet, with all aboard.
pub fn arrive(turn: &mut Turn, legs: &[Leg]) {
    let mut moves = Vec::new();
    for &Leg { id, from, to } in legs {
        let Some(fleet) = ships::fleet_of(turn, id).cloned() else { continue };
        let aboard: Vec<UnitId> =
            turn.game.occupants(from, fleet.number).map(|(unit, _)| unit).collect();
        let (start, end) = (turn.game.place_name(from), turn.game.place_name(to));
        let factions: std::collections::BTreeSet<_> =
            aboard.iter().map(|&it| turn.game[it].faction).collect();
        for faction in factions {
            turn.tell(
                faction,
                Topic::Sail,
                format!("{} sails from {start} to {end}.", fleet.label()),
            );
        }
        turn.game[from].structures.retain(|structure| structure.number != fleet.number);
        let berth = turn.game[to].structures.partition_point(|other| other.number < fleet.number);
        turn.game[to].structures.insert(berth, fleet);
        moves.extend(aboard.into_iter().map(|unit| (unit, to)));
    }
    if !moves.is_empty() {
        movement::carry(turn, moves);
    }
}

/// The steps of a unit's `SAIL`, which are none if it only crews.
fn course<'t>(turn: &'t Turn, id: UnitId) -> Option<&'t [Step]> {
    match turn.plans.get(id)?.month.as_ref()? {
        Month::Travel(Gait::Sail, steps) => Some(steps),
        _ => None,
    }
}

/// A fleet's points in a month, if it is fit to sail.
fn speed(turn: &Turn, region: RegionId, structure: &Structure) -> Done<i64> {
    let rules = turn.rules;
    let fleet = structure.fleet(turn.rules);
    require(
        turn.game.load(region, structure.number) <= fleet.capacity,
        "The fleet is overloaded.",
    )?;
    let mut sailors = 0;
    let mut wind = 0;
    for (id, unit) in turn.game.occupants(region, structure.number) {
        if course(turn, id).is_some() {
            sailors += unit.sailors(rules);
        }
        wind = wind.max(
            unit.passive(Passive::Wind, rules).map_or(0, |(spell, level)| spell.strength(level)),
        );
    }
    if sailors < fleet.crew {
        return Err(format!(
            "The fleet needs {} levels of sailing, and has {sailors}.",
            fleet.crew
        ));
    }
    Ok((fleet.speed + wind).min(rules.settings.travel.movement_phases))
}

/// Whether water runs round the shore of `port` from one of these sides to the other.
fn is_one_sea(game: &Game, port: RegionId, came_by: Direction, leaves_by: Direction) -> bool {
    let is_water =
        |side: &Direction| game.exit(port, *side).is_some_and(|next| game.is_water(next));
    [1, -1].into_iter().any(|way| {
        (0..6)
            .map(|sixths| came_by.turned(way * sixths))
            .take_while(is_water)
            .any(|side| side == leaves_by)
    })
}
