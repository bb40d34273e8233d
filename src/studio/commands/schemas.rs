//! `duskcast schemas`.

use std::path::{Path, PathBuf};

use crate::english::{counted, listed};
use crate::files::{Diagnostic, Diagnostics, MIB, Text, atomic, printable};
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
    let read = |name: &str| {
        let path = folder.join(name);
        path.exists().then(|| Text::read(&path, LARGEST)).transpose()
    };

    let mut changed = Vec::new();
    for (name, new) in schemas::generated(globals.programs) {
        let old = read(&name)?;
        refuse_if_foreign(old.as_ref())?;
        if old.is_none_or(|old| old.with_plain_ends() != new) {
            changed.push((folder.join(name), new.into_bytes()));
        }
    }
    let mut amended = Vec::new();
    for tool in &TOOLS {
        let own = tool.files.iter().find_map(|name| Some((*name, read(name).transpose()?)));
        let Some((name, old)) = own else {
            changed.push((folder.join(tool.files[0]), tool.fresh_settings().into_bytes()));
            continue;
        };
        let old = old?;
        let new = tool.amended(&old)?;
        if new != old.as_str() {
            let bytes = old.with(new.clone()).encode().unwrap_or_else(|_| new.into_bytes());
            changed.push((folder.join(name), bytes));
            amended.push(name);
        }
    }

    let files: Vec<_> = changed.iter().map(|(path, bytes)| (path.as_path(), &bytes[..])).collect();
    atomic::write_all(&files)?;
    print(&outcome(&folder, files.len() - amended.len(), &amended))
}

fn refuse_if_foreign(old: Option<&Text>) -> Result<(), Diagnostics> {
    let is_foreign = |old: &&Text| !old.as_str().is_empty() && !old.as_str().contains(MARK);
    let Some(old) = old.filter(is_foreign) else { return Ok(()) };
    let fault = Diagnostic::error("duskcast did not write this file, and so will not replace it");
    Err(fault.in_file(old.path()).with_help("move it away, and run this again").into())
}

fn outcome(folder: &Path, written: usize, amended: &[&str]) -> String {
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
