//! Men, goods, ships and monsters are all items.

use super::{Attack, EffectId, ItemId, SkillId};
use crate::atlantis::words::{Set, words};

words!(Class {
    Normal = "normal", Advanced = "advanced", Trade = "trade", Men = "men", Monsters = "monsters",
    Magic = "magic", Weapon = "weapon", Armor = "armor", Mount = "mount", Battle = "battle",
    Special = "special", Tool = "tool", Food = "food", Ship = "ship",
});

words!(
    /// The ways of moving, in the order in which reports give their capacities.
    Mode { Fly = "fly", Ride = "ride", Walk = "walk", Swim = "swim" }
);

/// What can be carried in each [`Mode`].
pub type Capacity = [i64; 4];

#[derive(Clone, Debug, Default)]
pub struct Item {
    pub abbr: String,
    pub name: String,
    pub plural: String,
    pub disabled: bool,
    pub classes: Set<Class>,
    pub weight: i64,
    pub price: i64,
    pub capacity: Capacity,
    /// The walking capacity that it has when that animal pulls it.
    pub hitched: Option<(ItemId, i64)>,
    pub recipe: Recipe,
    /// What it does in battle, and at what level.
    pub effect: Option<(EffectId, i64)>,
    /// What it adds to these skills, when every man has one (stealth) or any man does.
    pub stealth: i64,
    pub observation: i64,
    pub race: Option<Race>,
    pub ship: Option<Ship>,
    pub monster: Option<Monster>,
}

#[derive(Clone, Debug, Default)]
pub struct Recipe {
    /// Any one of these skills, at that level, will do. With none, it cannot be produced.
    pub skills: Vec<(SkillId, i64)>,
    /// With none, it comes from the land.
    pub materials: Vec<(ItemId, i64)>,
    pub months: i64,
    pub tool: Option<(ItemId, i64)>,
}

#[derive(Clone, Debug, Default)]
pub struct Race {
    pub best: Vec<SkillId>,
    pub best_limit: i64,
    pub limit: i64,
}

#[derive(Clone, Debug, Default)]
pub struct Ship {
    pub crew: i64,
    pub speed: i64,
}

words!(Nature { Beast = "beast", Undead = "undead", Demon = "demon" });

#[derive(Clone, Debug, Default)]
pub struct Monster {
    /// What a group is called, as in "Pack of".
    pub band: String,
    pub nature: Nature,
    pub combat: i64,
    pub defence: Defence,
    pub attacks: i64,
    pub hits: i64,
    pub tactics: i64,
    pub silver: i64,
    pub spoils: Option<Class>,
    pub aggression: i64,
    pub group: i64,
    pub decay: i64,
    pub escape: i64,
    pub illusion_of: Option<ItemId>,
}

/// A skill of defence against each [`Attack`] that can be stopped.
pub type Defence = [i64; Attack::Unstoppable as usize];

words!(
    /// What armor has to stop.
    Harm {
        Slashing = "slashing", Piercing = "piercing", Crushing = "crushing", Cleaving = "cleaving",
        ArmorPiercing = "armor-piercing", Energy = "energy", Spirit = "spirit", Weather = "weather",
    }
);

words!(Blows { One = "one", Level = "level", HalfLevel = "half-level" });

words!(Trait {
    NeedsSkill = "needs-skill", Ranged = "ranged", Long = "long", MountedOnly = "mounted-only",
    RidingBonus = "riding-bonus", RidingDefence = "riding-defence",
});

#[derive(Clone, Debug, Default)]
pub struct Weapon {
    pub skills: Vec<SkillId>,
    pub class: Harm,
    pub attack: i64,
    pub defence: i64,
    pub blows: Blows,
    /// It strikes in one round of so many.
    pub every: i64,
    pub traits: Set<Trait>,
}

#[derive(Clone, Debug, Default)]
pub struct Armor {
    /// The percent chance to survive each [`Harm`].
    pub saves: [i64; 8],
    /// Whether it counts in an assassination.
    pub light: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Mount {
    pub least_riding: i64,
    pub greatest_bonus: i64,
}

impl Item {
    pub fn is(&self, class: Class) -> bool {
        self.classes.has(class)
    }

    /// Whether it fights: a man or a monster.
    pub fn is_soldier(&self) -> bool {
        self.race.is_some() || self.monster.is_some()
    }

    /// The name for so many.
    pub fn noun(&self, count: i64) -> &str {
        if count == 1 { &self.name } else { &self.plural }
    }

    /// "sword \[SWOR\]" or "2 swords \[SWOR\]".
    pub fn counted(&self, count: i64) -> String {
        match count {
            1 => format!("{} [{}]", self.name, self.abbr),
            _ => format!("{count} {} [{}]", self.plural, self.abbr),
        }
    }

    /// The points of work in one ship.
    pub fn ship_cost(&self) -> i64 {
        self.recipe.materials.iter().map(|&(_, amount)| amount).max().unwrap_or(1)
    }
}

impl Race {
    pub fn limit_in(&self, skill: SkillId) -> i64 {
        if self.best.contains(&skill) { self.best_limit } else { self.limit }
    }
}

impl Blows {
    pub fn at(self, level: i64) -> i64 {
        match self {
            Self::One => 1,
            Self::Level => level.max(1),
            Self::HalfLevel => ((level + 1) / 2).max(1),
        }
    }
}
