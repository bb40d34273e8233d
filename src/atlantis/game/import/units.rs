//! The units of a C++ game.

use super::fields::{Fields, Outcome};
use crate::atlantis::game::{Consume, FactionId, Flag, Game, Reveal, Spoils, Stock, Unit, UnitId};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::words::Word;

/// The last two are for units in the midst of mounting guard and of advancing.
pub const STANCES: [Option<Flag>; 5] =
    [None, Some(Flag::Guard), Some(Flag::Avoid), Some(Flag::Guard), None];
/// Each of these is with its bit in a unit's flags.
pub const FLAGS: [(Flag, u32); 6] = [
    (Flag::Behind, 0),
    (Flag::NoCross, 1),
    (Flag::AutoTax, 2),
    (Flag::Hold, 3),
    (Flag::NoAid, 4),
    (Flag::Share, 12),
];
pub const CONSUME: [(Consume, u32); 2] = [(Consume::Unit, 6), (Consume::Faction, 7)];
pub const SPOILS: [(Spoils, u32); 6] = [
    (Spoils::None, 8),
    (Spoils::Fly, 9),
    (Spoils::Walk, 10),
    (Spoils::Ride, 11),
    (Spoils::Swim, 13),
    (Spoils::Sail, 14),
];
pub const INVISIBLE: u32 = 5;
/// The weapons that a unit can have ready, and the armor.
pub const READY: usize = 4;

pub fn read(
    fields: &mut Fields,
    game: &mut Game,
    region: RegionId,
    inside: Option<u32>,
) -> Outcome {
    let name = fields.name("a unit's name")?;
    let description = fields.description()?;
    let id = UnitId(fields.within("a unit's number", 1..=UnitId::LAST.0.into())? as u32);
    if game.units.contains(id) {
        return Err(fields.fault(format!("unit {id} is here twice")));
    }
    // Its faction and its skills tell whether it is a guard, a monster or a mage.
    fields.number("a unit's kind")?;
    let faction = FactionId(fields.count("a faction's number")?);
    if !game.factions.contains_key(&faction) {
        return Err(fields.fault(format!("the game has no faction {faction}")));
    }

    let mut unit = Unit { name, description, faction, region, inside, ..Unit::default() };
    let stance = fields.choice("whether it guards or avoids", &STANCES)?;
    unit.reveal = fields.choice("what it reveals", Reveal::ALL)?;
    unit.months_to_hoard = fields.count("the months until it has a hoard")?.into();
    gear(fields, &mut unit)?;
    flags(fields.count("a unit's flags")?, &mut unit);
    stance.into_iter().for_each(|flag| unit.flags.set(flag, true));
    items(fields.stock()?, game, &mut unit);
    skills(fields, &mut unit)?;

    let points = fields.count("the movement that it has saved")?.into();
    let direction = fields.direction("the way that it is going")?;
    unit.under_way = direction.filter(|_| points > 0).map(|direction| (direction, points));
    let provinces = fields.list("the number of places", |fields| fields.name("a province"))?;
    unit.visited = provinces.into_iter().collect();

    game.last_unit = game.last_unit.max(id);
    game[region].units.push(id);
    *game.units.entry(id) = unit;
    Ok(())
}

fn gear(fields: &mut Fields, unit: &mut Unit) -> Outcome {
    unit.prepared = fields.item()?;
    for _ in 0..READY {
        unit.weapons.extend(fields.item()?);
        unit.armor.extend(fields.item()?);
    }
    Ok(())
}

fn flags(bits: u32, unit: &mut Unit) {
    fn those_set<T: Copy>(bits: u32, all: &[(T, u32)]) -> impl Iterator<Item = T> {
        all.iter().filter(move |(_, bit)| bits >> bit & 1 == 1).map(|&(it, _)| it)
    }
    unit.flags = those_set(bits, &FLAGS).collect();
    unit.consume = those_set(bits, &CONSUME).next().unwrap_or_default();
    unit.spoils = those_set(bits, &SPOILS).next().unwrap_or_default();
    unit.is_invisible = bits >> INVISIBLE & 1 == 1;
}

/// A ship among a unit's items is unfinished, and its amount is the work that is left.
fn items(all: Stock, game: &Game, unit: &mut Unit) {
    unit.unfinished = all.iter().filter(|&(item, _)| game.rules[item].ship.is_some()).collect();
    unit.items = all;
    unit.unfinished.iter().for_each(|(ship, _)| unit.items.set(ship, 0));
}

/// The file has the days of all its men together.
fn skills(fields: &mut Fields, unit: &mut Unit) -> Outcome {
    for _ in 0..fields.count("the number of skills")? {
        let skill = fields.skill()?;
        let days = fields.within("days of study", 0..=u32::MAX.into())?;
        let Some(skill) = skill else { continue };
        unit.set_man_days(skill, days, &fields.rules);
    }
    unit.combat_spell = fields.skill()?;
    Ok(())
}
