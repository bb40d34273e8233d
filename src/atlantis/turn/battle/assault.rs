//! One soldier's go at the enemy.

use super::army::{Army, Squad};
use super::statistics::{Armament, Counts, Statistics};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Attack, Effect, EffectId, Harm, Nature, Rules, Strike};
use crate::random::{Dice, Stream};

pub struct Assault<'a> {
    pub rules: &'a Rules,
    pub random: &'a mut Stream,
    pub squad: &'a Squad,
    pub enemy: &'a mut Army,
    /// What tactics add to its skill with arms, or take from it.
    pub edge: i64,
    pub statistics: Option<&'a mut Statistics>,
}

impl Assault<'_> {
    /// All the blows of its weapon, at `skill`.
    pub fn strike(&mut self, skill: i64) {
        let blow = self.squad.blow;
        let mut counts = Counts::default();
        for _ in 0..blow.each_round {
            if !self.pierces_shield(blow.kind, skill) {
                continue;
            }
            let Some(target) = self.enemy.target(None, self.rules, self.random) else { break };
            counts.attacks += 1;
            if !self.random.percent(self.rules.settings.battle.opening_percent) {
                counts.failed += 1;
                continue;
            }
            let reach = blow.reach - self.enemy.squad_of(target).blow.reach;
            let skill = if blow.kind == Attack::Ranged { skill } else { skill + reach };
            match self.overcomes(target, blow.kind, skill) {
                true => self.hit(target, Some(blow.harm), &mut counts),
                false => counts.missed += 1,
            }
        }
        self.record(Armament::Weapon(blow.weapon), blow.kind, Some(blow.harm), counts);
    }

    /// How many it hit or afflicted, or `None` if shields stopped all of it.
    pub fn cast(&mut self, id: EffectId, level: i64) -> Option<i64> {
        let effect = &self.rules[id];
        let mut struck = None;
        for strike in &effect.strikes {
            let mut counts = Counts::default();
            if self.pierces_shield(strike.kind, level) {
                if effect.causes.is_some() || !self.rules.settings.battle.shields_last {
                    self.enemy.shields[strike.kind.index()].pop();
                }
                let afflicted = self.blast(id, strike, level, &mut counts);
                *struck.get_or_insert(0) += afflicted + counts.hits;
            }
            self.record(Armament::Effect(id), strike.kind, strike.harm(), counts);
        }
        struck
    }

    /// Says how many it afflicted.
    fn blast(&mut self, id: EffectId, strike: &Strike, level: i64, counts: &mut Counts) -> i64 {
        let effect = &self.rules[id];
        let spread = strike.spread(level);
        let mut afflicted = 0;
        for _ in 0..strike.least + self.random.below(spread) + self.random.below(spread) {
            let Some(target) = self.enemy.target(Some(id), self.rules, self.random) else { break };
            if strike.kind != Attack::Unstoppable {
                let is_sheltered = self.enemy.squad_of(target).shelter.is_some();
                let level = if is_sheltered { level + effect.undermines } else { level };
                counts.attacks += 1;
                if !self.overcomes(target, strike.kind, level) {
                    counts.missed += 1;
                    continue;
                }
            }
            match effect.causes {
                Some(_) => afflicted += i64::from(self.afflict(target, effect)),
                None => self.hit(target, strike.harm(), counts),
            }
        }
        afflicted
    }

    fn pierces_shield(&mut self, kind: Attack, skill: i64) -> bool {
        let best = self.enemy.shields[kind.index()].last().copied();
        best.is_none_or(|shield| self.beats(skill, shield))
    }

    fn overcomes(&mut self, target: u32, kind: Attack, skill: i64) -> bool {
        let penalty = self.enemy.soldiers[target as usize].defence_penalty[kind.index()];
        let defence = self.enemy.squad_of(target).defence[kind.index()] - i64::from(penalty);
        self.beats(if kind.is_physical() { skill + self.edge } else { skill }, defence)
    }

    /// At odds of 2 to the power of the difference, to 1.
    fn beats(&mut self, attack: i64, defence: i64) -> bool {
        let is_upset = self.random.below((1 << (attack - defence).abs().min(30)) + 1) == 0;
        (attack >= defence) != is_upset
    }

    /// Says whether the affliction is new to it.
    fn afflict(&mut self, target: u32, effect: &Effect) -> bool {
        let soldier = &mut self.enemy.soldiers[target as usize];
        let Some(new) = effect.causes.filter(|&it| !soldier.afflictions.has(it)) else {
            return false;
        };
        let penalty = effect.penalty.unwrap_or(self.rules.settings.battle.affliction_penalty) as i8;
        soldier.afflictions.set(new, true);
        soldier.attack_penalty += penalty;
        effect.weakens.iter().for_each(|kind| soldier.defence_penalty[kind.index()] += penalty);
        true
    }

    fn hit(&mut self, target: u32, harm: Option<Harm>, counts: &mut Counts) {
        let victim = self.enemy.squad_of(target);
        let save = harm.map_or(0, |harm| victim.saves[harm.index()]);
        if save > 0 && self.random.percent(save) {
            counts.blocked += 1;
            return;
        }
        counts.hits += 1;
        let is_catching = self.squad.nature == Some(Nature::Undead) && victim.nature.is_none();
        if victim.is_invulnerable || !self.enemy.wound(target) {
            return;
        }
        counts.killed += 1;
        if is_catching && self.random.percent(self.rules.settings.battle.undeath_contagion) {
            self.enemy.soldiers[target as usize].claimed_by = Some(self.squad.unit);
        }
    }

    fn record(&mut self, armament: Armament, kind: Attack, harm: Option<Harm>, counts: Counts) {
        if let Some(statistics) = &mut self.statistics {
            statistics.add(self.squad, armament, kind, harm, counts);
        }
    }
}
