//! What each level of a skill brings. Clients read what can be made, what it rests on and its cost.

use super::uses::use_of;
use super::{amounts, plural, spells};
use crate::atlantis::rules::{Item, ItemId, Rules, SkillId, StructureKind};
use crate::english::{listed, with_article};

/// A paragraph on what is new at this level, if anything is.
pub fn skill(rules: &Rules, id: SkillId, level: i64) -> Option<String> {
    let skill = &rules[id];
    let mut sentences = Vec::new();
    if level == 1 {
        sentences.extend(use_of(rules, id));
    }
    sentences.extend(spells::at_level(rules, skill, level));
    sentences.extend(crafts(rules, id, level));
    let opened = rules.all_skills().filter(|(_, other)| other.needs.contains(&(id, level)));
    sentences.extend(sentence("This level leads on to", opened.map(|(_, it)| it.label()), "and"));
    if level == 1 {
        sentences.extend(terms(rules, id));
    }
    (!sentences.is_empty()).then(|| format!("{} {level}: {}", skill.label(), sentences.join(" ")))
}

/// Nothing, if there is nothing to list.
fn sentence(start: &str, parts: impl Iterator<Item = String>, last: &str) -> Option<String> {
    let parts = listed(parts, last);
    (!parts.is_empty()).then(|| format!("{start} {parts}."))
}

/// What can first be made at a level.
fn crafts(rules: &Rules, id: SkillId, level: i64) -> impl Iterator<Item = String> {
    const MAY: &str = "A unit with this skill may";
    let made = rules.all_items().filter(|(_, item)| item.recipe.skills.contains(&(id, level)));
    let (ships, goods): (Vec<_>, Vec<_>) = made.partition(|(_, item)| item.ship.is_some());
    let products = goods.iter().map(|&(item, _)| product(rules, item));
    let ships =
        ships.iter().map(|&(id, ship)| format!("{}{}", plural(rules, id), sources(rules, ship)));
    let hidden = goods
        .iter()
        .filter(|&&(id, item)| item.recipe.materials.is_empty() && rules.is_hidden_resource(id));
    let buildings = rules.all_structures().filter(|(_, kind)| kind.skill == Some((id, level)));
    let all = [
        sentence(&format!("{MAY} PRODUCE"), products, "and"),
        sentence(&format!("{MAY} BUILD"), ships, "and"),
        sentence("It can tell whether a region has", hidden.map(|(_, it)| it.plural.clone()), "or"),
        sentence(&format!("{MAY} BUILD"), buildings.map(|(_, kind)| building(rules, kind)), "or"),
    ];
    all.into_iter().flatten()
}

fn product(rules: &Rules, item: ItemId) -> String {
    let recipe = &rules[item].recipe;
    let goods = plural(rules, item);
    let goods = match recipe.levels_each {
        0 => goods,
        1 => format!("a number of {goods} equal to their skill level"),
        each => format!("a number of {goods} equal to skill level divided by {each}, rounded up"),
    };
    let months = match recipe.months {
        1 => "man-month".into(),
        months => format!("{months} man-months"),
    };
    format!("{goods}{} at a rate of 1 per {months}", sources(rules, &rules[item]))
}

/// " from 2 iron \[IRON\]", unless it comes from the land.
fn sources(rules: &Rules, item: &Item) -> String {
    let any = if item.recipe.any_material { "any of " } else { "" };
    match item.recipe.materials.is_empty() {
        true => String::new(),
        false => format!(" from {any}{}", amounts(rules, &item.recipe.materials)),
    }
}

fn building(rules: &Rules, kind: &StructureKind) -> String {
    // Reports name wood before stone, though stone is used first.
    let materials = listed(kind.materials.iter().rev().map(|&it| rules[it].counted(1)), "or");
    format!("{} from {} {materials}", with_article(&kind.name), kind.cost)
}

/// How a unit comes by a skill.
fn terms(rules: &Rules, id: SkillId) -> Vec<String> {
    let skill = &rules[id];
    let mut sentences = Vec::new();
    if let Some((kind, _)) = skill.granted_in.filter(|&(kind, _)| !rules[kind].disabled) {
        sentences.push(format!("The owner of {} has this skill.", with_article(&rules[kind].name)));
    }
    let lenders =
        skill.granted_by.iter().map(|grant| (grant.item, grant.most)).chain(skill.passive_with);
    for (item, most) in lenders.filter(|&(item, _)| !rules[item].disabled) {
        let item = with_article(&rules[item].counted(1));
        sentences
            .push(format!("A mage or an apprentice with {item} has its use up to level {most}."));
    }
    if skill.no_study {
        sentences.push("This skill cannot be studied via normal means.".into());
        return sentences;
    }
    let needs =
        skill.needs.iter().map(|&(other, least)| format!("{} {least}", rules[other].label()));
    if !skill.needs.is_empty() {
        sentences.push(format!("This skill requires {} to begin to study.", listed(needs, "and")));
    }
    sentences.push(format!("This skill costs {} silver per month of study.", skill.cost));
    sentences
}
