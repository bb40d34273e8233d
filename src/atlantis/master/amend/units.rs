//! Units, and the silver of factions.

use super::reading::Words;
use super::{Outcome, require};
use crate::atlantis::game::{FactionId, Flag, Game, Stock, Unit, UnitId};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::words::words;
use crate::atlantis::rules::{Mode, Rules};
use crate::files::Diagnostic;

words!(Change {
    Name = "name", Give = "give", Take = "take", Skill = "skill", Move = "move",
    Faction = "faction", Remove = "remove",
});

words!(Payment { Give = "give", Take = "take" });

pub fn add(game: &mut Game, region: RegionId, words: &mut Words) -> Outcome {
    let rules = game.rules.clone();
    let faction = words.faction(game)?;
    let count = words.number("a number of men", 1..=Unit::MOST_SOLDIERS)?;
    let men = words.item(&rules)?;
    require(rules[men].is_soldier(), format!("{} are not men or monsters", rules[men].plural))?;
    let name = words.optional(Words::name)?;
    words.finish()?;
    let mut unit = Unit::new(faction, region);
    unit.items.add(men, count);
    check(game, &unit, faction.is_player())?;
    check_footing(game, &unit)?;
    let id = match faction {
        FactionId::MONSTERS => game.add_monsters(region, men, count),
        _ => game.add_unit(unit),
    };
    let id = id.ok_or_else(|| Diagnostic::error("the game has run out of numbers for units"))?;
    if let Some(name) = name {
        game[id].name = name;
    }
    Ok(format!("{} arrives, with {}", game.label(id), rules[men].counted(count)))
}

/// The change is made to a copy, which takes the unit's place only if the rules allow such a unit.
pub fn amend(game: &mut Game, words: &mut Words) -> Outcome {
    let id = words.unit(game)?;
    let label = game.label(id);
    let mut unit = game[id].clone();
    let done = match words.choice("something to do to a unit")? {
        Change::Name => {
            unit.name = words.name()?;
            format!("is now called {}", unit.name)
        }
        Change::Give => give(&mut unit, &game.rules, words)?,
        Change::Take => take(&mut unit, &game.rules, words)?,
        Change::Skill => skill(&mut unit, &game.rules, words)?,
        Change::Move => shift(&mut unit, game, words)?,
        Change::Faction => {
            unit.faction = words.faction(game)?;
            unit.flags.set(Flag::Guard, false);
            format!("now belongs to {}", game.faction_label(unit.faction))
        }
        Change::Remove => {
            words.finish()?;
            game.remove_units(&[id]);
            return Ok(format!("{label} is gone."));
        }
    };
    words.finish()?;
    // Play can leave a faction with a unit of creatures alone, but an edit does not.
    let had_none = game[id].faction.is_player() && game[id].men(&game.rules) == 0;
    check(game, &unit, unit.faction.is_player() && !had_none)?;
    check_room(game, &game[id], &unit)?;
    replace(game, id, unit);
    Ok(format!("{label} {done}."))
}

pub fn amend_faction(game: &mut Game, words: &mut Words) -> Outcome {
    let id = words.faction(game)?;
    let payment = words.choice("something to do to a faction")?;
    let silver = words.number("an amount of silver", 1..=Stock::MOST)?;
    words.finish()?;
    let label = game.faction_label(id);
    let old = game[id].unclaimed;
    let new = match payment {
        Payment::Give => old + silver,
        Payment::Take => old - silver,
    };
    require(new >= 0, format!("{label} has only {old} unclaimed silver"))?;
    require(new <= Stock::MOST, format!("no faction can have over {} silver", Stock::MOST))?;
    game[id].unclaimed = new;
    Ok(format!("{label} has {new} unclaimed silver, from {old}."))
}

/// New men know what the unit knows, as far as their race can.
fn give(unit: &mut Unit, rules: &Rules, words: &mut Words) -> Outcome {
    let count = words.number("an amount", 1..=Stock::MOST)?;
    let id = words.item(rules)?;
    let item = &rules[id];
    require(item.ship.is_none(), "ships come as a fleet: see `help fleet`")?;
    let (held, most) = match item.is_soldier() {
        true => (unit.soldiers(rules), Unit::MOST_SOLDIERS),
        false => (unit.items.count(id), Stock::MOST),
    };
    require(held + count <= most, format!("no unit can have over {most} of those"))?;
    if item.race.is_some() {
        require(!unit.is_mage(rules), "a mage is a single leader")?;
        let is_alike = unit.is_leader(rules) == (id == rules.known.leader);
        require(is_alike || unit.men(rules) == 0, "leaders and other men never share a unit")?;
        unit.add_men(id, count, &unit.skills.clone(), rules);
    } else {
        unit.items.add(id, count);
    }
    Ok(format!("gets {}, and has {}", item.counted(count), unit.items.count(id)))
}

fn take(unit: &mut Unit, rules: &Rules, words: &mut Words) -> Outcome {
    let is_all = words.accept("all");
    let count = (!is_all).then(|| words.number("an amount", 1..=Stock::MOST)).transpose()?;
    let id = words.item(rules)?;
    let item = &rules[id];
    let held = unit.items.count(id);
    let count = count.unwrap_or(held);
    require(held > 0, format!("it has no {}", item.plural))?;
    require(count <= held, format!("it has only {held} {}", item.noun(held)))?;
    unit.lose_men(id, count, rules);
    Ok(format!("loses {}, and has {}", item.counted(count), held - count))
}

fn skill(unit: &mut Unit, rules: &Rules, words: &mut Words) -> Outcome {
    let id = words.row(&rules.skills, |skill| !rules[skill].disabled)?;
    let level = words.number("a level", 0..=rules.top_level())?;
    let name = &rules[id].name;
    let limit = unit.limit(id, rules);
    unit.set_days(id, rules.days(level));
    if level == 0 {
        unit.combat_spell.take_if(|spell| *spell == id);
        return Ok(format!("forgets {name}"));
    }
    let is_leader = unit.is_leader(rules);
    require(unit.men(rules) > 0, "only men have skills")?;
    require(!rules[id].magic || is_leader && unit.men(rules) == 1, "a mage is a single leader")?;
    require(level <= limit, format!("these men cannot pass level {limit} in {name}"))?;
    let is_allowed = unit.skills.len() == 1 || !unit.has_one_skill_at_most(rules);
    require(is_allowed, "only leaders know more than one skill")
        .map_err(|fault| fault.with_help("set the old one to 0 first"))?;
    Ok(format!("knows {name} at level {level}"))
}

fn shift(unit: &mut Unit, game: &Game, words: &mut Words) -> Outcome {
    let region = words.place(game)?;
    let inside = words.optional(|words| words.structure(game, region))?;
    unit.region = region;
    unit.inside = inside;
    unit.under_way = None;
    check_footing(game, unit)?;
    let within = game.structure_around(unit).map(|it| format!("{} in ", it.label()));
    Ok(format!("is now in {}{}", within.unwrap_or_default(), game.place_name(region)))
}

fn check(game: &Game, unit: &Unit, needs_men: bool) -> Result<(), Diagnostic> {
    let members = if needs_men { unit.men(&game.rules) } else { unit.soldiers(&game.rules) };
    require(members > 0, "that would leave a unit with no men")?;
    let is_in_lair = game.structure_around(unit).is_some_and(|it| game.rules[it.kind].is_lair());
    require(!(is_in_lair && unit.faction.is_player()), "a lair is closed to players' units")
}

/// A player's points allow only so many mages, apprentices and quartermasters.
fn check_room(game: &Game, old: &Unit, new: &Unit) -> Result<(), Diagnostic> {
    let adds = |is: fn(&Unit, &Rules) -> bool| {
        let was_counted = old.faction == new.faction && is(old, &game.rules);
        new.faction.is_player() && is(new, &game.rules) && !was_counted
    };
    let room = || game.room_for_specialists(new.faction);
    let no_more = |kind| format!("{} can have no more {kind}", game.faction_label(new.faction));
    require(!adds(Unit::is_mage) || room().mages > 0, no_more("mages"))?;
    let has_room = || game.apprentices(new.faction) < game.allowed_apprentices(new.faction);
    require(!adds(Unit::is_apprentice) || has_room(), no_more("apprentices"))?;
    require(!adds(Unit::is_quartermaster) || room().quartermasters > 0, no_more("quartermasters"))
}

fn check_footing(game: &Game, unit: &Unit) -> Result<(), Diagnostic> {
    let is_afloat = unit.inside.is_some() || unit.can(Mode::Swim, &game.rules);
    require(is_afloat || !game.is_water(unit.region), "it would drown there")
        .map_err(|fault| fault.with_help("move it into a fleet, as in `unit 140 move 3,5 100`"))
}

/// A unit that moves comes last, so that it takes no structure from its owner.
fn replace(game: &mut Game, id: UnitId, mut unit: Unit) {
    let region = unit.region;
    let old = &game[id];
    let has_moved = (region, unit.inside) != (old.region, old.inside);
    if region != old.region {
        game.relocate(&[(id, region)]);
        unit.flags.set(Flag::Guard, false);
    } else if has_moved {
        game[region].units.retain(|&other| other != id);
        game[region].units.push(id);
    }
    game[id] = unit;
}
