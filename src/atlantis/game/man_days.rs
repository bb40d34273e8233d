//! Days of study belong to a whole unit, and are shared out as men come and go.

use super::Unit;
use crate::atlantis::rules::{ItemId, Rules, SkillId};

/// Men of one race who have left a unit, with their share of its days.
pub struct Detachment {
    race: ItemId,
    count: i64,
    man_days: Vec<(SkillId, i64)>,
}

fn amount(list: &[(SkillId, i64)], skill: SkillId) -> i64 {
    list.iter().find(|&&(known, _)| known == skill).map_or(0, |&(_, days)| days)
}

impl Unit {
    /// The whole days that each man has.
    pub fn days(&self, skill: SkillId) -> i64 {
        amount(&self.skills, skill)
    }

    /// The days of all its men together.
    pub fn man_days(&self, skill: SkillId, rules: &Rules) -> i64 {
        let whole = self.days(skill).saturating_mul(self.men(rules));
        whole.saturating_add(amount(&self.spare_days, skill))
    }

    /// Gives each man just so many days. With none, the skill is forgotten.
    pub fn set_days(&mut self, skill: SkillId, days: i64) {
        self.store(skill, days, 0);
    }

    pub fn set_man_days(&mut self, skill: SkillId, total: i64, rules: &Rules) {
        let men = self.men(rules).max(1);
        self.store(skill, total / men, total % men);
    }

    fn store(&mut self, skill: SkillId, days: i64, spare: i64) {
        self.spare_days.retain(|&(known, _)| known != skill);
        self.spare_days.extend((spare > 0).then_some((skill, spare)));
        match self.skills.iter_mut().find(|(known, _)| *known == skill) {
            _ if days <= 0 && spare <= 0 => self.skills.retain(|&(known, _)| known != skill),
            Some(entry) => entry.1 = days,
            None => self.skills.push((skill, days)),
        }
    }

    fn all_man_days(&self, rules: &Rules) -> Vec<(SkillId, i64)> {
        self.skills.iter().map(|&(skill, _)| (skill, self.man_days(skill, rules))).collect()
    }

    /// Adds bought men, who know nothing. Their race's limits tell only from the next change on.
    pub fn recruit(&mut self, race: ItemId, count: i64, rules: &Rules) {
        self.limit_skills(rules);
        self.pool(Detachment { race, count, man_days: Vec::new() }, rules);
    }

    /// Adds men who each have the days in `skills`.
    pub fn add_men(&mut self, race: ItemId, count: i64, skills: &[(SkillId, i64)], rules: &Rules) {
        let man_days = skills.iter().map(|&(skill, days)| (skill, days.saturating_mul(count)));
        self.join(Detachment { race, count, man_days: man_days.collect() }, rules);
    }

    /// Adds men from another unit.
    pub fn join(&mut self, detachment: Detachment, rules: &Rules) {
        self.pool(detachment, rules);
        self.limit_skills(rules);
    }

    fn pool(&mut self, detachment: Detachment, rules: &Rules) {
        let own = self.all_man_days(rules);
        self.items.add(detachment.race, detachment.count);
        for &(skill, _) in own.iter().chain(&detachment.man_days) {
            let total = amount(&own, skill).saturating_add(amount(&detachment.man_days, skill));
            self.set_man_days(skill, total, rules);
        }
    }

    /// Takes away up to `count` men of a race together. Odd days stay with those who are left.
    pub fn take_men(&mut self, race: ItemId, count: i64, rules: &Rules) -> Detachment {
        let men = self.men(rules).max(1);
        let mut man_days = self.all_man_days(rules);
        let count = self.items.take(race, count);
        for (skill, days) in &mut man_days {
            let share = (i128::from(*days) * i128::from(count) / i128::from(men)) as i64;
            self.set_man_days(*skill, *days - share, rules);
            *days = share;
        }
        Detachment { race, count, man_days }
    }

    /// Up to `count` men or creatures die, one after another. Says how many did.
    pub fn lose_men(&mut self, kind: ItemId, count: i64, rules: &Rules) -> i64 {
        if rules[kind].race.is_none() {
            return self.items.take(kind, count);
        }
        let men = self.men(rules);
        let man_days = self.all_man_days(rules);
        let lost = self.items.take(kind, count);
        for (skill, total) in man_days {
            let left = (men - lost + 1..=men).rev().fold(total, |days, men| days - days / men);
            self.set_man_days(skill, left, rules);
        }
        lost
    }

    /// Adds the days of a study, which cannot take it past the skills that this one rests on.
    pub fn study(&mut self, skill: SkillId, man_days: i64, rules: &Rules) {
        let mut total = self.man_days(skill, rules) + man_days;
        let grounding = self.grounding(skill, rules);
        if grounding < rules.top_level() {
            total = total.min(rules.days(grounding + 1) * self.men(rules) - 1);
        }
        self.set_man_days(skill, total, rules);
        self.limit_skills(rules);
    }

    /// Drops what its men cannot know: a second skill, or days past their race's last level.
    pub fn limit_skills(&mut self, rules: &Rules) {
        let all = self.all_man_days(rules);
        let best = all.iter().rev().max_by_key(|&&(_, days)| days).map(|&(skill, _)| skill);
        for (skill, _) in all {
            let most = rules.days(self.limit(skill, rules));
            if self.has_one_skill_at_most(rules) && Some(skill) != best {
                self.set_days(skill, 0);
            } else if self.days(skill) >= most {
                self.set_days(skill, most);
            }
        }
    }
}
