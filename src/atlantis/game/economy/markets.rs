//! What a region buys and sells.

use serde::{Deserialize, Serialize};

use super::Economy;
use crate::atlantis::game::{Game, is_default};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::{Class, ItemId, Rules, TownSize};

/// The amount in a market that never runs out.
pub const UNLIMITED: i64 = i64::MAX;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Market {
    pub item: ItemId,
    /// Each month.
    pub amount: i64,
    pub price: i64,
    /// The market is a town's, and opens when that has grown to this.
    pub from: Option<TownSize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub drift: Option<Drift>,
    /// So far this month.
    #[serde(skip)]
    pub traded: i64,
}

/// How a market's price follows trade, and its amount the region's people.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drift {
    /// The price stays between this and half as much again.
    pub price: i64,
    /// The people at which it has the first of `amounts`, and those at which it has the second.
    pub people: [i64; 2],
    pub amounts: [i64; 2],
}

impl Drift {
    pub fn amount(&self, people: i64) -> i64 {
        let [few, many] = self.people;
        let [least, most] = self.amounts;
        match people {
            _ if people <= few => least,
            _ if people >= many => most,
            _ => least + (most - least) * (people - few) / (many - few),
        }
    }
}

impl Market {
    /// No price is higher.
    pub const DEAREST: i64 = 1_000_000_000;

    /// One that is always open, and never changes.
    pub fn steady(item: ItemId, amount: i64, price: i64) -> Self {
        let price = price.clamp(1, Self::DEAREST);
        Self { item, amount, price, from: None, drift: None, traded: 0 }
    }

    /// The men of a race that can be hired where the figures are these.
    pub fn of_recruits(race: ItemId, economy: &Economy, rules: &Rules) -> Self {
        let settings = &rules.settings.economy;
        if race == rules.known.leader {
            let price = economy.wage * settings.leader_wages / 10;
            return Self::steady(race, economy.people / settings.leader_fraction, price);
        }
        let tenths = economy.wage * settings.recruit_wages;
        let scaled = tenths.saturating_mul(rules[race].price).checked_div(settings.base_man_cost);
        Self::steady(
            race,
            economy.people / settings.recruit_fraction,
            scaled.unwrap_or(tenths) / 10,
        )
    }
}

impl Game {
    /// What a region buys this month.
    pub fn wanted(&self, id: RegionId) -> Vec<Market> {
        self.all_wanted(id).into_iter().filter(|market| market.amount > 0).collect()
    }

    pub fn for_sale(&self, id: RegionId) -> Vec<Market> {
        self.all_for_sale(id).into_iter().filter(|market| market.amount > 0).collect()
    }

    /// With the markets that have nothing this month.
    pub fn all_wanted(&self, id: RegionId) -> Vec<Market> {
        self.open(id, &self[id].wanted).collect()
    }

    /// Its own markets, and those that come with being a haven and with having people.
    pub fn all_for_sale(&self, id: RegionId) -> Vec<Market> {
        let region = &self[id];
        let mut own: Vec<_> = self.open(id, &region.for_sale).collect();
        let is_new = |market: &Market| own.iter().all(|it| it.item != market.item);

        let economy = self.economy(id);
        let races = region.race.into_iter().flat_map(|race| [race, self.rules.known.leader]);
        let mut men: Vec<_> =
            races.map(|race| Market::of_recruits(race, &economy, &self.rules)).collect();
        men.dedup();
        men.retain(is_new);
        if !region.is_haven() {
            own.append(&mut men);
            return own;
        }
        men.iter_mut().for_each(|market| market.amount = UNLIMITED);
        [self.haven_goods().filter(is_new).collect(), own, men].concat()
    }

    fn haven_goods(&self) -> impl Iterator<Item = Market> {
        let rules = &self.rules;
        let basics = rules.all_items().filter(|&(id, item)| {
            item.is(Class::Normal) && !item.is(Class::Food) && id != rules.known.silver
        });
        let percent = rules.settings.economy.start_city_percent;
        basics.map(move |(id, item)| Market::steady(id, UNLIMITED, item.price * percent / 100))
    }

    /// A haven has markets of its own in place of those that come with a size.
    fn open(&self, id: RegionId, markets: &[Market]) -> impl Iterator<Item = Market> {
        let size = self.town_size(id).filter(|_| !self[id].is_haven());
        markets.iter().filter(move |market| market.from <= size).cloned()
    }
}
