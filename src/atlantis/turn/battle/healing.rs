//! The winners tend their fallen: mages first, then those with potions, then those with herbs.

use std::cmp::Reverse;

use super::army::Army;
use crate::atlantis::game::{Stock, Unit};
use crate::atlantis::rules::{ItemId, Passive, Rules, SkillId};
use crate::atlantis::turn::Turn;
use crate::random::Dice;

/// What one soldier can do for the fallen.
#[derive(Clone, Copy, Debug)]
pub struct Healer {
    cure: Cure,
    tries: i64,
    percent: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Cure {
    Spell(SkillId),
    Potion(ItemId),
    Herbs(ItemId),
}

impl Healer {
    /// A man of `unit`, with what is left of its `gear`.
    pub fn among(unit: &Unit, gear: &Stock, rules: &Rules) -> Option<Self> {
        let potion = || {
            let (item, _) = gear.iter().find(|&(item, _)| rules[item].gear.heals > 0)?;
            Some(Self { cure: Cure::Potion(item), tries: 1, percent: rules[item].gear.heals })
        };
        let healer = Self::mage(unit, rules).or_else(potion);
        healer.or_else(|| Self::herbalist(unit, gear, rules)).filter(|it| it.tries > 0)
    }

    fn mage(unit: &Unit, rules: &Rules) -> Option<Self> {
        let settings = &rules.settings.battle;
        let spells = unit.levels(rules).filter(|it| rules[it.0].passive == Some(Passive::Healing));
        let (spell, level) = spells.max_by_key(|it| it.1).filter(|it| it.1 > 0)?;
        let mastery = settings.magic_heal_percent_per_level * (level - 1);
        Some(Self {
            cure: Cure::Spell(spell),
            tries: rules[spell].strength(level),
            percent: (settings.heal_percent + settings.magic_heal_bonus + mastery).min(100),
        })
    }

    fn herbalist(unit: &Unit, gear: &Stock, rules: &Rules) -> Option<Self> {
        let settings = &rules.settings.battle;
        let level = unit.level(rules.known.healing, rules);
        let could = settings.heals_per_man + settings.heals_per_level * level;
        let mastery = settings.heal_percent_per_level * (level - 1);
        (level > 0).then(|| Self {
            cure: Cure::Herbs(rules.known.herb),
            tries: could.min(gear.count(rules.known.herb)),
            percent: (settings.heal_percent + mastery).min(100),
        })
    }

    /// What he takes to the battle, to use one for each try.
    pub fn supplies(self) -> Option<(ItemId, i64)> {
        match self.cure {
            Cure::Spell(_) => None,
            Cure::Potion(item) | Cure::Herbs(item) => Some((item, self.tries)),
        }
    }
}

/// Each of the fallen is tended once at most.
pub fn tend(turn: &mut Turn, army: &mut Army, lines: &mut Vec<String>) {
    let mut patients = army.fallen.clone();
    patients.retain(|&soldier| army.soldiers[soldier as usize].claimed_by.is_none());
    let healers = (0..army.size() as u32).filter_map(|it| Some((it, army.squad_of(it).healer?)));
    let mut healers: Vec<_> = healers.collect();
    // A healer who fell comes last among equals, in case another has healed him by then.
    healers.sort_by_key(|&(soldier, it)| (it.cure, Reverse(it.percent), !army.is_alive(soldier)));

    for (soldier, healer) in healers {
        if patients.is_empty() || !army.is_alive(soldier) {
            continue;
        }
        let tries = healer.tries.min(patients.len() as i64);
        let mut saved = 0;
        for _ in 0..tries {
            let patient = turn.random.take_any(&mut patients);
            if let Some(patient) = patient.filter(|_| turn.random.percent(healer.percent)) {
                army.soldiers[patient as usize].hits = 1;
                saved += 1;
            }
        }

        let squad = army.squad_of(soldier);
        if let Some((item, _)) = healer.supplies() {
            turn.game[squad.unit].items.take(item, tries);
        }
        let mut means = String::new();
        match healer.cure {
            Cure::Spell(spell) => turn.practise(squad.unit, spell),
            Cure::Herbs(_) => turn.practise(squad.unit, turn.rules.known.healing),
            Cure::Potion(item) => means = format!(" using {}", turn.rules[item].name),
        }
        let percent = healer.percent;
        lines.push(format!("{} heals {saved}{means} with {percent}% chance.", squad.unit_name));
    }
    army.fallen.retain(|&soldier| army.soldiers[soldier as usize].hits == 0);
}
