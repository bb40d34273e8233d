//! Follows the faction's silver and goods through a month, as if nobody else did anything.

use super::{Chart, Member, Projection};
use crate::atlantis::game::{Attitude, FactionId, Flag, Stock, Unit};
use crate::atlantis::orders::{Amount, Gift, Month, Order, Target};
use crate::atlantis::report::{Offer, RegionReport, Report, Seen};
use crate::atlantis::rules::{Class, ItemId, Rules, Spell};

pub fn reckon(plan: &mut Projection, report: &Report, chart: &Chart, rules: &Rules) {
    let mut books = Books { rules, unclaimed: plan.unclaimed, income: 0 };
    for here in plan.members.chunk_by_mut(|one, other| one.spot == other.spot) {
        if let Some(region) = chart.region(here[0].spot) {
            books.region(here, region, barring_guard(report, region).is_some());
        }
    }
    books.remit(&mut plan.members);
    plan.unclaimed = books.unclaimed;
    plan.income = books.income;
    plan.upkeep = books.feed(&mut plan.members);
    plan.drawn = plan.unclaimed - books.unclaimed;
}

/// Another faction's guard who would stop our taxes. What we have declared stands in for what
/// they have, which no report tells, and so does having taxed beside them last month.
pub fn barring_guard<'a>(report: &Report, region: &'a RegionReport) -> Option<&'a Seen> {
    let is_friend = |seen: &Seen| {
        let mut friends = report.attitudes.iter().filter(|it| it.attitude >= Attitude::Friendly);
        friends.any(|it| Some(&it.faction) == seen.unit.faction.as_ref())
    };
    let is_bar = |it: &&Seen| !it.is_own && it.unit.flags.contains(&Flag::Guard) && !is_friend(it);
    let guard = region.all_units().find(is_bar)?;
    let is_militia =
        guard.unit.faction.as_ref().is_some_and(|it| !FactionId(it.number).is_player());
    let there = format!(" in taxes in {}", region.place);
    let has_taxed = report.events.iter().any(|event| event.text.contains(&there));
    (is_militia || !has_taxed).then_some(guard)
}

/// Town guards who got away from a battle go back on guard, which puts everyone else off it.
pub fn militia(region: &RegionReport) -> Option<&Seen> {
    let is_militia = |seen: &&Seen| {
        seen.unit.faction.as_ref().is_some_and(|it| it.number == FactionId::GUARDS.0)
    };
    region.all_units().find(is_militia)
}

pub fn upkeep(unit: &Unit, rules: &Rules) -> i64 {
    unit.upkeep(rules).min(Stock::MOST)
}

pub fn times(count: i64, each: i64) -> i64 {
    count.saturating_mul(each).min(Stock::MOST)
}

struct Books<'a> {
    rules: &'a Rules,
    unclaimed: i64,
    income: i64,
}

impl Books<'_> {
    fn region(&mut self, here: &mut [Member], region: &RegionReport, is_barred: bool) {
        let orders = here.iter().enumerate().flat_map(|(index, member)| {
            member.orders.iter().map(move |order| (index, order.clone()))
        });
        let mut orders: Vec<_> = orders.collect();
        let attacks = here.iter().any(Member::attacks);
        orders.sort_by_key(|(_, order)| stage(order));
        let (early, late) = orders.split_at(orders.partition_point(|it| stage(&it.1) < AFTER_TAX));
        early.iter().for_each(|(index, order)| self.obey(here, *index, order, region));
        let mut tax = region.people.as_ref().map_or(0, |people| people.tax);
        for member in here.iter_mut().filter(|it| it.taxes() && (attacks || !is_barred)) {
            let asked =
                times(member.after.taxers(self.rules), self.rules.settings.economy.tax_income);
            self.earn(member, asked, &mut tax);
        }
        late.iter().for_each(|(index, order)| self.obey(here, *index, order, region));

        for index in 0..here.len() {
            if let Some(Month::Study { skill, .. }) = here[index].month {
                let fee = times(here[index].after.men(self.rules), self.rules[skill].cost);
                self.pay(here, index, fee);
            }
        }
        let mut wages = region.most_wages;
        let mut applause = region.entertainment;
        for member in here {
            let rules = self.rules;
            let men = member.after.men(self.rules);
            let before = self.income;
            match member.month {
                None if member.taxes() && rules.settings.factions.tax_pillage_month_long => {}
                None | Some(Month::Work) => {
                    self.earn(member, times(men, region.wage_tenths) / 10, &mut wages);
                }
                Some(Month::Entertain) => {
                    let level = member.after.entertainment(rules);
                    let asked = times(men, level * rules.settings.economy.entertain_income);
                    self.earn(member, asked, &mut applause);
                }
                _ => {}
            }
            member.wages = self.income - before;
        }
    }

    fn obey(&mut self, here: &mut [Member], index: usize, order: &Order, region: &RegionReport) {
        let rules = self.rules;
        let silver = self.rules.known.silver;
        let other = |target: Target| here.iter().position(|it| it.who.target() == target);
        match *order {
            Order::Claim(amount) => {
                let amount = amount.min(self.unclaimed);
                self.unclaimed -= amount;
                here[index].after.items.add(silver, amount);
            }
            Order::Give(to, gift) => self.hand(other(to), index, here, gift),
            Order::Sacrifice(count, item) => drop(here[index].after.items.take(item, count)),
            Order::Take(from, gift) => {
                other(from).into_iter().for_each(|from| self.hand(Some(index), from, here, gift));
            }
            Order::Cast(spell, _) if rules[spell].cast == Some(Spell::Earn) => {
                let level = here[index].after.level(spell, rules);
                let earned = rules[spell].earnings(level, region.wage_tenths, region.entertainment);
                let mut purse = if region.people.is_some() { earned } else { 0 };
                self.earn(&mut here[index], earned, &mut purse);
            }
            Order::Sell(amount, item) => {
                let Some(offer) = self.offer(&region.wanted, Some(item)) else { return };
                let items = &mut here[index].after.items;
                let asked = amount.of(items.count(item)).min(offer.1.amount.unwrap_or(i64::MAX));
                let mut price = times(items.take(item, asked), offer.1.price);
                self.earn(&mut here[index], price, &mut price);
            }
            Order::Buy(amount, item) => {
                let Some((item, offer)) = self.offer(&region.for_sale, item) else { return };
                let asked = match amount {
                    Amount::Exactly(count) => count,
                    Amount::All { .. } => {
                        here[index].after.items.count(silver) / offer.price.max(1)
                    }
                };
                let count = asked.min(offer.amount.unwrap_or(i64::MAX));
                self.pay(here, index, times(count, offer.price));
                self.receive(&mut here[index].after, item, count, &Unit::default());
            }
            Order::Withdraw(count, item) => {
                let Some(price) = rules.withdrawal_price(item) else { return };
                let count = count.min(self.unclaimed / price);
                self.unclaimed -= count * price;
                here[index].after.items.add(item, count);
            }
            _ => {}
        }
    }

    /// With no `item`, the local race.
    fn offer<'a>(&self, market: &'a [Offer], item: Option<ItemId>) -> Option<(ItemId, &'a Offer)> {
        let rules = self.rules;
        let is_peasant = |it: ItemId| rules[it].race.is_some() && it != rules.known.leader;
        let mut offers = market.iter().filter_map(|it| Some((rules.item(&it.label.abbr)?, it)));
        offers.find(|&(offered, _)| item.map_or(is_peasant(offered), |item| item == offered))
    }

    fn hand(&self, to: Option<usize>, from: usize, here: &mut [Member], gift: Gift) {
        let rules = self.rules;
        let takes_men = rules.settings.factions.all_items_means_all;
        let giver = here[from].after.clone();
        for (item, held) in giver.items.iter() {
            let count = match gift {
                Gift::Item(amount, given) if given == item => amount.of(held),
                Gift::All(Some(class)) if rules[item].is(class) => held,
                Gift::All(None) if takes_men || !rules[item].is_soldier() => held,
                _ => continue,
            };
            let count = here[from].after.items.take(item, count);
            to.into_iter().for_each(|to| self.receive(&mut here[to].after, item, count, &giver));
        }
    }

    fn receive(&self, unit: &mut Unit, item: ItemId, count: i64, giver: &Unit) {
        match self.rules[item].race {
            Some(_) if unit.men(self.rules) + count > Unit::MOST_SOLDIERS => {}
            Some(_) => unit.add_men(item, count, &giver.skills, self.rules),
            None => unit.items.add(item, count),
        }
    }

    fn earn(&mut self, member: &mut Member, asked: i64, available: &mut i64) {
        let earned = asked.min(*available);
        *available -= earned;
        self.income = self.income.saturating_add(earned);
        member.after.items.add(self.rules.known.silver, earned);
    }

    /// From the unit's own silver, and then from those who share.
    fn pay(&self, here: &mut [Member], index: usize, mut owed: i64) {
        owed -= here[index].after.items.take(self.rules.known.silver, owed);
        let studies = here[index].studies();
        let lacking = owed;
        for sharer in here.iter_mut().filter(|it| it.shares(studies)) {
            owed -= sharer.after.items.take(self.rules.known.silver, owed);
        }
        here[index].borrowed = (here[index].borrowed + lacking - owed).min(Stock::MOST);
        here[index].short = (here[index].short + owed).min(Stock::MOST);
    }

    /// Silver that is sent by `TRANSPORT` arrives in time for upkeep. Quartermasters send last.
    fn remit(&self, members: &mut [Member]) {
        let silver = self.rules.known.silver;
        let mut senders: Vec<_> = (0..members.len()).collect();
        senders.sort_by_key(|&index| members[index].before.is_quartermaster(self.rules));
        for from in senders {
            for order in members[from].orders.clone() {
                let Order::Transport(target, amount, item) = order else { continue };
                let purse = &mut members[from].after.items;
                let sent =
                    if item == silver { purse.take(item, amount.of(purse.count(item))) } else { 0 };
                let to = members.iter_mut().find(|it| it.who.target() == target);
                to.into_iter().for_each(|to| to.after.items.add(silver, sent));
            }
        }
    }

    /// Pays upkeep where each unit is bound, and says how much it comes to.
    fn feed(&mut self, members: &mut [Member]) -> i64 {
        let rules = self.rules;
        let silver = self.rules.known.silver;
        let mut total = 0_i64;
        for member in members.iter_mut() {
            let owed = upkeep(&member.after, rules);
            total = total.saturating_add(owed);
            member.unfed = owed - member.after.items.take(silver, owed);
        }
        let mut by_place: Vec<_> = members.iter_mut().collect();
        by_place.sort_by_key(|member| member.path.first().copied().unwrap_or(member.spot));
        let place = |member: &Member| member.path.first().copied().unwrap_or(member.spot);
        for here in by_place.chunk_by_mut(|one, other| place(one) == place(other)) {
            let goods = here.iter().flat_map(|member| member.after.items.iter());
            let food = goods.filter(|&(item, _)| rules[item].is(Class::Food));
            let meals = food.fold(0, |sum: i64, (_, count)| sum.saturating_add(count));
            let mut food = times(meals, rules.settings.economy.upkeep_food_value);
            for index in 0..here.len() {
                let mut owed = here[index].unfed;
                for lender in here.iter_mut().take(if owed > 0 { usize::MAX } else { 0 }) {
                    owed -= lender.after.items.take(silver, owed);
                }
                for store in [&mut food, &mut self.unclaimed] {
                    let paid = owed.min(*store);
                    *store -= paid;
                    owed -= paid;
                }
                here[index].unfed = owed;
            }
        }
        total
    }
}

const AFTER_TAX: u8 = 2;

/// When in the month an order is obeyed.
fn stage(order: &Order) -> u8 {
    match order {
        Order::Claim(_) => 0,
        Order::Give(..) | Order::Take(..) => 1,
        Order::Cast(..) | Order::Sell(..) => AFTER_TAX,
        _ => AFTER_TAX + 1,
    }
}
