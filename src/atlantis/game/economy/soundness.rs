//! The bounds of a region's figures, within which nothing that is reckoned from them overflows.

use super::{Development, Economy, Market, UNLIMITED};
use crate::atlantis::game::{Region, Stock};
use crate::atlantis::rules::Rules;

const MOST_GOODS: i64 = 1_000_000_000;
const MOST_WAGE: i64 = 100_000;
/// Above what the most people pay at the highest wage.
const MOST_SILVER: i64 = 1 << 50;

impl Region {
    pub const MOST_PEOPLE: i64 = 100_000_000;

    pub fn has_sound_economy(&self, rules: &Rules) -> bool {
        let is_sound_town = self.town.as_ref().is_none_or(|town| {
            are_within(&[town.people, town.room], Self::MOST_PEOPLE)
                && are_within(town.standing.as_slice(), 100)
        });
        is_sound_town
            && are_within(&[self.peasants, self.pillaged], Self::MOST_PEOPLE)
            && are_within(&[self.wage], MOST_WAGE)
            && is_sound_stock(&self.products, rules)
            && self.development.as_ref().is_none_or(|it| is_sound_development(it, rules))
            && self.wanted.iter().all(|market| market.amount != UNLIMITED)
            && self.wanted.iter().chain(&self.for_sale).all(|it| is_sound_market(it, rules))
    }
}

fn are_within(numbers: &[i64], most: i64) -> bool {
    numbers.iter().all(|number| (0..=most).contains(number))
}

fn is_sound_stock(stock: &Stock, rules: &Rules) -> bool {
    stock
        .iter()
        .all(|(item, count)| rules.items.contains(item) && (1..=MOST_GOODS).contains(&count))
}

fn is_sound_development(development: &Development, rules: &Rules) -> bool {
    are_within(&[development.level, development.peak], Development::MOST)
        && are_within(&[development.room, development.core], Region::MOST_PEOPLE)
        && development.appraisal.as_ref().is_none_or(|appraisal| {
            let Economy { people, wage, most_wages, tax, entertainment, .. } = appraisal.economy;
            are_within(&[people], 2 * Region::MOST_PEOPLE)
                && are_within(&[wage], 2 * MOST_WAGE)
                && are_within(&[most_wages, tax, entertainment], MOST_SILVER)
                && is_sound_stock(&appraisal.extra, rules)
        })
}

fn is_sound_market(market: &Market, rules: &Rules) -> bool {
    rules.items.contains(market.item)
        && (market.amount == UNLIMITED || are_within(&[market.amount], MOST_GOODS))
        && (1..=Market::DEAREST).contains(&market.price)
        && market.drift.is_none_or(|drift| {
            market.amount != UNLIMITED
                && are_within(&[drift.price], Market::DEAREST)
                && are_within(&drift.people, 2 * Region::MOST_PEOPLE)
                && are_within(&drift.amounts, MOST_GOODS)
        })
}
