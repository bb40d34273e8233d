//! What the commands that write files share.

use std::path::PathBuf;

use super::{Globals, Usage, note};
use crate::files::{Destination, Diagnostic, Written};

/// For a command that writes several formats.
#[derive(clap::Args)]
pub struct To {
    /// The output's format, where its name does not tell, as with `-` for standard output
    #[arg(long, value_name = "EXTENSION", requires = "output")]
    to: Option<String>,
}

impl To {
    pub fn destination(&self, path: impl Into<PathBuf>, globals: &Globals) -> Destination {
        globals.destination(path).in_format(self.to.clone())
    }
}

/// The format to write. A wrong one is a usage error, best found before any long work.
pub fn format<F: Copy>(to: &Destination, choices: &[(&str, F)]) -> Result<F, Usage> {
    to.format(choices).map_err(Usage)
}

/// Refuses to mix a file with what `printer` asks to have printed.
pub fn leave_standard_output(to: &Destination, printer: &str) -> Result<(), Usage> {
    if to.is_standard_output() {
        let message = format!("the output and {printer} cannot both go to standard output");
        return Err(Usage(Diagnostic::error(message)));
    }
    Ok(())
}

/// Says which files were made, and `what` is in them.
pub fn note_written(written: &Written, what: &str) {
    note(&format!("wrote {}: {what}", written.names()));
    if written.lacks_companion {
        note("note: its TOML file is left out, since only a plain file can have one beside it");
    }
}
