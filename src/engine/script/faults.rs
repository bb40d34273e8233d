//! Turns Rhai's errors into ours, at the author's own file and line.

use rhai::{AST, EvalAltResult, ParseError, ParseErrorType, Position};

use super::{DEEPEST_CALL, LONGEST_LIST, LONGEST_TEXT, MOST_VARIABLES, Scripts};
use crate::engine::design::Hook;
use crate::engine::world::{Code, Halt};
use crate::files::{Diagnostic, suggestion};

pub fn at(script: &Hook, position: Position, fault: Diagnostic) -> Diagnostic {
    script.blame((position.line().unwrap_or(1), position.position().unwrap_or(1)), fault)
}

pub fn of_parsing(script: &Hook, error: &ParseError) -> Diagnostic {
    let mut fault = Diagnostic::error(lower_first(&error.err_type().to_string()));
    if matches!(error.err_type(), ParseErrorType::AssignmentToInvalidLHS(_)) {
        fault = fault.with_help("name it first, as in `let t = things(\"rat\")[0]; t.health = 3`");
    }
    at(script, error.position(), fault)
}

/// `own` is the hook alone, without the library.
pub fn of_running(scripts: &Scripts, hook: &Hook, own: &AST, mut error: EvalAltResult) -> Halt {
    let mut place = (hook, error.position());
    // Rhai places these at the outermost call, and says nothing of those within it.
    let mut is_unplaced = error.is_system_exception();
    while let EvalAltResult::ErrorInFunctionCall(name, _, inner, _) = error {
        let is_own = own.iter_functions().any(|function| function.name == name);
        let owner = if is_own { Some(hook) } else { scripts.owners.get(&name) };
        // A function of Rhai's, such as `filter`, passes on the error of the closure within.
        if let Some(owner) = owner.filter(|_| !inner.position().is_none()) {
            place = (owner, inner.position());
        }
        is_unplaced = inner.position().is_none();
        error = *inner;
    }
    match cause(scripts, error) {
        Halt::Fault(fault) if fault.file().is_none() => {
            let placed = is_unplaced.then(|| with_function(scripts, &fault)).flatten();
            at(place.0, place.1, placed.unwrap_or(fault)).into()
        }
        halt => halt,
    }
}

/// Adds the function of `scripts/` that was running, if one was.
fn with_function(scripts: &Scripts, fault: &Diagnostic) -> Option<Diagnostic> {
    let name = scripts.meter.innermost_function().filter(|name| !name.contains('$'))?;
    let file = scripts.owners.get(&name)?.path().display();
    let placed = Diagnostic::error(format!("{}, in `{name}` of {file}", fault.message()));
    Some(fault.help().into_iter().fold(placed, Diagnostic::with_help))
}

fn cause(scripts: &Scripts, mut error: EvalAltResult) -> Halt {
    let message = match &error {
        EvalAltResult::ErrorRuntime(thrown, _) => match thrown.read_lock::<Halt>() {
            Some(halt) => return halt.clone(),
            None => format!("the script threw `{:.200}`", thrown.to_string()),
        },
        EvalAltResult::ErrorTerminated(..) => return Code::overrun().into(),
        EvalAltResult::ErrorStackOverflow(_) => {
            format!("functions have called each other over {DEEPEST_CALL} deep")
        }
        EvalAltResult::ErrorTooManyVariables(_) => {
            format!("a function or a hook can have up to {MOST_VARIABLES} variables")
        }
        EvalAltResult::ErrorDataTooLarge(..) => {
            format!(
                "a list holds up to {LONGEST_LIST} values, and a text up to {LONGEST_TEXT} bytes"
            )
        }
        EvalAltResult::ErrorFunctionNotFound(call, _) => return no_function(scripts, call).into(),
        _ => lower_first(&error.clear_position().to_string()),
    };
    Diagnostic::error(message).into()
}

/// `call` is as Rhai writes it: `hurt (thing, i64)`.
fn no_function(scripts: &Scripts, call: &str) -> Diagnostic {
    let name = call.split(' ').next().unwrap_or_default();
    let ours = scripts.functions.iter().filter(|function| function.name == name);
    let forms: Vec<_> = ours.map(|function| function.signature()).collect();
    let call = call.replace("&str | ImmutableString | String", "text").replace("i64", "number");
    let fault = Diagnostic::error(format!("there is no function `{call}`"));
    if !forms.is_empty() {
        return fault.with_help(format!("there is {}", forms.join(", and ")));
    }
    with_nearest_function(scripts, name, fault)
}

/// There are too many functions to list them all.
pub fn with_nearest_function(scripts: &Scripts, name: &str, fault: Diagnostic) -> Diagnostic {
    let ours = scripts.functions.iter().map(|function| function.name.as_str());
    let known = ours.chain(scripts.owners.keys().map(String::as_str));
    let help = suggestion(name, known.filter(|known| !known.contains('$') && *known != name));
    if help.starts_with("did you mean") { fault.with_help(help) } else { fault }
}

fn lower_first(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
