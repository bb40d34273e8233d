//! Reads one line of orders.

use super::syntax::SYNTAX;
use super::tokens::{Parsed, QUOTES, Tokens, quoted};
use super::{Amount, Gait, Gift, Lore, Month, Order, Preference, Project, Step, Subject, cast};
use crate::atlantis::game::{FactionId, Flag, Points, UnitId};
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::rules::words::{DESCRIPTION_LIMIT, NAME_LIMIT, Word, legal};
use crate::atlantis::rules::{Class, ItemId, Rules};
use crate::files::{printable, suggestion};

const LONGEST: usize = 4000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// Nothing, or only a comment.
    Blank,
    Unit(UnitId),
    Form(u32),
    End,
    Turn,
    EndTurn,
    Order(Order),
    Month(Month),
}

/// What a line says, or what is wrong with it. Any `@` at its start is skipped.
pub fn parse_line(text: &str, rules: &Rules) -> Result<Line, String> {
    if text.len() > LONGEST {
        return Err(format!("A line can have at most {LONGEST} characters."));
    }
    let mut tokens = Tokens::new(text.trim_start().trim_start_matches('@'), rules);
    let Some(verb) = tokens.word() else { return Ok(Line::Blank) };
    let name = verb.to_ascii_uppercase();
    let line = match structure(&name, &mut tokens) {
        Ok(Some(line)) => tokens.finish().map(|()| line),
        Ok(None) => {
            let advice = suggestion(verb, SYNTAX.iter().map(|syntax| syntax.name));
            let near =
                advice.strip_prefix("did").map(|rest| format!(" Did{}", rest.replace('`', "")));
            return Err(format!(
                "{} is not a valid order.{}",
                quoted(verb),
                near.unwrap_or_default()
            ));
        }
        Err(why) => Err(why),
    };
    line.map_err(|why| format!("{name}: {why}"))
}

fn structure(verb: &str, tokens: &mut Tokens) -> Parsed<Option<Line>> {
    Ok(Some(match verb {
        "UNIT" => Line::Unit(UnitId(tokens.id("The unit's number")?)),
        "FORM" => Line::Form(tokens.id("The new unit's alias")?),
        "END" => Line::End,
        "TURN" => Line::Turn,
        "ENDTURN" => Line::EndTurn,
        _ => match month(verb, tokens)? {
            Some(month) => Line::Month(month),
            None => return Ok(order(verb, tokens)?.map(Line::Order)),
        },
    }))
}

fn month(verb: &str, tokens: &mut Tokens) -> Parsed<Option<Month>> {
    if let Some(gait) = Gait::from_word(verb) {
        let steps = tokens.all(step)?;
        let is_afloat = |step: &Step| matches!(step, Step::Go(_) | Step::Pause);
        return match gait {
            Gait::Sail if !steps.iter().all(is_afloat) => {
                Err("A fleet sails only by directions.".into())
            }
            Gait::Move | Gait::Advance if steps.is_empty() => {
                Err("The direction is missing.".into())
            }
            _ => Ok(Some(Month::Travel(gait, steps))),
        };
    }
    Ok(Some(match verb {
        "STUDY" => Month::Study {
            skill: tokens.skill()?,
            to_level: tokens.optional(|tokens| tokens.number("The level"))?,
        },
        "TEACH" => Month::Teach(tokens.targets()?),
        "PRODUCE" => {
            let count = tokens.has_number().then(|| tokens.number("The amount")).transpose()?;
            Month::Produce { item: tokens.item()?, count }
        }
        "BUILD" => {
            Month::Build { project: project(tokens)?, to_completion: tokens.takes("complete") }
        }
        "ENTERTAIN" => Month::Entertain,
        "WORK" => Month::Work,
        "IDLE" => Month::Idle,
        _ => return Ok(None),
    }))
}

fn order(verb: &str, tokens: &mut Tokens) -> Parsed<Option<Order>> {
    if let Some(flag) = Flag::from_word(verb) {
        return Ok(Some(Order::Flag(flag, switch(tokens)?)));
    }
    let rules = tokens.rules;
    Ok(Some(match verb {
        "REVEAL" => Order::Reveal(tokens.optional(Tokens::choice)?.unwrap_or_default()),
        "CONSUME" => Order::Consume(tokens.optional(Tokens::choice)?.unwrap_or_default()),
        "SPOILS" => Order::Spoils(tokens.optional(Tokens::choice)?.unwrap_or_default()),
        "WEAPON" => Order::Weapon(gear(tokens, "a weapon", |item| rules.weapon(item).is_some())?),
        "ARMOR" => {
            Order::Armor(gear(tokens, "armor", |item| rules.armor.iter().any(|it| it.0 == item))?)
        }
        "COMBAT" => match tokens.optional(Tokens::skill)? {
            Some(skill) if rules[skill].battle.is_none() => {
                return Err(format!("{} is not a combat spell.", rules[skill].label()));
            }
            spell => Order::Combat(spell),
        },
        "NAME" => match (subject(tokens)?, legal(&tokens.text(), NAME_LIMIT)) {
            (_, name) if name.is_empty() => return Err("The name is missing.".into()),
            (subject, name) => Order::Name(subject, name),
        },
        "DESCRIBE" => match subject(tokens)? {
            Subject::Faction | Subject::City => return Err("It needs UNIT or OBJECT.".into()),
            subject => Order::Describe(subject, legal(&tokens.text(), DESCRIPTION_LIMIT)),
        },
        "ADDRESS" => Order::Address(address(tokens.need("The address")?)?),
        "PASSWORD" => Order::Password(password(tokens)?),
        "FIND" if tokens.takes("all") => Order::Find(None),
        "FIND" => Order::Find(Some(FactionId(tokens.id("The faction's number")?))),
        "SHOW" => Order::Show(lore(tokens)?),
        "OPTION" => Order::Prefer(preference(tokens)?),
        "FACTION" => Order::Faction(points(tokens)?),
        "DECLARE" if tokens.takes("default") => Order::Declare(None, Some(tokens.choice()?)),
        "DECLARE" => Order::Declare(
            Some(FactionId(tokens.id("The faction's number")?)),
            tokens.optional(Tokens::choice)?,
        ),
        "QUIT" | "RESTART" => {
            Order::Quit { password: password(tokens)?, restarts: verb == "RESTART" }
        }
        "CLAIM" => Order::Claim(tokens.number("The amount")?),
        "WITHDRAW" => {
            let count = if tokens.has_number() { tokens.number("The amount")? } else { 1 };
            Order::Withdraw(count, tokens.item()?)
        }
        "GIVE" => Order::Give(tokens.target()?, gift(tokens)?),
        "TAKE" => match (tokens.keyword("FROM")?, tokens.target()?, gift(tokens)?) {
            (_, _, Gift::WholeUnit) => return Err("A whole unit can only be given.".into()),
            ((), from, gift) => Order::Take(from, gift),
        },
        "EXCHANGE" => Order::Exchange {
            with: tokens.target()?,
            gives: (tokens.number("The amount")?, tokens.item()?),
            gets: (tokens.number("The amount expected")?, tokens.item()?),
        },
        "BUY" => {
            let amount = tokens.amount()?;
            let is_local = tokens.takes("peasants") || tokens.takes("peasant");
            Order::Buy(amount, (!is_local).then(|| tokens.item()).transpose()?)
        }
        "SELL" => Order::Sell(tokens.amount()?, tokens.item()?),
        "ENTER" => Order::Enter(tokens.id("The structure's number")?),
        "LEAVE" => Order::Leave,
        "JOIN" => {
            Order::Join(tokens.target()?, tokens.optional(Tokens::choice)?.unwrap_or_default())
        }
        "PROMOTE" => Order::Promote(tokens.target()?),
        "EVICT" => Order::Evict(tokens.targets()?),
        "DESTROY" => Order::Destroy,
        "SACRIFICE" if rules.has_sacrifices() => super::ritual::sacrifice(tokens)?,
        "ANNIHILATE" if rules.endgame.is_some() => super::ritual::annihilate(tokens)?,
        "TAX" => Order::Tax,
        "PILLAGE" => Order::Pillage,
        "ATTACK" => Order::Attack(tokens.targets()?),
        "STEAL" => Order::Steal(tokens.target()?, tokens.item()?),
        "ASSASSINATE" => Order::Assassinate(tokens.target()?),
        "CAST" => {
            let skill = tokens.skill()?;
            Order::Cast(skill, cast::aim(&rules[skill], tokens)?)
        }
        "FORGET" => Order::Forget(tokens.skill()?),
        "TRANSPORT" | "DISTRIBUTE" if !rules.settings.has_quartermasters() => {
            return Err("This game has no quartermasters.".into());
        }
        "TRANSPORT" | "DISTRIBUTE" => {
            let to = tokens.target()?;
            let amount = tokens.amount()?;
            let item = tokens.item()?;
            Order::Transport(to, tokens.except(amount)?, item)
        }
        _ => return Ok(None),
    }))
}

fn switch(tokens: &mut Tokens) -> Parsed<bool> {
    match tokens.word().map(str::to_ascii_lowercase).as_deref() {
        Some("1" | "on" | "yes" | "true") => Ok(true),
        Some("0" | "off" | "no" | "false") => Ok(false),
        _ => Err("It needs 0 or 1.".into()),
    }
}

fn step(tokens: &mut Tokens) -> Parsed<Step> {
    if tokens.has_number() {
        return tokens.id("The structure's number").map(Step::Enter);
    }
    let word = tokens.need("The direction")?;
    match word.to_ascii_lowercase().as_str() {
        "in" => Ok(Step::In),
        "out" => Ok(Step::Out),
        "pause" | "p" => Ok(Step::Pause),
        _ => Direction::named(word).map(Step::Go).ok_or_else(|| {
            format!("{} is not N, NE, SE, S, SW, NW, IN, OUT or PAUSE.", quoted(word))
        }),
    }
}

fn project(tokens: &mut Tokens) -> Parsed<Project> {
    let rules = tokens.rules;
    if tokens.takes("help") {
        return tokens.target().map(Project::Help);
    }
    if tokens.peek().is_none_or(|word| word.eq_ignore_ascii_case("complete")) {
        return Ok(Project::Current);
    }
    tokens.name("structure or ship", |name| {
        let ship = rules.item(name).filter(|&item| rules[item].ship.is_some());
        rules.structure(name).map(Project::Structure).or(ship.map(Project::Ship))
    })
}

fn gear(tokens: &mut Tokens, what: &str, fits: impl Fn(ItemId) -> bool) -> Parsed<Vec<ItemId>> {
    let mut items = tokens.all(Tokens::item)?;
    items.dedup();
    match items.iter().find(|&&item| !fits(item)) {
        Some(&item) => Err(format!("{} is not {what}.", tokens.rules[item].counted(1))),
        None => Ok(items),
    }
}

fn subject(tokens: &mut Tokens) -> Parsed<Subject> {
    if ["ship", "fleet", "building", "structure"].iter().any(|word| tokens.takes(word)) {
        return Ok(Subject::Object);
    }
    if tokens.takes("town") || tokens.takes("village") {
        Ok(Subject::City)
    } else {
        tokens.choice()
    }
}

/// The game master's scripts put an address on a command line, so it has no room for tricks.
fn address(word: &str) -> Parsed<String> {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "@._+-".contains(c));
    match is_plain && word.len() <= 254 && word.contains('@') && !word.starts_with('-') {
        true => Ok(word.to_owned()),
        false => Err(format!("{} is not an email address.", quoted(word))),
    }
}

fn password(tokens: &mut Tokens) -> Parsed<Option<String>> {
    match tokens
        .word()
        .map(str::trim)
        .filter(|it| !it.is_empty() && !it.eq_ignore_ascii_case("none"))
    {
        Some(word)
            if word.len() > NAME_LIMIT || printable(word) != word || word.contains(QUOTES) =>
        {
            Err(format!("A password has up to {NAME_LIMIT} plain characters, and no quotes."))
        }
        word => Ok(word.map(str::to_owned)),
    }
}

fn lore(tokens: &mut Tokens) -> Parsed<Lore> {
    let rules = tokens.rules;
    if tokens.takes("skill") {
        Ok(Lore::Skill(tokens.skill()?, tokens.optional(|it| it.number("The level"))?.unwrap_or(1)))
    } else if tokens.takes("item") {
        tokens.item().map(Lore::Item)
    } else if tokens.takes("object") {
        tokens.name("structure or ship", |name| {
            let ship = rules.item(name).filter(|&item| rules[item].ship.is_some());
            rules.structure(name).map(Lore::Structure).or(ship.map(Lore::Item))
        })
    } else {
        Err("It needs SKILL, ITEM or OBJECT.".into())
    }
}

fn preference(tokens: &mut Tokens) -> Parsed<Preference> {
    match tokens.word().map(str::to_ascii_lowercase).as_deref() {
        Some("times") => Ok(Preference::Times(true)),
        Some("notimes") => Ok(Preference::Times(false)),
        Some("showattitudes") => Ok(Preference::ShowAttitudes(true)),
        Some("dontshowattitudes") => Ok(Preference::ShowAttitudes(false)),
        Some("template") => tokens.choice().map(Preference::Template),
        _ => Err("It needs TIMES, NOTIMES, SHOWATTITUDES, DONTSHOWATTITUDES or TEMPLATE.".into()),
    }
}

fn points(tokens: &mut Tokens) -> Parsed<Points> {
    let mut points = Points::default();
    loop {
        let share = match tokens.word().map(str::to_ascii_lowercase).as_deref() {
            Some("war") => &mut points.war,
            Some("trade") => &mut points.trade,
            Some("magic") => &mut points.magic,
            _ => return Err("It needs WAR, TRADE or MAGIC, each with its points.".into()),
        };
        *share = tokens.number("The number of points")?;
        let most = tokens.rules.settings.factions.faction_points;
        if points.war + points.trade + points.magic > most {
            return Err(format!("A faction has only {most} points."));
        }
        if tokens.is_done() {
            return Ok(points);
        }
    }
}

fn gift(tokens: &mut Tokens) -> Parsed<Gift> {
    if tokens.takes("unit") {
        return Ok(Gift::WholeUnit);
    }
    let amount = tokens.amount()?;
    if tokens.takes("unfinished") {
        return tokens.item().map(Gift::Unfinished);
    }
    let rules = tokens.rules;
    let is_all = amount == Amount::All { except: 0 };
    let gift = tokens.name("item", |name| match class(name).filter(|_| is_all) {
        Some(class) => Some(Gift::All(class)),
        None => rules.item(name).map(|item| Gift::Item(amount, item)),
    })?;
    match gift {
        Gift::Item(amount, item) => Ok(Gift::Item(tokens.except(amount)?, item)),
        gift => Ok(gift),
    }
}

/// Singular or plural. `ITEMS` is the class of everything.
fn class(name: &str) -> Option<Option<Class>> {
    let name = name.to_ascii_lowercase();
    match name.as_str() {
        "item" | "items" => Some(None),
        "man" => Some(Some(Class::Men)),
        _ => [&name, name.trim_end_matches('s'), &format!("{name}s")]
            .into_iter()
            .find_map(Class::from_word)
            .map(Some),
    }
}
