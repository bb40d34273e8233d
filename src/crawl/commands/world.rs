//! `duskcast crawl world`.

use std::path::PathBuf;

use clap::builder::RangedI64ValueParser;

use crate::crawl::data::Data;
use crate::crawl::world::{SIZES, World};
use crate::launch::format::Format;
use crate::launch::output::To;
use crate::launch::{Globals, note, output, print};
use crate::media::picture::{self, Paper};
use crate::random::Seed;

#[derive(clap::Args)]
pub struct Args {
    /// Hexes along each side, from 24 to 1024 [default: as in a campaign]
    #[arg(long, value_name = "N", value_parser = sizes())]
    size: Option<i32>,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
    /// Also draw it, as .png, .svg or .pdf
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    to: To,
}

fn sizes() -> RangedI64ValueParser<i32> {
    RangedI64ValueParser::new().range(i64::from(*SIZES.start())..=i64::from(*SIZES.end()))
}

pub fn run(args: Args, data: &Data, seed: Seed, globals: &Globals) -> anyhow::Result<()> {
    let destination = args.output.map(|path| args.to.destination(path, globals));
    if let Some(to) = &destination {
        output::format(to, &picture::FORMATS)?;
        if args.format == Format::Json {
            output::leave_standard_output(to, "--format json")?;
        }
    }

    let world = World::generate(data, args.size.unwrap_or(data.campaign.world_size), seed);
    if let Some(to) = &destination {
        note(&format!("wrote {}", world.picture(data).save(to, Paper::A4)?.names()));
        if to.is_standard_output() {
            return Ok(());
        }
    }
    print(&match args.format {
        Format::Text => world.text(data),
        Format::Json => world.json(data)? + "\n",
    })
}
