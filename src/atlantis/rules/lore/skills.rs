//! What each level of a skill brings.

use super::{amounts, plural, spells};
use crate::atlantis::rules::{ItemId, Rules, SkillId, Transport};
use crate::english::{counted, listed};

/// A paragraph on what is new at this level, if anything is.
pub fn skill(rules: &Rules, id: SkillId, level: i64) -> Option<String> {
    let skill = &rules[id];
    let mut sentences = Vec::new();
    if level == 1 {
        sentences.extend(use_of(rules, id));
    }
    sentences.extend(spells::at_level(rules, skill, level));

    let made = rules.all_items().filter(|(_, item)| item.recipe.skills.contains(&(id, level)));
    let (ships, goods): (Vec<_>, Vec<_>) =
        made.map(|(item, _)| item).partition(|&it| rules[it].ship.is_some());
    if !goods.is_empty() {
        let goods = goods.into_iter().map(|item| product(rules, item));
        sentences.push(format!("A unit with this skill may PRODUCE {}.", listed(goods, "and")));
    }
    let buildings = rules.all_structures().filter(|(_, kind)| kind.skill == Some((id, level)));
    let buildings =
        buildings.map(|(_, kind)| &kind.name).chain(ships.iter().map(|&it| &rules[it].name));
    let buildings = listed(buildings, "or");
    if !buildings.is_empty() {
        sentences.push(format!("A unit with this skill may BUILD: {buildings}."));
    }
    let opened = rules.all_skills().filter(|(_, other)| other.needs.contains(&(id, level)));
    let opened = listed(opened.map(|(_, other)| other.label()), "and");
    if !opened.is_empty() {
        sentences.push(format!("This level leads on to {opened}."));
    }

    if level == 1 {
        let needs =
            skill.needs.iter().map(|&(other, least)| format!("{} {least}", rules[other].label()));
        if !skill.needs.is_empty() {
            sentences
                .push(format!("This skill requires {} to begin to study.", listed(needs, "and")));
        }
        sentences.push(format!("This skill costs {} silver per month of study.", skill.cost));
    }
    (!sentences.is_empty()).then(|| format!("{} {level}: {}", skill.label(), sentences.join(" ")))
}

fn product(rules: &Rules, item: ItemId) -> String {
    let recipe = &rules[item].recipe;
    let from = match recipe.materials.is_empty() {
        true => String::new(),
        false => format!(" from {}", amounts(rules, &recipe.materials)),
    };
    let months = if recipe.months == 1 {
        "man-month".into()
    } else {
        format!("{} man-months", recipe.months)
    };
    format!("{}{from} at a rate of 1 per {months}", plural(rules, item))
}

/// What the engine itself does with a skill.
fn use_of(rules: &Rules, id: SkillId) -> Option<String> {
    let known = &rules.known;
    let settings = &rules.settings;
    let weapons = rules.weapons.iter().filter(|(_, weapon)| weapon.skills.contains(&id));
    let weapons = listed(weapons.map(|&(item, _)| plural(rules, item)), "and");
    Some(match id {
        _ if id == known.combat => "Each level adds one to attack and defence hand to hand. Men who have it can TAX, PILLAGE and GUARD with no weapon.".into(),
        _ if id == known.riding => "A mounted man adds this to his skill in battle, where the ground allows. It also decides who catches whom.".into(),
        _ if id == known.tactics => "The side with the best tactician strikes a free round before the battle starts.".into(),
        _ if id == known.stealth => "The unit is hidden from factions whose observation is lower. One hidden man can STEAL or ASSASSINATE.".into(),
        _ if id == known.observation => "Your faction sees units here whose stealth is no higher than this, and whose they are if it is lower.".into(),
        _ if id == known.healing => format!("After a battle is won, each man tends {} casualties for each level, using one {} on each, and saves {}% of them.", settings.battle.heals_per_level, rules[known.herb].counted(1), settings.battle.heal_percent),
        _ if id == known.sailing => "Each man who is ordered to SAIL counts his level toward the crew that a fleet needs.".into(),
        _ if id == known.entertainment => format!("Each man can ENTERTAIN for {} silver a level, while the region has it to spend.", settings.economy.entertain_income),
        _ if id == known.quartermaster => format!(
            "The owner of a {} can TRANSPORT goods to units within {}, and to other quartermasters within {}.{}{}",
            rules[known.caravanserai].name,
            counted(settings.travel.local_transport, "hex"),
            settings.travel.nonlocal_transport,
            if settings.travel.transport.has(Transport::SkillAffectsDistance) { " Higher levels reach further." } else { "" },
            if settings.travel.transport.has(Transport::SkillAffectsCost) { " Higher levels pay less." } else { "" },
        ),
        _ if rules[id].is_foundation() => "This is a foundation of magic: a single leader who studies it becomes a mage. No spell can pass the level of what it rests on.".into(),
        _ if !weapons.is_empty() => format!("This is the skill with which men shoot {weapons}."),
        _ => return None,
    })
}
