//! What a unit knows, and can learn.

use super::Unit;
use crate::atlantis::rules::{ItemId, Passive, Rules, Skill, SkillId};
use crate::english::listed;

impl Unit {
    pub fn is_mage(&self, rules: &Rules) -> bool {
        self.skills.iter().any(|&(skill, _)| rules[skill].magic)
    }

    pub fn is_quartermaster(&self, rules: &Rules) -> bool {
        self.days(rules.known.quartermaster) > 0
    }

    pub fn days(&self, skill: SkillId) -> i64 {
        self.skills.iter().find(|&&(known, _)| known == skill).map_or(0, |&(_, days)| days)
    }

    pub fn set_days(&mut self, skill: SkillId, days: i64) {
        match self.skills.iter_mut().find(|(known, _)| *known == skill) {
            Some(entry) => entry.1 = days,
            None => self.skills.push((skill, days)),
        }
        self.skills.retain(|&(_, days)| days > 0);
    }

    pub fn level(&self, skill: SkillId, rules: &Rules) -> i64 {
        rules.level(self.days(skill))
    }

    /// Its best level in any of `skills` that reaches the level asked there, or 0.
    pub fn level_for(&self, skills: &[(SkillId, i64)], rules: &Rules) -> i64 {
        let levels = skills.iter().map(|&(skill, least)| (self.level(skill, rules), least));
        levels.filter(|(level, least)| level >= least).map(|(level, _)| level).max().unwrap_or(0)
    }

    /// Its best spell of a kind that works by itself, and its level in that.
    pub fn passive<'a>(&self, kind: Passive, rules: &'a Rules) -> Option<(&'a Skill, i64)> {
        let spells = self.skills.iter().map(|&(skill, days)| (&rules[skill], days));
        let spells = spells.filter(|(skill, _)| skill.passive == Some(kind));
        let best = spells.map(|(skill, days)| (skill, rules.level(days))).max_by_key(|it| it.1);
        best.filter(|&(_, level)| level > 0)
    }

    /// The highest level that its least able race can reach.
    pub fn limit(&self, skill: SkillId, rules: &Rules) -> i64 {
        let races = self.items.iter().filter_map(|(item, _)| rules[item].race.as_ref());
        races.map(|race| race.limit_in(skill)).min().unwrap_or(0).min(rules.top_level())
    }

    /// The highest level that the skills it depends on allow.
    pub fn grounding(&self, skill: SkillId, rules: &Rules) -> i64 {
        let allowed = |&(needed, least)| self.level_for(&[(needed, least)], rules);
        rules[skill].needs.iter().map(allowed).min().unwrap_or(rules.top_level())
    }

    /// Whether its men could study a skill further, silver aside, or else why not.
    pub fn can_study(&self, skill: SkillId, rules: &Rules) -> Result<(), String> {
        let level = self.level(skill, rules);
        let is_leader = self.is_leader(rules);
        let needs = rules[skill]
            .needs
            .iter()
            .map(|&(needed, least)| format!("{} {}", rules[needed].label(), least.max(level + 1)));
        Err(match self.skills.iter().find(|&&(known, _)| known != skill && !is_leader) {
            _ if rules[skill].magic && (!is_leader || self.men(rules) != 1) => {
                "Only a single leader can be a mage.".into()
            }
            Some(&(known, _)) => format!(
                "Only leaders know more than one skill, and these men know {}.",
                rules[known].name
            ),
            None if level >= self.limit(skill, rules) => {
                format!("These men can learn no more {}.", rules[skill].name)
            }
            None if level >= self.grounding(skill, rules) => {
                format!("It first takes {}.", listed(needs, "and"))
            }
            None => return Ok(()),
        })
    }

    /// Adds men who know `skills`. Days are averaged, and men who are not leaders keep one skill.
    pub fn add_men(&mut self, race: ItemId, count: i64, skills: &[(SkillId, i64)], rules: &Rules) {
        let old = self.men(rules);
        self.items.add(race, count);
        // The spell was cast on so many men, and no more.
        self.is_invisible = false;
        let newcomers = Self { skills: skills.to_vec(), ..Self::default() };
        let mut all: Vec<_> = self.skills.iter().map(|&(skill, _)| skill).collect();
        all.extend(skills.iter().map(|&(skill, _)| skill).filter(|&skill| self.days(skill) == 0));
        for skill in all {
            let days =
                (self.days(skill) * old + newcomers.days(skill) * count) / (old + count).max(1);
            self.set_days(skill, days.min(rules.days(self.limit(skill, rules))));
        }
        if !self.is_leader(rules) {
            let best = self.skills.iter().copied().rev().max_by_key(|&(_, days)| days);
            self.skills = best.into_iter().collect();
        }
    }
}
