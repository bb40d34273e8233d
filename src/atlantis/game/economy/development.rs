//! The points of development that give a region its wage, and its town a standing.

use serde::{Deserialize, Serialize};

use super::Appraisal;
use crate::atlantis::game::{Game, Region, is_default};
use crate::atlantis::rules::Rules;
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::words::Word;

/// The points that a level of earth lore or clear skies adds for a month.
const BLESSED_POINTS: i64 = 12;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Development {
    #[serde(skip_serializing_if = "is_default")]
    pub level: i64,
    /// The level to which it recovers.
    #[serde(skip_serializing_if = "is_default")]
    pub peak: i64,
    /// The peasants that it has room for.
    #[serde(skip_serializing_if = "is_default")]
    pub room: i64,
    /// The peasants that it is sure to keep.
    #[serde(skip_serializing_if = "is_default")]
    pub core: i64,
    /// None in a new or an amended region, until the next turn.
    #[serde(skip_serializing_if = "is_default")]
    pub appraisal: Option<Appraisal>,
}

impl Development {
    /// Enough for a wage of over 1000.
    pub const MOST: i64 = 4_000_000;

    /// The points that a wage of so many whole silver pieces takes. Each takes one more than the last.
    pub fn needed_for(wage: i64) -> i64 {
        wage * (wage + 1) / 2
    }
}

/// In tenths of a silver piece.
pub fn wage(points: i64) -> i64 {
    let whole = ((8 * points + 1).isqrt() - 1) / 2;
    10 * whole + 10 * (points - Development::needed_for(whole)) / (whole + 1)
}

impl Region {
    /// In tenths, before its town, its roads and spells.
    pub fn own_wage(&self) -> i64 {
        self.wage + self.development.as_ref().map_or(0, |it| wage(it.level))
    }

    /// Where it develops, this takes the development that such a wage needs.
    pub fn set_own_wage(&mut self, tenths: i64) {
        self.wage = tenths;
        if let Some(development) = &mut self.development {
            let above = Development::needed_for(tenths / 10 + 1);
            let level = (0..above).rev().find(|&level| wage(level) <= tenths).unwrap_or(0);
            development.level = level;
            development.peak = level;
            self.wage -= wage(level);
        }
    }

    /// Lets its figures and its recruits follow a change that was made between two turns.
    pub fn reappraise(&mut self, rules: &Rules) {
        if let Some(development) = &mut self.development {
            development.appraisal = None;
            self.for_sale.retain(|market| rules[market.item].race.is_none());
            self.rank_town(rules);
        }
    }

    /// From 0 to 100: how far it has developed past a poor region of its terrain.
    pub(super) fn standing(&self, rules: &Rules) -> Option<i64> {
        let base_wage = rules.settings.economy.base_wage;
        let usual = Development::needed_for(base_wage + rules[self.terrain].wage + 1);
        Some((self.development.as_ref()?.level - (base_wage + usual) / 2).clamp(0, 100))
    }

    /// Brings its town's standing up to date.
    pub fn rank_town(&mut self, rules: &Rules) {
        let standing = self.standing(rules);
        if let Some(town) = &mut self.town {
            town.standing = standing;
        }
    }
}

impl Game {
    /// The points that its roads, spells and town add to a region's own.
    pub(super) fn advantages(&self, id: RegionId) -> i64 {
        let town = self.town_size(id).map_or(0, |size| size.index().pow(2) as i64 + 1);
        self.road_points(id) + BLESSED_POINTS * self[id].activity.blessing() + town
    }
}
