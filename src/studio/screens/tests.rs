//! The tasks of the authors' guide, by their keys.

use std::fs;
use std::time::Duration;

use tempfile::TempDir;

use super::*;
use crate::colour::Colour;
use crate::content::{Content, Mask};
use crate::grid::{Cell, Facing};
use crate::launch::seeded;
use crate::launch::settings::Settings;
use crate::term::testing::{assert_screens, press, shake, stage};
use crate::term::{Mouse, Stage};

pub(super) struct OpenEditor {
    pub root: TempDir,
    pub setup: Setup,
}

impl OpenEditor {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let root = TempDir::new().unwrap();
        files.iter().for_each(|(name, text)| {
            files::atomic::write(&root.path().join(name), text.as_bytes()).unwrap()
        });
        let settings =
            Settings::load(Some(root.path().join("settings.toml")), crate::app::PROGRAMS).unwrap();
        let setup = Setup {
            settings,
            data_folder: Some(root.path().join("data")),
            ..Setup::with(Content::open(root.path()).unwrap())
        };
        Self { root, setup }
    }

    pub fn edit(&self, name: &str) -> Stage {
        let mut stage = stage(open_file(&self.setup, &self.root.path().join(name)).unwrap());
        stage.draw();
        stage
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.root.path().join(name)).unwrap()
    }
}

fn type_in(stage: &mut Stage, text: &str) {
    text.chars().for_each(|c| stage.send(Input::Text(c)));
}

const FIELD: &str = "iiiii\niiiii\niiiii\n";

#[test]
fn a_house_is_drawn_given_materials_tried_out_and_saved() {
    let open_editor = OpenEditor::with(&[]);
    let mut stage = open_editor.edit("maps/house.txt");
    press(&mut stage, "tab 7 tab 5 enter");
    press(&mut stage, "q a r space c c d d space p w g | space ctrl-t enter");
    type_in(&mut stage, "pane");
    press(&mut stage, "enter down enter + % enter down down enter esc enter enter");
    assert!(press(&mut stage, "a a a a g % space d ctrl-p").contains("Trying it out"));
    press(&mut stage, "esc space ctrl-u ctrl-s");
    assert_eq!(open_editor.read("maps/house.txt"), "iiiiiii\ni#####i\ni%iii|i\ni#####i\niiiiiii\n");
    let materials = open_editor.setup.content().materials().unwrap();
    assert_eq!(
        ['|', '%'].map(|c| (materials.get(c).solid, materials.get(c).walkable)),
        [(false, false), (true, true)]
    );
    assert_eq!(materials.get('|').name, "pane");
}

#[test]
fn a_moving_colour_intro_with_an_i_in_it_is_made_set_and_exported() {
    let open_editor = OpenEditor::with(&[]);
    let mut stage = open_editor.edit("animations/hello.txt");
    press(
        &mut stage,
        "enter ; down down down down enter t h i esc + + + + + + + + + = enter ! ctrl-x",
    );
    type_in(&mut stage, &open_editor.root.path().join("hello.gif").to_string_lossy());
    press(&mut stage, "enter");
    let intro = Settings::load(open_editor.setup.settings.path.clone(), crate::app::PROGRAMS)
        .unwrap()
        .intro
        .unwrap();
    let animation = Content::built_in().animation(intro).unwrap();
    let tile = animation.frames()[9].tile(Cell::new(40 + 1 + 9, 12)).unwrap();
    assert_eq!(
        (animation.frames().len(), tile.glyph, tile.ink),
        (10, 'i', "red".parse::<Colour>().ok())
    );
    assert!(fs::read(open_editor.root.path().join("hello.gif")).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn the_mask_editor_previews_moves_the_eye_and_makes_the_other_seven() {
    let open_editor =
        OpenEditor::with(&[("FOVs/right.txt", "@___\n"), ("maps/world.txt", "::::@:#::\n")]);
    let mut stage = open_editor.edit("FOVs/right.txt");
    assert!(stage.text().contains("░@:# "));
    assert!(press(&mut stage, "d @").contains(":@:# "));
    press(&mut stage, "= ctrl-s");
    assert_eq!(
        open_editor.setup.content().masks().unwrap()[Facing::Left],
        Mask::parse("__@_").unwrap()
    );
}

#[test]
fn a_mouse_stroke_is_one_step() {
    let open_editor = OpenEditor::with(&[("maps/a.txt", FIELD)]);
    let mut stage = open_editor.edit("maps/a.txt");
    for (mouse, x, y) in
        [(Mouse::Press, 0, 1), (Mouse::Drag, 3, 1), (Mouse::Drag, 3, 2), (Mouse::Release, 3, 2)]
    {
        stage.send(Input::Mouse(mouse, Cell::new(x, y)));
    }
    press(&mut stage, "ctrl-s");
    assert_eq!(open_editor.read("maps/a.txt"), "####i\niii#i\niiiii\n");
    press(&mut stage, "ctrl-u ctrl-s");
    assert_eq!(open_editor.read("maps/a.txt"), FIELD);
}

#[test]
fn a_paste_is_a_stamp_and_a_selection_flips_and_moves() {
    let open_editor = OpenEditor::with(&[("maps/a.txt", FIELD)]);
    let mut stage = open_editor.edit("maps/a.txt");
    stage.send(Input::Paste("ab\rc".to_owned()));
    press(
        &mut stage,
        "space esc v space c space down down down enter space q space enter q space ctrl-s",
    );
    assert_eq!(open_editor.read("maps/a.txt"), "ibaii\niicii\niiiii\n");
}

#[test]
fn a_move_over_the_edge_and_the_notes_in_an_erased_selection_are_told_of() {
    let sign = "[[sign]]\nat = [0, 0]\ntext = 'x'\n";
    let open_editor = OpenEditor::with(&[("maps/a.txt", FIELD), ("maps/a.toml", sign)]);
    let moved = press(&mut open_editor.edit("maps/a.txt"), "v space d d space enter d space");
    assert!(moved.contains("gone over the edge"), "{moved}");
    let open_editor = OpenEditor::with(&[("maps/a.txt", FIELD), ("maps/a.toml", sign)]);
    let erased = press(&mut open_editor.edit("maps/a.txt"), "v space q a space up enter");
    assert!(erased.contains("Erased, with 1 sign."), "{erased}");
}

#[test]
fn notes_are_placed_and_removed() {
    let open_editor = OpenEditor::with(&[("maps/a.txt", FIELD)]);
    let mut stage = open_editor.edit("maps/a.txt");
    press(&mut stage, "@ d ! H i enter d * k e y enter s & enter a & enter x ctrl-s");
    let map = open_editor.setup.content().map("a").unwrap();
    let notes = map.notes();
    assert_eq!(
        (map.start(), notes.signs[0].at, notes.items[0].name.as_str()),
        (Some(Cell::new(2, 1)), Cell::new(3, 1), "key")
    );
    assert_eq!(notes.guards.iter().map(|guard| guard.at).collect::<Vec<_>>(), [Cell::new(4, 2)]);
}

#[test]
fn the_sight_overlay_shows_the_shadows() {
    let open_editor = OpenEditor::with(&[("maps/a.txt", "ii@#ii\n")]);
    let screen = press(&mut open_editor.edit("maps/a.txt"), "tab");
    assert!(screen.lines().nth(1).unwrap().starts_with("··@#  ░"), "{screen}");
}

#[test]
fn work_is_offered_back_after_a_crash_until_it_is_thrown_away() {
    let open_editor = OpenEditor::with(&[("maps/a.txt", FIELD)]);
    let mut crashed = open_editor.edit("maps/a.txt");
    crashed.press("space".parse().unwrap());
    crashed.wait(Duration::from_secs(2));
    assert!(
        !open_editor.edit("maps/a.txt").text().contains("Unsaved"),
        "a running editor's work is its own"
    );
    drop(crashed);
    assert!(stage(Chooser::new(open_editor.setup.clone())).text().contains("unsaved work"));

    let mut undecided = open_editor.edit("maps/a.txt");
    press(&mut undecided, "esc");
    assert!(undecided.is_finished());
    let mut stage = open_editor.edit("maps/a.txt");
    assert!(press(&mut stage, "enter").contains("a.txt [unsaved]"));
    assert!(press(&mut stage, "ctrl-c").contains("Leave without saving"));
    press(&mut stage, "down enter");
    assert!(stage.is_finished() && !open_editor.edit("maps/a.txt").text().contains("Unsaved"));
    assert_eq!(open_editor.read("maps/a.txt"), FIELD);
}

#[test]
fn built_in_content_asks_where_to_save_a_copy_and_is_then_played_from_there() {
    let root = TempDir::new().unwrap();
    let setup = Setup::default();
    let mut stage = stage(open_file(&setup, Path::new("world")).unwrap());
    assert!(press(&mut stage, "d space ctrl-s").contains("Where to save"));
    type_in(&mut stage, &root.path().to_string_lossy());
    press(&mut stage, "enter");
    let world = setup.content().map("world").unwrap();
    assert_eq!((world.cells()[Cell::new(31, 31)], world.name().as_str()), ('#', "Wickmere Vale"));
}

#[test]
fn random_input_breaks_no_editor() {
    for (name, text) in [
        ("maps/a.txt", FIELD),
        ("FOVs/up.txt", "0_0\n0@0\n"),
        ("animations/a.txt", "2\n2\n2\nabcdefgh"),
        ("materials/solid.txt", "#"),
    ] {
        let open_editor = OpenEditor::with(&[(name, text), ("maps/world.txt", FIELD)]);
        shake(|| open_editor.edit(name), 3000);
    }
}

#[test]
fn an_i_that_is_typed_or_pasted_in_a_word_stays_a_letter_in_a_map() {
    let open_editor = OpenEditor::with(&[("maps/a.txt", "@iiii\niiiii\niiiii\n")]);
    let mut stage = open_editor.edit("maps/a.txt");
    press(&mut stage, "d t m i n e esc down left left left");
    stage.send(Input::Paste("Hi a".to_owned()));
    press(&mut stage, "space down");
    stage.send(Input::Paste("#ii#".to_owned()));
    press(&mut stage, "space ctrl-s");
    assert_eq!(open_editor.read("maps/a.txt"), "@mıne\niHıia\ni#ii#\n");
    let map = open_editor.setup.content().map("a").unwrap();
    assert_eq!(map.material(Cell::new(2, 0)).unwrap().glyph, 'i');
}

#[test]
fn an_at_sign_that_is_left_out_is_still_told_of_once_the_text_is_on_the_map() {
    let open_editor = OpenEditor::with(&[("maps/a.txt", FIELD)]);
    for text in ["me@x.org", "#i@i#"] {
        let mut stage = open_editor.edit("maps/a.txt");
        stage.send(Input::Paste(text.to_owned()));
        assert!(press(&mut stage, "space").contains("An @ is not stamped"), "{text}");
        press(&mut stage, "ctrl-s");
    }
    assert!(press(&mut open_editor.edit("maps/a.txt"), "t m @ x").contains("The @ is not painted"));
}

#[test]
fn a_form_changes_only_what_is_typed_in_it() {
    let notes = "[[sign]]\nat = [2, 1]\ntext = '''\nKeep out\nof  here\n'''\n\n\
                 [[item]]\nname = 'cup'\ncolour = 'red'\nat = [[3, 1], [4, 1]]\n";
    let open_editor = OpenEditor::with(&[("maps/a.txt", FIELD), ("maps/a.toml", notes)]);
    press(&mut open_editor.edit("maps/a.txt"), "! right . enter d * right s enter x ctrl-s");
    let expected = notes.replace("here", "here.").replace("cup", "cups").replace("[3, 1], ", "");
    assert_eq!(open_editor.read("maps/a.toml"), expected);
}

#[test]
fn the_table_and_the_trials_know_the_maps_own_legend_and_the_table_changes_it() {
    let legend = "[legend]\no = { name = 'cask', solid = true } # oak\n";
    let open_editor = OpenEditor::with(&[("maps/a.txt", "@oii\niiii\n"), ("maps/a.toml", legend)]);
    let mut stage = open_editor.edit("maps/a.txt");
    for trial in ["ctrl-p", "ctrl-g"] {
        let mut stage = open_editor.edit("maps/a.txt");
        let screen = press(&mut stage, &format!("{trial} x right"));
        assert!(screen.contains("cask"), "{screen}");
    }
    let table = press(&mut stage, "d i ctrl-t");
    assert!(table.contains("o * cask") && !table.contains("not defined"), "{table}");
    press(&mut stage, "right right right right enter esc ctrl-s");
    assert_eq!(open_editor.read("maps/a.toml"), legend.replace("true", "false"));
    assert!(!open_editor.root.path().join("materials").exists());
}

#[test]
fn the_screens_are_as_recorded() {
    let edit = |name| stage(open_file(&seeded(), Path::new(name)).unwrap());
    assert_screens("chooser", stage(Chooser::new(seeded())), &[""]);
    assert_screens("map", edit("world"), &["tab", "m"]);
    assert_screens("mask", edit("right"), &[""]);
    assert_screens("materials", edit("materials"), &[""]);
    assert_screens("animation", edit("candle"), &["tab"]);
}
