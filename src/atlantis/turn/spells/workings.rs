//! The spells that work on the mage's own region, and on what stands in it.

use std::collections::BTreeSet;

use super::{Casting, Outcome};
use crate::atlantis::game::{Attitude, Game, Structure};
use crate::atlantis::orders::Target;
use crate::atlantis::report::Topic;
use crate::atlantis::rules::SkillTrait;
use crate::atlantis::turn::context::require;
use crate::atlantis::turn::{Done, Turn};
use crate::random::Dice;

/// Units that are absent or unwilling are passed over.
pub fn hide(turn: &mut Turn, casting: Casting, targets: &[Target]) -> Done<Outcome> {
    let mut named = BTreeSet::new();
    let units = targets.iter().filter_map(|&target| turn.nearby(casting.mage, target));
    let units: Vec<_> = units
        .filter(|&id| named.insert(id) && casting.welcome_from(turn, id) >= Attitude::Friendly)
        .collect();
    let men: i64 = units.iter().map(|&id| turn.game[id].soldiers(turn.rules)).sum();
    let most = casting.skill.load(casting.level);
    require(men <= most, "CAST: Can't render that many men or creatures invisible.")?;
    require(men > 0, "CAST: No valid targets to turn invisible.")?;
    casting.pay(turn)?;

    let text = format!("Is rendered invisible by {}.", turn.game.label(casting.mage));
    for id in units {
        turn.game[id].is_invisible = true;
        turn.event(id, Topic::Spell, &text);
    }
    casting.succeed(turn, format!("Casts {}.", casting.skill.name))
}

pub fn earn(turn: &mut Turn, casting: Casting) -> Done<Outcome> {
    let Casting { mage, skill, level, .. } = casting;
    let here = casting.here(turn);
    casting.pay(turn)?;
    if skill.has(SkillTrait::Blesses) {
        let best = &mut turn.game[here].activity.earth_lore;
        *best = level.max(*best);
    }
    let silver = match turn.game[here].race {
        Some(_) => {
            skill.earnings(level, turn.game.full_wage(here), turn.game.economy(here).entertainment)
        }
        None => 0,
    };
    turn.game[mage].items.add(turn.rules.known.silver, silver);
    casting.succeed(turn, format!("Casts {}, raising {silver} silver.", casting.title()))
}

pub fn clear_skies(turn: &mut Turn, casting: Casting) -> Done<Outcome> {
    casting.pay(turn)?;
    let until = turn.game.turn + casting.strength() as u32 - 1;
    let here = casting.here(turn);
    let region = &mut turn.game[here];
    region.clear_until = until.max(region.clear_until);
    if casting.skill.has(SkillTrait::Blesses) {
        region.activity.clear_skies = casting.level.max(region.activity.clear_skies);
    }
    casting.succeed(turn, format!("Casts {}.", casting.title()))
}

pub fn open_gate(turn: &mut Turn, casting: Casting) -> Done<Outcome> {
    let here = casting.here(turn);
    require(!turn.game.is_water(here), "Gates may not be constructed at sea.")?;
    let has_gate = turn.game[here].gate.is_some() || here == Game::NEXUS;
    require(!has_gate, "There is already a gate in that region.")?;
    casting.pay(turn)?;
    if !turn.random.percent(casting.strength()) {
        casting.tell(turn, "Attempts to construct a gate, but fails.");
        return Ok(Outcome::Fizzled);
    }
    turn.game.open_gate(here);
    let place = turn.game.place_name(here);
    casting.succeed(turn, format!("Constructs a Gate in {place}."))
}

pub fn ward(turn: &mut Turn, casting: Casting) -> Done<Outcome> {
    let building = turn.game.structure_around(&turn.game[casting.mage]);
    let building = building.filter(|it| !it.is_fleet() && turn.rules[it.kind].shelters > 0);
    let building = building.ok_or("Runes of Warding may only be engraved on a building.")?;
    require(building.needs == 0, "Runes of Warding may only be engraved on a completed building.")?;
    let defence = runes_for(casting, building)
        .ok_or("Not high enough level to engrave Runes of Warding on that building.")?;
    let number = building.number;
    let label = building.label();
    casting.pay(turn)?;

    let here = casting.here(turn);
    if let Some(building) = turn.game[here].structure_mut(number) {
        building.wards = building.wards.max(defence);
    }
    casting.succeed(turn, format!("Engraves Runes of Warding on {label}."))
}

/// The defence that the mage can give a building, if any.
fn runes_for(casting: Casting, building: &Structure) -> Option<i64> {
    let all = &casting.skill.runes;
    let fitting = all.iter().filter(|it| it.on == building.kind && it.level <= casting.level);
    let defence = fitting.map(|runes| runes.defence).max().or(all.is_empty().then_some(0))?;
    Some(defence + casting.strength())
}
