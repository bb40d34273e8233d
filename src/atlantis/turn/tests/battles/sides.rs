//! Who attacks, and who comes to the battle.

use super::fighters;
use crate::atlantis::turn::tests::scenario::{HOME, Scenario};

const CROWD: [&str; 12] = [
    "3: 1 LEAD obse=30",
    "4: 1 VIKI",
    "3: 1 VIKI avoid",
    "4: 1 VIKI avoid",
    "4: 1 VIKI avoid stea=30",
    "5: 1 LEAD obse=30",
    "3: 1 VIKI @4,6",
    "3: 1 VIKI @4,6 hold",
    "4: 1 VIKI @4,10",
    "4: 1 VIKI 9 STON @4,10",
    "3: 1 VIKI @4,4",
    "5: 1 VIKI @4,6",
];

fn joined(changes: &[&str], orders: &str) -> String {
    fighters(Scenario::with(changes, &CROWD).ok(&format!("11: attack 12, {orders}")))
}

#[test]
fn neighbours_come_unless_they_hold_or_no_one_wants_aid() {
    assert_eq!(joined(&[], ""), "11 17 against 12 14 19");
    assert_eq!(joined(&[], "noaid 1 | 12: noaid 1 | 14: noaid 1"), "11 against 12 14");
}

#[test]
fn allies_defend_and_the_hostile_join_the_attack() {
    assert_eq!(joined(&[], "| 16: declare 4 ally"), "11 17 against 12 14 16 22 19");
    assert_eq!(joined(&[], "| 3: avoid 1, declare 4 hostile"), "11 16 17 22 against 12 14 19");
    assert_eq!(joined(&[], "| 13: attack 12"), "11 13 17 against 12 14 19");
}

#[test]
fn some_rules_keep_allies_out_where_the_victims_want_no_aid() {
    let orders = "| 16: declare 4 ally | 12: noaid 1 | 14: noaid 1 | 15: noaid 1";
    assert_eq!(joined(&["ALLIES_NOAID=1"], orders), "11 17 against 12 14");
    assert_eq!(joined(&[], orders), "11 17 against 12 14 16 22 19");
}

#[test]
fn an_attacker_must_see_and_catch_and_not_be_an_ally() {
    let mut scenario =
        Scenario::new(&["3: 1 VIKI", "4: 1 VIKI stea=30", "4: 1 VIKI 1 HORS ridi=30", "5: 1 VIKI"]);
    scenario
        .refuses("11: attack 12", "ATTACK: Non-existent unit.")
        .refuses("11: attack 13", "ATTACK: Can't catch that unit.")
        .refuses("11: declare 5 ally, attack 14", "ATTACK: Can't attack an ally.")
        .refuses("1: attack 2", "ATTACK: No battles allowed in safe regions.");
    assert!(scenario.news.battles.is_empty());
}

#[test]
fn one_horse_catches_for_a_whole_faction() {
    let units = ["3: 1 VIKI", "4: 1 VIKI 1 HORS ridi=450", "3: 9 VIKI 1 HORS ridi=180 avoid"];
    assert_eq!(fighters(Scenario::new(&units).ok("11: attack 12")), "11 against 12");
    Scenario::with(&["ANY_RIDER_CATCHES=0"], &units).refuses("11: attack 12", "Can't catch");
}

#[test]
fn the_hostile_are_attacked_once_identified_and_also_on_arrival() {
    let mut scenario =
        Scenario::new(&["3: 50 LEAD 50 XXXX comb=90", "4: 1 VIKI", "4: 1 VIKI @4,6 avoid"]);
    assert!(scenario.ok("1: avoid 1, declare 4 hostile").news.battles.is_empty());
    assert!(!scenario.ok("12: reveal faction").is_alive(12));
    assert!(!scenario.ok("13: reveal faction, move s").is_alive(13));
}

#[test]
fn a_mind_reader_tells_the_hostile_from_the_rest() {
    let units = ["3: 50 LEAD 50 XXXX comb=90", "4: 1 VIKI", "3: 1 LEAD patt=90 mind=90 avoid"];
    assert!(!Scenario::new(&units).ok("1: avoid 1, declare 4 hostile").is_alive(12));
}

#[test]
fn those_who_advance_together_fight_together_and_fall_back_if_routed() {
    let guard = "4: 200 VIKI 200 XXXX comb=90 guard hold";
    let mut scenario = Scenario::new(&["3: 1 VIKI 1 XXXX @4,6", guard, "5: 9 VIKI @4,10"]);
    scenario.ok("11: advance s | 12: declare default unfriendly | 13: advance n");
    assert_eq!(fighters(&scenario), "11 13 against 12");
    assert_eq!(scenario.place(11), (4, 6));

    let mut scenario = Scenario::new(&["3: 200 VIKI 200 XXXX @4,6", "4: 2 VIKI comb=30 guard"]);
    scenario.ok("11: advance s | 12: declare default unfriendly");
    assert_eq!((scenario.place(11), scenario.is_alive(12)), (HOME, false));
}
