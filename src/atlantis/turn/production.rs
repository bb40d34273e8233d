//! `PRODUCE`: making goods from materials, and taking them from the land.

use std::collections::BTreeMap;

use super::context::require;
use super::labour::Roster;
use super::{Turn, quests};
use crate::atlantis::game::UnitId;
use crate::atlantis::orders::Month;
use crate::atlantis::report::Topic;
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::{Class, ItemId, Recipe};
use crate::random::shares;

/// One unit's order.
#[derive(Clone, Copy)]
struct Production {
    id: UnitId,
    item: ItemId,
    /// What is left of the number that it was told to make.
    target: Option<i64>,
}

/// Carries out an order for what the land here does not yield, and leaves any other to [`harvest`].
pub fn manufacture(turn: &mut Turn, id: UnitId, item: ItemId, target: Option<i64>) {
    let rules = turn.rules;
    let region = turn.game[id].region;
    if turn.game[region].products.count(item) > 0 {
        return;
    }
    turn.attempt(id, "PRODUCE", |turn| {
        let recipe = &rules[item].recipe;
        let level = turn.game[id].level_for(&recipe.skills, rules);
        let is_possible = level > 0 && !recipe.materials.is_empty() && rules[item].ship.is_none();
        let refusal = format!("Can't produce {} [{}].", rules[item].plural, rules[item].abbr);
        require(is_possible, &refusal)?;
        turn.use_for_trade(id)?;

        let order = Production { id, item, target };
        let most = batches(turn, order, level);
        let made = use_materials(turn, id, recipe, most);
        let work = &mut turn.game[region].activity.work;
        *work = work.saturating_add(made);
        deliver(turn, order, made * batch_size(recipe, level));
        Ok(())
    });
}

/// Shares out each of the land's products among those who came for it.
pub fn harvest(turn: &mut Turn, region: RegionId, roster: &Roster) {
    let mut crews = BTreeMap::<ItemId, Vec<Production>>::new();
    for &(id, ref month) in roster {
        if let Some(Month::Produce { item, count }) = *month {
            crews.entry(item).or_default().push(Production { id, item, target: count });
        }
    }
    if crews.is_empty() {
        return;
    }
    for (item, supply) in turn.game.products(region).collect::<Vec<_>>() {
        let crew = crews.remove(&item).unwrap_or_default().into_iter();
        let (crew, asked): (Vec<_>, Vec<_>) =
            crew.filter_map(|order| Some((order, ask(turn, order)?))).unzip();
        let mut left = supply;
        for (order, share) in crew.into_iter().zip(shares(supply, &asked)) {
            turn.discover(turn.game[order.id].faction, item);
            deliver(turn, order, share);
            quests::harvested(turn, order.id, item, share, left);
            left -= share;
            if turn.rules[item].is(Class::Normal) {
                turn.game[region].activity.harvest += share;
            }
        }
    }
}

/// What a unit would take from the land if there were enough for all.
fn ask(turn: &mut Turn, order: Production) -> Option<i64> {
    turn.attempt(order.id, "PRODUCE", |turn| {
        let item = &turn.rules[order.item];
        let level = turn.game[order.id].level_for(&item.recipe.skills, turn.rules);
        require(level > 0, &format!("Unit isn't skilled enough to produce {}.", item.name))?;
        turn.use_for_trade(order.id)?;
        Ok(batches(turn, order, level) * batch_size(&item.recipe, level))
    })
}

/// What a unit's men and tools could make in the month, up to its target.
fn batches(turn: &Turn, order: Production, level: i64) -> i64 {
    let unit = &turn.game[order.id];
    let recipe = &turn.rules[order.item].recipe;
    let men = unit.men(turn.rules);
    let tools = recipe.tool.map_or(0, |(tool, bonus)| unit.items.count(tool).min(men) * bonus);
    let skilled = if recipe.levels_each > 0 { men } else { men * level };
    ((skilled + tools) / recipe.months).min(order.target.unwrap_or(i64::MAX))
}

fn batch_size(recipe: &Recipe, level: i64) -> i64 {
    (level + recipe.levels_each - 1).checked_div(recipe.levels_each).unwrap_or(1)
}

/// Uses the materials for up to `most` batches, and says for how many there were any.
fn use_materials(turn: &mut Turn, id: UnitId, recipe: &Recipe, most: i64) -> i64 {
    if !recipe.any_material {
        let stocked = |&(item, each): &(_, i64)| turn.available_up_to(id, item, most * each) / each;
        let made = recipe.materials.iter().map(stocked).fold(most, i64::min);
        for &(material, each) in &recipe.materials {
            turn.spend(id, material, made * each);
        }
        return made;
    }

    // Its own stock of every material goes before anything that is shared.
    let mut made = 0;
    for is_shared in [false, true] {
        for &(material, each) in &recipe.materials {
            let wanted = (most - made) * each;
            let stock = match is_shared {
                true => turn.available_up_to(id, material, wanted),
                false => turn.game[id].items.count(material).min(wanted),
            };
            made += turn.spend(id, material, stock - stock % each) / each;
        }
    }
    made
}

fn deliver(turn: &mut Turn, Production { id, item, target }: Production, made: i64) {
    let rules = turn.rules;
    let unit = &turn.game[id];
    let room = if rules[item].is_soldier() { unit.room_for_soldiers(rules) } else { i64::MAX };
    let made = made.min(room);
    let skills = rules[item].recipe.skills.iter().map(|&(skill, _)| skill);
    let skill = skills.rev().max_by_key(|&skill| unit.level(skill, rules));

    turn.game[id].items.add(item, made);
    let text = format!("Produces {} in {}.", rules[item].counted(made), turn.here(id));
    turn.event_at(id, Topic::Produce, turn.game[id].region, text);
    if let Some(skill) = skill {
        turn.practise(id, skill);
    }
    let left = target.map(|target| target - made).filter(|&left| left > 0);
    turn.plans.entry(id).leftover = left.map(|left| format!("PRODUCE {left} {}", rules[item].abbr));
}
