//! Sacrifices, barriers, anomalies and annihilation.

use super::scenario::{HOME, Scenario};
use crate::atlantis::game::{Town, UnitId};
use crate::atlantis::rules::geography::RegionId;

pub const CENTRE: (i32, i32) = (8, 8);
pub const ALTARS: [(i32, i32); 6] = [(8, 6), (9, 7), (9, 9), (8, 10), (7, 9), (7, 7)];

/// A game of annihilation with a barren centre, in which so many altars are empowered.
pub fn endgame(changes: &[&str], empowered: usize, units: &[&str]) -> Scenario {
    let usual = ["VICTORY_TYPE=annihilation", "RANDOM_ANNIHILATES=0", "ANOMALY_PERCENT=0"];
    let quiet = ["ANOMALY_PERCENT_MORE=0", "MAX_INACTIVE_TURNS=0"];
    let mut scenario = Scenario::with(&[&usual[..], &quiet, changes].concat(), units);
    scenario.terrain(CENTRE, "barren");
    for (nth, place) in ALTARS.into_iter().enumerate() {
        scenario.build(place, if nth < empowered { "empowered altar" } else { "ritual altar" });
    }
    scenario.game.factions.values_mut().for_each(|faction| faction.unclaimed = 100_000);
    scenario
}

/// Wakes the monolith, with unit 11 as its owner.
pub fn enthrone(scenario: &mut Scenario) {
    let game = &mut scenario.game;
    let below = game.levels[2].centre().unwrap();
    let kind = game.rules.structure("world-breaker monolith").unwrap();
    game[below].build(kind, "Stone");
    game.relocate(&[(UnitId(11), below)]);
    game[UnitId(11)].inside = Some(1);
}

fn count(scenario: &Scenario, kind: &str) -> usize {
    let game = &scenario.game;
    game.structures_of(game.rules.structure(kind).unwrap(), game.region_ids()).len()
}

fn annihilated(scenario: &Scenario) -> Vec<RegionId> {
    scenario.game.region_ids().filter(|&id| scenario.game.is_annihilated(id)).collect()
}

#[test]
fn ten_leaders_draw_an_entity_from_an_anomaly_for_whoever_gives_the_last() {
    let mut scenario = endgame(&[], 0, &["3: 9 LEAD", "4: 3 LEAD", "4: 1 VIKI", "5: 2 LEAD"]);
    scenario.build(HOME, "mystical anomaly");
    scenario.ok("11: sacrifice 1 lead, sacrifice 7 lead").tells(3, "Sacrifices 7 leaders [LEAD].");
    scenario.play("12: sacrifice 5 lead | 14: sacrifice 2 lead");
    scenario
        .tells(4, "SACRIFICE: You can only sacrifice up to 3 leaders [LEAD].")
        .tells(4, "Unit (13): Gains imprisoned entity [IENT] from sacrifice.")
        .tells(5, "SACRIFICE: Unable to sacrifice 2 leaders [LEAD]");
    assert_eq!([11, 12, 14].map(|unit| scenario.has(unit, "LEAD")), [2, 0, 2]);
    assert_eq!(count(&scenario, "mystical anomaly"), 0);
}

#[test]
fn an_altar_takes_one_entity_and_is_empowered() {
    let mut scenario = endgame(&[], 0, &["3: 1 LEAD 2 IENT @8,6"]);
    scenario.ok("11: sacrifice 2 ient").tells(3, "+ Empowered Altar [1] : Empowered Altar");
    assert_eq!(scenario.has(11, "IENT"), 1);
}

#[test]
fn these_orders_are_only_for_a_game_of_annihilation() {
    let mut scenario = Scenario::new(&["3: 1 LEAD"]);
    scenario.refuses("11: sacrifice 1 lead", "is not a valid order");
    scenario.refuses("11: annihilate region 2 2", "is not a valid order");
    endgame(&[], 0, &["3: 1 LEAD"])
        .refuses("11: sacrifice 0 lead", "SACRIFICE: No amount given.")
        .refuses("11: annihilate region 2", "ANNIHILATE: Region Y coordinate not specified.")
        .refuses("11: annihilate region 2 2", "does not have access to the annihilate skill.");
}

#[test]
fn an_altar_bars_all_but_the_bearers_of_entities() {
    let mut scenario = endgame(&[], 0, &["3: 1 LEAD @8,4", "3: 1 LEAD 1 IENT @8,4"]);
    scenario.refuses("11: move s | 12: move s", "A mystical barrier prevents movement");
    assert_eq!([scenario.place(11), scenario.place(12)], [(8, 4), (8, 6)]);
}

#[test]
fn the_centre_opens_with_the_sixth_altar() {
    endgame(&[], 5, &["3: 1 LEAD 1 IENT @8,6"]).refuses("11: move s", "A mystical barrier");
    assert_eq!(endgame(&[], 6, &["3: 1 LEAD @8,6"]).ok("11: move s").place(11), CENTRE);
    assert!(endgame(&[], 5, &[]).game.takes_newcomers());
    assert!(!endgame(&[], 6, &[]).game.takes_newcomers());
}

#[test]
fn an_entity_costs_half_on_the_way_to_an_altar_and_fivefold_on_the_way_from_one() {
    let mut scenario = endgame(&[], 0, &["3: 1 LEAD 1 IENT 6000 SILV @8,2"; 3]);
    scenario.ok("11: move s | 12: move n");
    assert_eq!(scenario.silver([11, 12, 13]), [5500, 1000, 5000]);
}

#[test]
fn an_entity_does_not_fit_through_a_shaft() {
    let mut scenario = endgame(&[], 0, &["3: 1 LEAD 1 IENT"]);
    let below = scenario.at((2, 2));
    scenario.build(HOME, "shaft").leads_to = Some(below);
    scenario.refuses("11: move 1 in", "MOVE: Unable to fit through the shaft.");
}

#[test]
fn annihilation_leaves_seven_hexes_of_waste_with_only_what_endures() {
    let mut scenario = endgame(&[], 0, &["3: 1 LEAD", "4: 5 VIKI", "4: 5 VIKI @4,4"]);
    enthrone(&mut scenario);
    scenario.terrain((4, 6), "ocean").launch((4, 6), 1, "LONG");
    scenario.build(HOME, "tower");
    scenario.build(HOME, "shaft");
    scenario.region(HOME).town = Some(Town::new("Ham", 100));
    scenario.ok("11: annihilate region 4 8");
    scenario
        .tells(5, "plain (4,8) in Lea, contains Ham [village] has been utterly annihilated.")
        .tells(4, "Unit (12): Is annihilated.")
        .tells(4, "South : deadwater (4,6) in Lea.");
    assert!(!scenario.is_alive(12) && scenario.is_alive(13));
    assert_eq!(annihilated(&scenario).len(), 1 + 7);
    assert_eq!(["tower", "fleet", "shaft"].map(|kind| count(&scenario, kind)), [0, 0, 1]);
    let home = scenario.region(HOME);
    assert!(home.town.is_none() && home.race.is_none() && home.peasants == 0);
}

#[test]
fn a_month_has_three_strikes_and_a_refused_one_is_not_counted() {
    let mut scenario = endgame(&[], 0, &["3: 1 LEAD"]);
    enthrone(&mut scenario);
    let places = ["1 2", "8 8", "2 4", "2 4", "2 12", "13 3", "13 13"];
    let orders = places.map(|place| format!("annihilate region {place}")).join(",");
    scenario.refuses(&format!("11: {orders}"), "Target region does not exist.");
    assert_eq!(scenario.errors().matches("is already annihilated.").count(), 2);
    assert_eq!(annihilated(&scenario).len(), 1 + 3 * 7);
    assert!(scenario.template(11).contains("ANNIHILATE REGION 13 13"));
}

#[test]
fn the_strikes_that_are_not_ordered_fall_on_the_surface_at_random() {
    let mut scenario = endgame(&["RANDOM_ANNIHILATES=1"], 0, &["3: 1 LEAD"]);
    enthrone(&mut scenario);
    let wasted = annihilated(scenario.ok(""));
    assert!((1 + 8..=1 + 3 * 7).contains(&wasted.len()), "{}", wasted.len());
    assert!(wasted.iter().all(|&id| scenario.game.level_index(id) == 1));
}

#[test]
fn anomalies_appear_from_their_turn_until_there_is_one_for_each_altar() {
    let changes = ["ANOMALY_TURN=3", "ANOMALY_PERCENT=100"];
    let mut scenario = endgame(&changes, 2, &["3: 1 LEAD 1 IENT"]);
    let counts = [(); 5].map(|()| count(scenario.ok(""), "mystical anomaly"));
    assert_eq!(counts, [0, 1, 2, 3, 3]);
    scenario
        .tells(5, "The altar in plain (8,6) in Lea is fully empowered.")
        .tells(5, "spotted in plain (4,8) in Lea in the possession of Unit (11).")
        .tells(5, "A strange anomaly has been seen in plain");
}

#[test]
fn an_altar_that_empowers_itself_banishes_the_farthest_anomaly_and_then_an_entity() {
    let changes = ["ANOMALY_TURN=0", "ALTAR_TURN=0"];
    let mut scenario = endgame(&changes, 3, &["3: 1 LEAD 1 IENT", "4: 1 LEAD @0,0"]);
    scenario.build((0, 0), "mystical anomaly");
    scenario.build((8, 2), "mystical anomaly");
    scenario.ok("").tells(4, "The anomaly in plain (0,0) in Lea vanishes.");
    assert_eq!(count(scenario.ok(""), "mystical anomaly"), 0);
    scenario.ok("").tells(3, "Unit (11): imprisoned entity [IENT] vanishes suddenly.");
    assert_eq!(count(&scenario, "empowered altar"), 6);
}
