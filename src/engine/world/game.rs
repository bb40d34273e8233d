//! A loaded game: what its author wrote, and the code that runs it.

use std::cell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::{Outcome, STEPS, World};
use crate::content::Map;
use crate::engine::design::{Design, Hook};
use crate::engine::value::{ThingId, Value};
use crate::files::Diagnostic;
use crate::random::Seed;

pub type NativeMind = Arc<dyn Fn(&mut World, ThingId) -> Outcome + Send + Sync>;
pub type NativeGenerator = Arc<dyn Fn(i32, Seed) -> Map + Send + Sync>;
pub type Interpreter = Box<dyn Fn(&mut World, &Hook, &Call) -> Outcome<Value>>;

/// A function that a Rust program gives to scripts.
#[derive(Clone)]
pub struct NativeFunction {
    pub name: String,
    pub arguments: usize,
    pub call: Arc<NativeBody>,
}

type NativeBody = dyn Fn(&mut World, &[Value]) -> Outcome<Value> + Send + Sync;

/// A game's files, read and compiled by a `Loader`. Clones share them.
#[derive(Clone)]
pub struct Game {
    pub(crate) design: Rc<Design>,
    pub(crate) code: Rc<Code>,
}

pub struct Code {
    pub interpreter: Interpreter,
    /// The steps that are left for the action in hand.
    pub steps: Rc<cell::Cell<i64>>,
    pub minds: BTreeMap<String, NativeMind>,
    pub generators: BTreeMap<String, NativeGenerator>,
}

/// What a hook knows as `me`, `who` and `target`.
#[derive(Default)]
pub struct Call {
    pub me: Option<ThingId>,
    pub who: Option<ThingId>,
    pub detail: Value,
}

impl Game {
    /// Its `title`.
    pub fn title(&self) -> &str {
        &self.design.title
    }
}

impl Code {
    pub fn overrun() -> Diagnostic {
        Diagnostic::error(format!("this action has taken over {STEPS} steps"))
            .with_help("look for a loop that never ends")
    }
}

impl Call {
    pub fn of(me: Option<ThingId>) -> Self {
        Self { me, who: Some(World::PLAYER), detail: Value::Nothing }
    }
}
