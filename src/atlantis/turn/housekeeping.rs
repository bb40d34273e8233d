//! Orders that change only the unit's or the faction's own affairs.

use std::collections::{BTreeMap, BTreeSet};

use super::context::require;
use super::{Done, Stage, Turn, factions};
use crate::atlantis::game::{
    Attitude, FactionId, Flag, Game, Points, Specialists, Structure, UnitId,
};
use crate::atlantis::orders::{Lore, Order, Preference, Subject};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::words::{Word, faction_name};
use crate::atlantis::rules::{ItemId, Settings, SkillId};

pub fn settings(turn: &mut Turn) {
    let mut specialists = BTreeMap::new();
    turn.each(Stage::Settings, |turn, id, order| {
        let faction = turn.game[id].faction;
        let unit = &mut turn.game[id];
        match order {
            Order::Flag(flag, is_on) => {
                unit.flags.set(flag, is_on);
                unit.flags.set(Flag::Guard, unit.is(Flag::Guard) && !unit.is(Flag::Avoid));
            }
            Order::Reveal(reveal) => unit.reveal = reveal,
            Order::Consume(consume) => unit.consume = consume,
            Order::Spoils(spoils) => unit.spoils = spoils,
            Order::Weapon(items) => unit.weapons = items,
            Order::Armor(items) => unit.armor = items,
            Order::Describe(Subject::Unit, text) => unit.description = text,
            Order::Describe(_, text) => own_structure(turn, id)?.description = text,
            Order::Combat(spell) => return combat(turn, id, spell),
            Order::Name(subject, name) => return rename(turn, id, subject, name),
            Order::Address(address) => turn.game[faction].email = Some(address),
            Order::Password(password) => {
                turn.tell(
                    faction,
                    Topic::Option,
                    if password.is_some() { "Password changed." } else { "Password cleared." },
                );
                turn.game[faction].password = password;
            }
            Order::Show(lore) => return show(turn, faction, lore),
            Order::Prefer(Preference::Times(wants)) => turn.game[faction].wants_times = wants,
            Order::Prefer(Preference::ShowAttitudes(shows)) => {
                turn.game[faction].shows_attitudes = shows
            }
            Order::Prefer(Preference::Template(style)) => turn.game[faction].template = style,
            Order::Faction(points) => {
                let specialists =
                    *specialists.entry(faction).or_insert_with(|| turn.game.specialists(faction));
                return split_points(turn, faction, points, specialists);
            }
            Order::Declare(toward, attitude) => return declare(turn, faction, toward, attitude),
            Order::Claim(amount) => return claim(turn, id, amount),
            _ => {}
        }
        Ok(())
    });
}

pub fn find(turn: &mut Turn) {
    let mut told = BTreeSet::new();
    turn.each(Stage::Find, |turn, id, order| {
        let found: Vec<_> = match order {
            Order::Find(Some(other)) => vec![known_faction(turn, other)?],
            _ => turn.game.players().collect(),
        };
        let faction = turn.game[id].faction;
        for other in found.into_iter().filter(|&other| told.insert((faction, other))) {
            let name = turn.game.faction_label(other);
            let email = turn.game[other].email.as_deref();
            let text = format!("The address of {name} is {}.", email.unwrap_or("NoAddress"));
            turn.tell(faction, Topic::Option, text);
        }
        Ok(())
    });
}

pub fn last_orders(turn: &mut Turn) {
    turn.each(Stage::Last, |turn, id, order| match order {
        Order::Forget(skill) => {
            super::study::forget(turn, id, skill);
            Ok(())
        }
        Order::Withdraw(count, item) => withdraw(turn, id, count, item),
        Order::Quit { password, restarts } => {
            let faction = turn.game[id].faction;
            require(turn.game[faction].accepts(password.as_deref()), "The password is wrong.")?;
            // Each restart brings new silver, which a friend could otherwise collect every month.
            let old = &turn.game[faction];
            let wait = turn.rules.settings.factions.restart_turns;
            if restarts
                && old.is_reborn
                && i64::from(turn.game.turn) < i64::from(old.first_turn) + wait
            {
                return Err(format!("A faction can restart only once in {wait} turns."));
            }
            factions::quit(turn, faction, restarts);
            Ok(())
        }
        _ => Ok(()),
    });
}

fn combat(turn: &mut Turn, id: UnitId, spell: Option<SkillId>) -> Done {
    let rules = turn.rules;
    require(
        spell.is_none_or(|it| turn.game[id].level(it, rules) > 0),
        "The unit does not know that spell.",
    )?;
    turn.game[id].combat_spell = spell;
    turn.event(
        id,
        Topic::Option,
        format!("Combat spell set to {}.", spell.map_or("none", |it| &rules[it].name)),
    );
    Ok(())
}

fn own_structure<'t>(turn: &'t mut Turn, id: UnitId) -> Done<&'t mut Structure> {
    let number = turn.owned(id)?;
    let region = turn.game[id].region;
    let structure = turn.game[region].structure_mut(number).filter(|it| it.leads_to.is_none());
    structure.ok_or_else(|| "A shaft is no one's own.".into())
}

fn rename(turn: &mut Turn, id: UnitId, subject: Subject, name: String) -> Done {
    let faction = turn.game[id].faction;
    let region = turn.game[id].region;
    match subject {
        Subject::Unit => turn.game[id].name = name,
        Subject::Faction => turn.game[faction].name = faction_name(&name),
        Subject::Object => own_structure(turn, id)?.name = name,
        Subject::City => {
            let size = turn.game.town_size(region).ok_or("There is no town here.")?;
            let seat = own_structure(turn, id).ok().filter(|it| it.needs == 0).map(|it| it.kind);
            if seat.and_then(|kind| turn.rules[kind].renames) < Some(size) {
                return Err(format!(
                    "The unit owns no building great enough to rename a {}.",
                    size.word()
                ));
            }
            if let Some(town) = &mut turn.game[region].town {
                let old = std::mem::replace(&mut town.name, name.clone());
                turn.event(id, Topic::Option, format!("Renames {old} to {name}."));
            }
        }
    }
    Ok(())
}

fn show(turn: &mut Turn, faction: FactionId, lore: Lore) -> Done {
    if let Lore::Skill(skill, level) = lore {
        let is_told = crate::atlantis::rules::lore::skill(turn.rules, skill, level).is_some();
        require(is_told, "That level brings nothing new.")?;
    }
    let shown = &mut turn.inbox(faction).lore;
    shown.extend((!shown.contains(&lore)).then_some(lore));
    Ok(())
}

fn split_points(
    turn: &mut Turn,
    faction: FactionId,
    points: Points,
    specialists: Specialists,
) -> Done {
    let settings = &turn.rules.settings;
    let has_room = |list, points, count| count <= Settings::allowance(list, points);
    require(
        has_room(&settings.factions.mages, points.magic, specialists.mages),
        "You have too many mages for that.",
    )?;
    let fits =
        has_room(&settings.factions.quartermasters, points.trade, specialists.quartermasters);
    require(fits, "You have too many quartermasters for that.")?;
    turn.game[faction].points = points;
    Ok(())
}

fn known_faction(turn: &Turn, faction: FactionId) -> Done<FactionId> {
    let is_known = turn.game.factions.contains_key(&faction);
    is_known.then_some(faction).ok_or_else(|| format!("There is no faction {faction}."))
}

fn declare(
    turn: &mut Turn,
    faction: FactionId,
    toward: Option<FactionId>,
    attitude: Option<Attitude>,
) -> Done {
    require(toward != Some(faction), "A faction is always its own ally.")?;
    let toward = toward.map(|other| known_faction(turn, other)).transpose()?;
    let faction = &mut turn.game[faction];
    match (toward, attitude) {
        (Some(other), Some(attitude)) => faction.attitudes.extend([(other, attitude)]),
        (Some(other), None) => faction.attitudes.retain(|&it, _| it != other),
        (None, attitude) => faction.default_attitude = attitude.unwrap_or(Attitude::Neutral),
    }
    Ok(())
}

/// Too great a claim gets what there is.
fn claim(turn: &mut Turn, id: UnitId, amount: i64) -> Done {
    let faction = turn.game[id].faction;
    let claimed = amount.min(turn.game[faction].unclaimed);
    turn.game[faction].unclaimed -= claimed;
    turn.game[id].items.add(turn.rules.known.silver, claimed);
    if claimed > 0 {
        turn.event(id, Topic::Option, format!("Claims ${claimed}."));
    }
    require(claimed == amount, "There is not that much unclaimed silver.")
}

fn withdraw(turn: &mut Turn, id: UnitId, count: i64, item: ItemId) -> Done {
    let faction = turn.game[id].faction;
    require(turn.game[id].region != Game::NEXUS, "Nothing can be withdrawn in the Nexus.")?;
    let price = turn.rules.withdrawal_price(item).ok_or("Only basic items can be withdrawn.")?;
    let cost = price.saturating_mul(count);
    require(cost <= turn.game[faction].unclaimed, "There is not that much unclaimed silver.")?;
    turn.game[faction].unclaimed -= cost;
    turn.game[id].items.add(item, count);
    turn.event(
        id,
        Topic::Option,
        format!("Withdraws {} for ${cost}.", turn.rules[item].counted(count)),
    );
    Ok(())
}
