//! The command line: one file for each subcommand, from its arguments to its output.

mod anim;
mod atlantis;
mod catan;
mod check;
mod classic;
mod crawl;
mod edit;
mod explore;
mod format;
mod globals;
mod heist;
mod init;
mod lab;
mod manual;
mod map;
mod output;
mod start;
mod view;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{ColorChoice, CommandFactory, Parser, Subcommand};

use crate::files::{Diagnostic, Diagnostics, printable};
use crate::mapgen::catan::NoBoard;
use crate::term::{ascii, environment};
use globals::Globals;

/// A terminal roguelike engine in which everything is a text file.
///
/// With no command, it plays the intro and opens the title menu.
#[derive(Parser)]
#[command(version, max_term_width = 100, color = help_colour())]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    start: start::Args,
    #[command(flatten)]
    globals: Globals,
}

#[derive(Subcommand)]
enum Command {
    /// Walk a map
    Explore(explore::Args),
    /// Play the stealth game
    Heist(heist::Args),
    /// Play the hex-crawl, or make one of its worlds
    Crawl(crawl::Args),
    /// Play Atlantis, or run a game of it by email
    #[command(subcommand)]
    Atlantis(atlantis::Command),
    /// Print one view of a map; needs no terminal
    View(view::Args),
    /// Deal a Catan board; needs no terminal
    Catan(catan::Args),
    /// Write out the default content, to start a mod; never overwrites
    Init(init::Args),
    /// Find the errors and likely slips in content
    Check(check::Args),
    /// Edit a mask, a map, the materials or an animation
    Edit(edit::Args),
    /// Play, print, import or export an animation
    #[command(subcommand)]
    Anim(anim::Command),
    /// Import a map from REXPaint, or export one as a picture
    #[command(subcommand)]
    Map(map::Command),
    /// Make a map of rooms, pillars and loose walls; needs no terminal
    Classic(classic::Args),
    /// Try out the settings of classic maps, and see each change at once
    Lab(lab::Args),
    /// Print the script that completes commands in a shell
    Completions(manual::Completions),
    /// Print the man page
    Man,
}

impl Command {
    fn may_replace_files(&self) -> bool {
        match self {
            Self::Anim(command) => {
                matches!(command, anim::Command::Import { .. } | anim::Command::Export { .. })
            }
            Self::Atlantis(command) => {
                !matches!(command, atlantis::Command::New(_) | atlantis::Command::Play(_))
            }
            Self::Crawl(args) => args.makes_a_world(),
            Self::Catan(_) | Self::Map(_) | Self::Classic(_) => true,
            _ => false,
        }
    }
}

const BAD_INPUT: u8 = 1;
const BAD_USAGE: u8 = 2;
const IMPOSSIBLE: u8 = 3;
const OUT_OF_TIME: u8 = 4;

/// A command that cannot work as it was given.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct Usage(Diagnostic);

/// Bad input that the command has already explained.
#[derive(Debug, thiserror::Error)]
#[error("the input has errors")]
struct Reported;

/// Runs the program, and returns its exit code.
pub fn main() -> ExitCode {
    let Cli { command, start, globals } = Cli::try_parse().unwrap_or_else(|error| {
        // clap quotes a refused argument as it is, escape codes and all.
        let harmless = std::env::args_os().map(|word| printable(&word.to_string_lossy()));
        Cli::try_parse_from(harmless).err().unwrap_or(error).exit()
    });
    let conflict = |why| Cli::command().error(clap::error::ErrorKind::ArgumentConflict, why).exit();
    if command.is_some() && start.is_given() {
        conflict("--intro and --no-intro cannot be used with a command");
    }
    if globals.is_forced() && !command.as_ref().is_some_and(Command::may_replace_files) {
        conflict("--force cannot be used with this command, which never replaces anyone's work");
    }
    let done = match command {
        None => start::run(start, &globals),
        Some(Command::Explore(args)) => explore::run(args, &globals),
        Some(Command::Catan(args)) => catan::run(args, &globals),
        Some(Command::Crawl(args)) => crawl::run(args, &globals),
        Some(Command::Init(args)) => init::run(args),
        Some(Command::Check(args)) => check::run(args, &globals),
        Some(Command::Edit(args)) => edit::run(args, &globals),
        Some(Command::Heist(args)) => heist::run(args, &globals),
        Some(Command::Atlantis(command)) => atlantis::run(command, &globals),
        Some(Command::View(args)) => view::run(args, &globals),
        Some(Command::Anim(command)) => anim::run(command, &globals),
        Some(Command::Map(command)) => map::run(command, &globals),
        Some(Command::Classic(args)) => classic::run(args, &globals),
        Some(Command::Lab(args)) => lab::run(args, &globals),
        Some(Command::Completions(args)) => manual::completions(args, Cli::command()),
        Some(Command::Man) => manual::man(Cli::command()),
    };
    done.map_or_else(|error| report(&error), |()| ExitCode::SUCCESS)
}

/// clap would colour its help for a dumb terminal too, where `CI` or `CLICOLOR` is set.
fn help_colour() -> ColorChoice {
    if environment::is_dumb() { ColorChoice::Never } else { ColorChoice::Auto }
}

fn report(error: &anyhow::Error) -> ExitCode {
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    if error.is::<Reported>() {
        return ExitCode::from(BAD_INPUT);
    }
    let is_drawn = error.is::<Diagnostics>() || error.is::<Diagnostic>() || error.is::<Usage>();
    note(&if is_drawn {
        error.to_string()
    } else {
        format!("error: {}", printable(&format!("{error:#}")))
    });
    ExitCode::from(match error.downcast_ref() {
        Some(NoBoard::Impossible(_)) => IMPOSSIBLE,
        Some(NoBoard::OutOfTime) => OUT_OF_TIME,
        None if error.is::<Usage>() => BAD_USAGE,
        None => BAD_INPUT,
    })
}

/// Writes a result. Unlike `print!`, it does not panic at a closed pipe.
fn print(text: &str) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(ascii::fitted(text, &out).as_bytes())?;
    Ok(out.flush()?)
}

/// Writes a line to standard error, if there is still anyone there.
fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{}", ascii::fitted(text, &io::stderr()));
}
