//! Who starts a battle, and what comes of it.

use std::collections::BTreeSet;

use super::context::require;
use super::{Done, Stage, Turn, sides};
use crate::atlantis::game::{Attitude, Faction, FactionId, Flag, UnitId};
use crate::atlantis::orders::{Order, Target};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::turn::battle;
use crate::atlantis::turn::battle::{Battle, Outcome};
use crate::random::Dice;

pub fn run(turn: &mut Turn) {
    let has_enemies = |faction: &Faction| {
        faction
            .attitudes
            .values()
            .chain([&faction.default_attitude])
            .any(|&it| it == Attitude::Hostile)
    };
    turn.belligerents =
        turn.game.factions.iter().filter(|(_, it)| has_enemies(it)).map(|(&id, _)| id).collect();
    turn.each(Stage::Attack, |turn, id, order| {
        let Order::Attack(targets) = order else { return Ok(()) };
        // Those who fall in the first battle were still there to be named.
        let named = targets
            .into_iter()
            .filter_map(|it| turn.attempt(id, "ATTACK", |turn| in_sight(turn, id, it)));
        for target in named.flatten().collect::<Vec<_>>() {
            turn.attempt(id, "ATTACK", |turn| attack(turn, id, target));
        }
        Ok(())
    });
    for region in turn.peopled() {
        on_hostile(turn, region);
        monsters_attack(turn, region);
    }
}

/// `None` for one that the faction has fought already, as when several units are told to attack it.
fn in_sight(turn: &Turn, id: UnitId, target: Target) -> Done<Option<UnitId>> {
    let faction = turn.game[id].faction;
    if matches!(target, Target::Unit(other) if turn.fought.contains(&(faction, other))) {
        return Ok(None);
    }
    let other = turn.find(id, target).ok().filter(|&other| turn.sees(faction, other));
    other.map(Some).ok_or_else(|| format!("There is no unit {target} here."))
}

fn attack(turn: &mut Turn, id: UnitId, target: UnitId) -> Done {
    let faction = turn.game[id].faction;
    if turn.fought.contains(&(faction, target)) || !turn.game.units.contains(target) {
        return Ok(());
    }
    require(turn.game[id].is_alive(turn.rules), "The unit has no men.")?;
    require(turn.game[target].is_alive(turn.rules), "That unit has no men.")?;
    require(is_fresh(turn, id), "The unit has had enough of fighting this month.")?;
    require(turn.game[target].faction != faction, "That unit is one of yours.")?;
    require(
        turn.game.attitude(faction, turn.game[target].faction) != Attitude::Ally,
        "You cannot attack an ally.",
    )?;
    require(can_catch(turn, id, target), "The unit cannot catch it.")?;
    fight(turn, id, target);
    Ok(())
}

pub fn can_catch(turn: &Turn, hunter: UnitId, quarry: UnitId) -> bool {
    let quarry = &turn.game[quarry];
    quarry.inside.is_some() || turn.game[hunter].chase(turn.rules) >= quarry.chase(turn.rules)
}

pub fn is_fresh(turn: &Turn, id: UnitId) -> bool {
    !turn.plans.get(id).is_some_and(|plan| plan.is_halted)
}

/// Each faction in a region attacks the units there that it is hostile to.
pub fn on_hostile(turn: &mut Turn, region: RegionId) {
    if turn.belligerents.is_empty() {
        return;
    }
    let survey = turn.survey(region);
    let present: Vec<_> =
        survey.observation.keys().copied().filter(|id| turn.belligerents.contains(id)).collect();
    for faction in present {
        let mut hunter = None;
        for target in turn.game.in_report_order(region) {
            let is_fair_game =
                turn.game.units.get(target).is_some_and(|unit| unit.is_alive(turn.rules))
                    && turn.regard(faction, target, region) == Some(Attitude::Hostile)
                    && !turn.fought.contains(&(faction, target));
            if !is_fair_game {
                continue;
            }
            let Some(id) = *hunter.get_or_insert_with(|| swiftest(turn, faction, region)) else {
                break;
            };
            if can_catch(turn, id, target) {
                fight(turn, id, target);
                hunter = None;
            }
        }
    }
}

/// The faction's unit here that is willing to fight and is best at catching.
fn swiftest(turn: &Turn, faction: FactionId, region: RegionId) -> Option<UnitId> {
    let own = turn
        .game
        .units_in(region)
        .filter(|(_, unit)| unit.faction == faction && !unit.is(Flag::Avoid));
    let ready = own.filter(|&(id, unit)| unit.is_alive(turn.rules) && is_fresh(turn, id));
    ready.min_by_key(|(_, unit)| -unit.chase(turn.rules)).map(|(id, _)| id)
}

fn monsters_attack(turn: &mut Turn, region: RegionId) {
    let loose = turn
        .game
        .units_in(region)
        .filter(|(_, it)| it.faction == FactionId::MONSTERS && it.inside.is_none());
    for id in loose.map(|(id, _)| id).collect::<Vec<_>>() {
        let Some(unit) = turn.game.units.get(id).filter(|_| is_fresh(turn, id)) else { continue };
        let kinds = unit.items.iter().filter_map(|(item, _)| turn.rules[item].monster.as_ref());
        let aggression = kinds.map(|monster| monster.aggression).max().unwrap_or(0);
        let prey = turn.game.units_in(region).filter(|&(other, unit)| {
            unit.faction.is_player()
                && unit.is_alive(turn.rules)
                && turn.sees(FactionId::MONSTERS, other)
                && can_catch(turn, id, other)
        });
        let prey: Vec<_> = prey.map(|(other, _)| other).collect();
        if let Some(target) = turn.random.pick(&prey).filter(|_| turn.random.percent(aggression)) {
            fight(turn, id, target);
        }
    }
}

/// Fights a battle with all who come to it, and says whether the attacker won.
pub fn fight(turn: &mut Turn, attacker: UnitId, target: UnitId) -> bool {
    let region = turn.game[target].region;
    let faction = turn.game[attacker].faction;
    let sides = sides::gather(turn, attacker, target);
    turn.fought.extend(sides[1].iter().map(|&id| (faction, id)));
    let fighters = sides.iter().flatten().map(|&id| turn.game[id].faction);
    let witnesses: BTreeSet<_> =
        fighters.chain(turn.survey(region).observation.keys().copied()).collect();

    let battle = Battle { region, sides: sides.clone(), is_assassination: false };
    let outcome = battle::fight(turn.game, &battle, &mut turn.random);
    for (side, units) in sides.iter().enumerate() {
        let has_lost = outcome.winner == Some(1 - side);
        let is_spent = outcome.winner != Some(side) || outcome.is_costly;
        for &id in units {
            turn.plans.entry(id).is_halted |= is_spent;
            if has_lost {
                turn.plans.entry(id).is_routed = true;
                turn.game[id].flags.set(Flag::Guard, false);
            }
        }
    }
    let has_won = outcome.winner == Some(0);
    conclude(turn, &battle, outcome, witnesses);
    note_fall(turn, region);
    has_won
}

/// Buries the dead, and sends the report to `readers`.
pub fn conclude(turn: &mut Turn, battle: &Battle, outcome: Outcome, readers: BTreeSet<FactionId>) {
    let dead =
        battle.sides.iter().flatten().copied().filter(|&id| !turn.game[id].is_alive(turn.rules));
    let dead: Vec<_> = dead.collect();
    turn.game.remove_units(&dead);
    turn.look_again();
    let index = turn.news.battles.len();
    turn.news.battles.push(outcome.report.into());
    readers.into_iter().for_each(|faction| turn.inbox(faction).battles.push(index));
}

/// A start city is a haven only until its guards are beaten.
fn note_fall(turn: &mut Turn, region: RegionId) {
    let is_guarded = turn.game.guards(region).any(|(_, unit)| unit.faction == FactionId::GUARDS);
    if let Some(town) = turn.game[region].town.as_mut().filter(|town| town.is_haven && !is_guarded)
    {
        town.is_haven = false;
        turn.news.headlines.push(format!(
            "The guards of {} have been beaten. It is a haven no longer.",
            town.name
        ));
    }
}
