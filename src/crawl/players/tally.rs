//! What is counted of simulated campaigns.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::crawl::battle::Odds;
use crate::crawl::data::Work;
use crate::crawl::game::{Ending, Event, Game};

#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub games: u32,
    pub won: u32,
    pub median_days: i32,
    pub endings: BTreeMap<Ending, u32>,
    /// Every fight, in five bands of the odds shown before it.
    pub odds: [Band; 5],
    /// Those of the first four bands together.
    pub close: Band,
    pub walkovers: u64,
    pub routs: u64,
    /// Campaigns with a rout in them, and how many of those were won all the same.
    pub routed_games: u32,
    pub routed_games_won: u32,
    /// Revolts that were threatened, and those that came.
    pub unrest: u64,
    pub revolts: u64,
    pub works: BTreeMap<Work, u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Band {
    pub fights: u64,
    /// The sum of the percentages shown, which should come to a hundred for each fight `won`.
    pub promised: u64,
    /// By the captain, from the same start and with the same dice as the player had.
    pub won: u64,
    pub won_by_player: u64,
    /// That the captain's fights lasted, all told.
    pub rounds: u64,
}

impl Tally {
    pub fn fights(&self) -> u64 {
        self.odds.iter().map(|band| band.fights).sum()
    }

    /// Changes each count that a fight at these odds belongs in.
    pub(super) fn count_fight(&mut self, odds: i32, change: impl Fn(&mut Band)) {
        change(&mut self.odds[(odds as usize / 20).min(4)]);
        if odds < Odds::CLOSE {
            change(&mut self.close);
        }
    }

    pub(super) fn count_campaign(&mut self, game: &Game, ending: Ending) {
        self.games += 1;
        self.won += u32::from(ending.is_victory());
        *self.endings.entry(ending).or_default() += 1;
        let routs_before = self.routs;
        for (_, event) in &game.journal {
            match *event {
                Event::Routed { .. } => self.routs += 1,
                Event::Restless { .. } => self.unrest += 1,
                Event::Revolted(_) => self.revolts += 1,
                Event::Built { work, .. } => *self.works.entry(work).or_default() += 1,
                _ => {}
            }
        }
        if self.routs > routs_before {
            self.routed_games += 1;
            self.routed_games_won += u32::from(ending.is_victory());
        }
    }
}
