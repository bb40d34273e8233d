//! The roll of both sides, with which a battle's report starts.

use super::{Battle, Side};
use crate::atlantis::game::{Flag, Game, UnitId};
use crate::atlantis::rules::{Attack, Class, Item, ItemId, Rules, SkillId};

pub fn call(game: &Game, battle: &Battle) -> Vec<String> {
    let mut lines = Vec::new();
    for (side, heading) in [(Side::Attackers, "Attackers:"), (Side::Defenders, "Defenders:")] {
        let enemies = battle.sides[side.enemy()].iter();
        let observation = enemies.map(|&id| game[id].observation(&game.rules)).max().unwrap_or(0);
        lines.push(heading.to_owned());
        lines.extend(battle.sides[side].iter().map(|&id| entry(game, id, observation)));
        lines.push(String::new());
    }
    lines
}

/// A unit's faction is named only if the enemy's `observation` can tell it.
fn entry(game: &Game, id: UnitId, observation: i64) -> String {
    let rules = &*game.rules;
    let unit = &game[id];
    let is_named =
        rules.settings.battle.battle_faction_info && unit.notice(rules).is_identified(observation);
    let mut parts = vec![game.label(id)];
    parts.extend(is_named.then(|| game.faction_label(unit.faction)));
    parts.extend(unit.is(Flag::Behind).then(|| "behind".to_owned()));

    let items = unit.items.iter().filter(|&(item, _)| is_for_battle(&rules[item]));
    parts.extend(items.map(|(item, count)| {
        rules[rules.seeming(item)].counted(count) + figures(rules, item).as_str()
    }));
    for &(skill, _) in unit.skills.iter().filter(|it| is_martial(it.0, rules)) {
        let level = unit.level(skill, rules);
        parts.extend((level > 0).then(|| format!("{} {level}", rules[skill].name)));
    }
    match unit.description.as_str() {
        "" => format!("{}.", parts.join(", ")),
        description => format!("{}; {description}.", parts.join(", ")),
    }
}

fn is_for_battle(item: &Item) -> bool {
    let classes = [Class::Weapon, Class::Armor, Class::Battle, Class::Mount];
    item.is_soldier() || item.gear.in_roll || classes.into_iter().any(|class| item.is(class))
}

fn is_martial(skill: SkillId, rules: &Rules) -> bool {
    [rules.known.combat, rules.known.tactics, rules.known.riding].contains(&skill)
        || rules.weapons.iter().any(|(_, weapon)| weapon.skills.contains(&skill))
}

fn figures(rules: &Rules, item: ItemId) -> String {
    let mimics = rules[item].monster.as_ref().is_some_and(|it| it.mimics);
    let shown = if mimics { rules.seeming(item) } else { item };
    rules[shown].monster.as_ref().map_or_else(String::new, |it| {
        format!(
            " (Combat {}/{}, Attacks {}, Hits {}, Tactics {})",
            it.combat,
            it.defence[Attack::Melee as usize],
            it.attacks,
            it.hits,
            it.tactics
        )
    })
}
