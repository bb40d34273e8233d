//! Reads what follows a spell's name in `CAST`.

use super::Aim;
use super::tokens::{Parsed, Tokens, quoted};
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::rules::{Skill, Spell};
use crate::english::listed;

pub fn aim(skill: &Skill, tokens: &mut Tokens) -> Parsed<Aim> {
    let Some(spell) = skill.cast else {
        let instead = if skill.battle.is_some() { " Set it with COMBAT." } else { "" };
        return Err(format!("{} cannot be cast.{instead}", skill.label()));
    };
    match spell {
        Spell::Earn | Spell::OpenGate | Spell::Ward | Spell::ClearSkies => Ok(Aim::Nothing),
        Spell::Gate if tokens.takes("random") => {
            Ok(Aim::RandomGate { keeps_level: tokens.takes("level"), units: company(tokens)? })
        }
        Spell::Gate if tokens.takes("gate") => {
            Ok(Aim::Gate { number: tokens.id("The gate's number")?, units: company(tokens)? })
        }
        Spell::Gate if tokens.takes("detect") => Ok(Aim::DetectGates),
        Spell::Gate => Err("It needs RANDOM, GATE or DETECT.".into()),
        Spell::Teleport | Spell::Farsight | Spell::Forecast => {
            tokens.keyword("REGION")?;
            let (x, y) = (tokens.id("The region's x")? as i32, tokens.id("The region's y")? as i32);
            let level = tokens.optional(|tokens| tokens.id("The level"))?;
            Ok(Aim::Region { x, y, level: level.map(|level| level as usize) })
        }
        Spell::Portal => {
            let to = tokens.target()?;
            tokens.keyword("UNITS")?;
            Ok(Aim::Portal { to, units: tokens.targets()? })
        }
        Spell::Hide => tokens.keyword("UNITS").and_then(|()| tokens.targets()).map(Aim::Units),
        Spell::ReadMind => tokens.target().map(Aim::Unit),
        Spell::Scout if tokens.takes("direction") => {
            let word = tokens.need("The direction")?;
            let direction = Direction::named(word).map(Aim::Direction);
            direction.ok_or_else(|| format!("{} is not a direction.", quoted(word)))
        }
        Spell::Scout if tokens.is_done() => Err("It needs DIRECTION, or a creature.".into()),
        Spell::Scout | Spell::Conjure => conjuring(skill, tokens),
    }
}

fn company(tokens: &mut Tokens) -> Parsed<Vec<super::Target>> {
    if tokens.takes("units") { tokens.targets() } else { Ok(Vec::new()) }
}

/// An illusion goes by the name of the real thing.
fn conjuring(skill: &Skill, tokens: &mut Tokens) -> Parsed<Aim> {
    let rules = tokens.rules;
    let named = (!tokens.is_done() && !tokens.has_number()).then(|| tokens.item()).transpose()?;
    let mut products = skill.makes.iter().map(|made| made.item);
    let item = products
        .find(|&item| named.is_none_or(|named| named == item || named == rules.seeming(item)))
        .ok_or_else(|| {
            let names = skill.makes.iter().map(|made| &rules[made.item].plural);
            format!("{} makes only {}.", skill.label(), listed(names, "and"))
        })?;
    Ok(Aim::Conjure { item, count: tokens.optional(|tokens| tokens.number("The amount"))? })
}
