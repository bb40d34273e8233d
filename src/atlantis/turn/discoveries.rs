//! Notes what each faction has come across for the first time, so that its report describes it.

use super::Turn;
use crate::atlantis::game::{Faction, Unit};
use crate::atlantis::orders::Lore;
use crate::atlantis::rules::{ItemId, Rules};

pub fn run(turn: &mut Turn) {
    let game = &mut *turn.game;
    let rules = turn.rules;
    for (_, unit) in game.units.iter().filter(|(_, unit)| unit.faction.is_player()) {
        let Some(faction) = game.factions.get_mut(&unit.faction) else { continue };
        let mut new = learnt(faction, unit, rules);
        let kinds = game.regions[unit.region.0 as usize].structures.iter().map(|it| it.kind);
        new.extend(
            kinds.filter(|&kind| faction.known_structures.insert(kind)).map(Lore::Structure),
        );
        for lore in new {
            let shown = &mut turn.news.inboxes.entry(unit.faction).or_default().lore;
            shown.extend((!shown.contains(&lore)).then_some(lore));
        }
    }
}

fn learnt(faction: &mut Faction, unit: &Unit, rules: &Rules) -> Vec<Lore> {
    let mut new = Vec::new();
    let mut products = Vec::<ItemId>::new();
    for &(skill, days) in &unit.skills {
        let known = faction.known_skills.entry(skill).or_default();
        for level in known.saturating_add(1).max(1)..=rules.level(days) {
            *known = level;
            new.push(Lore::Skill(skill, level));
            let made =
                rules.all_items().filter(|(_, item)| item.recipe.skills.contains(&(skill, level)));
            products.extend(made.map(|(item, _)| item));
            products
                .extend(rules[skill].makes.iter().filter(|it| it.level == level).map(|it| it.item));
        }
    }
    let items = unit.items.iter().map(|(item, _)| item).chain(products);
    new.extend(items.filter(|&item| faction.known_items.insert(item)).map(Lore::Item));
    new
}
