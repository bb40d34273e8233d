//! Who studies what: first what a unit is of no use without, and then what there is silver for.

use super::band::{Band, Role, Task};
use super::camp::Camp;
use super::state::FactionState;
use super::{force, pay, recruits};
use crate::atlantis::game::Unit;
use crate::atlantis::rules::{Rules, SkillId};

/// How deep a spell's prerequisites are followed.
const DEEPEST: usize = 6;
/// The months of a new mage's fees that are kept back.
const TERMS: i64 = 2;
/// A camp studies beyond the basics only with this many times the fee in hand.
const COMFORT: i64 = 2;
/// Mages study on once the faction's income is this many times one fee.
const LEARNED_INCOME: i64 = 15;

/// The killing spell that is soonest learned.
pub fn first_spell(rules: &Rules) -> Option<SkillId> {
    let kills = rules.all_skills().filter(|(_, skill)| {
        skill.magic && skill.battle.is_some_and(|effect| force::blasts(&rules[effect], 1) > 0)
    });
    kills.map(|(id, _)| id).min_by_key(|&id| effort(rules, id, 1, DEEPEST))
}

fn effort(rules: &Rules, skill: SkillId, level: i64, depth: usize) -> i64 {
    let needs = rules[skill].needs.iter().filter(|_| depth > 0);
    rules.days(level)
        + needs.map(|&(it, least)| effort(rules, it, least.max(level), depth - 1)).sum::<i64>()
}

/// What a unit must study next on its way to a level of a skill, if it can.
fn next_step(
    unit: &Unit,
    skill: SkillId,
    level: i64,
    rules: &Rules,
    depth: usize,
) -> Option<SkillId> {
    if unit.level(skill, rules) >= level || rules[skill].disabled || depth == 0 {
        return None;
    }
    let mut needs = rules[skill].needs.iter();
    let first =
        needs.find_map(|&(it, least)| next_step(unit, it, least.max(level), rules, depth - 1));
    first.or(unit.can_study(skill, rules).is_ok().then_some(skill))
}

/// A mage's next lesson up to a level. The best tactician among a camp's mages keeps that up too.
fn lesson(state: &FactionState, camp: &Camp, mage: &Band, most: i64) -> Option<SkillId> {
    let rules = state.rules;
    let tactics = state.rules.known.tactics;
    let mages = camp.bands.iter().filter(|band| band.role == Role::Mage);
    let is_chief =
        mages.min_by_key(|band| -band.unit.days(tactics)).is_some_and(|it| it.name == mage.name);
    let subjects = [state.spell, is_chief.then_some(tactics)];
    let mut goals =
        (1..=most).flat_map(|level| subjects.into_iter().flatten().map(move |it| (it, level)));
    goals.find_map(|(skill, level)| next_step(&mage.unit, skill, level, rules, DEEPEST))
}

/// A mage is worth scores of men, so its first lessons come before anything but upkeep.
pub fn start_mages(state: &mut FactionState, camps: &mut [Camp]) {
    study_all(
        state,
        camps,
        1,
        |state, camp, band| {
            if band.role == Role::Mage { state.funds(camp) } else { 0 }
        },
    );
    recruits::hire_mages(state, camps);
    let rules = state.rules;
    let tuition = camps.iter().flat_map(|camp| &camp.bands).map(|band| match band.task {
        Task::Study(skill) => TERMS * (rules[skill].cost + band.unit.upkeep(rules)),
        _ => 0,
    });
    state.unclaimed = (state.unclaimed - tuition.sum::<i64>()).max(0);
}

pub fn basics(state: &mut FactionState, camps: &mut [Camp]) {
    study_all(state, camps, 1, |state, camp, _| state.funds(camp));
}

/// A faction that lives on its savings does not spend them on this, and a poor one grows first.
pub fn further(state: &mut FactionState, camps: &mut [Camp], role: Role) {
    let fee = state.spell.map_or(0, |spell| state.rules[spell].cost);
    let is_due = match role {
        Role::Mage => pay::income(camps) >= LEARNED_INCOME * fee,
        _ => !state.is_saving,
    };
    if is_due {
        study_all(state, camps, state.rules.top_level(), |state, camp, band| {
            let funds = if state.is_solvent { state.funds(camp) } else { camp.spare_silver() };
            if band.role == role { funds / COMFORT } else { 0 }
        });
    }
}

fn study_all(
    state: &mut FactionState,
    camps: &mut [Camp],
    level: i64,
    funds: impl Fn(&FactionState, &Camp, &Band) -> i64,
) {
    let rules = state.rules;
    for camp in camps {
        if !state.is_safe(camp) {
            continue;
        }
        for index in 0..camp.bands.len() {
            let band = &camp.bands[index];
            let subject = match band.role {
                _ if band.task != Task::Work => None,
                Role::Mage => lesson(state, camp, band, level),
                Role::Soldier => next_step(&band.unit, rules.known.combat, level, rules, DEEPEST),
                Role::Scout | Role::Craftsman | Role::Shipwright | Role::Voyager => None,
            };
            let can_pay = |&it: &SkillId| outlay(&band.unit, it, rules) <= funds(state, camp, band);
            if let Some(skill) = subject.filter(can_pay) {
                study(state, camp, index, skill);
            }
        }
    }
}

/// What a month of study costs a unit, with its upkeep.
pub fn outlay(unit: &Unit, skill: SkillId, rules: &Rules) -> i64 {
    rules[skill].cost * unit.men(rules) + unit.upkeep(rules)
}

pub fn study(state: &mut FactionState, camp: &mut Camp, index: usize, skill: SkillId) {
    camp.bands[index].task = Task::Study(skill);
    let fee = state.rules[skill].cost * camp.bands[index].unit.men(state.rules);
    state.spend(camp, fee);
}

/// Has a mage fight with the deadliest spell that it knows.
pub fn choose_spell(mage: &mut Band, rules: &Rules) {
    let toll = |&(skill, days): &(SkillId, i64)| {
        Some((force::blasts(&rules[rules[skill].battle?], rules.level(days)), skill))
    };
    let best = mage.unit.skills.iter().filter_map(toll).max().filter(|&(toll, _)| toll > 0);
    if let Some((_, spell)) = best.filter(|it| Some(it.1) != mage.unit.combat_spell) {
        mage.unit.combat_spell = Some(spell);
        mage.lines.push(format!("COMBAT {}", rules[spell].abbr));
    }
}

/// What a new leader studies first on the way to a spell.
pub fn foundation(spell: SkillId, rules: &Rules) -> Option<SkillId> {
    let leader = Unit { items: [(rules.known.leader, 1)].into_iter().collect(), ..Unit::default() };
    next_step(&leader, spell, 1, rules, DEEPEST).filter(|&skill| rules[skill].magic)
}
