//! What a unit costs, and what it can collect.

use super::Unit;
use crate::atlantis::rules::Rules;

impl Unit {
    /// The silver that its men cost each month.
    pub fn upkeep(&self, rules: &Rules) -> i64 {
        self.races(rules).map(|(race, count)| count * rules.upkeep(race)).sum()
    }

    /// Its men who have combat skill or a weapon that they can use.
    pub fn taxers(&self, rules: &Rules) -> i64 {
        if self.level(rules.known.combat, rules) > 0 {
            return self.men(rules);
        }
        let usable = self.items.iter().filter(|&(item, _)| {
            rules.weapon(item).is_some_and(|weapon| self.level_with(weapon, rules).is_some())
        });
        usable.map(|(_, count)| count).sum::<i64>().min(self.men(rules))
    }
}
