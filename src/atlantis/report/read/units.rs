//! The line of a unit.

use super::phrases::*;
use crate::atlantis::game::{Consume, Flag, Reveal, Spoils, Stock};
use crate::atlantis::report::*;
use crate::atlantis::rules::words::Word;

pub fn unit(text: &str) -> Read<UnitReport> {
    let (Named { name, number }, mut rest) = named(unstopped(text))?;
    let mut unit = UnitReport { name, number, ..UnitReport::default() };
    if let Some(after) = rest.strip_prefix(", on guard")
        && (after.is_empty() || after.starts_with([',', '.', ';']))
    {
        unit.flags.push(Flag::Guard);
        rest = after;
    }
    // A faction's name may hold any punctuation but brackets, so it is taken out first.
    if let Some((faction, after)) = rest.strip_prefix(", ").and_then(|it| named(it).ok())
        && !faction.name.contains('[')
    {
        unit.faction = Some(faction);
        rest = after;
    }
    let (facts, description) = described(rest);
    unit.description = description;
    let mut sentences = facts.split(". ");
    let mut details = UnitDetails::default();
    for phrase in sentences.next().unwrap_or_default().split(", ") {
        if phrase.contains('[') {
            unit.items.push(goods(phrase)?);
        }
        unit.flags.extend(Flag::ALL.iter().filter(|flag| flag.phrase() == phrase));
        choose(&mut details.reveal, Reveal::phrase, phrase);
        choose(&mut details.consume, Consume::phrase, phrase);
        choose(&mut details.spoils, Spoils::phrase, phrase);
    }
    unit.flags.sort();
    let mut is_whole = false;
    for sentence in sentences {
        if let Some(provinces) = sentence.strip_prefix("Has visited ") {
            let provinces = provinces.split(", ").flat_map(|it| it.split(" and "));
            details.visited = provinces.map(String::from).collect();
        } else if let Some((heading, value)) = sentence.split_once(": ") {
            is_whole = true;
            detail(&mut details, heading, value)?;
        }
    }
    unit.details = is_whole.then_some(details);
    Ok(unit)
}

pub fn described(text: &str) -> (&str, Option<String>) {
    text.split_once("; ").map_or((text, None), |(facts, rest)| (facts, Some(rest.into())))
}

fn choose<T: Word>(setting: &mut T, phrase_of: fn(T) -> Option<&'static str>, phrase: &str) {
    *setting = T::ALL.iter().copied().find(|&it| phrase_of(it) == Some(phrase)).unwrap_or(*setting);
}

/// Other rule sets have more headings than these.
fn detail(details: &mut UnitDetails, heading: &str, value: &str) -> Read<()> {
    let labels = || list(value, |text| Ok(label(text)?.0));
    match heading {
        "Weight" => details.weight = load(value)?,
        "Capacity" => details.capacity = fraction(value)?,
        "Skills" => details.skills = list(value, skill)?,
        "Combat spell" => details.combat_spell = labels()?.pop(),
        "Ready weapon" | "Ready weapons" => details.weapons = labels()?,
        "Ready armor" => details.armor = labels()?,
        "Ready item" => details.prepared = labels()?.pop(),
        "Can Study" => details.can_study = labels()?,
        _ => {}
    }
    Ok(())
}

/// A weight is a sum of amounts, and so can honestly pass the bound of one.
fn load(text: &str) -> Read<i64> {
    number(text, i64::MAX).map(|weight| weight.min(Stock::MOST))
}

pub fn fraction<const PARTS: usize>(text: &str) -> Read<[i64; PARTS]> {
    let parts = text.split('/').map(load).collect::<Read<Vec<_>>>()?;
    parts.try_into().map_err(|_| expected(&format!("{PARTS} numbers parted by /"), text))
}

fn skill(text: &str) -> Read<SkillReport> {
    let (label, rest) = label(text)?;
    let (level, days, _) =
        bracketed(rest, '(', ')').ok_or_else(|| expected("a level and its (days)", text))?;
    // Games with experience write `(30+5)`.
    let days = days.split(['+', '/']).next().unwrap_or(days);
    Ok(SkillReport { label, level: rate(level)?, days: rate(days)? })
}
