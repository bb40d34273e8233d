//! The readers of games, their maps, rules and saves. What loads is then played.

use std::fs;
use std::path::Path;

use super::playthrough::Playthrough;
use super::{ComputerPlayer, Game, Loader, World, explore, heist, saves};
use crate::content::{Content, Map};
use crate::files::{Diagnostic, Diagnostics, Text};
use crate::fuzz::{file, text};
use crate::launch::settings::Settings;
use crate::random::Seed;

const CONTENT: &str = "tests/fixtures/v1/content";
const CELLAR: &str = "tests/fixtures/v1/content/maps/cellar.txt";
const CELLAR_NOTES: &str = "tests/fixtures/v1/content/maps/cellar.toml";
const GAME: &str = "tests/fixtures/v1/game";

fn sample(path: &str) -> Text {
    Text::read(Path::new(path), crate::files::MIB).unwrap()
}

fn play_on(mut world: World) -> Result<(), Diagnostics> {
    Ok(ComputerPlayer::Random.play(&mut world, 12)?)
}

fn play(loader: &Loader) -> Result<(), Diagnostics> {
    play_on(World::new(&loader.load()?, Seed(1))?)
}

fn open(game: &Game, path: &Path) -> Result<(), Diagnostics> {
    saves::open(game, path)?.map_or(Ok(()), |(world, _)| play_on(world))
}

#[test]
fn maps_and_their_notes() {
    let content = Content::open(CONTENT).unwrap();
    let walk_and_rob = |text: &Text, notes: Option<&Text>| {
        let map = Map::read(text, notes, content.materials())?;
        _ = play(&heist::loader(content.clone()).map(map.clone()));
        play(&explore::loader(content.clone()).map(map))
    };
    text("map.txt", &[CELLAR], |text| walk_and_rob(text, None));
    text("map.toml", &[CELLAR_NOTES], |notes| walk_and_rob(&sample(CELLAR), Some(notes)));
}

#[test]
fn rules_and_settings() {
    let around = |path: &Path| Content::around(path).unwrap();
    file("rules/explore.toml", &["rules/explore.toml"], |path| {
        explore::loader(around(path)).load()
    });
    file("rules/heist.toml", &["tests/fixtures/v1/content/rules/heist.toml"], |path| {
        play(&heist::loader(around(path)))
    });
    file("settings.toml", &["tests/fixtures/v1/settings.toml"], |path| {
        Settings::load(Some(path.into()), crate::app::PROGRAMS)
    });
}

#[test]
fn each_file_of_a_game() {
    let names = [
        "game.toml",
        "things/mill.toml",
        "talks/miller.toml",
        "scripts/wheel.rhai",
        "maps/mill.toml",
        "maps/mill.txt",
    ];
    let texts = names.map(|name| fs::read_to_string(Path::new(GAME).join(name)).unwrap());
    for name in names {
        text(&name.replace('/', "-"), &[&format!("{GAME}/{name}")], |mutant| {
            let files = names
                .iter()
                .zip(&texts)
                .map(|(&own, text)| (own, if own == name { mutant.as_str() } else { text }));
            let loader = Loader::files(files);
            loader.check().and_then(|_| play(&loader))
        });
    }
    text("test.toml", &[&format!("{GAME}/tests/grind.toml")], |text| {
        Playthrough::parse(text.clone())
    });
}

#[test]
fn saves() {
    let cellar = explore::on(Content::open(CONTENT).unwrap(), Path::new("cellar")).load().unwrap();
    file("explore.json", &["tests/fixtures/v1/explore.json"], |path| open(&cellar, path));
    let heist = Loader::built_in("heist").load().unwrap();
    file("heist.json", &["tests/fixtures/v1/heist.json"], |path| open(&heist, path));
    let mill = Loader::folder(GAME).load().unwrap();
    file("game.json", &["tests/fixtures/v1/game.json"], |path| {
        let blamed = |fault: &Diagnostic| fault.clone().in_file(path);
        open(&mill, path).map_err(|faults| faults.iter().map(blamed).collect::<Diagnostics>())
    });
}

#[test]
fn packs() {
    file("game.zip", &["tests/fixtures/v1/pack.zip"], |path| play(&Loader::packed(path)?));
}
