//! Reads what follows a spell's name in `CAST`.

use super::tokens::{Parsed, Tokens, shortened};
use super::{Aim, Target};
use crate::atlantis::game::UnitId;
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::rules::{Conjuring, ItemId, Nature, Skill, Spell, Way};

pub fn aim(skill: &Skill, tokens: &mut Tokens) -> Parsed<Aim> {
    let spell = skill.cast.ok_or(match skill.magic {
        true => "CAST: That skill cannot be CAST.",
        false => "CAST: That is not a magic skill.",
    })?;
    let aim = match spell {
        Spell::Earn | Spell::OpenGate | Spell::Ward | Spell::ClearSkies => Ok(Aim::Nothing),
        Spell::ReadMind => Ok(Aim::Unit(unit(tokens).ok_or("CAST: No unit specified.")?)),
        Spell::Teleport | Spell::Farsight | Spell::Forecast => region(tokens),
        Spell::Gate => gate(tokens),
        Spell::Portal => portal(tokens),
        Spell::Hide if tokens.takes("units") => Ok(Aim::Units(units(tokens))),
        Spell::Hide => Err("Must specify units to render invisible.".into()),
        Spell::Scout => scout(skill, tokens),
        Spell::Conjure => conjuring(skill, tokens),
    };
    aim.map_err(|why| format!("CAST '{}': {why}", skill.name))
}

fn unit(tokens: &mut Tokens) -> Option<Target> {
    tokens.target().filter(|&target| target != Target::Unit(UnitId(0)))
}

/// Those named up to the first word that names none.
fn units(tokens: &mut Tokens) -> Vec<Target> {
    std::iter::from_fn(|| unit(tokens)).collect()
}

fn company(tokens: &mut Tokens) -> Vec<Target> {
    if tokens.takes("units") { units(tokens) } else { Vec::new() }
}

/// A player's word, as these refusals repeat it.
fn repeated(word: &str) -> String {
    format!("'{}'", shortened(word))
}

/// With no REGION, a spell is aimed at the mage's own.
fn region(tokens: &mut Tokens) -> Parsed<Aim> {
    if !tokens.takes("region") {
        return Ok(Aim::Nothing);
    }
    let x = tokens.coordinate('X')?;
    let y = tokens.coordinate('Y')?;
    let level = tokens.integer().map(usize::try_from).transpose();
    Ok(Aim::Region { x, y, level: level.map_err(|_| "Invalid Z coordinate specified.")? })
}

fn gate(tokens: &mut Tokens) -> Parsed<Aim> {
    if tokens.takes("detect") {
        Ok(Aim::DetectGates)
    } else if tokens.takes("random") {
        let keeps_level = tokens.takes("level") != tokens.rules.settings.magic.gate_keeps_level;
        Ok(Aim::RandomGate { keeps_level, units: company(tokens) })
    } else if tokens.takes("gate") {
        match tokens.integer().ok_or("Requires a target gate.")? {
            ..1 => Err("Invalid target gate.".into()),
            number => Ok(Aim::Gate { number: number as u32, units: company(tokens) }),
        }
    } else {
        let word = tokens.word().ok_or("Missing argument.")?;
        Err(format!("Invalid argument {}.", repeated(word)))
    }
}

fn portal(tokens: &mut Tokens) -> Parsed<Aim> {
    let to = unit(tokens).ok_or("Requires a target mage.")?;
    match tokens.takes("units") {
        true => Ok(Aim::Portal { to, units: units(tokens) }),
        false => Err("No units to teleport.".into()),
    }
}

fn scout(skill: &Skill, tokens: &mut Tokens) -> Parsed<Aim> {
    if tokens.takes("direction") {
        let word = tokens.word().ok_or("Missing direction.")?;
        let direction = Direction::named(word).map(Aim::Direction);
        return direction.ok_or_else(|| format!("Invalid direction {}.", repeated(word)));
    }
    let word = tokens.peek().ok_or("Missing arguments.")?;
    let made = tokens.item().and_then(|item| product(skill, item, tokens));
    let made = made.ok_or_else(|| format!("Invalid argument {}.", repeated(word)))?;
    Ok(asking_for(made, tokens))
}

fn conjuring(skill: &Skill, tokens: &mut Tokens) -> Parsed<Aim> {
    let first = skill.makes.first().ok_or("It makes nothing.")?;
    let is_choice = first.way == Way::Plain || skill.makes.len() > 1;
    let name = tokens.peek().filter(|_| !tokens.has_number());
    let made = match (first.way, name) {
        (Way::Transmute, _) => return transmutation(skill, tokens),
        (Way::Feign, None) => return Err(unnamed_illusion(first, tokens).into()),
        (_, Some(name)) => {
            let named = tokens.item().and_then(|item| product(skill, item, tokens));
            let made = named.or((!is_choice).then_some(first));
            made.ok_or_else(|| format!("Can't summon {}.", repeated(name)))?
        }
        (_, None) => first,
    };
    Ok(asking_for(made, tokens))
}

fn unnamed_illusion(made: &Conjuring, tokens: &Tokens) -> &'static str {
    let real = &tokens.rules[tokens.rules.seeming(made.item)];
    match real.monster.as_ref().map(|monster| monster.nature) {
        Some(Nature::Demon) => "Illusion to summon must be given.",
        _ => "Must specify which illusion to summon.",
    }
}

/// An illusion goes by the name of the real thing.
fn product<'s>(skill: &'s Skill, named: ItemId, tokens: &Tokens) -> Option<&'s Conjuring> {
    skill.makes.iter().find(|made| [made.item, tokens.rules.seeming(made.item)].contains(&named))
}

/// Reads how many are wanted, where the mage has a say in it.
fn asking_for(made: &Conjuring, tokens: &mut Tokens) -> Aim {
    let number = tokens.integer().map(i64::from);
    let count = match made.way {
        Way::Plain => number.map(|number| number.max(0)),
        Way::Feign => number.max(Some(1)),
        _ => None,
    };
    Aim::Conjure { item: made.item, count }
}

fn transmutation(skill: &Skill, tokens: &mut Tokens) -> Parsed<Aim> {
    let count = tokens.integer().map(i64::from);
    if count.is_some_and(|count| count < 1) {
        return Err("Invalid amount.".into());
    }
    let item = tokens.item().ok_or("You must specify what you wish to create.")?;
    let made = product(skill, item, tokens).ok_or("Can't create that by transmutation.")?;
    Ok(Aim::Conjure { item: made.item, count })
}

impl Aim {
    /// The units that a spell carries or hides.
    pub fn company(&mut self) -> Option<&mut Vec<Target>> {
        match self {
            Self::RandomGate { units, .. }
            | Self::Gate { units, .. }
            | Self::Portal { units, .. }
            | Self::Units(units) => Some(units),
            _ => None,
        }
    }

    /// Takes the place of an earlier order for the same spell. A list of units may run over several.
    pub fn following(mut self, mut earlier: Self) -> Self {
        let goes_on = match (&earlier, &self) {
            (Self::Gate { number: before, .. }, Self::Gate { number, .. }) => before == number,
            _ => std::mem::discriminant(&earlier) == std::mem::discriminant(&self),
        };
        if goes_on && let (Some(before), Some(units)) = (earlier.company(), self.company()) {
            before.append(units);
            std::mem::swap(before, units);
        }
        self
    }
}
