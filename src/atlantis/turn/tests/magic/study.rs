//! Study, teaching and practice.

use crate::atlantis::game::{Unit, UnitId};
use crate::atlantis::testing::rules;
use crate::atlantis::turn::tests::scenario::{HOME, Scenario};

const APPRENTICES: [&str; 3] =
    ["skills.MANI.disabled=false", "items.CORN.disabled=false", "APPRENTICES=[1]"];

#[test]
fn odd_days_stay_with_a_unit_as_men_come_and_go() {
    let rules = rules(&[]);
    let race = rules.item("VIKI").unwrap();
    let skill = rules.known.combat;
    let mut unit = Unit::default();
    unit.add_men(race, 1, &[(skill, 30)], &rules);
    unit.recruit(race, 39, &rules);
    assert!(unit.knows(skill) && unit.days(skill) == 0);

    let mut other = Unit::default();
    other.join(unit.take_men(race, 7, &rules), &rules);
    assert_eq!([&unit, &other].map(|it| it.man_days(skill, &rules)), [25, 5]);
    // No one who dies has a whole day until 25 are left, and the survivors then have one each.
    unit.lose_men(race, 23, &rules);
    assert_eq!((unit.men(&rules), unit.man_days(skill, &rules)), (10, 10));
}

#[test]
fn men_who_join_keep_one_skill_where_the_rules_say_so() {
    for (limit, mining) in [("SKILL_LIMIT_NONLEADERS=1", 0), ("SKILL_LIMIT_NONLEADERS=0", 10)] {
        let mut scenario = Scenario::with(&[limit], &["3: 2 VIKI comb=30", "3: 1 VIKI mini=30"]);
        scenario.ok("12: give 11 1 viki");
        assert_eq!([scenario.days(11, "comb"), scenario.days(11, "mini")], [20, mining]);
    }
    Scenario::new(&["3: 1 VIKI 10 SILV comb=30"])
        .refuses("11: study mini", "Can know only 1 skill.");
}

#[test]
fn a_single_leader_becomes_a_mage_if_the_faction_has_room() {
    let units = ["3: 1 LEAD 900 SILV", "3: 2 LEAD 900 SILV", "3: 1 VIKI 900 SILV"];
    Scenario::new(&units).refuses("11: study force", "STUDY: Can't have another magician.");
    Scenario::with(&["MAGES=[3]"], &units)
        .refuses("12: study force", "STUDY: Only 1-man units can be magicians.")
        .refuses("13: study force", "STUDY: Only leaders may study magic.")
        .refuses("11: study fire", "STUDY: Can't study that.")
        .ok("11: study force")
        .tells(3, "Can Study: fire [FIRE], force shield [FSHI], energy shield [ESHI].")
        .ok("11: study fire")
        .refuses("11: study fire", "Doesn't have the pre-requisite skills to study that.");
}

#[test]
fn past_level_two_a_mage_needs_a_place_in_a_fitting_building() {
    let mage = |inside| format!("3: 1 LEAD 900 SILV forc=90 {inside}");
    let units = ["", "in1", "in2", "in2"].map(mage);
    let orders = "11: study forc | 12: study forc | 13: study forc | 14: study forc";
    for (limited, last) in [(0, 120), (1, 105)] {
        let setting = format!("LIMITED_MAGES_PER_BUILDING={limited}");
        let mut scenario = Scenario::with(&[&setting], &units.each_ref().map(String::as_str));
        scenario.build(HOME, "tower");
        scenario.build(HOME, "fort");
        scenario.refuses(orders, "Warning: Magic study rate outside of a building cut in half");
        assert!(scenario.errors().contains("above level 2 due to unsuitable building."));
        assert_eq!(scenario.errors().contains("due to number of mages"), limited == 1);
        assert_eq!([11, 12, 13, 14].map(|it| scenario.days(it, "forc")), [105, 105, 120, last]);
    }
}

#[test]
fn a_teacher_shares_300_days_among_the_students() {
    let units = ["3: 1 LEAD comb=90", "3: 7 LEAD 70 SILV", "3: 14 LEAD 140 SILV", "3: 1 VIKI"];
    let mut scenario = Scenario::new(&units);
    scenario
        .refuses("11: teach 12 13 12 14 | 12: study comb | 13: study comb", "(14) is not studying.")
        .tells(3, "Studies combat and was taught for 14 days at a cost of 70 silver [SILV].");
    let rules = scenario.game.rules.clone();
    let days = [12, 13].map(|it| scenario.unit(it).man_days(rules.known.combat, &rules));
    assert_eq!(days, [210 + 100, 420 + 200]);
}

#[test]
fn study_goes_on_to_a_level_that_the_men_can_reach() {
    let mut scenario = Scenario::new(&["3: 1 VIKI 90 SILV mini=30"]);
    scenario.refuses("11: study mini 1", "already reached specified level").refuses(
        "11: study mini 5",
        "set study goal for mining to the maximum achievable level (2).",
    );
    assert!(scenario.template(11).contains("STUDY MINI 2"));
    scenario
        .ok("11: study mini 2")
        .tells(3, "Completes study to level 2 in mining.")
        .refuses("11: study mini", "Maximum level for skill reached.");
}

#[test]
fn anything_can_be_forgotten() {
    let mut scenario = Scenario::new(&["3: 1 LEAD forc=30 fire=30"]);
    scenario.ok("11: forget force").tells(3, "Forgets force [FORC].");
    assert_eq!([scenario.days(11, "forc"), scenario.days(11, "fire")], [0, 30]);
}

#[test]
fn practice_goes_to_what_holds_a_skill_back() {
    let units = [
        "3: 1 LEAD patt=30 forc=30 eart=30",
        "3: 1 LEAD patt=90 forc=90 eart=30",
        "3: 1 LEAD patt=450 forc=450 eart=450",
    ];
    let mut scenario = Scenario::with(&["SKILL_PRACTICE_AMOUNT=5"], &units);
    scenario
        .ok("11: cast eart | 12: cast eart | 13: cast eart")
        .tells(3, "Unit (11): Gets 5 days of practice with pattern [PATT].");
    let days = [11, 12, 13].map(|it| ["patt", "eart"].map(|skill| scenario.days(it, skill)));
    assert_eq!(days, [[35, 30], [90, 35], [450, 450]]);
}

#[test]
fn a_unit_has_practice_once_a_month() {
    let units = ["3: 1 LEAD comb=90 mini=90", "3: 1 LEAD 10 SILV", "3: 1 LEAD 10 SILV"];
    let mut scenario = Scenario::with(&["SKILL_PRACTICE_AMOUNT=5"], &units);
    scenario.ok("11: teach 12 13 | 12: study comb | 13: study mini");
    assert_eq!([scenario.days(11, "comb"), scenario.days(11, "mini")], [95, 90]);
}

#[test]
fn apprentices_are_few_and_are_never_mages() {
    Scenario::with(
        &APPRENTICES,
        &["3: 1 LEAD 900 SILV", "3: 1 LEAD 900 SILV", "3: 1 LEAD 900 SILV forc=30"],
    )
    .refuses("11: study mani | 12: study mani", "(12): STUDY: Can't have another apprentice.")
    .refuses("11: study forc", "An apprentice cannot be made into a mage.")
    .refuses("13: study mani", "A mage cannot be made into an apprentice.");
}

#[test]
fn an_item_lends_a_spell_at_its_bearers_level_up_to_two() {
    let units = ["", "mani=30", "mani=450", "spir=90"].map(|it| format!("3: 1 LEAD 1 CORN {it}"));
    let mut scenario = Scenario::with(&APPRENTICES, &units.each_ref().map(String::as_str));
    let spell = scenario.game.rules.skill("EART").unwrap();
    assert_eq!(
        [11, 12, 13, 14].map(|it| scenario.game.skill_level(UnitId(it), spell)),
        [0, 1, 2, 2]
    );
    scenario.refuses("11: cast eart | 12: cast eart", "(11): CAST: Unit is not a mage.");
    assert_eq!(scenario.silver([11, 12]), [0, 30]);
}
