//! Drives scenes with no terminal.

use std::time::Duration;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::title::Title;
use super::*;
use crate::colour::ColourLevel;
use crate::grid::{Cell, Size};
use crate::random::stable_hash;
use crate::term::{Display, Input, KeyMap, Mouse, Options, Scene, Stage};

pub fn stage(scene: impl Scene + 'static) -> Stage {
    Stage::new(
        scene,
        Options {
            display: Display { colours: ColourLevel::True, ascii: false },
            ..Options::default()
        },
    )
}

/// Presses each of the keys named in `keys`, lets things settle, and returns the screen.
pub fn press(stage: &mut Stage, keys: &str) -> String {
    for key in keys.split_whitespace() {
        stage.press(key.parse().unwrap());
        stage.draw();
    }
    stage.wait(Duration::from_secs(5));
    stage.text()
}

/// Holds a key down for some seconds, lets go, and returns the screen.
pub fn hold(stage: &mut Stage, key: &str) -> String {
    stage.hold(key.parse().unwrap(), 100);
    press(stage, "")
}

/// The row that the terminal's cursor rests on, from the cursor on.
pub fn under_cursor(stage: &mut Stage) -> String {
    let screen = stage.text();
    let Cell { x, y } = stage.cursor();
    screen.lines().nth(y as usize).unwrap().chars().skip(x as usize).collect()
}

/// Presses each group of keys in turn, and compares every screen with `snapshots/NAME.snap` in the
/// caller's folder. Each screen ends in a hash of its colours, and where the cursor rests.
#[track_caller]
pub fn assert_screens(name: &str, mut stage: Stage, steps: &[&str]) {
    let mut screens = String::new();
    for keys in steps {
        let text = press(&mut stage, keys);
        let styles = stage.draw().content.into_iter().map(|cell| (cell.fg, cell.bg, cell.modifier));
        let colours = stable_hash(format!("{:?}", styles.collect::<Vec<_>>()).bytes()) as u32;
        let cursor = stage.cursor();
        let rows: String = text.lines().flat_map(|row| [row.trim_end(), "\n"]).collect();
        screens +=
            &format!("=== keys: {keys}\n{rows}--- colours {colours:08x}, cursor {cursor}\n\n");
    }

    let caller = Path::new(env!("CARGO_MANIFEST_DIR")).join(std::panic::Location::caller().file());
    insta::with_settings!({
        snapshot_path => caller.with_file_name("snapshots"),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, screens) });
}

/// Built-in content and a fixed seed, with nothing saved.
pub fn seeded() -> Setup {
    Setup { seed: Some(Seed(1)), ..Setup::default() }
}

/// The screens at which a layout is likeliest to slip.
const EDGES: [Size; 8] = [
    Size::new(1, 1),
    Size::new(400, 1),
    Size::new(1, 120),
    Size::new(20, 6),
    Size::new(81, 25),
    Size::new(400, 24),
    Size::new(80, 120),
    Size::new(400, 120),
];

/// Sends random keys, clicks and resizes, and checks that every frame fills its screen.
/// It backs out of any screen that asks for a path, since a test must not write to the current folder.
pub fn shake(open: impl Fn() -> Stage, inputs: usize) {
    let (inputs, seed) = crate::random::effort(inputs);
    let mut random = seed.stream("shake");
    let keys: Vec<_> =
        all_actions().into_iter().flat_map(|action| KeyMap::default().keys(action)).collect();
    let mice = [
        Mouse::Press,
        Mouse::Drag,
        Mouse::Release,
        Mouse::RightPress,
        Mouse::Hover,
        Mouse::WheelUp,
        Mouse::WheelDown,
    ];
    let (mut stage, mut size) = (open(), Size::new(80, 24));
    for _ in 0..inputs {
        match random.random_range(0..100) {
            0 => size = Size::new(random.random_range(1..100), random.random_range(1..30)),
            1 => size = Size::new(random.random_range(1..=400), random.random_range(1..=120)),
            2 => size = *EDGES.choose(&mut random).unwrap(),
            3..15 => size = Size::new(80, 24),
            15..25 => {
                // A drag can leave the window.
                let [x, y] = [size.width, size.height].map(|side| random.random_range(0..side + 3));
                let at = Cell::new(x, y);
                stage.send(Input::Mouse(*mice.choose(&mut random).unwrap(), at));
            }
            25..32 => stage.wait(Duration::from_millis(200)),
            32 => stage.send(Input::Paste("a\x1b[2J漢\r\n\tb".to_owned())),
            33..42 => stage.press("enter".parse().unwrap()),
            _ => stage.press(*keys.choose(&mut random).unwrap()),
        }
        if stage.is_finished() {
            stage = open();
        }
        stage.resize(size);
        let screen = stage.text();
        assert_eq!(screen.lines().count(), size.height as usize);
        if screen.contains("Export") || screen.contains("Where to save") {
            stage.press("esc".parse().unwrap());
        }
    }
}

#[test]
fn every_action_has_a_name_of_its_own_and_keys_that_parse() {
    let actions = all_actions();
    for action in &actions {
        assert!(
            actions.iter().all(|other| other == action || other.name() != action.name()),
            "{action:?}"
        );
        assert_eq!(
            KeyMap::default().keys(*action).len(),
            action.default_keys().len(),
            "{action:?}"
        );
    }
}

#[test]
fn the_letters_that_the_games_share_mean_one_thing() {
    let meanings: [(&str, &[&str]); 6] = [
        ("x", &["look", "look-here"]),
        ("t", &["travel", "leads", "go"]),
        ("o", &["explore", "scout"]),
        ("i", &["inventory", "party", "roster"]),
        ("m", &["log", "news"]),
        ("g", &["goals", "briefing", "guide"]),
    ];
    // The hex-crawl's world maker is a generator, where `m` is the menu.
    let crawl: Vec<_> =
        crawl::actions().into_iter().filter(|it| it.name() != "world-settings").collect();
    for action in [&explore::ACTIONS[..], &heist::ACTIONS, &crawl, &atlantis::actions()].concat() {
        for (key, names) in meanings.iter().filter(|it| action.default_keys().contains(&it.0)) {
            assert!(names.contains(&action.name()), "{key} is {}", action.name());
        }
    }
}

#[test]
fn the_title_menu_opens_a_scene_and_escape_comes_back() {
    let mut stage = stage(Title::new(Setup::default()));
    assert!(press(&mut stage, "enter").contains("Well Court"));
    assert!(press(&mut stage, "esc").contains("› Explore"));
    press(&mut stage, "esc");
    assert!(stage.is_finished());
}

#[test]
fn the_cursor_rests_on_what_is_chosen_in_each_program() {
    for (keys, expected) in [
        ("down", "› Heist"),
        ("enter", "@"),
        ("enter ctrl-n down", "› Start over"),
        ("down enter enter", "@"),
        ("down down down down enter", "› seed"),
        ("down down down down enter down", "› width"),
        ("up up enter", "You see only"),
    ] {
        let mut stage = stage(Title::new(Setup { seed: Some(Seed(1)), ..Setup::default() }));
        press(&mut stage, keys);
        assert!(under_cursor(&mut stage).starts_with(expected), "{keys}\n{}", stage.text());
    }
}

#[test]
fn the_cursor_rests_between_the_marks_of_the_hex_cursor() {
    for keys in ["down down enter enter enter", "down down down down down enter right"] {
        let mut stage = stage(Title::new(Setup { seed: Some(Seed(1)), ..Setup::default() }));
        press(&mut stage, keys);
        let is_marked = under_cursor(&mut stage).chars().take(6).any(|c| c == '<');
        assert!(is_marked, "{keys}\n{}", stage.text());
    }
}

#[test]
fn the_key_of_q_walks_on_a_greek_keyboard_and_only_there() {
    let after = |keys| {
        press(&mut stage(Title::new(Setup { seed: Some(Seed(1)), ..Setup::default() })), keys)
    };
    assert_eq!(after("enter σ δ ;"), after("enter s d q"));
    assert_eq!(after("enter s d ;"), after("enter s d"));
    assert_ne!(after("enter s d q"), after("enter s d"));
}

#[test]
fn a_small_screen_asks_for_room_and_takes_no_keys() {
    let mut stage = stage(Title::new(Setup::default()));
    stage.resize(Size::new(60, 20));
    assert!(press(&mut stage, "enter").contains("Needs 80x24; this terminal is 60x20"));
    stage.resize(Size::new(80, 24));
    assert!(stage.text().contains("› Explore"));
}

#[test]
fn random_input_breaks_nothing() {
    shake(|| stage(Title::new(Setup { seed: Some(Seed(1)), ..Setup::default() })), 4000);
}

#[test]
fn random_input_breaks_no_animation() {
    let play =
        |name: &str| stage(player::Player::open(Content::built_in(), name.into(), None).unwrap());
    shake(|| play("candle"), 500);
}

#[test]
fn the_lab_follows_the_shared_keys_unless_it_is_given_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    std::fs::write(&path, "[keys]\nsave = 'f7'\nplay = 'f8'\nwalk-map = 'f9'").unwrap();
    let keys = Settings::load(Some(path)).unwrap().keys;
    let action = |key: &str| keys.action(key.parse().unwrap(), &lab::actions()).map(Action::name);
    assert_eq!(["f7", "f8", "f9"].map(action), [Some("save-map"), None, Some("walk-map")]);
}

#[test]
fn version_1_settings_open_whole() {
    let settings = Settings::load(Some("tests/fixtures/v1/settings.toml".into())).unwrap();
    assert_eq!(
        (settings.intro.as_deref(), settings.theme.get()),
        (Some("candle"), explore::Theme::Classic)
    );
    assert_eq!((settings.colours, settings.ascii), (Some(ColourLevel::Basic), Some(true)));
    let action =
        |key: &str| settings.keys.action(key.parse().unwrap(), &explore::ACTIONS).map(Action::name);
    assert_eq!(
        ["f", "x", "ctrl-e", "f5"].map(action),
        [Some("look"), None, Some("explore"), Some("explore")]
    );
}

#[test]
fn the_screens_are_as_recorded() {
    assert_screens("title", stage(Title::new(seeded())), &["", "up up enter"]);
    let intro = player::Player::open(Content::built_in(), "candle".into(), None).unwrap();
    assert_screens("animation", stage(intro), &[""]);
}
