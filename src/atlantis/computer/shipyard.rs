//! When its own land is full, a faction has a crew build a ship and learn to sail it.
//!
//! Men know one skill at a time, so the crew forgets each trade as it takes up the next.

use std::collections::BTreeSet;

use super::band::{Role, Task};
use super::camp::Camp;
use super::force::Force;
use super::graph::{Reach, SiteId};
use super::memory::Holder;
use super::state::FactionState;
use super::{crafts, holdings, pay, recruits, schooling, voyages};
use crate::atlantis::game::Unit;
use crate::atlantis::report::Goods;
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{ItemId, Mode, Rules, SkillId};

/// The months of upkeep that a crew takes to sea, and the fewest with which it will go.
const PROVISIONS: i64 = 7;
const LEAST_PROVISIONS: i64 = 4;
/// A faction saves for a ship if that takes no more months than this.
const MOST_SAVING: i64 = 10;
/// A faction has one more crew at work for each so many regions that it holds.
const REGIONS_PER_CREW: usize = 12;

/// A ship that new men can build, and the way to its one material.
#[derive(Clone, Copy)]
struct Design {
    ship: ItemId,
    building: SkillId,
    timber: ItemId,
    felling: SkillId,
}

impl Design {
    /// The cheapest that would take these men, and of those the fastest.
    fn for_crew(crew: &Unit, rules: &Rules) -> Option<Self> {
        let men = crew.men(rules);
        let weight: i64 = crew.races(rules).map(|(race, men)| men * rules[race].weight).sum();
        let designs = rules.all_items().filter_map(|(ship, item)| {
            let (hull, &[(timber, _)]) = (item.ship.as_ref()?, &item.recipe.materials[..]) else {
                return None;
            };
            let building = crafts::first_skill(ship, rules)?;
            let is_fit = hull.crew <= men && item.capacity[Mode::Swim.index()] >= weight;
            let felling = crafts::first_skill(timber, rules)
                .filter(|_| rules[timber].recipe.materials.is_empty())?;
            let rank = (item.ship_cost() * rules[timber].price, -hull.speed);
            is_fit.then_some((rank, Self { ship, building, timber, felling }))
        });
        designs.min_by_key(|&(rank, _)| rank).map(|(_, design)| design)
    }

    fn skills(self, rules: &Rules) -> impl Iterator<Item = SkillId> {
        [self.felling, self.building, rules.known.sailing, rules.known.combat].into_iter()
    }

    /// The silver that takes a crew from its first lesson to its first tax oversea.
    fn budget(self, crew: &Unit, rules: &Rules) -> i64 {
        let men = crew.men(rules).max(1);
        let toil = 2 * ((rules[self.ship].ship_cost() + men - 1) / men);
        let lessons = self.skills(rules).map(|skill| schooling::outlay(crew, skill, rules));
        lessons.sum::<i64>() + (toil + PROVISIONS) * crew.upkeep(rules)
    }

    /// Whether a site is on the sea, and sure to have the timber.
    fn suits(self, state: &FactionState, id: SiteId) -> bool {
        let site = &state.graph[id];
        let products = &state.rules[state.graph[id].terrain].products;
        let is_wooded =
            products.iter().any(|&(item, [chance, _])| item == self.timber && chance >= 100);
        is_wooded
            && site.holder != Holder::Rival
            && state.graph.is_coast(id, state.rules)
            && !state.is_dangerous(site, &Force::default())
    }

    fn nearest_yard(self, state: &FactionState, reach: &Reach) -> Option<(SiteId, i64)> {
        reach.iter().filter(|&(id, _)| self.suits(state, id)).min_by_key(|it| it.1)
    }
}

/// Hires a crew where there is no more land to settle, or has the faction save for one.
pub fn commission(state: &mut FactionState, camps: &mut [Camp]) {
    let rules = state.rules;
    let men = state.temperament.voyagers;
    let crews = camps.iter().flat_map(|camp| &camp.bands).filter(|it| it.is_mariner()).count();
    let held = camps.iter().filter(|camp| camp.garrison > 0).count();
    if men == 0
        || crews > held / REGIONS_PER_CREW
        || held >= state.tax_regions()
        || !state.can_trade
    {
        return;
    }
    let full = full_lands(state, camps);
    let surplus = pay::income(camps) - pay::upkeep(camps);
    let quote = |camp: &Camp| {
        let market = recruits::local_race(camp).filter(|it| it.amount >= men)?;
        let crew = Unit { items: [(market.item, men)].into_iter().collect(), ..Unit::default() };
        let design = Design::for_crew(&crew, rules)?;
        let can_learn = |it: SkillId| !rules[it].disabled && crew.can_study(it, rules).is_ok();
        let (_, distance) = design
            .nearest_yard(state, &state.settling_reach(camp))
            .filter(|_| design.skills(rules).all(can_learn))?;
        let march = distance / rules.speed(Mode::Walk).max(1) * crew.upkeep(rules);
        let price = men * market.price + design.budget(&crew, rules) + march;
        Some((price - state.funds(camp), market, design))
    };
    let able = camps.iter_mut().filter(|camp| {
        full.contains(&camp.site) && camp.is_base() && camp.quarry.is_none() && state.is_safe(camp)
    });
    let best = able.filter_map(|camp| Some((quote(camp)?, camp))).min_by_key(|it| it.0.0);
    let Some(((lack, market, design), camp)) = best else { return };
    if lack > 0 {
        state.is_saving |= lack <= MOST_SAVING * surplus;
        return;
    }
    let index = recruits::buy(state, camp, Role::Shipwright, market, men);
    schooling::study(state, camp, index, design.felling);
    set_aside(state, camp, index, design);
}

/// All the land within a walk of the faction's bases, where no settler has anywhere left to go.
fn full_lands(state: &FactionState, camps: &[Camp]) -> BTreeSet<SiteId> {
    let bases = camps.iter().filter(|camp| camp.is_base()).map(|camp| camp.site);
    let is_open = |&id: &SiteId| holdings::is_free(state, id) && !state.sought.contains(&id);
    let lands = state.graph.landmasses(bases).into_iter();
    lands.filter(|land| !land.iter().any(is_open)).flatten().collect()
}

/// Keeps the rest of the faction from spending what a crew will need.
fn set_aside(state: &mut FactionState, camp: &mut Camp, index: usize, design: Design) {
    let budget = design.budget(&camp.bands[index].unit, state.rules);
    camp.bands[index].purse = state.funds(camp).clamp(0, budget);
    state.cover(camp);
}

/// Gives each crew its next job. One that cannot go on takes up arms.
pub fn work(state: &mut FactionState, camps: &mut [Camp]) {
    for camp in camps {
        for index in 0..camp.bands.len() {
            let band = &camp.bands[index];
            if band.role == Role::Shipwright
                && band.stays()
                && next_job(state, camp, index).is_none()
            {
                voyages::disband(state, camp, index);
            }
        }
    }
}

fn next_job(state: &mut FactionState, camp: &mut Camp, index: usize) -> Option<()> {
    let rules = state.rules;
    let band = &camp.bands[index];
    let design = Design::for_crew(&band.unit, rules)?;
    let needs = band.hull.unwrap_or(rules[design.ship].ship_cost());
    let is_timber = |it: &Goods| it.count > 0 && it.label.abbr == rules[design.timber].abbr;
    let is_coast = state.graph.is_coast(camp.site, rules);
    if camp.fleet_owned_by(index).is_some() {
        match band.unit.sailors(rules) {
            0 => learn(state, camp, index, rules.known.sailing)?,
            _ => return cast_off(state, camp, index),
        }
    } else if is_coast && band.unit.items.count(design.timber) >= needs {
        toil(state, camp, index, design.building, Task::Build(design.ship))?;
    } else if is_coast && camp.region.products.iter().any(is_timber) {
        toil(state, camp, index, design.felling, Task::Produce(design.timber))?;
    } else {
        return walk_to_yard(state, camp, index, design);
    }
    set_aside(state, camp, index, design);
    Some(())
}

/// Does a task, or first learns the skill for it.
fn toil(
    state: &mut FactionState,
    camp: &mut Camp,
    index: usize,
    skill: SkillId,
    task: Task,
) -> Option<()> {
    if camp.bands[index].unit.level(skill, state.rules) == 0 {
        return learn(state, camp, index, skill);
    }
    (state.trade_regions > 0).then(|| {
        state.trade_regions -= 1;
        camp.bands[index].task = task;
    })
}

/// Where silver comes in, a crew can wait for its fee.
fn learn(state: &mut FactionState, camp: &mut Camp, index: usize, skill: SkillId) -> Option<()> {
    let rules = state.rules;
    let novices = Unit { skills: Vec::new(), ..camp.bands[index].unit.clone() };
    novices.can_study(skill, rules).ok().filter(|()| !rules[skill].disabled)?;
    if schooling::outlay(&novices, skill, rules) > state.funds(camp) {
        return camp.is_base().then_some(());
    }
    camp.bands[index].forget_all_but(skill, rules);
    schooling::study(state, camp, index, skill);
    Some(())
}

fn walk_to_yard(
    state: &mut FactionState,
    camp: &mut Camp,
    index: usize,
    design: Design,
) -> Option<()> {
    let rules = state.rules;
    let crew = &camp.bands[index].unit;
    let reach = state.settling_reach(camp);
    let route = state.route(camp, &reach, design.nearest_yard(state, &reach)?.0)?;
    let fare = route.months * crew.upkeep(rules);
    let purse = state.war_chest(camp, crew.upkeep(rules)).min(design.budget(crew, rules) + fare);
    (purse >= fare).then(|| {
        camp.bands[index].task = Task::Travel(route);
        camp.bands[index].purse = purse;
        state.cover(camp);
    })
}

/// Where silver comes in, a crew waits for enough of it. Elsewhere it goes with what it has.
fn cast_off(state: &mut FactionState, camp: &mut Camp, index: usize) -> Option<()> {
    let rules = state.rules;
    let crew = &camp.bands[index].unit;
    let upkeep = crew.upkeep(rules);
    let fee = crew.men(rules) * rules[rules.known.combat].cost;
    let purse = state.war_chest(camp, upkeep).clamp(0, PROVISIONS * upkeep + fee);
    if purse < LEAST_PROVISIONS * upkeep && camp.is_base() {
        camp.bands[index].purse = camp.spare_silver().clamp(0, purse);
        return Some(());
    }
    let route = voyages::course(state, camp, index, purse)?;
    let band = &mut camp.bands[index];
    band.role = Role::Voyager;
    band.task = Task::Travel(route);
    band.purse = purse;
    band.drop_cargo(rules);
    state.cover(camp);
    Some(())
}
