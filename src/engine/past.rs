//! What a run has been through, so that its author can step back.
//!
//! A copy of the world for each action would make a step cost more on a larger map, so there is a
//! copy now and then, and the actions since.

use std::collections::VecDeque;

use super::world::{Action, Halt, World};

const ACTIONS_A_STRETCH: usize = 50;
const MOST_STRETCHES: usize = 40;

/// The actions that were taken from a world. `None` stands for a change from outside, and is last.
struct Stretch {
    from: World,
    actions: Vec<Option<Action>>,
}

pub struct Past {
    stretches: VecDeque<Stretch>,
    /// From the run's start, with `None` for whatever was no action.
    run: Vec<Option<Action>>,
}

impl Past {
    pub fn of(world: &World) -> Self {
        let run = world.history().map_or(vec![None], |it| it.iter().cloned().map(Some).collect());
        Self { stretches: VecDeque::new(), run }
    }

    /// Call this before each action.
    pub fn prepare(&mut self, world: &World) {
        let goes_on = |last: &Stretch| {
            last.actions.len() < ACTIONS_A_STRETCH
                && last.actions.last() != Some(&None)
                && last.from.is_run_of_same(world)
        };
        if !self.stretches.back().is_some_and(goes_on) {
            self.begin_stretch(world.clone());
        }
    }

    /// Notes an action that the world has taken since [`Self::prepare`].
    pub fn add(&mut self, action: &Action) {
        self.push(Some(action.clone()));
    }

    /// Notes a change that was no action.
    pub fn add_change(&mut self, before: World) {
        self.begin_stretch(before);
        self.push(None);
    }

    fn begin_stretch(&mut self, from: World) {
        if self.stretches.len() == MOST_STRETCHES {
            self.stretches.pop_front();
        }
        self.stretches.push_back(Stretch { from, actions: Vec::new() });
    }

    fn push(&mut self, step: Option<Action>) {
        self.stretches.back_mut().into_iter().for_each(|last| last.actions.push(step.clone()));
        self.run.push(step);
    }

    /// The world before the last step, in the game that `now` is a run of, and that step.
    /// `None` at the beginning.
    pub fn step_back(&mut self, now: &World) -> Result<Option<(World, Option<Action>)>, Halt> {
        while self.stretches.back().is_some_and(|last| last.actions.is_empty()) {
            self.stretches.pop_back();
        }
        let Some(last) = self.stretches.back_mut() else { return Ok(None) };
        let mut world = last.from.clone();
        for action in last.actions[..last.actions.len() - 1].iter().flatten() {
            world.apply(action)?;
        }
        if !world.is_run_of_same(now) {
            world = World::restore(&now.game(), &world.saved())?;
            world.forget_history();
        }
        self.run.pop();
        Ok(last.actions.pop().map(|step| (world, step)))
    }

    /// All that has been done since the run began, if it was all actions.
    pub fn actions(&self) -> Option<Vec<Action>> {
        self.run.iter().cloned().collect()
    }
}
