//! How the people of a region and its town grow in number.

use crate::atlantis::game::{Development, Market, Region};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Class, Rules};
use crate::atlantis::turn::Turn;
use crate::random::{Dice, Stream};

/// What one of these counts for in a town's trade, where any other item that it buys counts for 1.
const FOOD_WEIGHT: i64 = 2;
const TRADE_GOODS_WEIGHT: i64 = 5;
/// The work toward development that trade is worth, for each market in trade goods.
const WORK_PER_TRADE: i64 = 3;

/// `TOWN_GROWTH`, in proportion to the share of a town's demand that was met.
pub fn reward_sellers(turn: &mut Turn, region: RegionId) {
    let rules = turn.rules;
    let settings = &rules.settings.economy;
    if turn.game[region].wanted.iter().all(|market| market.traded == 0) {
        return;
    }
    let markets = turn.game.wanted(region);
    let worth = |count: fn(&Market) -> i64| -> i128 {
        markets.iter().map(|market| i128::from(count(market) * market.price)).sum()
    };
    let sold = worth(|market| market.traded);
    let growth = i128::from(settings.town_growth) * sold / worth(|market| market.amount).max(1);

    let Some(town) = &mut turn.game[region].town else { return };
    let before = town.size(rules);
    let most = town.people.max(2 * settings.city_people);
    town.people = (town.people + growth as i64).min(most);
    if town.size(rules) != before {
        let size = town.size(rules).word();
        turn.news.headlines.push(format!("{} has grown into a {size}.", town.name));
    }
}

/// `REGIONS_ECONOMY`, wherever a player is or has been.
pub fn multiply(turn: &mut Turn) {
    if !turn.rules.settings.economy.regions_economy {
        return;
    }
    for id in turn.game.region_ids() {
        let has_player = || turn.game.units_in(id).any(|(_, unit)| unit.faction.is_player());
        if turn.game[id].is_visited || has_player() {
            grow(&mut turn.game[id], turn.rules, &mut turn.random);
        }
    }
}

/// The month's growth of the country and of the town is shared by the room that each has left.
fn grow(region: &mut Region, rules: &Rules, random: &mut Stream) {
    let Some(room) = region.development.as_ref().filter(|it| it.core > 0).map(|it| it.room) else {
        return;
    };
    let growth = rural_growth(region, rules, random) + town_growth(region, rules);
    let add =
        |people: &mut i64, more: i64| *people = (*people + more).clamp(0, Region::MOST_PEOPLE);
    let Some(town) = &mut region.town else { return add(&mut region.peasants, growth) };

    let in_town = town.room - town.people;
    let in_country = room - region.peasants;
    let share = |room: i64| (growth * room).checked_div(in_town + in_country).unwrap_or(0);
    add(&mut town.people, share(in_town));
    add(&mut region.peasants, share(in_country));
}

/// Toward a number that is higher the more of the land's produce is taken.
fn rural_growth(region: &mut Region, rules: &Rules, random: &mut Stream) -> i64 {
    let normal = region.products.iter().filter(|&(item, _)| rules[item].is(Class::Normal));
    let usual: i64 = normal.map(|(_, amount)| amount).sum();
    let harvest = region.activity.harvest.min(Region::MOST_PEOPLE);
    let peasants = region.peasants;
    let Some(land) = &mut region.development else { return 0 };
    let drawn = (2 * (land.room - land.core) * harvest).checked_div(3 * usual).unwrap_or(0);
    let gap = land.room + land.core + drawn - 2 * peasants;
    let gap = gap.clamp(-Region::MOST_PEOPLE, Region::MOST_PEOPLE);

    shift_core(land, peasants, gap, rules, random);
    // A fifth of a small gap is closed in a month, and less of one that is wide for the land.
    gap * land.room / (5 * (land.room + 3 * gap.abs())).max(1)
}

/// The people whom the land is sure to keep rise while many are coming, and fall after a loss.
fn shift_core(land: &mut Development, peasants: i64, gap: i64, rules: &Rules, random: &mut Stream) {
    let is_booming = gap > land.core.max(land.room) / 20;
    if is_booming {
        let most_settlers = rules.settings.economy.full_city() / 600;
        let settlers = random.below(most_settlers).min(gap / 20);
        let followers = land.core * settlers / 1000;
        land.core = (land.core + settlers + followers).min(Region::MOST_PEOPLE);
    }
    if peasants < land.core {
        let least_lost = (land.core - peasants) / 4;
        land.core -= least_lost + random.below(least_lost);
    }
}

/// Toward a full-grown city, as far as its trade was taken up, and more slowly as it fills.
fn town_growth(region: &mut Region, rules: &Rules) -> i64 {
    if region.town.is_none() || region.is_start_city(rules) {
        return 0;
    }
    let trade = Trade::of(region, rules);
    region.activity.work += trade.work;
    let Some(town) = &region.town else { return 0 };
    let full = rules.settings.economy.full_city();
    let share = i128::from(full) * i128::from(trade.done.min(trade.needed));
    let drawn = share.checked_div(trade.needed.into()).unwrap_or(0) as i64;
    let gap = drawn.min(full - town.people) / 2;
    let growth = (gap * (2 * town.room - town.people)).checked_div(10 * town.room).unwrap_or(0);
    growth.clamp(-Region::MOST_PEOPLE, Region::MOST_PEOPLE)
}

/// A town needs its crops and buyers for its trade goods. Whatever else it is sold stands in for them.
#[derive(Default)]
struct Trade {
    done: i64,
    needed: i64,
    /// What it counts for toward development.
    work: i64,
}

impl Trade {
    fn of(region: &Region, rules: &Rules) -> Self {
        let wanted = region.wanted.iter().map(|market| (market, true));
        let mut markets: Vec<_> =
            wanted.chain(region.for_sale.iter().map(|it| (it, false))).collect();
        // Each market in trade goods adds all the trade that was counted before it.
        markets.sort_by_key(|(it, _)| rules[it.item].is(Class::Trade).then_some(it.item));

        let mut trade = Self::default();
        for (market, is_wanted) in markets {
            let Some(drift) = market.drift.filter(|it| region.people() > it.people[0]) else {
                continue;
            };
            let item = &rules[market.item];
            let (weight, is_needed) = match is_wanted {
                true if item.is(Class::Food) => {
                    (FOOD_WEIGHT, rules.known.crops.contains(&market.item))
                }
                true => (1, false),
                false if item.is(Class::Trade) => (TRADE_GOODS_WEIGHT, true),
                false => continue,
            };
            trade.done += weight * market.traded;
            trade.needed += if is_needed { weight * drift.amounts[1] } else { 0 };
            trade.work += if item.is(Class::Trade) { WORK_PER_TRADE * trade.done } else { 0 };
        }
        trade
    }
}
