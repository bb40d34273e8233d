//! The rounds of a battle: shields go up, and then everyone strikes once, in random order.

use super::Side;
use super::army::{Army, Squad};
use super::assault::Assault;
use super::statistics::Statistics;
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Attack, BattleLog, Effect, Rules};
use crate::random::{Dice, Stream};

pub struct Battlefield<'a> {
    rules: &'a Rules,
    armies: &'a mut [Army; 2],
    random: &'a mut Stream,
    lines: Vec<String>,
    log: BattleLog,
    this_round: [Statistics; 2],
    in_all: [Statistics; 2],
}

impl<'a> Battlefield<'a> {
    pub fn new(rules: &'a Rules, armies: &'a mut [Army; 2], random: &'a mut Stream) -> Self {
        Self {
            rules,
            armies,
            random,
            lines: Vec::new(),
            log: BattleLog::Normal,
            this_round: Default::default(),
            in_all: Default::default(),
        }
    }

    /// As far as the rules ask for them.
    pub fn keep_statistics(&mut self) {
        self.log = self.rules.settings.battle.battle_log_level;
    }

    /// Fights until a side is routed, and gives the winner unless it is a draw.
    pub fn contest(&mut self, is_ambush: bool) -> Option<Side> {
        let rules = self.rules;
        if is_ambush {
            self.free_round(Side::Attackers);
        } else {
            self.outmanoeuvre();
        }
        for number in 1..=rules.settings.battle.max_rounds {
            if self.armies.iter().any(|army| army.is_routed(rules)) {
                break;
            }
            self.round(number);
        }
        let plight = |side: Side| {
            let army = &self.armies[side];
            (army.is_routed(rules), army.is_destroyed())
        };
        Side::BOTH.into_iter().find(|&side| plight(side) < plight(side.enemy()))
    }

    /// The losers flee under one last free round. Gives the lines of the whole fight.
    pub fn finish(mut self, winner: Option<Side>) -> Vec<String> {
        match winner.map(|side| (side, &self.armies[side.enemy()])) {
            None => self.lines.push("The battle ends indecisively.".into()),
            Some((_, losers)) if losers.is_destroyed() => {
                self.lines.push(format!("{} is destroyed!", losers.name));
            }
            Some((winner, losers)) => {
                self.lines.push(format!("{} is routed!", losers.name));
                self.free_round(winner);
            }
        }
        self.lines.push(String::new());
        if self.log >= BattleLog::Detailed {
            let in_all = std::mem::take(&mut self.in_all);
            self.write_statistics("Battle", &in_all, Side::BOTH);
        }
        self.lines
    }

    fn outmanoeuvre(&mut self) {
        let settings = &self.rules.settings.battle;
        let lead = self.armies[Side::Attackers].tactics - self.armies[Side::Defenders].tactics;
        let side = if lead < 0 { Side::Defenders } else { Side::Attackers };
        if settings.advanced_tactics {
            self.armies[side].edge = lead.abs().min(settings.most_tactics_bonus);
        } else if lead != 0 {
            self.free_round(side);
        }
    }

    fn round(&mut self, number: i64) {
        self.lines.push(format!("Round {number}:"));
        for army in self.armies.iter().filter(|army| army.edge > 0) {
            self.lines.push(format!("{} tactics bonus {}.", army.name, army.edge));
        }
        let stay_up = self.rules.settings.battle.shields_last;
        Side::BOTH.into_iter().for_each(|side| self.raise_shields(side, stay_up));
        self.exchange(&Side::BOTH);
        self.close_round(&format!("Round {number}"), Side::BOTH);
    }

    fn free_round(&mut self, side: Side) {
        self.lines.push(format!("{} gets a free round of attacks.", self.armies[side].name));
        self.raise_shields(side, false);
        self.raise_shields(side.enemy(), false);
        self.exchange(&[side]);
        self.close_round("Free round", [side, side.enemy()]);
    }

    fn raise_shields(&mut self, side: Side, old_ones_stay_up: bool) {
        let army = &mut self.armies[side];
        let mut shields = std::mem::take(&mut army.shields);
        if !old_ones_stay_up {
            shields = Default::default();
        }
        for (squad, count) in army.survivors() {
            for &(id, level) in &squad.effects {
                let effect = &self.rules[id];
                for kind in effect.shields.iter().filter(|&kind| kind != Attack::Unstoppable) {
                    shields[kind.index()].extend(std::iter::repeat_n(level, count as usize));
                }
                if effect.shields.iter().next().is_some() || effect.melee_defence != 0 {
                    self.lines.push(format!("{} {}.", squad.unit_name, effect.verb));
                }
            }
        }
        shields.iter_mut().for_each(|levels| levels.sort());
        army.shields = shields;
    }

    fn exchange(&mut self, striking: &[Side]) {
        let lost_before = self.armies.each_ref().map(Army::lost);
        let mut waiting = Vec::new();
        for &side in striking {
            self.armies[side].rounds += 1;
            waiting.extend(self.armies[side].alive().map(|soldier| (side, soldier)));
        }
        while !self.armies.iter().any(Army::is_destroyed)
            && let Some((side, soldier)) = self.random.take_any(&mut waiting)
        {
            if self.armies[side].is_alive(soldier) {
                self.act(side, soldier);
            }
        }

        self.lines.push(String::new());
        let struck = Side::BOTH.into_iter().filter(|side| striking.contains(&side.enemy()));
        struck.clone().for_each(|side| self.report_wounds(side));
        for side in struck {
            let army = &self.armies[side];
            self.lines.push(format!("{} loses {}.", army.name, army.lost() - lost_before[side]));
        }
        self.lines.push(String::new());
    }

    fn act(&mut self, side: Side, soldier: u32) {
        let [first, second] = &mut *self.armies;
        let (own, enemy) =
            if side == Side::Attackers { (&*first, second) } else { (&*second, first) };
        let squad = own.squad_of(soldier);
        let rules = self.rules;
        let mut assault = Assault {
            rules,
            random: self.random,
            squad,
            edge: own.edge - enemy.edge,
            enemy,
            statistics: (self.log >= BattleLog::Detailed).then_some(&mut self.this_round[side]),
        };
        for &(id, level) in squad.effects.iter().filter(|it| !rules[it.0].strikes.is_empty()) {
            let struck = assault.cast(id, level);
            self.lines.extend((struck != Some(0)).then(|| casting(squad, &rules[id], struck)));
        }
        if assault.enemy.is_destroyed() {
            return;
        }

        let is_exposed = own.is_exposed(squad);
        if let Some((id, level)) = squad.mount_effect.filter(|_| is_exposed)
            && let struck @ Some(_) = assault.cast(id, level)
        {
            self.lines.push(casting(squad, &rules[id], struck));
        }
        let is_ready = (own.rounds - 1) % squad.blow.every == 0;
        if is_ready && (is_exposed || squad.blow.kind == Attack::Ranged) {
            let penalty = own.soldiers[soldier as usize].attack_penalty;
            assault.strike(squad.blow.skill - i64::from(penalty));
        }
    }

    /// Of those who take several hits to kill.
    fn report_wounds(&mut self, side: Side) {
        let Army { soldiers, squads, .. } = &mut self.armies[side];
        for soldier in soldiers.iter_mut().filter(|soldier| soldier.hits > 0) {
            let Squad { name, hits: whole, .. } = &squads[soldier.squad as usize];
            let left = i64::from(soldier.hits);
            self.lines.extend(match std::mem::take(&mut soldier.fresh_wounds) {
                _ if left == *whole => None,
                0 => Some(format!("{name} takes no hits leaving it at {left}/{whole}.")),
                taken => Some(format!("{name} takes {taken} hits bringing it to {left}/{whole}.")),
            });
        }
    }

    fn close_round(&mut self, name: &str, order: [Side; 2]) {
        let this_round = std::mem::take(&mut self.this_round);
        if self.log == BattleLog::Verbose {
            self.write_statistics(name, &this_round, order);
        }
        self.in_all.iter_mut().zip(this_round).for_each(|(all, round)| all.absorb(round));
        self.armies.iter_mut().for_each(|army| army.edge = 0);
    }

    fn write_statistics(&mut self, name: &str, statistics: &[Statistics; 2], order: [Side; 2]) {
        self.lines.extend([format!("{name} statistics:"), String::new()]);
        for side in order {
            statistics[side].write(&self.armies[side].name, self.rules, &mut self.lines);
        }
    }
}

/// "Mage (5) casts Banish Demons, banishing 3 demons."
fn casting(squad: &Squad, effect: &Effect, struck: Option<i64>) -> String {
    let Some(count) = struck else {
        return format!("{} {}, but it is deflected.", squad.name, effect.verb);
    };
    let outcome = match effect.outcome.as_str() {
        "" if effect.causes.is_some() => "shaking",
        "" => "killing",
        outcome => outcome,
    };
    let space = if effect.victims.is_empty() { "" } else { " " };
    format!("{} {}, {outcome} {count}{space}{}.", squad.name, effect.verb, effect.victims)
}
