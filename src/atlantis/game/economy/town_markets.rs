//! Draws the markets of a new town.

mod steady;

use super::{Drift, Market};
use crate::atlantis::game::Region;
use crate::atlantis::rules::{Class, Item, ItemId, ItemTrait, Race, Rules, TownSize};
use crate::random::{Dice, Stream};

/// The size of a market, in twentieths of `TOWN_DEMAND`.
const WHOLE: i64 = 20;
const RARE: i64 = 8;
/// How likely an item is to be drawn, and the quarters of a whole market that it has.
const RAW: i64 = 4;
const MADE: i64 = 2;
/// The percent of towns that come to want a piece of advanced gear.
const RARITY_PERCENT: i64 = 25;
/// How many kinds of normal goods a town comes to want, and to sell.
const IMPORTS: usize = 4;
const EXPORTS: usize = 2;
/// In percent of the base price, from a market's least price to its greatest.
const PRICE_SPREAD: i64 = 50;

impl Region {
    /// Replaces its markets with those of a town in such a place.
    pub fn open_town_markets(&mut self, rules: &Rules, random: &mut Stream) {
        (self.wanted, self.for_sale) = match self.development {
            Some(_) => Traders { region: self, rules, random }.markets(),
            None => steady::markets(rules, random),
        };
    }
}

fn goods(rules: &Rules, is_kind: impl Fn(ItemId, &Item) -> bool) -> Vec<ItemId> {
    let goods = rules.all_items().filter(|&(id, item)| {
        id != rules.known.silver && !item.has(ItemTrait::NoMarket) && is_kind(id, item)
    });
    goods.map(|(id, _)| id).collect()
}

/// A town that sells what its land yields and its race can make, and buys what the land lacks.
struct Traders<'a> {
    region: &'a Region,
    rules: &'a Rules,
    random: &'a mut Stream,
}

/// A market's price, as its least percent of the base price and the spread above that.
type Percents = (i64, i64);

impl Traders<'_> {
    fn markets(mut self) -> (Vec<Market>, Vec<Market>) {
        let (luxuries_wanted, luxuries_sold) = self.luxuries();
        let wanted = [self.food(), self.rarity(), self.imports(), luxuries_wanted];
        (wanted.concat(), [self.exports(), luxuries_sold].concat())
    }

    /// The only markets that a village has from the start.
    fn food(&mut self) -> Vec<Market> {
        let doubled_at = self.well_grown().unwrap_or(self.full_city() / 2);
        let food = goods(self.rules, |_, item| item.is(Class::Normal) && item.is(Class::Food));
        let market = |item| {
            let least = self.amount(WHOLE);
            self.market(item, self.pays(), [0, doubled_at], [least, 2 * least])
        };
        food.into_iter().map(market).collect()
    }

    fn rarity(&mut self) -> Vec<Market> {
        let gear = goods(self.rules, |id, item| item.is(Class::Advanced) && self.has_use_for(id));
        let Some(item) = self.random.pick(&gear).filter(|_| self.random.percent(RARITY_PERCENT))
        else {
            return Vec::new();
        };
        let full = self.full_city();
        let from = self.well_grown().unwrap_or(0).max(full / 2) + full / 8;
        vec![self.growing(item, self.pays(), from, RARE)]
    }

    fn imports(&mut self) -> Vec<Market> {
        let full = self.full_city();
        let drawn = self.draw_basics(IMPORTS, |town, id, item| match item.recipe.materials[..] {
            _ if town.has_materials_for(id) => None,
            [] => (town.has_use_for(id) && (!item.is(Class::Mount) || town.is_skilled_at(id)))
                .then_some(RAW),
            _ => town.has_use_for(id).then_some(MADE),
        });
        let market = |((item, weight), nth): (_, i64)| {
            let from = full / 5 + self.stagger(nth);
            self.growing(item, self.pays(), from, WHOLE * weight / 4)
        };
        drawn.into_iter().zip(1..).map(market).collect()
    }

    fn exports(&mut self) -> Vec<Market> {
        let full = self.full_city();
        let drawn = self.draw_basics(EXPORTS, |town, id, item| match item.recipe.materials[..] {
            _ if !town.has_materials_for(id) || !town.is_skilled_at(id) => None,
            [] => Some(RAW),
            _ => town.has_use_for(id).then_some(MADE),
        });
        let market = |((item, weight), nth): (_, i64)| {
            let later = if weight == MADE { full / 20 } else { 0 };
            let from = full / 4 + self.stagger(nth) + later;
            self.growing(item, self.asks(), from, WHOLE * weight / 4)
        };
        drawn.into_iter().zip(1..).map(market).collect()
    }

    /// The two trade goods that it comes to want, and the two that it comes to sell.
    fn luxuries(&mut self) -> (Vec<Market>, Vec<Market>) {
        let settings = &self.rules.settings.economy;
        let mut all = goods(self.rules, |_, item| item.is(Class::Trade));
        let mut drawn: Vec<_> = (0..4).filter_map(|_| self.random.take_any(&mut all)).collect();
        if drawn.len() < 4 {
            return Default::default();
        }
        drawn.chunks_mut(2).for_each(<[_]>::sort);

        let full = self.full_city();
        let (paid_spread, asked_spread) = match settings.more_profitable_trade_goods {
            true => (100, 90),
            false => (PRICE_SPREAD, PRICE_SPREAD),
        };
        let pays = (settings.trade_wanted_percent - paid_spread / 2, paid_spread);
        let asks = (100, asked_spread);
        let mut market =
            |nth: usize, percents, from| self.growing(drawn[nth], percents, from, WHOLE);
        (
            vec![market(0, pays, full * 19 / 40), market(1, pays, full * 26 / 40)],
            vec![market(2, asks, full / 2), market(3, asks, full / 2 + full / 6)],
        )
    }

    /// Up to `count` different normal goods, each with the weight by which it was drawn.
    fn draw_basics(
        &mut self,
        count: usize,
        weight: fn(&Self, ItemId, &Item) -> Option<i64>,
    ) -> Vec<(ItemId, i64)> {
        let basics = goods(self.rules, |_, item| item.is(Class::Normal) && !item.is(Class::Food));
        let weighed =
            basics.into_iter().filter_map(|id| Some((id, weight(self, id, &self.rules[id])?)));
        let mut lots: Vec<_> = weighed.flat_map(|it| vec![it; it.1 as usize]).collect();
        let draw = || {
            let drawn = self.random.pick(&lots)?;
            lots.retain(|&lot| lot != drawn);
            Some(drawn)
        };
        std::iter::from_fn(draw).take(count).collect()
    }

    /// A market that opens once the town has `from` people, and is whole in a full-grown city.
    fn growing(&mut self, item: ItemId, percents: Percents, from: i64, twentieths: i64) -> Market {
        let most = self.amount(twentieths);
        self.market(item, percents, [from, self.full_city()], [0, most])
    }

    fn market(
        &mut self,
        item: ItemId,
        (least, spread): Percents,
        townsfolk: [i64; 2],
        amounts: [i64; 2],
    ) -> Market {
        let price = (self.rules[item].price * (least + self.random.below(spread)) / 100).max(1);
        let drift = Drift { price, people: townsfolk.map(|it| it + self.region.peasants), amounts };
        Market {
            from: Some(TownSize::Village),
            drift: Some(drift),
            ..Market::steady(item, drift.amount(self.region.people()), price)
        }
    }

    /// Within a third of so many twentieths of the usual demand.
    fn amount(&mut self, twentieths: i64) -> i64 {
        let least = self.rules.settings.economy.town_demand * twentieths / 30;
        least + self.random.below(least)
    }

    fn pays(&self) -> Percents {
        (self.rules.settings.economy.wanted_percent - PRICE_SPREAD / 2, PRICE_SPREAD)
    }

    fn asks(&self) -> Percents {
        (self.rules.settings.economy.wanted_percent + PRICE_SPREAD / 2, PRICE_SPREAD)
    }

    /// The further people that a town needs for its `nth` market in normal goods.
    fn stagger(&self, nth: i64) -> i64 {
        nth * self.full_city() * 3 / 40
    }

    /// The people at which a town's wants outgrow a village's, unless cities are too small for that.
    fn well_grown(&self) -> Option<i64> {
        Some(self.full_city() * 3 / 4 - 5000).filter(|&people| people >= 0)
    }

    fn full_city(&self) -> i64 {
        self.rules.settings.economy.full_city()
    }

    /// Whether such land can yield the item, or all that it is made of.
    fn has_materials_for(&self, item: ItemId) -> bool {
        let yields = |item| self.rules[self.region.terrain].products.iter().any(|it| it.0 == item);
        match &self.rules[item].recipe.materials[..] {
            [] => yields(item),
            materials => materials.iter().all(|&(material, _)| yields(material)),
        }
    }

    fn race(&self) -> Option<&Race> {
        self.rules[self.region.race?].race.as_ref()
    }

    fn is_skilled_at(&self, item: ItemId) -> bool {
        let race = self.race();
        let mut skills = self.rules[item].recipe.skills.iter();
        race.is_some_and(|race| skills.any(|(skill, _)| race.best.contains(skill)))
    }

    fn has_use_for(&self, item: ItemId) -> bool {
        let race = self.race();
        let gear = [Class::Mount, Class::Weapon, Class::Tool, Class::Armor];
        gear.into_iter().any(|class| self.rules[item].is(class))
            && race.is_none_or(|race| !race.shuns.contains(&item))
    }
}
