//! `duskcast check`.

use std::path::PathBuf;

use crate::english::counted;
use crate::files::{Diagnostic, Severity};
use crate::launch::{Globals, Reported, note, print};
use crate::studio::check::Report;

#[derive(clap::Args)]
pub struct Args {
    /// Content folders, or single files [default: the content folder]
    paths: Vec<PathBuf>,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    let content = globals.content(None)?;
    let mut report = Report::new(globals.programs);
    args.paths.iter().for_each(|path| report.check(path, &content));
    if args.paths.is_empty() {
        let help = "name a content folder or a file; `duskcast init DIR` makes a folder";
        content.folder().ok_or_else(|| {
            Diagnostic::error("there is no content here to check").with_help(help)
        })?;
        report.folder(&content);
    }
    report.findings.iter().for_each(|finding| note(&format!("{finding}\n")));
    let errors = report.count(Severity::Error);
    let warnings = report.count(Severity::Warning);
    print(&format!(
        "{}: {}, {}\n",
        counted(report.files, "file"),
        counted(errors, "error"),
        counted(warnings, "warning")
    ))?;
    if errors > 0 { Err(Reported.into()) } else { Ok(()) }
}
