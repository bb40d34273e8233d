//! What a unit knows, and can learn.

use super::inhabitants::guard_level;
use super::{FactionId, Game, Unit, UnitId};
use crate::atlantis::rules::{Grant, Passive, Rules, Settings, Skill, SkillId, SkillTrait};

impl Unit {
    pub fn is_mage(&self, rules: &Rules) -> bool {
        self.skills.iter().any(|&(skill, _)| rules[skill].magic)
    }

    pub fn is_apprentice(&self, rules: &Rules) -> bool {
        self.skills.iter().any(|&(skill, _)| rules[skill].apprentice) && !self.is_mage(rules)
    }

    /// Whether it is a mage or an apprentice, and so can use a mage's items.
    pub fn wields_magic(&self, rules: &Rules) -> bool {
        self.skills.iter().any(|&(skill, _)| rules[skill].magic || rules[skill].apprentice)
    }

    pub fn is_quartermaster(&self, rules: &Rules) -> bool {
        self.days(rules.known.quartermaster) > 0
    }

    /// Whether it has begun to study a skill.
    pub fn knows(&self, skill: SkillId) -> bool {
        self.skills.iter().any(|&(known, _)| known == skill)
    }

    pub fn has_one_skill_at_most(&self, rules: &Rules) -> bool {
        rules.settings.magic.skill_limit_nonleaders && !self.is_leader(rules)
    }

    /// The level that it has reached by study.
    pub fn learnt_level(&self, skill: SkillId, rules: &Rules) -> i64 {
        match self.faction {
            FactionId::GUARDS => guard_level(self.days(skill), rules),
            _ => rules.level(self.days(skill)),
        }
    }

    /// The level at which it can use a skill, which an item may lend it.
    pub fn level(&self, skill: SkillId, rules: &Rules) -> i64 {
        let lent = self.grants(skill, rules).map(|grant| {
            let levels = grant.from.iter().map(|&from| self.learnt_level(from, rules));
            levels.fold(1, i64::max).min(grant.most)
        });
        lent.fold(self.learnt_level(skill, rules), i64::max)
    }

    /// Those of its items that lend it a skill.
    pub fn grants<'a>(
        &'a self,
        skill: SkillId,
        rules: &'a Rules,
    ) -> impl Iterator<Item = &'a Grant> {
        rules[skill].granted_by.iter().filter(|grant| {
            self.items.count(grant.item) >= self.men(rules).max(1) && self.wields_magic(rules)
        })
    }

    /// Each skill that it has studied or been lent, with its level.
    pub fn levels<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = (SkillId, i64)> {
        let lent = self
            .lendable_skills(rules)
            .map(|(skill, _)| skill)
            .filter(|&skill| self.grants(skill, rules).next().is_some() && !self.knows(skill));
        let known = self.skills.iter().map(|&(skill, _)| skill);
        known.chain(lent).map(|skill| (skill, self.level(skill, rules)))
    }

    /// Items work for none but mages and apprentices, so for any other unit there are none to try.
    fn lendable_skills<'a>(
        &self,
        rules: &'a Rules,
    ) -> impl Iterator<Item = (SkillId, &'a Skill)> + use<'a> {
        self.wields_magic(rules).then(|| rules.all_skills()).into_iter().flatten()
    }

    /// Its best level in any of `skills` that reaches the level asked there, or 0.
    pub fn level_for(&self, skills: &[(SkillId, i64)], rules: &Rules) -> i64 {
        let levels = skills.iter().map(|&(skill, least)| (self.level(skill, rules), least));
        levels.filter(|(level, least)| level >= least).map(|(level, _)| level).max().unwrap_or(0)
    }

    /// Its best spell of a kind that works by itself, and its level in that.
    pub fn passive<'a>(&self, kind: Passive, rules: &'a Rules) -> Option<(&'a Skill, i64)> {
        let mut best: Option<(&Skill, i64)> = None;
        let mut consider = |skill, level| {
            if level >= best.map_or(1, |(_, most)| most) {
                best = Some((skill, level));
            }
        };
        for &(id, _) in self.skills.iter().filter(|(id, _)| rules[*id].passive == Some(kind)) {
            consider(&rules[id], self.level(id, rules));
        }
        if !self.wields_magic(rules) {
            return best;
        }
        let spells = rules.all_skills().filter(|(_, skill)| skill.passive == Some(kind));
        for (id, skill) in spells.clone().filter(|&(id, _)| !self.knows(id)) {
            consider(skill, self.level(id, rules));
        }
        for (_, skill) in spells {
            let charm = skill.passive_with.filter(|&(item, _)| self.items.count(item) > 0);
            charm.into_iter().for_each(|(_, level)| consider(skill, level));
        }
        best
    }

    /// Whether its faction knows whose every unit is that it sees here.
    pub fn reads_minds(&self, rules: &Rules) -> bool {
        self.passive(Passive::Telepathy, rules).is_some_and(|(_, level)| level >= Skill::TELEPATHY)
    }

    /// The level at which its men ENTERTAIN, and the skill that gives it.
    pub fn showmanship(&self, rules: &Rules) -> (i64, SkillId) {
        let spells = self.levels(rules).filter(|&(it, _)| rules[it].has(SkillTrait::Entertains));
        let spells = spells.map(|(spell, level)| (level * Skill::SHOWMANSHIP, spell));
        let plain = rules.known.entertainment;
        spells.fold((self.level(plain, rules), plain), Ord::max)
    }

    pub fn entertainment(&self, rules: &Rules) -> i64 {
        self.showmanship(rules).0
    }

    /// The highest level that its least able race can reach.
    pub fn limit(&self, skill: SkillId, rules: &Rules) -> i64 {
        if rules[skill].magic && !self.is_leader(rules) {
            return 0;
        }
        let races = self.items.iter().filter_map(|(item, _)| rules[item].race.as_ref());
        races.map(|race| race.limit_in(skill)).min().unwrap_or(0).min(rules.top_level())
    }

    /// The highest level that the skills it depends on allow.
    pub fn grounding(&self, skill: SkillId, rules: &Rules) -> i64 {
        let allowed = |&(needed, least): &(SkillId, i64)| {
            let level = self.learnt_level(needed, rules);
            if level >= least { level } else { 0 }
        };
        rules[skill].needs.iter().map(allowed).min().unwrap_or(rules.top_level())
    }

    /// Whether what it knows opens the next level of a skill to it, as "Can Study" has it.
    pub fn is_ready_for(&self, skill: SkillId, rules: &Rules) -> bool {
        let is_taken =
            self.has_one_skill_at_most(rules) && !self.skills.is_empty() && !self.knows(skill);
        !is_taken && self.learnt_level(skill, rules) < self.grounding(skill, rules)
    }

    /// The skills that rest on others, and that it is ready for.
    pub fn open_skills<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = SkillId> {
        // Most units know nothing that another skill rests on.
        let has_start = self.skills.iter().any(|&(skill, _)| rules[skill].leads_on);
        let is_begun = |&(first, _): &(SkillId, i64)| self.knows(first);
        let all = has_start.then(|| rules.all_skills()).into_iter().flatten();
        let advanced = all.filter(move |(_, it)| it.needs.first().is_some_and(is_begun));
        advanced.map(|(id, _)| id).filter(|&id| self.is_ready_for(id, rules))
    }

    /// Whether its men could study a skill further, silver aside, or else why not.
    pub fn can_study(&self, skill: SkillId, rules: &Rules) -> Result<(), String> {
        self.can_take_up(skill, rules)?;
        let level = self.learnt_level(skill, rules);
        let knows_another = self.skills.iter().any(|&(known, _)| known != skill);
        let why = if knows_another && self.has_one_skill_at_most(rules) {
            "Can know only 1 skill."
        } else if level >= self.limit(skill, rules) {
            "Maximum level for skill reached."
        } else if self.is_ready_for(skill, rules) {
            return Ok(());
        } else if level > 0 {
            "Doesn't have the pre-requisite skills to study that."
        } else {
            "Can't study that."
        };
        Err(why.into())
    }

    /// Whether it is the kind of unit that a skill is for.
    pub fn can_take_up(&self, skill: SkillId, rules: &Rules) -> Result<(), String> {
        let Skill { name, magic, apprentice, no_study, .. } = &rules[skill];
        let is_alone = self.men(rules) == 1;
        let is_leader = self.is_leader(rules);
        let is_solitary = rules[skill].has(SkillTrait::Solitary) && !self.knows(skill);
        Err(match () {
            _ if *no_study => format!("{name} cannot be studied."),
            _ if *magic && self.is_apprentice(rules) => {
                "An apprentice cannot be made into a mage.".into()
            }
            _ if *magic && !is_alone => "Only 1-man units can be magicians.".into(),
            _ if *magic && !is_leader => "Only leaders may study magic.".into(),
            _ if *apprentice && self.is_mage(rules) => {
                "A mage cannot be made into an apprentice.".into()
            }
            _ if *apprentice && !is_alone => "Only 1-man units can be apprentices.".into(),
            _ if *apprentice && !is_leader => "Only leaders may be apprentices.".into(),
            _ if is_solitary && !is_alone => {
                format!("Only 1-man units can be {name}s.")
            }
            _ => return Ok(()),
        })
    }
}

impl Game {
    /// A unit's level in a skill, which the structure that it owns may grant.
    pub fn skill_level(&self, id: UnitId, skill: SkillId) -> i64 {
        let unit = &self[id];
        let granted = self.rules[skill].granted_in.filter(|&(kind, _)| {
            self.structure_around(unit).is_some_and(|it| {
                it.kind == kind && it.needs == 0 && self.owner(unit.region, it.number) == Some(id)
            })
        });
        unit.level(skill, &self.rules).max(granted.map_or(0, |(_, level)| level))
    }

    pub fn apprentices(&self, faction: FactionId) -> i64 {
        self.units_of(faction).filter(|(_, unit)| unit.is_apprentice(&self.rules)).count() as i64
    }

    pub fn has_room_for_apprentice(&self, faction: FactionId) -> bool {
        self.apprentices(faction) < self.allowed_apprentices(faction)
    }

    pub fn allowed_apprentices(&self, faction: FactionId) -> i64 {
        Settings::allowance(&self.rules.settings.magic.apprentices, self[faction].points.magic)
    }
}
