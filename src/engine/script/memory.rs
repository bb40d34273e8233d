//! Limits what scripts keep in memory, where Rhai's own limits do not reach.
//!
//! Rhai leaves a map's keys out of its size, lets a list grow unmeasured by assignment to its
//! entries, and never adds up the variables.

use std::cell::{Cell, RefCell};

use rhai::{Dynamic, EvalAltResult, EvalContext};

use super::bridge::refuse;
use super::meter::{Meter, weight_of};
use crate::files::Diagnostic;

/// In bytes.
pub const LONGEST_KEY: usize = 256;
/// The function that the index of an assignment is passed through, since it may make a key.
pub const CHECK_KEY: &str = "check_key";
/// In numbers, or other values of the same weight.
const MOST_HELD: usize = 5_000_000;
/// So many steps can copy about 8 MB.
const STEPS_BETWEEN_COUNTS: i64 = 15_000;

/// What the variables of each call that is under way weighed when they were last counted.
#[derive(Default)]
pub struct Holdings {
    by_depth: RefCell<Vec<usize>>,
    /// The next count is due when fewer steps than this are left.
    due: Cell<i64>,
}

impl Holdings {
    /// Called when a script starts that no other has set off.
    pub fn reset(&self, steps_left: i64) {
        self.by_depth.borrow_mut().clear();
        self.due.set(steps_left - STEPS_BETWEEN_COUNTS);
    }

    #[inline]
    pub fn is_count_due(&self, steps_left: i64) -> bool {
        steps_left < self.due.get()
    }

    /// Counts the variables of the call that `context` is in, which lies `depth` deep.
    pub fn count(
        &self,
        context: &EvalContext,
        depth: usize,
        meter: &Meter,
    ) -> Result<(), Box<EvalAltResult>> {
        let variables = context.scope().iter_raw().map(|(.., value)| value);
        let mut held = 0;
        // One that is locked is being changed by a call further out.
        for value in variables.chain(context.this_ptr()).filter_map(Dynamic::read_lock::<Dynamic>) {
            context.engine().ensure_data_size_within_limits(&value)?;
            let weight = weight_of(&value);
            meter.charge(weight.count)?;
            held += weight.copy;
        }
        self.due.set(meter.steps_left() - STEPS_BETWEEN_COUNTS);

        let mut by_depth = self.by_depth.borrow_mut();
        by_depth.resize(depth, 0);
        by_depth.push(held);
        if by_depth.iter().sum::<usize>() > MOST_HELD * weight_of(&Dynamic::ZERO).copy {
            let message = format!("variables can hold up to {MOST_HELD} numbers' worth in all");
            return Err(refuse(Diagnostic::error(message)));
        }
        Ok(())
    }
}

pub fn long_key() -> Diagnostic {
    Diagnostic::error(format!("a key of a map can have up to {LONGEST_KEY} bytes"))
}
