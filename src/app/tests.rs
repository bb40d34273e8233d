//! The programs together: their keys, the settings and the title menu.

use super::title::Title;
use crate::colour::ColourLevel;
use crate::content::Content;
use crate::grid::Size;
use crate::launch::settings::Settings;
use crate::launch::{Setup, all_actions, seeded};
use crate::random::Seed;
use crate::term::{Action, KeyMap, animation_player as player};

use crate::atlantis::screens as atlantis;
use crate::crawl::screens as crawl;
use crate::engine::screens;
use crate::term::testing::{assert_screens, press, shake, stage, under_cursor};

#[test]
fn every_action_has_a_name_of_its_own_and_keys_that_parse() {
    let actions = all_actions(crate::app::PROGRAMS);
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
    for action in [&screens::all_actions()[..], &crawl, &atlantis::actions()].concat() {
        for (key, names) in meanings.iter().filter(|it| action.default_keys().contains(&it.0)) {
            assert!(names.contains(&action.name()), "{key} is {}", action.name());
        }
    }
}

#[test]
fn the_title_menu_opens_a_scene_and_escape_comes_back() {
    let mut stage = stage(Title::new(Setup::default()));
    assert!(stage.text().contains("› Lampwright"));
    assert!(press(&mut stage, "down enter").contains("Well Court"));
    assert!(press(&mut stage, "esc").contains("› Explore"));
    press(&mut stage, "esc");
    assert!(stage.is_finished());
}

#[test]
fn the_cursor_rests_on_what_is_chosen_in_each_program() {
    for (keys, expected) in [
        ("down down", "› Heist"),
        ("down enter", "@"),
        ("down enter ctrl-n down", "› Start over"),
        ("down down enter enter", "@"),
        ("down down down down down enter", "› seed"),
        ("down down down down down enter down", "› width"),
        ("up up enter", "You see only"),
    ] {
        let mut stage = stage(Title::new(Setup { seed: Some(Seed(1)), ..Setup::default() }));
        press(&mut stage, keys);
        assert!(under_cursor(&mut stage).starts_with(expected), "{keys}\n{}", stage.text());
    }
}

#[test]
fn the_cursor_rests_between_the_marks_of_the_hex_cursor() {
    for keys in ["down down down enter enter enter", "down down down down down down enter left"] {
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
    assert_eq!(after("down enter σ δ ;"), after("down enter s d q"));
    assert_eq!(after("down enter s d ;"), after("down enter s d"));
    assert_ne!(after("down enter s d q"), after("down enter s d"));
}

#[test]
fn a_small_screen_asks_for_room_and_takes_no_keys() {
    let mut stage = stage(Title::new(Setup::default()));
    stage.resize(Size::new(60, 20));
    assert!(press(&mut stage, "enter").contains("Needs 80x24; this terminal is 60x20"));
    stage.resize(Size::new(80, 24));
    assert!(stage.text().contains("› Lampwright"));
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
    let keys = Settings::load(Some(path), crate::app::PROGRAMS).unwrap().keys;
    let action = |key: &str| {
        keys.action(key.parse().unwrap(), &(crate::classic::PROGRAM.actions)()).map(Action::name)
    };
    assert_eq!(["f7", "f8", "f9"].map(action), [Some("save-map"), None, Some("walk-map")]);
}

#[test]
fn version_1_settings_open_whole() {
    let settings =
        Settings::load(Some("tests/fixtures/v1/settings.toml".into()), crate::app::PROGRAMS)
            .unwrap();
    assert_eq!(
        (settings.intro.as_deref(), settings.theme.get()),
        (Some("candle"), crate::launch::settings::Theme::Classic)
    );
    assert_eq!((settings.colours, settings.ascii), (Some(ColourLevel::Basic), Some(true)));
    let action =
        |key: &str| settings.keys.action(key.parse().unwrap(), &screens::WALKING).map(Action::name);
    assert_eq!(
        ["f", "x", "ctrl-e", "f5"].map(action),
        [Some("look"), None, Some("explore"), Some("explore")]
    );
}

#[test]
fn a_key_changes_the_theme_in_any_scene_and_the_settings_keep_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    let load = || Settings::load(Some(path.clone()), crate::app::PROGRAMS).unwrap();
    let settings = load();
    let remember = Box::new(move |scheme| settings.set_scheme(scheme));
    let mut stage = stage(Title::new(seeded())).remembering(remember);
    // The title menu, the lab, and a field of text in the lab.
    for (keys, name) in
        [("", "light"), ("down down down down down enter", "colour-blind"), ("enter", "dusk")]
    {
        press(&mut stage, keys);
        stage.press("f3".parse().unwrap());
        assert!(stage.text().starts_with(&format!(" Theme: {name} ")));
        assert_eq!(load().theme.get().scheme().name(), name);
    }
    stage.press("esc".parse().unwrap());
    assert!(stage.text().starts_with(" Map lab"));
    // The notice also goes by itself, but not one of a failure.
    (0..3).for_each(|_| stage.press("f3".parse().unwrap()));
    assert!(press(&mut stage, "").starts_with(" Map lab"));

    std::fs::write(&path, "theme = 3").unwrap();
    assert!(press(&mut stage, "f3").starts_with(" Theme: light. Not remembered: "));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "theme = 3");
}

#[test]
fn the_screens_are_as_recorded() {
    assert_screens("title", stage(Title::new(seeded())), &["", "up up enter"]);
    let intro = player::Player::open(Content::built_in(), "candle".into(), None).unwrap();
    assert_screens("animation", stage(intro), &[""]);
}

#[test]
fn games_in_the_data_folder_are_in_the_menu_and_a_renamed_pack_keeps_its_save() {
    let data = tempfile::tempdir().unwrap();
    let games = data.path().join("games");
    let put =
        |name: &str, bytes: &[u8]| crate::files::atomic::write(&games.join(name), bytes).unwrap();
    put("tides-1.zip", &std::fs::read("tests/fixtures/v1/pack.zip").unwrap());
    put("wreck.zip", b"no zip");
    put("z/game.toml", b"title = 'Anchors'");
    let open =
        || stage(Title::new(Setup { data_folder: Some(data.path().into()), ..Setup::default() }));

    assert!(press(&mut open(), "down down down").contains("› Anchors"));
    assert!(press(&mut open(), "up").contains("@ › Quit"));
    assert!(press(&mut open(), "down down down down down enter").contains("no zip file"));
    press(&mut open(), "down down down down enter d esc");
    std::fs::rename(games.join("tides-1.zip"), games.join("tides-2.zip")).unwrap();
    assert!(press(&mut open(), "down down down down enter").contains("@p#"));
}
