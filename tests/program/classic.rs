//! `duskcast classic`, and `check` on the files that it reads.

use std::fs;

use serde_json::{Value, json};

use crate::home::Home;

const MISSIONS: &str = include_str!("../fixtures/v1/missions.json");
/// The second of those, as flags.
const DEPOT: &str = "--width 60 --height 30 --corridor-width 2 --squares 1 --rooms 4 --room-min 8 \
    --room-max 11 --edge-rooms --room-overlap --room-walls 1 --room-wall-len 3 --room-wall-pad 2 \
    --doors --door-min 2 --door-max 3 --random-door-pos --pillars 6 --pillar-min 1 --pillar-max 4 \
    --walls 5 --wall-len 7 --locked-exit";

fn home() -> Home {
    let home = Home::new();
    home.write("m.json", MISSIONS);
    home
}

fn level(home: &Home, arguments: &str) -> Value {
    serde_json::from_str(&home.output(&format!("classic --seed 1 --format json {arguments}")))
        .unwrap()
}

#[test]
fn a_drawn_seed_is_shown_and_makes_the_map_again() {
    let home = home();
    let first = home.run("classic");
    let (seed, tally) = first.err.strip_prefix("seed ").unwrap().split_once(':').unwrap();
    assert_eq!(tally, " placed 4 of 4 squares, 26 of 26 rooms, 30 of 30 pillars, 50 of 50 walls\n");
    assert_eq!(first.out.len(), 232 * 63);
    assert_eq!(home.output(&format!("--seed {seed} classic")), first.out);
}

#[test]
fn json_has_a_line_for_each_seed() {
    let home = home();
    let out = home.output(&format!("classic --seed {} --count 3 --format json", u64::MAX));
    let levels: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(levels.iter().map(|level| &level["seed"]).collect::<Vec<_>>(), [u64::MAX, 0, 1]);
    assert_eq!(levels[2], level(&home, ""));
    let rooms = levels[2]["rooms"].as_array().unwrap();
    assert!(
        [json!(null), json!("red")].iter().all(|it| rooms.iter().any(|room| room["access"] == *it))
    );
    assert_eq!((&levels[2]["squares"][0]["width"], &levels[2]["walls"]), (&json!(8), &json!(50)));
}

#[test]
fn a_mission_and_saved_settings_say_what_the_flags_do() {
    let home = home();
    let loose =
        format!("\u{feff}// mine\r\n{}", MISSIONS.replace("\"Max\": 4 }", "\"Max\": 4, },"));
    home.write(
        "a.cdogscpn/missions.json",
        loose.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    home.write("saved.toml", include_str!("../fixtures/v1/classic-settings.toml"));
    for source in ["m.json", "m.json:2", "a.cdogscpn", "a.cdogscpn:2"] {
        assert_eq!(level(&home, &format!("--mission {source}")), level(&home, DEPOT), "{source}");
    }
    assert!(
        home.run("classic --mission m.json").err.starts_with("from m.json, mission 2: The Depot")
    );
    let saved = level(&home, &DEPOT.replace("--locked-exit", ""));
    assert_eq!(level(&home, "--preset saved.toml"), saved);
    assert_eq!(level(&home, "--mission saved.toml"), saved);
}

#[test]
fn flags_override_a_mission_and_the_last_form_of_a_switch_wins() {
    let home = home();
    let changed = DEPOT.replace("--edge-rooms", "").replace("--rooms 4", "--rooms 6");
    assert_eq!(level(&home, "--mission m.json --no-edge-rooms --rooms 6"), level(&home, &changed));
    assert_eq!(level(&home, "--no-doors --doors"), level(&home, ""));
    assert!(!home.output("classic --doors --no-doors").contains('+'));
}

#[test]
fn default_counts_follow_the_size_and_absurd_ones_end() {
    let home = home();
    assert!(home.run("classic --width 80 --height 24").err.contains("3 of 3 rooms"));
    assert!(
        home.run("classic --rooms 99999999999 --walls 2000000000")
            .err
            .contains(" of 2000000000 walls")
    );
}

#[test]
fn nonsense_is_a_note_in_a_file_and_an_error_in_flags() {
    let home = home();
    let outcome = home.run("classic --mission m.json:3");
    assert_eq!(
        (outcome.code, outcome.err.matches("note: m.json, mission 3: ").count()),
        (Some(0), 3)
    );
    assert!(
        outcome.err.contains("pillar-max is 1, but it must be at least pillar-min (3); using 3")
    );
    for (flags, word) in [
        ("--room-min 9 --room-max 5", "--room-max is 5"),
        ("--room-min 4 --door-min 3", "door-min plus 2"),
        ("--door-min 0", "at least 1"),
        ("--width 2049", "at most 2048"),
        ("--rooms -1", "from 0 up"),
        ("--count 2 -o a.txt", "one map"),
    ] {
        home.assert_fails(&format!("classic {flags}"), 2, &[word]);
    }
    assert!(home.run("classic --room-max 5").err.starts_with("note: room-min is 7"));
    home.output("classic --walls 0 --wall-len 0 --corridor-width 0");
    home.assert_fails("lab", 2, &["`duskcast classic` works without one"]);
}

#[test]
fn a_bad_mission_is_explained() {
    let home = home();
    home.write("maze.json", MISSIONS.replace("Cave", "Maze"));
    home.assert_fails("classic --mission maze.json:1", 1, &["maze.json:4:11", "type Maze"]);
    home.assert_fails("classic --mission m.json:0", 1, &["no mission 0"]);
    home.assert_fails("classic --mission gone.json:2", 1, &["gone.json"]);
    home.write("m.json", MISSIONS.replace("\"Width\": 60", "\"Width\": \"wide\""));
    home.assert_fails("classic --mission m.json", 1, &["m.json:12:12", "whole number"]);
    home.write("m.json", &MISSIONS[..200]);
    assert!(home.run("check m.json").err.contains("unterminated string"));
}

#[test]
fn a_mission_may_have_no_exit() {
    let home = home();
    home.write(
        "m.json",
        MISSIONS.replace("\"Walls\": 5,", "\"Walls\": 5, \"ExitEnabled\": false,"),
    );
    assert!(!home.output("classic --mission m.json").contains('>'));
    assert!(home.output("classic --mission m.json --exit").contains('>'));
}

#[test]
fn a_static_mission_is_printed_and_written_but_takes_no_settings() {
    let home = home();
    home.write("w.json", include_str!("../fixtures/v1/wharf.cdogscpn/missions.json"));
    assert_eq!(level(&home, "--mission w.json:1")["rows"][2], "#@g...G,,>#`");
    home.output("classic --mission w.json:1 -o maps/wharf.txt");
    home.output("view wharf --format json");
    home.assert_fails("classic --mission w.json:1 --rooms 3", 2, &["--rooms", "Static"]);
    home.assert_fails("classic --mission w.json:1 --count 2", 2, &["one map"]);
}

#[test]
fn settings_go_out_as_a_campaign_but_never_over_their_source() {
    let home = home();
    assert_eq!(home.output(&format!("classic {DEPOT} -o depot.cdogscpn")), "");
    assert_eq!(level(&home, "--mission depot.cdogscpn"), level(&home, DEPOT));
    home.assert_fails("classic -o depot.cdogscpn", 1, &["--force"]);
    home.assert_fails("classic --mission depot.cdogscpn -o depot.cdogscpn --force", 1, &["source"]);
}

#[test]
fn a_mod_changes_and_adds_presets() {
    let home = home();
    for name in ["town", "palace", "ruins", "quarry", "hedges"] {
        assert!(!home.run(&format!("classic --preset {name}")).err.contains("note"), "{name}");
    }
    home.write("rules/classic.toml", include_str!("../fixtures/v1/content/rules/classic.toml"));
    let town = level(&home, "--preset town");
    assert_eq!([&town["width"], &town["height"]], [50, 44]);
    assert_eq!(level(&home, "--preset yard")["rooms"].as_array().unwrap().len(), 1);
    home.assert_fails("classic --preset yrad", 1, &["did you mean `yard`?"]);
}

#[test]
fn check_reads_missions_presets_and_saved_settings() {
    let home = home();
    home.write("a.cdogscpn/missions.json", MISSIONS);
    home.write("saved.toml", include_str!("../fixtures/v1/classic-settings.toml"));
    assert_eq!(
        home.output("check m.json a.cdogscpn saved.toml"),
        "3 files: 0 errors, 6 warnings\n"
    );
    home.write("rules/classic.toml", "[preset.town]\nroms = 3\n");
    let outcome = home.run("check");
    assert!(outcome.code == Some(1) && outcome.err.contains("did you mean `rooms`?"));
}

#[test]
fn a_written_map_opens_whatever_the_materials_are() {
    let home = home();
    let text = home.output("classic --seed 5 -o maps/vault.txt --format text");
    assert_eq!(fs::read_to_string(home.root().join("maps/vault.txt")).unwrap(), text);
    let view = home.output("view vault --format json");
    home.write("materials/solid.txt", ".\n,\n:\ni\ny\n>\n").write("materials/walkable.txt", "#\n");
    assert_eq!(home.output("view vault --format json"), view);
    let outcome = home.run("check maps/vault.txt");
    assert_eq!(
        (outcome.out.as_str(), outcome.err.as_str()),
        ("1 file: 0 errors, 0 warnings\n", "")
    );
}

#[test]
fn a_picture_is_written_and_the_settings_are_never_written_over() {
    let home = home();
    assert_eq!(home.output("classic --mission m.json -o a.png"), "");
    assert!(fs::read(home.root().join("a.png")).unwrap().starts_with(b"\x89PNG"));
    home.write("a.toml", include_str!("../fixtures/v1/classic-settings.toml")).write("a.txt", "#");
    home.assert_fails("classic --preset a.toml -o a.txt", 1, &["would replace this source"]);
    home.assert_fails("classic -o b.toml", 2, &[".txt or .png"]);
}

#[test]
fn a_map_goes_out_as_a_campaign_and_comes_back() {
    let home = Home::new();
    let cellar = "#######\n#@.+.>#\n#######\n";
    home.write("maps/cellar.txt", cellar).output("map export cellar -o out.cdogscpn");
    home.output("map import out.cdogscpn -o maps/back.txt");
    assert_eq!(std::fs::read_to_string(home.root().join("maps/back.txt")).unwrap(), cellar);
    home.assert_fails("map import out.cdogscpn -o maps/b.txt --ice", 2, &["no option"]);
}
