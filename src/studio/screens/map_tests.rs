//! The map editor on a game's maps, by its keys.

use std::fs;

use ratatui::style::Modifier;

use super::tests::OpenEditor;
use crate::engine::{Loader, World};
use crate::grid::Cell;
use crate::random::Seed;
use crate::term::testing::{assert_screens, press, shake};
use crate::term::{Input, Stage};

const GAME: &str = "start = 'hall'\ndark = true\nplayer.in-dark = 9\n\
                    things = { c = 'crab', l = 'lamp', w = 'watcher' }\nlevels.caves = {}\n";
const KINDS: &str = "crab = { glyph = 'K', colour = 'red', health = 1 }\n\
                     lamp = { glyph = '*', light = 5 }\n\
                     slab = { glyph = 'S', solid = true }\n\
                     watcher = { mind = 'hunt', mask = '@______', in-dark = 2 }\n";
const HALL: &str = "##########\n#@...c.:.#\n#........#\n##########\n";

fn game(hall: &str, notes: &str) -> OpenEditor {
    OpenEditor::with(&[
        ("game.toml", GAME),
        ("things/all.toml", KINDS),
        ("maps/hall.txt", hall),
        ("maps/hall.toml", notes),
        ("maps/cellar.txt", "#####\n#@.c#\n#####\n"),
        ("maps/cellar.toml", "# Damp\nname = 'The cellar'\n"),
    ])
}

fn played(game: &OpenEditor, actions: &str) -> World {
    let mut world =
        World::new(&Loader::folder(game.root.path()).check().unwrap(), Seed(1)).unwrap();
    actions.split_whitespace().for_each(|it| _ = world.apply(&it.parse().unwrap()).unwrap());
    world
}

/// The first `width` cells of a row of the screen, with an `x` for each that the overlay picks out.
fn picked(stage: &mut Stage, row: u16, width: u16) -> String {
    let screen = stage.draw();
    let is_picked = |x| screen[(x, row + 1)].modifier == Modifier::BOLD;
    (0..width).map(|x| if is_picked(x) { 'x' } else { '-' }).collect()
}

#[test]
fn things_show_as_their_kinds_and_their_own_keys_say() {
    let notes = "thing = [{ kind = 'lamp', at = [2, 1] }, { kind = 'crab', at = [3, 1], glyph = 'Q' },\n\
                 { kind = 'crap', at = [4, 1] }]";
    let mut stage = game(HALL, notes).edit("maps/hall.txt");
    let screen = stage.text();
    assert!(screen.contains("#@*Q!K.:.#") && screen.contains("unknown kind"), "{screen}");
    assert_eq!(stage.draw()[(5, 2)].fg, "red".parse::<crate::colour::Colour>().unwrap().into());
}

#[test]
fn things_are_placed_turned_moved_erased_and_undone() {
    let game = game(HALL, "# Mine\nversion = 1\n");
    let mut stage = game.edit("maps/hall.txt");
    // A crab is drawn on floor, and listed on cobbles. Then a watcher turns, and the first crab moves.
    press(&mut stage, "$ d space D space a a a a [ space . . d d = s space w space x ctrl-s");
    assert_eq!(game.read("maps/hall.txt"), "##########\n#@c....:.#\n#....c...#\n##########\n");
    assert!(game.read("maps/hall.toml").starts_with("# Mine"));
    let things: Vec<_> =
        played(&game, "").things().map(|it| format!("{} {}", it.kind(), it.at())).collect();
    assert_eq!(things, ["crab 2,1", "crab 5,2", "crab 7,1", "watcher 3,1"]);
    assert!(game.read("maps/hall.toml").ends_with("at = [3, 1]\nfacing = \"down\"\n"));

    press(&mut stage, &format!("{} ctrl-s", "ctrl-u ".repeat(8)));
    assert_eq!(
        [game.read("maps/hall.txt"), game.read("maps/hall.toml")],
        [HALL, "# Mine\nversion = 1\n"]
    );
}

#[test]
fn two_maps_are_linked_both_ways_and_played_before_they_are_saved() {
    let game = game(HALL, "");
    let mut stage = game.edit("maps/hall.txt");
    assert!(press(&mut stage, "w >").contains("No one can step here"));
    assert!(press(&mut stage, "s d > enter w enter").contains("No one can stand there"));
    assert!(press(&mut stage, "s d enter enter").contains("Linked both ways"));
    assert!(press(&mut stage, "a ctrl-p d").contains("The cellar"));
    assert!(!press(&mut stage, "a d").lines().next().unwrap().contains("cellar"));

    press(&mut stage, "esc ctrl-s");
    let way_back = "\n[[link]]\nat = [2, 1]\nto = \"hall\"\narrive = [2, 1]\n";
    assert_eq!(game.read("maps/cellar.toml"), format!("# Damp\nname = 'The cellar'\n{way_back}"));
    assert_eq!(played(&game, "right").map_name(), "cellar");
    assert_eq!(played(&game, "right left right").map_name(), "hall");

    press(&mut stage, "d > up enter ctrl-s");
    assert_eq!(played(&game, "right").map_name(), "caves:1");
}

#[test]
fn play_begins_at_the_cursor_wherever_the_game_would_put_the_player() {
    let game = game(HALL, "");
    let opening = "on.start = 'travel(\"cellar\")'\n";
    fs::write(game.root.path().join("game.toml"), format!("{GAME}{opening}")).unwrap();
    let mut stage = game.edit("maps/hall.txt");
    let screen = press(&mut stage, "d d s ctrl-p");
    assert!(screen.lines().next().unwrap().contains("3,2"), "{screen}");
    // The crab's own cell is taken, so the nearest free one serves.
    let screen = press(&mut stage, "esc w d d ctrl-p");
    assert!(screen.lines().next().unwrap().contains("4,1"), "{screen}");
}

#[test]
fn light_and_views_are_the_engines_and_follow_the_unsaved_map() {
    let game = game("l...w........\n@............\n", "");
    let mut stage = game.edit("maps/hall.txt");
    press(&mut stage, "tab tab");
    assert_eq!(picked(&mut stage, 0, 13), "xxxxxx-------");
    // In the dark the watcher sees 2 columns, and beyond that what is lit.
    press(&mut stage, "tab");
    assert_eq!(picked(&mut stage, 0, 13), "----xxx------");
    press(&mut stage, "D D d d w g l space s");
    assert_eq!(picked(&mut stage, 0, 13), "----xxxxxxx--");
    press(&mut stage, "a a a a w ] space s");
    assert_eq!(picked(&mut stage, 0, 13), "----xxx------", "a slab shades its own near side");
}

#[test]
fn a_lamp_and_an_eye_that_are_off_the_screen_reach_into_it() {
    let row = format!("{}l.w{}\n", ".".repeat(200), ".".repeat(200));
    let game = game(&format!("{row}{}", ".".repeat(403)), "start = [0, 1]");
    let mut stage = game.edit("maps/hall.txt");
    // The cursor comes in from the right, and so leaves the canvas starting at column 203.
    press(&mut stage, &format!("{} {} tab tab", "D ".repeat(45), "a ".repeat(199)));
    assert_eq!(stage.cursor(), Cell::new(0, 2));
    assert_eq!(picked(&mut stage, 0, 8), "xxx-----");
    press(&mut stage, "tab");
    assert_eq!(picked(&mut stage, 0, 8), "xxx-----");
}

#[test]
fn a_hidden_layer_is_not_shown_and_a_locked_one_says_so() {
    let game = game(HALL, "");
    let mut stage = game.edit("maps/hall.txt");
    assert!(press(&mut stage, "# enter esc").contains(" @   K    "));
    assert!(press(&mut stage, "d space").contains("The terrain layer is locked or hidden"));
    assert!(press(&mut stage, "# enter down down enter esc").contains("#@... .:.#"));
    press(&mut stage, "enter D enter ctrl-s");
    assert_eq!(game.read("maps/hall.txt"), HALL.replace("@...c.:", "@###c##"));
}

#[test]
fn changed_kinds_are_taken_in_and_a_broken_game_keeps_the_old() {
    let game = game(HALL, "");
    let mut stage = game.edit("maps/hall.txt");
    let mut after = |kinds: &str| {
        fs::write(game.root.path().join("things/all.toml"), kinds).unwrap();
        stage.send(Input::Shown);
        stage.text()
    };
    assert!(after(&KINDS.replace("'K'", "'V'")).contains("#@...V.:.#"));
    let broken = after("crab = ");
    assert!(broken.contains("#@...V.:.#") && broken.contains("The game does not load"), "{broken}");
}

#[test]
fn a_things_kind_is_changed_in_its_form_and_the_map_follows() {
    let game = game(HALL, "");
    let mut stage = game.edit("maps/hall.txt");
    assert!(press(&mut stage, "ctrl-k").contains("Put the cursor on a thing"));
    press(&mut stage, "d d d d ctrl-k / g l y p h enter enter backspace Z enter ctrl-s esc");
    assert!(stage.text().contains("#@...Z.:.#"), "{}", stage.text());
}

#[test]
fn random_input_breaks_no_map_of_a_game() {
    let notes =
        "link = [{ at = [8, 2], to = 'cellar' }]\nthing = [{ kind = 'watcher', at = [2, 2] }]";
    let game = game(HALL, notes);
    shake(|| game.edit("maps/hall.txt"), 2000);
}

#[test]
fn the_screens_of_a_game_are_as_recorded() {
    // The title line names the folder, and the other end of a link does not.
    let game = game(HALL, "");
    let mut stage = game.edit("maps/hall.txt");
    press(&mut stage, "d >");
    assert_screens("link", stage, &["enter d d"]);
}
