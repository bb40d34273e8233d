//! Hiding, watching, theft and murder.

use crate::atlantis::turn::tests::scenario::Scenario;

#[test]
fn the_best_aid_adds_to_stealth_and_to_observation() {
    let units = [
        "3: 1 LEAD 1 RING stea=30 invi=450",
        "3: 2 LEAD 1 RING stea=30",
        "3: 1 LEAD 1 RING 1 WOLF stea=30",
        "3: 1 LEAD 1 AMTS obse=30 true=450",
    ];
    let figures = |changes: &[&str]| {
        let scenario = Scenario::with(changes, &units);
        let rules = &scenario.game.rules;
        (
            [11, 12, 13].map(|it| scenario.unit(it).stealth(rules)),
            scenario.unit(14).observation(rules),
        )
    };
    assert_eq!(figures(&[]), ([4, 1, 2], 4));
    assert_eq!(figures(&["FULL_INVIS_ON_SELF=1", "FULL_TRUESEEING_BONUS=1"]), ([6, 1, 2], 6));
}

#[test]
fn an_unseen_man_steals_one_item_or_half_the_silver_up_to_200() {
    let mut scenario = Scenario::new(&["3: 1 VIKI stea=30", "4: 1 VIKI 500 SILV 2 IRON"]);
    scenario.ok("11: steal 12 silver").ok("11: steal 12 silver");
    assert_eq!(scenario.silver([11, 12]), [350, 150]);
    scenario
        .ok("11: steal 12 iron")
        .tells(3, "Unit (11) steals iron [IRON] from Unit (12).")
        .tells(4, "Unit (12): Has iron [IRON] stolen.");
    assert!(!scenario.text(4).contains("(11)"));
}

#[test]
fn only_the_victims_allies_stop_a_thief_whom_they_see() {
    let mut scenario =
        Scenario::new(&["3: 1 VIKI stea=30", "4: 1 VIKI 2 IRON", "5: 1 VIKI obse=30"]);
    scenario.ok("11: steal 12 iron").tells(5, "Unit (11) steals iron [IRON] from Unit (12).");
    scenario
        .ok("11: steal 12 iron | 13: declare 4 ally")
        .tells(5, "Unit (11) is caught attempting to steal from Unit (12) in plain (4,8) in Lea.");
    assert_eq!(scenario.has(12, "IRON"), 1);
}

#[test]
fn a_crime_takes_one_man_and_a_players_unit_in_sight() {
    Scenario::new(&["3: 2 VIKI stea=30", "4: 1 VIKI", "4: 1 VIKI stea=30", "1: 1 LEAD"])
        .refuses("11: steal 12 silver", "STEAL: Must be executed by a 1-man unit.")
        .refuses("11: assassinate 13", "ASSASSINATE: Invalid unit given.")
        .refuses("11: steal 14 silver", "STEAL: Can only steal from other player's units.");
}

#[test]
fn an_amulet_of_true_seeing_foils_a_ring() {
    Scenario::new(&["3: 1 VIKI 1 RING", "4: 1 VIKI 1 AMTS"])
        .ok("11: assassinate 12")
        .tells(3, "Attempts to assassinate Unit (12), but is prevented by amulet of true seeing.")
        .tells(4, "Assassination prevented by amulet of true seeing.");
}

#[test]
fn an_assassin_fights_one_man_without_heavy_armor_and_stays_unknown_if_he_wins() {
    let mut scenario = Scenario::new(&[
        "3: 1 LEAD 1 XXXX 1 RUNE comb=450 stea=30",
        "4: 9 VIKI 9 CLOA",
        "4: 50 LEAD comb=450",
        "5: 1 VIKI",
    ]);
    scenario
        .ok("11: assassinate 12")
        .tells(3, "Unit (11) attempts to assassinate Unit (12)")
        .tells(3, "Unit (12) is destroyed!");
    assert_eq!(scenario.has(12, "VIKI"), 8);
    for faction in [4, 5] {
        scenario.tells(faction, "Unit (12) is assassinated in plain (4,8) in Lea!");
        assert!(!scenario.text(faction).contains("(11)"));
    }
}

#[test]
fn everyone_there_reads_of_an_assassin_who_fails() {
    Scenario::new(&["3: 1 VIKI stea=30", "4: 1 VIKI 1 XXXX comb=90", "5: 1 VIKI"])
        .ok("11: assassinate 12")
        .tells(5, "Unit (11) attempts to assassinate Unit (12)");
}
