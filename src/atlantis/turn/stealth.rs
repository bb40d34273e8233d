//! Theft and murder, by one man whom the victim's side cannot see.

use std::collections::BTreeSet;

use super::battle::{self, Battle, Side};
use super::context::require;
use super::{Done, Stage, Turn, attacks};
use crate::atlantis::game::{Attitude, FactionId, UnitId};
use crate::atlantis::orders::{Order, Target};
use crate::atlantis::report::{BattleReport, Note, Topic};
use crate::atlantis::rules::ItemId;
use crate::random::Dice;

/// The factions that see a criminal.
type Witnesses = BTreeSet<FactionId>;

/// The words that tell of one kind of crime.
struct Crime {
    verb: &'static str,
    noun: &'static str,
    topic: Topic,
}

const THEFT: Crime = Crime { verb: "steal from", noun: "Theft", topic: Topic::Theft };
const MURDER: Crime = Crime { verb: "assassinate", noun: "Assassination", topic: Topic::Combat };

pub fn run(turn: &mut Turn) {
    turn.each(Stage::Stealth, |turn, id, order| match order {
        Order::Steal(target, item) => steal(turn, id, target, item),
        Order::Assassinate(target) => assassinate(turn, id, target),
        _ => Ok(()),
    });
}

fn steal(turn: &mut Turn, id: UnitId, target: Target, item: ItemId) -> Done {
    require(!turn.rules[item].is_soldier(), "Can't steal that.")?;
    let victim = find_victim(turn, id, target, &THEFT)?;
    let Some(witnesses) = approach(turn, id, victim, &THEFT) else { return Ok(()) };

    let half = turn.game[victim].items.count(item) / 2;
    let is_silver = item == turn.rules.known.silver;
    let amount = if is_silver { half.min(turn.rules.settings.battle.steal_limit) } else { 1 };
    let taken = turn.game[victim].items.take(item, amount);
    turn.game[id].items.add(item, taken);
    turn.look_again_at(turn.game[id].region);

    let what = turn.rules[item].counted(taken);
    let deed = format!("steals {what} from {}", turn.game.label(victim));
    tell(turn, &witnesses, id, Topic::Theft, &deed);
    turn.event(victim, Topic::Theft, format!("Has {what} stolen."));
    practise(turn, id);
    Ok(())
}

/// Others learn who it was only if the attempt fails.
fn assassinate(turn: &mut Turn, id: UnitId, target: Target) -> Done {
    let victim = find_victim(turn, id, target, &MURDER)?;
    require(turn.game[victim].is_alive(turn.rules), "Invalid unit given.")?;
    if approach(turn, id, victim, &MURDER).is_none() {
        return Ok(());
    }
    practise(turn, id);
    let faction = turn.game[id].faction;
    require(turn.attitude_to(faction, victim) != Attitude::Ally, "Can't assassinate an ally.")?;

    let region = turn.game[id].region;
    let mut present = turn.survey(region).factions();
    let sides = [vec![id], vec![victim]];
    let battle = Battle { region, leaders: [id, victim], sides, is_assassination: true };
    let outcome = battle::fight(turn, &battle);
    if outcome.winner == Some(Side::Attackers) {
        let BattleReport { defender, place, .. } = outcome.report.clone();
        present.remove(&faction);
        attacks::publish(turn, BattleReport::murder(defender, place), present);
        present = [faction].into();
    }
    attacks::publish(turn, outcome.report, present);
    Ok(())
}

/// The victim that an order names.
fn find_victim(turn: &Turn, id: UnitId, target: Target, crime: &Crime) -> Done<UnitId> {
    let unit = &turn.game[id];
    let victim = turn.nearby(id, target).filter(|&other| turn.sees(unit.faction, other));
    let victim = victim.ok_or("Invalid unit given.")?;
    let refusal = format!("Can only {} other player's units.", crime.verb);
    require(turn.game[victim].faction.is_player(), &refusal)?;
    require(unit.men(turn.rules) == 1, "Must be executed by a 1-man unit.")?;
    Ok(victim)
}

/// The factions that see it and do nothing, unless it is caught or foiled.
fn approach(turn: &mut Turn, id: UnitId, victim: UnitId, crime: &Crime) -> Option<Witnesses> {
    let region = turn.game[id].region;
    let mut witnesses = turn.survey(region).factions();
    witnesses.iter().for_each(|&faction| turn.practise_watching(faction, id, region));
    witnesses.retain(|&faction| turn.sees(faction, id));

    let Crime { verb, noun, topic } = *crime;
    let whom = turn.game.label(victim);
    let steps_in = |&faction: &FactionId| {
        faction == FactionId::GUARDS
            || turn.game.attitude(faction, turn.game[victim].faction) == Attitude::Ally
    };
    if witnesses.iter().any(steps_in) {
        let deed = format!("is caught attempting to {verb} {whom} in {}", turn.here(id));
        tell(turn, &witnesses, id, topic, &deed);
        practise(turn, id);
        return None;
    }
    if let Some(amulet) = foil(turn, id, victim) {
        let amulet = &turn.rules[amulet].name;
        turn.event(victim, topic, format!("{noun} prevented by {amulet}."));
        turn.event(id, topic, format!("Attempts to {verb} {whom}, but is prevented by {amulet}."));
        return None;
    }
    Some(witnesses)
}

/// The victim's item that undoes one of the criminal's, if the man in question wears it.
fn foil(turn: &mut Turn, id: UnitId, victim: UnitId) -> Option<ItemId> {
    let rules = turn.rules;
    let undoes = |item: ItemId| {
        rules[item].gear.foils.is_some_and(|ring| turn.game[id].items.count(ring) > 0)
    };
    let (amulet, count) = turn.game[victim].items.iter().find(|&(item, _)| undoes(item))?;
    let men = turn.game[victim].men(rules);
    let is_lucky = rules.settings.battle.proportional_amts_usage && turn.random.below(men) < count;
    (count >= men || is_lucky).then_some(amulet)
}

fn tell(turn: &mut Turn, witnesses: &Witnesses, id: UnitId, topic: Topic, deed: &str) {
    let note = Note {
        unit: Some(turn.game.named(id)),
        text: format!("{} {deed}.", turn.game.label(id)),
        topic,
        region: Some(turn.game[id].region),
    };
    turn.tell_all(witnesses.iter().copied(), &note);
}

fn practise(turn: &mut Turn, id: UnitId) {
    turn.practise_any(id, turn.game[id].hiding_skills(turn.rules));
}
