//! Computer players. They give the commands that a person would, and go by what the screens show.

mod careful;
mod quartermaster;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::Id;
use super::battle::Odds;
use super::data::{Data, Difficulty, Role};
use super::game::{Command, Ending, Event, Game, Goal, Opening};
use crate::random::Seed;
pub use careful::Careful;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// Stays at home
    Idle,
    /// Spends its gold, and goes straight for the source or the vaults whatever the odds
    Rush,
    /// Grows on fights that it should win, and makes for one of the three goals
    Careful,
}

#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub games: u32,
    pub won: u32,
    pub median_days: i32,
    pub endings: BTreeMap<Ending, u32>,
    /// The fights left to the captain, in five bands of the odds shown before them.
    pub odds: [Band; 5],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Band {
    pub fights: u64,
    /// The sum of the percentages shown, which should come to a hundred for each fight won.
    pub promised: u64,
    pub won: u64,
}

/// Plays `games` campaigns, with the seeds from `seed` upward and each captain in turn.
pub fn simulate(
    data: &Arc<Data>,
    player: Player,
    difficulty: Id<Difficulty>,
    games: u32,
    seed: Seed,
) -> Tally {
    let mut tally = Tally { games, ..Tally::default() };
    let mut days = Vec::new();
    let captains = &data.campaign.start.captains;
    for seed in (0..games).map(|game| Seed(seed.0.wrapping_add(game.into()))) {
        let captain = captains[(seed.0 % captains.len() as u64) as usize];
        let mut game = Game::new(data, Opening { seed, difficulty, captain });
        let ending = play(&mut game, player, &mut tally.odds);
        tally.won += u32::from(ending.is_victory());
        *tally.endings.entry(ending).or_default() += 1;
        days.push(game.day());
    }
    days.sort_unstable();
    Tally { median_days: days.get(days.len() / 2).copied().unwrap_or(0), ..tally }
}

pub fn play(game: &mut Game, player: Player, bands: &mut [Band; 5]) -> Ending {
    // A mod with free troops could have a player hire and dismiss for ever, and never use an hour.
    const PATIENCE: u32 = 300;
    let mut careful = Careful::new(game.seed());
    let mut today = game.day();
    let mut commands = 0;
    loop {
        if let Some(ending) = game.ending {
            return ending;
        }
        commands = if today == game.day() { commands + 1 } else { 0 };
        today = game.day();
        let command = match if commands < PATIENCE { player } else { Player::Idle } {
            Player::Careful => careful.command(game),
            Player::Rush => forced(game).unwrap_or_else(|| rush(game)),
            Player::Idle => forced(game).unwrap_or(Command::Camp),
        };
        let shown = game.engaged().filter(|_| command == Command::Resolve);
        let shown = shown.and_then(|foe| game.odds(foe, Odds::TRIALS));
        let events = game.act(command).expect("a computer player gives only commands that it may");
        if let Some(Odds { win, .. }) = shown {
            let band = &mut bands[(win as usize / 20).min(4)];
            band.fights += 1;
            band.promised += win as u64;
            band.won += u64::from(events.iter().any(|event| matches!(event, Event::Won(_))));
        }
    }
}

/// The first way out of whatever has to be settled.
fn forced(game: &Game) -> Option<Command> {
    if game.engaged().is_some() {
        return Some(Command::Resolve);
    }
    let answers = &game.data.dilemmas[game.dilemma?].answers;
    answers.iter().position(|answer| game.check_answer(answer).is_ok()).map(Command::Answer)
}

fn rush(game: &Game) -> Command {
    let known = || game.places.such_that(|place| place.is_known && !place.is_spent);
    let of_role = |role| known().find(|&id| game.kind(id).role == role).map(Goal::Place);
    let goal = of_role(Role::Source)
        .or_else(|| of_role(Role::Vault))
        .or_else(|| Some(game.frontier()?.goal));
    let foe = goal.and_then(Goal::foe).filter(|foe| game.foes_here().contains(foe));
    (quartermaster::chore(game).or_else(|| quartermaster::shop(game, 0)))
        .or(foe.map(Command::Attack))
        .or_else(|| game.next_step(game.whereabouts(goal?)?).map(Command::Step))
        .unwrap_or(Command::Camp)
}
