//! The month-long orders of those who stay put, and among them making and earning.

use std::collections::BTreeMap;

use super::context::require;
use super::{Done, Turn, building, study};
use crate::atlantis::game::UnitId;
use crate::atlantis::orders::Month;
use crate::atlantis::report::Topic;
use crate::atlantis::rules::ItemId;
use crate::atlantis::rules::geography::RegionId;
use crate::random::shares;

/// The players' units in one region, in report order, each with its order if it was given one.
pub type Roster = [(UnitId, Option<Month>)];

pub fn run(turn: &mut Turn) {
    for region in turn.peopled() {
        let ids = turn
            .game
            .in_report_order(region)
            .into_iter()
            .filter(|&id| turn.game[id].faction.is_player());
        let month = |id| turn.plans.get_mut(id).and_then(|plan| plan.month.take());
        let ids: Vec<_> = ids.collect();
        let roster: Vec<_> = ids.iter().copied().zip(ids.iter().copied().map(month)).collect();
        if roster.is_empty() {
            continue;
        }
        let lessons = study::teach(turn, &roster);
        study::study(turn, &roster, &lessons);
        manufacture(turn, &roster);
        building::run(turn, &roster);
        harvest(turn, region, &roster);
        entertain(turn, region, &roster);
        work(turn, region, &roster);
    }
}

/// Those who produce from materials, or those who produce from the land.
fn producers(turn: &Turn, roster: &Roster, from_land: bool) -> Vec<(UnitId, ItemId, Option<i64>)> {
    let producer = |(id, month): &(UnitId, Option<Month>)| match *month {
        Some(Month::Produce { item, count })
            if turn.rules[item].recipe.materials.is_empty() == from_land =>
        {
            Some((*id, item, count))
        }
        _ => None,
    };
    roster.iter().filter_map(producer).collect()
}

/// What a unit's men and tools could make in the month, up to what it was told to.
fn output(turn: &Turn, id: UnitId, item: ItemId, count: Option<i64>) -> Done<i64> {
    let rules = turn.rules;
    let unit = &turn.game[id];
    let recipe = &rules[item].recipe;
    let plural = &rules[item].plural;
    require(rules[item].ship.is_none(), "Ships are made with BUILD.")?;
    require(!recipe.skills.is_empty(), &format!("No one can produce {plural}."))?;
    let men = unit.men(rules);
    let level = unit.level_for(&recipe.skills, rules);
    require(level > 0, &format!("Unit isn't skilled enough to produce {plural}."))?;
    let tools = recipe.tool.map_or(0, |(tool, bonus)| unit.items.count(tool).min(men) * bonus);
    let output = (men * level + tools) / recipe.months;
    require(output > 0, &format!("It takes {} man-months to make one.", recipe.months))?;
    Ok(output.min(count.unwrap_or(i64::MAX)))
}

fn deliver(turn: &mut Turn, id: UnitId, item: ItemId, made: i64, count: Option<i64>) {
    turn.game[id].items.add(item, made);
    turn.event(
        id,
        Topic::Produce,
        format!("Produces {} in {}.", turn.rules[item].counted(made), turn.here(id)),
    );
    let left = count.map(|count| count - made).filter(|&left| left > 0);
    turn.plans.entry(id).leftover =
        left.map(|left| format!("PRODUCE {left} {}", turn.rules[item].abbr));
}

fn manufacture(turn: &mut Turn, roster: &Roster) {
    for (id, item, count) in producers(turn, roster, false) {
        turn.attempt(id, "PRODUCE", |turn| {
            let materials = &turn.rules[item].recipe.materials;
            let output = output(turn, id, item, count)?;
            let batches = turn.batches(id, materials);
            require(batches > 0, "The unit lacks the materials.")?;
            turn.use_for_trade(id)?;
            let made = output.min(batches);
            for &(material, each) in materials {
                turn.spend(id, material, each * made);
            }
            deliver(turn, id, item, made, count);
            Ok(())
        });
    }
}

fn harvest(turn: &mut Turn, region: RegionId, roster: &Roster) {
    let mut crews = BTreeMap::<ItemId, Vec<_>>::new();
    for (id, item, count) in producers(turn, roster, true) {
        let output = turn.attempt(id, "PRODUCE", |turn| {
            let output = output(turn, id, item, count)?;
            let is_here = turn.game[region].products.count(item) > 0;
            require(is_here, &format!("This region yields no {}.", turn.rules[item].plural))?;
            turn.use_for_trade(id).map(|()| output)
        });
        crews.entry(item).or_default().extend(output.map(|output| ((id, count), output)));
    }
    for (item, crew) in crews {
        let supply =
            turn.game.products(region).find(|&(it, _)| it == item).map_or(0, |(_, amount)| amount);
        let (crew, asked): (Vec<_>, Vec<_>) = crew.into_iter().unzip();
        for ((id, count), made) in crew.into_iter().zip(shares(supply, &asked)) {
            deliver(turn, id, item, made, count);
        }
    }
}

fn entertain(turn: &mut Turn, region: RegionId, roster: &Roster) {
    let rules = turn.rules;
    let purse = turn.game.economy(region).entertainment;
    let players = roster.iter().filter(|(_, month)| *month == Some(Month::Entertain));
    let asked = players.filter_map(|&(id, _)| {
        turn.attempt(id, "ENTERTAIN", |turn| {
            let men = turn.game[id].men(rules);
            let level = turn.game[id].level(rules.known.entertainment, rules);
            require(level > 0, "The unit has no skill in entertainment.")?;
            require(purse > 0, "No one here pays for entertainment.")?;
            Ok((id, men * level * rules.settings.economy.entertain_income))
        })
    });
    let asked = asked.collect();
    pay_out(turn, region, purse, asked, "entertaining");
}

fn work(turn: &mut Turn, region: RegionId, roster: &Roster) {
    let economy = turn.game.economy(region);
    let mut asked = Vec::new();
    for (id, month) in roster {
        match month {
            None | Some(Month::Work) if economy.most_wages > 0 => {
                asked.push((*id, turn.game[*id].men(turn.rules) * economy.wage / 10));
            }
            Some(Month::Work) => turn.error(*id, "WORK: There is no work here."),
            _ => {}
        }
    }
    pay_out(turn, region, economy.most_wages, asked, "working");
}

fn pay_out(turn: &mut Turn, region: RegionId, purse: i64, asked: Vec<(UnitId, i64)>, doing: &str) {
    let (ids, asked): (Vec<_>, Vec<_>) = asked.into_iter().unzip();
    let place = turn.game.place_name(region);
    for (id, silver) in ids.into_iter().zip(shares(purse, &asked)) {
        turn.game[id].items.add(turn.rules.known.silver, silver);
        turn.event(id, Topic::Produce, format!("Earns {silver} silver {doing} in {place}."));
    }
}
