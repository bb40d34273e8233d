//! Draws the markets of a new town.

use super::settling::around;
use super::{Drift, Market};
use crate::atlantis::game::Region;
use crate::atlantis::rules::{Class, Item, ItemId, ItemTrait, Rules, TownSize};
use crate::random::{Dice, Stream};

/// How likely an item is to be drawn, and the quarters of the usual amount that its market has.
const RAW: i64 = 4;
const MADE: i64 = 2;

impl Region {
    /// Replaces its markets with those of a town in such a place.
    pub fn open_town_markets(&mut self, rules: &Rules, random: &mut Stream) {
        (self.wanted, self.for_sale) = match self.development {
            Some(_) => Traders { region: self, rules, random }.markets(),
            None => steady_markets(rules, random),
        };
    }
}

fn goods(rules: &Rules, is_kind: impl Fn(ItemId, &Item) -> bool) -> Vec<ItemId> {
    let goods = rules.all_items().filter(|&(id, item)| {
        id != rules.known.silver && !item.has(ItemTrait::NoMarket) && is_kind(id, item)
    });
    goods.map(|(id, _)| id).collect()
}

/// Any goods at all, in markets that open as the town reaches each size.
fn steady_markets(rules: &Rules, random: &mut Stream) -> (Vec<Market>, Vec<Market>) {
    let settings = &rules.settings.economy;
    let mut food = goods(rules, |_, item| item.is(Class::Food));
    let mut basic = goods(rules, |_, item| item.is(Class::Normal) && !item.is(Class::Food));
    let mut advanced =
        goods(rules, |_, item| item.is(Class::Advanced) && !item.recipe.materials.is_empty());
    let mut trade = goods(rules, |_, item| item.is(Class::Trade));
    // No item is drawn twice, so that nothing can be bought and sold in one place.
    let mut draw = |goods: &mut Vec<ItemId>, count, amount, percent, from| {
        let market = |_| {
            let item = random.take_any(goods)?;
            let price = around(rules[item].price * percent / 100, random);
            Some(Market { from: Some(from), ..Market::steady(item, around(amount, random), price) })
        };
        let mut markets: Vec<_> = (0..count).filter_map(market).collect();
        markets.sort_by_key(|market| market.item);
        markets
    };
    let few = settings.town_demand / 5;
    let usual = settings.wanted_percent;
    let wanted = [
        draw(&mut food, 3, settings.town_demand, usual, TownSize::Village),
        draw(&mut basic, 2, few, usual, TownSize::Town),
        draw(&mut advanced, 1, few / 2, usual, TownSize::City),
        draw(&mut trade, 2, few, settings.trade_wanted_percent, TownSize::City),
    ];
    let for_sale = [
        draw(&mut basic, 1, few, usual, TownSize::Town),
        draw(&mut basic, 2, few, usual, TownSize::City),
        draw(&mut trade, 2, few, 100, TownSize::City),
    ];
    (wanted.concat(), for_sale.concat())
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
        let full = self.full_city();
        let doubled_at = if full * 3 / 4 < 5000 { full / 2 } else { full * 3 / 4 - 5000 };
        let food = goods(self.rules, |_, item| item.is(Class::Normal) && item.is(Class::Food));
        let market = |item| {
            let least = self.amount(20);
            self.market(item, self.pays(), [0, doubled_at], [least, 2 * least])
        };
        food.into_iter().map(market).collect()
    }

    /// One town in four comes to want a piece of advanced gear.
    fn rarity(&mut self) -> Vec<Market> {
        let gear = goods(self.rules, |id, item| item.is(Class::Advanced) && self.has_use_for(id));
        let Some(item) = self.random.pick(&gear).filter(|_| self.random.percent(25)) else {
            return Vec::new();
        };
        let full = self.full_city();
        let from = (full * 3 / 4 - 5000).max(full / 2) + full / 8;
        vec![self.growing(item, self.pays(), from, 8)]
    }

    fn imports(&mut self) -> Vec<Market> {
        let full = self.full_city();
        let drawn = self.draw_basics(4, |town, id, item| match item.recipe.materials[..] {
            _ if town.has_materials_for(id) => None,
            [] => (town.has_use_for(id) && (!item.is(Class::Mount) || town.is_skilled_at(id)))
                .then_some(RAW),
            _ => town.has_use_for(id).then_some(MADE),
        });
        let market = |((item, weight), nth): (_, i64)| {
            self.growing(item, self.pays(), full / 5 + nth * full * 3 / 40, 5 * weight)
        };
        drawn.into_iter().zip(1..).map(market).collect()
    }

    fn exports(&mut self) -> Vec<Market> {
        let full = self.full_city();
        let drawn = self.draw_basics(2, |town, id, item| match item.recipe.materials[..] {
            _ if !town.has_materials_for(id) || !town.is_skilled_at(id) => None,
            [] => Some(RAW),
            _ => town.has_use_for(id).then_some(MADE),
        });
        let asks = (self.rules.settings.economy.wanted_percent + 25, 50);
        let market = |((item, weight), nth): (_, i64)| {
            let later = if weight == MADE { full / 20 } else { 0 };
            self.growing(item, asks, full / 4 + nth * full * 3 / 40 + later, 5 * weight)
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
        let (paid, asked) = if settings.more_profitable_trade_goods { (100, 90) } else { (50, 50) };
        let pays = (settings.trade_wanted_percent - paid / 2, paid);
        let mut market = |nth: usize, percents, from| self.growing(drawn[nth], percents, from, 20);
        (
            vec![market(0, pays, full * 19 / 40), market(1, pays, full * 26 / 40)],
            vec![market(2, (100, asked), full / 2), market(3, (100, asked), full / 2 + full / 6)],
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
        (self.rules.settings.economy.wanted_percent - 25, 50)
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

    fn is_skilled_at(&self, item: ItemId) -> bool {
        let race = self.region.race.and_then(|race| self.rules[race].race.as_ref());
        let mut skills = self.rules[item].recipe.skills.iter();
        race.is_some_and(|race| skills.any(|(skill, _)| race.best.contains(skill)))
    }

    fn has_use_for(&self, item: ItemId) -> bool {
        let race = self.region.race.and_then(|race| self.rules[race].race.as_ref());
        let gear = [Class::Mount, Class::Weapon, Class::Tool, Class::Armor];
        gear.into_iter().any(|class| self.rules[item].is(class))
            && race.is_none_or(|race| !race.shuns.contains(&item))
    }
}
