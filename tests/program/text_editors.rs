//! `duskcast schemas`, and what `check` says of a whole game.

use std::fs;

use crate::home::Home;

fn game() -> Home {
    let home = Home::new();
    home.write("g/game.toml", "start = 'a'")
        .write("g/maps/a.txt", "@.")
        .write("g/tests/a.toml", "actions = 'right'\nexpect = 'turn == 1'");
    home
}

fn read(home: &Home, name: &str) -> String {
    fs::read_to_string(home.root().join(name)).unwrap()
}

#[test]
fn the_files_are_written_once_and_disturb_nothing() {
    let home = game();
    let commands = ["check g", "test g", "play g --seed 1 --actions right --format json"];
    let said = || commands.map(|command| home.run(command)).map(|it| (it.code, it.out, it.err));
    let before = said();
    assert!(before.iter().all(|it| it.0 == Some(0)), "{before:?}");
    assert!(home.output("schemas g").starts_with("Wrote 11 files"));
    assert!(home.output("schemas g").contains("up to date"));
    assert_eq!(said(), before);

    let taplo: toml::Table = read(&home, "g/.taplo.toml").parse().unwrap();
    for rule in taplo["rule"].as_array().unwrap() {
        assert!(home.root().join("g").join(rule["schema"]["path"].as_str().unwrap()).is_file());
    }
}

#[test]
fn a_stale_schema_is_refreshed_and_someone_elses_file_is_kept() {
    let home = game();
    home.output("schemas g");
    let fresh = read(&home, "g/.schemas/map.json");
    home.write("g/.schemas/map.json", fresh.replace("welcome", "hello"));
    assert!(home.output("schemas g").starts_with("Wrote 1 file"));
    assert_eq!(read(&home, "g/.schemas/map.json"), fresh);

    home.write("g/.schemas/map.json", "{}");
    home.assert_fails("schemas g", 1, &["did not write", "map.json"]);
    assert_eq!(read(&home, "g/.schemas/map.json"), "{}");
    home.assert_fails("schemas nowhere", 1, &["nowhere"]);
}

#[test]
fn an_authors_own_settings_are_added_to() {
    let home = game();
    let taplo = "\u{feff}# Mine.\r\n[[rule]]\r\ninclude = ['x/*.toml']\r\n\
                 schema.path = '.schemas/things.json'\r\n[formatting]\r\nalign_entries = true";
    home.write("g/taplo.toml", taplo).write("g/tombi.toml", "schemas = [] # Mine.\n");
    assert!(home.output("schemas g").contains("your taplo.toml and tombi.toml"));
    assert!(home.output("schemas g").contains("up to date"));
    assert!(!home.root().join("g/.taplo.toml").exists());

    let new = read(&home, "g/taplo.toml");
    assert!(new.starts_with(taplo) && !new.replace("\r\n", "").contains('\n'), "{new}");
    assert_eq!((new.matches("[[rule]]").count(), new.matches("things.json").count()), (8, 1));
    let new = read(&home, "g/tombi.toml");
    assert!(new.ends_with("# Mine.\n") && new.matches(".json").count() == 8, "{new}");
}

#[test]
fn broken_settings_stop_it_before_anything_is_written() {
    for broken in ["\nrule = 3", "\n[[rule"] {
        let home = game();
        home.write("g/.taplo.toml", broken).assert_fails("schemas g", 1, &[".taplo.toml:2:"]);
        assert!(!home.root().join("g/.schemas").exists());
    }
}

#[test]
fn check_warns_of_what_is_out_of_reach_and_still_succeeds() {
    let home = game();
    home.write("g/maps/b.txt", "@.").write("g/talks/a.toml", "\n[lost]\ntext = ''");
    let outcome = home.run("check g");
    assert_eq!(outcome.code, Some(0));
    assert!(outcome.out.ends_with("0 errors, 2 warnings\n"), "{}", outcome.err);
    assert!(outcome.err.contains("b.txt:1:1") && outcome.err.contains("a.toml:2:1"));
}

#[test]
fn a_map_that_is_only_stamped_needs_no_floor() {
    let home = game();
    let script = |call| format!("start = 'a'\non.turn = '{call}(\"wall\", cell(1, 0))'");
    home.write("g/maps/wall.txt", "#").write("g/game.toml", script("stamp"));
    assert_eq!(home.run("check g").err, "");
    home.write("g/game.toml", script("travel"));
    assert!(home.run("check g").err.starts_with("error: no cell of this map can be walked on"));
}

#[test]
fn a_mods_page_need_serve_only_one_game_and_its_maps_none() {
    let home = Home::new();
    home.write("m/maps/mine.txt", "@.").write("m/talks/a.toml", "fence.text = ''");
    assert_eq!(home.run("check m").err, "");
    home.write("m/talks/a.toml", "fense.text = ''");
    assert!(home.run("check m").err.contains("the page `fense`"));
}

#[test]
fn check_has_no_word_for_a_fresh_init() {
    let home = Home::new();
    home.output("init m");
    assert_eq!(home.run("check m").err, "");
}
