//! Standard output and standard error.

use std::io::{self, Write};

use crate::term::ascii;

/// Writes a result. Unlike `print!`, it does not panic at a closed pipe.
pub fn print(text: &str) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(ascii::fitted(text, &out).as_bytes())?;
    Ok(out.flush()?)
}

/// Writes a line to standard error, if there is still anyone there.
pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{}", ascii::fitted(text, &io::stderr()));
}
