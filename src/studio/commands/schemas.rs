//! `duskcast schemas`.

use std::path::{Path, PathBuf};

use crate::english::{counted, listed};
use crate::files::{Diagnostic, MIB, Text, atomic, printable};
use crate::launch::{Globals, print};
use crate::studio::schemas::{self, MARK, TOOLS};

/// No file of ours, and no editor's settings, come near this.
const LARGEST: u64 = 8 * MIB;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of a game or a mod
    folder: PathBuf,
}

pub fn run(Args { folder }: Args, globals: &Globals) -> anyhow::Result<()> {
    std::fs::read_dir(&folder)
        .map_err(|error| Diagnostic::io("open this folder", &folder, &error))?;

    let mut changed = Vec::new();
    let mut amended = Vec::new();
    for (name, fresh) in schemas::files(globals.programs) {
        let tool = TOOLS.iter().find(|tool| tool.files[0] == name);
        let names = tool.map_or(vec![name.as_str()], |tool| tool.files.to_vec());
        let Some(found) = names.into_iter().find(|name| folder.join(name).exists()) else {
            changed.push((folder.join(name), fresh.into_bytes()));
            continue;
        };
        let old = Text::read(&folder.join(found), LARGEST)?;
        let new = match tool {
            Some(tool) => tool.amended(&old)?,
            None => refreshed(&old, &fresh)?,
        };
        if new != old.as_str() {
            let bytes = old.with(new.clone()).encode().unwrap_or_else(|_| new.into_bytes());
            changed.push((folder.join(found), bytes));
            amended.extend(tool.map(|_| found.to_owned()));
        }
    }

    let files: Vec<_> = changed.iter().map(|(path, bytes)| (path.as_path(), &bytes[..])).collect();
    atomic::write_all(&files)?;
    print(&outcome(&folder, files.len() - amended.len(), &amended))
}

/// What replaces a file of ours. It keeps the line ends that it was checked out with.
fn refreshed(old: &Text, fresh: &str) -> Result<String, Diagnostic> {
    if old.as_str().is_empty() || old.as_str().contains(MARK) {
        return Ok(fresh.replace('\n', old.line_end()));
    }
    let fault = Diagnostic::error("duskcast did not write this file, and so will not replace it");
    Err(fault.in_file(old.path()).with_help("move it away, and run this again"))
}

fn outcome(folder: &Path, written: usize, amended: &[String]) -> String {
    let folder = printable(&folder.to_string_lossy());
    let mut lines = match written {
        0 if amended.is_empty() => format!("The schemas in {folder} are up to date.\n"),
        0 => String::new(),
        _ => format!("Wrote {} to {folder}, for a text editor.\n", counted(written, "file")),
    };
    if !amended.is_empty() {
        lines += &format!("Added the schemas to your {}.\n", listed(amended, "and"));
    }
    lines
}
