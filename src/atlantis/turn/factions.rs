//! How units and factions end.

use std::collections::{BTreeMap, BTreeSet};

use super::Turn;
use crate::atlantis::game::{Faction, FactionId};
use crate::atlantis::report::Topic;

/// A unit with no men leaves its goods to another of its faction's here.
pub fn dissolve_empty_units(turn: &mut Turn) {
    let rules = turn.rules;
    let empty: Vec<_> =
        turn.game.units.iter().filter(|(_, it)| !it.is_alive(rules)).map(|(id, _)| id).collect();
    dissolve(turn, &empty);
}

pub fn dissolve(turn: &mut Turn, empty: &[crate::atlantis::game::UnitId]) {
    let rules = turn.rules;
    let mut heirs = BTreeMap::new();
    for &id in empty {
        let region = turn.game[id].region;
        let faction = turn.game[id].faction;
        let heir = *heirs.entry((region, faction)).or_insert_with(|| {
            let mut kin = turn.game.units_in(region).filter(|(_, unit)| unit.faction == faction);
            kin.find(|(_, unit)| unit.is_alive(rules)).map(|(heir, _)| heir)
        });
        let goods: Vec<_> =
            turn.game[id].items.iter().filter(|&(item, _)| !rules[item].is_soldier()).collect();
        match heir.filter(|_| !goods.is_empty()) {
            Some(heir) => {
                turn.game[heir].items.extend(goods);
                turn.event(
                    id,
                    Topic::Gameover,
                    format!("Has no men, and leaves its goods to {}.", turn.game.label(heir)),
                );
            }
            None if goods.is_empty() => {
                turn.event(id, Topic::Gameover, "Has no men, and dissolves.")
            }
            None => {
                turn.event(id, Topic::Gameover, "Has no men. It dissolves, and its goods are lost.")
            }
        }
    }
    turn.game.remove_units(empty);
}

pub fn quit(turn: &mut Turn, id: FactionId, restarts: bool) {
    let mut farewell = "You have quit. Thank you for playing.".to_owned();
    if restarts {
        let (old, new) = (turn.game[id].clone(), turn.game.add_faction());
        let Faction { name, email, password, wants_times, battle_format, template, .. } = old;
        let fresh = turn.game[new].clone();
        let last_orders = turn.game.turn;
        turn.game[new] = Faction {
            name,
            email,
            password,
            wants_times,
            battle_format,
            template,
            last_orders,
            is_reborn: true,
            ..fresh
        };
        farewell = format!("You have started again, as faction {new}.");
    }
    end(turn, id, farewell);
}

fn end(turn: &mut Turn, id: FactionId, farewell: String) {
    let units: Vec<_> = turn.game.units_of(id).map(|(unit, _)| unit).collect();
    turn.game.remove_units(&units);
    turn.look_again();
    turn.news.headlines.push(format!("{} is no more.", turn.game.faction_label(id)));
    turn.inbox(id).notices.push(farewell);
    turn.news.ended.extend(turn.game.factions.remove_entry(&id));
    turn.game
        .factions
        .values_mut()
        .for_each(|other| other.attitudes.retain(|&toward, _| toward != id));
}

pub fn judge(turn: &mut Turn) {
    let most_idle = turn.rules.settings.factions.max_inactive_turns;
    let living: BTreeSet<_> = turn.game.units.iter().map(|(_, unit)| unit.faction).collect();
    for id in turn.game.players().collect::<Vec<_>>() {
        let faction = &turn.game[id];
        if faction.first_turn + 1 == turn.game.turn {
            turn.news
                .headlines
                .push(format!("{} has come to the Nexus.", turn.game.faction_label(id)));
        }
        if !living.contains(&id) {
            end(turn, id, "Your faction has no units left, and has ended.".into());
        } else if most_idle > 0
            && i64::from(turn.game.turn.saturating_sub(faction.last_orders)) >= most_idle
        {
            end(
                turn,
                id,
                format!("Your faction has sent no orders for {most_idle} turns, and has ended."),
            );
        }
    }
}
