//! Two windows on one game, a kill in the middle of play, and a disk that refuses a save.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::home::Home;
use crate::pty::Pty;

const HALL: &str = "##########\n#@.......#\n##########\n";

fn start(home: &Home, arguments: &str, words: &str) -> Pty {
    let mut pty = Pty::spawn(home.command(arguments));
    pty.expect(words);
    pty
}

fn only_save(home: &Home, folder: &str) -> Option<PathBuf> {
    let entries = fs::read_dir(home.root().join("data/duskcast").join(folder)).ok()?;
    let mut paths = entries.map(|entry| entry.unwrap().path());
    paths.find(|path| path.extension().is_some_and(|it| it == "json"))
}

/// Waits until the value at `pointer` in the save is `wanted`.
#[track_caller]
fn await_saved(home: &Home, folder: &str, pointer: &str, wanted: Value) {
    let saved = || {
        let json: Value = serde_json::from_slice(&fs::read(only_save(home, folder)?).ok()?).ok()?;
        json.pointer(pointer).cloned()
    };
    let began = Instant::now();
    while saved().as_ref() != Some(&wanted) {
        assert!(began.elapsed() < Duration::from_secs(30), "{pointer} is {:?}", saved());
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_second_window_is_refused_until_the_first_is_closed() {
    let home = Home::new();
    home.write("mail/report.3", include_bytes!("../fixtures/atlantis/report.3"));
    for game in ["explore", "heist", "crawl", "atlantis play mail"] {
        let mut first = start(&home, game, "Esc");
        let mut second = start(&home, game, "already open in another window");
        assert_eq!(second.exit_code(), Some(1), "{game}");

        first.send("\x03");
        assert_eq!(first.exit_code(), Some(0), "{game}");
        start(&home, game, "Esc");
    }
}

#[test]
fn each_game_is_saved_while_it_is_still_running() {
    let home = Home::new();
    home.write("hall.txt", HALL);
    let mut explore = start(&home, "explore hall.txt", "1,1");
    explore.send("d");
    await_saved(&home, "explore", "/state/progress/turn", json!(1));

    let mut heist = start(&home, "heist --seed 1", "Go in");
    heist.send("\rf");
    await_saved(&home, "", "/state/progress/vars/smoke/whole", json!(0));

    let home = Home::new();
    let mut crawl = start(&home, "crawl --seed 7", "Begin as");
    crawl.send("\r");
    await_saved(&home, "", "/state/game/hours", json!(0));
}

#[test]
fn a_failed_save_is_shown_holds_up_leaving_and_can_be_tried_again() {
    let home = Home::new();
    home.write("hall.txt", HALL);
    let mut game = start(&home, "explore hall.txt", "1,1");
    await_saved(&home, "explore", "/state/progress/turn", json!(0));
    let save = only_save(&home, "explore").unwrap();
    fs::remove_file(&save).unwrap();
    fs::create_dir(&save).unwrap();

    game.send("d");
    game.expect("Not saved.");
    game.send("\x03");
    game.expect("Leave without saving");
    fs::remove_dir(&save).unwrap();
    game.send("\r");
    assert_eq!(game.exit_code(), Some(0));
    await_saved(&home, "explore", "/state/progress/turn", json!(1));
}
