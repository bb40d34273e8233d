//! The count of the dead, and what a battle leaves its survivors fit for.

use std::collections::{BTreeMap, BTreeSet};

use super::army::Army;
use super::{Battle, Side, division, healing, spoils};
use crate::atlantis::game::{Flag, Stock, UnitId};
use crate::atlantis::turn::{Turn, factions, movement};

/// The men and creatures that each unit has lost.
pub type Dead = BTreeMap<UnitId, Stock>;

pub fn settle(
    turn: &mut Turn,
    battle: &Battle,
    armies: &mut [Army; 2],
    winner: Option<Side>,
    lines: &mut Vec<String>,
) {
    lines.push("Total Casualties:".into());
    armies.iter().for_each(|army| hand_back_gear(turn, army));
    let Some(winner) = winner else {
        for army in armies {
            bury(turn, army, lines);
            stand_ground(turn, army, true);
        }
        return lines.extend([String::new(), spoils::line(&Stock::default(), turn.rules)]);
    };

    let losers = &armies[winner.enemy()];
    let dead = bury(turn, losers, lines);
    rout(turn, losers);
    let loot = spoils::gather(turn, battle, winner.enemy(), &dead, lines);

    let winners = &mut armies[winner];
    healing::tend(turn, winners, lines);
    bury(turn, winners, lines);
    // A part of a percent counts as a whole one.
    let percent_lost = 100 - (winners.size() - winners.lost()) * 100 / winners.size().max(1);
    let is_costly = percent_lost >= turn.rules.settings.battle.winner_halt_percent.max(1);
    stand_ground(turn, winners, is_costly);
    division::share_out(turn, winners, &loot);
    lines.extend([String::new(), spoils::line(&loot, turn.rules)]);
}

/// Dissolves the units that were wiped out, and sends back those whose advance has failed.
pub fn leave_field(turn: &mut Turn, battle: &Battle) {
    let fighters = battle.sides.iter().flatten().copied();
    let (alive, dead): (Vec<_>, Vec<_>) =
        fighters.partition(|&id| turn.game[id].is_alive(turn.rules));
    factions::dissolve(turn, &dead);
    let retreats = alive
        .into_iter()
        .filter_map(|id| Some((id, turn.plans.get_mut(id)?.advanced_from.take()?)));
    let retreats = retreats.collect();
    movement::shift(turn, retreats);
    turn.look_again();
}

/// What was all handed out comes last among a unit's items, as its report then shows.
fn hand_back_gear(turn: &mut Turn, army: &Army) {
    for &(id, item) in &army.gear_in_use {
        let items = &mut turn.game[id].items;
        let all = items.take(item, Stock::MOST);
        items.add(item, all);
    }
}

fn bury(turn: &mut Turn, army: &Army, lines: &mut Vec<String>) -> Dead {
    let mut dead = Dead::new();
    let mut listed = BTreeSet::new();
    let mut damaged = Vec::new();
    for squad in army.fallen.iter().rev().map(|&soldier| army.squad_of(soldier)) {
        dead.entry(squad.unit).or_default().add(squad.kind, 1);
        damaged.extend(listed.insert(squad.unit).then(|| squad.unit.to_string()));
    }
    for (&id, lost) in &dead {
        for (kind, count) in lost.iter() {
            turn.game[id].lose_men(kind, count, turn.rules);
        }
    }
    lines.push(format!("{} loses {}.", army.name, army.lost()));
    lines.extend((!dead.is_empty()).then(|| format!("Damaged units: {}.", damaged.join(", "))));
    dead
}

/// Only those who cannot be harmed stay on guard.
fn rout(turn: &mut Turn, army: &Army) {
    for (squad, _) in army.survivors() {
        let plan = turn.plans.entry(squad.unit);
        plan.is_routed = true;
        plan.is_spent = true;
        plan.is_halted |= !turn.rules.settings.battle.routed_can_move;
        if !squad.is_invulnerable {
            turn.game[squad.unit].flags.set(Flag::Guard, false);
        }
    }
}

fn stand_ground(turn: &mut Turn, army: &Army, must_stop: bool) {
    for (squad, _) in army.survivors() {
        let plan = turn.plans.entry(squad.unit);
        plan.advanced_from = None;
        plan.is_spent |= must_stop;
        plan.is_halted |= must_stop;
    }
}
