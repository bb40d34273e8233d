//! The commands that walk a map.

mod explore;
mod heist;
mod view;

use crate::launch::Globals;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Walk a map
    Explore(explore::Args),
    /// Play the stealth game
    Heist(heist::Args),
    /// Print one view of a map; needs no terminal
    View(view::Args),
}

impl Command {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        match self {
            Self::Explore(args) => explore::run(args, globals),
            Self::Heist(args) => heist::run(args, globals),
            Self::View(args) => view::run(args, globals),
        }
    }
}
