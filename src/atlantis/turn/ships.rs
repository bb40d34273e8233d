//! Ships changing hands, and units joining others aboard.

use super::context::require;
use super::gifts::{Transfer, TransferKind};
use super::structures::{self, NO_LEAVING};
use super::{Done, Stage, Turn};
use crate::atlantis::game::{Stock, Structure, UnitId};
use crate::atlantis::orders::{Amount, Joining, Order};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::ItemId;

/// The fleet that a unit is in.
pub fn fleet_of<'t>(turn: &'t Turn, id: UnitId) -> Option<&'t Structure> {
    turn.game.structure_around(&turn.game[id]).filter(|structure| structure.is_fleet())
}

pub fn own_fleet<'t>(turn: &'t Turn, id: UnitId) -> Option<&'t Structure> {
    fleet_of(turn, id).filter(|_| turn.game.is_first(id))
}

/// Adds new ships to the fleet that a unit is in, if both fly or neither does, or else puts the
/// unit aboard a new one.
pub fn deliver(turn: &mut Turn, id: UnitId, ships: Stock) {
    let rules = turn.rules;
    let region = turn.game[id].region;
    let new = Structure { ships, ..Structure::default() };
    let fleet = fleet_of(turn, id).filter(|it| it.fleet(rules).flies == new.fleet(rules).flies);
    match fleet.map(|it| it.number).and_then(|number| turn.game[region].structure_mut(number)) {
        Some(fleet) => fleet.ships.extend(new.ships.iter()),
        None => {
            let number = turn.game.launch(region, new.ships);
            turn.game.put_last(id, Some(number));
        }
    }
}

pub fn hand_over(turn: &mut Turn, transfer: Transfer, amount: Amount, ship: ItemId) -> Done {
    let from = transfer.from;
    transfer.check_distinct(|| turn.rules[ship].plural.clone())?;
    transfer.check_welcome(turn)?;
    let (deed, loss) = match transfer.to {
        Some(_) => ("transfer", "give away"),
        None => ("give", "abandon"),
    };
    let fleet =
        own_fleet(turn, from).ok_or_else(|| format!("only fleet owner can {deed} ships."))?;
    let held = fleet.ships.count(ship);
    let total: i64 = fleet.ships.iter().map(|(_, count)| count).sum();
    require(held > 0, "no such ship in fleet.")?;

    let count = match transfer.to {
        None if amount.of(held) > held => {
            turn.error(from, "GIVE: not enough ships.");
            held
        }
        _ => transfer.count(turn, amount, held, held),
    };
    if count == total && !can_all_leave(turn, from) {
        return Err(format!("Can't {loss} our last ship in the ocean."));
    }
    if count > 0 {
        move_ships(turn, transfer, ship, count);
    }
    Ok(())
}

fn can_all_leave(turn: &Turn, owner: UnitId) -> bool {
    let region = turn.game[owner].region;
    let mut aboard =
        turn.game[owner].inside.into_iter().flat_map(|it| turn.game.occupants(region, it));
    !turn.game.is_water(region) || aboard.all(|(_, unit)| unit.crosses_water(turn.rules))
}

/// A unit that owns no fleet gets a new one. A fleet with no ships left is gone after movement.
fn move_ships(turn: &mut Turn, transfer: Transfer, ship: ItemId, count: i64) {
    let Transfer { from, kind, .. } = transfer;
    let region = turn.game[from].region;
    let what = turn.rules[ship].counted(count);
    let Some(old) = turn.game[from].inside.and_then(|it| turn.game[region].structure_mut(it))
    else {
        return;
    };
    old.ships.take(ship, count);
    let source = old.label();
    let came_by = old.came_by;
    let Some(to) = transfer.to else {
        return turn.event(from, kind.topic(), format!("Abandons {what}."));
    };

    let owned = own_fleet(turn, to).map(|fleet| fleet.number);
    let number = owned.unwrap_or_else(|| turn.game.launch(region, Stock::default()));
    let Some(fleet) = turn.game[region].structure_mut(number) else { return };
    fleet.ships.add(ship, count);
    fleet.came_by = fleet.came_by.or(came_by);
    if owned.is_none() {
        fleet.name = "Fleet".into();
    }
    let text = format!("Transfers {what} to {}.", fleet.label());
    turn.game.put_inside(to, number);
    turn.discover(turn.game[to].faction, ship);

    turn.event(from, kind.topic(), text);
    if turn.game[from].faction != turn.game[to].faction {
        turn.event(to, kind.topic(), format!("Receives {what} from {source}."));
    }
}

pub fn hand_over_unfinished(turn: &mut Turn, transfer: Transfer, ship: ItemId) -> Done {
    let item = &turn.rules[ship];
    transfer.check_distinct(|| item.plural.clone())?;
    transfer.check_welcome(turn)?;
    let needs = turn.game[transfer.from].unfinished.count(ship);
    require(needs > 0, if transfer.to.is_some() { "Not enough." } else { "not enough." })?;

    let what = format!("unfinished {} (needs {needs})", item.counted(1));
    match transfer.to {
        Some(to) if turn.game[to].unfinished.count(ship) > 0 => {
            let who = if transfer.kind == TransferKind::Take {
                "Already have"
            } else {
                "Target already has"
            };
            return Err(format!("{who} an unfinished ship of that type."));
        }
        Some(to) => {
            turn.game[to].unfinished.set(ship, needs);
            turn.discover(turn.game[to].faction, ship);
            transfer.report(turn, to, &what);
        }
        None => turn.event(transfer.from, Topic::Give, format!("Abandons {what}.")),
    }
    turn.game[transfer.from].unfinished.set(ship, 0);
    Ok(())
}

pub fn join(turn: &mut Turn) {
    turn.each(Stage::Join, |turn, id, order| {
        let Order::Join(target, how) = order else { return Ok(()) };
        let other = turn.find(id, target).ok_or("No such unit.")?;
        match turn.game[other].inside {
            place if place == turn.game[id].inside => {}
            _ if how == Joining::Merge => {
                turn.attempt(id, "JOIN MERGE", |turn| merge(turn, id, other));
            }
            None => structures::leave(turn, id, NO_LEAVING)?,
            Some(number) => {
                structures::may_enter(turn, id, number)?;
                match how == Joining::NoOverload && would_overload(turn, id, other) {
                    true => turn.event(id, Topic::Join, "JOIN: Fleet would be overloaded."),
                    false => turn.game.put_last(id, Some(number)),
                }
            }
        }
        Ok(())
    });
}

fn would_overload(turn: &Turn, id: UnitId, other: UnitId) -> bool {
    let unit = &turn.game[id];
    fleet_of(turn, other).is_some_and(|fleet| {
        let load =
            turn.game.load(unit.region, fleet.number).saturating_add(unit.weight(turn.rules));
        load > fleet.fleet(turn.rules).capacity
    })
}

fn merge(turn: &mut Turn, id: UnitId, other: UnitId) -> Done {
    let region = turn.game[id].region;
    let own = own_fleet(turn, id).ok_or("Not fleet owner.")?.clone();
    let into = fleet_of(turn, other).ok_or("Target unit is not in a fleet.")?.number;
    let aboard: Vec<_> = turn.game.occupants(region, own.number).map(|(unit, _)| unit).collect();
    let is_welcome = |&unit: &UnitId| structures::doorkeeper(turn, unit, into).is_none();
    require(aboard.iter().all(is_welcome), "A unit would be refused entry.")?;

    let transfer =
        Transfer { kind: TransferKind::Give, by: id, from: id, to: turn.game.owner(region, into) };
    own.ships.iter().for_each(|(ship, count)| move_ships(turn, transfer, ship, count));
    aboard.into_iter().for_each(|unit| turn.game.put_last(unit, Some(into)));
    Ok(())
}

/// Takes away the fleets that have no ships, and those at sea that have no one aboard.
pub fn sink_derelicts(turn: &mut Turn) {
    let game = &mut *turn.game;
    for region in game.region_ids() {
        let is_lost = |fleet: &&Structure| {
            let is_adrift = || game.is_water(region) && game.owner(region, fleet.number).is_none();
            fleet.is_fleet() && (fleet.ships.is_empty() || is_adrift())
        };
        let lost = game[region].structures.iter().filter(is_lost);
        for number in lost.map(|fleet| fleet.number).collect::<Vec<_>>() {
            game.demolish(region, number);
        }
    }
}
