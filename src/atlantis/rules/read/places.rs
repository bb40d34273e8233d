//! The rows of structures and of terrains.

use super::fields::{AMOUNT, BONUS, Fields, LEVEL, PERCENT};
use crate::atlantis::rules::{ItemId, KindId, Rules, Terrain, TerrainId};

pub fn new_terrain(key: &str) -> Terrain {
    Terrain { name: key.to_lowercase(), move_cost: 1, ..Terrain::default() }
}

pub fn structure(rules: &mut Rules, id: KindId, fields: &mut Fields) {
    let mut kind = rules[id].clone();
    kind.name = fields.name("name").unwrap_or(kind.name);
    fields.flag("disabled", &mut kind.disabled);
    fields.number("cost", AMOUNT, &mut kind.cost);
    fields.references("materials", rules, &mut kind.materials);
    fields.amount("skill", rules, *LEVEL.end(), &mut kind.skill);
    fields.number("shelters", AMOUNT, &mut kind.shelters);
    fields.numbers("defence", BONUS, &mut kind.defence);
    kind.adds_to = fields.reference("adds_to", rules).or(kind.adds_to);
    kind.road = fields.word("road").or(kind.road);
    kind.renames = fields.word("renames").or(kind.renames);
    fields.amounts("monsters", rules, &mut kind.monsters);
    let monsters = kind.monsters.iter().map(|(monster, _)| monster);
    all_are(monsters, fields, "monsters", |it| rules[it].monster.is_some());
    if kind.monsters.iter().any(|&(_, groups)| groups > 100) {
        fields.fault("monsters", "a lair holds at most 100 groups of each monster".into());
    }
    rules.structures.names.add(&kind.name, id);
    rules[id] = kind;
}

pub fn terrain(rules: &mut Rules, id: TerrainId, fields: &mut Fields) {
    let mut land = rules[id].clone();
    let is_new = land.symbol == char::default();
    match fields.0.get::<char>("symbol") {
        Some(symbol) if symbol.is_ascii_graphic() => land.symbol = symbol,
        Some(_) => fields.fault("symbol", "a symbol must be a visible ASCII character".into()),
        None => {}
    }
    land.colour = fields.0.get("colour").or(land.colour);
    fields.flag("water", &mut land.water);
    fields.number("people", 0..=100_000, &mut land.people);
    fields.number("wage", 0..=1000, &mut land.wage);
    fields.number("economy", 0..=10_000, &mut land.economy);
    fields.number("move", 1..=100, &mut land.move_cost);
    land.mounts = fields.word("mounts").unwrap_or(land.mounts);
    let products = fields.keyed("products", rules, |it, key, pair| it.numbers(key, AMOUNT, pair));
    land.products = products.unwrap_or(land.products);
    for (key, races) in [("races", &mut land.races), ("coastal_races", &mut land.coastal_races)] {
        fields.references(key, rules, races);
        all_are(races.iter(), fields, key, |it| rules[it].race.is_some());
    }
    fields.number("frequency", PERCENT, &mut land.frequency);
    fields.references("monsters", rules, &mut land.monsters);
    all_are(land.monsters.iter(), fields, "monsters", |it| rules[it].monster.is_some());
    fields.references("lairs", rules, &mut land.lairs);
    fields.number("lair_chance", PERCENT, &mut land.lair_chance);
    match fields.0.number("limit", 0, 1000) {
        Some(limit) if is_new || land.limit.is_some() => land.limit = Some(limit.into()),
        Some(_) => fields.fault("limit", format!("fractal worlds have no {} to limit", land.name)),
        None => {}
    }
    rules[id] = land;
}

fn all_are<'a>(
    mut items: impl Iterator<Item = &'a ItemId>,
    fields: &Fields,
    key: &str,
    fits: impl Fn(ItemId) -> bool,
) {
    if !items.all(|&item| fits(item)) {
        fields.fault(key, format!("not all of these are {}", key.trim_start_matches("coastal_")));
    }
}
