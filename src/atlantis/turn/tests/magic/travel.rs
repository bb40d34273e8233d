//! Gates, teleportation and portals.

use crate::atlantis::game::{Game, UnitId};
use crate::atlantis::turn::tests::scenario::{HOME, Scenario};

const FAR: (i32, i32) = (12, 8);

/// Gate 1 is at home, and gate 70 far away.
fn gated(changes: &[&str], units: &[&str]) -> Scenario {
    let mut scenario = Scenario::with(changes, units);
    for place in [HOME, FAR] {
        scenario.game.open_gate(scenario.at(place));
    }
    scenario.region(FAR).gate = Some(70);
    scenario
}

#[test]
fn a_jump_to_a_named_gate_carries_the_weight_of_a_level_less() {
    let units =
        ["3: 1 LEAD gate=30", "3: 1 LEAD gate=90", "3: 1 LEAD gate=180", "3: 9 VIKI", "4: 1 VIKI"];
    let mut scenario = gated(&[], &units);
    scenario
        .refuses("11: cast gate gate 70", "CAST: Unit Doesn't know Gate Lore at that level.")
        .refuses("11: cast gate random level", "CAST: Unit Doesn't know Gate Lore at that level.")
        .refuses("12: cast gate gate 70 units 14", "Can't carry that much weight through a Gate.")
        .refuses("12: cast gate gate 2", "CAST: No such target gate.")
        .refuses(
            "13: cast gate gate 70 units 14, cast gate gate 70 units 15",
            "Unit is not allied.",
        )
        .tells(3, "Casts Gate Jump. Capacity: 110/500.")
        .tells(3, "Unit (14): Is teleported through a Gate to plain (12,8) in Lea by Unit (13).")
        .tells(3, "Unit (13): 14 follow through the Gate.");
    assert_eq!([13, 14, 15].map(|it| scenario.place(it)), [FAR, FAR, HOME]);
}

#[test]
fn a_jump_comes_after_moving_or_before() {
    let mut late = gated(&[], &["3: 1 LEAD gate=180 @4,10"]);
    assert_eq!(late.ok("11: move n, cast gate gate 70").place(11), FAR);
    let mut early = gated(&["GATE_JUMPS_LAST=0"], &["3: 1 LEAD gate=180"]);
    assert_eq!(early.ok("11: move n, cast gate gate 70").place(11), (12, 6));
}

#[test]
fn a_random_jump_leads_from_the_nexus_to_the_surface() {
    let from_nexus = |changes: &[&str]| {
        let mut scenario = gated(changes, &["3: 1 LEAD gate=30"]);
        scenario.game.relocate(&[(UnitId(11), Game::NEXUS)]);
        scenario
    };
    let mut scenario = from_nexus(&[]);
    scenario.ok("11: cast gate random").tells(3, "Casts Random Gate Jump. Capacity: 10/15.");
    assert!([HOME, FAR].contains(&scenario.place(11)));
    from_nexus(&["NEXUS_GATE_OUT=0"])
        .refuses("11: cast gate random", "There is no gate in that region.");
}

#[test]
fn the_word_level_opens_other_levels_or_shuts_them() {
    for (keeps, crosses, stays) in [(1, "level", ""), (0, "", "level")] {
        let setting = format!("GATE_KEEPS_LEVEL={keeps}");
        let mut scenario = Scenario::with(&[&setting, "GATE_MAY_RETURN=0"], &["3: 1 LEAD gate=90"]);
        let below = scenario.game.levels[2].first;
        scenario.game.open_gate(scenario.at(HOME));
        scenario.game.open_gate(below);
        scenario.refuses(&format!("11: cast gate random {stays}"), "No such target gate.");
        assert_eq!(scenario.ok(&format!("11: cast gate random {crosses}")).unit(11).region, below);
    }
}

#[test]
fn gates_are_detected_next_door() {
    let units = ["3: 1 LEAD gate=450 @4,10", "3: 1 LEAD gate=450 @4,12"];
    gated(&[], &units)
        .ok("11: cast gate detect | 12: cast gate detect")
        .tells(3, "Unit (11): plain (4,8) in Lea contains a Gate.")
        .tells(3, "Unit (12): There are no nearby Gates.");
    gated(&["DETECT_GATE_NUMBERS=1", "skills.GATE.range=2"], &units)
        .ok("12: cast gate detect")
        .tells(3, "plain (12,8) in Lea contains Gate 70.");
}

#[test]
fn a_teleport_works_after_moving_within_its_range_and_weight() {
    let mut scenario = Scenario::new(&["3: 1 LEAD tele=30", "3: 1 LEAD 9 IRON tele=30"]);
    scenario
        .terrain((4, 10), "ocean")
        .refuses("11: cast tele region 4 2", "CAST: Target region out of range.")
        .refuses("11: cast tele region 4 10", "CAST: ocean (4,10) in Lea is ocean.")
        .refuses("12: cast tele region 4 6", "CAST: Can't carry that much when teleporting.");
    assert_eq!(scenario.ok("11: move n, cast tele region 4 2").place(11), (4, 2));
}

#[test]
fn a_portal_leads_into_the_far_mages_building_and_spoils_a_passengers_spell() {
    let units = [
        "3: 1 LEAD 1 PORT port=90",
        "3: 1 LEAD 1 PORT forc=30 @12,8 in1",
        "3: 1 LEAD tele=450",
        "3: 161 VIKI",
    ];
    let mut scenario = Scenario::new(&units);
    scenario.build(FAR, "fort");
    scenario
        .refuses("11: cast port 12 units 14", "cannot teleport that much weight through a Portal.")
        .refuses("11: cast port 13 units 13", "CAST: Target does not have a Portal.")
        .ok("11: cast port 12 units 13 | 13: cast tele region 0 0");
    assert_eq!([11, 13].map(|it| scenario.place(it)), [HOME, FAR]);
    assert_eq!(scenario.unit(13).inside, Some(1));
}
