//! The small forms that recur in a report. Every number has a bound, so that sums of them are safe.

use crate::atlantis::game::Stock;
use crate::atlantis::report::{Goods, Label, Named, Offer, Place, Settlement};
use crate::atlantis::rules::TownSize;
use crate::atlantis::rules::geography::Level;
use crate::atlantis::rules::words::Word;

/// What was read, or what is wrong with it.
pub type Read<T> = Result<T, String>;

/// The bound of whatever an amount gets multiplied by: a price, a wage, days of study.
const MOST_RATE: i64 = 5_000_000;

pub fn expected(what: &str, found: &str) -> String {
    format!("expected {what}, and found `{}`", found.chars().take(40).collect::<String>())
}

pub fn number(text: &str, most: i64) -> Read<i64> {
    let number = text.trim().parse().ok().filter(|number| (0..=most).contains(number));
    number.ok_or_else(|| expected(&format!("a number from 0 to {most}"), text))
}

pub fn amount(text: &str) -> Read<i64> {
    number(text, Stock::MOST)
}

pub fn rate(text: &str) -> Read<i64> {
    number(text, MOST_RATE)
}

pub fn id(text: &str) -> Read<u32> {
    number(text, 1_000_000_000).map(|number| number as u32)
}

/// What lies before, within and after the first pair of these brackets.
pub fn bracketed(text: &str, open: char, close: char) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once(open)?;
    let (within, after) = rest.split_once(close)?;
    Some((before.trim(), within, after))
}

pub fn unstopped(text: &str) -> &str {
    text.strip_suffix('.').unwrap_or(text)
}

/// "Name (3)", and what follows it.
pub fn named(text: &str) -> Read<(Named, &str)> {
    let (name, number, rest) =
        bracketed(text, '(', ')').ok_or_else(|| expected("a name and its (number)", text))?;
    Ok((Named { name: name.into(), number: id(number)? }, rest))
}

/// "sword \[SWOR\]", and what follows it.
pub fn label(text: &str) -> Read<(Label, &str)> {
    let (name, abbr, rest) =
        bracketed(text, '[', ']').ok_or_else(|| expected("a name and its [ABBR]", text))?;
    Ok((Label { name: name.into(), abbr: abbr.into() }, rest))
}

pub fn list<T>(text: &str, read: impl Fn(&str) -> Read<T>) -> Read<Vec<T>> {
    match unstopped(text.trim()) {
        "none" => Ok(Vec::new()),
        text => text.split(", ").map(read).collect(),
    }
}

/// A count is left out when it is one.
pub fn counted(text: &str) -> Read<(i64, &str)> {
    match text.split_once(' ') {
        Some((count, rest)) if count.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
            Ok((amount(count)?, rest))
        }
        _ => Ok((1, text)),
    }
}

pub fn goods(text: &str) -> Read<Goods> {
    let (count, rest) = counted(text.strip_prefix("unfinished ").unwrap_or(text))?;
    let (label, rest) = label(rest)?;
    let remark = bracketed(rest, '(', ')').map_or("", |(_, remark, _)| remark);
    let needs = remark.strip_prefix("needs ").map(amount).transpose()?;
    Ok(Goods { count, label, needs, is_illusion: remark == "illusion" })
}

pub fn offer(text: &str) -> Read<Offer> {
    let (what, price) = text.rsplit_once(" at $").ok_or_else(|| expected("a price", text))?;
    let (amount, what) = match what.strip_prefix("unlimited ") {
        Some(what) => (None, what),
        None => counted(what).map(|(count, what)| (Some(count), what))?,
    };
    Ok(Offer { amount, label: label(what)?.0, price: id(price)?.into() })
}

/// "plain (3,5) in Name".
pub fn place(text: &str) -> Read<Place> {
    let wrong = || expected("a place, as in `plain (3,5) in Name`", text);
    let (terrain, within, rest) = bracketed(text, '(', ')').ok_or_else(wrong)?;
    let mut parts = within.splitn(3, ',');
    let mut coordinate = || number(parts.next().ok_or_else(wrong)?, Level::MOST.into());
    let (x, y) = (coordinate()? as i32, coordinate()? as i32);
    // Some games write a level as `2 <underworld>`.
    let level = parts.next().map(|it| bracketed(it, '<', '>').map_or(it, |(_, name, _)| name));
    if (x + y) % 2 != 0 {
        return Err(format!("there is no hex at ({x},{y}), since x + y is always even"));
    }
    Ok(Place {
        terrain: terrain.into(),
        x,
        y,
        level: level.unwrap_or(Place::SURFACE).trim().into(),
        province: rest.strip_prefix(" in ").ok_or_else(wrong)?.into(),
    })
}

/// A place, and the town that it contains.
pub fn whereabouts(text: &str) -> Read<(Place, Option<Settlement>)> {
    let Some((at, town)) = text.split_once(", contains ") else { return Ok((place(text)?, None)) };
    let town = bracketed(town, '[', ']')
        .and_then(|(name, size, _)| {
            Some(Settlement { name: name.into(), size: TownSize::from_word(size)? })
        })
        .ok_or_else(|| expected("a [village], a [town] or a [city]", town))?;
    Ok((place(at)?, Some(town)))
}
