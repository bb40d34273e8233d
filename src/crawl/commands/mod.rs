//! `duskcast crawl`.

mod book;
mod options;
mod simulate;
mod world;

use std::sync::Arc;

use crate::crawl::data::Data;
use crate::launch::Globals;
use crate::random::Seed;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play the hex-crawl, or make one of its worlds
    Crawl(Args),
}

impl Command {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        match self {
            Self::Crawl(args) => run(args, globals),
        }
    }

    /// Whether `--force` can mean anything to it.
    pub fn may_replace_files(&self) -> bool {
        matches!(self, Self::Crawl(Args { command: Some(Job::World(_) | Job::Book(_)) }))
    }
}

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Job>,
}

#[derive(clap::Subcommand)]
enum Job {
    /// Make a world, and print it; needs no terminal
    World(world::Args),
    /// Write a game master's book of a world: maps, a key, encounters and travel times
    Book(book::Args),
    /// Have a computer player play whole campaigns, and count the wins; needs no terminal
    Simulate(simulate::Args),
}

fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    let Some(command) = args.command else {
        let setup = globals.setup(None)?;
        return globals.play(super::screens::open(&setup)?, &setup.settings, "crawl world");
    };
    let data = Arc::new(Data::load(&globals.content(None)?)?);
    let seed = globals.seed().unwrap_or_else(Seed::draw);
    match command {
        Job::World(args) => world::run(args, &data, seed, globals),
        Job::Book(args) => book::run(args, &data, seed, globals),
        Job::Simulate(args) => simulate::run(args, &data, seed),
    }
}
