//! A region's development, figures and markets at the end of a month.

use super::people;
use crate::atlantis::game::{Development, FactionId, Market, UNLIMITED};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::turn::Turn;
use crate::random::Dice;

/// Each month a price goes one part in so many of the way to its target.
const PRICE_INERTIA: i64 = 5;

pub fn close_books(turn: &mut Turn, region: RegionId) {
    people::reward_sellers(turn, region);
    turn.game[region].pillaged = (turn.game[region].pillaged - 1).max(0);
    if turn.game[region].race.is_some() {
        improve(turn, region);
        recover(turn, region);
    }
    end_haven(turn, region);
    turn.game.appraise(region);
    restock(turn, region);
    turn.game[region].activity = Default::default();
}

/// Much work in one month gives three chances of a point, which roads make better.
fn improve(turn: &mut Turn, region: RegionId) {
    let work = turn.game[region].activity.work.min(Development::MOST);
    let effort = work / 25 * ((2 * work + 15) / 3);
    let roads = if effort > 0 { turn.game.road_points(region) } else { 0 };
    let Some(development) = &mut turn.game[region].development else { return };
    if effort <= development.level {
        return;
    }
    let level = development.level;
    let gained = (0..3).filter(|_| turn.random.below(level - roads) < effort - level).count();
    development.level = (level + gained as i64).min(Development::MOST);
    development.peak = development.peak.max(development.level);
}

/// Faster under a spell, and where some of the tax was left.
fn recover(turn: &mut Turn, region: RegionId) {
    let tax = turn.game.economy(region).tax;
    let region = &mut turn.game[region];
    let rounds = 1 + region.activity.blessing() + i64::from(region.activity.taxed < tax);
    let Some(Development { level, peak, .. }) = region.development.as_deref_mut() else { return };
    for _ in 0..rounds {
        if *level >= *peak {
            return;
        }
        for _ in 0..2 {
            *level += i64::from(turn.random.below(*peak) > *level);
        }
        *level += i64::from(*level < *peak && turn.random.below(3) == 0);
    }
}

/// A start city that has lost its guards trades as any other city does.
fn end_haven(turn: &mut Turn, id: RegionId) {
    let has_had_guards = turn.rules.settings.inhabitants.start_city_guard > 0;
    if !(turn.game[id].is_haven() && has_had_guards)
        || turn.game.guards(id).any(|(_, unit)| unit.faction == FactionId::GUARDS)
    {
        return;
    }
    let region = &mut turn.game[id];
    let Some(town) = &mut region.town else { return };
    town.is_haven = false;
    let news = format!("The guards of {} have been beaten. It is a haven no longer.", town.name);
    turn.news.headlines.push(news);
    // One that was taken over has no other markets waiting.
    if region.for_sale.iter().any(|market| market.amount == UNLIMITED) {
        region.open_town_markets(turn.rules, &mut turn.random);
    }
}

fn restock(turn: &mut Turn, id: RegionId) {
    if turn.game[id].wanted.is_empty() && turn.game[id].for_sale.is_empty() {
        return;
    }
    let economy = turn.game.economy(id);
    let is_haven = turn.game[id].is_haven();
    let region = &mut turn.game[id];
    for market in &mut region.for_sale {
        if turn.rules[market.item].race.is_some() && market.amount != UNLIMITED {
            *market = Market::of_recruits(market.item, &economy, turn.rules);
        }
    }

    let wanted = region.wanted.iter_mut().map(|market| (market, true));
    let for_sale = region.for_sale.iter_mut().map(|market| (market, false));
    for (market, is_wanted) in wanted.chain(for_sale) {
        let traded = std::mem::take(&mut market.traded).min(market.amount);
        let Some(drift) = market.drift.filter(|_| !is_haven || market.from.is_none()) else {
            continue;
        };
        if market.amount > 0 {
            let target = target_price(drift.price, drift.price * traded / market.amount, is_wanted);
            let step = (target - market.price) / PRICE_INERTIA;
            market.price = (market.price + step).clamp(1, Market::DEAREST);
        }
        market.amount = drift.amount(economy.people);
    }
}

/// From `base` to half as much again. `pressure` is the part of `base` that matches the part of the
/// market that was traded: it lowers what a town pays from the top, and raises what it asks.
fn target_price(base: i64, pressure: i64, is_wanted: bool) -> i64 {
    if is_wanted { (3 * base - pressure) / 2 } else { (2 * base + pressure) / 2 }
}
