//! What a newcomer might do next, and why. It follows from how the faction stands, so it goes on
//! making sense when the player has done something else.

mod levies;
mod magic;
#[cfg(test)]
mod tests;
mod war;

use super::ledger::{times, upkeep};
use super::{Member, Route, TurnPlanner, UnitOrders, UnitRef};
use crate::atlantis::game::Unit;
use crate::atlantis::orders::{Gait, Month, Order};
use crate::atlantis::rules::SkillId;
use crate::atlantis::rules::words::Word;

const SCOUTS: usize = 2;
const SCOUT: &str = "Scout";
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

    fn hiring(topic: &'static str, member: &Member, text: String, lines: Vec<String>) -> Self {
        Self { topic, text, unit_orders: UnitOrders::forming(member.who, lines) }
    }
}

type Counsel = fn(&TurnPlanner, &Member) -> Option<Advice>;

impl TurnPlanner {
    /// The first suggestion that has not been `declined`.
    pub fn advice(&self, declined: &[(&'static str, UnitRef)]) -> Option<Advice> {
        let counsels: [Counsel; 15] = [
            Self::leave_nexus,
            Self::spend_points,
            Self::take_town,
            Self::levy,
            Self::earn_keep,
            Self::free_the_spare,
            Self::campaign,
            Self::first_company,
            Self::hire_scout,
            Self::explore,
            Self::use_magic,
            Self::learn_magic,
            Self::hire_masons,
            Self::build_tower,
            Self::raise_company,
        ];
        // A company that has just been split off can march at once.
        let is_ready =
            |member: &&Member| member.who.alias.is_none() || self.is_waiting_company(member);
        let members = self.plan.members.iter().filter(is_ready);
        let all =
            counsels.iter().flat_map(|counsel| members.clone().filter_map(|it| counsel(self, it)));
        all.into_iter().find(|advice| {
            let is_same =
                |who: UnitRef| who == advice.unit_orders.who || advice.unit_orders.recruits;
            !declined.iter().any(|&(topic, who)| topic == advice.topic && is_same(who))
        })
    }

    fn leave_nexus(&self, member: &Member) -> Option<Advice> {
        let exits = &self.region_of(member).exits;
        let worth = |name: &str| self.rules.terrains.find(name).map(|it| self.rules[it].economy);
        // Factions that start together should not all be sent the same way.
        let turned = exits.iter().cycle().skip(self.report.faction.number as usize % 6);
        let exit = turned.take(exits.len()).max_by_key(|exit| worth(&exit.place.terrain))?;
        let city = &exit.town.as_ref()?.name;
        let land = &exit.place.terrain;
        let text = format!(
            "Your leader is in the Nexus, whose six exits lead one way, each to a safe city. \
             Go to {city}: no other stands on richer land than its {land}."
        );
        let go = format!("MOVE {}", exit.direction.word());
        let lines = ["NAME UNIT \"Archmage\"", &go];
        (self.chart.is_nexus(member.spot) && member.month.is_none()).then(|| {
            Advice::new("nexus", member, text, &lines[usize::from(member.after.name != "Unit")..])
        })
    }

    fn spend_points(&self, member: &Member) -> Option<Advice> {
        let total = self.rules.settings.factions.faction_points;
        let spare = total - self.report.points.iter().map(|score| score.points).sum::<i64>();
        let mut orders = self.plan.members.iter().flat_map(|member| &member.orders);
        let is_due = spare > 0 && self.turn() > 4 && self.plan.members[0].who == member.who;
        (is_due && !orders.any(|order| matches!(order, Order::Faction(_)))).then(|| {
            let text = format!(
                "You have {spare} faction points unspent. Put them into War, which sets how many \
                 regions you may tax. They can be split anew in any month."
            );
            Advice::new(
                "points",
                member,
                text,
                &[&format!("FACTION WAR {} TRADE 1 MAGIC 1", total - 2)],
            )
        })
    }

    /// What can be spent here and still leave the upkeep that taxes do not meet, and provisions
    /// for the companies that will march from here.
    fn spare(&self, member: &Member) -> i64 {
        let drain = (self.plan.upkeep - self.plan.income).max(0);
        let kept = drain.saturating_mul(RESERVE).max(PURSE).min(self.plan.unclaimed);
        let in_field =
            self.plan.at(member.spot).filter(|it| self.is_company(it) && !self.holds_town(it));
        let provisions = in_field.map(|it| times(upkeep(&it.after, &self.rules), RESERVE));
        self.means(member) - kept.max(provisions.fold(0, i64::saturating_add))
    }

    /// What a unit could take with it this month, or claim on the way.
    fn provisions(&self, member: &Member) -> i64 {
        let silver = |unit: &Unit| unit.items.count(self.rules.known.silver);
        let others = self.plan.at(member.spot).filter(|it| it.who != member.who);
        let lent = others.filter(|it| it.path.is_empty());
        let lent = lent.map(|it| silver(&it.before).min(silver(&it.after)));
        lent.fold(silver(&member.after) + self.plan.unclaimed, i64::saturating_add)
    }

    fn is_learning(&self, member: &Member, wanted: SkillId) -> bool {
        member.after.days(wanted) > 0
            || matches!(member.month, Some(Month::Study { skill, .. }) if skill == wanted)
    }

    /// For one who is about to starve, or who has nothing to set out with.
    fn earn_keep(&self, member: &Member) -> Option<Advice> {
        let is_waiting = member.after.name == SCOUT && member.month.is_none();
        let upkeep = upkeep(&member.after, &self.rules);
        let is_poor = self.means(member) < RESERVE * upkeep;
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

    fn way_to_the_unknown(&self, member: &Member) -> Option<Route> {
        let is_new = |spot| {
            self.chart.region(spot).is_none()
                && !self.plan.members.iter().any(|it| it.destination() == spot)
        };
        self.nearest(member, Gait::Move, false, is_new)
    }

    fn hire_scout(&self, member: &Member) -> Option<Advice> {
        let (race, _, price) = self.peasants(member)?;
        let scouts = self.plan.members.iter().filter(|it| it.after.name == SCOUT).count();
        if scouts >= SCOUTS || self.spare(member) < 5 * price {
            return None;
        }
        let mut lines = self.enlistment(member, SCOUT, (race, 1), None);
        lines.extend(["AVOID 1".into(), self.way_to_the_unknown(member)?.order(Gait::Move)]);
        let text = match scouts {
            0 => format!(
                "Hire one man as a scout, for ${price}. You see only where you have a unit, and you need to find towns."
            ),
            _ => format!("Hire a second scout, for ${price}, to look another way."),
        };
        Some(Advice::hiring("scout", member, text, lines))
    }

    fn explore(&self, member: &Member) -> Option<Advice> {
        let is_waiting = member.after.name == SCOUT && member.month.is_none();
        let route = is_waiting.then(|| self.way_to_the_unknown(member))??;
        let label = member.label();
        let place = self.chart.name(*route.path.last()?);
        let text = format!("Send {label} on to {place}, to see what lies beyond it.");
        Some(Advice::new("explore", member, text, &[&route.order(Gait::Move)]))
    }
}
