//! Villages, towns and cities, and what a lake adds to wages.

use super::LevelContext;
use super::names::Namer;
use crate::atlantis::game::{Region, found_town};
use crate::atlantis::rules::geography::LevelKind;
use crate::atlantis::rules::{LakeWages, TownSize};
use crate::random::Dice;

/// The rows at the top and the bottom in which `LESS_ARCTIC_TOWNS` tells.
const ARCTIC_ROWS: i64 = 9;
/// The odds against an arctic town are the setting times the square of its depth, to this.
const ARCTIC_ODDS: i64 = 32;
/// One silver piece, in a wage's tenths.
const LAKESIDE_WAGE: i64 = 10;

pub fn found(plan: &LevelContext, regions: &mut [Region], namer: &mut Namer) {
    let rules = plan.rules;
    let settings = &plan.rules.settings;
    let figures = &plan.data.figures;
    let random = &mut plan.stream("towns");
    let markets = &mut plan.stream("markets");
    let is_habitable = |hex: usize| regions[hex].race.is_some() && plan.kind() != LevelKind::Abyss;
    let peopled = plan.grid.shuffled(is_habitable, random);
    let evened = figures.spread_economy * settings.world.town_spread;
    let large_percent = figures.city_percent + figures.town_percent;

    for hex in peopled {
        let worth =
            rules[regions[hex].terrain].economy * (100 - settings.world.town_spread) + evened;
        let chance = worth * figures.towns_per_economy * settings.world.town_probability;
        let odds = ARCTIC_ODDS + arctic_odds(plan, hex);
        let is_crowded = plan.grid.around(hex).any(|next| regions[next].town.is_some());
        if random.below(10_000 * 100 * 100) >= chance
            || random.below(odds) >= ARCTIC_ODDS
            || is_crowded && random.percent(settings.world.towns_not_adjacent)
        {
            continue;
        }
        let roll = random.below(100 * 100 * odds) / ARCTIC_ODDS;
        let is_within = |percent| roll < percent * settings.world.town_development;
        let size = match (is_within(figures.city_percent), is_within(large_percent)) {
            (true, _) => TownSize::City,
            (false, true) => TownSize::Town,
            (false, false) => TownSize::Village,
        };
        found_town(&mut regions[hex], namer.town(plan.kind()), size, rules, markets);
    }
}

fn arctic_odds(plan: &LevelContext, hex: usize) -> i64 {
    let depth = (ARCTIC_ROWS - plan.grid.rows_from_edge(hex)).max(0);
    i64::from(plan.is_surface()) * plan.rules.settings.world.less_arctic_towns * depth * depth
}

pub fn raise_lakeside_wages(plan: &LevelContext, regions: &mut [Region]) {
    let rules = plan.rules;
    let [plain, desert] = ["plain", "desert"].map(|name| rules.terrains.find(name));
    for hex in plan.grid.hexes() {
        let region = &regions[hex];
        let gains = match rules.settings.world.lake_wage_effect {
            LakeWages::None => false,
            LakeWages::All => true,
            LakeWages::Towns => region.town.is_some(),
            LakeWages::NonPlains => Some(region.terrain) != plain,
            LakeWages::Desert => Some(region.terrain) == desert,
        };
        let is_lake = |next: usize| regions[next].terrain == rules.known.lake;
        if gains && region.race.is_some() && plan.grid.around(hex).any(is_lake) {
            regions[hex].wage += LAKESIDE_WAGE;
        }
    }
}
