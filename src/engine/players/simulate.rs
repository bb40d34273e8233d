//! Whole runs by a computer player, on every core, and how they ended.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};

use serde::Serialize;

use super::ComputerPlayer;
use crate::engine::loader::Loader;
use crate::engine::world::{Ending, World};
use crate::files::{Diagnostic, Diagnostics};
use crate::random::Seed;

/// How some runs ended.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// How many were played.
    pub games: u32,
    /// How many were won.
    pub won: u32,
    /// How many were lost.
    pub lost: u32,
    /// How many ran out of actions.
    pub gave_up: u32,
    /// Of those that were won.
    pub median_turns: Option<u64>,
    /// How often each last word of a lost run was said.
    pub defeats: BTreeMap<String, u32>,
    /// How many were lost or given up on each map.
    pub ended_on: BTreeMap<String, u32>,
}

struct Outcome {
    ending: Option<Ending>,
    turns: u64,
    map: String,
}

impl ComputerPlayer {
    /// Plays runs with the seeds from `seed` upward, each of at most so many `actions`. A mistake
    /// in the game is an error, which names the first seed that meets it.
    pub fn simulate(
        self,
        loader: &Loader,
        seed: Seed,
        games: u32,
        actions: u32,
    ) -> Result<Tally, Diagnostics> {
        loader.load()?;
        let next = AtomicU32::new(0);
        let first_fault = AtomicU32::new(u32::MAX);
        let work = || {
            let game = loader.load()?;
            let mut outcomes = Vec::new();
            loop {
                let number = next.fetch_add(1, Ordering::Relaxed);
                if number >= games.min(first_fault.load(Ordering::Relaxed)) {
                    return Ok::<_, Diagnostics>(outcomes);
                }
                let outcome = World::new(&game, Seed(seed.0.wrapping_add(number.into()))).and_then(
                    |mut world| {
                        self.play(&mut world, actions)?;
                        Ok(Outcome {
                            ending: world.ending().cloned(),
                            turns: world.turn(),
                            map: world.map_name().to_owned(),
                        })
                    },
                );
                if outcome.is_err() {
                    first_fault.fetch_min(number, Ordering::Relaxed);
                }
                outcomes.push((number, outcome));
            }
        };
        let cores = std::thread::available_parallelism().map_or(1, usize::from).min(games as usize);
        let parts: Vec<_> = std::thread::scope(|scope| {
            let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
            workers
                .into_iter()
                .map(|it| it.join().unwrap_or_else(|it| std::panic::resume_unwind(it)))
                .collect()
        });
        let mut outcomes: Vec<_> =
            parts.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
        outcomes.sort_by_key(|(number, _)| *number);

        let mut tally = Tally { games, ..Tally::default() };
        let mut turns = Vec::new();
        for (number, outcome) in outcomes {
            let seed = seed.0.wrapping_add(number.into());
            let note = || Diagnostic::note(format!("the run with --seed {seed} meets this"));
            let outcome = outcome.map_err(|fault| Diagnostics::from_iter([fault, note()]))?;
            match outcome.ending {
                Some(ending) if ending.won => {
                    turns.push(outcome.turns);
                    continue;
                }
                Some(ending) => *tally.defeats.entry(ending.text).or_default() += 1,
                None => tally.gave_up += 1,
            }
            *tally.ended_on.entry(outcome.map).or_default() += 1;
        }
        turns.sort_unstable();
        let lost = tally.defeats.values().sum();
        Ok(Tally {
            won: turns.len() as u32,
            lost,
            median_turns: turns.get(turns.len() / 2).copied(),
            ..tally
        })
    }
}
