//! `duskcast classic`.

mod flags;
mod lab;

use std::path::PathBuf;

use serde::Serialize;

pub use flags::Sources;

use crate::files::Diagnostic;
use crate::grid::Area;
use crate::launch::format::{Format, print_json};
use crate::launch::output::{To, note_written};
use crate::launch::{Globals, Usage, note, output, print};
use crate::mapgen::classic::{self, Level, Settings, Stage};
use crate::media;
use crate::random::Seed;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a map of open ground, a cave or a building; needs no terminal
    Classic(Args),
    /// Try out the settings of classic maps, and see each change at once
    Lab(lab::Args),
}

impl Command {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        match self {
            Self::Classic(args) => run(args, globals),
            Self::Lab(args) => lab::run(args, globals),
        }
    }

    /// Whether `--force` can mean anything to it.
    pub fn may_replace_files(&self) -> bool {
        matches!(self, Self::Classic(_))
    }
}

#[derive(clap::Args)]
pub struct Args {
    /// How many maps to print, with the seeds from --seed upward
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// Write a .txt map with a TOML file beside it, or a .png picture
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    to: To,
    /// What to print [default: text, or nothing with -o]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    sources: Sources,
}

fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    let destination = args.output.as_ref().map(|path| args.to.destination(path, globals));
    if let Some(to) = &destination {
        output::format(to, &classic::FORMATS)?;
        if args.format.is_some() {
            output::leave_standard_output(to, "--format")?;
        }
    }
    if args.output.is_some() && args.count > 1 {
        let fault = Diagnostic::error("-o writes one map, and --count asks for more")
            .with_help("leave out -o to print them all");
        return Err(Usage(fault).into());
    }
    let (settings, recipe) = args.sources.settings(globals)?;
    if let Some((output, recipe)) = args.output.as_ref().zip(recipe) {
        // `vault.txt` has its legend in `vault.toml`, which may be where its settings came from.
        media::spare_sources(&[recipe.file], output)?;
    }
    let first = globals.seed().unwrap_or_else(Seed::draw);
    for index in 0..args.count {
        let seed = Seed(first.0.wrapping_add(index));
        let level = classic::generate(&settings, seed);
        note(&format!("seed {seed}: placed {}", tally(&level, &settings)));
        if let Some(to) = &destination {
            note_written(&classic::write(&level, to)?, &format!("a map of {}", settings.size()));
        }
        match args.format.or(args.output.is_none().then_some(Format::Text)) {
            Some(Format::Text) if index == 0 => print(&level.text())?,
            Some(Format::Text) => print(&format!("\n{}", level.text()))?,
            Some(Format::Json) => print_json(&Report::of(&level, seed))?,
            None => {}
        }
    }
    Ok(())
}

fn tally(level: &Level, settings: &Settings) -> String {
    let part = |stage: Stage| format!("{} {}", level.tally(stage, settings), stage.name());
    Stage::ALL.map(part).join(", ")
}

#[derive(Serialize)]
struct Report {
    seed: Seed,
    width: i32,
    height: i32,
    rows: Vec<String>,
    squares: Vec<Rectangle>,
    rooms: Vec<Room>,
    pillars: Vec<Rectangle>,
    walls: usize,
}

#[derive(Serialize)]
struct Rectangle {
    x: i32,
    y: i32,
    width: i32,
    height: i32,
}

#[derive(Serialize)]
struct Room {
    #[serde(flatten)]
    area: Rectangle,
    access: Option<&'static str>,
}

impl Report {
    fn of(level: &Level, seed: Seed) -> Self {
        let rectangle = |&Area { first, size }: &Area| Rectangle {
            x: first.x,
            y: first.y,
            width: size.width,
            height: size.height,
        };
        let room = |room: &classic::Room| Room {
            area: rectangle(&room.area),
            access: room.access.map(|colour| colour.name()),
        };
        Self {
            seed,
            width: level.cells.size().width,
            height: level.cells.size().height,
            rows: level.rows().collect(),
            squares: level.squares.iter().map(rectangle).collect(),
            rooms: level.rooms.iter().map(room).collect(),
            pillars: level.pillars.iter().map(rectangle).collect(),
            walls: level.walls,
        }
    }
}
