//! Teaching and studying.

use std::collections::BTreeMap;

use super::context::require;
use super::labour::Roster;
use super::{Done, Turn};
use crate::atlantis::game::UnitId;
use crate::atlantis::orders::{Month, Target};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::SkillId;

/// The days that teachers add to each student's month.
pub type Lessons = BTreeMap<UnitId, i64>;

pub fn teach(turn: &mut Turn, roster: &Roster) -> Lessons {
    let mut lessons = Lessons::new();
    let rules = turn.rules;
    let mut subjects = None;
    for (id, month) in roster {
        let (&id, Some(Month::Teach(targets))) = (id, month) else { continue };
        if !turn.game[id].is_leader(rules) {
            turn.error(id, "TEACH: Only leaders can teach.");
            continue;
        }
        let subjects = subjects.get_or_insert_with(|| subjects_in(roster));
        let admit =
            |&target: &Target| turn.attempt(id, "TEACH", |turn| pupil(turn, id, target, subjects));
        let class: BTreeMap<_, _> = targets.iter().filter_map(admit).collect();
        let students: i64 = class.keys().map(|&student| turn.game[student].men(rules)).sum();
        let places = turn.game[id].men(rules) * rules.settings.magic.students_per_teacher;
        let month = rules.settings.magic.study_days;
        for (student, skill) in class {
            let days = lessons.entry(student).or_default();
            *days = (*days + month * places.min(students) / students.max(1)).min(month);
            turn.event(
                id,
                Topic::Study,
                format!("Teaches {} to {}.", rules[skill].name, turn.game.label(student)),
            );
        }
    }
    lessons
}

fn subjects_in(roster: &Roster) -> BTreeMap<UnitId, SkillId> {
    let subject = |(id, month): &(UnitId, Option<Month>)| match month {
        Some(Month::Study { skill, .. }) => Some((*id, *skill)),
        _ => None,
    };
    roster.iter().filter_map(subject).collect()
}

fn pupil(
    turn: &Turn,
    id: UnitId,
    target: Target,
    subjects: &BTreeMap<UnitId, SkillId>,
) -> Done<(UnitId, SkillId)> {
    let student = turn.find_friend(id, target)?;
    let label = turn.game.label(student);
    let &skill = subjects.get(&student).ok_or_else(|| format!("{label} is not studying."))?;
    let level = |unit: UnitId| turn.game[unit].level(skill, turn.rules);
    require(level(id) > level(student), &format!("The teacher knows no more than {label}."))?;
    Ok((student, skill))
}

pub fn study(turn: &mut Turn, roster: &Roster, lessons: &Lessons) {
    for (id, month) in roster {
        if let Some(Month::Study { skill, to_level }) = *month {
            let taught = lessons.get(id).copied().unwrap_or(0);
            turn.attempt(*id, "STUDY", |turn| learn(turn, *id, skill, to_level, taught));
        }
    }
}

fn learn(turn: &mut Turn, id: UnitId, skill: SkillId, to_level: Option<i64>, taught: i64) -> Done {
    let rules = turn.rules;
    turn.game[id].can_study(skill, rules)?;
    admit_specialist(turn, id, skill)?;
    let level = turn.game[id].level(skill, rules);
    require(to_level.is_none_or(|goal| goal > level), "The unit has reached that level already.")?;
    let cost = rules[skill].cost * turn.game[id].men(rules);
    turn.pay(id, rules.known.silver, cost)?;

    let unit = &turn.game[id];
    let is_sheltered = turn
        .game
        .structure_around(unit)
        .is_some_and(|it| it.needs == 0 && rules[it.kind].shelters > 0);
    let is_slow =
        rules[skill].magic && level >= rules.settings.magic.outdoor_magic_level && !is_sheltered;
    let days =
        unit.days(skill) + (rules.settings.magic.study_days + taught) / if is_slow { 2 } else { 1 };
    let limit = unit.limit(skill, rules);
    let most = match unit.grounding(skill, rules) {
        grounding if grounding < limit => rules.days(grounding + 1) - 1,
        _ => rules.days(limit),
    };
    turn.game[id].set_days(skill, days.min(most));
    let name = &rules[skill].name;
    let silver = &rules[rules.known.silver];
    let pace = if is_slow { ", at half speed for want of a building" } else { "" };
    turn.event(
        id,
        Topic::Study,
        format!("Studies {name} at a cost of {}{pace}.", silver.counted(cost)),
    );
    let goal = to_level.filter(|&goal| turn.game[id].level(skill, rules) < goal.min(limit));
    turn.plans.entry(id).leftover = goal.map(|goal| format!("STUDY {} {goal}", rules[skill].abbr));
    Ok(())
}

/// A faction has room for only so many mages and quartermasters.
fn admit_specialist(turn: &Turn, id: UnitId, skill: SkillId) -> Done {
    let rules = turn.rules;
    let unit = &turn.game[id];
    let room = || turn.game.room_for_specialists(unit.faction);
    if rules[skill].magic && !unit.is_mage(rules) {
        require(room().mages > 0, "Your faction can have no more mages.")?;
    }
    if skill == rules.known.quartermaster && !unit.is_quartermaster(rules) {
        require(room().quartermasters > 0, "Your faction can have no more quartermasters.")?;
    }
    Ok(())
}
