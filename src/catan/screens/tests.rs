use super::*;
use crate::catan::Chit;
use crate::launch::seeded;
use crate::term::testing::{assert_screens, press, shake, stage};

fn scene() -> Catan {
    Catan::open(&Setup { seed: Some(Seed(3)), ..Setup::default() }, Printing::default()).unwrap()
}

#[test]
fn pinned_hexes_stay_while_the_rest_is_dealt_again() {
    let mut scene = scene();
    let before = scene.board.clone();
    scene.pins.extend(before.spots[..3].iter().map(|spot| spot.hex));
    scene.reroll();
    assert_eq!(scene.board.spots[..3], before.spots[..3]);
    assert_ne!(scene.board.spots, before.spots);
}

#[test]
fn a_swap_that_puts_reds_together_is_marked_and_cannot_be_pinned_through() {
    let mut scene = scene();
    let reds: Vec<_> = scene
        .board
        .spots
        .iter()
        .filter(|spot| spot.chit.is_some_and(Chit::is_red))
        .map(|spot| spot.hex)
        .collect();
    let beside = reds[0].neighbours().into_iter().find(|&hex| scene.board.is_land(hex)).unwrap();
    scene.held = Some(reds[1]);
    scene.view.cursor = beside;
    scene.pins.extend([reds[0], beside]);
    let mut stage = stage(scene);
    assert!(!stage.text().contains("!NoSpecialChitsTouching"));
    assert!(press(&mut stage, "enter").contains("!NoSpecialChitsTouching"));
    assert!(
        press(&mut stage, "r").contains("seed 3, and by hand"),
        "there is no such board, so this one stays"
    );
    assert!(!press(&mut stage, "ctrl-u").contains("!NoSpecialChitsTouching"));
}

#[test]
fn a_rule_steps_through_its_three_settings() {
    let mut stage = stage(scene());
    let setting = |screen: String| {
        screen
            .lines()
            .find(|line| line.contains('›'))
            .unwrap()
            .split('›')
            .nth(1)
            .unwrap()
            .split_whitespace()
            .next()
            .unwrap()
            .to_owned()
    };
    let settings = ["m", "enter", "enter"].map(|key| setting(press(&mut stage, key)));
    assert_eq!(BTreeSet::from(settings), ["off", "preferred", "strict"].map(String::from).into());
}

#[test]
fn another_board_is_picked_and_exported() {
    let folder = tempfile::tempdir().unwrap();
    let mut stage = stage(scene());
    assert!(!press(&mut stage, "o down enter").contains("Catan: base"));
    press(&mut stage, "ctrl-x enter");
    stage.send(Input::Paste(folder.path().join("a.svg").display().to_string()));
    assert!(press(&mut stage, "enter").contains("Wrote"));
    assert!(std::fs::read_to_string(folder.path().join("a.svg")).unwrap().contains("<svg"));
}

#[test]
fn random_input_breaks_nothing() {
    shake(|| stage(scene()), 1500);
}

#[test]
fn undo_redo_save_and_open_have_the_keys_that_they_have_elsewhere() {
    let mut stage = stage(scene());
    let (first, second) = (stage.text(), press(&mut stage, "r"));
    assert_ne!(first, second);
    assert_eq!([press(&mut stage, "ctrl-u"), press(&mut stage, "ctrl-r")], [first, second]);
    assert!(press(&mut stage, "ctrl-u r ctrl-r").contains("Nothing to redo"));
    assert!(press(&mut stage, "ctrl-s").contains("Export"));
    assert!(press(&mut stage, "esc ctrl-o").contains("a file..."));
}

#[test]
fn the_screens_are_as_recorded() {
    assert_screens(
        "catan",
        stage(Catan::open(&seeded(), Printing::default()).unwrap()),
        &["", "p enter right enter", "m"],
    );
}
