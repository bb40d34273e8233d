//! The people, products and markets of a C++ game's regions.

use super::fields::{Fields, Outcome};
use crate::atlantis::game::{Market, Region, Town};

pub fn people(fields: &mut Fields, region: &mut Region) -> Outcome {
    region.race = fields.item()?;
    region.peasants = fields.count("a region's people")?.into();
    fields.number("its first people")?;
    region.wage = fields.count("its wage")?.into();
    for what in ["its highest wage", "its tax"] {
        fields.number(what)?;
    }
    // These served only to make the world.
    for what in ["elevation", "humidity", "temperature", "vegetation", "culture"] {
        fields.number(what)?;
    }
    for what in ["its room for people", "its development", "its highest development"] {
        fields.number(what)?;
    }
    if fields.switch("whether it has a town")? {
        let name = fields.name("a town's name")?;
        let people = fields.count("a town's people")?.into();
        fields.number("a town's room for people")?;
        region.town = Some(Town { name, people, is_haven: false });
    }
    Ok(())
}

pub fn goods(fields: &mut Fields, region: &mut Region) -> Outcome {
    for _ in 0..fields.count("the number of products")? {
        let item = fields.item()?;
        fields.number("a product's amount")?;
        let amount = fields.number("its first amount")?;
        if item == Some(fields.rules.known.silver) {
            fields.skill()?;
        } else {
            region.products.extend(item.map(|item| (item, amount)));
        }
        fields.number("its yield")?;
    }
    for _ in 0..fields.count("the number of markets")? {
        let is_wanted = fields.switch("a market's kind")?;
        let item = fields.item()?;
        let price = fields.number("a price")?.max(1);
        let amount = fields.number("an amount")?.max(0);
        for what in ["least people", "most people", "least amount", "most amount", "first price"] {
            fields.number(what)?;
        }
        let goods = item.filter(|&item| fields.rules[item].race.is_none());
        let markets = if is_wanted { &mut region.wanted } else { &mut region.for_sale };
        markets.extend(goods.map(|item| Market { item, amount, price, from: None }));
    }
    Ok(())
}
