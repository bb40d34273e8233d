//! Building structures and ships.

use super::context::require;
use super::labour::Roster;
use super::{Done, Turn, ships};
use crate::atlantis::game::{Game, UnitId};
use crate::atlantis::orders::{Month, Project};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::{ItemId, KindId};

/// Something half built.
#[derive(Clone, Copy)]
enum Unfinished {
    Structure(u32),
    Ship { builder: UnitId, ship: ItemId },
}

pub fn run(turn: &mut Turn, roster: &Roster) {
    let builder = |(id, month): &(UnitId, Option<Month>)| match *month {
        Some(Month::Build { project, to_completion }) => Some((*id, project, to_completion)),
        _ => None,
    };
    let mut builders: Vec<_> = roster.iter().filter_map(builder).collect();
    // Helpers come last, when there is something to help with.
    builders.sort_by_key(|(_, project, _)| matches!(project, Project::Help(_)));
    let mut persistent = Vec::new();
    for (id, project, to_completion) in builders {
        let site = turn.attempt(id, "BUILD", |turn| build(turn, id, project));
        persistent.extend(site.filter(|_| to_completion).map(|site| (id, project, site)));
    }
    for (id, project, site) in persistent {
        let again = match (project, site) {
            _ if needs(turn, id, site) == 0 => continue,
            (Project::Help(target), _) => {
                turn.resolve(id, target).map(|other| format!("HELP {other} "))
            }
            (_, Unfinished::Ship { ship, .. }) => Some(format!("{} ", turn.rules[ship].abbr)),
            (_, Unfinished::Structure(_)) => None,
        };
        turn.plans.entry(id).leftover =
            Some(format!("BUILD {}COMPLETE", again.unwrap_or_default()));
    }
}

fn build(turn: &mut Turn, id: UnitId, project: Project) -> Done<Unfinished> {
    let region = turn.game[id].region;
    require(region != Game::NEXUS && !turn.game.is_water(region), "Nothing can be built here.")?;
    let site = match project {
        Project::Current => {
            site_of(turn, id).ok_or("The unit has nothing unfinished to work on.")?
        }
        Project::Help(target) => {
            let other = turn.find_friend(id, target)?;
            site_of(turn, other)
                .ok_or_else(|| format!("{} has nothing unfinished.", turn.game.label(other)))?
        }
        Project::Ship(ship) => Unfinished::Ship { builder: id, ship },
        Project::Structure(kind) => {
            let around = turn.game.structure_around(&turn.game[id]);
            match around.filter(|it| it.kind == kind && it.needs > 0) {
                Some(begun) => Unfinished::Structure(begun.number),
                None => Unfinished::Structure(lay_foundation(turn, id, kind)?),
            }
        }
    };
    match site {
        Unfinished::Structure(number) => raise(turn, id, number)?,
        Unfinished::Ship { builder, ship } => build_ship(turn, id, builder, ship)?,
    }
    Ok(site)
}

fn site_of(turn: &Turn, id: UnitId) -> Option<Unfinished> {
    let unit = &turn.game[id];
    let structure = turn
        .game
        .structure_around(unit)
        .filter(|it| it.needs > 0)
        .map(|it| Unfinished::Structure(it.number));
    structure.or(unit
        .unfinished
        .iter()
        .next()
        .map(|(ship, _)| Unfinished::Ship { builder: id, ship }))
}

fn needs(turn: &Turn, id: UnitId, site: Unfinished) -> i64 {
    match site {
        Unfinished::Structure(number) => {
            turn.game[turn.game[id].region].structure(number).map_or(0, |it| it.needs)
        }
        Unfinished::Ship { builder, ship } => turn.game[builder].unfinished.count(ship),
    }
}

/// The points of work that a unit has the men and the materials for.
fn effort(turn: &mut Turn, id: UnitId, kind: KindId) -> Done<i64> {
    let rules = turn.rules;
    let kind = &turn.rules[kind];
    let skill = kind.skill.ok_or_else(|| format!("No one can build a {}.", kind.name))?;
    let level = turn.game[id].level_for(&[skill], rules);
    require(level > 0, &format!("It takes {} {}.", rules[skill.0].label(), skill.1))?;
    let materials: i64 =
        kind.materials.iter().map(|&item| turn.available(id, item)).fold(0, i64::saturating_add);
    require(materials > 0, "The unit lacks the materials.")?;
    turn.use_for_trade(id)?;
    Ok(materials.min(turn.game[id].men(rules) * level))
}

fn lay_foundation(turn: &mut Turn, id: UnitId, kind: KindId) -> Done<u32> {
    let rules = turn.rules;
    let region = turn.game[id].region;
    if let Some(direction) = rules[kind].road {
        let has_end =
            turn.game.exit(region, direction).is_some_and(|next| !turn.game.is_water(next));
        require(has_end, "There is no land that way.")?;
        require(
            turn.game[region].structures.iter().all(|it| it.kind != kind),
            "That road is here already.",
        )?;
    }
    effort(turn, id, kind)?;
    let structure =
        turn.game[region].build(kind, "Building").ok_or("The region has no room for more.")?;
    structure.needs = rules[kind].cost;
    let number = structure.number;
    turn.game[id].inside = Some(number);
    Ok(number)
}

fn raise(turn: &mut Turn, id: UnitId, number: u32) -> Done {
    let region = turn.game[id].region;
    let Some(structure) = turn.game[region].structure(number).cloned() else { return Ok(()) };
    let work = effort(turn, id, structure.kind)?.min(structure.needs);
    let kind = &turn.rules[structure.kind];
    kind.materials.iter().fold(work, |left, &material| left - turn.spend(id, material, left));
    turn.game[region]
        .structure_mut(number)
        .into_iter()
        .for_each(|structure| structure.needs -= work);
    report(turn, id, &format!("{} {}", kind.name, structure.label()), work, structure.needs);
    Ok(())
}

fn build_ship(turn: &mut Turn, id: UnitId, builder: UnitId, ship: ItemId) -> Done {
    let rules = turn.rules;
    let recipe = &turn.rules[ship].recipe;
    let flies = rules[ship].capacity[crate::atlantis::rules::Mode::Fly as usize] > 0;
    require(flies || turn.game.is_coastal(turn.game[id].region), "Ships are built on the coast.")?;
    let level = turn.game[id].level_for(&recipe.skills, rules);
    require(level > 0, &format!("Unit isn't skilled enough to build a {}.", rules[ship].name))?;
    let one_of_each: Vec<_> = recipe.materials.iter().map(|&(item, _)| (item, 1)).collect();
    let batches = turn.batches(id, &one_of_each);
    require(batches > 0, "The unit lacks the materials.")?;
    turn.use_for_trade(id)?;

    let needs = Some(turn.game[builder].unfinished.count(ship))
        .filter(|&left| left > 0)
        .unwrap_or(rules[ship].ship_cost());
    let work = needs.min(batches).min(turn.game[id].men(rules) * level);
    for (material, _) in one_of_each {
        turn.spend(id, material, work);
    }
    turn.game[builder].unfinished.set(ship, needs - work);
    if work == needs {
        ships::deliver(turn, builder, [(ship, 1)].into_iter().collect());
    }
    report(turn, id, &rules[ship].counted(1), work, needs);
    Ok(())
}

fn report(turn: &mut Turn, id: UnitId, what: &str, work: i64, needed: i64) {
    let text = match needed - work {
        0 => format!("Finishes {what} in {}, with {work} work.", turn.here(id)),
        left => format!("Does {work} work on {what} in {}. It needs {left}.", turn.here(id)),
    };
    turn.event(id, Topic::Build, text);
}
