//! `SACRIFICE`.

use std::collections::BTreeMap;

use crate::atlantis::game::{Structure, UnitId};
use crate::atlantis::orders::{Lore, Order};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::{ItemId, Rules};
use crate::atlantis::turn::{Stage, Turn};

pub fn sacrifice(turn: &mut Turn) {
    for (_, orders) in turn.take(Stage::Sacrifice) {
        // A unit's last such order replaces the others.
        let last: BTreeMap<_, _> = orders.iter().zip(0..).map(|(it, nth)| (it.0, nth)).collect();
        for ((id, order), nth) in orders.into_iter().zip(0..) {
            if let Order::Sacrifice(amount, item) = order
                && last[&id] == nth
            {
                offer(turn, id, amount, item);
            }
        }
    }
}

fn offer(turn: &mut Turn, id: UnitId, amount: i64, item: ItemId) {
    let rules = turn.rules;
    let region = turn.game[id].region;
    let mut structures = turn.game[region].structures.iter();
    let Some((due, number)) = structures.find_map(|it| Some((takes(it, item, rules)?, it.number)))
    else {
        return turn
            .error(id, format!("SACRIFICE: Unable to sacrifice {}", rules[item].counted(amount)));
    };

    let held = turn.game[id].items.count(item);
    if held < amount {
        let most = rules[item].counted(held);
        turn.error(id, format!("SACRIFICE: You can only sacrifice up to {most}."));
    }
    let given = turn.game[id].lose_men(item, amount.min(due), rules);
    turn.event(id, Topic::Sacrifice, format!("Sacrifices {}.", rules[item].counted(given)));
    if let Some(structure) = turn.game[region].structure_mut(number) {
        structure.offered += given;
    }
    if given == due {
        complete(turn, id, number);
    }
}

/// How much of an item a structure takes. It takes none for a reward that is out of play.
fn takes(structure: &Structure, item: ItemId, rules: &Rules) -> Option<i64> {
    let ritual = &rules[structure.kind].ritual;
    let can_reward = ritual.yields.is_none_or(|(reward, _)| !rules[reward].disabled)
        && ritual.becomes.is_none_or(|kind| !rules[kind].disabled);
    let (wanted, due) = structure.sacrifice_due(rules)?;
    (wanted == item && can_reward).then_some(due)
}

fn complete(turn: &mut Turn, id: UnitId, number: u32) {
    let rules = turn.rules;
    let region = turn.game[id].region;
    let faction = turn.game[id].faction;
    let Some(structure) = turn.game[region].structure_mut(number) else { return };
    let ritual = &rules[structure.kind].ritual;
    match ritual.becomes {
        Some(kind) => {
            structure.transform(kind, rules);
            turn.game[faction].known_structures.insert(kind);
            turn.inbox(faction).lore.push(Lore::Structure(kind));
        }
        None => turn.game.demolish(region, number),
    }

    // The unit that made the sacrifice may have given all its men.
    let can_receive =
        |&it: &UnitId| turn.game[it].faction == faction && turn.game[it].men(rules) > 0;
    let receiver = turn.game.in_report_order(region).into_iter().find(can_receive);
    if let Some((receiver, (item, amount))) = receiver.zip(ritual.yields) {
        turn.game[receiver].items.add(item, amount);
        turn.discover(faction, item);
        let text = format!("Gains {} from sacrifice.", rules[item].counted(amount));
        turn.event(receiver, Topic::Sacrifice, text);
    }
}
