//! The command line of a program that `pack --standalone` has made.

use std::path::Path;

use clap::{CommandFactory, Parser};

use super::{PROGRAMS, help_colour, parse};
use crate::engine::Standalone;
use crate::launch::Globals;

/// A game for the terminal, made with duskcast.
#[derive(Parser)]
#[command(max_term_width = 100, color = help_colour(), mut_arg("force", |it| it.hide(true)))]
struct Cli {
    #[command(flatten)]
    game: Standalone,
    #[command(flatten)]
    globals: Globals,
}

pub fn run(program: &Path) -> anyhow::Result<()> {
    let Cli { game, mut globals } = parse();
    globals.programs = PROGRAMS;
    if globals.is_forced() {
        let why = "--force cannot be used with a game, which never replaces anyone's work";
        Cli::command().error(clap::error::ErrorKind::ArgumentConflict, why).exit();
    }
    game.run(program, &globals)
}
