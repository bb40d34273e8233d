//! `duskcast atlantis run`, `turn` and `rerun`.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use crate::atlantis::game::Game;
use crate::atlantis::master::folder::{Command, Folder, Options, Summary};
use crate::files::{Diagnostic, Diagnostics};
use crate::launch::{Globals, print};

#[derive(clap::Args)]
pub struct Args {
    /// Also write each report as report.N.json
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct TurnArgs {
    /// Run turn N and no other, so that a script can be started twice
    #[arg(long, value_name = "N")]
    expect: Option<u32>,
    #[command(flatten)]
    args: Args,
}

#[derive(clap::Args)]
pub struct RerunArgs {
    /// The turn's number; any but the last takes the game back to it, and needs --force [default: the last turn]
    turn: Option<u32>,
    #[command(flatten)]
    args: Args,
}

impl Args {
    fn options(&self, globals: &Globals) -> Options {
        Options {
            json: self.json,
            progress: Some(progress),
            expected: None,
            is_forced: globals.is_forced(),
            exits_after: true,
        }
    }
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    let folder = Folder::open(Path::new(""))?;
    match folder.untold()? {
        Some(summary) => resume(&folder, &summary, summary.command == Command::Run),
        None => conclude(&folder, folder.run(args.options(globals))),
    }
}

pub fn turn(TurnArgs { expect, args }: TurnArgs, globals: &Globals) -> anyhow::Result<()> {
    let folder = Folder::open(Path::new(""))?;
    match folder.untold()? {
        Some(summary) => {
            let is_expected = expect.is_none_or(|turn| turn == summary.turn);
            resume(&folder, &summary, summary.command == Command::Turn && is_expected)
        }
        None => {
            conclude(&folder, folder.turn(Options { expected: expect, ..args.options(globals) }))
        }
    }
}

/// It plays no new month, so it need not stop for one that was cut short.
pub fn rerun(RerunArgs { turn, args }: RerunArgs, globals: &Globals) -> anyhow::Result<()> {
    let folder = Folder::open(Path::new(""))?;
    conclude(&folder, folder.rerun(turn, args.options(globals)))
}

/// Ends a command that found the last one cut short. It succeeds if it was a retry of that.
fn resume(folder: &Folder, summary: &Summary, is_retry: bool) -> anyhow::Result<()> {
    let turn = summary.turn;
    let finished =
        format!("Turn {turn} was cut short, and is now finished. No other turn was run.");
    tell(folder, &[&summary.lines[..], &[finished]].concat())?;
    if is_retry {
        return Ok(());
    }
    let fault = Diagnostic::error(format!("this command only finished turn {turn}"));
    Err(fault.with_help("send that turn's reports, and then give the command again").into())
}

fn conclude(folder: &Folder, played: Result<Game, Diagnostics>) -> anyhow::Result<()> {
    progress("");
    // The system frees a large game far faster than dropping it piece by piece would.
    std::mem::forget(played?);
    tell(folder, &folder.untold()?.map(|summary| summary.lines).unwrap_or_default())
}

fn tell(folder: &Folder, lines: &[String]) -> anyhow::Result<()> {
    let printed = print(&(lines.join("\n") + "\n"));
    let cause = printed.as_ref().err().and_then(|error| error.downcast_ref::<io::Error>());
    // A reader such as `head` has had all that it wants.
    if cause.is_none_or(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        folder.mark_told()?;
    }
    printed
}

/// Shows what is being done on one line of a terminal. An empty text clears it.
pub fn progress(doing: &str) {
    if io::stderr().is_terminal() {
        let _ = io::stderr().write_all(format!("\r{doing:40}\r").as_bytes());
    }
}
