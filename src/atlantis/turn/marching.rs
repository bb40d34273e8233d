//! Units that move by themselves, with `MOVE` or `ADVANCE`.

use super::context::require;
use super::movement::{self, Journey, Journeys};
use super::structures::{self, NO_ENTRY, REFUSED};
use super::{Done, Turn, attacks, gateways};
use crate::atlantis::game::{FactionId, Flag, Game, Reveal, UnitId};
use crate::atlantis::orders::{Gait, Step};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::Mode;
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::sentence::Sentence;

/// The travellers of so many regions are brought into the cache at a time.
const STRETCH: usize = 64;

/// What a phase brings to a journey.
enum Progress {
    Waits,
    Reaches(RegionId),
    Ends,
}

/// Takes the steps into and out of structures, which cost nothing. One that fails is passed over.
pub fn pass_doors(turn: &mut Turn, journeys: &mut Journeys) {
    let is_door = |step: &Step| matches!(step, Step::Enter(_) | Step::Out);
    let is_at_door = |journey: &Journey| journey.steps.front().is_some_and(is_door);
    for id in movement::travellers(turn, journeys, &is_at_door).concat() {
        let Some(journey) = journeys.get_mut(&id) else { continue };
        while let Some(step) = journey.steps.front().copied().filter(is_door) {
            journey.steps.pop_front();
            turn.attempt(id, "MOVE", |turn| pass_door(turn, id, step, journey.gait));
        }
    }
}

fn pass_door(turn: &mut Turn, id: UnitId, step: Step, gait: Gait) -> Done {
    let Step::Enter(number) = step else { return structures::leave(turn, id, "Can't leave ship.") };
    let region = turn.game[id].region;
    turn.game[region].structure(number).ok_or("Can't find object.")?;
    turn.attempt(id, "ENTER", |turn| enter(turn, id, number, gait));
    Ok(())
}

/// One who advances fights each owner who keeps it out.
fn enter(turn: &mut Turn, id: UnitId, number: u32, gait: Gait) -> Done {
    require(structures::is_open(turn, id, number), NO_ENTRY)?;
    while let Some(owner) = structures::doorkeeper(turn, id, number) {
        require(gait == Gait::Advance, REFUSED)?;
        attacks::check_battle_allowed(turn, turn.game[id].region)?;
        let refusal = format!("Unable to attack {}", turn.game.label(owner));
        require(attacks::is_fresh(turn, id), &refusal)?;

        let has_won = attacks::fight(turn, id, owner);
        if !attacks::is_fresh(turn, id) {
            return Ok(());
        }
        require(has_won || turn.game.units.get(owner).is_none(), &refusal)?;
    }
    turn.game.put_last(id, Some(number));
    let place = turn.game.structure_around(&turn.game[id]).map(|it| it.label()).unwrap_or_default();
    turn.event(id, Topic::Movement, format!("Enters {place}."));
    Ok(())
}

/// Gives each unit its phase, and says who came to another region.
pub fn run(turn: &mut Turn, journeys: &mut Journeys) -> Vec<UnitId> {
    let mut arrivals = Vec::new();
    let groups = movement::travellers(turn, journeys, &|it| it.gait != Gait::Sail);
    for stretch in groups.chunks(STRETCH) {
        turn.prefetch(&stretch.concat());
        for neighbours in stretch {
            let moves = march_all(turn, neighbours, journeys);
            arrivals.extend(moves.iter().map(|&(id, _)| id));
            movement::shift(turn, moves);
        }
    }
    arrivals
}

/// Those who get to another region in this phase, and where.
fn march_all(turn: &mut Turn, ids: &[UnitId], journeys: &mut Journeys) -> Vec<(UnitId, RegionId)> {
    let mut moves = Vec::new();
    for &id in ids {
        let Some(journey) = journeys.get_mut(&id).filter(|_| !turn.is_halted(id)) else {
            continue;
        };
        match turn.attempt(id, "MOVE", |turn| march(turn, id, journey)) {
            Some(Progress::Waits) => {}
            Some(Progress::Reaches(to)) => moves.push((id, to)),
            Some(Progress::Ends) | None => _ = journeys.remove(&id),
        }
    }
    moves
}

fn march(turn: &mut Turn, id: UnitId, journey: &mut Journey) -> Done<Progress> {
    let rules = turn.rules;
    let Some(&step) = journey.steps.front() else { return Ok(Progress::Ends) };
    let to = destination(turn, id, step)?;
    let unit = &turn.game[id];
    let from = unit.region;
    let is_afloat = turn.game.is_water(from);
    require(!is_afloat || unit.crosses_water(rules), "Can't move while in the ocean.")?;
    if is_afloat && !turn.game.is_water(to) && unit.mode(rules).is_none() {
        turn.error(id, "Must be able to walk to climb out of the ocean.");
        return Ok(Progress::Ends);
    }
    let mode = unit.mode_in(rules, is_afloat).ok_or("Unit is overloaded and cannot move.")?;

    let way = step.direction();
    let cost = if step == Step::Pause { 1 } else { movement::cost(turn.game, from, way, to, mode) };
    if !journey.affords(cost, unit.speed(mode, rules)) {
        return Ok(Progress::Waits);
    }
    if step == Step::Pause {
        journey.take_step(cost);
        turn.plans.entry(id).moved += cost;
        let text = format!("Pauses to admire the scenery in {}.", turn.here(id));
        turn.event(id, Topic::Movement, text);
        return Ok(Progress::Waits);
    }
    if !is_let_in(turn, id, to, journey.gait) {
        return Ok(Progress::Ends);
    }

    journey.take_step(cost);
    turn.plans.entry(id).marched_from.get_or_insert(from);
    turn.landings.taken.extend((step == Step::In).then_some(to));
    movement::note_step(turn, id, to, cost);
    let is_on_road = movement::is_on_road(turn.game, from, way, mode);
    report_step(turn, id, to, mode, is_on_road);
    Ok(Progress::Reaches(to))
}

fn destination(turn: &mut Turn, id: UnitId, step: Step) -> Done<RegionId> {
    let from = turn.game[id].region;
    let to = match step {
        Step::Go(way) => turn.game.exit(from, way).ok_or("Can't move that direction.")?,
        Step::In => gateways::way_in(turn, id)?,
        _ => from,
    };
    let is_barred = turn.game.is_barred(&turn.game[id], to);
    require(!is_barred, "A mystical barrier prevents movement in that direction.")?;
    Ok(to)
}

/// Whether neither water nor a guard turns a unit back. One who advances is left to fight the guard.
fn is_let_in(turn: &mut Turn, id: UnitId, to: RegionId, gait: Gait) -> bool {
    let from = turn.game[id].region;
    if turn.game.is_water(to) && !turn.game[id].crosses_water(turn.rules) {
        let water = &turn.rules[turn.game[to].terrain].name;
        let text = format!("Discovers that {} is {water}.", turn.game.place_name(to));
        turn.event(id, Topic::Movement, text);
        return false;
    }
    let is_monster = turn.game[id].faction == FactionId::MONSTERS;
    if is_monster && turn.game[to].town.is_some() && !turn.survey(to).guards.is_empty() {
        return false;
    }

    let advances = gait == Gait::Advance;
    if advances {
        turn.game[id].flags.set(Flag::Guard, false);
        turn.game[id].flags.set(Flag::Avoid, false);
        turn.plans.entry(id).is_advancing = true;
    }
    if turn.is_plainly_open(to, turn.game[id].faction) {
        return true;
    }
    match movement::challenge(turn, id, to) {
        Some(_) if advances => turn.plans.entry(id).advanced_from = Some(from),
        Some(guard) if from != Game::NEXUS => {
            forbid(turn, guard, id);
            return false;
        }
        _ => {}
    }
    true
}

fn forbid(turn: &mut Turn, guard: UnitId, id: UnitId) {
    let text =
        format!("Is forbidden entry to {} by {}.", turn.here(guard), as_seen(turn, guard, id));
    turn.event(id, Topic::Movement, text);
    turn.event(guard, Topic::Guarding, format!("Forbids entry to {}.", as_seen(turn, id, guard)));
}

/// A unit's name, with its faction's if `by` can tell that.
fn as_seen(turn: &Turn, id: UnitId, by: UnitId) -> String {
    let unit = &turn.game[id];
    let is_known = unit.reveal == Reveal::Faction
        || turn.game[by].observation(turn.rules) > unit.stealth(turn.rules);
    match is_known {
        true => format!("{}, {}", turn.game.label(id), turn.game.faction_label(unit.faction)),
        false => turn.game.label(id),
    }
}

fn report_step(turn: &mut Turn, id: UnitId, to: RegionId, mode: Mode, is_on_road: bool) {
    movement::drop_unfinished(turn, id);
    if mode == Mode::Fly {
        movement::practise_wind(turn, id);
    }
    if matches!(mode, Mode::Fly | Mode::Ride) {
        turn.practise(id, turn.rules.known.riding);
    }
    let verb = match mode {
        Mode::Fly => "Flies",
        Mode::Ride => "Rides",
        Mode::Walk => "Walks",
        Mode::Swim => "Swims",
    };
    let road = if is_on_road { " on a road" } else { "" };
    let mut text = Sentence::of(verb);
    text.put(road).put(" from ").region(turn.game, turn.game[id].region);
    text.put(" to ").region(turn.game, to).put(".");
    turn.event(id, Topic::Movement, text);
}
