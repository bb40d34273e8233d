//! The rule book's tables.

use super::Page;
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Class, Item, ItemId, Mounts, Rules, Settings, lore};

pub fn write(page: &mut Page, rules: &Rules, name: &str) {
    match name {
        "points" => points(page, &rules.settings),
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
        _ => {
            let rows = rules
                .settings
                .list()
                .into_iter()
                .map(|it| [format!("`{}`", it.name), it.value, it.meaning.into()]);
            page.table(["setting", "value", "meaning"], rows);
        }
    }
}

fn points(page: &mut Page, settings: &Settings) {
    let rows = (0..=settings.factions.faction_points).map(|points| {
        let allowed = |list| Settings::allowance(list, points).to_string();
        let quartermasters = match settings.has_quartermasters() {
            true => format!(", and {} quartermasters", allowed(&settings.factions.quartermasters)),
            false => String::new(),
        };
        [
            points.to_string(),
            allowed(&settings.factions.tax_regions),
            allowed(&settings.factions.trade_regions) + quartermasters.as_str(),
            allowed(&settings.factions.mages),
        ]
    });
    page.table(["points", "War: regions taxed", "Trade: regions worked", "Magic: mages"], rows);
}

fn terrain(page: &mut Page, rules: &Rules) {
    let names = |items: &[ItemId]| {
        items.iter().map(|&it| rules[it].plural.as_str()).collect::<Vec<_>>().join(", ")
    };
    let rows = rules.terrains.iter().map(|(_, land)| {
        let products = land.products.iter().map(|&(item, [chance, amount])| {
            format!(
                "{amount} {}{}",
                rules[item].plural,
                if chance < 100 { format!(" ({chance}%)") } else { String::new() }
            )
        });
        let people = land.people * rules.settings.economy.population_percent / 100;
        let wage = rules.settings.economy.base_wage + land.wage;
        [
            land.name.clone(),
            land.move_cost.to_string(),
            if people > 0 { format!("{people}, at ${wage}") } else { String::new() },
            if land.mounts == Mounts::None { "" } else { land.mounts.word() }.into(),
            products.collect::<Vec<_>>().join(", "),
            names(&[&land.races[..], &land.coastal_races].concat()),
            names(&land.monsters),
        ]
    });
    page.table(["terrain", "move", "people", "mounts", "products", "races", "monsters"], rows);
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
