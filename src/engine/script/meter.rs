//! Counts the work that hides in one of Rhai's operations, such as copying a long list.
//!
//! Rhai counts an operation as one, whatever it works on, but it does tell us of each variable that
//! it looks up. `sites` notes how each is used, and here its value is weighed.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use rhai::{Dynamic, EvalAltResult, EvalContext, ImmutableString, Position};
use rustc_hash::FxHashMap;

use super::memory::Holdings;

/// The units of work in a step. One is roughly a nanosecond.
const STEP: usize = 200;
/// One use of a variable in this many is weighed and pays for them all, so the rest stay quick.
const SAMPLE: usize = 16;
/// A list or a map with more entries is sampled again where only a part of it is used.
const LONG: usize = 256;

/// The name of a site that stands for no variable. Its value is `this`, if there is one.
pub const PROBE: &str = "this";
/// Nor does this stand for one. Each function names it, with its own name after, as it begins.
pub const ENTRY: &str = "fn ";

/// How a script uses a value at one place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    /// How far within the value the part that is used lies: 2 for `grid[y][x]`.
    pub links: usize,
    /// How many times that part is copied, or as good as.
    pub copies: usize,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Plain,
    /// A function's first, which Rhai copies whole if it is shared or constant.
    Argument,
    /// A closure takes hold of it, and so may keep it in memory.
    Captured,
    /// A text of so many bytes, written out in the script.
    Literal(usize),
}

/// The units of work that a value takes.
#[derive(Clone, Copy, Default)]
pub struct Weight {
    /// To count its values, as Rhai does after most calls.
    pub count: usize,
    pub copy: usize,
}

#[derive(Default)]
pub struct Meter {
    steps: Rc<Cell<i64>>,
    /// Rhai gives us only the name, so each sort of use has a copy of it at an address of its own.
    names: RefCell<BTreeMap<(String, Site), ImmutableString>>,
    sites: RefCell<FxHashMap<usize, Site>>,
    /// How many calls, of functions and of hooks, lie round the hook that is running.
    pub nesting: Cell<usize>,
    holdings: Holdings,
}

impl Meter {
    pub fn new(steps: &Rc<Cell<i64>>) -> Self {
        Self { steps: Rc::clone(steps), ..Self::default() }
    }

    pub fn steps_left(&self) -> i64 {
        self.steps.get()
    }

    pub fn begin_hook(&self) {
        self.holdings.begin_call(self.nesting.get(), None, self.steps.get());
    }

    /// `entry` is the name that it begins with.
    pub fn begin_function(&self, entry: &str, context: &EvalContext) {
        let depth = self.nesting.get() + context.call_level();
        self.holdings.begin_call(depth, Some(entry.as_ptr().addr()), self.steps.get());
    }

    /// The function that a script was last known to be in.
    pub fn innermost_function(&self) -> Option<String> {
        let address = self.holdings.innermost_function()?;
        let names = self.names.borrow();
        let entry = names.values().find(|name| name.as_ptr().addr() == address)?;
        entry.strip_prefix(ENTRY).map(Into::into)
    }

    #[inline]
    pub fn check_holdings(&self, context: &EvalContext) -> Result<(), Box<EvalAltResult>> {
        let depth = self.nesting.get() + context.call_level();
        if self.holdings.is_count_due(depth, self.steps.get()) {
            self.holdings.count(context, self)?;
        }
        Ok(())
    }

    /// The copy of `name` by which `site` will be known.
    pub fn name_for(&self, name: &str, site: Site) -> ImmutableString {
        let mut names = self.names.borrow_mut();
        let own = names.entry((name.to_owned(), site)).or_insert_with(|| name.into());
        self.sites.borrow_mut().insert(own.as_ptr().addr(), site);
        own.clone()
    }

    pub fn charge(&self, work: usize) -> Result<(), Box<EvalAltResult>> {
        let steps = (work / STEP).min(i32::MAX as usize);
        self.steps.update(|left| left - steps as i64);
        if self.steps.get() < 0 {
            return Err(EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into());
        }
        Ok(())
    }

    /// Called for each variable that a script names.
    #[inline]
    pub fn on_use(&self, name: &str, context: &EvalContext) {
        // The count is the same on every machine, and mixed, it does not fall in with any loop.
        let mixed = (self.steps.get() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let dice = ((mixed ^ mixed >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as usize;
        if dice.is_multiple_of(SAMPLE) {
            let work = self.work_of_use(name, context, dice / SAMPLE).unwrap_or(0);
            // If that was too much, the next operation stops the script.
            _ = self.charge(work.saturating_mul(SAMPLE));
        }
    }

    fn work_of_use(&self, name: &str, context: &EvalContext, dice: usize) -> Option<usize> {
        let value = if name == PROBE { context.this_ptr() } else { context.scope().get(name) };
        if name != PROBE && value?.as_int().is_ok() {
            return None;
        }
        let site = *self.sites.borrow().get(&name.as_ptr().addr())?;
        if let Role::Literal(bytes) = site.role {
            return Some(bytes * site.copies);
        }

        let value = value?;
        let links = match site.role {
            Role::Argument if value.is_shared() || value.is_read_only() => 0,
            Role::Captured if value.is_shared() => return None,
            _ => site.links,
        };
        let value = value.read_lock::<Dynamic>()?;
        let rarity = if links > 0 && length(&value) > LONG { SAMPLE } else { 1 };
        let weight = dice.is_multiple_of(rarity).then(|| weigh(&value, links, 0))?;
        Some((weight.count + weight.copy.saturating_mul(site.copies)).saturating_mul(rarity))
    }
}

fn length(value: &Dynamic) -> usize {
    value.as_array_ref().map(|it| it.len()).or(value.as_map_ref().map(|it| it.len())).unwrap_or(0)
}

pub fn weight_of(value: &Dynamic) -> Weight {
    weigh(value, 0, 0)
}

/// What is copied is the heaviest part that lies `links` deep.
fn weigh(value: &Dynamic, links: usize, depth: usize) -> Weight {
    let leaf = |copy| Weight { count: 1, copy };
    if value.is_int() || value.is_bool() || value.is_char() || value.is_unit() {
        return leaf(6);
    }
    if let Ok(text) = value.as_immutable_string_ref() {
        // A letter is found, or changed, by going through them all.
        return leaf(10 + text.len() * if links > 0 { 2 } else { 1 });
    }

    // Comparing or printing a value counts each part again for every list that it lies in.
    let mut whole = Weight { count: 4, copy: 60 + 4 * depth };
    let mut add = |part: &Dynamic, overhead: Weight| {
        let part = weigh(part, links.saturating_sub(1), depth + 1);
        whole.count += part.count + overhead.count;
        whole.copy = match links {
            0 => whole.copy + part.copy + overhead.copy + depth,
            _ => whole.copy.max(part.copy),
        };
    };
    if let Ok(list) = value.as_array_ref() {
        list.iter().for_each(|item| add(item, Weight::default()));
    } else if let Ok(map) = value.as_map_ref() {
        for (key, item) in map.iter() {
            add(item, Weight { count: 2, copy: 30 + key.len() });
        }
    } else {
        // A cell, a thing or a function, which is boxed.
        return leaf(50);
    }
    whole
}
