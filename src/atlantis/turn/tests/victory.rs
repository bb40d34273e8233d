//! Each way in which a game is won.

use super::ritual::{endgame, enthrone};
use super::scenario::{HOME, Scenario};
use crate::atlantis::game::{Status, Town};

const NOW: &str = "ANOMALY_TURN=0";

#[test]
fn the_black_keep_is_won_by_a_guard_in_the_open_once_it_is_empty() {
    let keep = |changes: &[&str], units: &[&str]| {
        let mut scenario = Scenario::with(changes, units);
        scenario.build(HOME, "black keep");
        scenario.build(HOME, "tower");
        scenario.ok("");
        scenario
    };
    let guard = "3: 9 LEAD 9 SWOR guard";
    assert_eq!(keep(&[], &[guard, "4: 1 LEAD in1"]).game.status, Status::Running);
    assert_eq!(keep(&[], &["3: 9 LEAD 9 SWOR guard in2"]).game.status, Status::Running);
    assert_eq!(keep(&["VICTORY_TYPE=none"], &[guard]).game.status, Status::Running);

    let mut scenario = keep(&[], &[guard]);
    assert_eq!(scenario.game.status, Status::Finished);
    scenario
        .tells(3, "Congratulations, you have won the game!")
        .tells(4, "I'm sorry, the game has ended.")
        .tells(4, "Faction (3) has won the game!");
}

#[test]
fn the_monolith_wins_with_half_of_the_others_as_allies_both_ways() {
    let mut scenario = endgame(&[NOW], 6, &["3: 1 LEAD"]);
    enthrone(&mut scenario);
    assert_eq!(scenario.ok("2: declare 3 ally | 1: declare 5 ally").game.outcome, None);
    scenario.ok("1: declare 4 ally").tells(4, "Faction (3) has won the game!");
}

#[test]
fn the_monolith_wins_nothing_before_its_turn_or_without_all_the_altars() {
    for (turn, altars) in [("ANOMALY_TURN=3", 6), (NOW, 5)] {
        let mut scenario = endgame(&[turn, "ALLIED_PERCENT=0"], altars, &["3: 1 LEAD"]);
        enthrone(&mut scenario);
        assert_eq!(scenario.ok("").game.outcome, None);
    }
}

#[test]
fn the_monolith_wins_when_a_tenth_of_the_surface_is_waste() {
    let mut scenario = endgame(&[NOW], 6, &["3: 1 LEAD"]);
    enthrone(&mut scenario);
    // Of 128 hexes, 8 and then 15.
    assert_eq!(scenario.ok("11: annihilate region 2 4").game.outcome, None);
    scenario.ok("11: annihilate region 2 12").tells(5, "Faction (3) has won the game!");
}

#[test]
fn the_monsters_win_if_no_one_has_the_monolith_in_time() {
    let mut scenario = endgame(&[NOW, "MONSTERS_WIN_TURN=3"], 6, &[]);
    assert_eq!(scenario.ok("").game.outcome, None);
    scenario.ok("").tells(3, "Creatures (2) has won the game!");
}

#[test]
fn the_vote_of_the_cities_needs_two_more_than_half() {
    let outcome = |names: [&str; 6]| {
        let mut scenario = Scenario::with(&["VICTORY_TYPE=city_vote"], &[]);
        for (x, name) in (0..).zip(names) {
            scenario.region((2 * x, 4)).town = Some(Town::new(name, 50_000));
        }
        scenario.region(HOME).town = Some(Town::new("4 Hamlet", 100));
        scenario.ok("").game.outcome.clone().unwrap_or_default()
    };
    assert_eq!(outcome(["4 A", "4 B", "4 C", "4 D", "4E", "3 F"]), "");
    assert_eq!(outcome(["9 A"; 6]), "");
    let won = outcome(["4 A", "4 B", "4 C", "4 D", "4", "3 F"]);
    assert!(won.contains("Faction (4) has the votes of 5 of the 6 cities"), "{won}");
}
