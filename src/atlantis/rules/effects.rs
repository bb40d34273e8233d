//! What spells, monsters and battle items do in battle.

use serde::Deserialize;

use super::limits::{Bonus, Level, Listed, name};
use super::{Harm, ItemId, KindId};
use crate::atlantis::rules::words::{Set, Word, words};
use crate::files::data::limits::{As, Within};

words!(Attack {
    Melee = "melee", Energy = "energy", Spirit = "spirit", Weather = "weather", Riding = "riding",
    Ranged = "ranged", Unstoppable = "unstoppable",
});

words!(Affliction { Fear = "fear", Storm = "storm", Panic = "panic" });

words!(Targets {
    Anyone = "anyone", Men = "men", Sheltered = "sheltered", Illusions = "illusions",
    Living = "living", Undead = "undead", Demons = "demons",
});

/// What a spell, a monster or a battle item does each round.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Effect {
    /// As in "shoots a Fireball".
    #[serde(deserialize_with = "name")]
    pub verb: String,
    /// What a battle's statistics call it.
    #[serde(deserialize_with = "name")]
    pub title: String,
    /// The words before and after the number that it struck, as in "banishing 3 demons".
    #[serde(deserialize_with = "name")]
    pub outcome: String,
    #[serde(deserialize_with = "name")]
    pub victims: String,
    pub strikes: Vec<Strike>,
    /// What a hit does in place of killing.
    pub causes: Option<Affliction>,
    /// What that takes from attack and defence, if not `AFFLICTION_PENALTY`.
    #[serde(with = "As::<Option<Level>>")]
    pub penalty: Option<i64>,
    /// The defences that it lowers.
    #[serde(default = "hand_to_hand", with = "Listed::<Attack>")]
    pub weakens: Set<Attack>,
    /// It is not wasted on those who have the affliction already.
    pub spreads: bool,
    /// These cover the whole side. One against the unstoppable makes its bearer invulnerable.
    #[serde(with = "Listed::<Attack>")]
    pub shields: Set<Attack>,
    /// Its bearer's own defence against these is at least its level.
    #[serde(with = "Listed::<Attack>")]
    pub wards: Set<Attack>,
    #[serde(with = "Bonus")]
    pub melee_defence: i64,
    pub targets: Targets,
    /// If there are any, it strikes only the riders of these.
    pub riders: Vec<ItemId>,
    /// The buildings that it cannot reach into.
    pub spares: Vec<KindId>,
    /// What it takes from the defence of those in a building.
    #[serde(with = "Level")]
    pub undermines: i64,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Strike {
    pub kind: Attack,
    /// What armor has to stop, if not what goes with its kind.
    pub class: Option<Harm>,
    #[serde(with = "Within::<0, 1000>")]
    pub least: i64,
    #[serde(with = "Within::<0, 1000>")]
    pub size: i64,
    /// Its size is the same at every level.
    pub fixed: bool,
}

fn hand_to_hand() -> Set<Attack> {
    [Attack::Melee, Attack::Riding].into_iter().collect()
}

impl Attack {
    /// Whether it is struck with arms, and not by magic.
    pub fn is_physical(self) -> bool {
        matches!(self, Self::Melee | Self::Riding | Self::Ranged)
    }
}

impl Effect {
    /// Whether it only protects its bearer, and so takes no skill or time to use.
    pub fn is_protection(&self) -> bool {
        self.strikes.is_empty()
            && (self.wards != Set::default() || self.shields.has(Attack::Unstoppable))
    }
}

impl Strike {
    /// It lands `least` times, plus two random numbers below this.
    pub fn spread(&self, level: i64) -> i64 {
        if self.fixed { self.size } else { self.size * level }
    }

    pub fn harm(&self) -> Option<Harm> {
        self.class.or_else(|| Harm::from_word(self.kind.word()))
    }
}
