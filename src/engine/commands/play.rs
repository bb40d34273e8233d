//! `duskcast play`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::find_game;
use crate::content::KeyColour;
use crate::engine::loader::Loader;
use crate::engine::players::ComputerPlayer;
use crate::engine::playthrough::Playthrough;
use crate::engine::saves;
use crate::engine::screens::Play;
use crate::engine::world::{Action, World};
use crate::files::{self, Diagnostic, MIB, Text, printable, save};
use crate::launch::format::print_json;
use crate::launch::{Globals, Setup, note, print};
use crate::random::Seed;
use crate::term::{Scene, Stage, output};

#[derive(clap::Args)]
pub struct Args {
    /// A folder, a .zip of one, or the name of a built-in game
    game: PathBuf,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub struct Options {
    /// Play these with no terminal, as in "right wait use:lamp choose:2"; - reads them from standard input
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    actions: Option<String>,
    /// Then let a computer player play on, with no terminal
    #[arg(long)]
    player: Option<ComputerPlayer>,
    /// The most actions that it takes
    #[arg(long, value_name = "N", default_value_t = 5000, requires = "player")]
    turns: u32,
    /// What to print at the end, with no terminal [default: screen]
    #[arg(long)]
    format: Option<Format>,
    /// Go on from this file if it exists, and write the game to it, in place of your own save
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// The 80x24 screen
    Screen,
    /// One line of JSON
    Json,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    args.options.run(find_game(&args.game, globals)?, globals)
}

impl Options {
    pub fn run(self, loader: Loader, globals: &Globals) -> anyhow::Result<()> {
        let setup = globals.setup(None)?;
        if self.actions.is_none() && self.format.is_none() && self.player.is_none() {
            let play = Play::open(&setup, loader, self.save)?;
            return globals.play(play, &setup.settings, "play GAME --actions LIST");
        }

        let game = loader.load()?;
        let (actions, slip) = read_actions(self.actions.as_deref().unwrap_or_default())?;
        let saved = self.save.as_deref().map(|path| saves::open(&game, path));
        let (mut world, losses) = match saved.transpose()?.flatten() {
            Some(run) => run,
            None => (World::new(&game, setup.seed.unwrap_or_else(Seed::draw))?, None),
        };
        Playthrough::of(None, world.seed(), actions).play_on(&mut world)?;
        // What comes after the ending is ignored, whatever it is.
        slip.filter(|_| world.ending().is_none()).map_or(Ok(()), Err)?;
        self.player.into_iter().try_for_each(|player| player.play(&mut world, self.turns))?;
        if let Some((path, losses)) = self.save.clone().zip(losses) {
            let old = files::read_bytes(&path, save::SIZE_LIMIT)?;
            let kept = saves::claim(path, setup.data_folder.as_deref())?.write_aside(&old)?;
            note(&printable(&format!(
                "note: {losses} The old save is kept as {}.",
                kept.display()
            )));
        }
        self.save.iter().try_for_each(|path| world.save(path))?;
        match self.format.unwrap_or(Format::Screen) {
            Format::Json => print_json(&report(&world)),
            Format::Screen => print_screen(Play::still(&setup, world), &setup, globals),
        }
    }
}

pub fn print_screen(
    scene: impl Scene + 'static,
    setup: &Setup,
    globals: &Globals,
) -> anyhow::Result<()> {
    let options = globals.options(&setup.settings);
    let display = options.display;
    print(&output::page(&Stage::new(scene, options).draw(), display))
}

/// The actions before the first word that is none, and what is wrong with that word.
fn read_actions(list: &str) -> Result<(Vec<Action>, Option<Diagnostic>), Diagnostic> {
    let piped = || Text::decode("standard input", &files::read_argument(Path::new("-"), 64 * MIB)?);
    let piped = (list == "-").then(piped).transpose()?;
    let mut slip = None;
    let words = piped.as_ref().map_or(list, Text::as_str).split_whitespace();
    let actions =
        words.map_while(|word| word.parse().map_err(|fault| slip = Some(fault)).ok()).collect();
    Ok((actions, slip))
}

fn report(world: &World) -> serde_json::Value {
    let player = world.player();
    let mut inventory = BTreeMap::<_, i64>::new();
    for item in player.pack().iter().map(|&item| world.thing(item)) {
        let count = inventory.entry(item.kind()).or_default();
        *count = count.saturating_add(item.count);
    }
    let keys = KeyColour::ALL.into_iter().filter(|&key| player.keys().has(key));
    let vars: BTreeMap<_, _> =
        world.progress.vars.iter().map(|(name, it)| (name, it.to_json())).collect();
    let things = world.things().map(|thing| json!({ "kind": thing.kind(), "at": thing.at() }));
    let talk = world.talk().map(|talk| {
        json!({ "text": talk.text, "choices": talk.offers.iter().map(|it| &it.text).collect::<Vec<_>>() })
    });
    json!({
        "seed": world.seed(),
        "turn": world.turn(),
        "map": world.map_name(),
        "at": player.at(),
        "facing": player.facing().word(),
        "health": player.health(),
        "inventory": inventory,
        "keys": keys.map(KeyColour::name).collect::<Vec<_>>(),
        "vars": vars,
        "messages": world.messages().collect::<Vec<_>>(),
        "things": things.collect::<Vec<_>>(),
        "seen": world.view().collect::<Vec<_>>(),
        "talk": talk,
        "ending": world.ending(),
    })
}
