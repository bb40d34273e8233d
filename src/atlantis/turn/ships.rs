//! Ships changing hands, and units joining others aboard.

use super::context::require;
use super::gifts::Transfer;
use super::{Done, Turn, structures};
use crate::atlantis::game::{Stock, Structure, UnitId};
use crate::atlantis::orders::{Amount, Joining, Target};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::ItemId;

/// The fleet that a unit is in.
pub fn fleet_of<'t>(turn: &'t Turn, id: UnitId) -> Option<&'t Structure> {
    turn.game.structure_around(&turn.game[id]).filter(|structure| structure.is_fleet())
}

/// Adds ships to the fleet that a unit is in, or puts it aboard a new one.
pub fn deliver(turn: &mut Turn, id: UnitId, ships: Stock) {
    let region = turn.game[id].region;
    let number = fleet_of(turn, id).map(|fleet| fleet.number);
    match number.and_then(|number| turn.game[region].structure_mut(number)) {
        Some(fleet) => fleet.ships.extend(ships.iter()),
        None => turn.game[id].inside = Some(turn.game.launch(region, ships)),
    }
}

pub fn hand_over(turn: &mut Turn, handover: Transfer, amount: Amount, ship: ItemId) -> Done {
    let Transfer { from, to, .. } = handover;
    let fleet = fleet_of(turn, from)
        .filter(|_| turn.owned(from).is_ok())
        .ok_or("The giver owns no fleet.")?;
    let number = fleet.number;
    let region = turn.game[from].region;
    let mut left = fleet.ships.clone();
    let count = amount.of(left.count(ship));
    require(count > 0 && left.take(ship, count) == count, "The fleet has too few of those ships.")?;
    require(
        !left.is_empty() || !turn.game.is_water(region),
        "A fleet cannot lose its last ship at sea.",
    )?;
    if let Some(to) = to {
        turn.game[to].inside.take_if(|inside| *inside == number);
        deliver(turn, to, [(ship, count)].into_iter().collect());
    }
    match turn.game[region].structure_mut(number).filter(|_| !left.is_empty()) {
        Some(fleet) => fleet.ships = left,
        None => turn.game.demolish(region, number),
    }
    handover.report(turn, &turn.rules[ship].counted(count));
    Ok(())
}

pub fn hand_over_unfinished(turn: &mut Turn, handover: Transfer, ship: ItemId) -> Done {
    handover.check_welcome(turn)?;
    let needs = turn.game[handover.from].unfinished.count(ship);
    require(needs > 0, "The giver has no such unfinished ship.")?;
    if let Some(to) = handover.to {
        require(
            turn.game[to].unfinished.count(ship) == 0,
            "The receiver already has one unfinished.",
        )?;
        turn.game[to].unfinished.set(ship, needs);
    }
    turn.game[handover.from].unfinished.set(ship, 0);
    handover.report(turn, &format!("an unfinished {}", turn.rules[ship].counted(1)));
    Ok(())
}

pub fn join(turn: &mut Turn, id: UnitId, target: Target, how: Joining) -> Done {
    let other = turn.find(id, target)?;
    let region = turn.game[id].region;
    if how == Joining::Merge {
        return merge(turn, id, other);
    }
    if let Some(fleet) = fleet_of(turn, other).filter(|_| how == Joining::NoOverload) {
        let load =
            turn.game.load(region, fleet.number).saturating_add(turn.game[id].weight(turn.rules));
        let is_aboard = turn.game[id].inside == Some(fleet.number);
        require(
            is_aboard || load <= fleet.fleet(turn.rules).capacity,
            "The fleet would be overloaded.",
        )?;
    }
    match turn.game[other].inside {
        inside if inside == turn.game[id].inside => Ok(()),
        Some(number) => structures::enter(turn, id, number),
        None => structures::leave(turn, id),
    }
}

fn merge(turn: &mut Turn, id: UnitId, other: UnitId) -> Done {
    let region = turn.game[id].region;
    let own = fleet_of(turn, id)
        .filter(|_| turn.owned(id).is_ok())
        .ok_or("The unit owns no fleet.")?
        .clone();
    let into =
        fleet_of(turn, other).map(|fleet| fleet.number).filter(|&number| number != own.number);
    let into = into.ok_or("That unit is not in another fleet.")?;
    let aboard: Vec<_> = turn.game.occupants(region, own.number).map(|(unit, _)| unit).collect();
    structures::enter(turn, id, into)?;
    aboard.into_iter().for_each(|unit| turn.game.put_inside(unit, into));
    turn.game.demolish(region, own.number);
    turn.event(
        id,
        Topic::Give,
        format!("Merges {} into the fleet of {}.", own.label(), turn.game.label(other)),
    );
    deliver(turn, id, own.ships);
    Ok(())
}
