//! Computer players. They give the commands that a person would, and go by what the screens show.

mod careful;
mod outlook;
mod quartermaster;
mod steward;
mod tactician;
mod tally;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::Serialize;

use super::Id;
use super::battle::{Odds, Outcome};
use super::data::{Data, Difficulty, Role};
use super::game::{Command, Ending, Event, Game, Goal, Opening};
use crate::random::Seed;
pub use careful::Careful;
pub use tally::{Band, Tally};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// Stays at home
    Idle,
    /// Spends its gold, and goes straight for the source or the vaults whatever the odds
    Rush,
    /// Weighs each prize against its risk, gives its own orders, and makes for one of the goals
    Careful,
    /// As careful, but takes only fights at 80% or better until time runs short
    Timid,
    /// As careful, but leaves every fight to the captain
    Delegating,
}

/// Plays `games` campaigns, with the seeds from `seed` upward and each captain in turn.
pub fn simulate(
    data: &Arc<Data>,
    player: Player,
    difficulty: Id<Difficulty>,
    games: u32,
    seed: Seed,
) -> Tally {
    let mut tally = Tally::default();
    let mut days = Vec::new();
    let captains = &data.campaign.start.captains;
    for seed in (0..games).map(|game| Seed(seed.0.wrapping_add(game.into()))) {
        let captain = captains[(seed.0 % captains.len() as u64) as usize];
        let mut game = Game::new(data, Opening { seed, difficulty, captain });
        play(&mut game, player, &mut tally);
        days.push(game.day());
    }
    days.sort_unstable();
    Tally { median_days: days.get(days.len() / 2).copied().unwrap_or(0), ..tally }
}

pub fn play(game: &mut Game, player: Player, tally: &mut Tally) -> Ending {
    // A mod with free troops could have a player hire and dismiss for ever, and never use an hour.
    const PATIENCE: u32 = 300;
    let mut careful = Careful::new(game.seed(), player);
    let mut today = game.day();
    let mut commands = 0;
    loop {
        if let Some(ending) = game.ending {
            tally.count_campaign(game, ending);
            return ending;
        }
        commands = if today == game.day() { commands + 1 } else { 0 };
        today = game.day();
        let command = match if commands < PATIENCE { player } else { Player::Idle } {
            Player::Careful | Player::Timid | Player::Delegating => careful.command(game),
            Player::Rush => forced(game).unwrap_or_else(|| rush(game)),
            Player::Idle => forced(game).unwrap_or(Command::Camp),
        };
        let odds = game.odds_at_outset();
        if let Some(odds) = odds.filter(|_| game.battle().is_some_and(|it| it.round == 1)) {
            count_outset(game, odds, tally);
        }
        let events = game.act(command).expect("a computer player gives only commands that it may");
        if let Some(odds) = odds.filter(|_| events.iter().any(|it| matches!(it, Event::Won(_)))) {
            tally.count_fight(odds.win, |band| band.won_by_player += 1);
        }
    }
}

/// Counts a fight that has just begun, and how the captain would do in it.
fn count_outset(game: &Game, odds: Odds, tally: &mut Tally) {
    let Some(end) = game.battle_after(None) else { return };
    tally.walkovers += u64::from(odds.is_walkover());
    tally.count_fight(odds.win, |band| {
        band.fights += 1;
        band.promised += odds.win as u64;
        band.won += u64::from(end.outcome == Some(Outcome::Won));
        band.rounds += end.round as u64 - 1;
    });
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
    (quartermaster::chore(game).or_else(|| quartermaster::shop(game)))
        .or(foe.map(Command::Attack))
        .or_else(|| game.next_step(game.whereabouts(goal?)?).map(Command::Step))
        .unwrap_or(Command::Camp)
}
