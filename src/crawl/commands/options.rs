//! The options that `crawl world` and `crawl book` share.

use crate::crawl::data::Data;
use crate::crawl::world::{Audience, SIZES, World};
use crate::files::Diagnostic;
use crate::grid::Size;
use crate::launch::{Globals, Usage, note};
use crate::media::picture::Paper;
use crate::random::Seed;

#[derive(clap::Args)]
pub struct Options {
    /// Hexes along each side, from 8 [default: as in a campaign]
    #[arg(long, value_name = "N", value_parser = sides())]
    size: Option<i32>,
    /// Columns of hexes, in place of --size
    #[arg(long, value_name = "N", value_parser = sides(), conflicts_with = "size")]
    width: Option<i32>,
    /// Rows of hexes, in place of --size
    #[arg(long, value_name = "N", value_parser = sides(), conflicts_with = "size")]
    height: Option<i32>,
    /// Leave out what players should not know: all sites but settlements, dangers and the seed
    #[arg(long)]
    players: bool,
    /// Draw in black lines on white
    #[arg(long, requires = "output")]
    pub low_ink: bool,
    /// The paper to print on [default: a4]
    #[arg(long, requires = "output")]
    paper: Option<Paper>,
}

fn sides() -> clap::builder::RangedI64ValueParser<i32> {
    clap::value_parser!(i32).range(i64::from(*SIZES.start())..=i64::from(*SIZES.end()))
}

impl Options {
    pub fn size(&self, data: &Data) -> Size {
        let side = self.size.unwrap_or(data.campaign.world_size);
        Size::new(self.width.unwrap_or(side), self.height.unwrap_or(side))
    }

    pub fn audience(&self) -> Audience {
        if self.players { Audience::Players } else { Audience::Referee }
    }

    pub fn paper(&self, is_paged: bool) -> Result<Paper, Usage> {
        match self.paper {
            Some(_) if !is_paged => Err(Usage(
                Diagnostic::error("this format has no pages, so --paper would do nothing")
                    .with_help("leave out --paper, or write a .pdf"),
            )),
            paper => Ok(paper.unwrap_or_default()),
        }
    }

    /// The players' copy does not give a seed that was drawn, so the referee is told it here.
    pub fn world(&self, data: &Data, seed: Seed, globals: &Globals) -> World {
        if self.players && globals.seed().is_none() {
            note(&format!("the seed is {seed}"));
        }
        World::of_size(data, self.size(data), seed).known_to(self.audience(), data)
    }
}
