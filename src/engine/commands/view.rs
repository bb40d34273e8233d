//! `duskcast view`.

use serde::Serialize;

use super::explore;
use crate::engine::explore::{Game, Progress, World};
use crate::engine::screens::explore::Explore;
use crate::files::Diagnostic;
use crate::grid::{Cell, Facing};
use crate::launch::format::print_json;
use crate::launch::{Globals, print};
use crate::term::{Stage, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: explore::Args,
    /// The viewer's column and row, from 0 [default: the map's start]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    at: Option<Cell>,
    /// A mask's name: up, down, left, right, leftUp, leftDown, rightUp or rightDown
    #[arg(long, value_name = "DIR")]
    facing: Option<Facing>,
    /// What to print
    #[arg(long, default_value = "screen")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The 80x24 screen of Explore
    Screen,
    /// The map cells in view
    Json,
}

#[derive(Serialize)]
struct Report {
    seen: Vec<Cell>,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    let setup = args.map.setup(globals)?;
    let world = World::load(&setup.content(), &args.map.map)?;
    // The same command prints the same view, so no seed is drawn.
    let seed = setup.seed.unwrap_or_default();
    let map = &world.map;
    let mut progress = match args.at {
        Some(at) if map.size().contains(at) => Progress::new(map, at, seed),
        Some(at) => {
            return Err(Diagnostic::error(format!(
                "{at} is outside the map, which is {}",
                map.size()
            ))
            .in_file(map.path())
            .into());
        }
        None => Progress::at_start(map, seed)?,
    };
    progress.facing = args.facing.unwrap_or(progress.facing);
    let mut game = Game::new(world, progress);
    match args.format {
        Format::Json => {
            game.arrive(None);
            print_json(&Report { seen: game.view().cells().collect() })
        }
        Format::Screen => {
            let options = globals.options(&setup.settings);
            let display = options.display;
            print(&output::page(&Stage::new(Explore::new(&setup, game), options).draw(), display))
        }
    }
}
