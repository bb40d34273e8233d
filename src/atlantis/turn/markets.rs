//! Selling and buying. A short market is shared in proportion to what each unit asked.

use std::collections::BTreeMap;

use super::{Stage, Turn, gifts};
use crate::atlantis::game::{FactionId, Flag, Market, UnitId};
use crate::atlantis::orders::{Amount, Order};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::ItemId;
use crate::random::shares;

/// One unit's orders for one item.
struct Bid {
    id: UnitId,
    amounts: Vec<Amount>,
}

pub fn sell(turn: &mut Turn) {
    for (region, orders) in turn.take(Stage::Sell) {
        let markets = turn.game.wanted(region);
        let bids = sort_out(turn, &markets, orders, "SELL: No one here wants");
        for (Market { item, amount, price, .. }, bids) in markets.into_iter().zip(bids) {
            let mut pool = Pool::new(item);
            let asked = bids.iter().map(|bid| {
                let asked =
                    bid.total(turn.game[bid.id].items.count(item)).min(pool.means(turn, bid.id));
                pool.pledge(turn, bid.id, asked);
                asked
            });
            let asked: Vec<_> = asked.collect();
            for (Bid { id, .. }, share) in bids.into_iter().zip(shares(amount, &asked)) {
                let sold = turn.spend(id, item, share);
                turn.game[id].items.add(turn.rules.known.silver, sold * price);
                let market = turn.game[region].wanted.iter_mut().find(|it| it.item == item);
                market.into_iter().for_each(|market| market.traded += sold);
                turn.event(
                    id,
                    Topic::Buy,
                    format!("Sells {} at ${price} each.", turn.rules[item].counted(sold)),
                );
            }
        }
    }
}

pub fn buy(turn: &mut Turn) {
    let rules = turn.rules;
    let silver = turn.rules.known.silver;
    for (region, orders) in turn.take(Stage::Buy) {
        let markets = turn.game.for_sale(region);
        let bids = sort_out(turn, &markets, orders, "BUY: No one here sells");
        for (market, bids) in markets.iter().zip(bids) {
            let item = market.item;
            let price = market.price;
            let mut pool = Pool::new(silver);
            let asked =
                bids.iter().filter_map(|bid| Some((bid.id, ask(turn, bid, market, &mut pool)?)));
            let (ids, asked): (Vec<_>, Vec<_>) = asked.unzip();
            for (id, count) in ids.into_iter().zip(shares(market.amount, &asked)) {
                turn.spend(id, silver, count * price);
                match rules[item].race {
                    Some(_) if count > 0 => turn.game[id].add_men(item, count, &[], rules),
                    _ => turn.game[id].items.add(item, count),
                }
                turn.event(
                    id,
                    Topic::Buy,
                    format!("Buys {} at ${price} each.", rules[item].counted(count)),
                );
            }
        }
    }
}

/// How many a buyer asks of a market: no more than it can pay for.
fn ask(turn: &mut Turn, bid: &Bid, market: &Market, pool: &mut Pool) -> Option<i64> {
    let rules = turn.rules;
    let id = bid.id;
    let affordable = pool.means(turn, id) / market.price;
    let wanted = bid.total(affordable.min(market.amount));
    if rules[market.item].is_soldier() {
        let count = wanted.min(affordable).min(market.amount);
        turn.attempt(id, "BUY", |turn| {
            gifts::can_take_on(&turn.game[id], market.item, count, rules)
        })?;
    }
    if wanted > affordable {
        turn.error(
            id,
            format!("BUY: The unit can afford only {}.", rules[market.item].counted(affordable)),
        );
    }
    pool.pledge(turn, id, wanted.min(affordable) * market.price);
    (affordable > 0 || wanted == 0).then_some(wanted.min(affordable))
}

/// The bids for each market. An order for which there is none is an error.
fn sort_out(
    turn: &mut Turn,
    markets: &[Market],
    orders: Vec<(UnitId, Order)>,
    refusal: &str,
) -> Vec<Vec<Bid>> {
    let mut bids: Vec<Vec<Bid>> = markets.iter().map(|_| Vec::new()).collect();
    for (id, order) in orders {
        let (amount, item): (_, Option<ItemId>) = match order {
            Order::Sell(amount, item) => (amount, Some(item)),
            Order::Buy(amount, item) => (amount, item.or(turn.game[turn.game[id].region].race)),
            _ => continue,
        };
        let Some(index) = markets.iter().position(|market| Some(market.item) == item) else {
            let what = item.map_or("peasants", |item| &turn.rules[item].plural);
            turn.error(id, format!("{refusal} {what}."));
            continue;
        };
        match bids[index].last_mut().filter(|bid| bid.id == id) {
            Some(bid) => bid.amounts.push(amount),
            None => bids[index].push(Bid { id, amounts: vec![amount] }),
        }
    }
    bids
}

impl Bid {
    /// What it asks for in all, where `ALL` stands for `all`.
    fn total(&self, all: i64) -> i64 {
        match self.amounts.iter().any(|amount| matches!(amount, Amount::All { .. })) {
            true => all,
            false => self.amounts.iter().map(|amount| amount.of(all)).sum(),
        }
    }
}

/// What each faction's sharing units have of one item that no bid has yet counted on.
struct Pool {
    item: ItemId,
    left: BTreeMap<FactionId, i64>,
}

impl Pool {
    fn new(item: ItemId) -> Self {
        Self { item, left: BTreeMap::new() }
    }

    /// What a unit has that is not in the pool.
    fn private(&self, turn: &Turn, id: UnitId) -> i64 {
        let is_shared = turn.game[id].is(Flag::Share) && !turn.rules[self.item].is_soldier();
        if is_shared { 0 } else { turn.game[id].items.count(self.item) }
    }

    fn means(&mut self, turn: &Turn, id: UnitId) -> i64 {
        let private = self.private(turn, id);
        let item = self.item;
        private
            + *self
                .left
                .entry(turn.game[id].faction)
                .or_insert_with(|| turn.available(id, item) - private)
    }

    fn pledge(&mut self, turn: &Turn, id: UnitId, amount: i64) {
        let drawn = (amount - self.private(turn, id)).max(0);
        self.left.entry(turn.game[id].faction).and_modify(|left| *left -= drawn);
    }
}
