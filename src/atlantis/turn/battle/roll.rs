//! The roll of both sides, with which a battle's report starts.

use super::Battle;
use crate::atlantis::game::{Flag, Game, Stock, UnitId};
use crate::atlantis::rules::{Class, ItemId, Rules};

pub fn call(game: &Game, battle: &Battle) -> Vec<String> {
    let mut lines = Vec::new();
    for (side, heading) in ["Attackers:", "Defenders:"].into_iter().enumerate() {
        let enemies = battle.sides[1 - side].iter();
        let observation = enemies.map(|&id| game[id].observation(&game.rules)).max().unwrap_or(0);
        lines.push(heading.to_owned());
        lines.extend(battle.sides[side].iter().map(|&id| entry(game, id, observation)));
        lines.push(String::new());
    }
    lines
}

/// A unit's faction is named only if the enemy's `observation` can tell it.
fn entry(game: &Game, id: UnitId, observation: i64) -> String {
    const SHOWN: [Class; 6] =
        [Class::Men, Class::Monsters, Class::Weapon, Class::Armor, Class::Battle, Class::Mount];
    let rules = &*game.rules;
    let unit = &game[id];
    let mut parts = vec![game.label(id)];
    parts.extend(
        unit.notice(rules).is_identified(observation).then(|| game.faction_label(unit.faction)),
    );
    parts.extend(unit.is(Flag::Behind).then(|| Flag::Behind.phrase().to_owned()));

    let stock: Stock =
        unit.items.iter().map(|(item, count)| (rules.seeming(item), count)).collect();
    let rank = |item: ItemId| SHOWN.iter().position(|&class| rules[item].is(class));
    let mut items: Vec<_> = stock.iter().filter(|&(item, _)| rank(item).is_some()).collect();
    items.sort_by_key(|&(item, _)| rank(item));
    parts.extend(
        items
            .into_iter()
            .map(|(item, count)| rules[item].counted(count) + statistics(rules, item).as_str()),
    );

    let is_martial = |skill| {
        [rules.known.tactics, rules.known.riding].contains(&skill)
            || rules.weapons.iter().any(|(_, weapon)| weapon.skills.contains(&skill))
    };
    let skills =
        unit.skills.iter().filter(|&&(skill, days)| is_martial(skill) && rules.level(days) > 0);
    parts.extend(
        skills.map(|&(skill, days)| format!("{} {}", rules[skill].name, rules.level(days))),
    );
    parts.join(", ") + "."
}

fn statistics(rules: &Rules, item: ItemId) -> String {
    rules[item].monster.as_ref().map_or_else(String::new, |it| {
        format!(
            " (Combat {}/{}, Attacks {}, Hits {}, Tactics {})",
            it.combat, it.defence[0], it.attacks, it.hits, it.tactics
        )
    })
}
