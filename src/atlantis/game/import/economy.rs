//! The people, products and markets of a C++ game's regions.

use super::fields::{Fields, Outcome};
use crate::atlantis::game::{Appraisal, Development, Drift, Market, Region, Town, UNLIMITED};
use crate::atlantis::rules::TownSize;

pub fn people(fields: &mut Fields, region: &mut Region) -> Outcome {
    let mut appraisal = Appraisal::default();
    // Where nobody lives, this can be any item, even one that is out of play.
    let race = fields.item();
    region.peasants = figure(fields, "a region's people")?;
    region.race = if region.peasants > 0 { race? } else { race.unwrap_or(None) };
    let core = figure(fields, "the people that it keeps")?;
    // The wage that is paid comes with the products.
    for what in ["its wage", "its highest wage"] {
        fields.number(what)?;
    }
    appraisal.economy.tax = figure(fields, "its tax")?;
    // These served only to make the world.
    for what in ["elevation", "humidity", "temperature", "vegetation", "culture"] {
        fields.number(what)?;
    }
    let room = figure(fields, "its room for people")?;
    let level = figure(fields, "its development")?;
    let peak = figure(fields, "its highest development")?;

    if fields.switch("whether it has a town")? {
        let name = fields.name("a town's name")?;
        let people = figure(fields, "a town's people")?;
        let room = figure(fields, "a town's room for people")?;
        region.town = Some(Town { room, ..Town::new(name, people) });
    }
    appraisal.economy.people = region.people();
    region.race.take_if(|_| appraisal.economy.people == 0);
    // That engine never sets these figures where nobody lives.
    let development = match region.race {
        Some(_) => Development { level, peak, room, core, appraisal: Some(appraisal) },
        None => Development { appraisal: Some(Appraisal::default()), ..Development::default() },
    };
    region.development = Some(Box::new(development));
    region.rank_town(&fields.rules);
    Ok(())
}

pub fn goods(fields: &mut Fields, region: &mut Region) -> Outcome {
    for _ in 0..fields.count("the number of products")? {
        product(fields, region)?;
    }
    for _ in 0..fields.count("the number of markets")? {
        market(fields, region)?;
    }
    if let Some(town) = &mut region.town {
        town.is_haven = region.for_sale.iter().any(|market| market.amount == UNLIMITED);
    }
    Ok(())
}

fn figure(fields: &mut Fields, what: &str) -> Outcome<i64> {
    Ok(fields.number(what)?.max(0))
}

/// Wages and entertainment are written as products of silver.
fn product(fields: &mut Fields, region: &mut Region) -> Outcome {
    let item = fields.item()?;
    let amount = figure(fields, "a product's amount")?;
    let usual = figure(fields, "its usual amount")?;
    let is_silver = item == Some(fields.rules.known.silver);
    let skill = if is_silver { fields.skill()? } else { None };
    let rate = figure(fields, "what a man makes of it")?;

    let appraisal = region.development.get_or_insert_default().appraisal.get_or_insert_default();
    match (item, skill) {
        (_, Some(_)) => appraisal.economy.entertainment = amount,
        _ if is_silver => {
            appraisal.economy.most_wages = amount;
            appraisal.economy.wage = rate;
            appraisal.economy.has_wages = true;
        }
        (Some(item), _) => {
            region.products.add(item, usual);
            appraisal.extra.add(item, amount - usual);
        }
        (None, _) => {}
    }
    Ok(())
}

fn market(fields: &mut Fields, region: &mut Region) -> Outcome {
    let is_wanted = fields.switch("a market's kind")?;
    let item = fields.item()?;
    let price = fields.number("a price")?;
    let amount = fields.number("an amount")?;
    let people = [figure(fields, "its least people")?, figure(fields, "its most people")?];
    let amounts = [figure(fields, "its least amount")?, figure(fields, "its greatest amount")?];
    let drift = Drift { price: figure(fields, "its base price")?, people, amounts };

    let Some(item) = item else { return Ok(()) };
    let market = match amount {
        -1 if !is_wanted => Market::steady(item, UNLIMITED, price),
        _ if fields.rules[item].race.is_some() => Market::steady(item, amount.max(0), price),
        _ => Market {
            from: region.town.as_ref().map(|_| TownSize::Village),
            drift: Some(drift),
            ..Market::steady(item, amount.max(0), price)
        },
    };
    if is_wanted { &mut region.wanted } else { &mut region.for_sale }.push(market);
    Ok(())
}
