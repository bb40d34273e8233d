//! The readers of Explore and the Heist. What loads is then played.

use std::path::Path;

use crate::content::{Content, Map};
use crate::engine::explore;
use crate::engine::explore::{Game, Progress, Saved, World};
use crate::engine::heist::{Command, Run, Setting};
use crate::files::{Diagnostics, Text, save};
use crate::fuzz::{file, text};
use crate::grid::Facing;
use crate::launch::settings::Settings;
use crate::random::Seed;

const CELLAR: &str = "tests/fixtures/v1/content/maps/cellar.txt";
const CELLAR_NOTES: &str = "tests/fixtures/v1/content/maps/cellar.toml";

fn sample(path: &str) -> Text {
    Text::read(Path::new(path), crate::files::MIB).unwrap()
}

fn cellar() -> World {
    World::load(&Content::built_in(), Path::new(CELLAR)).unwrap()
}

fn walk(world: World, progress: Progress) {
    let mut game = Game::new(world, progress);
    game.arrive(None);
    Facing::ALL.into_iter().for_each(|facing| drop(game.step(facing)));
}

fn rob(mut run: Run) {
    run.go_on();
    let steps = Facing::ALL.into_iter().flat_map(|facing| [Command::Run(facing), Command::Wait]);
    for command in steps.chain([Command::Peek, Command::Smoke, Command::Wait]) {
        run.act(command);
        run.floor().forecast();
    }
}

#[test]
fn maps_and_their_notes() {
    let world = cellar();
    let setting = Setting::load(&Content::built_in()).unwrap();
    let play = |text: &Text, notes: Option<&Text>| -> Result<(), Diagnostics> {
        let map = Map::read(text, notes, Ok(world.map.materials().clone()))?;
        let progress = Progress::at_start(&map, Seed(1))?;
        Run::of_map(&setting, &map, Seed(1)).into_iter().for_each(rob);
        walk(World { map, ..world.clone() }, progress);
        Ok(())
    };
    text("map.txt", &[CELLAR], |text| play(text, None));
    text("map.toml", &[CELLAR_NOTES], |notes| play(&sample(CELLAR), Some(notes)));
}

#[test]
fn rules_and_settings() {
    text("explore.toml", &["rules/explore.toml"], explore::Rules::read);
    file("settings.toml", &["tests/fixtures/v1/settings.toml"], |path| {
        Settings::load(Some(path.into()), crate::app::PROGRAMS)
    });
}

#[test]
fn heist_rules() {
    file("rules/heist.toml", &["tests/fixtures/v1/content/rules/heist.toml"], |path| {
        let setting = Setting::load(&Content::around(path).unwrap())?;
        // Rules that give no floors leave the built-in ones, which are slow to lay out.
        if setting.rules.floors[0].map.size().count() < 1000 {
            rob(Run::new(&setting, Seed(1)));
        }
        Ok::<_, Diagnostics>(())
    });
}

#[test]
fn explore_saves() {
    let world = cellar();
    let format = save::Format { name: explore::SAVE_NAME, version: 1 };
    file("explore.json", &["tests/fixtures/v1/explore.json"], |path| {
        let saved: Saved = format.read(path)?.unwrap();
        saved.onto(&world.map).map(|progress| walk(world.clone(), progress))
    });
}

#[test]
fn heist_saves() {
    let setting = Setting::load(&Content::built_in()).unwrap();
    file("heist.json", &["tests/fixtures/v1/heist.json"], |path| {
        Run::load(&setting, path).map(|run| run.map(rob))
    });
}
