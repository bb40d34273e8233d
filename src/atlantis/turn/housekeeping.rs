//! Orders that change only the unit's or the faction's own affairs.

use std::collections::BTreeSet;

use super::context::require;
use super::{Done, Stage, Turn, factions, gifts, naming, readiness, study};
use crate::atlantis::game::{FactionId, Flag, Game, Points, Specialists, UnitId};
use crate::atlantis::orders::{Lore, Order, Preference, faction_error};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::{Class, ItemId, Settings};

const MOST_SHOWS: usize = 101;

/// What is counted of a faction while its orders are read.
#[derive(Default)]
pub struct FactionCounts {
    /// With its apprentices.
    specialists: Option<(Specialists, i64)>,
    shows: usize,
}

/// Carries out an instant order.
pub fn obey(turn: &mut Turn, id: UnitId, order: Order, counts: &mut FactionCounts) {
    match faction_error(&order, id, turn.game) {
        Some(why) => turn.complain(turn.game[id].faction, why),
        None => _ = turn.attempt(id, order.verb(), |turn| carry_out(turn, id, order, counts)),
    }
}

fn carry_out(turn: &mut Turn, id: UnitId, order: Order, counts: &mut FactionCounts) -> Done {
    let faction = turn.game[id].faction;
    match order {
        Order::Flag(flag, is_on) => set_flag(turn, id, flag, is_on),
        Order::Reveal(reveal) => turn.game[id].reveal = reveal,
        Order::Consume(consume) => turn.game[id].consume = consume,
        Order::Spoils(spoils) => turn.game[id].spoils = spoils,
        Order::Weapon(items) => readiness::prefer(turn, id, Class::Weapon, items),
        Order::Armor(items) => readiness::prefer(turn, id, Class::Armor, items),
        Order::Prepare(item) => readiness::prepare(turn, id, item)?,
        Order::Combat(spell) => readiness::combat(turn, id, spell)?,
        Order::Describe(subject, text) => naming::describe(turn, id, subject, text)?,
        Order::Name(subject, name) => naming::rename(turn, id, subject, name)?,
        Order::Address(address) => turn.game[faction].email = Some(address),
        Order::Password(password) => set_password(turn, faction, password),
        Order::Show(lore) => show(turn, id, lore, counts)?,
        Order::Prefer(preference) => prefer(turn, faction, preference),
        Order::Faction(points) => split_points(turn, faction, points, counts)?,
        Order::Declare(Some(other), attitude) => turn.game[faction].declare(other, attitude),
        Order::Declare(None, Some(attitude)) => turn.game[faction].default_attitude = attitude,
        Order::Quit { restarts, .. } => factions::give_notice(turn, faction, restarts)?,
        Order::Claim(amount) => claim(turn, id, amount)?,
        _ => {}
    }
    Ok(())
}

/// `GUARD 1` takes effect later in the month, but it and `AVOID 1` cancel each other at once.
fn set_flag(turn: &mut Turn, id: UnitId, flag: Flag, is_on: bool) {
    let flags = &mut turn.game[id].flags;
    match (flag, is_on) {
        (Flag::Guard, true) => {
            flags.set(Flag::Avoid, false);
            turn.plans.entry(id).mounts_guard = true;
        }
        (Flag::Guard, false) | (Flag::Avoid, true) => {
            flags.set(Flag::Guard, false);
            flags.set(flag, is_on);
            turn.plans.entry(id).mounts_guard = false;
        }
        _ => flags.set(flag, is_on),
    }
}

fn set_password(turn: &mut Turn, faction: FactionId, password: Option<String>) {
    let text = password.as_ref().map(|word| format!("Password is now: {word}"));
    turn.tell(faction, Topic::Password, text.unwrap_or("Password cleared.".into()));
    turn.game[faction].password = password;
}

fn prefer(turn: &mut Turn, id: FactionId, preference: Preference) {
    let faction = &mut turn.game[id];
    match preference {
        Preference::Times(wants) => faction.wants_times = wants,
        Preference::ShowAttitudes(shows) => faction.shows_attitudes = shows,
        Preference::Template(style) => faction.template = style,
    }
    let text = match preference {
        Preference::Times(true) => "Times will be sent to your faction.",
        Preference::Times(false) => "Times will not be sent to your faction.",
        Preference::ShowAttitudes(true) => {
            "Units will now have a leading sign to show your attitude to them."
        }
        Preference::ShowAttitudes(false) => {
            "Units will now have a leading minus sign regardless of your attitude to them."
        }
        Preference::Template(_) => return,
    };
    turn.tell(id, Topic::Option, text);
}

fn show(turn: &mut Turn, id: UnitId, lore: Lore, counts: &mut FactionCounts) -> Done {
    let faction = turn.game[id].faction;
    counts.shows += 1;
    if counts.shows > MOST_SHOWS {
        if counts.shows == MOST_SHOWS + 1 {
            turn.error(id, "Too many SHOW orders.");
        }
        return Ok(());
    }
    match lore {
        Lore::Skill(skill, level) => {
            let known = turn.game[faction].known_skills.get(&skill).copied().unwrap_or(0);
            require(level <= known, "Faction doesn't have that skill.")?;
        }
        Lore::Item(item) => {
            require(may_read_of(turn, faction, item), "You don't know anything about that item.")?
        }
        Lore::Structure(_) => {}
    }
    turn.inbox(faction).lore.push(lore);
    Ok(())
}

/// An item is no secret if it is common, or the faction has met it or could make it.
fn may_read_of(turn: &Turn, faction: FactionId, item: ItemId) -> bool {
    let rules = turn.rules;
    let faction = &turn.game[faction];
    let can_make = faction.known_skills.iter().any(|(&skill, &level)| {
        rules[item].recipe.skills.iter().any(|&(needed, least)| needed == skill && least <= level)
            || rules.skills.contains(skill)
                && rules[skill].makes.iter().any(|made| made.item == item && made.level <= level)
    });
    let common = [Class::Men, Class::Normal, Class::Trade, Class::Monsters];
    can_make || faction.has_met(item) || common.into_iter().any(|class| rules[item].is(class))
}

fn split_points(
    turn: &mut Turn,
    faction: FactionId,
    points: Points,
    counts: &mut FactionCounts,
) -> Done {
    let count = || (turn.game.specialists(faction), turn.game.apprentices(faction));
    let (has, apprentices) = *counts.specialists.get_or_insert_with(count);
    let allowed = points.allowance(turn.rules);
    let most_apprentices =
        Settings::allowance(&turn.rules.settings.magic.apprentices, points.magic);
    let limits = [
        ("mages", has.mages, allowed.mages),
        ("apprentices", apprentices, most_apprentices),
        ("quartermasters", has.quartermasters, allowed.quartermasters),
    ];
    if let Some((kind, ..)) = limits.into_iter().find(|&(_, count, most)| count > most) {
        return Err(format!("Too many {kind} to change to that faction type."));
    }
    turn.game[faction].points = points;
    Ok(())
}

/// Too great a claim gets what there is.
fn claim(turn: &mut Turn, id: UnitId, amount: i64) -> Done {
    let faction = turn.game[id].faction;
    let silver = turn.rules.known.silver;
    let claimed = amount.min(turn.game[faction].unclaimed);
    turn.game[faction].unclaimed -= claimed;
    turn.receive(id, silver, claimed);
    turn.event(id, Topic::Claim, format!("Claims ${claimed}."));
    require(claimed == amount, "Don't have that much unclaimed silver.")
}

pub fn find(turn: &mut Turn) {
    let mut told_all = BTreeSet::new();
    turn.each(Stage::Find, |turn, id, order| {
        let faction = turn.game[id].faction;
        let found = match order {
            Order::Find(Some(other)) if turn.game.factions.contains_key(&other) => vec![other],
            Order::Find(Some(other)) => {
                return Err(format!("{other} is not a valid faction number."));
            }
            _ if told_all.insert(faction) => turn.game.factions.keys().copied().collect(),
            _ => Vec::new(),
        };
        for other in found {
            let name = turn.game.faction_label(other);
            let email = turn.game[other].email.as_deref().unwrap_or("NoAddress");
            turn.tell(faction, Topic::Find, format!("The address of {name} is {email}."));
        }
        Ok(())
    });
}

pub fn withdraw(turn: &mut Turn) {
    let mut refused = BTreeSet::new();
    turn.each(Stage::Withdraw, |turn, id, order| {
        let Order::Withdraw(count, item) = order else { return Ok(()) };
        // A gift must not be a way into another faction's treasury.
        if turn.plans.get(id).is_some_and(|plan| plan.is_distrusted) {
            return Ok(());
        }
        if turn.game[id].region == Game::NEXUS {
            return require(!refused.insert(id), "Withdraw does not work in the Nexus.");
        }

        gifts::check_room(&turn.game[id], item, count, turn.rules)?;
        let faction = turn.game[id].faction;
        let what = turn.rules[item].counted(count);
        let cost = turn.rules.withdrawal_price(item).ok_or("Invalid item.")?.saturating_mul(count);
        if cost > turn.game[faction].unclaimed {
            return Err(format!("Too little unclaimed silver to withdraw {what}."));
        }
        turn.game[faction].unclaimed -= cost;
        turn.receive(id, item, count);
        turn.event(id, Topic::Withdraw, format!("Withdraws {what}."));
        Ok(())
    });
}

pub fn forget(turn: &mut Turn) {
    turn.each(Stage::Forget, |turn, id, order| {
        if let Order::Forget(skill) = order {
            study::forget(turn, id, skill);
        }
        Ok(())
    });
}
