//! Terrain, and what can stand on it.

use super::{Defence, ItemId, KindId, SkillId};
use crate::atlantis::geography::Direction;
use crate::atlantis::words::words;
use crate::colour::Colour;

words!(TownSize { Village = "village", Town = "town", City = "city" });

words!(
    /// Which mounts help in battle.
    Mounts { None = "none", Flying = "flying", All = "all" }
);

#[derive(Clone, Debug, Default)]
pub struct Terrain {
    pub name: String,
    pub symbol: char,
    pub colour: Option<Colour>,
    pub water: bool,
    pub people: i64,
    /// Above the base wage.
    pub wage: i64,
    pub economy: i64,
    pub move_cost: i64,
    pub mounts: Mounts,
    /// Each with its percent chance and its usual amount.
    pub products: Vec<(ItemId, [i64; 2])>,
    pub races: Vec<ItemId>,
    pub coastal_races: Vec<ItemId>,
    pub frequency: i64,
    pub monsters: Vec<ItemId>,
    pub lairs: Vec<KindId>,
    pub lair_chance: i64,
    /// Its weight in a fractal world, where 100 is the usual share. Only surface land has one.
    pub limit: Option<i64>,
}

#[derive(Clone, Debug, Default)]
pub struct StructureKind {
    pub name: String,
    pub disabled: bool,
    pub cost: i64,
    /// Any of these will do.
    pub materials: Vec<ItemId>,
    /// Without one, it cannot be built.
    pub skill: Option<(SkillId, i64)>,
    pub shelters: i64,
    pub defence: Defence,
    /// The product whose yield it raises. Silver stands for entertainment.
    pub adds_to: Option<ItemId>,
    pub road: Option<Direction>,
    /// The largest town that its owner can rename.
    pub renames: Option<TownSize>,
    /// A lair's monsters, and how many groups of each.
    pub monsters: Vec<(ItemId, i64)>,
}

impl StructureKind {
    pub fn is_lair(&self) -> bool {
        !self.monsters.is_empty()
    }
}
