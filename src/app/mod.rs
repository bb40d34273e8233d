//! The command line's top level and the title menu. It lists the programs, and knows nothing of
//! their insides.

mod manual;
#[cfg(feature = "engine")]
mod standalone;
mod start;
#[cfg(all(test, feature = "games"))]
mod tests;
pub mod title;

use std::process::ExitCode;

use clap::{ColorChoice, CommandFactory, Parser, Subcommand};

use crate::files::printable;
use crate::launch::{Globals, Program, report};
use crate::term::environment;

/// In the order of the title menu.
pub const PROGRAMS: &[Program] = &[
    #[cfg(feature = "engine")]
    crate::engine::PROGRAM,
    #[cfg(feature = "crawl")]
    crate::crawl::PROGRAM,
    #[cfg(feature = "atlantis")]
    crate::atlantis::PROGRAM,
    #[cfg(feature = "classic")]
    crate::classic::PROGRAM,
    #[cfg(feature = "catan")]
    crate::catan::PROGRAM,
    #[cfg(feature = "studio")]
    crate::studio::PROGRAM,
];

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
    #[cfg(feature = "engine")]
    #[command(flatten)]
    Engine(crate::engine::Command),
    #[cfg(feature = "crawl")]
    #[command(flatten)]
    Crawl(crate::crawl::Command),
    #[cfg(feature = "atlantis")]
    #[command(flatten)]
    Atlantis(crate::atlantis::Command),
    #[cfg(feature = "classic")]
    #[command(flatten)]
    Classic(crate::classic::Command),
    #[cfg(feature = "catan")]
    #[command(flatten)]
    Catan(crate::catan::Command),
    #[cfg(feature = "studio")]
    #[command(flatten)]
    Studio(crate::studio::Command),
    /// Print the script that completes commands in a shell
    Completions(manual::Completions),
    /// Print the man page
    Man,
}

impl Command {
    fn may_replace_files(&self) -> bool {
        match self {
            #[cfg(feature = "engine")]
            Self::Engine(command) => command.may_replace_files(),
            #[cfg(feature = "crawl")]
            Self::Crawl(command) => command.may_replace_files(),
            #[cfg(feature = "atlantis")]
            Self::Atlantis(command) => command.may_replace_files(),
            #[cfg(feature = "classic")]
            Self::Classic(command) => command.may_replace_files(),
            #[cfg(feature = "catan")]
            Self::Catan(command) => command.may_replace_files(),
            #[cfg(feature = "studio")]
            Self::Studio(command) => command.may_replace_files(),
            _ => false,
        }
    }

    fn run(self, globals: &Globals) -> anyhow::Result<()> {
        match self {
            #[cfg(feature = "engine")]
            Self::Engine(command) => command.run(globals),
            #[cfg(feature = "crawl")]
            Self::Crawl(command) => command.run(globals),
            #[cfg(feature = "atlantis")]
            Self::Atlantis(command) => command.run(globals),
            #[cfg(feature = "classic")]
            Self::Classic(command) => command.run(globals),
            #[cfg(feature = "catan")]
            Self::Catan(command) => command.run(globals),
            #[cfg(feature = "studio")]
            Self::Studio(command) => command.run(globals),
            Self::Completions(args) => manual::completions(args, Cli::command()),
            Self::Man => manual::man(Cli::command()),
        }
    }
}

/// Runs the program, and returns its exit code.
pub fn main() -> ExitCode {
    #[cfg(feature = "engine")]
    if let Some(program) = crate::engine::Standalone::program() {
        return exit_code(standalone::run(&program));
    }
    let Cli { command, start, mut globals } = parse();
    globals.programs = PROGRAMS;

    let conflict = |why| Cli::command().error(clap::error::ErrorKind::ArgumentConflict, why).exit();
    if command.is_some() && start.is_given() {
        conflict("--intro and --no-intro cannot be used with a command");
    }
    if globals.is_forced() && !command.as_ref().is_some_and(Command::may_replace_files) {
        conflict("--force cannot be used with this command, which never replaces anyone's work");
    }

    exit_code(match command {
        None => start::run(start, &globals),
        Some(command) => command.run(&globals),
    })
}

fn parse<P: Parser>() -> P {
    P::try_parse().unwrap_or_else(|error| {
        // clap quotes a refused argument as it is, escape codes and all.
        let harmless = std::env::args_os().map(|word| printable(&word.to_string_lossy()));
        P::try_parse_from(harmless).err().unwrap_or(error).exit()
    })
}

fn exit_code(done: anyhow::Result<()>) -> ExitCode {
    done.map_or_else(|error| report(&error), |()| ExitCode::SUCCESS)
}

/// clap would colour its help for a dumb terminal too, where `CI` or `CLICOLOR` is set.
fn help_colour() -> ColorChoice {
    if environment::is_dumb() { ColorChoice::Never } else { ColorChoice::Auto }
}
