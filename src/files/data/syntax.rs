//! Syntax errors that a word processor causes.

use crate::files::Diagnostic;

/// `rest` starts on the line at fault. Text pasted from a page can be wrong where no one can see it.
pub fn syntax_fault(message: &str, rest: &str) -> Diagnostic {
    let fault = Diagnostic::error(message);
    let line = rest.lines().next().unwrap_or_default();
    if line.contains('\u{a0}') {
        fault.with_help("this line has a no-break space; type a plain one in its place")
    } else if line.contains(['“', '”', '‘', '’']) {
        fault.with_help("this line has curly quotes; type straight ones in their place")
    } else {
        fault
    }
}
