//! Goods sent to, between and from quartermasters.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::context::require;
use super::{Done, Stage, Turn};
use crate::atlantis::game::{Game, UnitId};
use crate::atlantis::orders::{Amount, Order, Target};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::{ItemId, Transport};

/// The hexes that a shaft counts for.
const SHAFT_LENGTH: i64 = 4;

/// In this order, goods can go in, across and out again in one month.
#[derive(Clone, Copy, PartialEq)]
enum Leg {
    In,
    Across,
    Out,
}

#[derive(Clone, Copy)]
struct Shipment {
    from: UnitId,
    to: UnitId,
    amount: Amount,
    item: ItemId,
    leg: Leg,
    distance: i64,
}

pub fn run(turn: &mut Turn) {
    if !turn.rules.settings.has_quartermasters() {
        return;
    }
    let mut shipments = Vec::new();
    turn.each(Stage::Transport, |turn, from, order| {
        let Order::Transport(target, amount, item) = order else { return Ok(()) };
        let to = recipient(turn, from, target)?;
        let (leg, distance) = route(turn, from, to)?;
        if !turn.rules.settings.travel.transport_no_trade {
            let refusal = "Faction cannot transport or distribute in that many hexes.";
            turn.use_for_trade(from).map_err(|_| refusal)?;
        }
        shipments.push(Shipment { from, to, amount, item, leg, distance });
        Ok(())
    });

    for leg in [Leg::In, Leg::Across, Leg::Out] {
        // What crosses between quartermasters cannot be sent on to a third in the same month.
        let mut in_transit = Vec::new();
        for &shipment in shipments.iter().filter(|shipment| shipment.leg == leg) {
            let sent = turn.attempt(shipment.from, "TRANSPORT", |turn| send(turn, shipment));
            match sent {
                Some(count) if leg == Leg::Across => in_transit.push((shipment, count)),
                Some(count) => turn.receive(shipment.to, shipment.item, count),
                None => {}
            }
        }
        in_transit.into_iter().for_each(|(it, count)| turn.receive(it.to, it.item, count));
    }
}

/// A stranger that cannot be seen is as good as absent.
fn recipient(turn: &Turn, id: UnitId, target: Target) -> Done<UnitId> {
    let game = &*turn.game;
    let faction = game[id].faction;
    let is_friend = |other: UnitId| game.is_friendly(game[other].faction, faction);
    let other = turn.resolve(id, target).filter(|&it| is_friend(it) || turn.sees(faction, it));
    let other = other.ok_or("Target does not exist.")?;
    require(other != id, "Target is self.")?;
    match is_friend(other) {
        true => Ok(other),
        false => {
            Err(format!("Target {} is not a member of a friendly faction.", game.label(other)))
        }
    }
}

fn level(turn: &Turn, id: UnitId) -> i64 {
    turn.game[id].level(turn.rules.known.quartermaster, turn.rules)
}

/// Whether a unit is a quartermaster who owns a finished caravanserai.
fn has_depot(turn: &Turn, id: UnitId) -> bool {
    let place = turn.game.structure_around(&turn.game[id]);
    place.is_some_and(|it| it.kind == turn.rules.known.caravanserai && it.needs == 0)
        && level(turn, id) > 0
        && turn.game.is_first(id)
}

/// With the distance that it covers.
fn route(turn: &Turn, from: UnitId, to: UnitId) -> Done<(Leg, i64)> {
    let settings = &turn.rules.settings.travel;
    let name = turn.game.label(to);
    let leg = match (has_depot(turn, from), has_depot(turn, to)) {
        (false, true) => Leg::In,
        (true, true) => Leg::Across,
        (true, false) => Leg::Out,
        _ if level(turn, to) == 0 => return Err(format!("Target {name} is not a quartermaster.")),
        _ => return Err(format!("Target {name} does not own a transport structure.")),
    };
    let is_skill_counted = settings.transport.has(Transport::SkillAffectsDistance);
    let further = if is_skill_counted { (level(turn, from) + 1) / 3 } else { 0 };
    let reach = match leg {
        Leg::Across => settings.local_transport.max(settings.nonlocal_transport + further),
        _ => settings.local_transport,
    };

    let start = turn.game[from].region;
    let end = turn.game[to].region;
    let distance = match settings.transport.has(Transport::FollowsExits) {
        true => connected_distance(turn.game, start, end, reach),
        false => turn.game.distance(start, end).filter(|&distance| distance <= reach),
    };
    Ok((leg, distance.ok_or_else(|| format!("Recipient {name} is too far away."))?))
}

/// The length of the shortest way by exits and shafts, if that is within `reach`.
fn connected_distance(game: &Game, from: RegionId, to: RegionId, reach: i64) -> Option<i64> {
    let mut seen = BTreeSet::new();
    let mut frontier = BinaryHeap::from([Reverse((0, from))]);
    while let Some(Reverse((distance, region))) = frontier.pop() {
        if distance > reach || region == to {
            return (distance <= reach).then_some(distance);
        }
        if seen.insert(region) {
            let shafts = game[region].structures.iter().filter_map(|shaft| shaft.leads_to);
            for next in game.exits(region).map(|(_, next)| next).chain(shafts) {
                let is_level = game.level_index(next) == game.level_index(region);
                frontier.push(Reverse((distance + if is_level { 1 } else { SHAFT_LENGTH }, next)));
            }
        }
    }
    None
}

/// Pays for a shipment and takes its goods, and says how many there are.
fn send(turn: &mut Turn, shipment: Shipment) -> Done<i64> {
    let Shipment { from, to, item, .. } = shipment;
    let rules = turn.rules;
    let count = count(turn, shipment)?;
    let what = rules[item].counted(count);
    let cost = rate(turn, shipment).saturating_mul(rules[item].weight).saturating_mul(count);
    if !turn.can_spend(from, rules.known.silver, cost) {
        return Err(format!("Cannot afford shipping cost for {what}."));
    }
    turn.spend(from, rules.known.silver, cost);

    let count = turn.spend(from, item, count);
    let text = format!("Transports {what} to {} for ${cost}.", turn.game.label(to));
    turn.event(from, Topic::Transport, text);
    if turn.game[to].faction != turn.game[from].faction {
        let text = format!("Receives {what} from {}.", turn.game.label(from));
        turn.event(to, Topic::Transport, text);
    }
    turn.practise(from, rules.known.quartermaster);
    Ok(count)
}

fn count(turn: &mut Turn, Shipment { from, amount, item, .. }: Shipment) -> Done<i64> {
    let row = &turn.rules[item];
    let held = turn.game[from].items.count(item);
    let asked = amount.of(held);
    if matches!(amount, Amount::All { except } if except > held) {
        turn.error(from, "TRANSPORT: EXCEPT value greater than amount on hand.");
    }
    let count = if asked > held { asked.min(turn.available(from, item)) } else { asked };
    if count < asked {
        require(count > 0, &format!("Unable to transport. Have {}.", row.counted(0)))?;
        let asked = row.counted(asked);
        let count = row.counted(count);
        turn.error(from, format!("TRANSPORT: Do not have {asked}. Transporting {count} instead."));
    }
    Ok(count)
}

/// The silver for each unit of weight.
fn rate(turn: &Turn, shipment: Shipment) -> i64 {
    let settings = &turn.rules.settings.travel;
    match settings.transport.has(Transport::SkillAffectsCost) {
        _ if shipment.distance <= settings.local_transport => 0,
        true => settings.shipping_cost * surcharge(level(turn, shipment.from)),
        false => settings.shipping_cost,
    }
}

/// How many times the usual cost a quartermaster pays: 3 at level 1, 2 at level 3, and 1 at level 5.
fn surcharge(level: i64) -> i64 {
    (4 - (level + 1) / 2).max(1)
}
