//! What a newcomer might do next, and why. It follows from how the faction stands, so it goes on
//! making sense when the player has done something else.

mod army;
mod forts;
mod levies;
mod magic;
mod savings;
mod scouts;
mod ships;
#[cfg(test)]
mod tests;
mod trades;
mod war;

use std::cmp::Reverse;

use super::ledger::{times, upkeep};
use super::{Member, Route, Spot, TurnPlanner, UnitOrders, UnitRef};
use crate::atlantis::game::Unit;
use crate::atlantis::orders::{Gait, Month, Order};
use crate::atlantis::rules::SkillId;
use scouts::SCOUT;

/// The turns of a first game in which advice is given unasked, and its lessons are taught.
pub const TAUGHT_TURNS: i64 = 12;
/// The turns in which the first company has to live on the purse.
const OPENING_TURNS: i64 = 3;
/// From this turn, unspent faction points are pointed out.
const POINTS_TURN: i64 = 5;
/// The months of upkeep that advice leaves unspent.
const RESERVE: i64 = 3;
/// The unclaimed silver that it leaves in any case, to feed those who are far from any tax.
const PURSE: i64 = 800;

pub struct Advice {
    /// With the unit, what tells it from other advice.
    pub topic: &'static str,
    pub text: String,
    pub unit_orders: UnitOrders,
}

impl Advice {
    fn new(topic: &'static str, member: &Member, text: String, lines: &[impl AsRef<str>]) -> Self {
        Self {
            topic,
            text,
            unit_orders: UnitOrders::new(member.who, lines.iter().map(AsRef::as_ref)),
        }
    }

    /// What to pass over from now on. Orders that turn out not to help must not come round for
    /// ever, but one unit can hire several others.
    pub fn settled(&self, is_taken: bool) -> Option<(&'static str, UnitRef)> {
        (!is_taken || !self.unit_orders.recruits).then_some((self.topic, self.unit_orders.who))
    }

    fn walking(topic: &'static str, member: &Member, text: String, route: &Route) -> Self {
        Self::new(topic, member, text, &[route.order(Gait::Move)])
    }

    fn hiring(topic: &'static str, member: &Member, text: String, lines: Vec<String>) -> Self {
        Self { topic, text, unit_orders: UnitOrders::forming(member.who, lines) }
    }
}

type Counsel = fn(&TurnPlanner, &Member) -> Option<Advice>;

/// The most pressing first.
const COUNSELS: &[Counsel] = &[
    TurnPlanner::leave_nexus,
    TurnPlanner::spend_points,
    TurnPlanner::take_town,
    TurnPlanner::levy,
    TurnPlanner::stop_taxing,
    TurnPlanner::earn_keep,
    TurnPlanner::deliver_arms,
    TurnPlanner::free_the_spare,
    TurnPlanner::merge,
    TurnPlanner::campaign,
    TurnPlanner::first_company,
    TurnPlanner::hire_scout,
    TurnPlanner::explore,
    TurnPlanner::use_magic,
    TurnPlanner::house_the_mage,
    TurnPlanner::hire_smiths,
    TurnPlanner::forge,
    TurnPlanner::hire_farmers,
    TurnPlanner::harvest,
    TurnPlanner::sell,
    TurnPlanner::hire_masons,
    TurnPlanner::build_fort,
    TurnPlanner::hire_shipwrights,
    TurnPlanner::build_ship,
    TurnPlanner::hire_sailors,
    TurnPlanner::make_room,
    TurnPlanner::man_the_walls,
    TurnPlanner::learn_magic,
    TurnPlanner::board,
    TurnPlanner::voyage,
    TurnPlanner::put_to_work,
    TurnPlanner::train,
    TurnPlanner::raise_company,
    TurnPlanner::buy_arms,
];

impl TurnPlanner {
    /// The first suggestion that has not been `declined`.
    pub fn advice(&self, declined: &[(&'static str, UnitRef)]) -> Option<Advice> {
        // A company that has just been split off can march at once.
        let is_ready =
            |member: &&Member| member.who.alias.is_none() || self.is_waiting_company(member);
        let mut members: Vec<_> = self.plan.members.iter().filter(is_ready).collect();
        // Small companies go where the large one does, so it has to decide first.
        members.sort_by_cached_key(|member| Reverse(member.before.men(&self.rules)));
        let all =
            COUNSELS.iter().flat_map(|counsel| members.iter().filter_map(|it| counsel(self, it)));
        all.into_iter().find(|advice| {
            let is_same =
                |who: UnitRef| who == advice.unit_orders.who || advice.unit_orders.recruits;
            !declined.iter().any(|&(topic, who)| topic == advice.topic && is_same(who))
        })
    }

    fn spend_points(&self, member: &Member) -> Option<Advice> {
        let total = self.rules.settings.factions.faction_points;
        let spare = total - self.report.points.iter().map(|score| score.points).sum::<i64>();
        let mut orders = self.plan.members.iter().flat_map(|member| &member.orders);
        let is_due =
            spare > 0 && self.turn() >= POINTS_TURN && self.plan.members[0].who == member.who;
        let (area, split) = match self.rules.settings.factions.martial_points {
            true => ("Martial", format!("MARTIAL {}", total - 1)),
            false => ("War", format!("WAR {} TRADE 1", total - 2)),
        };
        let text = format!(
            "You have {spare} faction points unspent. Put them into {area}, which sets how many \
             regions you may tax. They can be split anew in any month."
        );
        (is_due && !orders.any(|order| matches!(order, Order::Faction(_))))
            .then(|| Advice::new("points", member, text, &[format!("FACTION {split} MAGIC 1")]))
    }

    /// What can be spent here and still leave the upkeep that taxes do not meet, provisions for
    /// the companies that will march from here, and the price of the lessons to come.
    fn spare(&self, member: &Member) -> i64 {
        if self.is_contested(member) {
            return 0;
        }
        let unclaimed = self.plan.unclaimed - self.plan.drawn;
        let drain = (self.plan.upkeep - self.plan.income).max(0);
        let purse = drain.saturating_mul(RESERVE - 1).max(PURSE).min(unclaimed);
        let kept = (purse + self.savings()).min(unclaimed);
        let here = self.in_the_field().filter(|it| it.spot == member.spot);
        let provisions = here.map(|it| {
            let months = RESERVE - 1 + it.path.len() as i64;
            times(upkeep(&it.after, &self.rules), months)
        });
        let drawn_on = if self.turn() <= OPENING_TURNS { kept } else { 0 };
        let unmet = (provisions.fold(0, i64::saturating_add) - drawn_on).max(0);
        (self.means(member) - self.plan.drawn - kept).saturating_sub(unmet)
    }

    /// What a unit could take with it this month, or claim on the way.
    fn provisions(&self, member: &Member) -> i64 {
        let silver = |unit: &Unit| unit.items.count(self.rules.known.silver);
        let others = self.plan.at(member.spot).filter(|it| it.who != member.who);
        let lent = others.filter(|it| it.path.is_empty());
        let lent = lent.map(|it| silver(&it.before).min(silver(&it.after)));
        // It gives up its wages by leaving, and this month's upkeep has been taken off already.
        let own = silver(&member.after) + upkeep(&member.after, &self.rules) - member.wages;
        lent.fold(own + self.plan.unclaimed - self.plan.drawn, i64::saturating_add)
    }

    /// On foot and through known land, to the nearest other hex that `is_wanted`.
    fn way_to(&self, member: &Member, is_wanted: impl Fn(Spot) -> bool) -> Option<Route> {
        self.nearest(member, Gait::Move, false, is_wanted)
    }

    /// The name of the place where a route ends.
    fn goal(&self, route: &Route) -> String {
        route.path.last().map(|&end| self.chart.name(end)).unwrap_or_default()
    }

    fn is_learning(&self, member: &Member, wanted: SkillId) -> bool {
        member.after.days(wanted) > 0
            || matches!(member.month, Some(Month::Study { skill, .. }) if skill == wanted)
    }

    /// For one who is about to starve, or who has nothing to set out with.
    fn earn_keep(&self, member: &Member) -> Option<Advice> {
        let is_waiting = member.after.name == SCOUT && member.month.is_none();
        let upkeep = upkeep(&member.after, &self.rules);
        let is_poor = self.means(member) < 2 * upkeep;
        let is_hungry =
            member.unfed > 0 && member.month.as_ref().is_some_and(|it| *it != Month::Work);
        let text = format!(
            "{} has too little silver to go on, and unpaid men starve. Let it work this month: \
             a wage is a little more than a man's upkeep.",
            member.label()
        );
        ((is_waiting && is_poor || is_hungry) && self.region_of(member).most_wages >= upkeep)
            .then(|| Advice::new("keep", member, text, &["WORK"]))
    }

    /// Those whose task is done, or has to wait.
    fn put_to_work(&self, member: &Member) -> Option<Advice> {
        let rules = &*self.rules;
        let unit = &member.after;
        let is_scout = unit.name == SCOUT && member.who.alias.is_none();
        let is_tradesman = !unit.skills.is_empty()
            && !self.is_soldiery(member)
            && !unit.is_mage(rules)
            && unit.men(rules) > 0;
        if !(is_tradesman || is_scout)
            || member.month.is_some()
            || self.region_of(member).most_wages == 0
        {
            return None;
        }
        let label = member.label();
        if unit.sailors(rules) > 0 || self.is_smith(member) || is_scout {
            let text = format!("{label} has to wait. Let it work for wages this month.");
            return Some(Advice::new("work", member, text, &["WORK"]));
        }
        let text = format!(
            "{label} has done its building. Let it make room, and work for wages each month."
        );
        let lines: &[_] = if member.inside.is_some() { &["LEAVE", "@WORK"] } else { &["@WORK"] };
        Some(Advice::new("work", member, text, lines))
    }

    fn make_room(&self, member: &Member) -> Option<Advice> {
        self.put_to_work(member)
            .filter(|_| member.inside.is_some() && member.after.sailors(&self.rules) == 0)
    }
}
