//! What a unit can produce and build where it stands.

use super::{Member, Offering, Spot, TurnPlanner, times};
use crate::atlantis::game::Flag;
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{ItemId, lore};
use crate::english::{counted, listed};

impl TurnPlanner {
    /// What it holds of an item, with what its neighbours share.
    pub fn supply(&self, member: &Member, item: ItemId) -> i64 {
        let holders = self.plan.at(member.spot);
        let holders = holders.filter(|it| it.who == member.who || it.after.is(Flag::Share));
        holders.map(|it| it.after.items.count(item)).fold(0, i64::saturating_add)
    }

    pub fn products(&self, member: &Member) -> Vec<Offering> {
        let rules = &*self.rules;
        let unit = &member.after;
        let region = self.region_of(member);
        let goods = rules.all_items().filter(|(_, item)| item.ship.is_none());
        let offers = goods.filter_map(|(id, item)| {
            let recipe = &item.recipe;
            let work = times(unit.men(rules), unit.level_for(&recipe.skills, rules));
            let made = Some(work / recipe.months.max(1)).filter(|_| work > 0)?;
            let detail = if recipe.materials.is_empty() {
                let land = region.products.iter().find(|it| it.label.abbr == item.abbr)?.count;
                format!("{} a month; the land yields {land}", made.min(land))
            } else {
                let needs = recipe.materials.iter().map(|&(material, each)| {
                    let held = self.supply(member, material);
                    format!("{each} {} (has {held})", rules[material].noun(each))
                });
                format!("{made} a month, each from {}", listed(needs, "and"))
            };
            let line = format!("@PRODUCE {}", item.abbr);
            let kept = Offering::new(&item.plural, detail, lore::item(rules, id), line);
            let market = region.wanted.iter().find(|offer| offer.label.abbr == item.abbr);
            let sold = market.map(|offer| Offering {
                label: format!("{}, to sell", item.plural),
                detail: format!("at ${} each, here, in the month after", offer.price),
                lore: kept.lore.clone(),
                lines: vec![kept.lines[0].clone(), format!("@SELL ALL {}", item.abbr)],
            });
            Some([kept].into_iter().chain(sold))
        });
        offers.flatten().collect()
    }

    /// The line that gets `count` of an item here, by the market or from unclaimed silver, and its cost.
    pub fn procure(&self, member: &Member, item: ItemId, count: i64) -> Option<(String, i64)> {
        let abbr = &self.rules[item].abbr;
        let mut market = self.region_of(member).for_sale.iter();
        match market.find(|it| it.label.abbr == *abbr && it.amount.is_none_or(|it| it >= count)) {
            Some(offer) => Some((format!("BUY {count} {abbr}"), times(count, offer.price)))
                .filter(|(_, cost)| *cost <= self.means(member)),
            None => Some(times(count, self.rules.withdrawal_price(item)?))
                .filter(|&cost| cost <= self.plan.unclaimed && !self.chart.is_nexus(member.spot))
                .map(|cost| (format!("WITHDRAW {count} {abbr}"), cost)),
        }
    }

    pub(super) fn is_coast(&self, spot: Spot) -> bool {
        let next = Direction::ALL.iter().filter_map(|&way| self.chart.step(spot, way));
        let mut waters =
            next.filter_map(|it| self.chart.hexes.get(&it)).filter(|it| it.is_water(&self.rules));
        let lake = &self.rules[self.rules.known.lake].name;
        waters.any(|it| it.place.terrain != *lake || self.rules.settings.world.lakeside_is_coastal)
    }

    pub fn buildings(&self, member: &Member) -> Vec<Offering> {
        let rules = &*self.rules;
        let unit = &member.after;
        let region = self.region_of(member);
        let offer = |name: &str, lore, skills: &[_], materials: &[ItemId], cost: i64, line| {
            let pace =
                Some(times(unit.men(rules), unit.level_for(skills, rules))).filter(|&it| it > 0)?;
            let &material = materials.iter().rev().max_by_key(|&&it| self.supply(member, it))?;
            let lacking = cost - self.supply(member, material);
            let months = (cost + pace - 1) / pace;
            let noun = &rules[material].plural;
            let mut offer = Offering::new(
                name,
                format!("{}, {cost} {noun}", counted(months, "month")),
                lore,
                line,
            );
            match self.procure(member, material, lacking) {
                _ if lacking <= 0 => offer.detail += ", which it has",
                Some((line, price)) => {
                    offer.detail += &format!("; buys {lacking} for ${price}");
                    offer.lines.insert(0, line);
                }
                None => offer.detail += &format!("; it lacks {lacking}"),
            }
            Some(offer)
        };
        let begun = region.structures.iter().filter(|it| it.needs > 0).filter_map(|structure| {
            let id = rules.structure(&structure.kind)?;
            let kind = &rules[id];
            let name = format!("Finish {} [{}]", structure.kind, structure.number);
            let lore = lore::structure(rules, id);
            let line = "BUILD COMPLETE".to_owned();
            let mut offer =
                offer(&name, lore, kind.skill.as_slice(), &kind.materials, structure.needs, line)?;
            offer.lines.insert(0, format!("ENTER {}", structure.number));
            Some(offer)
        });
        let new = rules.all_structures().filter_map(|(id, kind)| {
            let lore = lore::structure(rules, id);
            let line = format!("BUILD {} COMPLETE", kind.name.replace(' ', "_"));
            offer(&kind.name, lore, kind.skill.as_slice(), &kind.materials, kind.cost, line)
        });
        let is_coast = self.is_coast(member.spot);
        let ships = rules.all_items().filter(|(_, item)| is_coast && item.ship.is_some());
        let ships = ships.filter_map(|(id, ship)| {
            let lore = lore::item(rules, id);
            let line = format!("BUILD {} COMPLETE", ship.abbr);
            let timber = [ship.recipe.materials.first()?.0];
            offer(&ship.name, lore, &ship.recipe.skills, &timber, ship.ship_cost(), line)
        });
        begun.chain(new).chain(ships).collect()
    }
}
