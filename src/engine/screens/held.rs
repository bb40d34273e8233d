//! Moves by key: the warning before a marked blow, and when a key that is held must stop.

use std::time::Duration;

use super::Play;
use crate::engine::players::is_by_door;
use crate::engine::world::{Action, Aim, Danger, Event, Tone, World};
use crate::grid::Facing;
use crate::term::Context;
use crate::walk;

/// Quicker presses than this are one who is tapping along, and has not seen the warning.
const SECOND_THOUGHT: Duration = Duration::from_millis(400);

impl Play {
    /// Takes an action. Its key stops at any news, and short of danger, until it is pressed afresh.
    pub(super) fn obey(&mut self, action: &Action, context: &Context) {
        let stops = self.must_stop_after(action, context);
        if stops || action.way().is_some_and(|way| leads_into_danger(&self.world, way, 1)) {
            context.stop_held_key();
        }
    }

    /// Takes an action. One that ends under a blow must be asked for again, after a pause.
    pub(super) fn act_warily(&mut self, action: &Action, context: &Context) -> bool {
        let is_meant = |(warned_of, at): &(Action, Duration)| {
            warned_of == action && context.now() >= *at + SECOND_THOUGHT
        };
        if self.warning.as_ref().is_some_and(is_meant) || !self.world.is_rash(action) {
            return self.act(action, context);
        }
        self.warning = Some((action.clone(), context.now()));
        context.stop_held_key();
        false
    }

    /// The game's own `run`.
    pub(super) fn dash(&mut self, asked: Facing, context: &Context) {
        // The key that began a run goes on with it, where a bend has left it pointing at a wall.
        let goes_on = self.last_run == Some(asked) && is_walled(&self.world, asked);
        let facing = self.world.facing();
        let way = if goes_on { self.world.bend(facing).unwrap_or(facing) } else { asked };
        let action = Action::Own("run".to_owned(), Aim::Towards(way));
        if self.must_stop_after(&action, context) || ends_run(&self.world, asked) {
            context.stop_held_key();
        } else {
            self.last_run = Some(asked);
        }
    }

    fn must_stop_after(&mut self, action: &Action, context: &Context) -> bool {
        let danger_here = |world: &World| world.danger(world.at());
        let before = danger_here(&self.world);
        if !self.act_warily(action, context) {
            return true;
        }
        let world = &self.world;
        let is_news = |event: &Event| match event {
            Event::Said { tone, .. } => *tone != Tone::Quiet || world.design.shows_gaze,
            Event::Sighted(id) => {
                !world.design.shows_gaze
                    && world.contacts().iter().any(|it| it.id == *id && it.is_foe)
            }
            Event::Attacked { .. } | Event::Alarmed(_) | Event::Arrived => true,
            Event::TookKey(_) | Event::Read(_) => world.design.has_foresight,
            _ => false,
        };
        world.events().iter().any(is_news)
            || danger_here(world) > before
            || danger_here(world) == Some(Danger::Struck)
    }
}

fn is_walled(world: &World, facing: Facing) -> bool {
    !facing.is_diagonal() && !world.can_enter(world.at().step(facing))
}

fn leads_into_danger(world: &World, facing: Facing, steps: usize) -> bool {
    let step = |&cell: &_| walk::step(cell, facing, |cell| world.can_enter(cell));
    let mut ahead = std::iter::successors(Some(world.at()), step).skip(1).take(steps);
    ahead.any(|cell| world.danger(cell) > world.danger(world.at()))
}

/// Whether the `asked` run, once more, would leave its corridor, pass a door, or lead into danger.
fn ends_run(world: &World, asked: Facing) -> bool {
    let facing = world.facing();
    let onward = world.bend(facing).unwrap_or(facing);
    (onward != asked && !is_walled(world, asked))
        || is_by_door(world, world.at(), facing)
        || is_by_door(world, world.at().step(onward), onward)
        || leads_into_danger(world, onward, 2)
}
