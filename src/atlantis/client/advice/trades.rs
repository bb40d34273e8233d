//! Advice on making goods: to sell, and to arm the soldiers.

use super::{Advice, PURSE, RESERVE};
use crate::atlantis::client::{Member, TurnPlanner, times};
use crate::atlantis::orders::{Month, Order};
use crate::atlantis::report::Offer;
use crate::atlantis::rules::{Class, ItemId, SkillId};

const SMITHS: i64 = 5;
const FARMERS: i64 = 10;
/// Fewer arms than this are not worth an order.
const LEAST_PURCHASE: i64 = 5;

impl TurnPlanner {
    /// The orders of a new unit that learns a trade, and its cost, unless the faction has one or
    /// cannot pay for it and for `more`.
    pub(super) fn new_tradesmen(
        &self,
        member: &Member,
        (name, men): (&str, i64),
        skill: SkillId,
        more: i64,
    ) -> Option<(Vec<String>, i64)> {
        let (race, for_sale, price) = self.for_hire(member)?;
        let cost = times(men, price + self.rules[skill].cost);
        let mut lines = self.enlistment(member, name, (race, men), Some(skill));
        lines.retain(|line| line != "AVOID 0");
        lines.push("AVOID 1".into());
        // They will earn their keep, so they may be hired from the purse.
        let purse = if self.is_contested(member) { 0 } else { PURSE.min(self.plan.unclaimed / 4) };
        (for_sale >= men && !self.has_trade(skill) && self.spare(member) + purse >= cost + more)
            .then_some((lines, cost))
    }

    pub(super) fn has_trade(&self, skill: SkillId) -> bool {
        self.plan.members.iter().any(|it| self.is_learning(it, skill))
    }

    /// The skill in which a beginner can make an item.
    pub(super) fn trade_for(&self, item: ItemId) -> Option<SkillId> {
        let skills = &self.rules[item].recipe.skills;
        skills.iter().find(|&&(_, level)| level == 1).map(|&(skill, _)| skill)
    }

    /// Whether it has learned this trade, and has nothing to do.
    pub(super) fn is_idle_in(&self, member: &Member, skill: SkillId) -> bool {
        member.month.is_none() && member.after.level(skill, &self.rules) > 0
    }

    pub(super) fn is_smith(&self, member: &Member) -> bool {
        self.trade_for(self.rules.known.sword).is_some_and(|skill| member.after.knows(skill))
    }

    /// Whether any soldier can use it.
    pub(super) fn is_arms(&self, item: ItemId) -> bool {
        let rules = &*self.rules;
        let is_plain = rules.weapon(item).is_some_and(|it| it.skills.contains(&rules.known.combat));
        is_plain || rules[item].is(Class::Armor)
    }

    pub(super) fn hire_smiths(&self, member: &Member) -> Option<Advice> {
        let rules = &*self.rules;
        let sword = &rules[rules.known.sword];
        let &(metal, each) = sword.recipe.materials.first()?;
        let (purchase, price) = self.procure(member, metal, SMITHS * each)?;
        let is_for_sale = purchase.starts_with("BUY") && member.path.is_empty();
        let is_settled = is_for_sale || self.has_settled(member);
        let skill = self.trade_for(rules.known.sword).filter(|_| is_settled && self.turn() > 2)?;
        let more = price - self.savings_for_smiths();
        let (lines, cost) = self.new_tradesmen(member, ("Smiths", SMITHS), skill, more)?;
        let text = format!(
            "Recruit {SMITHS} smiths, for ${cost}. After a month's study they turn {} into {}, \
             and a soldier with one fights like two without.",
            rules[metal].plural, sword.plural
        );
        Some(Advice::hiring("smiths", member, text, lines))
    }

    pub(super) fn forge(&self, member: &Member) -> Option<Advice> {
        let rules = &*self.rules;
        let id = rules.known.sword;
        let skill = self.trade_for(id).filter(|&skill| self.is_idle_in(member, skill))?;
        let &(metal, each) = rules[id].recipe.materials.first()?;
        let count = times(member.after.men(rules), member.after.level(skill, rules));
        let (purchase, price) = self.procure(member, metal, times(count, each))?;
        let text = format!(
            "Have {} buy {} for ${price}, and make {count} {} of it. Markets come before work, so \
             one month does for both.",
            member.label(),
            rules[metal].plural,
            rules[id].plural
        );
        let lines = [purchase, format!("PRODUCE {}", rules[id].abbr)];
        let is_first = member.before.items.count(id) == 0 && member.orders.is_empty();
        is_first.then(|| Advice::new("forge", member, text, &lines))
    }

    fn unarmed(&self, company: &Member) -> i64 {
        let weapons =
            company.after.items.iter().filter(|&(item, _)| self.rules.weapon(item).is_some());
        weapons.map(|(_, count)| count).fold(company.after.men(&self.rules), i64::saturating_sub)
    }

    pub(super) fn deliver_arms(&self, member: &Member) -> Option<Advice> {
        let rules = &*self.rules;
        let sword = &rules[rules.known.sword];
        let held = member.after.items.count(rules.known.sword);
        if held == 0 || !self.is_smith(member) || member.month.is_some() {
            return None;
        }
        let label = member.label();
        let is_needy = |it: &&Member| self.is_company(it) && self.unarmed(it) > 0;
        if let Some(company) = self.plan.at(member.spot).find(is_needy) {
            let text = format!(
                "Have {label} give its {} to {}, and then work. Men pick up what arms their unit \
                 has when a battle starts.",
                sword.plural,
                company.label()
            );
            let gift = format!("GIVE {} ALL {}", company.who.target(), sword.abbr);
            return Some(Advice::new("arm", member, text, &[gift.as_str(), "@WORK"]));
        }
        let is_garrisoned =
            |spot| self.plan.at(spot).filter(is_needy).any(|it| self.holds_town(it));
        let route = self.way_to(member, is_garrisoned)?;
        let text = format!(
            "Goods pass only between units in one region. Send {label} to {} with its {}.",
            self.goal(&route),
            sword.plural
        );
        Some(Advice::walking("deliver", member, text, &route))
    }

    pub(super) fn buy_arms(&self, member: &Member) -> Option<Advice> {
        let rules = &*self.rules;
        let wanted = Some(self.unarmed(member)).filter(|_| self.is_company(member))?;
        let weapon = |offer: &Offer| {
            let item = rules.item(&offer.label.abbr).filter(|&it| self.is_arms(it))?;
            Some((rules.weapon(item)?.attack, item, offer.price.max(1), offer.amount))
        };
        let market = self.region_of(member).for_sale.iter().filter_map(weapon);
        let (_, item, price, for_sale) = market.max()?;
        // Men come first, so arms get only a part of what is left.
        let count =
            wanted.min(self.spare(member) / RESERVE / price).min(for_sale.unwrap_or(wanted));
        let text = format!(
            "Have {} buy {count} {} at ${price} each. Arms cost no upkeep, and armed men win \
             with fewer losses.",
            member.label(),
            rules[item].plural
        );
        let line = format!("BUY {count} {}", rules[item].abbr);
        let is_first =
            !member.orders.iter().any(|it| matches!(it, Order::Buy(_, Some(it)) if *it == item));
        (count >= LEAST_PURCHASE && is_first).then(|| Advice::new("buy", member, text, &[line]))
    }

    /// What the land here yields to a beginner and its town pays most for, and that price.
    fn cash_crop(&self, member: &Member) -> Option<(ItemId, i64)> {
        let region = self.region_of(member);
        let is_yielded =
            |offer: &&Offer| region.products.iter().any(|it| it.label.abbr == offer.label.abbr);
        let crops = region.wanted.iter().filter(is_yielded);
        let crops =
            crops.filter_map(|offer| Some((self.rules.item(&offer.label.abbr)?, offer.price)));
        crops.filter(|&(item, _)| self.trade_for(item).is_some()).max_by_key(|&(_, price)| price)
    }

    pub(super) fn hire_farmers(&self, member: &Member) -> Option<Advice> {
        let (crop, price) = self.cash_crop(member).filter(|_| self.has_settled(member))?;
        let has_some = self.plan.members.iter().any(|it| it.after.name == "Harvesters");
        let skill = self.trade_for(crop).filter(|_| !has_some)?;
        let (lines, cost) = self.new_tradesmen(member, ("Harvesters", FARMERS), skill, 0)?;
        let text = format!(
            "The land here yields {}, and {} pays ${price} for each. Recruit {FARMERS} men to \
             study {}, for ${cost}: they will earn more than they eat.",
            self.rules[crop].plural,
            self.chart.name(member.spot),
            self.rules[skill].name
        );
        Some(Advice::hiring("farmers", member, text, lines))
    }

    pub(super) fn harvest(&self, member: &Member) -> Option<Advice> {
        let rules = &*self.rules;
        let products = self.region_of(member).products.iter();
        let products = products.filter_map(|goods| rules.item(&goods.label.abbr));
        let mut crops = self.cash_crop(member).map(|(crop, _)| crop).into_iter().chain(products);
        let crop = crops.find(|&it| member.after.level_for(&rules[it].recipe.skills, rules) > 0)?;
        let text = format!(
            "Have {} produce {} every month. Each man makes one for each level of his skill, \
             while the land has any.",
            member.label(),
            rules[crop].plural
        );
        let line = format!("@PRODUCE {}", rules[crop].abbr);
        member.month.is_none().then(|| Advice::new("produce", member, text, &[line]))
    }

    pub(super) fn sell(&self, member: &Member) -> Option<Advice> {
        let rules = &*self.rules;
        let is_for_sale = |item: ItemId| {
            let is_made =
                matches!(member.month, Some(Month::Produce { item: made, .. }) if made == item);
            let is_sold =
                member.orders.iter().any(|it| matches!(it, Order::Sell(_, sold) if *sold == item));
            let is_useless = is_made && !self.is_arms(item) || rules[item].is(Class::Trade);
            is_useless && !is_sold && member.after.items.count(item) > 0
        };
        let wanted = self.region_of(member).wanted.iter();
        let mut wanted =
            wanted.filter_map(|offer| Some((rules.item(&offer.label.abbr)?, offer.price)));
        let (item, price) = wanted.find(|&(item, _)| is_for_sale(item))?;
        let text = format!(
            "Have {} sell its {} at ${price} each. A town grows when it gets what it wants, and \
             then pays more tax.",
            member.label(),
            rules[item].plural
        );
        let repeat = if rules[item].is(Class::Trade) { "" } else { "@" };
        Some(Advice::new("sell", member, text, &[format!("{repeat}SELL ALL {}", rules[item].abbr)]))
    }
}
