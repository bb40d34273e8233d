//! Advice on raising soldiers, and on leaving no more behind than a town needs.

use super::{Advice, RESERVE};
use crate::atlantis::client::{Member, Route, TurnPlanner, times};
use crate::atlantis::game::Flag;
use crate::atlantis::orders::{Gait, Order};
use crate::atlantis::rules::ItemId;

const FIRST_COMPANY: i64 = 85;
const COMPANY: i64 = 200;
/// No more are raised while so many hold no town, beside one for each two towns that are held.
const IN_THE_FIELD: usize = 2;
const SMALLEST_COMPANY: i64 = 25;
const SMALLEST_SQUAD: i64 = 3;
const SMALLEST_DRAFT: i64 = 10;
const SMALLEST_WATCH: i64 = 10;

impl TurnPlanner {
    /// The soldiers that can be hired, trained and kept here: how many, of what, and their cost.
    fn levy_within_means(&self, member: &Member, most: i64) -> Option<(i64, ItemId, i64)> {
        let rules = &*self.rules;
        let (race, for_sale, price) = self.peasants(member)?;
        let buys = |it: &Member| it.orders.iter().any(|order| matches!(order, Order::Buy(..)));
        let each = price + rules[rules.known.combat].cost;
        let men =
            (self.spare(member) / (each + RESERVE * rules.upkeep(race))).min(for_sale).min(most);
        (!self.plan.at(member.spot).any(buys)).then(|| (men, race, men * each))
    }

    pub(super) fn first_company(&self, member: &Member) -> Option<Advice> {
        let has_one =
            self.plan.members.iter().any(|it| self.is_learning(it, self.rules.known.combat));
        self.raise_company(member).filter(|_| !has_one)
    }

    pub(super) fn raise_company(&self, member: &Member) -> Option<Advice> {
        let rules = &*self.rules;
        let combat = self.rules.known.combat;
        let soldiers = self.plan.members.iter().filter(|it| self.is_learning(it, combat));
        let count = soldiers.clone().count();
        let held = soldiers.filter(|it| self.holds_town(it)).count();
        let (men, race, cost) =
            self.levy_within_means(member, if count == 0 { FIRST_COMPANY } else { COMPANY })?;
        // With no soldiers left, even a few are a way back.
        let least = if count == 0 { SMALLEST_SQUAD } else { SMALLEST_COMPANY };
        if men < least || count - held >= IN_THE_FIELD + held / 2 {
            return None;
        }
        let why = match count {
            0 => "Soldiers are your income: a month's training lets them tax, and take towns.",
            _ => "Silver in a purse wins nothing, and each town that you hold needs a guard.",
        };
        let plural = &rules[race].plural;
        let place = self.chart.name(member.spot);
        let text = format!("Recruit {men} {plural} in {place} and train them, for ${cost}. {why}");
        let lines = self.enlistment(member, &self.company_name()?, (race, men), Some(combat));
        Some(Advice::hiring("company", member, text, lines))
    }

    fn company_name(&self) -> Option<String> {
        let mut names = (1..).map(|number| format!("Company {number}"));
        names.find(|name| self.plan.members.iter().all(|it| it.after.name != *name))
    }

    pub(super) fn reinforce(&self, member: &Member) -> Option<Advice> {
        let rules = &*self.rules;
        let combat = &self.rules[self.rules.known.combat];
        let (men, race, _) = self.levy_within_means(member, COMPANY)?;
        // The veterans pay for the lesson too.
        let fees = times(member.after.men(rules), combat.cost);
        let men = men.min((self.spare(member) - fees) / (self.peasants(member)?.2 + combat.cost));
        let text = format!(
            "No town in sight is weak enough for {}. Add {men} {} to it, and train them all: \
             one large company takes towns that two small ones cannot.",
            member.label(),
            rules[race].plural
        );
        let lines = [format!("BUY {men} {}", rules[race].abbr), format!("STUDY {}", combat.abbr)];
        (men >= SMALLEST_DRAFT).then(|| Advice::new("reinforce", member, text, &lines))
    }

    /// To the nearest town of ours, unless it is in one.
    pub(super) fn way_to_silver(&self, member: &Member) -> Option<Route> {
        let is_ours = |spot| self.plan.at(spot).any(|it| self.holds_town(it));
        self.nearest(member, Gait::Move, false, is_ours).filter(|_| !is_ours(member.spot))
    }

    /// Those whom a town does not need for its taxes can take another.
    pub(super) fn free_the_spare(&self, member: &Member) -> Option<Advice> {
        let rules = &*self.rules;
        let region = self.region_of(member);
        let needed = region.people.as_ref()?.tax / rules.settings.economy.tax_income.max(1) + 1;
        let men = member.after.items.iter().filter(|&(item, _)| rules[item].race.is_some());
        let (race, most) = men.max_by_key(|&(_, count)| count)?;
        let spare = (member.after.men(rules) - needed.max(SMALLEST_WATCH)).min(most);
        let is_settled = member.before.is(Flag::Guard) && self.holds_town(member);
        let text = format!(
            "{} has more men than it needs to tax and hold {}. Split off {spare} as a new \
             company, to take another town.",
            member.label(),
            region.town.as_ref()?.name
        );
        let lines = vec![
            format!("NAME UNIT \"{}\"", self.company_name()?),
            format!("TAKE FROM {} {spare} {}", member.who.target(), rules[race].abbr),
        ];
        (is_settled && spare >= SMALLEST_COMPANY)
            .then(|| Advice::hiring("split", member, text, lines))
    }
}
