use std::path::Path;

use super::{Lab, classic};
use crate::app::title::Title;
use crate::grid::{Cell, Size};
use crate::launch::{Setup, seeded};
use crate::mapgen::classic::{Recipe, Settings};
use crate::random::Seed;
use crate::term::testing::{assert_screens, press, shake, stage};
use crate::term::{Input, Mouse, Stage};

fn setup() -> Setup {
    let mut setup = seeded();
    setup.settings.programs = crate::app::PROGRAMS;
    setup
}

/// It fits whole at 80x24.
fn small() -> Settings {
    Settings { squares: 1, ..Settings::default().scaled_to(Size::new(52, 18)) }
}

fn lab(settings: Settings) -> Stage {
    let mut stage = stage(Lab::new(&setup(), settings, None));
    stage.draw();
    stage
}

fn shows(screen: &str, settings: &Settings, seed: u64) -> bool {
    classic::generate(settings, Seed(seed)).rows().all(|row| screen.contains(&row))
}

/// Opens a form with `key`, and answers it with `path`.
fn answer(stage: &mut Stage, key: &str, path: &Path) -> String {
    press(stage, key);
    stage.send(Input::Paste(path.display().to_string()));
    press(stage, "enter")
}

fn click(stage: &mut Stage, x: i32, y: i32) -> String {
    for mouse in [Mouse::Press, Mouse::Release] {
        stage.send(Input::Mouse(mouse, Cell::new(x, y)));
    }
    stage.text()
}

#[test]
fn the_title_menu_opens_it_and_every_setting_is_scrolled_to() {
    let mut stage = stage(Title::new(setup()));
    let screen = press(&mut stage, "up up up up up enter");
    assert!(screen.contains("seed 1  231x63") && screen.contains("26 of 26"), "{screen}");
    assert!(screen.contains("4 more below") && !screen.contains("locked-exit"), "{screen}");
    let screen = screen + click(&mut stage, 5, 22).as_str();
    assert!(Settings::default().fields().all(|field| screen.contains(field.name)), "{screen}");
    assert!(press(&mut stage, "down").contains("› seed"));
}

#[test]
fn each_keystroke_remakes_the_map() {
    let mut stage = lab(small());
    assert!(shows(&stage.text(), &small(), 1));
    assert!(shows(&press(&mut stage, "right"), &small(), 2));
    let screen = press(&mut stage, "up up up up up enter 9 9 enter");
    assert!(shows(&screen, &Settings { walls: 99, ..small() }, 2), "{screen}");
    assert!(screen.contains("! ") && screen.contains(" of 99"), "{screen}");
    assert!(press(&mut stage, "enter x enter").contains("walls must be a whole number"));
}

#[test]
fn a_minimum_pushes_its_maximum_along() {
    let screen = press(&mut lab(small()), "up up up up up up up pageup");
    assert!(screen.contains("pillar-max is now 12"), "{screen}");
}

#[test]
fn the_stages_are_stepped_through() {
    let mut stage = lab(small());
    let squares = press(&mut stage, "tab");
    assert!(squares.contains("› squares") && squares.contains("::::") && !squares.contains(",,,"));
    assert!(press(&mut stage, "tab").contains(",,,"));
    assert!(shows(&press(&mut stage, "shift-tab shift-tab"), &small(), 1));
}

#[test]
fn a_large_map_is_panned_and_seen_whole() {
    let mut stage = lab(Settings::default());
    let middle = stage.text();
    assert!(middle.contains("Part of the map") && press(&mut stage, "shift-left") != middle);
    let whole = press(&mut stage, "- - - - -");
    assert!(whole.contains("All of the map") && whole.contains('@') && whole.contains('>'));
    assert!(click(&mut stage, 50, 11).contains("Part of the map"));
    stage.resize(Size::new(260, 70));
    assert!(shows(&stage.text(), &Settings::default(), 1));
}

#[test]
fn the_mouse_changes_values_and_stages() {
    let mut stage = lab(small());
    assert!(click(&mut stage, 26, 1).contains("seed 2 "));
    assert!(click(&mut stage, 24, 2).contains("51x18"));
    assert!(click(&mut stage, 45, 1).contains("› rooms"));
}

#[test]
fn presets_and_missions_are_loaded() {
    let mut stage = lab(small());
    assert!(press(&mut stage, "p enter").contains("town: small houses"));
    let missions = Path::new("tests/fixtures/v1/missions.json");
    assert!(answer(&mut stage, "o", missions).contains("Which one"));
    assert!(press(&mut stage, "down enter").contains("room-min is now 3"));
    let screen = answer(&mut stage, "o", &missions.with_extension("json:1"));
    assert!(screen.contains("The Grotto") && screen.contains("fill-percent"), "{screen}");
}

#[test]
fn saved_settings_come_back_and_nothing_is_replaced_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my vault.toml");
    let mut stage = lab(small());
    answer(&mut stage, "ctrl-k", &path.with_extension(""));
    press(&mut stage, "up right");
    assert!(answer(&mut stage, "ctrl-s", &path.with_extension("txt")).contains("would replace"));
    press(&mut stage, "enter");
    assert_eq!(Recipe::open(&path).unwrap().settings, small());
    assert!(shows(&answer(&mut stage, "o", &path), &small(), 1));
}

#[test]
fn the_map_is_walked_and_edited() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("vault.txt");
    let mut stage = lab(small());
    assert!(press(&mut stage, "g").contains("Trying it out"));
    press(&mut stage, "esc");
    assert!(!answer(&mut stage, "e", &path).contains("Map lab"));
    assert!(shows(&std::fs::read_to_string(&path).unwrap(), &small(), 1));
    assert!(press(&mut stage, "esc").contains("Map lab"));
    assert!(press(&mut stage, "e").contains("vault.txt"));
}

#[test]
fn a_static_mission_is_shown_walked_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wharf.txt");
    let mut stage = lab(small());
    let screen = answer(&mut stage, "o", Path::new("tests/fixtures/v1/wharf.cdogscpn:1"));
    assert!(screen.contains("#@g...G,,>#") && !screen.contains("room-min"), "{screen}");
    assert_eq!(press(&mut stage, "r right tab"), screen);
    assert!(press(&mut stage, "g").contains("Ahead green key"));
    press(&mut stage, "esc");
    answer(&mut stage, "ctrl-s", &path);
    assert!(std::fs::read_to_string(&path).unwrap().contains("#@g...G,,>#"));
    assert!(press(&mut stage, "t").contains("room-min"));
    shake(
        || {
            let recipe = Recipe::open("tests/fixtures/v1/wharf.cdogscpn:1".as_ref()).unwrap();
            crate::term::testing::stage(Lab::new(&setup(), small(), Some(&recipe)))
        },
        500,
    );
}

#[test]
fn the_settings_are_saved_as_a_campaign_and_another_is_not_replaced_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("raid.cdogscpn");
    let mut stage = lab(small());
    assert!(answer(&mut stage, "c", &path.with_extension("")).contains("Saved"));
    press(&mut stage, "down right");
    assert!(answer(&mut stage, "c", &path).contains("would replace"));
    press(&mut stage, "enter");
    assert_eq!(Recipe::open(&path).unwrap().settings, small());
}

#[test]
fn the_editors_key_exports_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.png");
    answer(&mut lab(small()), "ctrl-x", &path);
    assert!(std::fs::read(path).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn random_input_breaks_nothing() {
    shake(|| lab(Settings::default()), 3000);
}

#[test]
fn the_screens_are_as_recorded() {
    assert_screens(
        "lab",
        stage(Lab::new(&seeded(), Default::default(), None)),
        &["", "p", "enter +"],
    );
}
