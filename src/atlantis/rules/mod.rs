//! A rule set: the settings, and the tables of what exists.

mod arms;
mod effects;
mod follow;
pub mod geography;
mod items;
mod layers;
mod limits;
pub mod lore;
mod monsters;
mod names;
mod read;
mod ritual;
mod settings;
mod skills;
mod structures;
mod terrains;
#[cfg(test)]
mod tests;
pub mod words;

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

pub use arms::*;
pub use effects::*;
pub use items::*;
pub use layers::{FOLDER, Layer};
pub use monsters::*;
pub use names::Names;
pub use ritual::*;
pub use settings::*;
pub use skills::*;
pub use structures::*;
pub use terrains::*;

#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// The files that it was read from, base first. A game keeps these.
    pub layers: Vec<Layer>,
    pub settings: Settings,
    pub items: Catalogue<ItemId, Item>,
    pub skills: Catalogue<SkillId, Skill>,
    pub effects: Catalogue<EffectId, Effect>,
    pub structures: Catalogue<KindId, StructureKind>,
    pub terrains: Catalogue<TerrainId, Terrain>,
    /// Weapons, armor and mounts, each with the best first.
    pub weapons: Vec<(ItemId, Weapon)>,
    pub armor: Vec<(ItemId, Armor)>,
    pub mounts: Vec<(ItemId, Mount)>,
    pub known: EngineRows,
    /// In a game that is won by annihilation.
    pub endgame: Option<Endgame>,
}

/// The rows that the engine itself has a use for.
#[derive(Clone, Debug, Default)]
pub struct EngineRows {
    pub silver: ItemId,
    pub leader: ItemId,
    pub herb: ItemId,
    pub sword: ItemId,
    pub plate: ItemId,
    pub portal: ItemId,
    /// Every peopled region yields one of these.
    pub crops: [ItemId; 2],
    pub combat: SkillId,
    pub riding: SkillId,
    pub tactics: SkillId,
    pub stealth: SkillId,
    pub observation: SkillId,
    pub healing: SkillId,
    pub sailing: SkillId,
    pub entertainment: SkillId,
    pub quartermaster: SkillId,
    pub fire: SkillId,
    pub fleet: KindId,
    pub shaft: KindId,
    pub caravanserai: KindId,
    pub black_keep: KindId,
    pub ocean: TerrainId,
    pub lake: TerrainId,
    pub nexus: TerrainId,
}

/// The number of a row in one of the tables.
pub trait Id: Copy + PartialEq {
    /// What a row is called in messages.
    const NOUN: &'static str;

    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

/// A table whose rows can be found by key or by name.
#[derive(Clone, Debug, Default)]
pub struct Catalogue<I, T> {
    rows: Vec<T>,
    pub names: Names<I>,
}

impl<I: Id, T> Catalogue<I, T> {
    /// Every row, the disabled ones too.
    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> + Clone {
        self.rows.iter().enumerate().map(|(index, row)| (I::new(index), row))
    }

    pub fn contains(&self, id: I) -> bool {
        id.index() < self.rows.len()
    }

    pub fn find(&self, name: &str) -> Option<I> {
        self.names.find(name)
    }
}

macro_rules! table {
    ($id:ident, $noun:literal, $field:ident, $row:ty) => {
        #[derive(
            Clone,
            Copy,
            Debug,
            Default,
            PartialEq,
            Eq,
            Hash,
            PartialOrd,
            Ord,
            Serialize,
            Deserialize,
        )]
        pub struct $id(u16);

        impl Id for $id {
            const NOUN: &'static str = $noun;

            fn new(index: usize) -> Self {
                Self(index as u16)
            }

            fn index(self) -> usize {
                self.0.into()
            }
        }

        impl Index<$id> for Rules {
            type Output = $row;

            fn index(&self, id: $id) -> &$row {
                &self.$field.rows[id.index()]
            }
        }

        impl IndexMut<$id> for Rules {
            fn index_mut(&mut self, id: $id) -> &mut $row {
                &mut self.$field.rows[id.index()]
            }
        }
    };
}
table!(ItemId, "item", items, Item);
table!(SkillId, "skill", skills, Skill);
table!(EffectId, "effect", effects, Effect);
table!(KindId, "structure", structures, StructureKind);
table!(TerrainId, "terrain", terrains, Terrain);

impl Rules {
    /// The item that players know by this name, plural or abbreviation, unless it is disabled.
    pub fn item(&self, name: &str) -> Option<ItemId> {
        self.items.find(name).filter(|&item| !self[item].disabled)
    }

    pub fn skill(&self, name: &str) -> Option<SkillId> {
        self.skills.find(name).filter(|&skill| !self[skill].disabled)
    }

    /// The items that are in play.
    pub fn all_items(&self) -> impl Iterator<Item = (ItemId, &Item)> + Clone {
        self.items.iter().filter(|(_, item)| !item.disabled)
    }

    pub fn all_skills(&self) -> impl Iterator<Item = (SkillId, &Skill)> + Clone {
        self.skills.iter().filter(|(_, skill)| !skill.disabled)
    }

    pub fn all_structures(&self) -> impl Iterator<Item = (KindId, &StructureKind)> + Clone {
        self.structures.iter().filter(|(_, kind)| !kind.disabled)
    }

    pub fn weapon(&self, item: ItemId) -> Option<&Weapon> {
        self.weapons.iter().find(|(id, _)| *id == item).map(|(_, weapon)| weapon)
    }

    /// The level that so many days of study give.
    pub fn level(&self, days: i64) -> i64 {
        self.settings.magic.skill_days.iter().take_while(|&&needed| needed <= days).count() as i64
    }

    /// The days of study that a level needs.
    pub fn days(&self, level: i64) -> i64 {
        self.settings.magic.skill_days.iter().take(level as usize).next_back().copied().unwrap_or(0)
    }

    pub fn top_level(&self) -> i64 {
        self.settings.magic.skill_days.len() as i64
    }

    /// What one of an item costs to withdraw, if it can be withdrawn.
    pub fn withdrawal_price(&self, item: ItemId) -> Option<i64> {
        (self[item].is(Class::Normal) && item != self.known.silver)
            .then(|| (self[item].price * self.settings.economy.withdraw_percent / 100).max(1))
    }

    /// What an item looks like: itself, unless it is an illusion.
    pub fn seeming(&self, item: ItemId) -> ItemId {
        self[item].monster.as_ref().and_then(|monster| monster.illusion_of).unwrap_or(item)
    }

    /// A month's movement points.
    pub fn speed(&self, mode: Mode) -> i64 {
        let speed = match mode {
            Mode::Fly => self.settings.travel.fly_speed,
            Mode::Ride => self.settings.travel.horse_speed,
            Mode::Walk | Mode::Swim => self.settings.travel.foot_speed,
        };
        speed.min(self.settings.travel.movement_phases)
    }

    pub fn upkeep(&self, race: ItemId) -> i64 {
        match race == self.known.leader {
            true => self.settings.economy.leader_cost,
            false => self.settings.economy.maintenance_cost,
        }
    }

    /// Whether the land yields this item only to the eyes of those who could produce it.
    pub fn is_hidden_resource(&self, item: ItemId) -> bool {
        self[item].is(Class::Advanced)
    }
}
