//! Whole runs by a computer player, and how they ended.

use serde::Serialize;

use super::players::Mind;
use super::{Command, Event, Phase, Run, Setting, Tool};
use crate::random::Seed;

/// A floor that takes more commands than this counts as given up.
const PATIENCE: u32 = 3000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// Stays out of the cones, and flees when hunted
    Careful,
    /// Takes the shortest way, and ignores the guards
    Rush,
}

#[derive(Debug, Default, Serialize)]
pub struct Tally {
    pub games: u32,
    pub won: u32,
    pub caught: u32,
    pub gave_up: u32,
    /// How many runs were lost on each floor.
    pub lost_on_floor: Vec<u32>,
    /// Of the runs that were won.
    pub median_turns: Option<u32>,
}

/// Plays runs with the seeds from `seed` upward.
pub fn simulate(setting: &Setting, player: Player, games: u32, seed: Seed) -> Tally {
    let mut tally =
        Tally { games, lost_on_floor: vec![0; setting.rules.floors.len()], ..Tally::default() };
    let mut turns = Vec::new();
    for game in 0..games {
        let mut run = Run::new(setting, Seed(seed.0.wrapping_add(game.into())));
        while play_floor(&mut run, player) == Phase::Buying {
            while [Tool::Smoke, Tool::Stones].into_iter().any(|tool| {
                run.standing().kit.smoke < 3 && run.standing().kit.stones < 6 && run.buy(tool)
            }) {}
            run.go_on();
        }
        let standing = run.standing();
        match standing.phase {
            Phase::Won => turns.push(standing.turns),
            Phase::Caught => tally.caught += 1,
            Phase::Sneaking | Phase::Buying => tally.gave_up += 1,
        }
        tally.lost_on_floor[standing.floor] += u32::from(standing.phase != Phase::Won);
    }
    turns.sort_unstable();
    Tally { won: turns.len() as u32, median_turns: turns.get(turns.len() / 2).copied(), ..tally }
}

pub(super) fn play_floor(run: &mut Run, player: Player) -> Phase {
    let mut mind = Mind::new(run.floor().game().map().size());
    for _ in 0..PATIENCE {
        if run.standing().phase != Phase::Sneaking {
            break;
        }
        let command = if player == Player::Rush { mind.rush(run.floor()) } else { mind.sneak(run) };
        let events = run.act(command);
        if matches!(events[..], [Event::Refused(_)]) {
            mind.forget_route();
            run.act(Command::Wait);
        }
    }
    run.standing().phase
}
