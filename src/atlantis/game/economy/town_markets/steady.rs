//! The markets of a town whose economy is steady.

use super::goods;
use crate::atlantis::game::Market;
use crate::atlantis::game::economy::settling::around;
use crate::atlantis::rules::{Class, ItemId, Rules, TownSize};
use crate::random::{Dice, Stream};

/// Any goods at all, in markets that open as the town reaches each size.
pub fn markets(rules: &Rules, random: &mut Stream) -> (Vec<Market>, Vec<Market>) {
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
