//! How units and factions end.

use std::collections::{BTreeMap, BTreeSet};

use super::context::require;
use super::{Done, Turn};
use crate::atlantis::game::{FactionId, Unit, UnitId};
use crate::atlantis::report::Ending;
use crate::atlantis::rules::{Mode, Rules};

/// Notes the units whose creatures will not outlive their men, before any of those can die.
pub fn bind_creatures(turn: &mut Turn) {
    let rules = turn.rules;
    for id in turn.game.units.iter().map(|(id, _)| id).collect::<Vec<_>>() {
        let unit = &mut turn.game[id];
        unit.needs_men = unit.faction.is_player()
            && (rules.settings.factions.bound_creatures || unit.wields_magic(rules));
    }
}

pub fn dissolve_empty_units(turn: &mut Turn) {
    let empty = turn.game.units.iter().filter(|(_, unit)| !unit.is_alive(turn.rules));
    let empty: Vec<_> = empty.map(|(id, _)| id).collect();
    dissolve(turn, &empty);
}

/// Takes units out of the game. Each leaves its goods to its faction's first unit in the region.
pub fn dissolve(turn: &mut Turn, ids: &[UnitId]) {
    let estates = turn.game.remove_units(ids);

    let mut heirs = BTreeMap::new();
    for region in estates.iter().map(|unit| unit.region).collect::<BTreeSet<_>>() {
        turn.look_again_at(region);
        for id in turn.game.in_report_order(region) {
            heirs.entry((region, turn.game[id].faction)).or_insert(id);
        }
    }
    for estate in estates {
        if let Some(&heir) = heirs.get(&(estate.region, estate.faction)) {
            let is_swimming = turn.game.is_water(estate.region) && turn.game[heir].inside.is_none();
            inherit(&mut turn.game[heir], &estate, is_swimming, turn.rules);
        }
    }
}

/// A swimmer takes nothing that would sink it. Of two ships of a kind, the further built is kept.
fn inherit(heir: &mut Unit, estate: &Unit, is_swimming: bool, rules: &Rules) {
    for (item, count) in estate.items.iter().filter(|&(item, _)| !rules[item].is_soldier()) {
        heir.items.add(item, count);
        if is_swimming && !heir.can(Mode::Swim, rules) {
            heir.items.take(item, count);
        }
    }
    for (ship, needs) in estate.unfinished.iter() {
        if !(1..needs).contains(&heir.unfinished.count(ship)) {
            heir.unfinished.set(ship, needs);
        }
    }
}

/// Takes a `QUIT` or a `RESTART`. The faction plays on until the markets have closed.
pub fn give_notice(turn: &mut Turn, id: FactionId, restarts: bool) -> Done {
    if turn.inbox(id).ending == Some(Ending::Restarted) {
        return Ok(());
    }
    if restarts {
        restart(turn, id)?;
    }
    turn.inbox(id).ending = Some(if restarts { Ending::Restarted } else { Ending::Quit });
    Ok(())
}

fn restart(turn: &mut Turn, id: FactionId) -> Done {
    // Each restart brings new silver, which a friend could otherwise collect every month.
    let old = turn.game[id].clone();
    let wait = turn.rules.settings.factions.restart_turns;
    if old.is_reborn && i64::from(turn.game.turn) < i64::from(old.first_turn) + wait {
        return Err(format!("A faction can restart only once in {wait} turns."));
    }
    require(turn.game.takes_newcomers(), "The game takes no new factions now.")?;

    // It joins as those of the players file do, before the month is counted.
    turn.game.turn -= 1;
    let new = turn.game.add_faction();
    turn.game.turn += 1;
    let new = &mut turn.game[new];
    new.email = old.email;
    new.password = old.password;
    new.is_reborn = true;
    Ok(())
}

/// Takes away the units of those who quit, or who have been silent too long.
pub fn quit(turn: &mut Turn) {
    let most_idle = turn.rules.settings.factions.max_inactive_turns;
    let mut leaving = BTreeSet::new();
    for id in turn.game.players().collect::<Vec<_>>() {
        let idle = i64::from(turn.game.turn.saturating_sub(turn.game[id].last_orders));
        if most_idle > 0 && idle >= most_idle {
            turn.inbox(id).ending = Some(Ending::Removed);
        }
        leaving.extend(turn.inbox(id).ending.map(|_| id));
    }
    let units = turn.game.units.iter().filter(|(_, unit)| leaving.contains(&unit.faction));
    let units: Vec<_> = units.map(|(id, _)| id).collect();
    turn.game.remove_units(&units);
}

/// A faction that has no units left is out of the game, and gets one last report.
pub fn judge(turn: &mut Turn) {
    let living: BTreeSet<_> = turn.game.units.iter().map(|(_, unit)| unit.faction).collect();
    for id in turn.game.players().collect::<Vec<_>>() {
        let name = turn.game.faction_label(id);
        if turn.game[id].first_turn == turn.game.turn {
            turn.news.headlines.push(format!("{name} has come to the Nexus."));
        }
        if !living.contains(&id) {
            turn.news.headlines.push(format!("{name} is no more."));
            turn.inbox(id).ending.get_or_insert(Ending::Quit);
            turn.news.ended.extend(turn.game.factions.remove_entry(&id));
            turn.game.factions.values_mut().for_each(|other| other.declare(id, None));
        }
    }
}
