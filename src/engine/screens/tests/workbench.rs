use tempfile::TempDir;

use super::*;
use crate::engine::playthrough::Playthrough;
use crate::files::atomic;

const GAME: &str =
    "start = 'a'\nplayer.health = 3\nvars.gold = 0\nthings = { w = 'wolf', t = 'trap' }";
const THINGS: &str = "wolf = { mind = 'sleep', health = 2, vars.fleas = 7 }\n\
                      trap.on.enter = 'lose(\"Snap.\")'";

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let files =
        [("game.toml", GAME), ("things/a.toml", THINGS), ("maps/a.txt", "@...t\n#####\n....w")];
    for (path, text) in files {
        atomic::write(&folder.path().join(path), text.as_bytes()).unwrap();
    }
    folder
}

fn open(folder: &TempDir) -> Stage {
    stage(Play::open(&seeded(), Loader::folder(folder.path()), None).unwrap())
}

fn run(stage: &mut Stage, line: &str) -> String {
    press(stage, "f9");
    line.chars().for_each(|c| stage.send(Input::Text(c)));
    let screen = press(stage, "enter");
    press(stage, "esc");
    screen
}

fn assert_shows(screen: &str, words: &[&str]) {
    assert!(words.iter().all(|it| screen.contains(it)), "{words:?}\n{screen}");
}

#[test]
fn the_console_keeps_what_a_line_changes_and_undoes_one_that_fails() {
    let mut stage = open(&folder());
    assert_shows(&run(&mut stage, "vars.gold += 5; vars.gold * 9"), &["45"]);
    assert_shows(&run(&mut stage, "vars.gold = 70; roll(0)"), &["0 sides"]);
    assert_shows(
        &run(&mut stage, "[vars.gold, turn, things(\"wolf\")]"),
        &["[5, 0, [wolf at 4,2]]"],
    );
    assert_shows(&press(&mut stage, "f9 up up up enter"), &["90"]);
    press(&mut stage, "esc");
    assert_shows(&run(&mut stage, "vars"), &["#{gold: 10}"]);
}

#[test]
fn the_inspector_shows_an_unseen_things_mind_and_makes_it_me() {
    let mut stage = open(&folder());
    assert_shows(
        &press(&mut stage, "f8 up enter"),
        &["wolf, on turn 0", "sleep", "hurt → hunt", "fleas"],
    );
    assert_shows(&press(&mut stage, "esc"), &["› w wolf"]);
    assert_shows(&run(&mut stage, "me.vars.fleas * 111"), &["777"]);
}

#[test]
fn stepping_back_undoes_an_ending_a_line_and_any_number_of_turns() {
    let mut stage = open(&folder());
    press(&mut stage, &"space ".repeat(120));
    run(&mut stage, "vars.gold = 5");
    assert_shows(&press(&mut stage, "d d d d"), &["Snap."]);
    assert_shows(&press(&mut stage, "f7"), &["Back at turn 123."]);
    press(&mut stage, "f7 f7 f7 f7");
    assert_shows(&run(&mut stage, "[turn, vars.gold, ending()]"), &["[120, 0, \"\"]"]);
    assert_shows(&press(&mut stage, &"f7 ".repeat(71)), &["Back at turn 49."]);
    assert_shows(&press(&mut stage, &"f7 ".repeat(50)), &["Back at turn 0.", "no further"]);
}

#[test]
fn a_saved_test_passes_and_a_run_that_the_console_changed_is_refused() {
    let folder = folder();
    let mut stage = open(&folder);
    press(&mut stage, "d d d f7 space");
    run(&mut stage, "vars.gold");
    assert_shows(&press(&mut stage, "f6 enter"), &["tests/run-1.toml"]);
    let test = Playthrough::read(&folder.path().join("tests/run-1.toml")).unwrap();
    assert_eq!(test.actions, ["right", "right", "wait"].map(|it| it.parse().unwrap()));
    assert!(!test.expects_nothing());
    test.test(&Loader::folder(folder.path()).load().unwrap()).unwrap();

    assert_shows(&press(&mut stage, "f6 r u n - 1 enter"), &["There is a test of that name."]);
    press(&mut stage, "esc");
    run(&mut stage, "vars.gold = 1");
    assert_shows(&press(&mut stage, "f6"), &["This run was changed"]);
    assert_shows(&press(&mut stage, "f7 f6 enter"), &["tests/run-2.toml"]);
}

#[test]
fn a_pack_has_no_workbench() {
    let loader = Loader::packed("tests/fixtures/v1/pack.zip").unwrap();
    let mut stage = stage(Play::open(&seeded(), loader, None).unwrap());
    let before = stage.text();
    assert_eq!(press(&mut stage, "f9 f8 f7 f6"), before);
}

#[test]
fn the_workbench_takes_random_input() {
    let folder = folder();
    let start = |keys: &'static str| {
        let mut stage = open(&folder);
        press(&mut stage, keys);
        stage
    };
    ["d f9", "d f8", "d d f7 f6"].into_iter().for_each(|keys| shake(|| start(keys), 700));
}
