use super::*;

/// Checks that `rule` holds on one board, and is broken on another at this many hexes.
#[track_caller]
fn assert_rule(rule: Rule, kept: &str, breached: &str, hexes: usize) {
    let config = strictly("base", &[rule]);
    assert_eq!(broken(&config, &drawn(kept)), []);
    let faults = judge(&config, &drawn(breached)).broken;
    assert_eq!(faults.iter().map(|(_, at)| at.len()).collect::<Vec<_>>(), [hexes]);
}

#[test]
fn a_pond_has_land_on_all_six_sides_and_desert_is_land() {
    assert_rule(Rule::NoPonds, "d d / ~ ~ d / d d", "d d / d ~ d / d d", 1);
}

#[test]
fn reds_do_not_touch() {
    assert_rule(Rule::NoSpecialChitsTouching, "f6 f5 f8", "f6 f8 f5", 2);
}

#[test]
fn gold_is_not_red() {
    assert_rule(Rule::NoSuperGold, "g5 f6", "g8 f5", 1);
}

#[test]
fn islands_are_counted_and_every_one_is_measured() {
    assert_rule(islands(2, None, 0), "d ~ d", "d d ~", 0);
    assert_rule(islands(0, Some(1), 0), "d d ~", "d d ~ d", 1);
    assert_rule(islands(1, None, 2), "d d ~", "d d ~ d", 1);
}

#[test]
fn equal_chits_do_not_touch() {
    assert_rule(Rule::NoSameChitsTouching, "f5 f9 d d", "f5 o5", 2);
}

#[test]
fn equal_resources_do_not_touch_and_gold_is_none() {
    assert_rule(Rule::NoSameResourceTouching, "f5 o5 g2 g3 d d", "f5 f9", 2);
}

#[test]
fn resources_average_within_half_a_pip() {
    assert_rule(Rule::BalancedResources, "f5 f6 o9", "f6 f8 o9", 2);
}

#[test]
fn a_corner_counts_up_to_three_hexes() {
    assert_rule(Rule::MaxCornerPips { max: 12 }, "f5 / f9 f5", "f5 / f9 f6", 3);
}

#[test]
fn a_verdict_counts_pips_and_ranks_by_rules_before_fairness() {
    let config = strictly("base", &[Rule::NoSuperGold]);
    let [fair, unfair, wrong] = ["f4 / o4 s4", "f6 / o8 f2 s6 b6", "g6 / o4 s4"]
        .map(|picture| judge(&config, &drawn(picture)));
    assert_eq!((fair.pips, fair.best_corners[0].1, fair.score), ([3, 0, 3, 0, 3], 9, 1.0));
    assert!(fair.score > unfair.score && unfair.score > wrong.score && unfair.beats(&wrong));
}
