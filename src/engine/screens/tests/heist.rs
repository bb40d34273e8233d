use std::cell::RefCell;
use std::rc::Rc;

use super::*;

fn hall(guard: &str) -> Stage {
    let setup = Setup { seed: Some(Seed(7)), ..Setup::default() };
    stage(
        Play::unsaved(
            &setup,
            Loader::built_in("heist").map(map("@:::::::::::\n############", guard)),
        )
        .unwrap(),
    )
}

const FACING_US: &str = "[[guard]]\nat = [9, 0]\nfacing = 'left'\nroute = [[9, 0]]";

#[test]
fn a_new_run_starts_with_the_rules_and_names_its_goal() {
    let mut stage = stage(
        Play::open(
            &Setup { seed: Some(Seed(1)), ..Setup::default() },
            Loader::built_in("heist"),
            None,
        )
        .unwrap(),
    );
    assert!(stage.text().contains("Do each floor's job"));
    let screen = press(&mut stage, "enter");
    assert!(
        screen.contains("1/5") && screen.contains("Seed 1") && screen.contains("tax ledger"),
        "{screen}"
    );
}

#[test]
fn a_cone_is_drawn_in_glyphs_and_so_is_the_next_one() {
    assert!(hall(FACING_US).text().contains("@::××××××W"));
    assert!(
        press(&mut hall("[[guard]]\nat = [9, 0]\nfacing = 'left'\nroute = [[3, 0]]"), "space")
            .contains("@:°××××××W")
    );
}

#[test]
fn being_seen_and_caught_are_explained_and_the_end_gives_the_seed() {
    let mut stage = hall(FACING_US);
    assert!(hold(&mut stage, "d").contains(">:@×"), "a held key stops short");
    let screen = press(&mut stage, "d");
    assert!(
        screen.contains("The watchman to the east is near") && screen.contains("IN VIEW"),
        "{screen}"
    );
    let screens: Vec<_> = (0..12).map(|_| press(&mut stage, "5")).collect();
    let end = screens.iter().position(|screen| screen.contains("seizes you")).unwrap();
    assert!(screens[end - 1].contains("A blow will fall"), "even a wait is asked about");
    let ending = press(&mut stage, "enter");
    assert!(ending.contains("Score") && ending.contains("Seed 7"), "{ending}");
}

#[test]
fn a_guard_out_of_view_is_drawn_when_its_cone_is() {
    let notes = "facing = 'right'\n[[guard]]\nat = [0, 0]\nroute = [[0, 0]]";
    let play = Play::unsaved(&seeded(), Loader::built_in("heist").map(map(":::::::::@:::", notes)));
    let screen = stage(play.unwrap()).text();
    assert!(screen.contains("WX  ░××::@"), "{screen}");
}

#[test]
fn a_held_wait_stops_each_time_that_things_get_worse() {
    let mut stage = hall("[[guard]]\nat = [11, 0]\nfacing = 'left'\nroute = [[1, 0]]");
    let screen = hold(&mut stage, "space");
    assert!(screen.contains("@××××××W") && !screen.contains("IN VIEW"), "{screen}");
    let screen = hold(&mut stage, "space");
    assert!(screen.contains("IN VIEW"), "{screen}");
    assert!(!hold(&mut stage, "space").contains("seizes you"));
}

/// The thief's cell after this key has come `times` at a held key's pace, on a floor with no guards.
fn place_after(rows: &str, key: &str, times: u32) -> Cell {
    struct Shared(Rc<RefCell<Play>>);
    impl Scene for Shared {
        fn actions(&self) -> Vec<Action> {
            self.0.borrow().actions()
        }
        fn update(&mut self, input: Input, context: &Context) -> Next {
            self.0.borrow_mut().update(input, context)
        }
        fn render(&mut self, _: &mut Buffer, _: &Context) {}
    }
    let setup = Setup { seed: Some(Seed(7)), ..Setup::default() };
    let heist = Rc::new(RefCell::new(
        Play::unsaved(&setup, Loader::built_in("heist").map(map(rows, ""))).unwrap(),
    ));
    stage(Shared(Rc::clone(&heist))).hold(key.parse().unwrap(), times);
    heist.borrow().world.at()
}

#[test]
fn a_run_goes_round_bends_and_a_held_one_stops_by_a_door() {
    let winding = "@,###########\n\
                   #,###########\n\
                   #,,,,,,,,,,,,\n\
                   #####+#######";
    assert_eq!(place_after(winding, "D", 1), Cell::new(1, 1));
    assert_eq!(place_after(winding, "D", 2), Cell::new(2, 2));
    assert_eq!(place_after(winding, "D", 30), Cell::new(4, 2));
    let into_a_hall = "@,###########\n\
                       #,###########\n\
                       #,###########\n\
                       ,,,,,,,,,,,,,\n\
                       ,,,,,,,,,,,,,";
    assert_eq!(place_after(into_a_hall, "D", 30), Cell::new(1, 3));
    let diagonal = "@,,,,,,,,,,,,\n\
                    ,,,,,,,,,,,,,\n\
                    ,,,,,,,,,,,,,\n\
                    ##+,,,,,,,,,,\n\
                    ,,#,,,,,,,,,,";
    assert_eq!(place_after(diagonal, "C", 30), Cell::new(2, 2));
}

#[test]
fn the_cursor_rests_on_the_thief_or_on_what_is_looked_at() {
    let mut stage = hall(FACING_US);
    assert!(under_cursor(&mut stage).starts_with("@::×"));
    press(&mut stage, "x tab");
    assert!(under_cursor(&mut stage).starts_with('W'));
}

#[test]
fn a_click_walks_but_stops_short_of_a_cone() {
    let mut stage = hall(FACING_US);
    let screen = stage.text();
    let (y, line) = (0..).zip(screen.lines()).find(|(_, line)| line.contains("×W")).unwrap();
    stage.send(Input::Mouse(
        Mouse::Press,
        Cell::new(line.chars().position(|c| c == '×').unwrap() as i32 + 3, y),
    ));
    assert!(press(&mut stage, "").contains(">@:×"));
}

#[test]
fn a_run_is_saved_on_leaving() {
    let folder = tempfile::tempdir().unwrap();
    let setup = Setup { data_folder: Some(folder.path().to_owned()), ..Setup::default() };
    press(
        &mut stage(Play::open(&setup, Loader::built_in("heist"), None).unwrap()),
        "enter space esc",
    );
    assert!(
        stage(Play::open(&setup, Loader::built_in("heist"), None).unwrap())
            .text()
            .contains("Your run goes on")
    );
}

#[test]
fn random_input_breaks_nothing() {
    shake(
        || {
            stage(
                Play::open(
                    &Setup { seed: Some(Seed(2)), ..Setup::default() },
                    Loader::built_in("heist"),
                    None,
                )
                .unwrap(),
            )
        },
        2000,
    );
    shake(|| hall(FACING_US), 2000);
}

#[test]
fn the_screens_are_as_recorded() {
    assert_screens(
        "heist",
        stage(Play::open(&seeded(), Loader::built_in("heist"), None).unwrap()),
        &["", "enter p", "r"],
    );
    assert_screens("caught", hall(FACING_US), &["d d d d d d d d d d", "d", "enter"]);
}
