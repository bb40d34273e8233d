//! The actions that are worth trying.

use std::rc::Rc;

use crate::engine::world::{Action, Aim, World};
use crate::grid::{Cell, Facing};
use crate::random::{Dice, Stream};

/// How many of the nearest creatures are aimed at.
const TARGETS: usize = 3;

/// The answers to a question that the game has asked.
pub fn answers(world: &World) -> Vec<Action> {
    if world.progress.redraw.is_some() {
        return vec![Action::Draw(String::new())];
    }
    world
        .talk()
        .map_or(Vec::new(), |talk| (1..=talk.offers.len().max(1)).map(Action::Choose).collect())
}

/// Steps and waiting, and those of the game's actions that need no cell.
pub fn moves(world: &mut World) -> Vec<Action> {
    let design = Rc::clone(&world.design);
    let ways: Vec<_> =
        Facing::ALL.into_iter().filter(|&way| world.ahead(World::PLAYER, way).is_some()).collect();
    let mut actions: Vec<_> =
        ways.iter().copied().map(Action::Step).chain([Action::Wait]).collect();
    for own in design
        .actions
        .iter()
        .filter(|own| !own.takes_cell && !["step", "wait"].contains(&own.name.as_str()))
    {
        if world.dry_run(|world| world.require_allowed(own)).is_err() {
            continue;
        }
        match own.name.as_str() {
            "face" => actions.extend(Facing::ALL.map(Action::Face)),
            name if own.takes_direction => actions
                .extend(ways.iter().map(|&way| Action::Own(name.to_owned(), Aim::Towards(way)))),
            name => actions.push(Action::Own(name.to_owned(), Aim::Nowhere)),
        }
    }
    actions
}

pub fn all(world: &mut World, random: &mut Stream) -> Vec<Action> {
    let mut actions = answers(world);
    if !actions.is_empty() {
        return actions;
    }
    actions = moves(world);
    actions.push(Action::Face(world.facing().turned(random.below(7) as i32 + 1)));
    if world.design.has_strides() {
        let ways = random.any_index(8).zip(random.any_index(8));
        actions.extend(
            ways.map(|(way, facing)| Action::Stride(Facing::ALL[way], Facing::ALL[facing])),
        );
    }
    let mut targets: Vec<Cell> = world.contacts().iter().map(|contact| contact.at).collect();
    targets.sort_by_key(|cell| cell.steps_to(world.at()));
    targets.truncate(TARGETS);
    targets.extend(random.any_of(world.view().filter(|cell| cell.steps_to(world.at()) <= 6)));
    let aims = |is_aimed: bool| {
        if is_aimed { targets.iter().copied().map(Aim::At).collect() } else { vec![Aim::Nowhere] }
    };

    for own in world.design.actions.iter().filter(|own| own.takes_cell) {
        actions.extend(aims(true).into_iter().map(|aim| Action::Own(own.name.clone(), aim)));
    }
    let mut kinds = Vec::new();
    for &item in world.player().pack() {
        let kind = world.thing(item).kind();
        if kinds.contains(&kind) {
            continue;
        }
        kinds.push(kind);
        for verb in world.verbs(item) {
            let aims = aims(world.is_aimed(verb, item)).into_iter();
            actions.extend(aims.map(|aim| Action::Item(verb, kind.to_owned(), aim)));
        }
    }
    actions
}
