//! Goods sent to, between and from quartermasters.

use super::context::require;
use super::{Done, Stage, Turn};
use crate::atlantis::game::UnitId;
use crate::atlantis::orders::{Amount, Order, Target};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::{Class, ItemId, Transport};

pub fn run(turn: &mut Turn) {
    let mut orders: Vec<_> =
        turn.take(Stage::Transport).into_iter().flat_map(|(_, orders)| orders).collect();
    // In this order, goods can go in, across and out again in one month.
    orders.sort_by_cached_key(|(id, order)| {
        let Order::Transport(target, ..) = order else { return (false, false) };
        let to_depot =
            turn.resolve(*id, *target).is_some_and(|other| depot_level(turn, other).is_some());
        (depot_level(turn, *id).is_some(), !to_depot)
    });
    for (id, order) in orders {
        if let Order::Transport(target, amount, item) = order {
            turn.attempt(id, "TRANSPORT", |turn| send(turn, id, target, amount, item));
        }
    }
}

/// The skill of a quartermaster who owns a finished caravanserai.
fn depot_level(turn: &Turn, id: UnitId) -> Option<i64> {
    let known = &turn.rules.known;
    let unit = &turn.game[id];
    turn.game.structure_around(unit).filter(|it| it.kind == known.caravanserai && it.needs == 0)?;
    Some(unit.level(known.quartermaster, turn.rules))
        .filter(|&level| level > 0 && turn.owned(id).is_ok())
}

fn send(turn: &mut Turn, id: UnitId, target: Target, amount: Amount, item: ItemId) -> Done {
    let rules = turn.rules;
    let settings = &turn.rules.settings;
    let game = &*turn.game;
    let stays =
        rules[item].is_soldier() || rules[item].is(Class::Mount) || rules[item].is(Class::Ship);
    require(!stays, "Men, creatures, mounts and ships cannot be sent.")?;
    let is_friend =
        |&other: &UnitId| other != id && game.is_friendly(game[other].faction, game[id].faction);
    let other = turn.resolve(id, target).filter(is_friend);
    let other = other.ok_or_else(|| format!("There is no friendly unit {target}."))?;
    let distance = game.distance(game[id].region, game[other].region).unwrap_or(i64::MAX);
    let rate = match (depot_level(turn, id), depot_level(turn, other)) {
        (None, None) => {
            return Err("One of the two must be a quartermaster who owns a caravanserai.".into());
        }
        _ if distance <= settings.travel.local_transport => 0,
        (Some(level), Some(_)) => {
            let further = if settings.travel.transport.has(Transport::SkillAffectsDistance) {
                (level + 1) / 3
            } else {
                0
            };
            require(
                distance <= settings.travel.nonlocal_transport + further,
                "That unit is too far away.",
            )?;
            let dearer = settings.travel.transport.has(Transport::SkillAffectsCost);
            settings.travel.shipping_cost * if dearer { (4 - (level + 1) / 2).max(1) } else { 1 }
        }
        _ => return Err("That unit is too far away.".into()),
    };
    let held = game[id].items.count(item);
    let asked = amount.of(held);
    let count = amount.of(held).min(held);
    let cost = rate.saturating_mul(rules[item].weight).saturating_mul(count);
    turn.pay(id, rules.known.silver, cost)?;
    let count = turn.game[id].items.take(item, count);
    turn.game[other].items.add(item, count);
    let what = rules[item].counted(count);
    turn.event(
        id,
        Topic::Transport,
        format!("Transports {what} to {} for ${cost}.", turn.game.label(other)),
    );
    if turn.game[other].faction != turn.game[id].faction {
        turn.event(
            other,
            Topic::Transport,
            format!("Receives {what} from {}.", turn.game.label(id)),
        );
    }
    require(count == asked, &format!("The giver is short of {}.", rules[item].plural))
}
