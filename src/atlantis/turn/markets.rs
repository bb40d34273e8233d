//! Selling and buying. A short market is shared in proportion to what each unit asked.

use std::collections::BTreeMap;

use super::{Stage, Turn};
use crate::atlantis::game::{FactionId, Flag, Market, UNLIMITED, UnitId};
use crate::atlantis::orders::{Amount, Order};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::{Item, ItemId};
use crate::atlantis::sentence::Sentence;
use crate::random::{Dice, Stream};

const TOO_DEAR: &str = "BUY: Unit attempted to buy more than it could afford.";

/// A unit's order. It has no item if it asks for peasants where there are none.
type Bid = (UnitId, Amount, Option<ItemId>);

pub fn sell(turn: &mut Turn) {
    for (region, orders) in turn.take(Stage::Sell) {
        let mut bids = bids(turn, orders);
        for market in turn.game.all_wanted(region) {
            let offers = offers(turn, &market, take_bids(&mut bids, &market));
            let mut queue = Queue::new(&market, &offers);
            let sold = offers.into_iter().map(|offer| sell_one(turn, offer, &market, &mut queue));
            let sold = sold.sum();
            record(&mut turn.game[region].wanted, market.item, sold);
        }
        refuse(turn, bids, "SELL: Can't sell");
    }
}

pub fn buy(turn: &mut Turn) {
    for (region, orders) in turn.take(Stage::Buy) {
        turn.prefetch_from(region);
        let mut bids = bids(turn, orders);
        for market in turn.game.all_for_sale(region) {
            let asked = requests(turn, &market, take_bids(&mut bids, &market));
            let mut queue = Queue::new(&market, &asked);
            let bought =
                asked.into_iter().map(|request| buy_one(turn, request, &market, &mut queue));
            let bought = bought.fold(0, i64::saturating_add);
            record(&mut turn.game[region].for_sale, market.item, bought);
        }
        refuse(turn, bids, "BUY: Can't buy");
    }
}

fn bids(turn: &Turn, orders: Vec<(UnitId, Order)>) -> Vec<Bid> {
    let bid = |(id, order): (UnitId, Order)| match order {
        Order::Sell(amount, item) => Some((id, amount, Some(item))),
        Order::Buy(amount, item) => {
            Some((id, amount, item.or(turn.game[turn.game[id].region].race)))
        }
        _ => None,
    };
    orders.into_iter().filter_map(bid).collect()
}

fn take_bids(bids: &mut Vec<Bid>, market: &Market) -> Vec<Bid> {
    bids.extract_if(.., |(_, _, item)| *item == Some(market.item)).collect()
}

/// The bids that no market took.
fn refuse(turn: &mut Turn, bids: Vec<Bid>, refusal: &str) {
    for (id, amount, item) in bids {
        let what = match (item.map(|item| &turn.rules[item]), amount) {
            (None, _) => "peasants".into(),
            (Some(Item { plural, abbr, .. }), Amount::All { .. }) => {
                format!("unlimited {plural} [{abbr}]")
            }
            (Some(item), Amount::Exactly(count)) => {
                format!("{count} {} [{}]", item.noun(count), item.abbr)
            }
        };
        turn.error(id, format!("{refusal} {what}."));
    }
}

fn record(markets: &mut [Market], item: ItemId, traded: i64) {
    if let Some(market) = markets.iter_mut().find(|market| market.item == item) {
        market.traded = market.traded.saturating_add(traded);
    }
}

/// What each seller offers. `ALL` is what it has itself and has not offered already.
fn offers(turn: &Turn, market: &Market, bids: Vec<Bid>) -> Vec<(UnitId, i64)> {
    let mut offered = BTreeMap::<UnitId, i64>::new();
    let offer = |(id, amount, _): Bid| {
        let before = offered.entry(id).or_default();
        let left = (turn.game[id].items.count(market.item) - *before).max(0);
        let count = amount.of(left).clamp(0, market.amount);
        *before += count;
        (id, count)
    };
    bids.into_iter().map(offer).collect()
}

fn sell_one(
    turn: &mut Turn,
    (id, offer): (UnitId, i64),
    market: &Market,
    queue: &mut Queue,
) -> i64 {
    let &Market { item, price, .. } = market;
    let held = turn.available_up_to(id, item, offer);
    if held < offer {
        turn.error(id, "SELL: Unit attempted to sell more than it had.");
    }
    let count = queue.serve(held, &mut turn.random);
    if turn.rules[item].race.is_some() {
        turn.game[id].lose_men(item, count, turn.rules);
    } else {
        turn.spend(id, item, count);
    }
    turn.game[id].items.add(turn.rules.known.silver, count * price);
    let text = format!("Sells {} at ${price} each.", turn.rules[item].counted(count));
    turn.event(id, Topic::Sell, text);
    count
}

/// What each buyer asks for: no more than is for sale, or than it could pay for by itself.
fn requests(turn: &mut Turn, market: &Market, bids: Vec<Bid>) -> Vec<(UnitId, i64)> {
    let silver = turn.rules.known.silver;
    let mut shared = BTreeMap::<FactionId, i64>::new();
    let mut requests = Vec::new();
    for (id, amount, _) in bids {
        if turn.rules[market.item].race.is_some() && !can_recruit(turn, id, market.item) {
            continue;
        }
        let unit = &turn.game[id];
        let own = unit.items.count(silver);
        let mut affordable = own / market.price;
        // Those who share are asked only if that could change what it gets.
        if affordable < amount.of(market.amount).min(market.amount) {
            let private = if unit.is(Flag::Share) { 0 } else { own };
            let shared =
                shared.entry(unit.faction).or_insert_with(|| turn.available(id, silver) - private);
            affordable = (private + *shared) / market.price;
        }

        let wanted = amount.of(affordable.min(market.amount));
        if wanted > market.amount {
            turn.error(id, "BUY: Unit attempted to buy more than were for sale.");
        }
        if wanted.min(market.amount) > affordable {
            turn.error(id, TOO_DEAR);
        }
        let count = wanted.min(market.amount).min(affordable);
        requests.extend((count > 0).then_some((id, count)));
    }
    requests
}

/// Gives every reason why not.
fn can_recruit(turn: &mut Turn, id: UnitId, race: ItemId) -> bool {
    let rules = turn.rules;
    let unit = &turn.game[id];
    let callings = [
        (unit.is_mage(rules), "Mages"),
        (unit.is_apprentice(rules), "Apprentices"),
        (unit.level(rules.known.quartermaster, rules) > 0, "Quartermasters"),
    ];
    let callings = callings.into_iter().filter(|&(is_one, _)| is_one);
    let mut reasons: Vec<_> =
        callings.map(|(_, calling)| format!("BUY: {calling} can't recruit more men.")).collect();
    if unit.would_mix(race, rules) {
        reasons.push("BUY: Can't mix leaders and normal men.".into());
    }
    reasons.iter().for_each(|reason| turn.error(id, reason));
    reasons.is_empty()
}

fn buy_one(turn: &mut Turn, (id, asked): (UnitId, i64), market: &Market, queue: &mut Queue) -> i64 {
    let rules = turn.rules;
    let &Market { item, price, .. } = market;
    let share = queue.serve(asked, &mut turn.random);
    // Those ahead of it may have spent the silver that they share.
    let mut count = turn.available_up_to(id, rules.known.silver, share * price) / price;
    if count < share {
        turn.error(id, TOO_DEAR);
    }
    let room = turn.game[id].room_for_soldiers(rules);
    if rules[item].is_soldier() && count > room {
        count = room;
        turn.error(id, "BUY: A unit cannot have over a million members.");
    }

    match rules[item].race {
        Some(_) if count > 0 => turn.game[id].recruit(item, count, rules),
        _ => turn.game[id].items.add(item, count),
    }
    turn.discover(turn.game[id].faction, item);
    turn.spend(id, rules.known.silver, count * price);
    let mut text = Sentence::of("Buys ");
    text.counted(&rules[item], count).put(" at $").put(price).put(" each.");
    turn.event(id, Topic::Buy, text);
    count
}

/// What a market has left for those who are still waiting, and what they ask for.
struct Queue {
    left: i64,
    asked: i64,
}

impl Queue {
    fn new(market: &Market, bids: &[(UnitId, i64)]) -> Self {
        let asked = bids.iter().map(|&(_, count)| count).fold(0, i64::saturating_add);
        Self { left: market.amount, asked }
    }

    /// The next in line's share, with its fraction rounded by chance.
    fn serve(&mut self, asked: i64, random: &mut Stream) -> i64 {
        if self.left == UNLIMITED {
            return asked;
        }
        let is_short = self.left < self.asked;
        let share = if is_short { random.round(self.left * asked, self.asked) } else { asked };
        self.left -= share;
        self.asked -= asked;
        share
    }
}
