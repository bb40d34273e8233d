//! Limits what scripts keep in their variables, by counting them from time to time.
//!
//! Rhai limits each value, but never adds them up, and lets a list grow unmeasured by assignment
//! to its entries.

use std::cell::{Cell, RefCell};

use rhai::{Dynamic, Engine, EvalAltResult, EvalContext, FnPtr};
use rustc_hash::FxHashSet;

use super::bridge::refuse;
use super::meter::{Meter, weight_of};
use crate::files::Diagnostic;

/// In numbers, or other values of the same weight.
const MOST_HELD: usize = 5_000_000;
/// So many steps can copy about 8 MB.
const STEPS_BETWEEN_COUNTS: i64 = 15_000;

/// The calls of hooks and functions that are under way, by their depth.
#[derive(Default)]
pub struct Holdings {
    calls: RefCell<Vec<Holding>>,
    /// The steps that were left at the last count of any call.
    counted_at: Cell<i64>,
}

/// What one call's variables weighed at its last count.
#[derive(Clone, Copy, Default)]
struct Holding {
    /// The `Meter`'s mark for its function, unless it is a hook.
    function: Option<usize>,
    own: usize,
    /// What closures have captured, which other calls may hold too.
    shared: usize,
    /// The steps that were left then, or when it began.
    counted_at: i64,
}

impl Holdings {
    pub fn begin_call(&self, depth: usize, function: Option<usize>, steps_left: i64) {
        let mut calls = self.calls.borrow_mut();
        calls.truncate(depth);
        calls.resize(depth + 1, Holding { function, counted_at: steps_left, ..Holding::default() });
        if depth == 0 {
            self.counted_at.set(steps_left);
        }
    }

    pub fn innermost_function(&self) -> Option<usize> {
        self.calls.borrow().last()?.function
    }

    /// Called as the call at `depth` goes on, which shows that any within it have ended.
    #[inline]
    pub fn is_count_due(&self, depth: usize, steps_left: i64) -> bool {
        let mut calls = self.calls.borrow_mut();
        calls.truncate(depth + 1);
        // Each long call is counted, and so are some of many short ones.
        let earlier = calls.get(depth).map(|call| call.counted_at.max(self.counted_at.get()));
        earlier.is_some_and(|earlier| earlier - steps_left > STEPS_BETWEEN_COUNTS)
    }

    /// Counts the variables of the innermost call, which `context` is in.
    #[cold]
    pub fn count(&self, context: &EvalContext, meter: &Meter) -> Result<(), Box<EvalAltResult>> {
        let mut scales = Scales { engine: context.engine(), meter, captured: Vec::new() };
        let mut holding = Holding { function: self.innermost_function(), ..Holding::default() };
        for (.., value) in context.scope().iter_raw() {
            if value.is_shared() {
                scales.captured.push(value.clone());
            } else {
                holding.own += scales.weigh(value)?;
            }
        }
        if let Some(this) = context.this_ptr().and_then(Dynamic::read_lock::<Dynamic>) {
            holding.shared += scales.weigh(&this)?;
        }
        holding.shared += scales.weigh_captured()?;
        holding.counted_at = meter.steps_left();
        self.counted_at.set(holding.counted_at);

        let mut calls = self.calls.borrow_mut();
        calls.pop();
        calls.push(holding);
        let own: usize = calls.iter().map(|call| call.own).sum();
        let shared = calls.iter().map(|call| call.shared).max().unwrap_or(0);
        if own + shared > MOST_HELD * weight_of(&Dynamic::ZERO).copy {
            let message = format!("variables take more memory than {MOST_HELD} numbers would");
            let help = "each variable and argument has its own copy of a list or a map";
            return Err(refuse(Diagnostic::error(message).with_help(help)));
        }
        Ok(())
    }
}

struct Scales<'a> {
    engine: &'a Engine,
    meter: &'a Meter,
    /// The variables of closures that have been met, and are yet to be weighed.
    captured: Vec<Dynamic>,
}

impl Scales<'_> {
    fn weigh(&mut self, value: &Dynamic) -> Result<usize, Box<EvalAltResult>> {
        self.engine.ensure_data_size_within_limits(value)?;
        let weight = weight_of(value);
        self.meter.charge(weight.count)?;
        self.find_closures(value);
        Ok(weight.copy)
    }

    fn find_closures(&mut self, value: &Dynamic) {
        if let Ok(list) = value.as_array_ref() {
            list.iter().for_each(|item| self.find_closures(item));
        } else if let Ok(map) = value.as_map_ref() {
            map.values().for_each(|item| self.find_closures(item));
        } else if let Some(closure) = value.read_lock::<FnPtr>() {
            self.captured.extend(closure.iter_curry().filter(|it| it.is_shared()).cloned());
        }
    }

    fn weigh_captured(&mut self) -> Result<usize, Box<EvalAltResult>> {
        let mut weighed = FxHashSet::default();
        let mut weight = 0;
        while let Some(variable) = self.captured.pop() {
            // One that is locked is being changed by a call further out.
            let Some(value) = variable.read_lock::<Dynamic>() else { continue };
            if weighed.insert(std::ptr::from_ref::<Dynamic>(&value)) {
                weight += self.weigh(&value)?;
            }
        }
        Ok(weight)
    }
}
