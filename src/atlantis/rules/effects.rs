//! What spells, monsters and battle items do in battle.

use serde::Deserialize;

use super::limits::{Bonus, Listed, name};
use crate::atlantis::rules::words::{Set, words};
use crate::files::data::limits::Within;

words!(Attack {
    Melee = "melee", Energy = "energy", Spirit = "spirit", Weather = "weather", Riding = "riding",
    Ranged = "ranged", Unstoppable = "unstoppable",
});

words!(Affliction { Fear = "fear", Storm = "storm" });

words!(Targets {
    Anyone = "anyone", Men = "men", Sheltered = "sheltered", Illusions = "illusions",
    Living = "living", Undead = "undead", Demons = "demons",
});

/// What a spell, a monster or a battle item does each round.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Effect {
    /// As in "hurls a fireball".
    #[serde(deserialize_with = "name")]
    pub verb: String,
    pub strikes: Vec<Strike>,
    /// What a hit does in place of killing.
    pub causes: Option<Affliction>,
    /// A shield against the unstoppable makes its bearer invulnerable.
    #[serde(with = "Listed::<Attack>")]
    pub shields: Set<Attack>,
    #[serde(with = "Bonus")]
    pub melee_defence: i64,
    pub targets: Targets,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Strike {
    pub kind: Attack,
    #[serde(with = "Within::<0, 1000>")]
    pub least: i64,
    #[serde(with = "Within::<0, 1000>")]
    pub size: i64,
}
