//! One side's soldiers, and how a target is found among them.

use std::collections::BTreeMap;

use super::healing::Healer;
use super::shelter::Shelter;
use crate::atlantis::game::UnitId;
use crate::atlantis::rules::words::{Set, Word};
use crate::atlantis::rules::{
    Affliction, Attack, Defence, Effect, EffectId, Harm, ItemId, Nature, Rules, SkillId, Targets,
};
use crate::random::{Dice, Stream};

#[derive(Default)]
pub struct Army {
    /// Its leader's, which the report calls it by.
    pub name: String,
    pub tactician: UnitId,
    pub tactics: i64,
    /// What better tactics add to its attack and defence in this round.
    pub edge: i64,
    /// The rounds in which it has struck.
    pub rounds: i64,
    pub squads: Vec<Squad>,
    pub soldiers: Vec<Soldier>,
    /// In the order in which they fell.
    pub fallen: Vec<u32>,
    /// The items of which a unit has handed out all that it has.
    pub gear_in_use: Vec<(UnitId, ItemId)>,
    /// The levels of the shields that are up against each [`Attack`], with the best last.
    pub shields: [Vec<i64>; Attack::ALL.len()],
    living_in_front: i64,
    /// The enemy has got at those behind.
    is_breached: bool,
    /// Whom weapons and each effect can strike. The dead are weeded out as they are drawn.
    pools: BTreeMap<Option<EffectId>, Vec<u32>>,
}

/// Soldiers of one unit who are alike in every way.
#[derive(Clone, Debug, Default)]
pub struct Squad {
    pub unit: UnitId,
    pub unit_name: String,
    /// What the report calls each of them.
    pub name: String,
    pub kind: ItemId,
    pub count: i64,
    pub hits: i64,
    pub blow: Blow,
    pub defence: Defence,
    pub saves: [i64; 8],
    pub effects: Vec<(EffectId, i64)>,
    pub mount: Option<ItemId>,
    pub mount_effect: Option<(EffectId, i64)>,
    pub healer: Option<Healer>,
    pub shelter: Option<Shelter>,
    pub skills_used: Vec<SkillId>,
    pub is_behind: bool,
    pub is_invulnerable: bool,
    pub is_illusion: bool,
    /// Men have none.
    pub nature: Option<Nature>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Blow {
    pub weapon: Option<ItemId>,
    pub kind: Attack,
    pub harm: Harm,
    pub skill: i64,
    pub each_round: i64,
    pub every: i64,
    /// 1 for a long weapon.
    pub reach: i64,
}

#[derive(Clone, Copy, Default)]
pub struct Soldier {
    pub squad: u32,
    /// Those that it can still take.
    pub hits: i32,
    /// Those that it has taken since the report last said.
    pub fresh_wounds: i32,
    pub afflictions: Set<Affliction>,
    /// What they take from its attack, and from each defence.
    pub attack_penalty: i8,
    pub defence_penalty: [i8; Attack::ALL.len()],
    /// The unit of the undead that killed it, if it is to rise again.
    pub claimed_by: Option<UnitId>,
}

impl Army {
    pub fn new(name: String, squads: Vec<Squad>) -> Self {
        let soldiers = (0..).zip(&squads).flat_map(|(index, squad)| {
            let soldier = Soldier { squad: index, hits: squad.hits as i32, ..Soldier::default() };
            std::iter::repeat_n(soldier, squad.count as usize)
        });
        let living_in_front = squads.iter().filter(|it| !it.is_behind).map(|it| it.count).sum();
        Self {
            name,
            soldiers: soldiers.collect(),
            living_in_front,
            is_breached: living_in_front == 0,
            squads,
            ..Self::default()
        }
    }

    pub fn size(&self) -> i64 {
        self.soldiers.len() as i64
    }

    pub fn lost(&self) -> i64 {
        self.fallen.len() as i64
    }

    pub fn is_destroyed(&self) -> bool {
        self.lost() == self.size()
    }

    pub fn is_routed(&self, rules: &Rules) -> bool {
        let settings = &rules.settings.battle;
        let limit = self.size() * settings.rout_percent + i64::from(settings.rout_past_percent);
        self.is_destroyed() || self.lost() * 100 >= limit
    }

    pub fn squad_of(&self, soldier: u32) -> &Squad {
        &self.squads[self.soldiers[soldier as usize].squad as usize]
    }

    pub fn is_alive(&self, soldier: u32) -> bool {
        self.soldiers[soldier as usize].hits > 0
    }

    pub fn alive(&self) -> impl Iterator<Item = u32> {
        (0..self.soldiers.len() as u32).filter(|&soldier| self.is_alive(soldier))
    }

    /// The squads that have anyone left, each with how many.
    pub fn survivors(&self) -> impl Iterator<Item = (&Squad, i64)> {
        let mut counts = vec![0; self.squads.len()];
        self.soldiers.iter().for_each(|it| counts[it.squad as usize] += i64::from(it.hits > 0));
        self.squads.iter().zip(counts).filter(|&(_, count)| count > 0)
    }

    /// Whether it is in the fight hand to hand.
    pub fn is_exposed(&self, squad: &Squad) -> bool {
        !squad.is_behind || self.is_breached
    }

    /// Someone for a weapon, or else for an effect, to strike.
    pub fn target(
        &mut self,
        effect: Option<EffectId>,
        rules: &Rules,
        random: &mut Stream,
    ) -> Option<u32> {
        if self.living_in_front == 0 && !self.is_breached {
            self.is_breached = true;
            self.pools.clear();
        }
        let row = effect.map(|id| &rules[id]);
        if !self.pools.contains_key(&effect) {
            let fits = |squad| self.is_exposed(squad) && row.is_none_or(|it| squad.is_open_to(it));
            let pool = self.alive().filter(|&soldier| fits(self.squad_of(soldier))).collect();
            self.pools.insert(effect, pool);
        }

        let needless = row.filter(|it| it.spreads).and_then(|it| it.causes);
        let pool = self.pools.get_mut(&effect)?;
        loop {
            let index = random.any_index(pool.len())?;
            let soldier = &self.soldiers[pool[index] as usize];
            if soldier.hits > 0 && !needless.is_some_and(|it| soldier.afflictions.has(it)) {
                return Some(pool[index]);
            }
            pool.swap_remove(index);
        }
    }

    /// Says whether that killed it.
    pub fn wound(&mut self, target: u32) -> bool {
        let soldier = &mut self.soldiers[target as usize];
        soldier.hits -= 1;
        soldier.fresh_wounds += 1;
        if soldier.hits > 0 {
            return false;
        }
        self.fallen.push(target);
        self.living_in_front -= i64::from(!self.squad_of(target).is_behind);
        true
    }
}

impl Squad {
    fn is_open_to(&self, effect: &Effect) -> bool {
        let is_of_kind = match effect.targets {
            Targets::Anyone => true,
            Targets::Men => self.nature.is_none(),
            Targets::Sheltered => self.shelter.is_some(),
            Targets::Illusions => self.is_illusion,
            Targets::Living => !matches!(self.nature, Some(Nature::Undead | Nature::Demon)),
            Targets::Undead => self.nature == Some(Nature::Undead),
            Targets::Demons => self.nature == Some(Nature::Demon),
        };
        let is_spared = self.shelter.is_some_and(|it| effect.spares.contains(&it.kind));
        let rides = self.mount.is_some_and(|mount| effect.riders.contains(&mount));
        is_of_kind && !is_spared && (rides || effect.riders.is_empty())
    }
}
