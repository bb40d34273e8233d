//! Who can see a unit, and how they take to it.

use super::{Attitude, FactionId, Flag, Game, Reveal, Unit};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::{ItemTrait, Rules};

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
        self.notice_in(self.region, rules)
    }

    /// In another region than its own, it has left whatever it was in.
    pub fn notice_in(&self, region: RegionId, rules: &Rules) -> Notice {
        let stealth = self.stealth(rules);
        let is_plain = self.reveal != Reveal::Nothing
            || self.is(Flag::Guard)
            || self.inside.is_some() && self.region == region
            || self.items.iter().any(|(item, _)| rules[item].has(ItemTrait::NoStealth));
        let seen_at = if is_plain { 0 } else { stealth };
        let is_known = self.reveal == Reveal::Faction
            || !self.faction.is_player() && !rules.settings.inhabitants.monsters_are_a_faction;
        Notice { seen_at, identified_at: if is_known { seen_at } else { stealth + 1 } }
    }
}

impl Game {
    /// How `of` treats a unit of `toward`. One that it cannot place gets its default attitude,
    /// unless it is a friend, and no worse off for being one.
    pub fn regard(&self, of: FactionId, toward: FactionId, is_identified: bool) -> Attitude {
        let default = self[of].default_attitude;
        match self.attitude(of, toward) {
            attitude if is_identified || attitude >= default.max(Attitude::Friendly) => attitude,
            _ => default,
        }
    }

    /// Whether no battle can be fought there.
    pub fn is_safe(&self, region: RegionId) -> bool {
        region == Self::NEXUS && self.rules.settings.battle.safe_nexus
    }
}
