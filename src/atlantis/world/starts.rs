//! The six cities to which the Nexus leads.

use rand::seq::SliceRandom;

use super::LevelContext;
use super::grid::EQUATOR;
use super::names::Namer;
use crate::atlantis::game::{Region, found_start_city};
use crate::atlantis::rules::geography::RegionId;
use crate::random::Stream;

pub const COUNT: usize = 6;
/// The orders in which the sites are tried at each spacing.
const SHUFFLES: usize = 6;

pub fn found(plan: &LevelContext, regions: &mut [Region], namer: &mut Namer) -> Vec<RegionId> {
    let rules = plan.rules;
    let random = &mut plan.stream("start cities");
    let sites = choose(plan, regions, random);
    for &hex in &sites {
        let region = &mut regions[hex];
        region.structures.clear();
        if region.race.is_none() {
            region.race = Some(rules.known.leader);
            region.wage = 10 * rules.settings.economy.base_wage;
        }
        let name = region.town.take().map_or_else(|| namer.town(plan.kind()), |town| town.name);
        found_start_city(region, name, rules, random);
    }
    sites.into_iter().map(|hex| plan.grid.id(hex)).collect()
}

/// Asks for less and less until six sites are found. Any six hexes of land will do in the end.
fn choose(plan: &LevelContext, regions: &[Region], random: &mut Stream) -> Vec<usize> {
    let grid = &plan.grid;
    let masses = grid.bodies(|hex| plan.is_open_land(&regions[hex]));
    let sites = |room: i64, is_fit: &dyn Fn(usize) -> bool| -> Vec<usize> {
        let roomy = masses.iter().filter(|mass| mass.len() as i64 >= room);
        roomy.flatten().copied().filter(|&hex| is_fit(hex)).collect()
    };
    let is_peopled = |hex: usize| regions[hex].race.is_some();
    let is_port = |hex| {
        let is_ocean = |next: usize| regions[next].terrain == plan.rules.known.ocean;
        is_peopled(hex) && grid.around(hex).any(is_ocean)
    };
    let is_mild_port = |hex| {
        is_port(hex)
            && 100 * grid.latitude(hex) >= EQUATOR * plan.data.figures.start_latitude_percent
    };
    // The spacing at which the cities would divide the whole surface among them.
    let ideal = ((grid.count() / COUNT) as i64).isqrt();
    let room = plan.data.figures.start_room;
    let well_apart = (ideal + 1) / 2;
    let demands: [(_, &dyn Fn(usize) -> bool, _); 7] = [
        (room, &is_mild_port, (2 * ideal + 2) / 3),
        (room, &is_port, well_apart),
        (room / 4, &is_port, well_apart),
        (1, &is_port, 2),
        (1, &is_peopled, 2),
        (1, &is_peopled, 1),
        (1, &|_| true, 1),
    ];
    let meet = |(room, is_fit, least): (_, _, i64)| {
        let mut sites = sites(room, is_fit);
        let spacings = std::iter::successors(Some(ideal), |spacing| Some(spacing * 9 / 10));
        let spacings = spacings.take_while(|&spacing| spacing >= least);
        spacings.flat_map(|spacing| [spacing; SHUFFLES]).find_map(|spacing| {
            sites.shuffle(random);
            spaced(plan, &sites, spacing)
        })
    };
    demands.into_iter().find_map(meet).unwrap_or_default()
}

/// The first six of `sites` that are each `spacing` from those before.
fn spaced(plan: &LevelContext, sites: &[usize], spacing: i64) -> Option<Vec<usize>> {
    let grid = &plan.grid;
    let mut chosen = Vec::new();
    for &site in sites {
        let is_far = |&other| grid.level.distance(grid.id(site), grid.id(other)) >= spacing;
        if chosen.iter().all(is_far) {
            chosen.push(site);
        }
        if chosen.len() == COUNT {
            return Some(chosen);
        }
    }
    None
}
