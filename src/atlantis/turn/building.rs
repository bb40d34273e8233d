//! Building structures and ships.

use std::collections::BTreeMap;

use super::context::require;
use super::labour::Roster;
use super::{Done, Turn, quests, ships};
use crate::atlantis::game::UnitId;
use crate::atlantis::orders::{Month, Project, Target};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::{ItemId, KindId, Mode};

/// The builders of one region.
pub struct Builders(BTreeMap<UnitId, Job>);

#[derive(Clone, Copy)]
struct Job {
    /// Without one, it works on whatever it is in.
    ship: Option<ItemId>,
    helps: Option<UnitId>,
    to_completion: bool,
    /// Its ship is built, and only waits to be launched.
    is_ready: bool,
}

/// Checks a project as its order is read. A bare `BUILD` goes on with any ship that the unit has.
pub fn admit(turn: &Turn, id: UnitId, project: Project) -> Done<Project> {
    let game = &*turn.game;
    let region = game[id].region;
    match project {
        Project::Current => {
            Ok(game[id].unfinished.iter().next().map_or(project, |(ship, _)| Project::Ship(ship)))
        }
        Project::Help(_) => Ok(project),
        _ if game.is_water(region) => Err("Can't build in an ocean.".into()),
        Project::Ship(ship) => {
            let flies = turn.rules[ship].capacity[Mode::Fly as usize] > 0;
            let is_by_water = game.exits(region).any(|(_, next)| game.is_water(next));
            let is_on_shore = game.is_coastal(region)
                || is_by_water && turn.rules.settings.travel.lakeside_shipyards;
            require(flies || is_on_shore, "Can't build ship in non-coastal or lakeside region.")?;
            Ok(project)
        }
        Project::Structure(_) => Ok(project),
    }
}

impl Builders {
    /// Lays the foundations, and brings helpers to their sites. Those who help with ships do so now.
    pub fn gather(turn: &mut Turn, roster: &Roster) -> Self {
        let mut builders = Self(BTreeMap::new());
        let mut helpers = Vec::new();
        for (id, month) in roster {
            let Some(Month::Build { project, to_completion }) = *month else { continue };
            let mut job = Job { ship: None, helps: None, to_completion, is_ready: false };
            match project {
                Project::Current => {}
                Project::Ship(ship) => job.ship = Some(ship),
                Project::Help(target) => helpers.push((*id, target)),
                Project::Structure(kind) => {
                    turn.attempt(*id, "BUILD", |turn| lay_foundation(turn, *id, kind));
                }
            }
            builders.0.insert(*id, job);
        }
        for (id, target) in helpers {
            if turn.attempt(id, "BUILD", |turn| builders.help(turn, id, target)).is_none() {
                builders.0.remove(&id);
            }
        }
        builders
    }

    fn help(&mut self, turn: &mut Turn, id: UnitId, target: Target) -> Done {
        let other = turn.find(id, target).ok_or("No such unit to help.")?;
        let theirs = self.0.get(&other).filter(|job| job.ship.is_none() || job.helps.is_none());
        let theirs = *theirs.ok_or("Unit isn't building.")?;
        let is_welcome = turn.game.is_friendly(turn.game[other].faction, turn.game[id].faction);
        require(is_welcome, "Unit you are helping rejects your help.")?;
        self.0
            .entry(id)
            .and_modify(|job| *job = Job { ship: theirs.ship, helps: Some(other), ..*job });

        let Some(ship) = theirs.ship else {
            let site = turn.game[other].inside;
            if site != turn.game[id].inside {
                turn.game.put_last(id, site);
            }
            return Ok(());
        };
        require(!theirs.is_ready, "Construction is already complete.")?;
        let share = work_on_ship(turn, id, other, ship)?;
        self.0
            .entry(other)
            .and_modify(|it| it.is_ready = turn.game[other].unfinished.count(ship) == 0);
        let text = format!("Helps {} with construction of {share}", turn.game.label(other));
        turn.event_at(id, Topic::Build, turn.game[id].region, text);
        Ok(())
    }

    /// Has a unit do its month's building, if it has any to do.
    pub fn work(&mut self, turn: &mut Turn, id: UnitId) {
        let Some(&job) = self.0.get(&id) else { return };
        let work = turn.attempt(id, "BUILD", |turn| match job.ship {
            Some(_) if job.helps.is_some() => Ok(()),
            Some(ship) => build_ship(turn, id, ship, job.is_ready),
            None => work_on_structure(turn, id),
        });
        if work.is_none() {
            self.0.remove(&id);
        }
    }

    /// Puts `BUILD ... COMPLETE` in the templates of those whose work is not done.
    pub fn finish(self, turn: &mut Turn) {
        for (id, job) in self.0.into_iter().filter(|(_, job)| job.to_completion) {
            let project = unfinished_project(turn, id, job);
            turn.plans.entry(id).resumed = project.map(|it| format!("BUILD {it} COMPLETE"));
        }
    }
}

/// As an order names it.
fn unfinished_project(turn: &Turn, id: UnitId, job: Job) -> Option<String> {
    let name = match job.ship {
        Some(ship) if turn.game[job.helps.unwrap_or(id)].unfinished.count(ship) == 0 => {
            return None;
        }
        Some(ship) => &turn.rules[ship].abbr,
        None => {
            let site = turn.game.structure_around(&turn.game[id]).filter(|it| it.needs > 0)?;
            &turn.rules[site.kind].name
        }
    };
    Some(match job.helps {
        Some(other) => format!("HELP {other}"),
        None if name.contains(' ') => format!("\"{name}\""),
        None => name.clone(),
    })
}

/// A unit that is in an unfinished building of the kind goes on with that.
fn lay_foundation(turn: &mut Turn, id: UnitId, kind: KindId) -> Done {
    let region = turn.game[id].region;
    if turn.game.structure_around(&turn.game[id]).is_some_and(|it| it.kind == kind && it.needs > 0)
    {
        return Ok(());
    }
    let structure = turn.game[region].build(kind, "Building").ok_or("The region is full.")?;
    structure.needs = turn.rules[kind].cost;
    let number = structure.number;
    turn.game.put_last(id, Some(number));
    Ok(())
}

fn count_as_trade(turn: &mut Turn, id: UnitId) -> Done {
    if turn.rules.settings.factions.build_no_trade { Ok(()) } else { turn.use_for_trade(id) }
}

fn no_materials(name: &str) -> String {
    format!("Don't have the required materials to build {name}.")
}

fn work_on_structure(turn: &mut Turn, id: UnitId) -> Done {
    let rules = turn.rules;
    count_as_trade(turn, id)?;
    let unit = &turn.game[id];
    let region = unit.region;
    let site = turn.game.structure_around(unit).ok_or("Nothing to build.")?.clone();
    let kind = &rules[site.kind];
    let skill = kind.skill.filter(|&(skill, least)| unit.level(skill, rules) >= least);
    let (skill, _) = skill.ok_or_else(|| format!("Can't build {}.", kind.name))?;
    require(site.needs > 0, &format!("{} is finished.", kind.name))?;
    let stocks = kind.materials.iter().map(|&item| turn.available(id, item));
    let materials = stocks.fold(0, i64::saturating_add);
    require(materials > 0, &no_materials(&kind.name))?;

    let work = site.needs.min(materials).min(unit.men(rules) * unit.level(skill, rules));
    kind.materials.iter().fold(work, |left, &material| left - turn.spend(id, material, left));
    turn.game[region].structure_mut(site.number).into_iter().for_each(|it| it.needs -= work);
    turn.game[region].activity.work += work;

    let is_done = work == site.needs;
    let deed = if is_done { "Completes construction of" } else { "Performs construction on" };
    turn.event(id, Topic::Build, format!("{deed} {}", site.label()));
    if is_done {
        quests::built(turn, id, site.kind);
    }
    turn.practise(id, skill);
    Ok(())
}

fn build_ship(turn: &mut Turn, id: UnitId, ship: ItemId, is_ready: bool) -> Done {
    let rules = turn.rules;
    if is_ready {
        rules[ship].recipe.skills.iter().for_each(|&(skill, _)| turn.practise(id, skill));
    } else {
        let share = work_on_ship(turn, id, id, ship)?;
        if turn.game[id].unfinished.count(ship) > 0 {
            let text = format!("Performs construction work on {share}");
            turn.event_at(id, Topic::Build, turn.game[id].region, text);
            return Ok(());
        }
    }
    let text = format!("Finishes building a {} in {}.", rules[ship].name, turn.here(id));
    turn.event(id, Topic::Build, text);
    ships::deliver(turn, id, [(ship, 1)].into_iter().collect());
    Ok(())
}

/// Has a unit work on the ship of `owner`, and gives the words for how much it did, and where.
fn work_on_ship(turn: &mut Turn, id: UnitId, owner: UnitId, ship: ItemId) -> Done<String> {
    let rules = turn.rules;
    let name = &rules[ship].name;
    let recipe = &rules[ship].recipe;
    count_as_trade(turn, id)?;
    let level = turn.game[id].level_for(&recipe.skills, rules);
    require(level > 0, &format!("Can't build {name}."))?;

    let cost = rules[ship].ship_cost();
    let needs = Some(turn.game[owner].unfinished.count(ship)).filter(|&it| it > 0).unwrap_or(cost);
    let one_of_each: Vec<_> = recipe.materials.iter().map(|&(item, _)| (item, 1)).collect();
    let work = needs.min(turn.batches(id, &one_of_each)).min(turn.game[id].men(rules) * level);
    require(work > 0, &no_materials(name))?;

    for (material, _) in one_of_each {
        turn.spend(id, material, work);
    }
    let region = turn.game[id].region;
    turn.game[owner].unfinished.set(ship, needs - work);
    turn.game[region].activity.work += work;
    recipe.skills.iter().for_each(|&(skill, _)| turn.practise(id, skill));
    Ok(format!("a {name} ({}%) in {}.", 100 * work / cost, turn.here(id)))
}
