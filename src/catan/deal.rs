//! Deals a board that keeps the strict rules, and as many of the others as it can.

use std::time::Duration;

use super::bag::Piece;
use super::decide::{BRIEFLY, Decider, HEAD_START, Outcome};
use super::puzzle::{Deadline, Demands, Puzzle};
use super::{Board, Config, Rule, Spot, Strictness, judge, place_ports, search};
use crate::random::Seed;

/// The most sets of preferred rules that are tried in vain, before the best so far has to do.
const MOST_FAILURES: usize = 32;
/// The sets of more preferred rules than this are too many to list.
const MOST_WEIGHED: usize = 16;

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
) -> Result<Board, NoBoard> {
    let deadline = Deadline::after(time_limit);
    let empty = Board { is_by_hand: !pins.is_empty(), ..config.empty_board(seed) };
    let puzzle = &Puzzle::new(config, &empty, pins).map_err(NoBoard::Impossible)?;
    let decider = &mut Decider::new(puzzle, deadline, seed);
    let strict = config.rules_that_are(Strictness::Strict);
    let preferred = config.rules_that_are(Strictness::Preferred);

    // All at once usually works.
    let all = [&strict[..], &preferred].concat();
    let rounds = if preferred.is_empty() { u32::MAX } else { HEAD_START };
    let outcome = match decider.decide(&all, rounds) {
        Outcome::Board(pieces) => return Ok(finished(decider, empty, &all, &pieces)),
        outcome if preferred.is_empty() => outcome,
        _ => decider.decide(&strict, u32::MAX),
    };
    let legal = match outcome {
        Outcome::Board(pieces) => pieces,
        Outcome::Impossible(reason, rules) => {
            return Err(NoBoard::Impossible(reason.unwrap_or_else(|| decider.blame(rules))));
        }
        Outcome::Undecided => return Err(NoBoard::OutOfTime),
    };

    let weighed = &preferred[..preferred.len().min(MOST_WEIGHED)];
    let found = keep_most(decider, &empty, &strict, weighed, legal);
    let boards =
        found.iter().map(|(rules, pieces)| finished(decider, empty.clone(), rules, pieces));
    let verdict = |board: &Board| judge(config, &board.clone().revealed());
    Ok(boards.reduce(|a, b| if verdict(&b).beats(&verdict(&a)) { b } else { a }).unwrap_or(empty))
}

fn finished(decider: &mut Decider<'_>, empty: Board, rules: &[Rule], pieces: &[Piece]) -> Board {
    let puzzle = decider.puzzle;
    let pieces = search::finish(puzzle, Demands::of(rules), pieces, &mut decider.random);
    laid(puzzle, empty, rules, &pieces)
}

fn laid(puzzle: &Puzzle, mut board: Board, rules: &[Rule], pieces: &[Piece]) -> Board {
    board.spots.iter_mut().zip(pieces).for_each(|(spot, &piece)| spot.lay(piece));
    place_ports(puzzle.config, &puzzle.layout, rules, &mut board);
    board
}

/// The largest sets of rules that were found to hold together, each with a board.
/// Within, a set is a bit for each preferred rule.
fn keep_most(
    decider: &mut Decider<'_>,
    empty: &Board,
    strict: &[Rule],
    preferred: &[Rule],
    legal: Vec<Piece>,
) -> Vec<(Vec<Rule>, Vec<Piece>)> {
    let puzzle = decider.puzzle;
    let count = preferred.len();
    let set_of = |is_in: &dyn Fn(Rule) -> bool| -> u32 {
        (0..count).filter(|&nth| is_in(preferred[nth])).map(|nth| 1 << nth).sum()
    };
    let rules_of = |set: u32| -> Vec<Rule> {
        let wanted = (0..count).filter(|nth| set >> nth & 1 == 1).map(|nth| preferred[nth]);
        strict.iter().copied().chain(wanted).collect()
    };
    let kept_by = |set: u32, pieces: &[Piece]| {
        let board = laid(puzzle, empty.clone(), &rules_of(set), pieces).revealed();
        let broken = judge(puzzle.config, &board).broken;
        set | set_of(&|rule| broken.iter().all(|(other, _)| *other != rule))
    };

    // A rule that fails alone rules out half the sets, so single rules come before the rest.
    let mut sets: Vec<u32> = (1..1 << count).collect();
    sets.sort_by_key(|set| match set.count_ones() as usize {
        1 => 0,
        size => 1 + count - size,
    });
    let mut found = vec![(kept_by(0, &legal), legal)];
    let mut failed = Vec::<u32>::new();
    let most = |found: &[(u32, Vec<Piece>)]| found.iter().map(|(kept, _)| kept.count_ones()).max();
    for set in sets {
        let is_settled = found.iter().any(|(kept, _)| set & !kept == 0)
            || failed.iter().any(|bad| bad & !set == 0);
        let is_too_small = set.count_ones() > 1 && Some(set.count_ones()) < most(&found);
        if is_settled || is_too_small || failed.len() == MOST_FAILURES {
            continue;
        }
        match decider.decide(&rules_of(set), BRIEFLY) {
            Outcome::Board(pieces) => found.push((kept_by(set, &pieces), pieces)),
            Outcome::Impossible(_, guilty) => {
                failed.push(set & set_of(&|rule| guilty.contains(&rule)))
            }
            Outcome::Undecided => failed.push(set),
        }
    }
    let most = most(&found);
    found.retain(|(kept, _)| Some(kept.count_ones()) == most);
    found.into_iter().map(|(kept, pieces)| (rules_of(kept), pieces)).collect()
}
