//! What a unit costs, and what it can collect.

use super::{Stock, Unit};
use crate::atlantis::rules::{ItemTrait, Rules, SkillTrait, Taxer, Trait};

impl Unit {
    /// The silver that its men and its items cost each month.
    pub fn upkeep(&self, rules: &Rules) -> i64 {
        let men: i64 = self.races(rules).map(|(race, count)| count * rules.upkeep(race)).sum();
        men + self.item_upkeep(ItemTrait::Upkeep, rules)
    }

    /// The part of that which is for items of one trait.
    pub fn item_upkeep(&self, kind: ItemTrait, rules: &Rules) -> i64 {
        let items = self.items.iter().map(|(item, count)| (&rules[item], count));
        let costly = items.filter(|(item, _)| item.has(ItemTrait::Upkeep) && item.has(kind));
        costly.map(|(item, count)| (item.price * count).min(Stock::MOST)).sum()
    }

    /// Its men who can tax, pillage and guard.
    pub fn taxers(&self, rules: &Rules) -> i64 {
        let who = rules.settings.economy.who_can_tax;
        let is_usual = |kind| who.has(kind) || who.has(Taxer::Normal);
        if who.has(Taxer::Anyone)
            || is_usual(Taxer::CombatSkill) && self.level(rules.known.combat, rules) > 0
            || who.has(Taxer::BattleMage) && self.knows_deadly_spell(rules)
        {
            return self.men(rules);
        }

        let mounts = self.usable_mounts(rules);
        let [on_foot, lances] = self.usable_weapons(rules);
        let (armed, lancers) =
            if is_usual(Taxer::UsableWeapon) { (on_foot, lances.min(mounts)) } else { (0, 0) };
        let mounted = if who.has(Taxer::Rider) { mounts } else { lancers };
        (armed + mounted).min(self.men(rules))
    }

    fn knows_deadly_spell(&self, rules: &Rules) -> bool {
        self.skills.iter().any(|&(skill, _)| rules[skill].has(SkillTrait::Deadly))
    }

    fn usable_mounts(&self, rules: &Rules) -> i64 {
        let riding = self.level(rules.known.riding, rules);
        let usable = rules.mounts.iter().filter(|(_, mount)| mount.least_riding <= riding);
        usable.map(|&(item, _)| self.items.count(item)).sum()
    }

    /// Those for men on foot, and those that need a mount.
    fn usable_weapons(&self, rules: &Rules) -> [i64; 2] {
        let mut counts = [0; 2];
        for (item, count) in self.items.iter() {
            if let Some(weapon) =
                rules.weapon(item).filter(|it| self.level_with(it, rules).is_some())
            {
                counts[usize::from(weapon.traits.has(Trait::MountedOnly))] += count;
            }
        }
        counts
    }
}
