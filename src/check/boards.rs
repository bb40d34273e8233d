//! Whether a Catan configuration that reads well has any board.

use std::time::Duration;

use super::Report;
use crate::files::{Diagnostic, Diagnostics, Text};
use crate::mapgen::catan::{self, Config, NoBoard, Strictness};
use crate::random::Seed;

const LONGEST_SEARCH: Duration = Duration::from_secs(2);

pub fn inspect(text: &Text, report: &mut Report) -> Result<(), Diagnostics> {
    let mut config = Config::read(text)?;
    config.rules.retain(|&(_, strictness)| strictness == Strictness::Strict);
    let finding = match catan::deal(&config, Seed::default(), &[], LONGEST_SEARCH) {
        Ok(_) => return Ok(()),
        Err(why @ NoBoard::Impossible(_)) => Diagnostic::warning(why.to_string()),
        Err(NoBoard::OutOfTime) => Diagnostic::note("a short search found no such board")
            .with_help("`duskcast catan --time-limit` searches for longer"),
    };
    report.add(finding.in_file(text.path()));
    Ok(())
}
