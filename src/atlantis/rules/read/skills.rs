//! The rows of skills and of battle effects.

use super::fields::{BONUS, Fields, LEVEL};
use crate::atlantis::rules::{Conjuring, EffectId, Rules, Skill, SkillId, Strike};

const POWER: std::ops::RangeInclusive<i32> = 0..=10_000;

pub fn new_skill(key: &str) -> Skill {
    Skill { abbr: key.to_uppercase(), ..Skill::default() }
}

pub fn skill(rules: &mut Rules, id: SkillId, fields: &mut Fields) {
    let mut skill = rules[id].clone();
    skill.name = fields.name("name").unwrap_or(skill.name);
    fields.flag("disabled", &mut skill.disabled);
    fields.number("cost", POWER, &mut skill.cost);
    fields.amounts("needs", rules, &mut skill.needs);
    fields.flag("magic", &mut skill.magic);
    skill.battle = fields.reference("battle", rules).or(skill.battle);
    skill.cast = fields.word("cast").or(skill.cast);
    skill.passive = fields.word("passive").or(skill.passive);
    fields.number("power", POWER, &mut skill.power);
    fields.number("range", 0..=100, &mut skill.range);
    fields.amounts("materials", rules, &mut skill.materials);
    let makes = fields.0.list("makes", |table| conjuring(rules, &mut Fields(table)));
    if fields.0.keys().contains(&"makes") {
        skill.makes = makes;
    }
    rules.skills.names.add(&skill.name, id);
    rules[id] = skill;
}

fn conjuring(rules: &Rules, fields: &mut Fields) -> Option<Conjuring> {
    let mut made = Conjuring { level: 1, percent: 100, ..Conjuring::default() };
    fields.number("level", LEVEL, &mut made.level);
    fields.number("percent", POWER, &mut made.percent);
    fields.number("limit", POWER, &mut made.limit);
    fields.number("most", POWER, &mut made.most);
    fields.amounts("materials", rules, &mut made.materials);
    fields.0.need::<String>("item");
    Some(Conjuring { item: fields.reference("item", rules)?, ..made })
}

pub fn effect(rules: &mut Rules, id: EffectId, fields: &mut Fields) {
    let effect = &mut rules[id];
    effect.verb = fields.name("verb").unwrap_or_else(|| effect.verb.clone());
    let strikes = fields.0.list("strikes", |table| {
        let (mut fields, mut strike) = (Fields(table), Strike::default());
        strike.kind = fields.word("kind").unwrap_or_default();
        fields.number("least", 0..=1000, &mut strike.least);
        fields.number("size", 0..=1000, &mut strike.size);
        Some(strike)
    });
    if fields.0.keys().contains(&"strikes") {
        effect.strikes = strikes;
    }
    effect.causes = fields.word("causes").or(effect.causes);
    fields.words("shields", &mut effect.shields);
    fields.number("melee_defence", BONUS, &mut effect.melee_defence);
    effect.targets = fields.word("targets").unwrap_or(effect.targets);
}
