//! `duskcast crawl simulate`.

use std::sync::Arc;

use serde::Serialize;

use crate::crawl::battle::Odds;
use crate::crawl::data::Data;
use crate::crawl::players::{Band, Player, Tally, simulate};
use crate::files::{Diagnostic, suggestion};
use crate::launch::format::Format;
use crate::launch::{Usage, print};
use crate::random::Seed;

#[derive(clap::Args)]
pub struct Args {
    /// How many campaigns, with the seeds from --seed upward
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// How it plays
    #[arg(long, default_value = "careful")]
    player: Player,
    /// easy, normal or hard, or one of a mod's [default: the middle one]
    #[arg(long, value_name = "NAME")]
    difficulty: Option<String>,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    tally: Tally,
    player: Player,
    difficulty: &'a str,
    seed: Seed,
}

pub fn run(args: Args, data: &Arc<Data>, seed: Seed) -> anyhow::Result<()> {
    let Args { games, player, difficulty, format } = args;
    let levels = &data.campaign.difficulties;
    let level = match difficulty {
        None => data.campaign.usual_difficulty(),
        Some(name) => levels
            .such_that(|level| level.name.eq_ignore_ascii_case(&name))
            .next()
            .ok_or_else(|| {
                let help = suggestion(&name, levels.iter().map(|level| level.name.as_str()));
                Usage(Diagnostic::error(format!("there is no difficulty `{name}`")).with_help(help))
            })?,
    };
    let tally = simulate(data, player, level, games, seed);
    let report = Report { tally, player, difficulty: &levels[level].name, seed };
    print(&match format {
        Format::Json => serde_json::to_string(&report)? + "\n",
        Format::Text => report.text(),
    })
}

impl Report<'_> {
    fn text(&self) -> String {
        let Self { tally, difficulty, seed, .. } = self;
        let Tally { games, won, median_days, close, walkovers, .. } = tally;
        let mut text = format!(
            "won {won} of {games} {difficulty} campaigns from seed {seed}; \
             the median lasted {median_days} days\n"
        );
        for (ending, count) in &tally.endings {
            text += &format!("{count:>7} {}\n", ending.name());
        }
        for (low, band) in (0..).step_by(20).zip(tally.odds).filter(|(_, band)| band.fights > 0) {
            text += &format!("{:>7} fights at odds from {low}%: {}\n", band.fights, outcomes(band));
        }
        if close.fights > 0 {
            let all = tally.fights();
            text += &format!(
                "{:>7} fights under {}%: {}\n        they are {}% of all fights, and {}% of those \
                 that are not walkovers\n",
                close.fights,
                Odds::CLOSE,
                outcomes(*close),
                close.fights * 100 / all,
                close.fights * 100 / (all - walkovers),
            );
        }
        let works: u64 = tally.works.values().sum();
        format!(
            "{text}{:>7} routs\n{:>7} revolts\n{works:>7} works built\n",
            tally.routs, tally.revolts
        )
    }
}

fn outcomes(band: Band) -> String {
    format!(
        "promised {}%, the captain won {}%, the player {}%",
        band.promised / band.fights,
        band.won * 100 / band.fights,
        band.won_by_player * 100 / band.fights,
    )
}
