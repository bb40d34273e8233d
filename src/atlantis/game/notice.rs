//! Who can see a unit, and how they take to it.

use super::{Attitude, FactionId, Flag, Game, Reveal, Unit};
use crate::atlantis::rules::Rules;

/// The least observation that sees a unit, and the least that tells its faction.
#[derive(Clone, Copy, Debug)]
pub struct Notice {
    seen_at: i64,
    identified_at: i64,
}

impl Notice {
    pub fn is_seen(self, observation: i64) -> bool {
        observation >= self.seen_at
    }

    pub fn is_identified(self, observation: i64) -> bool {
        observation >= self.identified_at
    }
}

impl Unit {
    pub fn notice(&self, rules: &Rules) -> Notice {
        let stealth = self.stealth(rules);
        let is_plain =
            self.reveal != Reveal::Nothing || self.is(Flag::Guard) || self.inside.is_some();
        let seen_at = if is_plain { 0 } else { stealth };
        // Anyone who sees a monster knows it for one.
        let is_known = self.reveal == Reveal::Faction || !self.faction.is_player();
        Notice { seen_at, identified_at: if is_known { seen_at } else { stealth + 1 } }
    }
}

impl Game {
    /// How `of` treats a unit of `toward`. One that it cannot place gets its default attitude,
    /// unless it is a friend.
    pub fn regard(&self, of: FactionId, toward: FactionId, is_identified: bool) -> Attitude {
        match self.attitude(of, toward) {
            attitude if is_identified || attitude >= Attitude::Friendly => attitude,
            _ => self[of].default_attitude,
        }
    }
}
