//! What a unit can study and whom it can teach, and why not.

use super::{Member, Offering, TurnPlanner, times};
use crate::atlantis::orders::{Month, Order};
use crate::atlantis::rules::{Rules, SkillId, lore};
use crate::english::{counted, listed};

/// What a skill is for, without the heading that a report gives it.
pub fn purpose(rules: &Rules, skill: SkillId, level: i64) -> String {
    let text = lore::skill(rules, skill, level).or_else(|| lore::skill(rules, skill, 1));
    let text = text.unwrap_or_default();
    let text = text.split_once(": ").map_or("", |(_, rest)| rest);
    text.split("This skill costs").next().unwrap_or(text).trim().to_owned()
}

impl TurnPlanner {
    /// Why a unit cannot study a skill, if it cannot.
    pub fn bar_to_study(&self, member: &Member, id: SkillId) -> Option<String> {
        let rules = &*self.rules;
        let mut unit = member.after.clone();
        unit.skills.retain(|&(skill, _)| !member.orders.contains(&Order::Forget(skill)));
        let Err(refusal) = unit.can_study(id, rules) else {
            return self.bar_to_calling(member, id);
        };

        let skill = &rules[id];
        let name = &skill.name;
        let level = unit.learnt_level(id, rules);
        let other = unit.skills.iter().find(|&&(known, _)| known != id);
        Some(match other.filter(|_| unit.has_one_skill_at_most(rules)) {
            _ if skill.magic && (!unit.is_leader(rules) || unit.men(rules) > 1) => {
                "Only a single leader can study magic.".into()
            }
            Some(&(other, _)) => {
                format!("Only leaders learn a second skill, and it knows {}.", rules[other].name)
            }
            _ if level >= unit.limit(id, rules) => format!("Its men can learn no more {name}."),
            _ if member.can_study.contains(&id) => return None,
            _ if level >= unit.grounding(id, rules) => {
                let needs = skill.needs.iter().map(|&(needed, _)| &rules[needed].name);
                format!("To learn more {name}, it needs more {}.", listed(needs, "and"))
            }
            _ => refusal,
        })
    }

    /// A faction's points limit its mages, its apprentices and its quartermasters.
    fn bar_to_calling(&self, member: &Member, id: SkillId) -> Option<String> {
        let rules = &*self.rules;
        let unit = &member.after;
        let calling = match &rules[id] {
            skill if skill.magic && !unit.is_mage(rules) => "Mages",
            skill if skill.apprentice && !unit.is_apprentice(rules) => "Apprentices",
            _ if id == rules.known.quartermaster && !unit.knows(id) => "Quartermasters",
            _ => return None,
        };
        let status =
            self.report.status.iter().find(|it| it.name == calling && it.used >= it.limit)?;
        let mut orders = self.plan.members.iter().flat_map(|member| &member.orders);
        let calling = calling.to_lowercase();
        (!orders.any(|order| matches!(order, Order::Faction(_)))).then(|| {
            format!("Your faction's points allow no more {calling} than {}.", status.limit)
        })
    }

    /// Whether it is in something in which a mage may learn at full speed.
    pub(super) fn has_a_study(&self, member: &Member) -> bool {
        let mut structures = self.region_of(member).structures.iter();
        let Some(around) = structures.find(|it| Some(it.number) == member.inside) else {
            return false;
        };
        let kind = self.rules.structure(&around.kind).map(|kind| &self.rules[kind]);
        around.needs == 0
            && kind.is_none_or(|it| it.mages.map_or(it.shelters > 0, |mages| mages > 0))
    }

    pub fn studies(&self, member: &Member) -> Vec<Offering> {
        let rules = &*self.rules;
        let unit = &member.after;
        let mut skills: Vec<_> =
            rules.all_skills().filter(|&(id, _)| self.bar_to_study(member, id).is_none()).collect();
        skills.sort_by_key(|&(id, skill)| {
            let is_apt = skill.magic == unit.is_mage(rules);
            (!is_apt, unit.days(id) == 0, id != rules.known.combat, skill.name.clone())
        });
        let offer = |id: SkillId| {
            let skill = &rules[id];
            let level = unit.learnt_level(id, rules) + 1;
            let settings = &rules.settings.magic;
            let is_slow =
                skill.magic && level > settings.outdoor_magic_level && !self.has_a_study(member);
            let step = (settings.study_days / if is_slow { 2 } else { 1 }).max(1);
            let months = (rules.days(level) - unit.days(id) + step - 1) / step;
            let time = counted(months, "month");
            let fee = times(unit.men(rules), skill.cost);
            let detail = format!("level {level} in {time}, at ${fee} a month");
            let line = format!("STUDY {} {level}", skill.abbr);
            Offering::new(&skill.name, detail, purpose(rules, id, level), line)
        };
        skills.into_iter().map(|(id, _)| offer(id)).collect()
    }

    /// Those of ours here who study what the unit knows better.
    pub fn students(&self, teacher: &Member) -> Vec<Offering> {
        let rules = &*self.rules;
        let offer = |student: &Member| {
            let Some(Month::Study { skill, .. }) = student.month else { return None };
            let is_ahead = teacher.after.level(skill, rules) > student.after.level(skill, rules);
            let detail = format!("{} studying {}", student.after.men(rules), rules[skill].name);
            let most = rules.settings.magic.students_per_teacher;
            let lore = format!("A teacher doubles the progress of {most} students.");
            let line = format!("TEACH {}", student.who.target());
            (is_ahead && teacher.after.is_leader(rules))
                .then(|| Offering::new(student.label(), detail, lore, line))
        };
        self.plan.at(teacher.spot).filter_map(offer).collect()
    }
}
