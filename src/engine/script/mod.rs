//! Runs a game's Rhai, fenced in, and checks it without running it.

#![expect(
    clippy::unit_arg,
    reason = "a script is given what a call gives, even if that is nothing"
)]

mod bridge;
mod builtins;
mod check;
mod faults;
mod functions;
mod keys;
mod memory;
mod mentions;
mod meter;
mod pattern;
mod sites;
#[cfg(test)]
mod tests;
mod things;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use corosensei::stack::DefaultStack;
use rhai::{AST, Dynamic, Engine, Scope};

use super::design::{Design, Hook};
use super::value::Value;
use super::world::{Call, Halt, Interpreter, NativeFunction, Outcome, World};
use crate::files::{Diagnostic, Diagnostics};
#[cfg(test)]
pub use bridge::GLOBALS;
use functions::Function;
pub use functions::{Signature, signatures};
use keys::KeyCheck;
pub use mentions::{Mention, Mentions, Usage};
use meter::Meter;
pub use pattern::Pattern;

/// The most items in a list or a map, those of lists within it included; and bytes in a text.
const LONGEST_LIST: usize = 40_000;
const LONGEST_TEXT: usize = 400_000;
/// Rhai looks through all the variables for each one that it reads.
const LONGEST_SCRIPT: usize = 250_000;
const MOST_VARIABLES: usize = 1000;
const DEEPEST_CALL: usize = 100;
const DEEPEST_EXPRESSION: usize = 128;
/// Room for the deepest nesting that the limits allow, whatever thread the game is on.
const STACK_BYTES: usize = 512 << 20;

thread_local! {
    static STACK: RefCell<Option<DefaultStack>> = const { RefCell::new(None) };
}

struct Scripts {
    engine: Engine,
    functions: Vec<Function>,
    meter: Rc<Meter>,
    key_check: KeyCheck,
    /// The functions of `scripts/`, and the file of each.
    library: AST,
    owners: BTreeMap<String, Hook>,
    spare_scopes: RefCell<Vec<Scope<'static>>>,
}

struct Compiled {
    /// As it was written, for the checks.
    own: AST,
    /// Metered, to be run.
    with_library: AST,
}

/// Compiles all of a game's scripts. `steps` is what they count their work against.
pub fn compile(
    design: &Design,
    natives: &[NativeFunction],
    steps: &Rc<Cell<i64>>,
    is_thorough: bool,
) -> Result<Interpreter, Diagnostics> {
    let functions = functions::all(natives);
    let mut engine = fenced_engine(Rc::clone(steps));
    let meter = Rc::new(Meter::new(steps));
    builtins::replace_all(&mut engine, &meter);
    bridge::connect(&mut engine, &functions, design, &meter);
    let mut scripts = Scripts::new(engine, functions, meter);
    let mut faults = Vec::new();
    let mut files = Vec::new();
    for file in &design.library {
        match scripts.add_to_library(file) {
            Ok(ast) => files.push((file, ast)),
            Err(fault) => faults.push(fault),
        }
    }
    // With a file of functions broken, every call to one of them would be blamed.
    let checker = (is_thorough && faults.is_empty()).then(|| check::Checker::new(&scripts, design));
    for hook in &design.scripts {
        match scripts.compiled(hook) {
            Ok(compiled) => {
                faults.extend(checker.iter().flat_map(|it| it.faults(hook, &compiled.own)))
            }
            Err(fault) => faults.push(fault),
        }
    }
    faults.extend(
        checker.iter().flat_map(|it| files.iter().flat_map(|(file, ast)| it.faults(file, ast))),
    );
    if !faults.is_empty() {
        return Err(super::design::each_once(faults.into_iter().collect()));
    }
    Ok(Box::new(move |world, hook, call| on_big_stack(&mut || scripts.run(world, hook, call))))
}

fn fenced_engine(steps: Rc<Cell<i64>>) -> Engine {
    let mut engine = Engine::new();
    engine
        .set_max_array_size(LONGEST_LIST)
        .set_max_map_size(LONGEST_LIST)
        .set_max_string_size(LONGEST_TEXT)
        .set_max_variables(MOST_VARIABLES)
        .set_max_call_levels(DEEPEST_CALL)
        .set_max_expr_depths(DEEPEST_EXPRESSION, DEEPEST_EXPRESSION)
        .disable_symbol("eval")
        // What is curried escapes the limits on size.
        .disable_symbol("curry")
        .on_print(|_| ())
        .on_debug(|_, _, _| ())
        .on_progress(move |_| {
            steps.update(|left| left - 1);
            (steps.get() < 0).then_some(Dynamic::UNIT)
        });
    engine
}

fn on_big_stack(run: &mut dyn FnMut() -> Outcome<Value>) -> Outcome<Value> {
    STACK.with(|stack| {
        // A hook that another has set off is on that stack already.
        let Ok(mut stack) = stack.try_borrow_mut() else { return run() };
        let stack = match &mut *stack {
            Some(stack) => stack,
            none => {
                let fault =
                    |error| Diagnostic::error(format!("there is no memory for scripts: {error}"));
                none.insert(DefaultStack::new(STACK_BYTES).map_err(fault)?)
            }
        };
        corosensei::on_stack(stack, run)
    })
}

impl Scripts {
    fn new(engine: Engine, functions: Vec<Function>, meter: Rc<Meter>) -> Self {
        Self {
            key_check: KeyCheck::new(&engine),
            engine,
            functions,
            meter,
            library: AST::empty(),
            owners: BTreeMap::new(),
            spare_scopes: RefCell::default(),
        }
    }

    /// The script as it was written, and metered.
    fn parse(&self, script: &Hook) -> Result<(AST, AST), Diagnostic> {
        if script.source.len() > LONGEST_SCRIPT {
            let fault =
                Diagnostic::error(format!("a script can have up to {LONGEST_SCRIPT} bytes"));
            return Err(script.blame((1, 1), fault.with_help("split it among files in scripts/")));
        }
        let mut parsed = Err(Diagnostic::error("this script cannot be read"));
        on_big_stack(&mut || {
            let ast = self.engine.compile(&script.source);
            parsed = ast.map_err(|error| faults::of_parsing(script, &error)).and_then(|ast| {
                let metered = sites::metered(&ast, &self.meter, &self.key_check)
                    .map_err(|at| faults::at(script, at, keys::too_long()))?;
                Ok((ast, metered))
            });
            Ok(Value::Nothing)
        })?;
        parsed
    }

    fn add_to_library(&mut self, file: &Hook) -> Result<AST, Diagnostic> {
        let (ast, metered) = self.parse(file)?;
        if let Some(statement) = ast.statements().first() {
            let fault = Diagnostic::error("a file in scripts/ holds only functions")
                .with_help("a constant can be a function, or go in rules/");
            return Err(faults::at(file, statement.position(), fault));
        }
        // A mod's function replaces the game's, but two in one folder are a slip.
        let is_twin = |it: &rhai::ScriptFnMetadata<'_>| {
            let is_alike = |old: rhai::ScriptFnMetadata<'_>| {
                old.name == it.name && old.params.len() == it.params.len()
            };
            self.owners
                .get(it.name)
                .is_some_and(|other| other.path().parent() == file.path().parent())
                && self.library.iter_functions().any(is_alike)
                && !it.name.contains('$')
        };
        if let Some(twin) = ast.iter_functions().find(is_twin) {
            let other = self.owners[twin.name].path().display();
            let line =
                file.source.lines().position(|line| line.contains(&format!("fn {}", twin.name)));
            let fault = Diagnostic::error(format!("`{}` is in {other} too", twin.name));
            return Err(file.blame((line.unwrap_or(0) + 1, 1), fault));
        }
        self.owners.extend(ast.iter_functions().map(|it| (it.name.to_owned(), Rc::clone(file))));
        self.library.combine(metered);
        Ok(ast)
    }

    fn compiled<'h>(&self, hook: &'h Hook) -> Result<&'h Compiled, Diagnostic> {
        if hook.compiled.get().is_none() {
            let (own, metered) = self.parse(hook)?;
            let with_library = self.library.merge(&metered);
            _ = hook.compiled.set(Box::new(Compiled { own, with_library }));
        }
        let compiled = hook.compiled.get().and_then(|compiled| compiled.downcast_ref());
        compiled.ok_or_else(|| Diagnostic::error("this script is another interpreter's"))
    }

    fn run(&self, world: &mut World, hook: &Hook, call: &Call) -> Outcome<Value> {
        let compiled = self.compiled(hook)?;
        let mut scope = self.spare_scopes.borrow_mut().pop().unwrap_or_default();
        let thing = |id: Option<_>| id.map_or(Dynamic::UNIT, Dynamic::from);
        let given = [
            ("me", thing(call.me)),
            ("who", thing(call.who)),
            ("target", bridge::to_script(&call.detail)),
        ];
        let count = given.len();
        for (name, value) in given {
            match scope.get_mut(name) {
                Some(old) => *old = value,
                None => _ = scope.push_dynamic(name, value),
            }
        }
        self.meter.begin_hook();
        let evaluate = || self.engine.eval_ast_with_scope(&mut scope, &compiled.with_library);
        let answer = bridge::WORLD.set(world, evaluate);
        scope.rewind(count);
        self.spare_scopes.borrow_mut().push(scope);
        match (answer, world.halt.take()) {
            (Ok(value), None) => {
                // `dedup` passes over the error that stops a script, and so may a `try`.
                world.charge(0).map_err(|overrun| hook.blame((1, 1), overrun))?;
                Ok(bridge::answer(&value, world))
            }
            (Ok(_), Some(Halt::Fault(caught))) if caught.file().is_none() => {
                Err(hook.blame((1, 1), caught).into())
            }
            (Ok(_), Some(caught)) => Err(caught),
            (Err(error), _) => Err(faults::of_running(self, hook, &compiled.own, *error)),
        }
    }
}
