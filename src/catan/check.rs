//! Whether a Catan configuration that reads well has any board.

use std::path::Path;
use std::time::Duration;

use super::{Config, NoBoard, Strictness, deal};
use crate::content::Content;
use crate::files::{Diagnostic, Diagnostics, MIB, Text};
use crate::launch::findings;
use crate::random::Seed;

const LONGEST_SEARCH: Duration = Duration::from_secs(2);

pub fn file(path: &Path, _: &Content) -> Option<Diagnostics> {
    Config::is_meant_by(path).then(|| findings(inspect(path)))
}

fn inspect(path: &Path) -> Result<(), Diagnostics> {
    let mut config = Config::read(&Text::read(path, MIB)?)?;
    config.rules.retain(|&(_, strictness)| strictness == Strictness::Strict);
    let finding = match deal(&config, Seed::default(), &[], LONGEST_SEARCH) {
        Ok(_) => return Ok(()),
        Err(why @ NoBoard::Impossible(_)) => Diagnostic::warning(why.to_string()),
        Err(NoBoard::OutOfTime) => Diagnostic::note("a short search found no such board")
            .with_help("`duskcast catan --time-limit` searches for longer"),
    };
    Err(finding.in_file(path).into())
}
