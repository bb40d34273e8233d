//! Gives the land its races, and then each region its people, wage and products.

use std::collections::HashSet;

use super::LevelContext;
use crate::atlantis::game::{Region, settle};
use crate::atlantis::rules::ItemId;
use crate::random::Dice;

pub fn people(plan: &LevelContext, regions: &mut [Region]) {
    let rules = plan.rules;
    let random = &mut plan.stream("races");
    let natives = |hex| natives(plan, regions, hex).collect::<Vec<_>>();
    let mut races: Vec<_> = plan.grid.hexes().map(|hex| random.pick(&natives(hex))).collect();
    if rules.settings.world.grow_races > 0 {
        races = grow(plan, regions, &races);
    }

    let random = &mut plan.stream("economy");
    for (hex, race) in races.into_iter().enumerate() {
        let is_foreign = race.is_some_and(|race| !is_native(plan, regions, hex, race));
        let region = &mut regions[hex];
        region.race = race;
        settle(region, rules, random);
        if is_foreign {
            thin(region, plan.data.figures.foreign_people_percent);
        }
    }
}

/// Its room for people shrinks too, or they would soon grow back.
fn thin(region: &mut Region, percent: i64) {
    let less = |people: i64| (people * percent / 100).max(1);
    region.peasants = less(region.peasants);
    if let Some(development) = &mut region.development {
        development.room = less(development.room);
        development.core = less(development.core);
    }
}

/// The races that are at home in a hex.
fn natives<'a>(
    plan: &LevelContext<'a>,
    regions: &[Region],
    hex: usize,
) -> impl Iterator<Item = ItemId> {
    let terrain = &plan.rules[regions[hex].terrain];
    let is_coastal = !terrain.coastal_races.is_empty() && plan.is_coastal(regions, hex);
    let coastal = terrain.coastal_races.iter().filter(move |_| is_coastal);
    terrain.races.iter().chain(coastal).copied().filter(|_| terrain.people > 0)
}

fn is_native(plan: &LevelContext, regions: &[Region], hex: usize, race: ItemId) -> bool {
    natives(plan, regions, hex).any(|native| native == race)
}

/// Spreads the race that was `drawn` at one anchor in each square of a lattice.
fn grow(plan: &LevelContext, regions: &[Region], drawn: &[Option<ItemId>]) -> Vec<Option<ItemId>> {
    let grid = &plan.grid;
    let random = &mut plan.stream("anchors");
    let spacing = 2 + plan.rules.settings.world.grow_races as i32;
    let mut peopled = grid.shuffled(|hex| drawn[hex].is_some(), random);
    // Two rows make one hex of height.
    let place = |hex| {
        let (x, y) = grid.coordinates(hex);
        [x, y / 2]
    };
    let off_centre = |hex| place(hex).map(|it| (2 * (it % spacing) + 1 - spacing).abs());
    peopled.sort_by_cached_key(|&hex| off_centre(hex).iter().sum::<i32>());
    let mut squares = HashSet::new();
    let is_first = |&hex: &usize| squares.insert(place(hex).map(|it| it / spacing));
    let anchors: Vec<_> = peopled.iter().copied().filter(is_first).collect();

    let coastal = plan.rules.terrains.iter().flat_map(|(_, terrain)| &terrain.coastal_races);
    let seafarers: HashSet<_> = coastal.copied().collect();
    let mut cost = |anchor: usize, hex: usize| {
        let race = drawn[anchor]?;
        let times = match plan.is_land(&regions[hex]) {
            true if is_native(plan, regions, hex, race) => 1,
            true => plan.data.figures.foreign_ground_cost,
            false => seafarers.contains(&race).then_some(1)?,
        };
        Some(times * (3 + random.below(3)))
    };
    let mut owners = vec![None; grid.count()];
    grid.spread(&mut owners, &anchors, &mut cost);
    // Land that no race could reach has one of its own.
    for &hex in &peopled {
        if owners[hex].is_none() {
            grid.spread(&mut owners, &[hex], &mut cost);
        }
    }
    grid.hexes().map(|hex| drawn[hex].and(drawn[owners[hex]?])).collect()
}
