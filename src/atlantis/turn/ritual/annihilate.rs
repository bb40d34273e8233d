//! `ANNIHILATE`, and the strikes that the monolith makes unbidden.

use std::collections::{BTreeMap, VecDeque};

use super::tell_all;
use crate::atlantis::game::{Game, Region, UnitId};
use crate::atlantis::orders::{Lore, Order};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::SkillId;
use crate::atlantis::rules::geography::{Level, RegionId};
use crate::atlantis::turn::{Done, Stage, Turn};
use crate::random::Dice;

/// The x and y of each region that a unit was ordered to strike.
type Targets = VecDeque<(i64, i64)>;

pub fn annihilate(turn: &mut Turn) {
    let Some(endgame) = turn.rules.endgame else { return };
    let mut orders = BTreeMap::<_, Targets>::new();
    for (id, order) in turn.take(Stage::Annihilate).into_iter().flat_map(|(_, orders)| orders) {
        if let Order::Annihilate(x, y) = order {
            orders.entry(id).or_default().push_back((x, y));
        }
    }

    for id in able_units(turn.game, endgame.skill) {
        let targets = orders.remove(&id).unwrap_or_default();
        if turn.game.units.contains(id) {
            describe(turn, id, endgame.skill);
            use_power(turn, id, targets);
        }
    }
    for id in orders.into_keys() {
        turn.error(id, "ANNIHILATE: Unit does not have access to the annihilate skill.");
    }
}

fn able_units(game: &Game, skill: SkillId) -> Vec<UnitId> {
    let all = game.units.iter().map(|(id, _)| id);
    all.filter(|&id| game.skill_level(id, skill) > 0).collect()
}

/// A faction is told of a skill the first time that it is granted it.
fn describe(turn: &mut Turn, owner: UnitId, skill: SkillId) {
    let level = turn.game.skill_level(owner, skill);
    let faction = turn.game[owner].faction;
    let known = turn.game[faction].known_skills.entry(skill).or_default();
    if *known < level {
        *known = level;
        turn.inbox(faction).lore.push(Lore::Skill(skill, level));
    }
}

fn use_power(turn: &mut Turn, id: UnitId, mut targets: Targets) {
    let settings = &turn.rules.settings.victory;
    let home = turn.game[id].region;
    for _ in 0..settings.allowed_annihilates {
        let target = match next_ordered(turn, id, &mut targets) {
            None if settings.random_annihilates => any_target(turn, home),
            target => target,
        };
        let Some(target) = target else { break };
        let around: Vec<_> = turn.game.exits(target).map(|(_, next)| next).collect();
        around.into_iter().chain([target]).for_each(|region| lay_waste(turn, region));
    }
    let left = targets.into_iter().map(|(x, y)| format!("ANNIHILATE REGION {x} {y}"));
    turn.plans.entry(id).repeats.extend(left);
}

/// An order that is refused uses up none of the month's strikes.
fn next_ordered(turn: &mut Turn, id: UnitId, targets: &mut Targets) -> Option<RegionId> {
    std::iter::from_fn(|| targets.pop_front())
        .find_map(|place| turn.attempt(id, "ANNIHILATE", |turn| aim(turn.game, place)))
}

fn aim(game: &Game, (x, y): (i64, i64)) -> Done<RegionId> {
    let surface = &game.levels[Level::SURFACE];
    // An order's coordinates fit an `i32`. Both wrap, as they do in the C++ engine.
    let target = surface.at(x as i32, y as i32 % surface.height);
    let target = target.ok_or("Target region does not exist.")?;
    match game.is_annihilated(target) {
        true => Err("Target region is already annihilated.".into()),
        false => Ok(target),
    }
}

fn any_target(turn: &mut Turn, home: RegionId) -> Option<RegionId> {
    let surface = turn.game.levels[Level::SURFACE].regions();
    turn.random.any_of(surface.filter(|&it| it != home && !turn.game.is_annihilated(it)))
}

/// Leaves only the name, the gate, the walls and the structures that endure.
fn lay_waste(turn: &mut Turn, region: RegionId) {
    let rules = turn.rules;
    let Some(endgame) = rules.endgame.filter(|_| !turn.game.is_annihilated(region)) else { return };
    let terrain = endgame.wastes[usize::from(turn.game.is_water(region))];

    let news = format!("{} has been utterly annihilated.", turn.game.place_and_town(region));
    tell_all(turn, Topic::Annihilate, region, &news);
    turn.news.headlines.push(format!("The {news}"));

    let victims = turn.game.in_report_order(region);
    for &id in &victims {
        turn.event_at(id, Topic::Annihilate, region, "Is annihilated.");
    }
    turn.game.remove_units(&victims);

    let Region { name, gate, walls, is_visited, mut structures, .. } =
        std::mem::take(&mut turn.game[region]);
    structures.retain(|structure| rules[structure.kind].ritual.endures);
    turn.game[region] =
        Region { terrain, name, gate, walls, is_visited, structures, ..Region::default() };
}
