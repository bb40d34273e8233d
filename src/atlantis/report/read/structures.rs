//! The line of a building or a fleet.

use super::phrases::*;
use super::units::{described, fraction};
use crate::atlantis::report::{Grant, Sailing, Ships, StructureReport};

const FLEET: &str = "Fleet";

pub fn structure(text: &str) -> Read<StructureReport> {
    let wrong = || expected("a structure, as in `Name [1] : Fort`", text);
    let (name, number, rest) = bracketed(unstopped(text), '[', ']').ok_or_else(wrong)?;
    let mut structure =
        StructureReport { name: name.into(), number: id(number)?, ..StructureReport::default() };

    let rest = ending(&mut structure, rest.strip_prefix(" : ").ok_or_else(wrong)?)?;
    let (facts, description) = described(rest);
    for (index, phrase) in facts.split(", ").enumerate() {
        fact(&mut structure, phrase, index == 0)?;
    }
    structure.description = description.and_then(|text| afloat(&mut structure, &text));
    Ok(structure)
}

/// Reads what comes after any description, and gives back the rest. No description has brackets.
fn ending<'a>(structure: &mut StructureReport, mut text: &'a str) -> Read<&'a str> {
    let last = |text: &'a str, words| {
        text.rsplit_once(words).filter(|(_, it): &(_, &str)| it.contains('['))
    };
    if let Some((before, grant)) = last(text, ", grants owner ") {
        let (label, level) = label(grant)?;
        structure.grant = Some(Grant { label, level: rate(level)? });
        text = before;
    }
    if let Some((before, wanted)) = last(text, ", requires sacrifice of ") {
        structure.sacrifice = Some(goods(wanted)?);
        text = before;
    }
    let open = text.strip_suffix(", closed to player units");
    structure.is_closed = open.is_some();
    Ok(open.unwrap_or(text))
}

fn fact(structure: &mut StructureReport, phrase: &str, is_first: bool) -> Read<()> {
    match phrase {
        _ if phrase.starts_with(|c: char| c.is_ascii_digit()) => {
            let (count, name) = counted(phrase)?;
            structure.ships.push(Ships { count, name: name.into() });
            // Older reports name a fleet of several kinds for its best ship.
            structure.kind = FLEET.into();
        }
        _ if is_first => structure.kind = phrase.into(),
        "contains an inner location" => structure.has_inner_location = true,
        "engraved with Runes of Warding" => structure.is_warded = true,
        "closed to player units" => structure.is_closed = true,
        _ => {
            let needs = phrase.strip_prefix("needs ").map(amount).transpose()?;
            structure.needs = needs.unwrap_or(structure.needs);
        }
    }
    Ok(())
}

/// Reads any figures of a fleet, and gives back its owner's description.
fn afloat(structure: &mut StructureReport, text: &str) -> Option<String> {
    let damaged =
        text.split_once("% damaged; ").and_then(|(it, rest)| Some((rate(it).ok()?, rest)));
    let (damage, figures) = damaged.unwrap_or((structure.needs, text));
    let Some((sailing, description)) = sailing(figures) else { return Some(text.into()) };
    structure.needs = damage;
    structure.sailing = Some(sailing);
    description.map(String::from)
}

fn sailing(text: &str) -> Option<(Sailing, Option<&str>)> {
    let mut parts = text.splitn(4, "; ");
    let [load, capacity] = fraction(parts.next()?.strip_prefix("Load: ")?).ok()?;
    let [sailors, crew] = fraction(parts.next()?.strip_prefix("Sailors: ")?).ok()?;
    let speed = rate(parts.next()?.strip_prefix("MaxSpeed: ")?).ok()?;
    Some((Sailing { load, capacity, sailors, crew, speed }, parts.next()))
}
