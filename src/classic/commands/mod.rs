//! `duskcast classic`.

mod flags;
mod lab;

use std::path::PathBuf;
use std::slice;

use serde::Serialize;

pub use flags::Sources;

use crate::files::{self, Destination, Diagnostic};
use crate::grid::Area;
use crate::launch::format::{Format, print_json};
use crate::launch::output::{To, note_written};
use crate::launch::{Globals, Usage, note, output, print};
use crate::mapgen::classic::{self, Level, Recipe, Settings, Stage, missions};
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
    /// Write a .txt map with a TOML file beside it, a .png picture, or a .cdogscpn campaign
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
    let mut is_campaign = false;
    if let Some(to) = &destination {
        let maps = classic::FORMATS.map(|(extension, _)| (extension, false));
        is_campaign = output::format(to, &[&maps[..], &[(missions::EXTENSION, true)]].concat())?;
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
    if let Some((output, recipe)) = args.output.as_ref().zip(recipe.as_ref()) {
        // `vault.txt` has its legend in `vault.toml`, which may be where its settings came from.
        media::spare_sources(slice::from_ref(&recipe.file), output)?;
    }
    if let Some(to) = destination.as_ref().filter(|_| is_campaign) {
        write_campaign(&settings, recipe.as_ref(), to, globals)?;
    }
    let destination = destination.filter(|_| !is_campaign);
    let format = args.format.or(args.output.is_none().then_some(Format::Text));
    if destination.is_none() && format.is_none() {
        return Ok(());
    }
    let first = globals.seed().unwrap_or_else(Seed::draw);
    if let Some(drawn) = recipe.as_ref().and_then(|recipe| recipe.drawn.as_ref()) {
        if args.count > 1 {
            let fault = Diagnostic::error("a Static mission is one map, and --count asks for more");
            return Err(Usage(fault).into());
        }
        if let Some(to) = &destination {
            note_written(&drawn.write(to)?, &format!("a map of {}", drawn.map.size()));
        }
        return show(&drawn.level(), first, format);
    }
    for index in 0..args.count {
        let seed = Seed(first.0.wrapping_add(index));
        let level = classic::generate(&settings, seed);
        note(&format!("seed {seed}: placed {}", tally(&level, &settings)));
        if let Some(to) = &destination {
            note_written(&classic::write(&level, to)?, &format!("a map of {}", settings.size()));
        }
        if index > 0 && matches!(format, Some(Format::Text)) {
            print("\n")?;
        }
        show(&level, seed, format)?;
    }
    Ok(())
}

fn show(level: &Level, seed: Seed, format: Option<Format>) -> anyhow::Result<()> {
    match format {
        Some(Format::Text) => print(&level.text())?,
        Some(Format::Json) => print_json(&Report::of(level, seed))?,
        None => {}
    }
    Ok(())
}

fn write_campaign(
    settings: &Settings,
    recipe: Option<&Recipe>,
    to: &Destination,
    globals: &Globals,
) -> anyhow::Result<()> {
    if let Some((recipe, missions)) = recipe.zip(files::find(to.path(), missions::FILE)) {
        media::spare_sources(slice::from_ref(&recipe.file), &missions)?;
    }
    let made = match recipe.and_then(|recipe| recipe.drawn.as_ref()) {
        Some(drawn) => missions::export(&drawn.map, &globals.content(None)?, to)?,
        None => missions::export_settings(settings, to)?,
    };
    note_written(&made.written, &made.summary);
    note_all(&made.remarks);
    Ok(())
}

fn note_all(remarks: &[String]) {
    remarks.iter().for_each(|remark| note(&format!("note: {remark}")));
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
