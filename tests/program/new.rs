//! `duskcast new`, and its templates.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::home::Home;

const TEMPLATES: [&str; 4] = ["adventure", "roguelike", "stealth", "puzzle"];

fn read(home: &Home, path: &str) -> String {
    fs::read_to_string(home.root().join(path)).unwrap()
}

fn title(home: &Home, folder: &str) -> String {
    let manifest: toml::Table = read(home, &format!("{folder}/game.toml")).parse().unwrap();
    manifest["title"].as_str().unwrap().to_owned()
}

/// The files in a folder and in its folders, sorted.
fn listing(root: &Path) -> Vec<String> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(root).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            paths.extend(listing(&entry.path()).iter().map(|path| format!("{name}/{path}")));
        } else {
            paths.push(name);
        }
    }
    paths.sort();
    paths
}

#[track_caller]
fn assert_sound(home: &Home, game: &str) {
    let checked = home.run(&format!("check {game}"));
    assert_eq!((checked.code, checked.err.as_str()), (Some(0), ""), "{game}");
    home.output(&format!("test {game}"));
}

#[test]
fn every_template_is_sound_and_its_test_wins() {
    assert_eq!(fs::read_dir("templates").unwrap().count(), TEMPLATES.len());
    let home = Home::new();
    for name in TEMPLATES {
        home.output(&format!("new {name} --template {name}"));
        assert_sound(&home, name);

        let test: toml::Table = read(&home, &format!("{name}/tests/win.toml")).parse().unwrap();
        let seed = test.get("seed").map_or(0, |seed| seed.as_integer().unwrap());
        let mut play = home.command(&format!("play {name} --seed {seed} --format json --actions"));
        let played = play.arg(test["actions"].as_str().unwrap()).output().unwrap();
        let end: Value = serde_json::from_slice(&played.stdout).unwrap();
        assert_eq!(end["ending"]["won"], true, "{name}");
    }
}

#[test]
fn every_template_survives_random_play() {
    let home = Home::new();
    for name in TEMPLATES {
        home.output(&format!("new {name} --template {name}"));
        home.output(&format!("simulate {name} --seed 1 --player random --games 8 --turns 200"));
    }
}

#[test]
fn the_default_is_the_adventure_and_the_commands_that_it_suggests_work() {
    let home = Home::new();
    let said = home.output("new mine");
    assert_eq!(
        read(&home, "mine/maps/village.txt"),
        include_str!("../../templates/adventure/maps/village.txt")
    );
    for command in ["play mine", "check mine", "test mine"] {
        assert!(said.contains(&format!("duskcast {command} ")), "{said}");
    }
    home.output("play mine --actions wait");
}

#[test]
fn a_copy_has_what_its_game_took_from_the_built_in_content() {
    let facings = ["down", "left", "leftDown", "leftUp", "right", "rightDown", "rightUp", "up"];
    let facings = facings.map(|name| format!("FOVs/{name}.txt"));
    let explore = ["maps/world.toml", "maps/world.txt", "rules/explore.toml"];
    let heist = ["FOVs/hound.txt", "FOVs/sentry.txt", "FOVs/watchman.txt", "rules/heist.toml"];
    let with_facings = |paths: &[&str]| -> Vec<String> {
        paths.iter().map(|&path| path.to_owned()).chain(facings.clone()).collect()
    };

    let home = Home::new();
    for (game, mut taken) in [
        ("lampwright", vec![]),
        ("explore", with_facings(&explore)),
        ("heist", with_facings(&heist)),
    ] {
        let copy = format!("my-{game}");
        home.output(&format!("new {copy} --from {game}"));
        assert_sound(&home, &copy);

        let own = listing(&Path::new("games").join(game));
        let mut written = listing(&home.root().join(&copy));
        assert!(own.iter().all(|path| written.contains(path)), "{game}");
        written.retain(|path| !own.contains(path) && Path::new(path).exists());
        taken.sort();
        assert_eq!(written, taken);
    }
    assert_eq!(title(&home, "my-heist"), "My Heist");

    home.write("my-explore/maps/world.txt", "#@#").write("my-explore/maps/world.toml", "");
    assert!(home.output("play my-explore --format json").contains(r#""at":[1,0]"#));
}

#[test]
fn the_title_is_the_folders_name_as_text() {
    let home = Home::new();
    for (folder, expected) in [
        ("night-ferry_2", "Night Ferry 2"),
        ("games/X-COM again", "X-COM again"),
        ("éclair", "Éclair"),
        ("___", "Untitled"),
        #[cfg(unix)]
        ("It's \"${win(1)}\" \\ '''", "It's \"${win(1)}\" \\ '''"),
        #[cfg(unix)]
        ("A\x1b[2J\nstart = 1", "A?[2J start = 1"),
    ] {
        let made = home.command("new").arg(folder).output().unwrap();
        assert!(made.status.success() && !made.stdout.contains(&0x1b), "{folder}");
        assert_eq!(title(&home, folder), expected);
        assert!(home.command("test").arg(folder).output().unwrap().status.success(), "{folder}");
    }

    home.write("old-mill/notes.md", "mine");
    let here = home.command("new .").current_dir(home.root().join("old-mill")).output().unwrap();
    assert!(here.status.success());
    assert_eq!(title(&home, "old-mill"), "Old Mill");
    assert_eq!(read(&home, "old-mill/notes.md"), "mine");
}

#[test]
fn a_suggested_command_can_be_pasted_into_a_shell() {
    let made = Home::new().command("new").arg("Tom's game").output().unwrap();
    assert!(String::from_utf8_lossy(&made.stdout).contains(r"duskcast play 'Tom'\''s game' "));
}

#[test]
fn nothing_is_written_where_anything_would_be_replaced() {
    for (path, words) in [
        ("game.toml", "a game here already"),
        ("Game.TOML", "a game here already"),
        ("maps/village.txt", "would replace"),
        ("Maps/Village.txt", "would replace"),
    ] {
        let home = Home::new();
        home.write(&format!("mine/{path}"), "# mine\n");
        home.assert_fails("new mine", 1, &[words, path]);
        assert_eq!(listing(&home.root().join("mine")), [path]);
        assert_eq!(read(&home, &format!("mine/{path}")), "# mine\n");
    }
    Home::new().write("mine", "text").assert_fails("new mine", 1, &["this is a file"]);
}

#[test]
fn a_command_that_was_cut_short_can_be_given_again() {
    let home = Home::new();
    home.output("new mine");
    home.assert_fails("new mine", 1, &["a game here already"]);
    fs::remove_file(home.root().join("mine/game.toml")).unwrap();
    home.output("new mine");
    assert_sound(&home, "mine");
}

#[test]
fn a_wrong_name_is_refused_with_the_right_ones() {
    let home = Home::new();
    home.assert_fails("new mine --template rogue", 2, &TEMPLATES);
    home.assert_fails("new mine --from hiest", 1, &["did you mean `heist`?"]);
    home.assert_fails("new mine --from heist --template puzzle", 2, &["--from", "--template"]);
    home.assert_fails("new mine --force", 2, &["--force"]);
    assert!(!home.root().join("mine").exists());
}

#[test]
fn two_games_of_one_name_have_ids_of_their_own() {
    let home = Home::new();
    let id = |folder: &str, seed: u32| {
        home.output(&format!("new {folder} --seed {seed}"));
        read(&home, &format!("{folder}/game.toml")).parse::<toml::Table>().unwrap()["id"].clone()
    };
    assert_eq!([id("a/my-game", 7), id("b/my-game", 8)], ["mygame-7".into(), "mygame-8".into()]);
}

#[test]
fn a_new_game_has_its_schemas() {
    let home = Home::new();
    home.output("new mine");
    assert!(home.output("schemas mine").contains("up to date"));
}
