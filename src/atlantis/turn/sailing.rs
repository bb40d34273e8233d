//! Fleets under sail.

use std::collections::BTreeSet;

use super::context::require;
use super::movement::{self, Journeys};
use super::{Done, Turn, ships};
use crate::atlantis::game::{Game, Structure, UnitId};
use crate::atlantis::orders::Gait;
use crate::atlantis::report::Topic;
use crate::atlantis::rules::Mode;
use crate::atlantis::rules::geography::{Direction, RegionId};

/// The percent of damage at which a fleet cannot sail.
const WRECKED: i64 = 50;

/// A fleet whose owner has been told to sail.
struct Voyage {
    structure: Structure,
    region: RegionId,
    /// The owner is first.
    aboard: Vec<UnitId>,
}

/// What a phase brings to a voyage.
#[derive(PartialEq)]
enum Progress {
    Waits,
    Sails,
    Ends,
}

/// Gives each fleet its phase, and says who sailed or came to rest.
pub fn run(turn: &mut Turn, journeys: &mut Journeys) -> Vec<UnitId> {
    let mut arrivals = Vec::new();
    for id in movement::travellers(turn, journeys, &|it| it.gait == Gait::Sail).concat() {
        if !sails(journeys, id) {
            continue;
        }
        match turn.attempt(id, "SAIL", |turn| captain(turn, journeys, id)) {
            Some(owner) if owner == id => arrivals.extend(steer(turn, journeys, id)),
            Some(_) => {}
            None => _ = journeys.remove(&id),
        }
    }
    arrivals
}

fn sails(journeys: &Journeys, id: UnitId) -> bool {
    journeys.get(&id).is_some_and(|journey| journey.gait == Gait::Sail)
}

/// The owner of the fleet that a unit crews, if that can sail.
fn captain(turn: &Turn, journeys: &Journeys, id: UnitId) -> Done<UnitId> {
    let region = turn.game[id].region;
    let fleet = ships::fleet_of(turn, id).ok_or("Must be on a ship.")?;
    let owner = turn.game.owner(region, fleet.number).unwrap_or(id);
    require(!turn.is_halted(owner), "Unable to sail due to combat losses.")?;
    require(fleet.needs < WRECKED, "Fleet is too damaged to sail.")?;
    require(sails(journeys, owner), "Owner must issue fleet directions.")?;
    Ok(owner)
}

/// Gives those aboard, unless the fleet is still gathering way.
fn steer(turn: &mut Turn, journeys: &mut Journeys, owner: UnitId) -> Vec<UnitId> {
    let region = turn.game[owner].region;
    let Some(fleet) = ships::fleet_of(turn, owner).cloned() else { return Vec::new() };
    let aboard = turn.game.occupants(region, fleet.number).map(|(unit, _)| unit).collect();
    let voyage = Voyage { structure: fleet, region, aboard };

    let progress = turn.attempt(owner, "SAIL", |turn| voyage.advance(turn, journeys));
    match progress.unwrap_or(Progress::Ends) {
        Progress::Waits => return Vec::new(),
        Progress::Sails => {}
        Progress::Ends => voyage.cancel(journeys, Gait::Sail),
    }
    voyage.aboard
}

impl Voyage {
    fn cancel(&self, journeys: &mut Journeys, gait: Gait) {
        for id in &self.aboard {
            if journeys.get(id).is_some_and(|journey| journey.gait == gait) {
                journeys.remove(id);
            }
        }
    }

    fn advance(&self, turn: &mut Turn, journeys: &mut Journeys) -> Done<Progress> {
        let game = &*turn.game;
        let crew: Vec<_> = self.aboard.iter().copied().filter(|&id| sails(journeys, id)).collect();
        let Some(journey) = journeys.get_mut(&self.aboard[0]) else { return Ok(Progress::Ends) };
        let is_fit = !self.aboard.iter().any(|&id| turn.is_halted(id));
        let Some(&step) = journey.steps.front().filter(|_| is_fit) else {
            return Ok(Progress::Ends);
        };
        let fleet = self.structure.fleet(turn.rules);
        let sailors: i64 = crew.iter().map(|&id| game[id].sailors(turn.rules)).sum();
        let load = game.load(self.region, self.structure.number);
        require(load <= fleet.capacity, "Fleet is overloaded.")?;
        require(sailors >= fleet.crew, "Not enough sailors.")?;

        let way = step.direction();
        let beyond = way.and_then(|way| game.exit(self.region, way));
        let cost = beyond.map_or(1, |to| movement::cost(game, self.region, way, to, Mode::Fly));
        if !journey.affords(cost, game.fleet_speed(self.region, &self.structure)) {
            return Ok(Progress::Waits);
        }
        let to = way.map_or(Ok(self.region), |way| self.destination(game, way))?;

        journey.take_step(cost);
        // Passengers who meant to walk have been carried off.
        self.cancel(journeys, Gait::Move);
        self.report(turn, &crew, to, cost);
        if let Some(way) = way {
            self.arrive(turn, way, to);
        }
        Ok(if self.is_stopped(turn, to) { Progress::Ends } else { Progress::Sails })
    }

    fn destination(&self, game: &Game, way: Direction) -> Done<RegionId> {
        let to = game.exit(self.region, way).ok_or("Can't sail that way.")?;
        let course = || format!("{} from {}", way.name(), game.place_name(self.region));
        if !self.structure.fleet(&game.rules).flies && !game.is_water(self.region) {
            require(game.is_water(to), "Can't sail inland.")?;
            if !can_leave_port(game, self.region, &self.structure, way) {
                return Err(format!("Could not sail {}. Cannot sail through land.", course()));
            }
        }
        let is_aboard = |key| self.aboard.iter().any(|&id| game[id].items.count(key) > 0);
        match game.keys(to).all(is_aboard) {
            true => Ok(to),
            false => Err(format!("Can't sail {} due to mystical barrier.", course())),
        }
    }

    fn report(&self, turn: &mut Turn, crew: &[UnitId], to: RegionId, cost: i64) {
        let crew: BTreeSet<_> = crew.iter().collect();
        for &id in &self.aboard {
            movement::note_step(turn, id, to, cost);
            movement::practise_wind(turn, id);
            if crew.contains(&id) {
                turn.practise(id, turn.rules.known.sailing);
            }
            movement::drop_unfinished(turn, id);
        }

        let name = self.structure.label();
        let start = turn.game.place_name(self.region);
        let text = match to == self.region {
            true => format!("{name} performs maneuvers in {start}"),
            false => format!("{name} sails from {start} to {}", turn.game.place_name(to)),
        };
        let factions: BTreeSet<_> = self.aboard.iter().map(|&id| turn.game[id].faction).collect();
        factions.into_iter().for_each(|faction| turn.tell(faction, Topic::Sail, &text));
    }

    fn arrive(&self, turn: &mut Turn, way: Direction, to: RegionId) {
        let fleet = Structure { came_by: Some(way.opposite()), ..self.structure.clone() };
        turn.game[self.region].structures.retain(|structure| structure.number != fleet.number);
        turn.game[to].structures.push(fleet);
        movement::carry(turn, &self.aboard.iter().map(|&id| (id, to)).collect::<Vec<_>>());
    }

    /// Guards cannot keep a fleet out, but they can keep it from going on.
    fn is_stopped(&self, turn: &mut Turn, region: RegionId) -> bool {
        let is_stopped =
            self.aboard.iter().any(|&id| movement::challenge(turn, id, region).is_some());
        if is_stopped {
            let place = turn.game.place_name(region);
            let text = format!("{} is stopped by guards in {place}.", self.structure.label());
            turn.tell(turn.game[self.aboard[0]].faction, Topic::Sail, text);
        }
        is_stopped
    }
}

/// Whether water runs round the shore, and not too far, from the side by which a fleet came in.
fn can_leave_port(game: &Game, port: RegionId, fleet: &Structure, way: Direction) -> bool {
    let settings = &game.rules.settings.travel;
    let Some(came_by) = fleet.came_by.filter(|_| settings.prevent_sail_through) else {
        return true;
    };
    let is_water = |side: &Direction| game.exit(port, *side).is_some_and(|it| game.is_water(it));
    [1, -1].into_iter().any(|turning| {
        let sides = (0..=settings.sail_through_sides).map(|it| came_by.turned(turning * it as i32));
        sides.take_while(is_water).any(|side| side == way)
    })
}
