//! What a turn came to. It stays in the folder until the game master has been told.
//!
//! So a command that finds one knows that the last was cut short, even after its last file.

use std::fs;

use serde::{Deserialize, Serialize};

use super::{Folder, OrderFiles, Transaction};
use crate::files::Diagnostic;
use crate::files::save::Format;

const FILE: &str = ".duskcast-untold";
const FORMAT: Format = Format { name: "atlantis-summary", version: 1 };

/// The commands that run a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    Run,
    Turn,
    Rerun,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Summary {
    pub command: Command,
    pub turn: u32,
    pub lines: Vec<String>,
}

impl Summary {
    pub(super) fn stage(&self, transaction: &Transaction) -> Result<(), Diagnostic> {
        transaction.write(FILE, &FORMAT.to_bytes(self)?)
    }
}

impl Folder {
    /// The summary of the last turn, unless the game master has had it.
    pub fn untold(&self) -> Result<Option<Summary>, Diagnostic> {
        let mut summary: Option<Summary> = FORMAT.read(&self.path.join(FILE))?;
        if let Some(summary) = summary.as_mut().filter(|it| it.command == Command::Turn) {
            let turn = summary.turn;
            for late in OrderFiles::read(&self.path).received {
                summary.lines.push(format!(
                    "{} came too late, and is left where it is. To use it in this turn, move it into {turn}/ and use `rerun`.",
                    late.name
                ));
            }
        }
        Ok(summary)
    }

    /// Lets the next turn be run.
    pub fn mark_told(&self) -> Result<(), Diagnostic> {
        let file = self.path.join(FILE);
        let removed = if file.exists() { fs::remove_file(&file) } else { Ok(()) };
        removed.map_err(|error| Diagnostic::io("remove this file", &file, &error))
    }

    /// Records a turn that was put in place from a journal with no summary in it.
    pub(super) fn mark_untold(&self) -> Result<(), Diagnostic> {
        let file = self.path.join(FILE);
        if file.exists() {
            return Ok(());
        }
        let turn = super::latest(&self.path)?.turn;
        FORMAT.write(&file, &Summary { command: Command::Turn, turn, lines: Vec::new() })
    }
}
