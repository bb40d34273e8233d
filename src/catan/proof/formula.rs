//! Clauses and counters on top of the SAT solver.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use rand::RngExt;

use crate::catan::puzzle::Deadline;
use crate::random::Stream;

/// Past this many clauses the solver would be too large and too slow to help.
const MOST_CLAUSES: usize = 1_500_000;

pub struct Formula {
    solver: Solver<Budget>,
    random: Stream,
    clauses: usize,
    buffer: Vec<Lit>,
    is_abandoned: bool,
    pub truth: Lit,
}

/// A number in unary: its nth literal, from 0, says that it is over n.
#[derive(Clone, Default)]
pub struct Count(pub Vec<Lit>);

struct Budget {
    conflicts: i64,
    deadline: Deadline,
}

impl Callbacks for Budget {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.conflicts -= i64::from(matches!(kind, ClauseKind::Learnt));
    }

    fn stop(&self) -> bool {
        self.conflicts <= 0 || self.deadline.has_passed()
    }
}

impl Formula {
    pub fn new(deadline: Deadline, mut random: Stream) -> Self {
        let random_seed = f64::from(random.random_range(1..1_000_000_000));
        let options = SolverOpts { random_seed, rnd_init_act: true, ..SolverOpts::default() };
        let mut solver = Solver::new(options, Budget { conflicts: 0, deadline });
        let truth = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![truth]);
        Self { solver, random, clauses: 0, buffer: Vec::new(), is_abandoned: false, truth }
    }

    /// Its sign is random, so that the solver's first guesses are too.
    pub fn variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), self.random.random())
    }

    /// Demands that one of `literals` holds.
    pub fn require(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clauses += 1;
        let is_late = self.clauses.is_multiple_of(4096) && self.solver.cb().deadline.has_passed();
        self.is_abandoned |= is_late || self.clauses > MOST_CLAUSES;
        if !self.is_abandoned {
            self.buffer.clear();
            self.buffer.extend(literals);
            self.solver.add_clause_reuse(&mut self.buffer);
        }
    }

    /// A literal that holds just when one of `literals` does.
    pub fn any(&mut self, literals: &[Lit]) -> Lit {
        match *literals {
            [] => !self.truth,
            [only] => only,
            _ => {
                let any = self.variable();
                literals.iter().for_each(|&literal| self.require([!literal, any]));
                self.require(literals.iter().copied().chain([!any]));
                any
            }
        }
    }

    pub fn at_most_one(&mut self, literals: &[Lit]) {
        for (index, &first) in literals.iter().enumerate() {
            literals[..index].iter().for_each(|&second| self.require([!first, !second]));
        }
    }

    /// Demands that from `least` to `most` of `literals` hold.
    pub fn between(&mut self, literals: &[Lit], least: i32, most: i32) {
        let all = literals.len() as i32;
        if least + most.min(all) > all && most < all || least > all / 2 && most >= all {
            // It is cheaper to count the few that fail.
            let negated: Vec<_> = literals.iter().map(|&literal| !literal).collect();
            self.bound(&negated, all - most, all - least);
        } else {
            self.bound(literals, least, most);
        }
    }

    fn bound(&mut self, literals: &[Lit], least: i32, most: i32) {
        let cap = if most < literals.len() as i32 { least.max(most + 1) } else { least };
        let ones: Vec<_> = literals.iter().map(|&literal| Count(vec![literal])).collect();
        let count = self.sum(&ones, cap.max(0) as usize);
        self.require([self.at_least(&count, least)]);
        self.require([!self.at_least(&count, most + 1)]);
    }

    pub fn at_least(&self, count: &Count, number: i32) -> Lit {
        let Ok(index) = usize::try_from(number - 1) else { return self.truth };
        count.0.get(index).copied().unwrap_or(!self.truth)
    }

    /// The sum of `parts`, counted no higher than `cap`: a totalizer.
    pub fn sum(&mut self, parts: &[Count], cap: usize) -> Count {
        if parts.len() <= 1 || cap == 0 || self.is_abandoned {
            return Count(parts.iter().flat_map(|part| part.0.iter().copied()).take(cap).collect());
        }
        let (left, right) = parts.split_at(parts.len() / 2);
        let (left, right) = (self.sum(left, cap), self.sum(right, cap));
        let length = cap.min(left.0.len() + right.0.len());
        let sum = Count((0..length).map(|_| self.variable()).collect());
        for a in 0..=left.0.len() as i32 {
            for b in 0..=(right.0.len() as i32).min(length as i32 - a) {
                let at = |more| {
                    [(&left, a), (&right, b), (&sum, a + b)]
                        .map(|(count, number)| self.at_least(count, number + more))
                };
                let reached = at(0);
                let passed = at(1);
                self.require([!reached[0], !reached[1], reached[2]]);
                self.require([passed[0], passed[1], !passed[2]]);
            }
        }
        sum
    }

    /// Allows the solver this many more conflicts.
    pub fn allow(&mut self, conflicts: i64) {
        self.solver.cb_mut().conflicts = conflicts;
    }

    /// Whether all the clauses can hold, if that is decided within the allowance.
    pub fn solve(&mut self) -> Option<bool> {
        // A call that meets no conflict is still work.
        self.solver.cb_mut().conflicts -= 10;
        if self.is_abandoned || self.solver.cb().stop() {
            return None;
        }
        let answer = self.solver.solve_limited(&[]);
        (answer != lbool::UNDEF).then(|| answer == lbool::TRUE)
    }

    pub fn holds(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }
}
