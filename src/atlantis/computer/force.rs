//! What a body of soldiers is worth in battle, and how a battle would go on average.

use std::iter::Sum;
use std::ops::Add;

use serde::{Deserialize, Serialize};

use crate::atlantis::game::Unit;
use crate::atlantis::rules::{Attack, Effect, Harm, Rules, StructureKind, Targets, Trait};

/// The level at which spells are taken to be cast, and what a missile gains by ignoring skill.
const SPELL_LEVEL: f64 = 1.5;
const MISSILE_BONUS: i64 = 2;
/// What better tactics are worth where they give a bonus, as a share of a free round.
const BONUS_ROUND: f64 = 0.4;
/// A battle that would last longer is too close to call.
const MOST_ROUNDS: usize = 30;

/// Sums over soldiers, so that forces add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Force {
    /// The hits that it can take, and for each of them its defences and its armor's chance.
    hits: i64,
    defence: i64,
    wards: i64,
    saves: i64,
    /// The blows that it strikes in a round, and the skill behind each.
    blows: i64,
    attack: i64,
    /// The strikes that its spells make in a round.
    blasts: i64,
    tactics: i64,
}

/// The shares of an enemy that a force fells in a round at full strength.
struct Toll {
    by_blows: f64,
    by_spells: f64,
}

impl Force {
    pub fn of(unit: &Unit, rules: &Rules) -> Self {
        let men = unit.men(rules);
        let combat = unit.level(rules.known.combat, rules);
        let mut force = Self {
            hits: men,
            defence: men * combat,
            wards: -men * rules.settings.battle.open_spell_penalty,
            tactics: unit.tactics(rules),
            ..Self::default()
        };
        let mut unarmed = men;
        let mut unarmored = men;
        for (item, weapon) in rules.weapons.iter().filter(|it| unit.items.count(it.0) > 0) {
            let Some(level) = unit.level_with(weapon, rules) else { continue };
            let count = unit.items.count(*item).min(unarmed);
            let blows = count * weapon.blows.at(level) / weapon.every.max(1);
            let bonus = MISSILE_BONUS * i64::from(weapon.traits.has(Trait::Ranged));
            unarmed -= count;
            force.blows += blows;
            force.attack += blows * (level + weapon.attack + bonus);
            force.defence += count * weapon.defence;
        }
        force.blows += unarmed;
        force.attack += unarmed * combat;
        for (item, armor) in &rules.armor {
            let count = unit.items.count(*item).min(unarmored);
            unarmored -= count;
            force.saves += count * armor.saves[Harm::Slashing as usize];
        }
        force.blasts = mages_blasts(unit, rules);
        force + Self::of_creatures(unit, rules)
    }

    fn of_creatures(unit: &Unit, rules: &Rules) -> Self {
        let each = unit.items.iter().filter_map(|(item, count)| {
            let monster = rules[item].monster.as_ref()?;
            let effect = rules[item].effect;
            let hits = count * monster.hits.max(1);
            let blows = count * monster.attacks.max(1);
            Some(Self {
                hits,
                defence: hits.saturating_mul(monster.defence[Attack::Melee as usize]),
                wards: hits.saturating_mul(monster.defence[Attack::Energy as usize]),
                blows,
                attack: blows.saturating_mul(monster.combat),
                blasts: effect
                    .map_or(0, |(it, level)| blasts(&rules[it], level).saturating_mul(count)),
                ..Self::default()
            })
        });
        each.sum()
    }

    /// The same soldiers, with as many as fit inside a building.
    pub fn within(self, building: &StructureKind, rules: &Rules) -> Self {
        let men = self.hits.min(building.shelters);
        let walls = building.defence;
        let wards = walls[Attack::Energy as usize] + rules.settings.battle.open_spell_penalty;
        self + Self {
            defence: men * walls[Attack::Melee as usize],
            wards: men * wards,
            ..Self::default()
        }
    }

    pub fn is_none(&self) -> bool {
        self.hits <= 0
    }

    pub fn has_spells(&self) -> bool {
        self.blasts > 0
    }

    /// The force of so many of its `men`, with all its spells.
    pub fn part(self, some: i64, men: i64) -> Self {
        let share = |sum: i64| sum.saturating_mul(some) / men.max(1);
        Self {
            hits: share(self.hits),
            defence: share(self.defence),
            wards: share(self.wards),
            saves: share(self.saves),
            blows: share(self.blows),
            attack: share(self.attack),
            ..self
        }
    }

    /// A rough measure, for telling the greater of two forces.
    pub fn size(&self) -> i64 {
        self.hits.saturating_add(self.blasts.saturating_mul(5))
    }

    /// Whether it would rout `percent` of `enemy` without being routed itself.
    pub fn beats(&self, enemy: &Self, percent: i64, rules: &Rules) -> bool {
        if self.is_none() || enemy.is_none() {
            return !self.is_none();
        }
        let scale = percent as f64 / 100.0;
        let ours = self.toll(enemy, rules);
        let theirs = enemy.toll(self, rules);
        let we_fell = |left: f64| (ours.by_blows * left + ours.by_spells) / scale;
        let they_fell = |left: f64| (theirs.by_blows * left + theirs.by_spells) * scale;

        // The share of each side that still stands.
        let mut us = 1.0;
        let mut them = 1.0;
        let lead = if rules.settings.battle.advanced_tactics { BONUS_ROUND } else { 1.0 };
        if self.tactics > enemy.tactics {
            them -= lead * we_fell(us);
        } else if self.tactics < enemy.tactics {
            us -= lead * they_fell(them);
        }
        let rout = 1.0 - rules.settings.battle.rout_percent as f64 / 100.0;
        for _ in 0..MOST_ROUNDS {
            if us <= rout || them <= rout {
                break;
            }
            // Half of those who fall in a round do so before they strike.
            let our_strikers = (us - they_fell(them) / 2.0).max(0.0);
            let their_strikers = (them - we_fell(us) / 2.0).max(them / 2.0);
            us -= they_fell(their_strikers);
            them -= we_fell(our_strikers);
        }
        us > rout && them <= rout
    }

    fn toll(&self, enemy: &Self, rules: &Rules) -> Toll {
        let hits = enemy.hits as f64;
        let blows = self.blows.max(1) as f64;
        let unsaved = 1.0 - enemy.saves as f64 / hits / 100.0;
        let openings = blows * rules.settings.battle.opening_percent as f64 / 100.0;
        let struck = openings * odds(self.attack as f64 / blows - enemy.defence as f64 / hits);
        let blasted = self.blasts as f64 * odds(SPELL_LEVEL - enemy.wards as f64 / hits);
        Toll {
            by_blows: struck * unsaved / hits,
            by_spells: blasted * (1.0 + unsaved) / 2.0 / hits,
        }
    }
}

/// Those of a unit's combat spell, or else of its best magic item.
fn mages_blasts(unit: &Unit, rules: &Rules) -> i64 {
    let spell = unit.combat_spell.and_then(|it| Some((rules[it].battle?, unit.level(it, rules))));
    let by_spell = spell.map_or(0, |(effect, level)| blasts(&rules[effect], level));
    if by_spell != 0 || !unit.wields_magic(rules) {
        return by_spell;
    }
    let items = unit.items.iter().map(|(item, _)| &rules[item]).filter(|it| it.monster.is_none());
    let effects = items.filter_map(|item| item.effect);
    effects.map(|(effect, level)| blasts(&rules[effect], level)).max().unwrap_or(0)
}

/// The strikes that an effect makes on average, if it kills whoever it meets.
pub fn blasts(effect: &Effect, level: i64) -> i64 {
    let kills = effect.causes.is_none()
        && effect.riders.is_empty()
        && matches!(effect.targets, Targets::Anyone | Targets::Men | Targets::Living);
    let strikes = effect.strikes.iter().filter(|_| kills && level > 0);
    strikes.map(|strike| strike.least + (strike.spread(level) - 1).max(0)).sum()
}

/// The chance that a skill beats one that is `lead` lower. Between whole levels the odds are drawn
/// straight, since a power would not be the same on every machine.
fn odds(lead: f64) -> f64 {
    let gap = lead.abs().min(20.0);
    let ratio = f64::from(1 << gap as u32) * (1.0 + gap.fract());
    (if lead >= 0.0 { ratio } else { 1.0 }) / (ratio + 1.0)
}

impl Add for Force {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            hits: self.hits.saturating_add(other.hits),
            defence: self.defence.saturating_add(other.defence),
            wards: self.wards.saturating_add(other.wards),
            saves: self.saves.saturating_add(other.saves),
            blows: self.blows.saturating_add(other.blows),
            attack: self.attack.saturating_add(other.attack),
            blasts: self.blasts.saturating_add(other.blasts),
            tactics: self.tactics.max(other.tactics),
        }
    }
}

impl Sum for Force {
    fn sum<I: Iterator<Item = Self>>(forces: I) -> Self {
        forces.fold(Self::default(), Add::add)
    }
}
