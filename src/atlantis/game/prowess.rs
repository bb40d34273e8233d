//! How well a unit hides, watches, leads, chases and fights.

use super::Unit;
use crate::atlantis::rules::{Mode, Passive, Rules, Trait, Weapon};

/// What invisibility adds to stealth.
const INVISIBILITY: i64 = 3;

impl Unit {
    /// That of its least stealthy member.
    pub fn stealth(&self, rules: &Rules) -> i64 {
        let men = self.men(rules);
        let goods =
            self.items.iter().filter(|&(item, count)| !rules[item].is_soldier() && count >= men);
        let charm = goods.map(|(item, _)| rules[item].stealth).max().unwrap_or(0);
        let of_men = (men > 0).then(|| self.level(rules.known.stealth, rules));
        let monsters = self.items.iter().filter(|&(item, _)| rules[item].monster.is_some());
        let least = monsters.map(|(item, _)| rules[item].stealth).chain(of_men).min().unwrap_or(0);
        least + charm.max(if self.is_invisible { INVISIBILITY } else { 0 })
    }

    pub fn observation(&self, rules: &Rules) -> i64 {
        let best = |is_monster| {
            let items = self.items.iter().map(|(item, _)| &rules[item]);
            let items = items.filter(|item| item.monster.is_some() == is_monster);
            items.map(|item| item.observation).max().unwrap_or(0)
        };
        let true_sight =
            self.passive(Passive::TrueSight, rules).map_or(0, |(_, level)| (level + 1) / 2);
        (self.level(rules.known.observation, rules) + true_sight.max(best(false))).max(best(true))
    }

    pub fn tactics(&self, rules: &Rules) -> i64 {
        let monsters = self.items.iter().filter_map(|(item, _)| rules[item].monster.as_ref());
        monsters.map(|it| it.tactics).fold(self.level(rules.known.tactics, rules), i64::max)
    }

    /// The riding that counts in a chase. Monsters ride as well as they can.
    pub fn chase(&self, rules: &Rules) -> i64 {
        let most = match self.mode(rules) {
            Some(Mode::Fly) => rules.settings.battle.flying_riding,
            Some(Mode::Ride) => rules.settings.battle.mounted_riding,
            _ => 0,
        };
        if self.men(rules) == 0 { most } else { self.level(rules.known.riding, rules).min(most) }
    }

    /// The level at which it fights with a weapon, if it can use it.
    pub fn level_with(&self, weapon: &Weapon, rules: &Rules) -> Option<i64> {
        let level = weapon.skills.iter().map(|&skill| self.level(skill, rules)).max().unwrap_or(0);
        (level > 0 || !weapon.traits.has(Trait::NeedsSkill)).then_some(level)
    }
}
