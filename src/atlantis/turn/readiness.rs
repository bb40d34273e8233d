//! What a unit has ready for battle: `WEAPON`, `ARMOR`, `PREPARE` and `COMBAT`.

use super::context::require;
use super::{Done, Turn};
use crate::atlantis::game::UnitId;
use crate::atlantis::orders::{is_gear, not_gear};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::{Class, ItemId, ItemTrait, SkillId};

/// A unit has at most so many weapons ready, and so much armor.
const MOST_READY: usize = 4;

/// Sets the weapons or the armor that a unit's men pick up first, as `class` says.
pub fn prefer(turn: &mut Turn, id: UnitId, class: Class, named: Vec<ItemId>) {
    let rules = turn.rules;
    let (verb, noun) =
        if class == Class::Weapon { ("WEAPON", "weapons") } else { ("ARMOR", "armor") };
    let resets = named.is_empty();
    let suits = |&item: &ItemId| {
        let verdict = turn.attempt(id, verb, |turn| {
            require(turn.game[turn.game[id].faction].has_met(item), "Unknown item.")?;
            require(is_gear(item, class, rules), not_gear(class))
        });
        verdict.is_some()
    };
    let items: Vec<_> = named.into_iter().filter(suits).take(MOST_READY).collect();

    let names: Vec<_> = items.iter().map(|&item| rules[item].name.as_str()).collect();
    let text = match items.is_empty() {
        true if resets => format!("Preferred {noun} set to none."),
        true => return,
        false => format!("Preferred {noun} set to: {}.", names.join(", ")),
    };
    turn.event(id, Topic::CombatPreparation, text);
    let unit = &mut turn.game[id];
    *(if class == Class::Weapon { &mut unit.weapons } else { &mut unit.armor }) = items;
}

pub fn prepare(turn: &mut Turn, id: UnitId, item: Option<ItemId>) -> Done {
    let rules = turn.rules;
    let unit = &mut turn.game[id];
    let Some(item) = item else {
        unit.prepared = None;
        turn.event(id, Topic::CombatPreparation, "Prepared battle item set to none.");
        return Ok(());
    };
    require(unit.items.count(item) > 0, "Unit does not possess that item.")?;
    let is_weapon = rules[item].effect.is_some_and(|(effect, _)| !rules[effect].is_protection());
    require(is_weapon, "That item cannot be prepared.")?;
    require(
        !rules[item].has(ItemTrait::MagesOnly) || unit.wields_magic(rules),
        "Only a mage or apprentice may use that item.",
    )?;

    unit.prepared = Some(item);
    let also = unit.combat_spell.take().map_or("", |_| " and combat spell set to none");
    let text = format!("Prepared item set to {}{also}.", rules[item].name);
    turn.event(id, Topic::CombatPreparation, text);
    Ok(())
}

pub fn combat(turn: &mut Turn, id: UnitId, spell: Option<SkillId>) -> Done {
    let rules = turn.rules;
    let unit = &mut turn.game[id];
    let mut also = "";
    if let Some(spell) = spell {
        require(unit.is_mage(rules), "That unit is not a mage.")?;
        require(unit.level(spell, rules) > 0, "Unit does not possess that skill.")?;
        if rules.settings.factions.use_prepare_command {
            unit.prepared = None;
            also = " and prepared item set to none";
        }
    }
    unit.combat_spell = spell;
    let name = spell.map_or("none", |spell| &rules[spell].name);
    turn.event(id, Topic::CombatPreparation, format!("Combat spell set to {name}{also}."));
    Ok(())
}
