//! When skills, items and structures are described, and in what form.

use super::super::scenario::{HOME, Scenario};
use crate::atlantis::rules::lore;
use crate::atlantis::testing::rules;

/// What each description starts with, up to its first bracket or colon.
fn subjects(descriptions: &[String]) -> Vec<&str> {
    descriptions.iter().filter_map(|text| text.split(['[', ':']).next()).map(str::trim).collect()
}

#[test]
fn a_new_level_of_a_skill_brings_all_that_it_can_make_once() {
    let mut scenario = Scenario::new(&["3: 1 LEAD 100 SILV"]);
    let report = scenario.ok("").ok("11: study mining").report(3);
    assert_eq!([subjects(&report.skills), subjects(&report.items)], [["mining"], ["iron"]]);

    let report = scenario.ok("11: study building").report(3);
    assert_eq!(subjects(&report.objects), ["Tower", "Fort", "Stockade"]);
    assert!(scenario.ok("11: study building").report(3).objects.is_empty());
}

#[test]
fn an_item_that_a_faction_has_never_had_is_shown_in_brief() {
    let mut scenario = Scenario::new(&["3: 1 LEAD"]);
    let brief = scenario.ok("").ok("11: show item lion").report(3).items.concat();
    assert!(brief.starts_with("lion [LION]") && !brief.contains("to kill"), "{brief}");

    scenario.add("3: 1 LEAD 1 LION");
    assert!(scenario.ok("").report(3).items.concat().contains("to kill"));
}

#[test]
fn a_structure_is_described_on_sight_only_if_the_rules_say_so() {
    let on_sight = |change| {
        let mut scenario = Scenario::with(&[change], &["3: 1 LEAD"]);
        scenario.build(HOME, "castle");
        scenario.ok("").report(3).objects
    };
    assert_eq!(subjects(&on_sight("DESCRIBE_STRUCTURES_SEEN=1")), ["Castle"]);
    assert!(on_sight("DESCRIBE_STRUCTURES_SEEN=0").is_empty());
}

#[test]
fn descriptions_have_the_statements_that_clients_read() {
    let rules = rules(&[]);
    let statements = [
        (
            "HORS",
            "horse [HORS], weight 50, walking capacity 20, riding capacity 20, moves 4 hexes per month, costs 75 silver to withdraw. This is a mount.",
        ),
        (
            "WAGO",
            "wagon [WAGO], weight 50, walking capacity 200 when hitched to a horse, moves 2 hexes per month, costs 250 silver to withdraw.",
        ),
        (
            "LONG",
            "Longship [LONG]. This is a ship with a capacity of 150 and a speed of 4 hexes per month. This ship requires a total of 4 levels of sailing skill to sail.",
        ),
        ("SWOR", "No skill is needed to wield this weapon."),
        ("SWOR", "This weapon grants a bonus of 2 on attack and defense."),
        ("LEAD", "This race may study all skills to level 5."),
        ("PARM", "67% of the time versus slashing attacks"),
    ];
    for (item, statement) in statements {
        let text = lore::item(&rules, rules.item(item).unwrap());
        assert!(text.contains(statement), "{text}");
    }
    let tower = lore::structure(&rules, rules.structure("tower").unwrap());
    assert!(tower.starts_with("Tower: This is a building. Units may enter this structure."));
    assert!(tower.contains("provides defense to the first 10 men"));
}
