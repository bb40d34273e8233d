//! Reads the orders that change only a unit's or a faction's own affairs.

use super::line::Remarks;
use super::tokens::{Parsed, QUOTES, Tokens, quoted};
use super::{Lore, Order, Preference, Subject};
use crate::atlantis::game::{FactionId, Points, Spoils};
use crate::atlantis::rules::words::{DESCRIPTION_LIMIT, NAME_LIMIT, Word, legal};
use crate::atlantis::rules::{Class, ItemId, Rules};
use crate::files::printable;

/// As the standard for mail has it.
const LONGEST_ADDRESS: usize = 254;

pub fn read(verb: &str, tokens: &mut Tokens, remarks: &mut Remarks) -> Parsed<Order> {
    Ok(match verb {
        "REVEAL" => Order::Reveal(choice_or_none(tokens)?),
        "CONSUME" => Order::Consume(choice_or_none(tokens)?),
        "SPOILS" => Order::Spoils(spoils(tokens, remarks)),
        "NOSPOILS" => {
            let warning = "This command is deprecated.  Use the 'SPOILS' command instead";
            remarks.warnings.push(warning.into());
            Order::Spoils(if switch(tokens)? { Spoils::None } else { Spoils::All })
        }
        "WEAPON" => Order::Weapon(gear(tokens, Class::Weapon, remarks)?),
        "ARMOR" => Order::Armor(gear(tokens, Class::Armor, remarks)?),
        "PREPARE" => {
            Order::Prepare(tokens.optional(Tokens::item, "Unit does not possess that item.")?)
        }
        "COMBAT" => combat(tokens)?,
        "NAME" => {
            let subject = subject(tokens, "Can't name that.")?;
            Order::Name(subject, text(tokens.word().ok_or("No name given.")?, NAME_LIMIT))
        }
        "DESCRIBE" => match subject(tokens, "Can't describe that.")? {
            Subject::Faction | Subject::City => return Err("Can't describe that.".into()),
            subject => {
                Order::Describe(subject, text(tokens.word().unwrap_or(""), DESCRIPTION_LIMIT))
            }
        },
        "ADDRESS" => Order::Address(address(tokens.word().ok_or("No address given.")?)?),
        "PASSWORD" => Order::Password(password(tokens)?),
        "FIND" if tokens.takes("all") => Order::Find(None),
        "FIND" => {
            let number = tokens.positive().ok_or("No faction number given.")?;
            Order::Find(Some(FactionId(number as u32)))
        }
        "SHOW" => Order::Show(lore(tokens)?),
        "OPTION" => Order::Prefer(preference(tokens)?),
        "FACTION" => Order::Faction(points(tokens).ok_or("Bad faction type.")?),
        "DECLARE" => declare(tokens)?,
        "QUIT" | "RESTART" => Order::Quit {
            password: tokens.word().map(|word| word.trim().to_owned()),
            restarts: verb == "RESTART",
        },
        _ => return Err("This game has no such order.".into()),
    })
}

pub fn switch(tokens: &mut Tokens) -> Parsed<bool> {
    match tokens.word().map(str::to_ascii_lowercase).as_deref() {
        Some("1" | "on" | "yes" | "y" | "true" | "t") => Ok(true),
        Some("0" | "off" | "no" | "n" | "false" | "f") => Ok(false),
        _ => Err("Invalid value.".into()),
    }
}

fn choice_or_none<T: Word + Default>(tokens: &mut Tokens) -> Parsed<T> {
    match tokens.is_done() || tokens.takes("none") {
        true => Ok(T::default()),
        false => tokens.option().ok_or_else(|| "Invalid value.".into()),
    }
}

/// A bad choice is taken for `ALL`.
fn spoils(tokens: &mut Tokens, remarks: &mut Remarks) -> Spoils {
    let choice = tokens.word().and_then(Spoils::from_word);
    remarks.warnings.extend(choice.is_none().then(|| "Bad argument.".into()));
    choice.unwrap_or_default()
}

/// A name that is no item's is passed over, unless all are.
fn gear(tokens: &mut Tokens, class: Class, remarks: &mut Remarks) -> Parsed<Vec<ItemId>> {
    let rules = tokens.rules;
    let mut items = Vec::new();
    while !tokens.is_done() {
        match tokens.item() {
            Some(item) => items.push(item),
            None => remarks.warnings.push("Unknown item.".into()),
        }
    }
    let misfit = items.iter().find(|&&item| !is_gear(item, class, rules));
    remarks.doubt = misfit.map(|_| not_gear(class).into());
    match items.is_empty() {
        true => remarks.warnings.pop().map_or(Ok(items), Err),
        false => Ok(items),
    }
}

/// Whether `WEAPON` or `ARMOR`, as `class` says, can name this item.
pub fn is_gear(item: ItemId, class: Class, rules: &Rules) -> bool {
    match class {
        Class::Weapon => rules.weapon(item).is_some(),
        _ => rules.armor.iter().any(|&(armor, _)| armor == item),
    }
}

/// What is said if it cannot.
pub fn not_gear(class: Class) -> &'static str {
    if class == Class::Weapon { "Item is not a weapon." } else { "Item is not armor." }
}

fn combat(tokens: &mut Tokens) -> Parsed<Order> {
    let spell = tokens.optional(Tokens::skill, "Invalid skill.")?;
    match spell.map(|spell| &tokens.rules[spell]) {
        Some(skill) if !skill.magic => Err("That is not a magic skill.".into()),
        Some(skill) if skill.battle.is_none() => Err("That skill cannot be used in combat.".into()),
        _ => Ok(Order::Combat(spell)),
    }
}

fn subject(tokens: &mut Tokens, refusal: &str) -> Parsed<Subject> {
    let word = tokens.word().ok_or("No argument.")?.to_ascii_lowercase();
    match word.as_str() {
        "ship" | "fleet" | "building" | "structure" => Ok(Subject::Object),
        "town" | "village" => Ok(Subject::City),
        word => Subject::from_word(word).ok_or_else(|| refusal.into()),
    }
}

/// In a report, a semicolon starts a description.
fn text(word: &str, most: usize) -> String {
    legal(&word.replace([';', '|'], ""), most)
}

/// The game master's scripts put an address on a command line, so it has no room for tricks.
fn address(word: &str) -> Parsed<String> {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "@._+-".contains(c));
    match is_plain && word.len() <= LONGEST_ADDRESS && word.contains('@') && !word.starts_with('-')
    {
        true => Ok(word.to_owned()),
        false => Err(format!("{} is not an email address.", quoted(word))),
    }
}

fn password(tokens: &mut Tokens) -> Parsed<Option<String>> {
    let word = tokens.word().map(str::trim);
    match word.filter(|it| !it.is_empty() && !it.eq_ignore_ascii_case("none")) {
        Some(word)
            if word.len() > NAME_LIMIT || printable(word) != word || word.contains(QUOTES) =>
        {
            Err(format!("A password has up to {NAME_LIMIT} plain characters, and no quotes."))
        }
        word => Ok(word.map(str::to_owned)),
    }
}

fn lore(tokens: &mut Tokens) -> Parsed<Lore> {
    if tokens.takes("skill") {
        tokens.expect("Show what skill?")?;
        let skill = tokens.skill();
        tokens.expect("No skill level given.")?;
        let skill = skill.ok_or("Faction doesn't have that skill.")?;
        Ok(Lore::Skill(skill, tokens.count().unwrap_or(0)))
    } else if tokens.takes("item") {
        tokens.expect("Show which item?")?;
        Ok(Lore::Item(tokens.item().ok_or("You don't know anything about that item.")?))
    } else if tokens.takes("object") {
        tokens.expect("Show which object?")?;
        Ok(tokens.object(Lore::Item, Lore::Structure).ok_or("No such object.")?)
    } else {
        Err("Show what?".into())
    }
}

fn preference(tokens: &mut Tokens) -> Parsed<Preference> {
    match tokens.word().ok_or("What option?")?.to_ascii_lowercase().as_str() {
        "times" => Ok(Preference::Times(true)),
        "notimes" => Ok(Preference::Times(false)),
        "showattitudes" => Ok(Preference::ShowAttitudes(true)),
        "dontshowattitudes" => Ok(Preference::ShowAttitudes(false)),
        "template" => {
            tokens.expect("No template type specified.")?;
            Ok(Preference::Template(tokens.option().ok_or("Invalid template type.")?))
        }
        _ => Err("Invalid option.".into()),
    }
}

fn points(tokens: &mut Tokens) -> Option<Points> {
    let settings = &tokens.rules.settings.factions;
    if tokens.takes("generic") {
        return Some(Points::even(tokens.rules));
    }
    let mut points = Points::default();
    loop {
        let share = match (tokens.word()?.to_ascii_lowercase().as_str(), settings.martial_points) {
            ("war", false) => &mut points.war,
            ("trade", false) => &mut points.trade,
            ("martial", true) => &mut points.martial,
            ("magic", _) => &mut points.magic,
            _ => return None,
        };
        *share = tokens.count()?;
        if tokens.is_done() {
            let total = points.war + points.trade + points.martial + points.magic;
            return (total <= settings.faction_points).then_some(points);
        }
    }
}

fn declare(tokens: &mut Tokens) -> Parsed<Order> {
    tokens.expect("No faction given.")?;
    let toward = match tokens.takes("default") {
        true => tokens.expect("No default attitude provided.").map(|()| None)?,
        false => Some(FactionId(tokens.id().ok_or("Non-existent faction.")?)),
    };
    let attitude = tokens.optional(Tokens::option, "Invalid attitude.")?;
    Ok(Order::Declare(toward, attitude))
}
