//! How deep the games are: what the computer players win, and what is left when something is taken
//! away. Give a game's name to measure that one alone.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::time::Instant;

use duskcast::content::Content;
use duskcast::engine::{ComputerPlayer, Loader, Tally};
use duskcast::random::Seed;

/// None of the tuning was done on these.
const FIRST_SEED: Seed = Seed(5000);
const MOST_ACTIONS: u32 = 6000;
/// Each game with its runs for a player, and for a variant.
const GAMES: [(&str, u32, u32); 2] = [("lampwright", 200, 60), ("heist", 60, 60)];

/// The text of each file of a mod, by its path.
type Files = BTreeMap<String, String>;

fn main() -> Result<(), Box<dyn Error>> {
    let wanted = std::env::args().skip(1).find(|it| !it.starts_with('-'));
    let mut variants: BTreeMap<String, BTreeMap<String, Files>> =
        toml::from_str(include_str!("variants.toml"))?;
    variants.entry("lampwright".into()).or_default().extend(without_each_tool()?);

    for (game, runs, variant_runs) in GAMES {
        if wanted.as_ref().is_some_and(|wanted| wanted != game) {
            continue;
        }
        println!("{game}");
        let plain = Loader::built_in(game);
        for player in [ComputerPlayer::Random, ComputerPlayer::Rush, ComputerPlayer::Glance] {
            measure(&format!("{player:?}"), player, &plain, runs)?;
        }
        let careful = measure("Careful", ComputerPlayer::Careful, &plain, runs)?;
        for (words, count) in careful.defeats {
            println!("    {count:>4} {words}");
        }
        for (name, files) in &variants[game] {
            let folder = tempfile::tempdir()?;
            for (path, text) in files {
                let path = folder.path().join(path);
                path.parent().map_or(Ok(()), fs::create_dir_all)?;
                fs::write(path, text)?;
            }
            let modded = plain.clone().with_mod(Content::open(folder.path())?);
            measure(name, ComputerPlayer::Careful, &modded, variant_runs)?;
        }
    }
    Ok(())
}

fn measure(
    name: &str,
    player: ComputerPlayer,
    loader: &Loader,
    runs: u32,
) -> Result<Tally, Box<dyn Error>> {
    let began = Instant::now();
    let tally = player.simulate(loader, FIRST_SEED, runs, MOST_ACTIONS)?;
    let cores = std::thread::available_parallelism()?.get() as f64;
    println!(
        "  {name:<28} won {:>3} of {runs} ({:>2}%), gave up {}; {} turns a win; {:.1} s a run",
        tally.won,
        (100 * tally.won + runs / 2) / runs,
        tally.gave_up,
        tally.median_turns.unwrap_or(0),
        began.elapsed().as_secs_f64() * cores / f64::from(runs),
    );
    Ok(tally)
}

fn without_each_tool() -> Result<BTreeMap<String, Files>, Box<dyn Error>> {
    #[derive(serde::Deserialize)]
    struct Rules {
        kit: Vec<String>,
        tools: Vec<String>,
    }
    let rules: Rules =
        toml::from_str(include_str!("../../games/lampwright/rules/lampwright.toml"))?;
    let variant = |tool: &String| {
        let others =
            |list: &[String]| list.iter().filter(|&it| it != tool).cloned().collect::<Vec<_>>();
        let text = format!("kit = {:?}\ntools = {:?}", others(&rules.kit), others(&rules.tools));
        (format!("with no {tool}"), [("rules/lampwright.toml".to_owned(), text)].into())
    };
    Ok(rules.tools.iter().map(variant).collect())
}
