//! The rows of races, items, ships, monsters, weapons, armor and mounts.

use super::fields::{AMOUNT, BONUS, COUNT, Fields, LEVEL, PERCENT};
use crate::atlantis::rules::{Item, ItemId, Mode, Monster, Recipe, Rules, Ship, Weapon};
use crate::atlantis::words::Word;

pub fn new_item(key: &str, section: &str) -> Item {
    let monster = Monster { hits: 1, attacks: 1, group: 1, ..Monster::default() };
    Item {
        abbr: key.to_uppercase(),
        recipe: Recipe { months: 1, ..Recipe::default() },
        race: (section == "races").then(Default::default),
        ship: (section == "ships").then_some(Ship { crew: 1, speed: 1 }),
        monster: (section == "monsters").then_some(monster),
        ..Item::default()
    }
}

pub fn item(rules: &mut Rules, id: ItemId, fields: &mut Fields) {
    let mut item = rules[id].clone();
    if let Some(name) = fields.name("name") {
        (item.plural, item.name) = (format!("{name}s"), name);
    }
    item.plural = fields.name("plural").unwrap_or(item.plural);
    fields.flag("disabled", &mut item.disabled);
    fields.words("classes", &mut item.classes);
    fields.number("weight", 0..=10_000, &mut item.weight);
    fields.number("price", AMOUNT, &mut item.price);
    for mode in Mode::ALL {
        fields.number(mode.word(), 0..=100_000, &mut item.capacity[mode.index()]);
    }
    fields.amount("hitched", rules, 100_000, &mut item.hitched);
    fields.amounts("skill", rules, &mut item.recipe.skills);
    fields.amounts("materials", rules, &mut item.recipe.materials);
    fields.number("months", COUNT, &mut item.recipe.months);
    fields.amount("tool", rules, *LEVEL.end(), &mut item.recipe.tool);
    fields.amount("effect", rules, *LEVEL.end(), &mut item.effect);
    fields.number("stealth", LEVEL, &mut item.stealth);
    fields.number("observation", LEVEL, &mut item.observation);
    if let Some(race) = &mut item.race {
        fields.references("best", rules, &mut race.best);
        fields.number("best_limit", LEVEL, &mut race.best_limit);
        fields.number("limit", LEVEL, &mut race.limit);
    }
    if let Some(ship) = &mut item.ship {
        fields.number("crew", COUNT, &mut ship.crew);
        fields.number("speed", 1..=32, &mut ship.speed);
    }
    if let Some(stats) = &mut item.monster {
        monster(rules, stats, fields);
    }
    rules.items.names.add(&item.name, id);
    rules.items.names.add(&item.plural, id);
    rules[id] = item;
}

fn monster(rules: &Rules, monster: &mut Monster, fields: &mut Fields) {
    monster.band = fields.name("band").unwrap_or_else(|| monster.band.clone());
    monster.nature = fields.word("nature").unwrap_or(monster.nature);
    fields.number("combat", LEVEL, &mut monster.combat);
    fields.numbers("defence", BONUS, &mut monster.defence);
    fields.number("attacks", 0..=*COUNT.end(), &mut monster.attacks);
    fields.number("hits", COUNT, &mut monster.hits);
    fields.number("tactics", LEVEL, &mut monster.tactics);
    fields.number("silver", AMOUNT, &mut monster.silver);
    monster.spoils = fields.word("spoils").or(monster.spoils);
    fields.number("aggression", PERCENT, &mut monster.aggression);
    fields.number("group", COUNT, &mut monster.group);
    fields.number("decay", PERCENT, &mut monster.decay);
    fields.number("escape", PERCENT, &mut monster.escape);
    monster.illusion_of = fields.reference("illusion_of", rules).or(monster.illusion_of);
}

pub fn weapon(rules: &mut Rules, id: ItemId, fields: &mut Fields) {
    let mut weapon = rules.weapon(id).cloned().unwrap_or(Weapon { every: 1, ..Weapon::default() });
    fields.references("skills", rules, &mut weapon.skills);
    weapon.class = fields.word("class").unwrap_or(weapon.class);
    fields.number("attack", BONUS, &mut weapon.attack);
    fields.number("defence", BONUS, &mut weapon.defence);
    weapon.blows = fields.word("blows").unwrap_or(weapon.blows);
    fields.number("every", COUNT, &mut weapon.every);
    fields.words("traits", &mut weapon.traits);
    *entry(&mut rules.weapons, id) = weapon;
}

pub fn armor(rules: &mut Rules, id: ItemId, fields: &mut Fields) {
    let armor = entry(&mut rules.armor, id);
    fields.numbers("saves", PERCENT, &mut armor.saves);
    fields.flag("light", &mut armor.light);
}

pub fn mount(rules: &mut Rules, id: ItemId, fields: &mut Fields) {
    let mount = entry(&mut rules.mounts, id);
    fields.number("least_riding", LEVEL, &mut mount.least_riding);
    fields.number("greatest_bonus", LEVEL, &mut mount.greatest_bonus);
}

fn entry<T: Default>(list: &mut Vec<(ItemId, T)>, id: ItemId) -> &mut T {
    let index = list.iter().position(|(item, _)| *item == id).unwrap_or_else(|| {
        list.push((id, T::default()));
        list.len() - 1
    });
    &mut list[index].1
}
