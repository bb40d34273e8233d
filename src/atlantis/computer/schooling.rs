//! Study, and the soldiers' drill: first what a unit is of no use without, and then what there is
//! silver for.

use super::band::{Band, Role, Task};
use super::camp::Camp;
use super::equipment::{self, Slot};
use super::spellbook::DEEPEST;
use super::state::FactionState;
use crate::atlantis::game::Unit;
use crate::atlantis::rules::{Rules, SkillId};

/// A camp studies beyond the basics only with this many times the fee in hand.
const COMFORT: i64 = 2;

/// What a unit must study next on its way to a level of a skill, if it can.
pub fn next_step(unit: &Unit, skill: SkillId, level: i64, rules: &Rules) -> Option<SkillId> {
    step_within(unit, skill, level, rules, DEEPEST)
}

fn step_within(
    unit: &Unit,
    skill: SkillId,
    level: i64,
    rules: &Rules,
    depth: usize,
) -> Option<SkillId> {
    if unit.learnt_level(skill, rules) >= level || rules[skill].disabled || depth == 0 {
        return None;
    }
    let mut needs = rules[skill].needs.iter();
    let first =
        needs.find_map(|&(it, least)| step_within(unit, it, least.max(level), rules, depth - 1));
    first.or(unit.can_study(skill, rules).is_ok().then_some(skill))
}

pub fn basics(state: &mut FactionState, camps: &mut [Camp]) {
    drill(state, camps, 1, |state, camp| state.funds(camp));
}

pub fn further(state: &mut FactionState, camps: &mut [Camp]) {
    if !state.is_saving {
        drill(state, camps, state.rules.top_level(), comfortable_funds);
    }
}

/// What a camp can spend on more than the basics. A faction does not spend its savings on that.
pub fn comfortable_funds(state: &FactionState, camp: &Camp) -> i64 {
    match state.is_solvent {
        _ if camp.is_saving => 0,
        true => state.funds(camp) / COMFORT,
        false => camp.spare_silver() / COMFORT,
    }
}

fn drill(
    state: &mut FactionState,
    camps: &mut [Camp],
    level: i64,
    funds: fn(&FactionState, &Camp) -> i64,
) {
    let rules = state.rules;
    for camp in camps {
        if !state.is_safe(camp) {
            continue;
        }
        for index in 0..camp.bands.len() {
            let band = &camp.bands[index];
            let can_pay = |&it: &SkillId| outlay(&band.unit, it, rules) <= funds(state, camp);
            if let Some(skill) = lesson(band, level, rules).filter(can_pay) {
                study(state, camp, index, skill);
            }
        }
    }
}

/// Horsemen learn to ride, where men can know two skills.
fn lesson(band: &Band, level: i64, rules: &Rules) -> Option<SkillId> {
    let unit = &band.unit;
    let mounts = equipment::held(&unit.items, rules).filter(|it| it.0.slot == Slot::Mount);
    let is_mounted = 2 * mounts.map(|it| it.1).sum::<i64>() > unit.men(rules);
    let subjects = match band.role {
        _ if !band.is_idle(rules) => return None,
        Role::Soldier => {
            let riding = (is_mounted && level > 1).then_some(rules.known.riding);
            [Some(equipment::fighting_skill(unit, rules)), riding]
        }
        Role::Officer => [(level > 1).then_some(rules.known.tactics), None],
        _ => return None,
    };
    let goals =
        (1..=level).flat_map(|level| subjects.into_iter().flatten().map(move |it| (it, level)));
    goals.into_iter().find_map(|(skill, level)| next_step(unit, skill, level, rules))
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

pub fn study_if_able(state: &mut FactionState, camp: &mut Camp, index: usize, skill: SkillId) {
    let unit = &camp.bands[index].unit;
    let can_pay = outlay(unit, skill, state.rules) <= state.funds(camp);
    if unit.can_study(skill, state.rules).is_ok() && can_pay && state.is_safe(camp) {
        study(state, camp, index, skill);
    }
}
