//! `duskcast crawl world`.

use std::path::PathBuf;

use super::options::Options;
use crate::crawl::data::Data;
use crate::launch::format::Format;
use crate::launch::output::To;
use crate::launch::{Globals, note, output, print};
use crate::media::picture::{self, Paper};
use crate::random::Seed;

#[derive(clap::Args)]
pub struct Args {
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
    /// Also draw it, as .png, .svg or .pdf
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    to: To,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: Args, data: &Data, seed: Seed, globals: &Globals) -> anyhow::Result<()> {
    let options = &args.options;
    let destination = args.output.map(|path| args.to.destination(path, globals));
    let mut paper = Paper::default();
    if let Some(to) = &destination {
        let format = output::format(to, &picture::FORMATS)?;
        paper = options.paper(matches!(format, picture::Format::Pdf))?;
        if args.format == Format::Json {
            output::leave_standard_output(to, "--format json")?;
        }
    }

    let world = options.world(data, seed, globals);
    let audience = options.audience();
    if let Some(to) = &destination {
        let picture = world.picture(data, audience, options.low_ink);
        note(&format!("wrote {}", picture.save(to, paper)?.names()));
        if to.is_standard_output() {
            return Ok(());
        }
    }
    print(&match args.format {
        Format::Text => world.text(data, audience),
        Format::Json => world.json(data, audience)? + "\n",
    })
}
