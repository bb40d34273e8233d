//! Deals a board that keeps the strict rules, and as many of the others as it can.

use std::time::Duration;

use super::bag::Piece;
use super::decide::{BRIEFLY, Decider, Outcome};
use super::judge::breach;
use super::puzzle::{Deadline, Demands, Puzzle};
use super::{Board, Config, Rule, Spot, Strictness, judge, place_ports, search};
use crate::random::Seed;

/// The most sets of preferred rules that are tried in vain, before the best so far has to do.
const MOST_FAILURES: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    pub board: Board,
    pub ports_left_out: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoBoard {
    /// Proved, with the reason.
    #[error("there is no such board. {0}")]
    Impossible(String),
    #[error("time ran out with no board found, and no proof that there is none")]
    OutOfTime,
}

/// Pinned spots keep their tile and chit. If time runs out once the strict rules hold, the best
/// board so far is dealt.
pub fn deal(
    config: &Config,
    seed: Seed,
    pins: &[Spot],
    time_limit: Duration,
) -> Result<Deal, NoBoard> {
    let deadline = Deadline::after(time_limit);
    let empty = Board { title: config.name.clone(), ..Board::of_water(&config.columns, seed) };
    let puzzle = &Puzzle::new(&empty, config.bag, pins).map_err(NoBoard::Impossible)?;
    let mut decider = Decider { puzzle, deadline, seed, random: seed.stream("board") };
    let strict = config.rules_that_are(Strictness::Strict);
    let preferred = config.rules_that_are(Strictness::Preferred);
    let legal = match decider.decide(&strict, u32::MAX) {
        Outcome::Board(pieces) => pieces,
        Outcome::Impossible(reason, rules) => {
            return Err(NoBoard::Impossible(reason.unwrap_or_else(|| decider.blame(rules))));
        }
        Outcome::Undecided => return Err(NoBoard::OutOfTime),
    };
    let finished = keep_most(&mut decider, &strict, &preferred, legal).into_iter().map(|pieces| {
        let kept =
            preferred.iter().filter(|&&rule| breach(rule, &puzzle.layout, &pieces).is_none());
        let rules: Vec<_> = strict.iter().chain(kept).copied().collect();
        let pieces = search::finish(puzzle, Demands::of(&rules), &pieces, &mut decider.random);
        let mut board = empty.clone();
        for (spot, piece) in board.spots.iter_mut().zip(pieces) {
            spot.tile = piece.tile;
            spot.chit = piece.chit;
        }
        board
    });
    let better = |a, b| if judge(config, &b).beats(&judge(config, &a)) { b } else { a };
    let mut board = finished.reduce(better).unwrap_or_else(|| empty.clone());
    let ports_left_out = place_ports(config, &mut board);
    Ok(Deal { board, ports_left_out })
}

/// A board for each of the largest sets of preferred rules that were found to hold together.
/// A set is a bit for each rule.
fn keep_most(
    decider: &mut Decider<'_>,
    strict: &[Rule],
    preferred: &[Rule],
    legal: Vec<Piece>,
) -> Vec<Vec<Piece>> {
    let layout = &decider.puzzle.layout;
    let count = preferred.len();
    let set_of = |is_in: &dyn Fn(Rule) -> bool| -> u32 {
        (0..count).filter(|&nth| is_in(preferred[nth])).map(|nth| 1 << nth).sum()
    };
    let kept_by = |pieces: &[Piece]| set_of(&|rule| breach(rule, layout, pieces).is_none());
    // All at once usually works. Failing that, a rule that fails alone rules out half the sets.
    let mut sets: Vec<u32> = (1..1 << count).collect();
    sets.sort_by_key(|set| match set.count_ones() as usize {
        size if size == count => 0,
        1 => 1,
        size => 1 + count - size,
    });
    let mut found = vec![(kept_by(&legal), legal)];
    let mut failed = Vec::<u32>::new();
    let most = |found: &[(u32, Vec<Piece>)]| found.iter().map(|(kept, _)| kept.count_ones()).max();
    for set in sets {
        let is_settled = found.iter().any(|(kept, _)| set & !kept == 0)
            || failed.iter().any(|bad| bad & !set == 0);
        let is_too_small = set.count_ones() > 1 && Some(set.count_ones()) < most(&found);
        if is_settled || is_too_small || failed.len() == MOST_FAILURES {
            continue;
        }
        let wanted = (0..count).filter(|nth| set >> nth & 1 == 1).map(|nth| preferred[nth]);
        let rules: Vec<_> = strict.iter().copied().chain(wanted).collect();
        match decider.decide(&rules, BRIEFLY) {
            Outcome::Board(pieces) => found.push((kept_by(&pieces), pieces)),
            Outcome::Impossible(_, guilty) => {
                failed.push(set & set_of(&|rule| guilty.contains(&rule)))
            }
            Outcome::Undecided => failed.push(set),
        }
    }
    let most = most(&found);
    found
        .into_iter()
        .filter(|(kept, _)| Some(kept.count_ones()) == most)
        .map(|(_, pieces)| pieces)
        .collect()
}
