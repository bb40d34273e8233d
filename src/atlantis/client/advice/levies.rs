//! Advice on raising soldiers, and on leaving no more behind than a town needs.

use super::{Advice, RESERVE};
use crate::atlantis::client::odds::strength;
use crate::atlantis::client::{Member, TurnPlanner, times};
use crate::atlantis::orders::{Amount, Order};
use crate::atlantis::rules::ItemId;

const FIRST_COMPANY: i64 = 85;
const COMPANY: i64 = 200;
/// With so many men in the field, a town raises only those who can tax it.
const ARMY: i64 = 300;
/// A part of a company gets a little less than its share of the arms.
const MARGIN: f64 = 0.9;
const SMALLEST_COMPANY: i64 = 25;
const SMALLEST_SQUAD: i64 = 3;
const SMALLEST_DRAFT: i64 = 10;
const SMALLEST_WATCH: i64 = 15;

impl TurnPlanner {
    /// The local race, how many are left after what our units buy, and the price of one.
    pub(super) fn for_hire(&self, member: &Member) -> Option<(ItemId, i64, i64)> {
        let (race, for_sale, price) = self.peasants(member)?;
        let orders = self.plan.at(member.spot).flat_map(|it| &it.orders);
        let bought = orders.map(|order| match *order {
            Order::Buy(Amount::Exactly(count), item) if item.is_none_or(|it| it == race) => count,
            _ => 0,
        });
        Some((race, bought.fold(for_sale, i64::saturating_sub).max(0), price))
    }

    /// The soldiers that can be hired, trained and kept here once `fees` are paid: how many, of
    /// what, and their cost.
    fn levy_within_means(
        &self,
        member: &Member,
        most: i64,
        fees: i64,
    ) -> Option<(i64, ItemId, i64)> {
        let rules = &*self.rules;
        let (race, for_sale, price) = self.for_hire(member)?;
        let each = price + rules[rules.known.combat].cost;
        // Where we tax, the taxes will soon keep them.
        let months = if self.plan.at(member.spot).any(Member::taxes) { 1 } else { RESERVE };
        let men = (self.spare(member) - fees) / (each + months * rules.upkeep(race));
        let men = men.min(for_sale).min(most);
        Some((men, race, times(men, each)))
    }

    pub(super) fn has_soldiers(&self) -> bool {
        self.plan.members.iter().any(|it| self.is_soldiery(it))
    }

    pub(super) fn is_soldiery(&self, member: &Member) -> bool {
        self.is_learning(member, self.rules.known.combat) && !member.after.is_mage(&self.rules)
    }

    fn men_in_the_field(&self) -> i64 {
        let field =
            self.plan.members.iter().filter(|it| self.is_soldiery(it) && !self.holds_town(it));
        field.map(|it| it.after.men(&self.rules)).fold(0, i64::saturating_add)
    }

    pub(super) fn first_company(&self, member: &Member) -> Option<Advice> {
        let why = "Soldiers are your income: a month's training lets them tax, and take towns.";
        // With no soldiers left, even a few are a way back.
        self.company(member, SMALLEST_SQUAD..=FIRST_COMPANY, why).filter(|_| !self.has_soldiers())
    }

    /// For the army, or else for as much of a town's tax as goes uncollected.
    pub(super) fn raise_company(&self, member: &Member) -> Option<Advice> {
        let is_home = self.holds_town(member) || member.after.is_mage(&self.rules);
        if !is_home || self.plan.at(member.spot).any(|it| self.is_soldiery(it) && it.studies()) {
            return None;
        }
        let lacking = if self.holds_town(member) { self.taxers_lacking(member) } else { 0 };
        let for_the_army = (ARMY - self.men_in_the_field()).max(0);
        let (least, why) = match lacking >= SMALLEST_DRAFT {
            true => (
                SMALLEST_DRAFT,
                "It has more tax than you collect, and a taxer soon repays his price.",
            ),
            false => (
                SMALLEST_COMPANY,
                "Silver in a purse wins nothing. Once trained, they can join the army.",
            ),
        };
        self.company(member, least..=COMPANY.min(lacking.max(0) + for_the_army), why)
    }

    fn company(
        &self,
        member: &Member,
        size: std::ops::RangeInclusive<i64>,
        why: &str,
    ) -> Option<Advice> {
        let rules = &*self.rules;
        let (men, race, cost) = self.levy_within_means(member, *size.end(), 0)?;
        let plural = &rules[race].plural;
        let place = self.chart.name(member.spot);
        let text = format!("Recruit {men} {plural} in {place} and train them, for ${cost}. {why}");
        let combat = Some(rules.known.combat);
        let lines = self.enlistment(member, &self.company_name()?, (race, men), combat);
        size.contains(&men).then(|| Advice::hiring("company", member, text, lines))
    }

    fn company_name(&self) -> Option<String> {
        let mut names = (1..).map(|number| format!("Company {number}"));
        names.find(|name| self.plan.members.iter().all(|it| it.after.name != *name))
    }

    /// How many men a company can take on and train with, as "20 orcs", and the orders for that.
    fn draft(&self, member: &Member, most: i64) -> Option<(String, [String; 2])> {
        let rules = &*self.rules;
        let combat = &rules[rules.known.combat];
        // The veterans pay for the lesson too.
        let fees = times(member.after.men(rules), combat.cost);
        let (men, race, _) = self.levy_within_means(member, most, fees)?;
        if men < SMALLEST_DRAFT || member.after.is_leader(rules) {
            return None;
        }
        let mut grown = member.after.clone();
        grown.recruit(race, men, rules);
        grown.can_study(rules.known.combat, rules).ok()?;
        let lines = [format!("BUY {men} {}", rules[race].abbr), format!("STUDY {}", combat.abbr)];
        Some((format!("{men} {}", rules[race].plural), lines))
    }

    pub(super) fn reinforce(&self, member: &Member) -> Option<Advice> {
        let (men, lines) = self.draft(member, COMPANY).filter(|_| self.knows_a_prize(member))?;
        let text = format!(
            "No town in sight is weak enough for {}. Add {men} to it, and train them all.",
            member.label()
        );
        Some(Advice::new("reinforce", member, text, &lines))
    }

    /// The men who would collect all of a region's tax.
    fn taxers_needed(&self, member: &Member) -> i64 {
        let tax = self.region_of(member).people.as_ref().map_or(0, |people| people.tax);
        (tax / self.rules.settings.economy.tax_income.max(1) + 1).max(SMALLEST_WATCH)
    }

    pub(super) fn taxers_lacking(&self, garrison: &Member) -> i64 {
        self.taxers_needed(garrison) - garrison.after.men(&self.rules)
    }

    /// For men whose first lesson went unpaid.
    pub(super) fn train(&self, member: &Member) -> Option<Advice> {
        let rules = &*self.rules;
        let combat = &rules[rules.known.combat];
        let men = member.after.men(rules);
        let is_raw = member.after.level(rules.known.combat, rules) == 0
            && (member.after.skills.is_empty() || self.is_soldiery(member))
            && self.bar_to_study(member, rules.known.combat).is_none();
        let is_due = is_raw && men >= SMALLEST_DRAFT && member.month.is_none();
        let text =
            format!("{} can neither tax nor guard until it has studied combat.", member.label());
        (is_due && times(men, combat.cost) <= self.means(member))
            .then(|| Advice::new("train", member, text, &[format!("STUDY {}", combat.abbr)]))
    }

    /// Those whom a town does not need for its taxes, or else all but a watch if that wins a town.
    fn spare_men(&self, member: &Member) -> i64 {
        let men = member.after.men(&self.rules);
        let most = men - SMALLEST_WATCH.max(men / 5);
        let force = strength(&member.after, &self.rules) * most as f64 / men.max(1) as f64 * MARGIN;
        match self.in_the_field().count() < 2 && self.way_to_prize(member, force).is_some() {
            true => most,
            false => men - self.taxers_needed(member),
        }
    }

    pub(super) fn free_the_spare(&self, member: &Member) -> Option<Advice> {
        let rules = &*self.rules;
        if !self.has_settled(member) || member.month.is_some() {
            return None;
        }
        let spare = self.spare_men(member);
        let is_split =
            self.plan.at(member.spot).any(|it| it.who.alias.is_some() && self.is_company(it));
        let is_joined = member.after.men(rules) > member.before.men(rules);
        if spare < SMALLEST_COMPANY || is_split || is_joined {
            return None;
        }
        // The company takes its share of the men and of their arms.
        let men = member.after.men(rules);
        let is_gear = |item: ItemId| rules[item].race.is_some() || self.is_arms(item);
        let shares = member.before.items.iter().filter(|&(item, _)| is_gear(item));
        let shares =
            shares.map(|(item, held)| (item, times(held, spare) / men)).filter(|it| it.1 > 0);
        let from = member.who.target();
        let mut lines = vec![format!("NAME UNIT \"{}\"", self.company_name()?), "AUTOTAX 1".into()];
        lines.extend(
            shares.map(|(item, count)| format!("TAKE FROM {from} {count} {}", rules[item].abbr)),
        );
        let text = format!(
            "{} has more men than it needs to hold {}. Split off about {spare} as a new company, \
             to take another town.",
            member.label(),
            self.chart.name(member.spot)
        );
        Some(Advice::hiring("split", member, text, lines))
    }
}
