//! Reads the orders by which goods change hands.

use super::tokens::{Parsed, Tokens, shortened};
use super::{Amount, Gift, Order, Target};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Class, ItemId, ItemTrait, Nature, Rules};

/// Whether an item can pass from one unit to another.
pub fn can_be_given(item: ItemId, rules: &Rules) -> bool {
    let is_bound = rules.settings.factions.bound_creatures
        && rules[item].monster.as_ref().is_some_and(|monster| monster.nature != Nature::Undead);
    !is_bound && !rules[item].has(ItemTrait::NoGiving)
}

fn can_be_sent(id: ItemId, rules: &Rules) -> bool {
    let item = &rules[id];
    let stays = item.is_soldier() || item.is(Class::Mount) || item.is(Class::Ship);
    !stays && !item.has(ItemTrait::NoTransport) && can_be_given(id, rules)
}

fn ware(tokens: &mut Tokens) -> Parsed<ItemId> {
    let item = tokens.item().filter(|&item| can_be_given(item, tokens.rules));
    item.ok_or_else(|| "Invalid item.".into())
}

/// `ALL`, or a number from 1.
fn amount(tokens: &mut Tokens) -> Option<Amount> {
    tokens.amount().filter(|&amount| amount != Amount::Exactly(0))
}

pub fn give(tokens: &mut Tokens) -> Parsed<Order> {
    let to = tokens.target().ok_or("Invalid target.")?;
    let gift = if tokens.takes("unit") { Gift::WholeUnit } else { gift(tokens, to)? };
    Ok(Order::Give(to, gift))
}

pub fn take(tokens: &mut Tokens) -> Parsed<Order> {
    if !tokens.takes("from") {
        return Err("Missing FROM.".into());
    }
    let from = tokens.other_unit().ok_or("Invalid target.")?;
    Ok(Order::Take(from, gift(tokens, from)?))
}

fn gift(tokens: &mut Tokens, other: Target) -> Parsed<Gift> {
    let rules = tokens.rules;
    tokens.expect("No amount given.")?;
    let amount = amount(tokens).ok_or("Illegal amount given.")?;
    let is_all = amount == Amount::All { except: 0 };
    let is_unfinished = tokens.takes("unfinished");

    tokens.expect("No item given.")?;
    let item = |name: &str| {
        rules.item(name).filter(|&item| other == Target::NOBODY || can_be_given(item, rules))
    };
    let gift = tokens.name(|name| match is_all.then(|| class(name)).flatten() {
        Some(class) => Some(Gift::All(class)),
        None => item(name).map(|item| Gift::Item(amount, item)),
    });
    let gift = gift.ok_or(if is_all { "Invalid item or item class." } else { "Invalid item." })?;

    let gift = if is_unfinished { unfinished(gift, rules)? } else { gift };
    if !tokens.takes("except") {
        return Ok(gift);
    }
    match gift {
        _ if !is_all => Err("EXCEPT only valid with ALL".into()),
        Gift::Item(_, item) => Ok(Gift::Item(all_except(tokens, "Invalid EXCEPT value.")?, item)),
        _ => Err("EXCEPT only valid with specific items.".into()),
    }
}

fn unfinished(gift: Gift, rules: &Rules) -> Parsed<Gift> {
    match gift {
        Gift::Item(_, ship) if rules[ship].ship.is_some() => Ok(Gift::Unfinished(ship)),
        Gift::All(None | Some(Class::Ship)) => Ok(Gift::AllUnfinished),
        _ => Err("That item does not have an unfinished version.".into()),
    }
}

fn all_except(tokens: &mut Tokens, refusal: &str) -> Parsed<Amount> {
    tokens.expect("EXCEPT requires a value.")?;
    Ok(Amount::All { except: tokens.positive().ok_or(refusal)? })
}

/// Singular or plural. `ITEMS` is the class of everything.
fn class(name: &str) -> Option<Option<Class>> {
    let is = |word: &str| word.eq_ignore_ascii_case(name);
    if is("item") || is("items") {
        return Some(None);
    }
    let stem = name.trim_end_matches(['s', 'S']);
    let is_meant = |word: &str| {
        is(word) || word.eq_ignore_ascii_case(stem) || word.strip_suffix('s').is_some_and(is)
    };
    let class = Class::ALL.iter().copied().find(|class| is_meant(class.word()));
    class.or(is("man").then_some(Class::Men)).map(Some)
}

pub fn exchange(tokens: &mut Tokens) -> Parsed<Order> {
    Ok(Order::Exchange {
        with: tokens.other_unit().ok_or("Invalid target.")?,
        gives: lot(tokens, "given")?,
        gets: lot(tokens, "expected")?,
    })
}

/// One side of an exchange.
fn lot(tokens: &mut Tokens, side: &str) -> Parsed<(i64, ItemId)> {
    tokens.expect(&format!("No amount {side}."))?;
    let count = tokens.count().ok_or("Illegal amount given.")?;
    tokens.expect(&format!("No item {side}."))?;
    let item = ware(tokens)?;
    match tokens.rules[item].ship {
        Some(_) => Err("Can't exchange ships.".into()),
        None => Ok((count, item)),
    }
}

pub fn buy(tokens: &mut Tokens) -> Parsed<Order> {
    let amount = amount(tokens).ok_or("Number to buy not given.")?;
    tokens.expect("Item not given.")?;
    let is_local = ["peasants", "peasant", "peas"].iter().any(|word| tokens.takes(word));
    Ok(Order::Buy(amount, (!is_local).then(|| ware(tokens)).transpose()?))
}

pub fn sell(tokens: &mut Tokens) -> Parsed<Order> {
    let amount = amount(tokens).ok_or("Number to sell not given.")?;
    tokens.expect("Item not given.")?;
    Ok(Order::Sell(amount, ware(tokens)?))
}

pub fn withdraw(tokens: &mut Tokens) -> Parsed<Order> {
    tokens.expect("No amount given.")?;
    let count = tokens.attempt(Tokens::positive).unwrap_or(1);
    tokens.expect("No item given.")?;
    let item = ware(tokens)?;
    tokens.rules.withdrawal_price(item).ok_or("Invalid item.")?;
    Ok(Order::Withdraw(count, item))
}

pub fn transport(tokens: &mut Tokens) -> Parsed<Order> {
    let to = tokens.other_unit().ok_or("Invalid target.")?;
    tokens.expect("No amount given.")?;
    let amount = tokens.amount().ok_or("Illegal amount given.")?;
    let name = tokens.peek().ok_or("No item given.")?;
    let item = tokens.item().filter(|&item| can_be_sent(item, tokens.rules));
    let item = item.ok_or_else(|| format!("Invalid item '{}'.", shortened(name)))?;
    let amount = match amount {
        Amount::All { .. } if tokens.takes("except") => {
            all_except(tokens, "Invalid except value.")?
        }
        amount => amount,
    };
    Ok(Order::Transport(to, amount, item))
}

/// What `STEAL` is after.
pub fn loot(tokens: &mut Tokens) -> Parsed<ItemId> {
    tokens.expect("No item given.")?;
    let item = tokens.item().ok_or("Bad item given.")?;
    if tokens.rules[item].is_soldier() { Err("Can't steal that.".into()) } else { Ok(item) }
}
