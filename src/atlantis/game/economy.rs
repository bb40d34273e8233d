//! What a region is worth: drawn once when it is settled, and worked out afresh each month.

use super::{Game, Market, Region, Stock, Town};
use crate::atlantis::rules::geography::{Direction, RegionId};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Class, Item, ItemId, Rules, TownSize};
use crate::random::{Dice, Stream};

/// The amount in a market that never runs out.
pub const UNLIMITED: i64 = i64::MAX;

/// A region's figures for this month.
#[derive(Clone, Debug, Default)]
pub struct Economy {
    pub people: i64,
    /// In tenths of a silver piece.
    pub wage: i64,
    pub most_wages: i64,
    pub tax: i64,
    pub entertainment: i64,
}

/// Draws the people, wage and products of a region that has its terrain and its race.
pub fn settle(region: &mut Region, rules: &Rules, random: &mut Stream) {
    let terrain = &rules[region.terrain];
    region.products = Stock::default();
    region.peasants = 0;
    region.wage = 0;
    region.race.take_if(|_| terrain.people == 0);
    if region.race.is_some() {
        region.peasants =
            around(terrain.people * rules.settings.economy.population_percent / 100, random);
        region.wage =
            (10 * (rules.settings.economy.base_wage + terrain.wage) + random.below(11) - 5).max(0);
        let crops = rules.known.crops.into_iter().filter(|&crop| !rules[crop].disabled);
        if let Some(crop) = random.pick(&crops.collect::<Vec<_>>()) {
            region.products.add(crop, around(terrain.economy, random));
        }
    }
    for &(product, [chance, amount]) in &terrain.products {
        if random.percent(chance) {
            region.products.add(product, around(amount, random));
        }
    }
}

/// Gives a settled region a town, with all the markets that it will open as it grows.
pub fn found_town(
    region: &mut Region,
    name: String,
    size: TownSize,
    rules: &Rules,
    random: &mut Stream,
) {
    let settings = &rules.settings;
    let steps = [
        settings.economy.village_people,
        settings.economy.town_people,
        settings.economy.city_people,
        2 * settings.economy.city_people,
    ];
    let least = steps[size.index()];
    let next = steps[size.index() + 1];
    region.town =
        Some(Town { name, people: least + random.below((next - least) / 2), is_haven: false });

    let of = |is_kind: fn(&Item) -> bool| -> Vec<_> {
        let goods =
            rules.all_items().filter(|&(id, item)| id != rules.known.silver && is_kind(item));
        goods.map(|(id, _)| id).collect()
    };
    let mut food = of(|item| item.is(Class::Food));
    let mut basic = of(|item| item.is(Class::Normal) && !item.is(Class::Food));
    let mut advanced = of(|item| item.is(Class::Advanced) && !item.recipe.materials.is_empty());
    let mut trade = of(|item| item.is(Class::Trade));
    // No item is drawn twice, so that nothing can be bought and sold in one place.
    let mut draw = |goods: &mut Vec<ItemId>, count, amount, percent, from| {
        let market = |_| {
            let item = random.take_any(goods)?;
            let price = around(rules[item].price * percent / 100, random);
            Some(Market { item, amount: around(amount, random), price, from: Some(from) })
        };
        let mut markets: Vec<_> = (0..count).filter_map(market).collect();
        markets.sort_by_key(|market| market.item);
        markets
    };
    let plenty = settings.economy.town_demand;
    let few = settings.economy.town_demand / 5;
    let usual = settings.economy.wanted_percent;
    region.wanted = [
        draw(&mut food, 3, plenty, usual, TownSize::Village),
        draw(&mut basic, 2, few, usual, TownSize::Town),
        draw(&mut advanced, 1, few / 2, usual, TownSize::City),
        draw(&mut trade, 2, few, settings.economy.trade_wanted_percent, TownSize::City),
    ]
    .concat();
    region.for_sale = [
        draw(&mut basic, 1, few, usual, TownSize::Town),
        draw(&mut basic, 2, few, usual, TownSize::City),
        draw(&mut trade, 2, few, 100, TownSize::City),
    ]
    .concat();
}

/// Within a quarter of `usual`, and at least 1.
fn around(usual: i64, random: &mut Stream) -> i64 {
    (usual - usual / 4 + random.below(usual / 4 * 2 + 1)).max(1)
}

impl Game {
    pub fn economy(&self, id: RegionId) -> Economy {
        let region = &self[id];
        let settings = &self.rules.settings;
        if region.race.is_none() {
            return Economy::default();
        }
        let townsfolk = region.town.as_ref().map_or(0, |town| town.people);
        let roads = Direction::ALL.iter().filter(|&&way| self.has_road(id, way)).count();
        // A city's people add one to the wage.
        let wage = region.wage
            + 10 * townsfolk / settings.economy.city_people
            + if roads >= 2 { 10 * settings.economy.road_wage } else { 0 };
        let surplus = (wage - 10 * settings.economy.base_wage).max(0);
        let lost = surplus * region.pillaged.min(settings.economy.pillage_months)
            / settings.economy.pillage_months;
        let people = region.peasants + townsfolk;
        let wage = wage - lost;
        let tax = people * (surplus - lost) / (10 * settings.economy.tax_fraction);
        let rural_wages = region.peasants * wage / (10 * settings.economy.rural_work_fraction);
        Economy {
            people,
            wage,
            most_wages: rural_wages.max(tax / settings.economy.work_fraction),
            tax,
            entertainment: self.improved(
                id,
                self.rules.known.silver,
                tax / settings.economy.entertain_fraction,
            ),
        }
    }

    /// What the land yields this month.
    pub fn products(&self, id: RegionId) -> impl Iterator<Item = (ItemId, i64)> {
        self[id].products.iter().map(move |(item, amount)| (item, self.improved(id, item, amount)))
    }

    pub fn wanted(&self, id: RegionId) -> Vec<Market> {
        self.open(id, &self[id].wanted).collect()
    }

    pub fn for_sale(&self, id: RegionId) -> Vec<Market> {
        let region = &self[id];
        let rules = &self.rules;
        let economy = self.economy(id);
        let settings = &rules.settings;
        let market = |item, amount, price: i64| {
            let amount = if region.is_haven() { UNLIMITED } else { amount };
            Market { item, amount, price: price.max(1), from: None }
        };
        let mut markets = Vec::new();
        if region.is_haven() {
            let basics = rules.all_items().filter(|&(id, item)| {
                item.is(Class::Normal) && !item.is(Class::Food) && id != rules.known.silver
            });
            let price = |item: &Item| item.price * settings.economy.start_city_percent / 100;
            markets.extend(basics.map(|(id, item)| market(id, 0, price(item))));
        }
        markets.extend(self.open(id, &region.for_sale));
        if let Some(race) = region.race {
            let men = [
                (race, settings.economy.recruit_fraction, settings.economy.recruit_wages),
                (
                    rules.known.leader,
                    settings.economy.leader_fraction,
                    settings.economy.leader_wages,
                ),
            ];
            markets.extend(men.map(|(men, fraction, wages)| {
                market(men, economy.people / fraction, economy.wage * wages / 10)
            }));
        }
        markets.retain(|market| market.amount > 0);
        markets
    }

    /// A haven has markets of its own in place of those that come with a size.
    fn open(&self, id: RegionId, markets: &[Market]) -> impl Iterator<Item = Market> {
        let size = self.town_size(id).filter(|_| !self[id].is_haven());
        markets.iter().filter(move |market| market.from <= size).cloned()
    }

    fn improved(&self, id: RegionId, item: ItemId, amount: i64) -> i64 {
        let helpers = self[id].finished().filter(|it| self.rules[it.kind].adds_to == Some(item));
        let first = amount * self.rules.settings.economy.trade_structure_percent;
        amount + (0..helpers.count().min(32)).map(|nth| first >> nth).sum::<i64>() / 100
    }
}
