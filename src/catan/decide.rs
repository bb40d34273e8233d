//! Lets the search and the solver take ever longer turns, until one of them has the answer.

use super::bag::Piece;
use super::proof::{self, Answer, Prover};
use super::puzzle::{Deadline, Demands, Puzzle};
use super::{Rule, search};
use crate::random::{Seed, Stream};

/// The search has this many rounds to itself, which is enough for most boards.
const HEAD_START: u32 = 3;
/// The solver's conflicts in round 0, for a board of one hex. A larger board's each take longer.
const CONFLICTS: i64 = 4000;
/// The rounds spent on a question that can be left open.
pub const BRIEFLY: u32 = 6;
/// Rounds grow no longer after this one.
const LONGEST_ROUND: u32 = 24;

pub enum Outcome {
    Board(Vec<Piece>),
    /// With the reason, if counting gave one, and the rules that are known to conflict.
    Impossible(Option<String>, Vec<Rule>),
    Undecided,
}

pub struct Decider<'a> {
    pub puzzle: &'a Puzzle,
    pub deadline: Deadline,
    pub seed: Seed,
    pub random: Stream,
}

impl Decider<'_> {
    /// Whether all of `rules` can hold.
    pub fn decide(&mut self, rules: &[Rule], rounds: u32) -> Outcome {
        let puzzle = self.puzzle;
        let deadline = self.deadline;
        let demands = Demands::of(rules);
        if let Some(reason) = proof::refute(puzzle, rules) {
            return Outcome::Impossible(Some(reason), rules.to_vec());
        }
        let seed = self.seed;
        let mut provers = Vec::new();
        for round in (0..rounds).take_while(|_| !deadline.has_passed()) {
            let effort = round.min(LONGEST_ROUND);
            if let Some(pieces) = search::find(puzzle, demands, effort, deadline, &mut self.random)
            {
                return Outcome::Board(pieces);
            }
            if round == HEAD_START {
                let prover =
                    |set: Vec<_>| (Prover::new(puzzle, Demands::of(&set), deadline, seed), set);
                let sets = self.suspects(rules).into_iter().chain([rules.to_vec()]);
                provers = sets.map(prover).collect();
            }
            let conflicts = (CONFLICTS << effort) / i64::from(puzzle.hexes()).max(16);
            let mut open = Vec::new();
            for (mut prover, set) in provers {
                match prover.advance(conflicts, &mut self.random) {
                    Answer::Impossible => return Outcome::Impossible(None, set),
                    Answer::Board(pieces) if set == rules => return Outcome::Board(pieces),
                    Answer::Board(_) => {}
                    Answer::Undecided => open.push((prover, set)),
                }
            }
            provers = open;
        }
        Outcome::Undecided
    }

    /// Why `rules` cannot hold, naming none that can soon be shown to play no part.
    pub fn blame(&mut self, mut rules: Vec<Rule>) -> String {
        for rule in rules.clone() {
            let others: Vec<_> = rules.iter().copied().filter(|&other| other != rule).collect();
            if others.len() < rules.len()
                && !others.is_empty()
                && let Outcome::Impossible(_, fewer) = self.decide(&others, BRIEFLY)
            {
                rules = fewer;
            }
        }
        proof::explain(self.puzzle, &rules)
    }

    /// The rules that are hard even alone. One rule is far quicker to refute than it is among others.
    fn suspects(&mut self, rules: &[Rule]) -> Vec<Vec<Rule>> {
        let mut alone: Vec<_> =
            rules.iter().filter(|_| rules.len() > 1).map(|&rule| vec![rule]).collect();
        alone.retain(|set| {
            search::find(self.puzzle, Demands::of(set), 2, self.deadline, &mut self.random)
                .is_none()
        });
        alone
    }
}
