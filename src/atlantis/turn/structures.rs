//! Going into and out of structures, and what their owners can do.

use std::collections::BTreeSet;

use super::context::require;
use super::{Done, Stage, Turn, quests};
use crate::atlantis::game::{Attitude, Flag, Game, Structure, UnitId};
use crate::atlantis::orders::{Order, Target};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::{Demolition, Mode, Rules, SkillTrait};

pub const NO_ENTRY: &str = "Can't enter that.";
pub const REFUSED: &str = "Is refused entry.";
pub const NO_LEAVING: &str = "Can't leave a ship in the ocean.";

pub fn come_and_go(turn: &mut Turn) {
    turn.each(Stage::ComeAndGo, |turn, id, order| match order {
        Order::Enter(number) => {
            may_enter(turn, id, number)?;
            turn.game.put_last(id, Some(number));
            Ok(())
        }
        _ => leave(turn, id, NO_LEAVING),
    });
}

pub fn leave(turn: &mut Turn, id: UnitId, refusal: &str) -> Done {
    let unit = &turn.game[id];
    require(!turn.game.is_water(unit.region) || unit.crosses_water(turn.rules), refusal)?;
    turn.game.put_last(id, None);
    Ok(())
}

pub fn may_enter(turn: &Turn, id: UnitId, number: u32) -> Done {
    require(is_open(turn, id, number), NO_ENTRY)?;
    require(doorkeeper(turn, id, number).is_none(), REFUSED)
}

/// Whether the unit's region has such a structure, of a kind that it can go into.
pub fn is_open(turn: &Turn, id: UnitId, number: u32) -> bool {
    let structure = turn.game[turn.game[id].region].structure(number);
    structure.is_some_and(|structure| !turn.rules[structure.kind].is_closed())
}

/// The owner of a structure, if it keeps this unit out.
pub fn doorkeeper(turn: &Turn, id: UnitId, number: u32) -> Option<UnitId> {
    let region = turn.game[id].region;
    turn.game[region].structure(number).filter(|structure| !turn.rules[structure.kind].public)?;
    let owner = turn.game.owner(region, number)?;
    (turn.attitude_to(turn.game[owner].faction, id) < Attitude::Friendly).then_some(owner)
}

/// Whether its owner can neither name nor destroy it.
pub fn is_fixed(structure: &Structure, rules: &Rules) -> bool {
    let kind = &rules[structure.kind];
    kind.fixed || kind.is_closed() || structure.leads_to.is_some()
}

/// Owners promote, and then those who now own evict. Only after that is anyone else refused.
pub fn govern(turn: &mut Turn) {
    let mut refused = Vec::new();
    for stage in [Stage::Promote, Stage::Evict] {
        for (_, orders) in turn.take(stage) {
            let (owners, others): (Vec<_>, Vec<_>) =
                orders.into_iter().partition(|&(id, _)| is_owner(turn, id));
            refused.extend(others);
            for (id, order) in owners {
                match order {
                    Order::Promote(heir) => promote(turn, id, heir),
                    Order::Evict(tenants) => evict(turn, id, tenants),
                    _ => {}
                }
            }
        }
    }
    turn.waiting.insert(Stage::Evict, refused);
    turn.each(Stage::Evict, |turn, id, order| match turn.game[id].inside {
        Some(_) => Err("Must be owner".into()),
        None => Err(format!("Can only {} inside structures.", order.verb().to_lowercase())),
    });
}

fn is_owner(turn: &Turn, id: UnitId) -> bool {
    turn.game[id].inside.is_some() && turn.game.is_first(id)
}

/// A unit in the same structure as this one.
fn tenant(turn: &Turn, id: UnitId, target: Target) -> Option<UnitId> {
    turn.nearby(id, target).filter(|&other| turn.game[other].inside == turn.game[id].inside)
}

fn promote(turn: &mut Turn, id: UnitId, target: Target) {
    let Some(heir) = tenant(turn, id, target) else {
        return turn.error(id, "PROMOTE: Can't find target.");
    };
    let region = turn.game[id].region;
    let units = &mut turn.game[region].units;
    units.retain(|&unit| unit != heir);
    units.insert(0, heir);
}

fn evict(turn: &mut Turn, id: UnitId, targets: Vec<Target>) {
    let region = turn.game[id].region;
    if region == Game::NEXUS {
        return turn.error(id, "Evict: Evict does not work in the Nexus.");
    }
    let Some(place) = turn.game.structure_around(&turn.game[id]).map(Structure::label) else {
        return;
    };
    let mut named = BTreeSet::new();
    let tenants = targets.into_iter().filter_map(|target| tenant(turn, id, target));
    for other in tenants.filter(|&other| named.insert(other)).collect::<Vec<_>>() {
        let unit = &turn.game[other];
        let can_swim = unit.can(Mode::Swim, turn.rules) && !unit.is(Flag::NoCross);
        if turn.game.is_water(region) && !can_swim {
            turn.error(id, "EVICT: Cannot forcibly evict units over ocean.");
            continue;
        }
        turn.game.put_last(other, None);
        turn.event(other, Topic::Evict, format!("Evicted from {place} by {}", turn.game.label(id)));
        turn.event(id, Topic::Evict, format!("Evicted {} from {place}", turn.game.label(other)));
    }
}

/// The order of any unit but an owner comes to nothing.
pub fn destroy(turn: &mut Turn) {
    for (_, mut orders) in turn.take(Stage::Destroy) {
        orders.retain(|&(id, _)| turn.game.is_first(id));
        for (id, _) in orders {
            turn.attempt(id, "DESTROY", |turn| pull_down(turn, id));
        }
    }
}

fn pull_down(turn: &mut Turn, id: UnitId) -> Done {
    let rules = turn.rules;
    let unit = &turn.game[id];
    let region = unit.region;
    require(!turn.game.is_water(region), "Can't destroy a ship while at sea.")?;
    require(unit.men(rules) > 0, "Empty units cannot destroy structures.")?;
    let structure = turn.game.structure_around(unit).ok_or("Not inside a structure.")?;
    let number = structure.number;
    let label = structure.label();
    require(!is_fixed(structure, rules), &format!("Can't destroy {label}."))?;

    let cost = rules[structure.kind].cost;
    let standing = cost - structure.needs;
    let points = standing.min(wrecking(turn, id, cost));
    require(points > 0, &format!("Can't destroy {label} more."))?;
    if points < standing {
        turn.game[region].structure_mut(number).into_iter().for_each(|it| it.needs += points);
        let text = format!("Destroys {points} structure points from the {label}.");
        turn.event(id, Topic::Destroy, text);
    } else {
        turn.event(id, Topic::Destroy, format!("Destroys {label}."));
        quests::demolished(turn, id, number);
        turn.game.demolish(region, number);
    }
    Ok(())
}

/// The points that a unit can pull down in a month, of a building that cost so many.
fn wrecking(turn: &Turn, id: UnitId, cost: i64) -> i64 {
    let rules = turn.rules;
    let settings = &rules.settings.factions;
    if settings.destroy_behavior == Demolition::Instant {
        return cost;
    }
    let unit = &turn.game[id];
    let skills = unit.levels(rules).filter(|&(skill, _)| rules[skill].has(SkillTrait::Demolishes));
    let level = skills.map(|(_, level)| level).fold(1, i64::max);
    let most = settings.min_destroy_points.max(cost * settings.max_destroy_percent / 100);
    most.min(unit.men(rules) * level)
}

/// Takes away the buildings on which no work has been done, and lets fleets in port turn about.
pub fn tidy(turn: &mut Turn) {
    let rules = turn.rules;
    for region in turn.game.region_ids() {
        let is_unbegun = |it: &&Structure| (1..=it.needs).contains(&rules[it.kind].cost);
        let unbegun = turn.game[region].structures.iter().filter(is_unbegun);
        for number in unbegun.map(|it| it.number).collect::<Vec<_>>() {
            turn.game.demolish(region, number);
        }
        if rules.settings.travel.allow_trivial_portage {
            turn.game[region].structures.iter_mut().for_each(|fleet| fleet.came_by = None);
        }
    }
}
