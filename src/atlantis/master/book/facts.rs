//! What the book's text can ask about a rule set: each setting, and a few things that follow from them.

use std::collections::BTreeMap;

use crate::atlantis::rules::{ItemId, Rules, SkillId, Taxer, VictoryType};
use crate::english::listed;

pub struct Facts(BTreeMap<String, String>);

impl Facts {
    pub fn of(rules: &Rules) -> Self {
        let settings = rules.settings.list().into_iter().map(|it| (it.name, it.value));
        let derived = derived(rules).map(|(name, value)| (name.to_owned(), value));
        Self(settings.chain(derived).collect())
    }

    /// What is left of a line once its conditions are taken off, if they all hold.
    pub fn admit<'t>(&self, mut line: &'t str) -> Option<&'t str> {
        while let Some((condition, rest)) = line.strip_prefix('?').and_then(|it| it.split_once(' '))
        {
            line = self.holds(condition).then_some(rest)?;
        }
        Some(line)
    }

    /// With each `{NAME}` replaced.
    pub fn fill(&self, line: &str) -> String {
        let mut parts = line.split('{');
        let start = parts.next().unwrap_or_default().to_owned();
        let parts = parts.filter_map(|part| part.split_once('}'));
        parts.fold(start, |line, (name, rest)| line + self.value(name) + rest)
    }

    fn holds(&self, condition: &str) -> bool {
        if let Some(opposite) = condition.strip_prefix('!') {
            return !self.holds(opposite);
        }
        match condition.split_once('=') {
            Some((name, word)) => self.value(name).split(", ").any(|it| it == word),
            None => !["0", "none", ""].contains(&self.value(condition)),
        }
    }

    fn value(&self, name: &str) -> &str {
        self.0.get(name).map_or("{unknown}", String::as_str)
    }
}

fn derived(rules: &Rules) -> [(&'static str, String); 8] {
    let settings = &rules.settings;
    let world = &settings.world;
    let monsters = &settings.inhabitants;
    let switch = |is_on: bool| u8::from(is_on).to_string();
    let items = world.start_items.amounts(rules).into_iter();
    let advance = monsters.monster_advance_min_percent + monsters.monster_advance_hostile_percent;
    [
        ("first_items", listed(items.map(|(item, count)| counted(rules, item, count)), "and")),
        ("first_skills", skills(rules, world.start_skills.levels(rules))),
        ("late_skills", skills(rules, world.late_start_skills.levels(rules))),
        ("taxers", taxers(rules)),
        ("is_endless", switch(is_endless(rules))),
        ("has_apprentices", switch(rules.has_apprentices())),
        (
            "builds_by_lakes",
            switch(world.lakeside_is_coastal || settings.travel.lakeside_shipyards),
        ),
        ("advances", switch(advance > 0)),
    ]
}

fn counted(rules: &Rules, item: ItemId, count: i64) -> String {
    format!("{count} {}", rules[item].noun(count))
}

fn skills(rules: &Rules, levels: Vec<(SkillId, i64)>) -> String {
    listed(levels.iter().map(|&(skill, level)| format!("{} {level}", rules[skill].name)), "and")
}

fn is_endless(rules: &Rules) -> bool {
    let victory = &rules.settings.victory;
    let has_goal = match victory.victory_type {
        VictoryType::BlackKeep => rules.settings.world.abyss_level,
        VictoryType::Annihilation | VictoryType::CityVote => true,
        VictoryType::None => false,
    };
    !has_goal && victory.victory_towns == 0 && victory.victory_turns == 0
}

fn taxers(rules: &Rules) -> String {
    let who = rules.settings.economy.who_can_tax;
    let is_usual = |kind| who.has(kind) || who.has(Taxer::Normal);
    let means = [
        (is_usual(Taxer::CombatSkill), "combat skill"),
        (is_usual(Taxer::UsableWeapon), "a weapon that he can use"),
        (who.has(Taxer::Rider), "a mount that he can ride"),
        (who.has(Taxer::BattleMage), "a spell that kills"),
    ];
    match listed(means.iter().filter(|(counts, _)| *counts).map(|(_, words)| words), "or") {
        _ if who.has(Taxer::Anyone) => "Any man can.".into(),
        means if means.is_empty() => "In this game no one can.".into(),
        means => format!("A man can tax if he has {means}."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::atlantis::testing::rules;

    #[test]
    fn the_text_asks_only_for_what_is_known() {
        let facts = Facts::of(&rules(&[]));
        let text = super::super::TEXT;
        let conditions = text.split_whitespace().filter_map(|word| word.strip_prefix('?'));
        let names = conditions.filter_map(|it| it.trim_start_matches('!').split('=').next());
        let unknown: Vec<_> = names.filter(|&name| !facts.0.contains_key(name)).collect();
        assert_eq!(unknown, [""; 0]);
        assert!(!facts.fill(text).contains("{unknown}"));
    }
}
