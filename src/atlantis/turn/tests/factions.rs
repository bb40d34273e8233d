//! What factions order for themselves, and how they and the game end.

use super::scenario::{HOME, Scenario};
use crate::atlantis::game::{FactionId, Town};
use crate::atlantis::report::Reporter;

#[test]
fn names_addresses_passwords_and_points_change() {
    let mut scenario = Scenario::new(&[]);
    scenario.ok("1: name faction \"The (Red) Hand\", address a@b.org, password sesame, faction war 2 magic 3, option notimes | 2: find all, find all");
    scenario
        .tells(3, "The Red Hand (3) (War 2, Magic 3)")
        .tells(3, "Tax Regions: 0 (24)\nTrade Regions: 0 (0)\nMages: 1 (3)");
    assert_eq!(scenario.text(4).matches("The address of The Red Hand (3) is a@b.org.").count(), 1);
    assert!(
        !scenario.text(3).contains("REMINDER")
            && scenario.text(4).contains("REMINDER")
            && !scenario.faction(3).wants_times
    );
    scenario.refuses("1: faction war 5", "Too many mages");
}

#[test]
fn attitudes_are_declared_dropped_and_shown() {
    let mut scenario = Scenario::new(&[]);
    scenario.ok("1: declare 4 ally, declare 5 friendly, declare 2, declare default unfriendly, option showattitudes");
    scenario.tells(3, "(default Unfriendly):\nHostile : none.\nUnfriendly : none.\nNeutral : none.\nFriendly : Faction (5).\nAlly : Faction (4).");
    scenario.tells(3, "\n= Unit (2)").tells(3, "\n: Unit (3)").tells(4, "\n- Unit (3)");
}

#[test]
fn what_is_new_is_described_once_and_again_on_request() {
    let mut scenario = Scenario::new(&["3: 1 VIKI 10 SILV"]);
    scenario
        .ok("11: study farming")
        .tells(3, "farming [FARM] 1: A unit with this skill may PRODUCE grain [GRAI]");
    scenario.tells(3, "livestock [LIVE], weight 50, can walk, moves 2 hexes per month, costs 37 silver to withdraw.");
    assert!(!scenario.ok("").text(3).contains("reports:"));
    scenario.refuses("11: show skill farm 2", "SHOW: Faction doesn't have that skill.");
    scenario.ok("11: show skill farm 1, show item horse, show object tower");
    scenario
        .tells(3, "farming [FARM] 1: ")
        .tells(3, "riding capacity 20")
        .tells(3, "Object reports:\n\nTower: ");
}

#[test]
fn a_faction_that_quits_or_restarts_gets_one_last_report() {
    let mut scenario = Scenario::with(&["RESTART_TURNS=12"], &["3: 1 VIKI"]);
    scenario.ok("1: password x, quit x | 2: name faction Again, restart | 3: declare 3 ally");
    assert_eq!(scenario.game.players().map(|id| id.0).collect::<Vec<_>>(), [5, 6]);
    assert_eq!(Reporter::new(&scenario.game, &scenario.news).readers().len(), 5);
    scenario.tells(3, "your faction has been eliminated.").tells(4, "You restarted your faction");
    scenario.tells(6, "Faction (6) (War 1");
    assert!(!scenario.is_alive(11) && scenario.faction(6).unclaimed > 5020);
    scenario.refuses("12: restart", "only once in 12 turns");
}

#[test]
fn a_faction_ends_with_its_last_unit_or_after_ten_silent_turns() {
    let mut scenario = Scenario::new(&[]);
    scenario.ok("2: give 0 1 leader").tells(4, "has been eliminated");
    for silent in 1..=10 {
        assert!(scenario.game.factions.contains_key(&FactionId(5)));
        assert_eq!(scenario.send("#atlantis 3\n#end").text(5).contains("WARNING"), silent >= 7);
    }
    scenario.tells(5, "has been eliminated");
    assert_eq!(scenario.game.players().collect::<Vec<_>>(), [FactionId(3)]);
}

#[test]
fn of_two_guards_the_one_who_began_first_holds_the_region() {
    let mut scenario = Scenario::new(&["3: 1 VIKI comb=30", "4: 1 VIKI comb=30"]);
    scenario.ok("12: guard 1, declare 3 friendly").ok("11: guard 1 | 12: guard 1");
    assert_eq!(scenario.game.holder(scenario.at(HOME)), Some(FactionId(4)));
}

#[test]
fn towns_win_by_their_share_or_at_the_last_turn() {
    let towns = |changes: &[&str]| {
        let mut scenario =
            Scenario::with(changes, &["3: 1 VIKI comb=30 guard", "3: 1 VIKI comb=30 @4,6"]);
        for place in [HOME, (4, 6), (4, 4), (0, 0)] {
            scenario.region(place).town = Some(Town::new("Ham", 100));
        }
        scenario
    };
    let mut scenario = towns(&["VICTORY_TOWNS=50", "CITY_GUARD=0"]);
    assert_eq!(scenario.ok("").tells(3, "Towns Held: 1 (2)").game.outcome, None);
    scenario.ok("12: guard 1").tells(5, "Faction (3) holds 2 towns, and wins.");
    let mut scenario = towns(&["VICTORY_TURNS=3"]);
    assert_eq!(scenario.ok("").game.outcome, None);
    scenario.ok("").tells(5, "Faction (3) holds 1 town, and wins.");
}

#[test]
fn martial_points_count_a_region_once_for_all_that_is_done_in_it() {
    let changes = ["MARTIAL_POINTS=1", "MARTIAL_REGIONS=[0, 1]", "TAX_PILLAGE_MONTH_LONG=1"];
    let units =
        ["3: 1 VIKI comb=30 autotax", "3: 1 VIKI 5 STON buil=30", "3: 1 VIKI 5 STON buil=30 @4,10"];
    let mut scenario = Scenario::with(&changes, &units);
    scenario.send("#atlantis 3\nunit 12\nbuild tower\nunit 13\nbuild tower\nfaction war 1\n#end");
    assert_eq!(
        scenario.errors(),
        "Unit (13): FACTION: Bad faction type.\n\
         Unit (13): BUILD: Faction can't produce in that many regions.\n"
    );
    assert_eq!((scenario.silver([11]), scenario.has(12, "STON")), ([50], 4));
    scenario.ok("11: faction martial 3 magic 2").tells(3, "Faction (3) (Martial 3, Magic 2)");
}

#[test]
fn attitudes_are_listed_as_they_were_declared() {
    let mut scenario = Scenario::new(&[]);
    scenario.ok("1: declare 5 friendly, declare 4 ally, declare 5 ally");
    scenario.tells(3, "Ally : Faction (5), Faction (4).");
}
