//! A unit gains a few days in the first skill that it uses in a month.

use super::Turn;
use crate::atlantis::game::{Unit, UnitId};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::{Rules, SkillId};

impl Turn<'_> {
    /// A unit has used a skill. Nothing comes of it if it has had this month's practice.
    pub fn practise(&mut self, id: UnitId, skill: SkillId) {
        let rules = self.rules;
        let days = rules.settings.magic.skill_practice_amount;
        if days == 0 || self.practised.contains(&id) {
            return;
        }
        let Some(skill) = self.game.units.get(id).and_then(|it| gainer(it, skill, rules)) else {
            return;
        };
        let unit = &mut self.game[id];
        unit.study(skill, days * unit.men(rules), rules);
        self.practised.insert(id);
        let text = format!("Gets {days} days of practice with {}.", rules[skill].label());
        self.event(id, Topic::Practice, text);
    }
}

/// The skill that gains by the use of `used`: itself, or one that holds it back or lends it.
fn gainer(unit: &Unit, used: SkillId, rules: &Rules) -> Option<SkillId> {
    let level = |skill| unit.learnt_level(skill, rules);
    let sources = unit.grants(used, rules).flat_map(|grant| grant.from.iter().copied());
    let source = sources.min_by_key(|&skill| -level(skill)).filter(|&skill| level(skill) > 0);
    let is_lent = unit.level(used, rules) > level(used);

    let mut untried = vec![source.filter(|_| is_lent).unwrap_or(used)];
    let mut tried = Vec::new();
    while let Some(skill) = untried.pop() {
        if tried.contains(&skill) || !unit.knows(skill) || level(skill) >= unit.limit(skill, rules)
        {
            continue;
        }
        tried.push(skill);
        let needs = rules[skill].needs.iter().map(|&(needed, _)| needed);
        let lagging: Vec<_> = needs.filter(|&needed| level(needed) <= level(skill)).collect();
        if lagging.is_empty() {
            return Some(skill);
        }
        untried.extend(lagging.into_iter().rev());
    }
    None
}
