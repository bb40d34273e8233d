//! Finds the silver for a unit's orders, so that a player need not.

use super::ledger::{times, upkeep};
use super::{Member, TurnPlanner, UnitRef};
use crate::atlantis::orders::Order;

/// Ends the lines that fetch silver. They are written afresh when the unit's orders change.
pub const FUNDING: &str = " ; to pay";
/// The months of upkeep that a unit takes on a journey, beside one for each step, once unclaimed
/// silver runs low.
const PROVISIONS: i64 = 3;

impl TurnPlanner {
    /// Covers what a unit is short of: from what its neighbours can spare, and then by a claim.
    pub fn fund(&mut self, who: UnitRef) {
        let is_open = !self.draft.is_in_turn(who);
        self.draft.remove_if(who, |row| is_open && row.text.ends_with(FUNDING));
        self.reckon();
        let lines = self.plan.member(who).filter(|_| is_open).map(|it| self.funding(it));
        if let Some(lines) = lines.filter(|lines| !lines.is_empty()) {
            lines.iter().for_each(|line| self.draft.give(who, line, &self.rules));
            self.reckon();
        }
    }

    pub fn fund_all(&mut self) {
        let short = self.plan.members.iter().filter(|member| member.short > 0);
        short.map(|member| member.who).collect::<Vec<_>>().into_iter().for_each(|it| self.fund(it));
    }

    fn funding(&self, member: &Member) -> Vec<String> {
        let silver = self.rules.known.silver;
        // What it borrows may be what the lenders needed for themselves.
        let others = self.plan.at(member.spot).filter(|other| other.who != member.who);
        let missed = others.map(|other| other.short).fold(0, i64::saturating_add);
        let mut short = member.short + member.borrowed.min(missed);
        let mut wanted = 0;
        let mut lines = Vec::new();
        if !member.path.is_empty() && self.plan.unclaimed < times(self.plan.upkeep, PROVISIONS) {
            let months = PROVISIONS + member.path.len() as i64;
            let provisions = times(upkeep(&member.after, &self.rules), months);
            wanted = (provisions - member.after.items.count(silver)).max(0);
        }
        for other in self.plan.at(member.spot).filter(|other| other.who != member.who) {
            let gives = other.orders.iter().any(|order| matches!(order, Order::Give(..)));
            let spare = other.before.items.count(silver).min(other.after.items.count(silver));
            // What a sharer has, the unit has drawn on already.
            let owed = if other.shares(member.studies()) { 0 } else { short.min(spare) };
            let packed = if other.path.is_empty() { wanted.min(spare - owed) } else { 0 };
            if owed + packed > 0 && !gives {
                let from = other.who.target();
                let amount = owed + packed;
                lines.push(format!("TAKE FROM {from} {amount} SILV{FUNDING}"));
                short -= owed;
                wanted -= packed;
            }
        }
        let claimed = short.min(self.plan.unclaimed);
        lines.extend((claimed > 0).then(|| format!("CLAIM {claimed}{FUNDING}")));
        lines
    }
}
