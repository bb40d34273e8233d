//! Theft and murder, by one man whom the victim's side cannot see.

use std::collections::BTreeSet;

use super::context::require;
use super::{Done, Stage, Turn, attacks};
use crate::atlantis::game::{Attitude, UnitId};
use crate::atlantis::orders::{Order, Target};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::ItemId;
use crate::atlantis::turn::battle;
use crate::atlantis::turn::battle::Battle;

pub fn run(turn: &mut Turn) {
    let mut have_tried = BTreeSet::new();
    turn.each(Stage::Stealth, |turn, id, order| {
        require(have_tried.insert(id), "A unit can steal or assassinate once a month.")?;
        match order {
            Order::Steal(target, item) => {
                require(!turn.rules[item].is_soldier(), "Men and creatures cannot be stolen.")?;
                let victim = approach(turn, id, target, "steal from")?;
                steal(turn, id, victim, item)
            }
            Order::Assassinate(target) => {
                let victim = approach(turn, id, target, "assassinate")?;
                assassinate(turn, id, victim);
                Ok(())
            }
            _ => Ok(()),
        }
    });
}

/// The victim, if the unit reaches it unseen.
fn approach(turn: &mut Turn, id: UnitId, target: Target, unit_orders: &str) -> Done<UnitId> {
    let faction = turn.game[id].faction;
    let region = turn.game[id].region;
    require(turn.game[id].men(turn.rules) == 1, "It takes a unit of one man.")?;
    let victim = turn.find(id, target)?;
    let victims = turn.game[victim].faction;
    require(
        victims.is_player() && victims != faction,
        "The victim must be another player's unit.",
    )?;
    require(turn.game[victim].is_alive(turn.rules), "That unit has no men.")?;
    let present: Vec<_> = turn.survey(region).observation.keys().copied().collect();
    let watchers = present
        .into_iter()
        .filter(|&it| it != faction && turn.game.attitude(it, victims) == Attitude::Ally);
    let watchers: Vec<_> = watchers.filter(|&it| turn.sees(it, id)).collect();
    for &watcher in &watchers {
        let who = turn.game.label(id);
        let whom = turn.game.label(victim);
        let whom = if turn.sees(watcher, victim) { &whom } else { "an ally" };
        turn.tell(
            watcher,
            Topic::Theft,
            format!("{who} is caught trying to {unit_orders} {whom} in {}.", turn.here(id)),
        );
    }
    require(watchers.is_empty(), "The unit was seen.").map(|()| victim)
}

fn steal(turn: &mut Turn, id: UnitId, victim: UnitId, item: ItemId) -> Done {
    let amount = match item == turn.rules.known.silver {
        true => {
            (turn.game[victim].items.count(item) / 2).min(turn.rules.settings.battle.steal_limit)
        }
        false => 1,
    };
    let taken = turn.game[victim].items.take(item, amount);
    require(taken > 0, "The victim has none of that.")?;
    turn.game[id].items.add(item, taken);
    let what = turn.rules[item].counted(taken);
    turn.event(id, Topic::Theft, format!("Steals {what} from {}.", turn.game.label(victim)));
    turn.event(victim, Topic::Theft, format!("Has {what} stolen."));
    Ok(())
}

/// The victim's faction learns who it was only if the attempt fails.
fn assassinate(turn: &mut Turn, id: UnitId, victim: UnitId) {
    let battle = Battle {
        region: turn.game[id].region,
        sides: [vec![id], vec![victim]],
        is_assassination: true,
    };
    let outcome = battle::fight(turn.game, &battle, &mut turn.random);
    let mut readers = BTreeSet::from([turn.game[id].faction]);
    if outcome.winner == Some(0) {
        turn.event(
            victim,
            Topic::Theft,
            format!("Loses a man to an assassin in {}.", turn.here(victim)),
        );
    } else {
        readers.insert(turn.game[victim].faction);
    }
    attacks::conclude(turn, &battle, outcome, readers);
}
