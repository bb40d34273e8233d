//! The rule book's tables.

use super::Page;
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{
    Class, Item, ItemId, Mounts, Rules, Settings, Terrain, TerrainId, lore,
};

pub fn write(page: &mut Page, rules: &Rules, name: &str) {
    match name {
        "points" => points(page, rules),
        "terrain" => terrain(page, rules),
        "skills" => skills(page, rules, false),
        "spells" => skills(page, rules, true),
        "races" => items(page, rules, |item| item.race.is_some()),
        "ships" => items(page, rules, |item| item.ship.is_some()),
        "monsters" => items(page, rules, |item| item.monster.is_some()),
        "items" => items(page, rules, |item| !item.is_soldier() && !item.is(Class::Ship)),
        "structures" => {
            rules.all_structures().for_each(|(id, _)| page.bullet(&lore::structure(rules, id)))
        }
        _ => settings(page, rules),
    }
}

fn settings(page: &mut Page, rules: &Rules) {
    let all = rules.settings.list().into_iter();
    let rows = all.map(|it| [format!("`{}`", it.name), it.value, it.meaning.into()]);
    page.table(["setting", "value", "meaning"], rows);
}

fn points(page: &mut Page, rules: &Rules) {
    let settings = &rules.settings;
    let limits = &settings.factions;
    let is_merged = limits.martial_points;
    let commerce = if is_merged { "Martial" } else { "Trade" };
    let columns = [
        (is_merged, "Martial: regions".into(), &limits.martial_regions),
        (!is_merged, "War: regions taxed".into(), &limits.tax_regions),
        (!is_merged, "Trade: regions worked".into(), &limits.trade_regions),
        (
            settings.has_quartermasters(),
            format!("{commerce}: quartermasters"),
            &limits.quartermasters,
        ),
        (true, "Magic: mages".into(), &limits.mages),
        (rules.has_apprentices(), "Magic: apprentices".into(), &settings.magic.apprentices),
    ];
    let columns = columns.iter().filter(|(is_in_play, ..)| *is_in_play);
    let headings = columns.clone().map(|(_, heading, _)| heading.as_str());
    let row = |points: i64| {
        let allowed = columns.clone().map(move |(.., list)| Settings::allowance(list, points));
        [points].into_iter().chain(allowed).map(|number| number.to_string())
    };
    page.table(["points"].into_iter().chain(headings), (0..=limits.faction_points).map(row));
}

fn terrain(page: &mut Page, rules: &Rules) {
    let lands = rules.terrains.iter().filter(|&(id, _)| can_occur(rules, id));
    let rows = lands.map(|(_, land)| terrain_row(rules, land));
    page.table(["terrain", "move", "people", "mounts", "products", "races", "monsters"], rows);
}

fn terrain_row(rules: &Rules, land: &Terrain) -> [String; 7] {
    let names = |items: &[ItemId]| {
        let in_play = items.iter().map(|&it| &rules[it]).filter(|it| !it.disabled);
        in_play.map(|it| it.plural.as_str()).collect::<Vec<_>>().join(", ")
    };
    let products = land.products.iter().map(|&(item, [chance, amount])| {
        let odds = if chance < 100 { format!(" ({chance}%)") } else { String::new() };
        format!("{amount} {}{odds}", rules[item].plural)
    });
    let mut races = land.races.clone();
    races.extend(land.coastal_races.iter().filter(|race| !land.races.contains(race)));
    let people = usual_people(rules, land);
    let wage = rules.settings.economy.base_wage + land.wage;
    [
        land.name.clone(),
        land.move_cost.to_string(),
        if people > 0 { format!("{people}, at ${wage}") } else { String::new() },
        if land.mounts == Mounts::None { "" } else { land.mounts.word() }.into(),
        products.collect::<Vec<_>>().join(", "),
        names(&races),
        names(&land.monsters),
    ]
}

/// What annihilation leaves is found only where there is any.
fn can_occur(rules: &Rules, terrain: TerrainId) -> bool {
    rules.endgame.is_some() || !rules.settings.victory.wastes.terrains(rules).contains(&terrain)
}

/// A region that develops starts with about 27 for each 10 of its terrain's figure.
fn usual_people(rules: &Rules, land: &Terrain) -> i64 {
    let settings = &rules.settings.economy;
    let people = land.people * settings.population_percent / 100;
    if settings.variable_economy { people * 27 / 10 } else { people }
}

fn skills(page: &mut Page, rules: &Rules, are_magic: bool) {
    for (id, _) in rules.all_skills().filter(|(_, skill)| skill.magic == are_magic) {
        (1..=rules.top_level())
            .filter_map(|level| lore::skill(rules, id, level))
            .for_each(|text| page.bullet(&text));
    }
}

fn items(page: &mut Page, rules: &Rules, belongs: fn(&Item) -> bool) {
    for (id, _) in rules.all_items().filter(|(_, item)| belongs(item)) {
        page.bullet(&lore::item(rules, id));
    }
}
