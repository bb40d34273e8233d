mod dealing;
mod exhaustive;
mod reading;
mod rules;
mod scenarios;

use std::path::Path;
use std::time::Duration;

use super::rule::IslandLimits;
use super::*;
use crate::content::Content;
use crate::files::{Diagnostics, Text};
use crate::random::Seed;

const PATIENCE: Duration = Duration::from_secs(120);

fn built_in(name: &str) -> Config {
    Config::load(&Content::built_in(), Path::new(name)).unwrap()
}

fn every_built_in() -> impl Iterator<Item = Config> {
    Config::names(&Content::built_in()).into_iter().map(|name| built_in(&name))
}

fn read(source: &str) -> Result<Config, Diagnostics> {
    Config::read(&Text::decode("mine.json", source.as_bytes()).unwrap())
}

/// The same bag and rules, for other columns.
fn reshaped(config: Config, columns: &[i32]) -> Config {
    let slots = vec![slot::Slot::default(); columns.iter().sum::<i32>() as usize];
    Config { columns: columns.to_vec(), slots, ..config }
}

fn strictly(name: &str, rules: &[Rule]) -> Config {
    let rules = rules.iter().map(|&rule| (rule, Strictness::Strict)).collect();
    Config { rules, ..built_in(name) }
}

fn islands(min: i32, max: Option<i32>, min_size: i32) -> Rule {
    Rule::IslandCount(IslandLimits { min, max, min_size })
}

fn dealt(config: &Config, seed: u64) -> Board {
    deal(config, Seed(seed), &[], PATIENCE).unwrap()
}

fn broken(config: &Config, board: &Board) -> Vec<Rule> {
    judge(config, board).broken.into_iter().map(|(rule, _)| rule).collect()
}

/// A board from its columns, split by `/`. A hex is its tile's letter and its chit.
fn drawn(picture: &str) -> Board {
    let columns = picture.split('/').map(|column| column.split_whitespace().count() as i32);
    let mut board = Board::of_water(&columns.collect::<Vec<_>>(), Seed(1));
    for (spot, word) in board.spots.iter_mut().zip(picture.replace('/', " ").split_whitespace()) {
        spot.tile = Tile::ALL["~dgfbows".find(&word[..1]).unwrap()];
        spot.chit = word[1..].parse().ok().map(Chit);
    }
    board
}
