//! The mages' careers. The first leads the army; the others study, and then join it.

use super::band::{Band, Role, Task};
use super::camp::Camp;
use super::force::{self, Force};
use super::graph::SiteId;
use super::spellbook::Purpose;
use super::state::FactionState;
use super::{arming, market, quarters, schooling};
use crate::atlantis::game::Unit;
use crate::atlantis::rules::{ItemId, Rules, Settings, SkillId};

/// The months of a new mage's fees that are kept back.
const TERMS: i64 = 2;
/// Mages study on once the faction's tax is this many times one fee.
const LEARNED_INCOME: i64 = 12;
/// The level up to which a mage keeps to its books, and lets the army go without it.
const GRADUATE: i64 = 3;
/// The movement points that a mage will walk to a hall.
const HALL_RANGE: i64 = 16;

/// What a mage is to learn, in order: each skill with a level, in so many rounds.
fn curriculum(state: &FactionState, mage: &Band, rounds: i64) -> Vec<(SkillId, i64)> {
    let rules = state.rules;
    let unit = &mage.unit;
    let rank = state.mages.iter().position(|&it| Some(it) == mage.number());
    let rank = rank.unwrap_or(state.mages.len());
    let favourite = |&purpose: &Purpose| state.spellbook.favourite(unit, purpose, rules);
    let specialities = specialities(state, rank);

    let mut main = Vec::from_iter(favourite(&Purpose::Killing));
    let mut goals = Vec::new();
    if rank == 0 {
        main.push(rules.known.tactics);
        main.extend(favourite(&Purpose::Summoning));
        // It tells friend from foe.
        goals.extend(state.has_friends().then_some((rules.known.observation, 1)));
    }
    for round in 1..=rounds {
        goals.extend(specialities.iter().filter_map(favourite).map(|it| (it, round - 1)));
        goals.extend(main.iter().map(|&it| (it, round)));
        let greater = specialities.iter().filter(|_| round == GRADUATE + 1);
        goals.extend(greater.filter_map(|&it| Some((state.spellbook.next(unit, it, rules)?, 1))));
    }
    goals
}

/// The mages after the first share these. Crafting is the longest road, and so comes last.
fn specialities(state: &FactionState, rank: usize) -> Vec<Purpose> {
    let others = (state.points.allowance(state.rules).mages as usize).saturating_sub(1);
    let is_its_own = |place| others == 0 || rank > 0 && place % others == (rank - 1) % others;
    let mut all = Purpose::SPECIALITIES;
    all.rotate_left(state.temperament.taste % Purpose::SPECIALITIES.len());
    let own = all.into_iter().enumerate().filter(|&(place, _)| is_its_own(place));
    let mut own: Vec<_> = own.map(|(_, purpose)| purpose).collect();
    own.sort_by_key(|&it| it == Purpose::Crafting);
    own
}

/// Out of doors the higher levels take twice as long, so they are left for a hall.
fn needs_hall(mage: &Unit, skill: SkillId, rules: &Rules) -> bool {
    let settings = &rules.settings.magic;
    // It may gain a level by practice before the lesson begins.
    let days = mage.days(skill) + settings.skill_practice_amount;
    rules[skill].magic && rules.level(days) >= settings.outdoor_magic_level
}

fn lesson(state: &FactionState, mage: &Band, rounds: i64, has_hall: bool) -> Option<SkillId> {
    let rules = state.rules;
    let goals = curriculum(state, mage, rounds).into_iter();
    let mut steps =
        goals.filter_map(|(it, level)| schooling::next_step(&mage.unit, it, level, rules));
    steps.find(|&skill| has_hall || !needs_hall(&mage.unit, skill, rules))
}

/// Has a mage take its next lesson, if it has one here and `funds` will pay for it.
fn study(state: &mut FactionState, camp: &mut Camp, index: usize, rounds: i64, funds: i64) {
    let band = &camp.bands[index];
    if band.task != Task::Work || !state.is_safe(camp) {
        return;
    }
    let hall = quarters::hall(camp);
    let can_pay = |&it: &SkillId| schooling::outlay(&band.unit, it, state.rules) <= funds;
    let Some(skill) = lesson(state, band, rounds, hall.is_some()).filter(can_pay) else { return };
    if needs_hall(&band.unit, skill, state.rules) {
        camp.bands[index].quarters = hall;
        camp.bands[index].is_needed = true;
    }
    schooling::study(state, camp, index, skill);
}

/// A mage is worth scores of men, so its first lessons come before anything but upkeep.
pub fn start(state: &mut FactionState, camps: &mut [Camp]) {
    for camp in camps.iter_mut().filter(|camp| !camp.is_afloat) {
        for index in camp.places_of(Role::Mage) {
            study(state, camp, index, 1, state.funds(camp));
        }
    }
    hire(state, camps);
    let rules = state.rules;
    let mages = camps.iter().flat_map(|camp| &camp.bands).filter(|it| it.role == Role::Mage);
    let tuition = mages.map(|band| match band.task {
        Task::Study(skill) => TERMS * schooling::outlay(&band.unit, skill, rules),
        _ => 0,
    });
    state.unclaimed = (state.unclaimed - tuition.sum::<i64>()).max(0);
}

/// A month of a mage's study.
pub fn fee(state: &FactionState) -> i64 {
    state.spellbook.spells(Purpose::Killing).next().map_or(0, |spell| state.rules[spell].cost)
}

fn can_afford_learning(state: &FactionState, camps: &[Camp]) -> bool {
    camps.iter().map(Camp::income).sum::<i64>() >= LEARNED_INCOME * fee(state)
}

/// Keeps the mages after the first at their books, and sends them to a hall when they need one.
pub fn school(state: &mut FactionState, camps: &mut [Camp]) {
    if !can_afford_learning(state, camps) {
        return;
    }
    let is_scholar = |state: &FactionState, band: &Band| {
        band.task == Task::Work && band.number() != state.mages.first().copied()
    };
    for camp in camps.iter_mut().filter(|camp| camp.is_base()) {
        for index in camp.places_of(Role::Mage) {
            if is_scholar(state, &camp.bands[index]) {
                study(state, camp, index, GRADUATE + 1, state.funds(camp));
            }
        }
    }

    let halls = camps.iter().filter(|camp| camp.is_base() && quarters::hall(camp).is_some());
    let mut halls: Vec<_> = halls.map(|camp| camp.site).collect();
    for camp in camps.iter_mut().filter(|camp| !camp.is_engaged && !camp.is_afloat) {
        for index in camp.places_of(Role::Mage) {
            let band = &camp.bands[index];
            let is_held_up = is_scholar(state, band)
                && lesson(state, band, GRADUATE, false).is_none()
                && lesson(state, band, GRADUATE, true).is_some();
            if is_held_up && !halls.contains(&camp.site) {
                let hall = walk_to_hall(state, camp, index, &halls);
                halls.retain(|&it| Some(it) != hall);
            }
        }
    }
}

fn walk_to_hall(
    state: &mut FactionState,
    camp: &mut Camp,
    index: usize,
    halls: &[SiteId],
) -> Option<SiteId> {
    let unit = &camp.bands[index].unit;
    let upkeep = unit.upkeep(state.rules);
    let reach = state.reach(camp, &Force::default(), HALL_RANGE);
    let (_, hall) = halls.iter().filter_map(|&it| Some((reach.distance(it)?, it))).min()?;
    let route = state.route(camp, &reach, hall)?;
    let purse = (route.months + 1) * upkeep;
    (purse <= state.war_chest(camp, upkeep)).then(|| {
        camp.bands[index].task = Task::Travel(route);
        camp.bands[index].purse = purse;
        state.cover(camp);
        hall
    })
}

/// Those who are still idle study on, where there is silver to spare.
pub fn study_on(state: &mut FactionState, camps: &mut [Camp]) {
    if !can_afford_learning(state, camps) {
        return;
    }
    for camp in camps.iter_mut().filter(|camp| !camp.is_afloat) {
        for index in camp.places_of(Role::Mage) {
            let funds = schooling::comfortable_funds(state, camp);
            study(state, camp, index, state.rules.top_level() + 1, funds);
        }
        hire_apprentice(state, camp);
    }
}

/// New mages learn where it is safe and there is silver.
fn hire(state: &mut FactionState, camps: &mut [Camp]) {
    let rules = state.rules;
    let leader = rules.known.leader;
    let novice = Unit { items: [(leader, 1)].into_iter().collect(), ..Unit::default() };
    let spell = state.spellbook.favourite(&novice, Purpose::Killing, rules);
    let first = spell.and_then(|it| schooling::next_step(&novice, it, 1, rules));
    let Some(first) = first.filter(|&it| rules[it].magic) else { return };
    for _ in state.mages.len() as i64..state.points.allowance(rules).mages {
        let able = camps.iter_mut().filter_map(|camp| {
            let leaders = market::supply_of(camp, leader)?;
            let outlay = leaders.price + 3 * schooling::outlay(&novice, first, rules);
            let is_calm = state.is_safe(camp) && camp.target.is_none();
            (is_calm && 2 * outlay <= state.funds(camp)).then_some((leaders, camp))
        });
        let best = able.max_by_key(|(_, camp)| (camp.has(Role::Mage), camp.spare_silver()));
        let Some((leaders, camp)) = best else { return };
        let index = market::hire(state, camp, Role::Mage, leaders, 1);
        schooling::study(state, camp, index, first);
    }
}

/// A mage fights with its own spell, so a deadly item that it holds needs another hand.
fn hire_apprentice(state: &mut FactionState, camp: &mut Camp) {
    let rules = state.rules;
    let Some((skill, _)) = rules.all_skills().find(|(_, it)| it.apprentice) else { return };
    let is_deadly = |item: ItemId| {
        let effect = rules[item].effect.filter(|_| arming::is_charm(item, rules));
        effect.is_some_and(|(it, level)| force::blasts(&rules[it], level) > 0)
    };
    let holders = camp.stayers().filter(|band| !band.unit.is_apprentice(rules));
    let has_spare_item =
        holders.flat_map(|band| band.unit.items.iter()).any(|(item, _)| is_deadly(item));
    let allowed = Settings::allowance(&rules.settings.magic.apprentices, state.points.magic);
    let is_due = has_spare_item && state.apprentices < allowed && camp.target.is_none();
    let can_pay = |it: &market::Supply| 2 * (it.price + rules[skill].cost) <= state.funds(camp);
    let leaders = market::supply_of(camp, rules.known.leader).filter(can_pay);
    if let Some(leaders) = leaders.filter(|_| is_due && state.is_safe(camp)) {
        let index = market::hire(state, camp, Role::Officer, leaders, 1);
        schooling::study(state, camp, index, skill);
        state.apprentices += 1;
    }
}
