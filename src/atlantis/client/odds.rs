//! A rough guess at who would win a battle, from what a report shows.

use super::{Desk, Spot};
use crate::atlantis::game::{FactionId, Flag, Unit};
use crate::atlantis::report::Seen;
use crate::atlantis::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Odds {
    Hopeless,
    Poor,
    Even,
    Good,
    Overwhelming,
}

impl Odds {
    pub fn of(ours: f64, theirs: f64) -> Self {
        match ours / theirs.max(0.1) {
            2.5.. => Self::Overwhelming,
            1.4.. => Self::Good,
            0.9.. => Self::Even,
            0.5.. => Self::Poor,
            _ => Self::Hopeless,
        }
    }

    pub fn word(self) -> &'static str {
        ["hopeless", "poor", "even", "good", "overwhelming"][self as usize]
    }
}

/// In unskilled, unarmed men. Numbers count twice over in a battle, so quality counts by its root.
pub fn strength(unit: &Unit, rules: &Rules) -> f64 {
    let worth = |skill: f64| 2_f64.powf(skill.min(40.0) / 2.0);
    let men = unit.men(rules) as f64;
    let (mut bonus, mut saved, mut beasts) = (0.0_f64, 0.0_f64, 0.0);
    for (item, count) in unit.items.iter() {
        let share = (count as f64 / men.max(1.0)).min(1.0);
        if let Some(weapon) = rules.weapon(item) {
            bonus = bonus.max(share * (weapon.attack + weapon.defence) as f64 / 2.0);
        }
        if let Some((_, armor)) = rules.armor.iter().find(|(armor, _)| *armor == item) {
            saved = saved.max(share * armor.saves[0].min(99) as f64 / 100.0);
        }
        if let Some(monster) = &rules[item].monster {
            let size = (monster.attacks as f64 * monster.hits as f64).sqrt();
            beasts += count as f64 * size * worth(monster.combat as f64);
        }
    }
    let skill = unit.level(rules.known.combat, rules) as f64 + bonus;
    let spell = unit.combat_spell.map_or(0, |spell| unit.level(spell, rules));
    men * worth(skill) / (1.0 - saved).sqrt() + beasts + 8.0 * spell as f64
}

/// Others' skills do not show, so their men are taken to have had a month's training.
pub fn seeming_strength(seen: &Seen, rules: &Rules) -> f64 {
    let mut unit = seen.unit.to_unit(rules);
    unit.set_days(rules.known.combat, rules.days(1));
    strength(&unit, rules)
}

impl Desk {
    /// All of ours who would fight there, against the target, its faction and the town's guards.
    pub fn odds(&self, spot: Spot, target: &Seen) -> Odds {
        let fighters = self.plan.at(spot).filter(|it| !it.after.is(Flag::Avoid));
        let ours = fighters.map(|member| strength(&member.before, &self.rules)).sum();
        let faction = |seen: &Seen| seen.unit.faction.as_ref().map(|it| FactionId(it.number));
        let is_prey = faction(target) == Some(FactionId::MONSTERS);
        let joins = |other: &&Seen| match faction(other) {
            _ if other.unit.number == target.unit.number => true,
            Some(FactionId::GUARDS) => !is_prey,
            known => known.is_some() && known == faction(target),
        };
        let others = self.chart.region(spot).into_iter().flat_map(|region| region.all_units());
        Odds::of(ours, others.filter(joins).map(|it| seeming_strength(it, &self.rules)).sum())
    }
}
