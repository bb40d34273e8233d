//! `duskcast atlantis new`.

use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use super::rule_set::RuleSet;
use crate::atlantis::master::atlas;
use crate::atlantis::master::folder::Folder;
use crate::atlantis::rules::geography::Level;
use crate::atlantis::world;
use crate::files::Diagnostic;
use crate::launch::{Globals, note, print};
use crate::random::Seed;

#[derive(clap::Args)]
pub struct Args {
    /// The surface's width, a multiple of 8 [default: asked for]
    #[arg(long, value_name = "W")]
    width: Option<i32>,
    /// Its height, a multiple of 8. It has W x H / 2 hexes [default: asked for]
    #[arg(long, value_name = "H")]
    height: Option<i32>,
    #[command(flatten)]
    rule_set: RuleSet,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    let content = globals.content(None)?;
    let rules = args.rule_set.load(&content)?;
    let folder = Folder::open(Path::new(""))?;
    folder.check_empty()?;
    let width = args.width.map_or_else(|| ask("wide"), Ok)?;
    let height = args.height.map_or_else(|| ask("high"), Ok)?;
    let seed = globals.seed().unwrap_or_else(Seed::draw);
    super::turns::progress("Making the world");
    let made = world::create(&content, rules.into(), width, height, seed).and_then(|game| {
        super::turns::progress("Writing the game");
        Ok(folder.create(&game).map(|()| game)?)
    });
    super::turns::progress("");
    print(&format!(
        "{}\nThe seed is {seed}. Add `Faction: new` to players.out for each player, then run `duskcast atlantis turn`.\n",
        atlas::summary(&made?)
    ))
}

/// Asks until it gets a length that will do.
fn ask(how: &str) -> Result<i32, Diagnostic> {
    const MOST_BYTES: u64 = 256;
    for _ in 0..10 {
        let _ = write!(io::stderr(), "How {how} should the map be? ");
        let mut answer = Vec::new();
        if !io::stdin()
            .lock()
            .take(MOST_BYTES)
            .read_until(b'\n', &mut answer)
            .is_ok_and(|length| length > 0)
        {
            break;
        }
        match String::from_utf8_lossy(&answer)
            .trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
            .parse()
        {
            Ok(length) if (8..=Level::MOST).contains(&length) && length % 8 == 0 => {
                return Ok(length);
            }
            _ => note(&format!("It must be a multiple of 8, from 8 to {}.", Level::MOST)),
        }
    }
    note("");
    Err(Diagnostic::error("no size was given").with_help("give it as in `--width 32 --height 32`"))
}
