//! Finding men for a job: those who know the trade, or else new men to learn it.

use std::cmp::Reverse;

use super::band::{self, Band, Construction, Role, Task};
use super::camp::Camp;
use super::state::FactionState;
use super::{market, schooling};
use crate::atlantis::rules::{ItemId, Rules, SkillId};

/// Men who have more than this level of a trade are never put to another.
const RETRAINED_LEVEL: i64 = 2;

pub struct Job {
    pub task: Task,
    pub skill: SkillId,
    pub level: i64,
    /// The months of one man at the first level that it takes each month.
    pub work: i64,
    /// Whether there is anything to work with this month.
    pub is_ready: bool,
}

impl Job {
    /// Making so many of an item each month, with a skill that the camp has or could learn.
    pub fn making(camp: &Camp, item: ItemId, amount: i64) -> Option<Self> {
        let recipe = &camp.rules[item].recipe;
        let skills = || recipe.skills.iter().copied();
        let known = skills().find(|&it| has_crew(camp, it));
        let (skill, level) = known.or(skills().find(|&it| market::pupils(camp, it).is_some()))?;
        let work = amount * recipe.months;
        Some(Self { task: Task::Produce(item), skill, level, work, is_ready: true })
    }
}

fn can_do(band: &Band, (skill, level): (SkillId, i64), rules: &Rules) -> bool {
    band.role == Role::Craftsman
        && band.stays()
        && band.unit.days(skill) > 0
        && (band.unit.level(skill, rules) >= level
            || band.unit.limit(skill, rules) >= level && rules[skill].needs.is_empty())
}

/// Whether a camp has men who have begun on a skill, and can reach that level in it.
pub fn has_crew(camp: &Camp, skill: (SkillId, i64)) -> bool {
    camp.bands.iter().any(|band| can_do(band, skill, camp.rules))
}

pub fn can_staff(camp: &Camp, skill: (SkillId, i64)) -> bool {
    has_crew(camp, skill) || market::pupils(camp, skill).is_some()
}

/// Puts crews to a job, and hires one if they are far too few.
pub fn employ(state: &mut FactionState, camp: &mut Camp, job: &Job) -> Result<(), Unpaid> {
    let rules = state.rules;
    let is_building = matches!(job.task, Task::Build(_));
    let is_fit = |band: &Band| {
        // A great crew is not taken from its work to learn what a few could.
        let is_great = band.unit.men(rules) * job.level > 3 * job.work.max(job.level);
        let is_learner = band.unit.level(job.skill, rules) < job.level;
        band.is_idle(rules)
            && can_do(band, (job.skill, job.level), rules)
            && !(is_great && is_learner)
    };
    let mut crews: Vec<_> = (0..camp.bands.len()).filter(|&it| is_fit(&camp.bands[it])).collect();
    crews.sort_by_key(|&index| {
        let unit = &camp.bands[index].unit;
        (unit.unfinished.is_empty(), Reverse(unit.men(rules) * unit.level(job.skill, rules)))
    });

    let mut left = job.work;
    for index in crews {
        let unit = &camp.bands[index].unit;
        let work = unit.men(rules) * unit.level(job.skill, rules).max(job.level);
        put_to(state, camp, index, job);
        // Two crews would begin two buildings.
        left = if is_building { 0 } else { left - work };
        if left <= 0 {
            break;
        }
    }
    if 2 * left > job.work { hire(state, camp, job, left) } else { Ok(()) }
}

/// A camp lacked the silver for something.
pub struct Unpaid;

fn put_to(state: &mut FactionState, camp: &mut Camp, index: usize, job: &Job) {
    let band = &mut camp.bands[index];
    band.is_needed = true;
    if band.unit.level(job.skill, state.rules) < job.level {
        schooling::study_if_able(state, camp, index, job.skill);
    } else if job.is_ready && state.regions.admit_trade(camp) {
        let band = &mut camp.bands[index];
        band.task = job.task.clone();
        if let Task::Build(Construction::Begun(number)) = job.task {
            band.quarters = Some(number);
        }
    }
}

fn hire(state: &mut FactionState, camp: &mut Camp, job: &Job, work: i64) -> Result<(), Unpaid> {
    let rules = state.rules;
    let is_calm = state.is_safe(camp) && camp.target.is_none();
    let Some(pupils) = market::pupils(camp, (job.skill, job.level)).filter(|_| is_calm) else {
        return Ok(());
    };
    let level = job.level.max(1);
    let wanted = ((work + level - 1) / level).min(pupils.amount);
    let each = pupils.price + rules[job.skill].cost + 2 * rules.upkeep(pupils.item);
    let men = wanted.min(state.funds(camp) / each);
    if men <= 0 || 2 * men < wanted {
        return Err(Unpaid);
    }
    let index = market::hire(state, camp, Role::Craftsman, pupils, men);
    camp.bands[index].is_needed = true;
    schooling::study(state, camp, index, job.skill);
    Ok(())
}

/// Makes soldiers of those whose trade is of no use where they are, unless they are masters of it.
pub fn retrain_idle(state: &mut FactionState, camps: &mut [Camp]) {
    let rules = state.rules;
    let combat = rules.known.combat;
    for camp in camps.iter_mut().filter(|camp| !camp.is_afloat && !rules[combat].disabled) {
        for index in 0..camp.bands.len() {
            let band = &camp.bands[index];
            let is_useless = match band.role {
                Role::Craftsman => !band.is_troupe(rules) || camp.region.entertainment == 0,
                Role::Sailor | Role::Carter => true,
                Role::Soldier => band.taxers(rules) == 0 && band.unit.days(combat) == 0,
                Role::Mage | Role::Officer | Role::Scout => false,
            };
            let is_slight = band.unit.skills.iter().all(|&(skill, days)| {
                let is_trade = band::is_craft(skill, rules) || band.role != Role::Craftsman;
                is_trade && rules.level(days) <= RETRAINED_LEVEL
            });
            let can_pay = schooling::outlay(&band.unit, combat, rules) <= state.funds(camp);
            let is_free = band.is_idle(rules) && !band.is_new() && !band.unit.is_leader(rules);
            if is_useless && is_slight && can_pay && is_free && state.is_safe(camp) {
                camp.bands[index].retrain(Role::Soldier, rules);
                schooling::study_if_able(state, camp, index, combat);
            }
        }
    }
}
