//! The rounds of a battle: shields go up, and then everyone strikes once, in random order.

use std::collections::BTreeMap;

use super::army::{Army, Blow};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Affliction, Attack, Effect, EffectId, Harm, Rules, Targets};
use crate::random::{Dice, Stream};

pub struct Battlefield<'a> {
    pub rules: &'a Rules,
    pub armies: &'a mut [Army; 2],
    pub random: &'a mut Stream,
    pub lines: &'a mut Vec<String>,
}

/// How many each unit's effect took down in a round, or `None` if a shield stopped it every time.
type Tally = BTreeMap<(usize, String, EffectId), Option<i64>>;

impl Battlefield<'_> {
    /// Fights until a side is routed, and gives the winner unless it is a draw.
    pub fn contest(&mut self, is_ambush: bool) -> Option<usize> {
        let settings = &self.rules.settings;
        let tactics = [self.armies[0].tactics + i64::from(is_ambush) * 100, self.armies[1].tactics];
        if tactics[0] != tactics[1] {
            self.free_round(usize::from(tactics[1] > tactics[0]));
        }
        let is_routed =
            |army: &Army| army.lost() * 100 >= army.size() * settings.battle.rout_percent;
        for number in 1..=settings.battle.max_rounds {
            if self.armies.iter().any(is_routed) {
                break;
            }
            self.round(number);
        }
        match self.armies.each_ref().map(is_routed) {
            [true, false] => Some(1),
            [false, true] => Some(0),
            _ => None,
        }
    }

    fn round(&mut self, number: i64) {
        self.lines.push(format!("Round {number}:"));
        self.exchange(&[0, 1], number);
    }

    fn free_round(&mut self, side: usize) {
        self.lines.push(format!("{} gets a free round of attacks.", self.armies[side].name));
        self.exchange(&[side], 1);
    }

    /// The losers flee under one last free round.
    pub fn finish(&mut self, winner: Option<usize>) {
        let Some(winner) = winner else {
            return self.lines.extend(["The battle ends indecisively.".into(), String::new()]);
        };
        let losers = &self.armies[1 - winner];
        if losers.lost() == losers.size() {
            self.lines.extend([format!("{} is destroyed!", losers.name), String::new()]);
        } else {
            self.lines.push(format!("{} is routed!", losers.name));
            self.free_round(winner);
        }
    }

    fn exchange(&mut self, striking: &[usize], number: i64) {
        let lost_before = self.armies.each_ref().map(Army::lost);
        let mut tally = Tally::new();
        (0..2).for_each(|side| self.raise_shields(side, &mut tally));
        let soldiers = striking
            .iter()
            .flat_map(|&side| self.armies[side].alive().map(move |it| (side as u8, it)));
        let mut waiting: Vec<_> = soldiers.collect();
        while let Some((side, soldier)) = self.random.take_any(&mut waiting) {
            if self.armies[usize::from(side)].is_alive(soldier) {
                self.act(side.into(), soldier, number, &mut tally);
            }
        }
        for ((_, unit, effect), result) in tally {
            let effect = &self.rules[effect];
            let result = match result {
                _ if effect.strikes.is_empty() => String::new(),
                None => ", but it is deflected".into(),
                Some(count) => format!(
                    ", {} {count}",
                    if effect.causes.is_some() { "shaking" } else { "killing" }
                ),
            };
            self.lines.push(format!("{unit} {}{result}.", effect.verb));
        }
        self.lines.push(String::new());
        for side in (0..2).filter(|side| striking.contains(&(1 - side))) {
            let army = &self.armies[side];
            self.lines.push(format!("{} loses {}.", army.name, army.lost() - lost_before[side]));
        }
        self.lines.push(String::new());
    }

    fn raise_shields(&mut self, side: usize, tally: &mut Tally) {
        let army = &self.armies[side];
        let mut shields: [Vec<i64>; Attack::ALL.len()] = Default::default();
        for squad in army.alive().map(|soldier| army.squad_of(soldier)) {
            for &(effect, level) in &squad.effects {
                for kind in
                    self.rules[effect].shields.iter().filter(|&kind| kind != Attack::Unstoppable)
                {
                    shields[kind.index()].push(level);
                    tally.entry((side, squad.unit_name.clone(), effect)).or_default();
                }
            }
        }
        shields.iter_mut().for_each(|levels| levels.sort_unstable());
        self.armies[side].shields = shields;
    }

    fn act(&mut self, side: usize, soldier: u32, number: i64, tally: &mut Tally) {
        let [first, second] = &mut *self.armies;
        let (own, enemy) = if side == 0 { (&*first, second) } else { (&*second, first) };
        let squad = own.squad_of(soldier);
        let rules = self.rules;
        let mut assault = Assault { rules, enemy, random: self.random };
        for &(effect, level) in
            squad.effects.iter().filter(|&&(it, _)| !rules[it].strikes.is_empty())
        {
            let felled = assault.cast(&rules[effect], level);
            let total = tally.entry((side, squad.unit_name.clone(), effect)).or_default();
            *total = felled.map(|count| count + total.unwrap_or(0)).or(*total);
        }
        let blow = Blow { skill: squad.blow.skill - penalty(rules, own, soldier), ..squad.blow };
        if (number - 1) % blow.every == 0 && (blow.kind == Attack::Ranged || own.is_exposed(squad))
        {
            for _ in 0..blow.each_round {
                assault.strike(blow);
            }
        }
    }
}

/// What fear and storms take from a soldier's attack and melee defence.
fn penalty(rules: &Rules, army: &Army, soldier: u32) -> i64 {
    army.soldiers[soldier as usize].afflictions.iter().count() as i64
        * rules.settings.battle.affliction_penalty
}

/// One soldier's go at the enemy.
struct Assault<'a> {
    rules: &'a Rules,
    enemy: &'a mut Army,
    random: &'a mut Stream,
}

impl Assault<'_> {
    fn strike(&mut self, blow: Blow) {
        let shield = self.enemy.shields[blow.kind.index()].last().copied();
        if shield.is_some_and(|shield| !self.beats(blow.skill, shield)) {
            return;
        }
        if !self.random.percent(self.rules.settings.battle.opening_percent) {
            return;
        }
        let Some(target) = self.enemy.target(Targets::Anyone, self.random) else { return };
        let squad = self.enemy.squad_of(target);
        let mut defence = squad.defence[blow.kind.index()];
        if blow.kind != Attack::Ranged {
            let reach = i64::from(squad.blow.is_long) - i64::from(blow.is_long);
            defence += reach - penalty(self.rules, self.enemy, target);
        }
        if self.beats(blow.skill, defence) {
            self.hit(target, Some(blow.harm));
        }
    }

    /// How many it killed or afflicted, or `None` if shields stopped all of it.
    fn cast(&mut self, effect: &Effect, level: i64) -> Option<i64> {
        let mut felled = None;
        for strike in &effect.strikes {
            if let Some(&shield) = self.enemy.shields[strike.kind.index()].last() {
                if !self.beats(level, shield) {
                    continue;
                }
                self.enemy.shields[strike.kind.index()].pop();
            }
            let spread = strike.size * level;
            let times = strike.least + self.random.below(spread) + self.random.below(spread);
            let count = (0..times).filter(|_| self.blast(effect, strike.kind, level)).count();
            felled = Some(felled.unwrap_or(0) + count as i64);
        }
        felled
    }

    fn blast(&mut self, effect: &Effect, kind: Attack, level: i64) -> bool {
        let Some(target) = self.enemy.target(effect.targets, self.random) else { return false };
        let defence = self.enemy.squad_of(target).defence.get(kind.index()).copied();
        if defence.is_some_and(|defence| !self.beats(level, defence)) {
            return false;
        }
        match effect.causes {
            Some(affliction) => self.afflict(target, affliction),
            None => self.hit(target, Harm::from_word(kind.word())),
        }
    }

    fn afflict(&mut self, target: u32, affliction: Affliction) -> bool {
        let afflictions = &mut self.enemy.soldiers[target as usize].afflictions;
        let is_new = !afflictions.has(affliction);
        afflictions.set(affliction, true);
        is_new
    }

    /// Says whether it killed.
    fn hit(&mut self, target: u32, harm: Option<Harm>) -> bool {
        let squad = self.enemy.squad_of(target);
        let save = harm.map_or(0, |harm| squad.saves[harm.index()]);
        let is_saved = squad.is_invulnerable || save > 0 && self.random.percent(save);
        !is_saved && self.enemy.wound(target)
    }

    /// At odds of 2 to the power of the difference, to 1.
    fn beats(&mut self, attack: i64, defence: i64) -> bool {
        let is_upset = self.random.below((1 << (attack - defence).abs().min(30)) + 1) == 0;
        (attack >= defence) != is_upset
    }
}
