//! One side's soldiers, and how a target is found among them.

use crate::atlantis::game::UnitId;
use crate::atlantis::rules::words::{Set, Word};
use crate::atlantis::rules::{Attack, Defence, EffectId, Harm, ItemId, Nature, Targets};
use crate::random::{Dice, Stream};

pub struct Army {
    /// Its leader's, which the report calls it by.
    pub name: String,
    pub tactics: i64,
    pub squads: Vec<Squad>,
    pub soldiers: Vec<Soldier>,
    /// The levels of the shields that are up against each [`Attack`], with the best last.
    pub shields: [Vec<i64>; Attack::ALL.len()],
    living: i64,
    living_in_front: i64,
    /// Who can be struck, for each kind of [`Targets`]. The dead are weeded out as they are drawn.
    pools: [Option<Vec<u32>>; Targets::ALL.len()],
}

/// Soldiers of one unit who are alike in every way.
#[derive(Clone, Debug, Default)]
pub struct Squad {
    pub unit: UnitId,
    pub unit_name: String,
    pub kind: ItemId,
    pub count: i64,
    pub hits: i64,
    pub blow: Blow,
    pub defence: Defence,
    pub saves: [i64; 8],
    pub effects: Vec<(EffectId, i64)>,
    pub is_behind: bool,
    pub is_sheltered: bool,
    pub is_invulnerable: bool,
    pub is_illusion: bool,
    /// Men have none.
    pub nature: Option<Nature>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Blow {
    pub kind: Attack,
    pub harm: Harm,
    pub skill: i64,
    pub each_round: i64,
    pub every: i64,
    pub is_long: bool,
}

#[derive(Clone, Copy)]
pub struct Soldier {
    pub squad: u32,
    /// Those that it can still take.
    pub hits: i32,
    pub afflictions: Set<crate::atlantis::rules::Affliction>,
}

impl Army {
    pub fn new(name: String, tactics: i64, squads: Vec<Squad>) -> Self {
        let soldiers = (0..).zip(&squads).flat_map(|(index, squad)| {
            let soldier =
                Soldier { squad: index, hits: squad.hits as i32, afflictions: Set::default() };
            std::iter::repeat_n(soldier, squad.count as usize)
        });
        Self {
            name,
            tactics,
            soldiers: soldiers.collect(),
            shields: Default::default(),
            living: squads.iter().map(|squad| squad.count).sum(),
            living_in_front: squads
                .iter()
                .filter(|it| !it.is_behind)
                .map(|squad| squad.count)
                .sum(),
            pools: Default::default(),
            squads,
        }
    }

    pub fn size(&self) -> i64 {
        self.soldiers.len() as i64
    }

    pub fn lost(&self) -> i64 {
        self.size() - self.living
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

    /// Those behind are in the fight hand to hand once the front rank is gone.
    pub fn is_exposed(&self, squad: &Squad) -> bool {
        !squad.is_behind || self.living_in_front == 0
    }

    pub fn target(&mut self, targets: Targets, random: &mut Stream) -> Option<u32> {
        let mut pool = self.pools[targets.index()].take().unwrap_or_else(|| {
            let fits = |squad: &Squad| self.is_exposed(squad) && squad.is_among(targets);
            self.alive().filter(|&soldier| fits(self.squad_of(soldier))).collect()
        });
        let target = loop {
            match random.any_index(pool.len()) {
                Some(index) if !self.is_alive(pool[index]) => pool.swap_remove(index),
                index => break index.map(|index| pool[index]),
            };
        };
        self.pools[targets.index()] = Some(pool);
        target
    }

    /// Says whether that killed it.
    pub fn wound(&mut self, soldier: u32) -> bool {
        self.soldiers[soldier as usize].hits -= 1;
        if self.is_alive(soldier) {
            return false;
        }
        self.living -= 1;
        if !self.squad_of(soldier).is_behind {
            self.living_in_front -= 1;
            if self.living_in_front == 0 {
                self.pools = Default::default();
            }
        }
        true
    }

    /// For after the battle: the revived strike and are struck no more.
    pub fn revive(&mut self, soldier: u32) {
        self.soldiers[soldier as usize].hits = 1;
        self.living += 1;
    }
}

impl Squad {
    fn is_among(&self, targets: Targets) -> bool {
        match targets {
            Targets::Anyone => true,
            Targets::Men => self.nature.is_none(),
            Targets::Sheltered => self.is_sheltered,
            Targets::Illusions => self.is_illusion,
            Targets::Living => self.nature.is_none_or(|nature| nature == Nature::Beast),
            Targets::Undead => self.nature == Some(Nature::Undead),
            Targets::Demons => self.nature == Some(Nature::Demon),
        }
    }
}
