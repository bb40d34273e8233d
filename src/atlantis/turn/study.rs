//! Teaching, studying and forgetting.

use std::collections::{BTreeMap, BTreeSet};

use super::context::require;
use super::labour::Roster;
use super::{Done, Turn};
use crate::atlantis::game::UnitId;
use crate::atlantis::orders::{Month, Target};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::SkillId;
use crate::atlantis::sentence::Sentence;

/// The days that teachers add to each student's month, for all its men together.
pub type Lessons = BTreeMap<UnitId, i64>;

/// How many mages have taken a place in each of a region's structures.
type PlacesTaken = BTreeMap<u32, i64>;

pub fn teach(turn: &mut Turn, roster: &Roster) -> Lessons {
    let mut lessons = Lessons::new();
    let mut subjects = None;
    for (id, month) in roster {
        let (&id, Some(Month::Teach(targets))) = (id, month) else { continue };
        if !turn.game[id].is_leader(turn.rules) {
            turn.error(id, "TEACH: Only leaders can teach.");
            continue;
        }
        let subjects = subjects.get_or_insert_with(|| subjects_in(roster));
        let mut named = BTreeSet::new();
        let mut class = Vec::new();
        for &target in targets {
            if turn.resolve(id, target).is_none_or(|student| named.insert(student)) {
                class.extend(turn.attempt(id, "TEACH", |turn| pupil(turn, id, target, subjects)));
            }
        }
        hold_class(turn, id, &class, &mut lessons);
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
    let game = &*turn.game;
    let student = turn.find(id, target).ok_or("No such unit.")?;
    let label = game.label(student);
    let is_friendly = game.is_friendly(game[student].faction, game[id].faction);
    require(is_friendly, &format!("{label} is not a member of a friendly faction."))?;
    let &skill = subjects.get(&student).ok_or_else(|| format!("{label} is not studying."))?;
    let level = |unit: UnitId| game[unit].learnt_level(skill, turn.rules);
    require(
        level(id) > level(student),
        &format!("{label} is not studying a skill you can teach."),
    )?;
    Ok((student, skill))
}

/// Shares a teacher's days among its students. What one has no use for goes to those after it.
fn hold_class(turn: &mut Turn, id: UnitId, class: &[(UnitId, SkillId)], lessons: &mut Lessons) {
    let rules = turn.rules;
    let month = rules.settings.magic.study_days;
    let places = turn.game[id].men(rules) * rules.settings.magic.students_per_teacher;
    let mut students: i64 = class.iter().map(|&(student, _)| turn.game[student].men(rules)).sum();
    let mut days = month * places;
    for &(student, skill) in class {
        let men = turn.game[student].men(rules);
        let share = (i128::from(days) * i128::from(men) / i128::from(students.max(1))) as i64;
        let taught = lessons.entry(student).or_default();
        let given = share.min(month * men - *taught);
        *taught += given;
        days -= given;
        students -= men;
        let text = format!("Teaches {} to {}.", rules[skill].name, turn.game.label(student));
        turn.event(id, Topic::Teach, text);
        turn.practise(id, skill);
    }
}

pub fn study(turn: &mut Turn, roster: &Roster, lessons: &Lessons) {
    let mut places = PlacesTaken::new();
    for &(id, ref month) in roster {
        if let Some(Month::Study { skill, to_level }) = *month {
            let taught = lessons.get(&id).copied().unwrap_or(0);
            turn.attempt(id, "STUDY", |turn| {
                let row = &turn.rules[skill];
                if row.no_study {
                    return Err(format!("{} cannot be studied.", row.name));
                }
                let goal = to_level.map(|goal| reachable(turn, id, skill, goal)).transpose()?;
                learn(turn, id, skill, taught, &mut places)?;
                goal.into_iter().for_each(|goal| keep_studying(turn, id, skill, goal));
                Ok(())
            });
        }
    }
}

/// The level to study to, which is the one asked for if the unit's men can reach it.
fn reachable(turn: &mut Turn, id: UnitId, skill: SkillId, goal: i64) -> Done<i64> {
    let name = &turn.rules[skill].name;
    let level = turn.game[id].learnt_level(skill, turn.rules);
    let limit = turn.game[id].limit(skill, turn.rules);
    if goal <= limit {
        require(level < goal, "already reached specified level; nothing to study.")?;
        return Ok(goal);
    }
    require(level < limit, &format!("Cannot study {name} beyond level {limit}."))?;
    let text =
        format!("STUDY: set study goal for {name} to the maximum achievable level ({limit}).");
    turn.error(id, text);
    Ok(limit)
}

fn learn(
    turn: &mut Turn,
    id: UnitId,
    skill: SkillId,
    taught: i64,
    places: &mut PlacesTaken,
) -> Done {
    let rules = turn.rules;
    let name = &rules[skill].name;
    let silver = rules.known.silver;
    let men = turn.game[id].men(rules);
    let cost = rules[skill].cost * men;
    if !turn.can_spend(id, silver, cost) {
        return Err(format!("Not enough funds to study {name}."));
    }
    admit_specialist(turn, id, skill)?;
    turn.game[id].can_take_up(skill, rules)?;
    let mut days = rules.settings.magic.study_days * men + taught;
    if let Err(why) = take_place(turn, id, skill, places) {
        turn.error(id, format!("Warning: Magic study rate {why}."));
        days /= 2;
    }
    turn.game[id].can_study(skill, rules)?;

    turn.game[id].study(skill, days, rules);
    turn.spend(id, silver, cost);
    let mut text = Sentence::of("Studies ");
    text.put(name);
    if taught >= men.max(1) {
        text.put(" and was taught for ").put(taught / men.max(1)).put(" days");
    }
    text.put(" at a cost of ").counted(&rules[silver], cost).put(".");
    turn.event(id, Topic::Study, text);
    Ok(())
}

/// A faction has room for only so many mages, apprentices and quartermasters.
fn admit_specialist(turn: &Turn, id: UnitId, skill: SkillId) -> Done {
    let rules = turn.rules;
    let game = &*turn.game;
    let unit = &game[id];
    let room = || game.room_for_specialists(unit.faction);
    if rules[skill].magic && !unit.wields_magic(rules) {
        require(room().mages > 0, "Can't have another magician.")?;
    }
    if rules[skill].apprentice && !unit.wields_magic(rules) {
        require(game.has_room_for_apprentice(unit.faction), "Can't have another apprentice.")?;
    }
    if skill == rules.known.quartermaster && !unit.is_quartermaster(rules) {
        require(room().quartermasters > 0, "Can't have another quartermaster.")?;
    }
    Ok(())
}

/// Takes the place that high magic needs for study at full speed, or says why there is none.
fn take_place(turn: &Turn, id: UnitId, skill: SkillId, places: &mut PlacesTaken) -> Done {
    let rules = turn.rules;
    let unit = &turn.game[id];
    let outdoors = rules.settings.magic.outdoor_magic_level;
    if !rules[skill].magic || unit.learnt_level(skill, rules) < outdoors {
        return Ok(());
    }
    let halved = format!("cut in half above level {outdoors}");
    let structure = turn.game.structure_around(unit).filter(|it| it.needs == 0);
    let structure = structure.ok_or_else(|| format!("outside of a building {halved}"))?;
    let is_limited = rules.settings.magic.limited_mages_per_building;
    let room = structure.room_for_mages(rules);
    let taken = places.entry(structure.number).or_default();
    if *taken < room {
        *taken += i64::from(is_limited);
        Ok(())
    } else if is_limited && (room > 0 || structure.is_fleet()) {
        Err(format!("{halved} due to number of mages studying in structure"))
    } else {
        Err(format!("{halved} due to unsuitable building"))
    }
}

/// Leaves the order for next month, unless the goal is reached.
fn keep_studying(turn: &mut Turn, id: UnitId, skill: SkillId, goal: i64) {
    let rules = turn.rules;
    if turn.game[id].learnt_level(skill, rules) < goal {
        turn.plans.entry(id).leftover = Some(format!("STUDY {} {goal}", rules[skill].abbr));
    } else {
        let text = format!("Completes study to level {goal} in {}.", rules[skill].name);
        turn.event(id, Topic::Study, text);
    }
}

pub fn forget(turn: &mut Turn, id: UnitId, skill: SkillId) {
    let unit = &mut turn.game[id];
    unit.set_days(skill, 0);
    unit.combat_spell.take_if(|spell| *spell == skill);
    turn.event(id, Topic::Forget, format!("Forgets {}.", turn.rules[skill].label()));
}
