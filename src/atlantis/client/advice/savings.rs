//! The unclaimed silver that the first year's lessons will need. Taxes cannot stand in for it,
//! since materials that no market sells have to be withdrawn.

use super::TAUGHT_TURNS;
use crate::atlantis::client::{TurnPlanner, times};
use crate::atlantis::rules::{ItemId, SkillId};

/// What a few smiths or shipwrights cost to hire, with their first materials to spare.
const SMALL_TRADE: i64 = 700;

impl TurnPlanner {
    pub(super) fn savings(&self) -> i64 {
        self.savings_for_smiths() + self.savings_for_fort() + self.savings_for_ship()
    }

    /// A faction that has lost its soldiers has greater needs.
    fn is_saving(&self) -> bool {
        self.turn() < TAUGHT_TURNS && (self.turn() <= 2 || self.has_soldiers())
    }

    fn saved_for(&self, skill: Option<SkillId>, silver: i64) -> i64 {
        let is_ahead = skill.is_some_and(|skill| !self.has_trade(skill));
        if is_ahead && self.is_saving() { silver } else { 0 }
    }

    fn to_withdraw(&self, item: ItemId, count: i64) -> i64 {
        times(count, self.rules.withdrawal_price(item).unwrap_or(0))
    }

    pub(super) fn savings_for_smiths(&self) -> i64 {
        let is_due = |smith: &&_| self.is_smith(smith) && smith.month.is_none();
        match self.plan.members.iter().find(is_due) {
            Some(smith) if smith.before.items.count(self.rules.known.sword) == 0 => SMALL_TRADE / 2,
            _ => self.saved_for(self.trade_for(self.rules.known.sword), SMALL_TRADE),
        }
    }

    pub(super) fn savings_for_fort(&self) -> i64 {
        let Some((fort, skill, stone)) = self.stronghold(Self::FORT) else { return 0 };
        self.saved_for(Some(skill), self.to_withdraw(stone, fort.cost))
    }

    pub(super) fn savings_for_ship(&self) -> i64 {
        let Some((ship, skill, wood)) = self.first_ship() else { return 0 };
        self.saved_for(Some(skill), self.to_withdraw(wood, self.rules[ship].ship_cost()))
    }
}
