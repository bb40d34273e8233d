//! How well a unit hides, watches, leads, chases and fights.

use super::{FactionId, Flag, Unit};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{
    Item, ItemId, ItemTrait, Mode, Monster, Mount, Passive, Rules, SkillId, Spell, Trait, Weapon,
};

/// What invisibility adds to stealth.
const INVISIBILITY: i64 = 3;

impl Unit {
    /// That of its least stealthy member.
    pub fn stealth(&self, rules: &Rules) -> i64 {
        let men = self.men(rules);
        let veil = if self.is_invisible { INVISIBILITY } else { 0 };
        let charms = self.goods(rules).filter(|&(_, count)| count >= men).map(|it| it.0.stealth);
        let spells = self.hiding_spells(rules).map(|spell| self.level(spell, rules));
        let of_men = (men > 0).then(|| {
            self.level(rules.known.stealth, rules) + charms.chain(spells).fold(veil, i64::max)
        });
        self.creatures(rules).map(|(it, _)| it.stealth + veil).chain(of_men).min().unwrap_or(0)
    }

    pub fn observation(&self, rules: &Rules) -> i64 {
        let skill = self.level(rules.known.observation, rules);
        let true_sight = match self.passive(Passive::TrueSight, rules) {
            Some((_, level)) if rules.settings.battle.full_trueseeing_bonus => level,
            spell => spell.map_or(0, |(_, level)| (level + 1) / 2),
        };
        let aid = self.goods(rules).map(|(item, _)| item.observation).fold(true_sight, i64::max);
        self.creatures(rules).map(|(item, _)| item.observation).fold(skill + aid, i64::max)
    }

    pub fn tactics(&self, rules: &Rules) -> i64 {
        let own = self.level(rules.known.tactics, rules);
        self.creatures(rules).map(|(_, monster)| monster.tactics).fold(own, i64::max)
    }

    /// That of its fiercest monster.
    pub fn aggression(&self, rules: &Rules) -> i64 {
        self.creatures(rules).map(|(_, monster)| monster.aggression).max().unwrap_or(0)
    }

    /// Those that it knows of the skills that add to stealth.
    pub fn hiding_skills(&self, rules: &Rules) -> Vec<SkillId> {
        let stealth = Some(rules.known.stealth).filter(|&skill| self.knows(skill));
        stealth.into_iter().chain(self.hiding_spells(rules)).collect()
    }

    /// Those that it knows of the skills that add to observation.
    pub fn watching_skills(&self, rules: &Rules) -> Vec<SkillId> {
        let observation = Some(rules.known.observation).filter(|&skill| self.knows(skill));
        let known = self.skills.iter().map(|&(skill, _)| skill);
        let spells = known.filter(|&skill| rules[skill].passive == Some(Passive::TrueSight));
        observation.into_iter().chain(spells).collect()
    }

    fn hiding_spells<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = SkillId> {
        self.skills.iter().map(|&(skill, _)| skill).filter(|&skill| {
            rules.settings.battle.full_invis_on_self && rules[skill].cast == Some(Spell::Hide)
        })
    }

    /// The riding with which it gets away. It is as slow as its slowest mount, and a guard stays.
    pub fn flight(&self, rules: &Rules) -> i64 {
        let Some(mode) = self.mode(rules).filter(|_| !self.is(Flag::Guard)) else { return 0 };
        let carriers = self.mounts(rules).filter(|(item, _)| item.capacity[mode.index()] > 0);
        let most = carriers.map(|it| it.1.greatest_bonus).fold(most_riding(mode, rules), i64::min);
        if self.men(rules) == 0 { most } else { self.level(rules.known.riding, rules).min(most) }
    }

    /// The riding with which it gives chase. Wild monsters ride as well as they can.
    pub fn pursuit(&self, rules: &Rules) -> i64 {
        let riding = self.level(rules.known.riding, rules);
        let is_wild = self.faction == FactionId::MONSTERS;
        if riding == 0 && !is_wild {
            return 0;
        }
        if !rules.settings.battle.any_rider_catches {
            let most = self.mode(rules).map_or(0, |mode| most_riding(mode, rules));
            return if is_wild { most } else { riding.min(most) };
        }
        let pace = |item: &Item| {
            let modes = [Mode::Fly, Mode::Ride].into_iter();
            let modes = modes.filter(|mode| item.capacity[mode.index()] > 0);
            modes.map(|mode| most_riding(mode, rules)).max().unwrap_or(0)
        };
        let monsters = self.creatures(rules).filter(|_| is_wild).map(|(item, _)| pace(item));
        let riders = self.mounts(rules).map(|(it, mount)| pace(it).min(mount.greatest_bonus));
        riders.map(|most| riding.min(most)).chain(monsters).max().unwrap_or(0)
    }

    /// The level at which it fights with a weapon, if it can use it.
    pub fn level_with(&self, weapon: &Weapon, rules: &Rules) -> Option<i64> {
        let level = weapon.skills.iter().map(|&skill| self.level(skill, rules)).max().unwrap_or(0);
        (level > 0 || !weapon.traits.has(Trait::NeedsSkill)).then_some(level)
    }

    pub fn can_use(&self, item: ItemId, rules: &Rules) -> bool {
        !rules[item].has(ItemTrait::MagesOnly) || self.wields_magic(rules)
    }

    /// Those that it can use.
    fn goods<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = (&'a Item, i64)> {
        let usable = self.items.iter().filter(|&(item, _)| self.can_use(item, rules));
        usable.map(|(item, count)| (&rules[item], count)).filter(|it| it.0.monster.is_none())
    }

    fn creatures<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = (&'a Item, &'a Monster)> {
        self.items.iter().filter_map(|(id, _)| Some((&rules[id], rules[id].monster.as_ref()?)))
    }

    fn mounts<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = (&'a Item, &'a Mount)> {
        let held = rules.mounts.iter().filter(|(item, _)| self.items.count(*item) > 0);
        held.map(|(item, mount)| (&rules[*item], mount))
    }
}

fn most_riding(mode: Mode, rules: &Rules) -> i64 {
    match mode {
        Mode::Fly => rules.settings.battle.flying_riding,
        Mode::Ride => rules.settings.battle.mounted_riding,
        Mode::Walk | Mode::Swim => 0,
    }
}
