use super::*;
use crate::hex::Side;

fn verdict(rule: Rule, board: &Board) -> Verdict {
    judge(&reshaped(strictly("base", &[rule]), &board.columns), board)
}

/// Checks that `rule` holds on one board, and is broken on another at this many hexes.
#[track_caller]
fn assert_rule(rule: Rule, kept: &str, breached: &str, hexes: usize) {
    assert_eq!(verdict(rule, &drawn(kept)).broken, []);
    let faults = verdict(rule, &drawn(breached)).broken;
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
fn three_of_a_resource_do_not_join_in_a_line_or_at_a_corner() {
    assert_rule(Rule::NoResourceClumps, "f5 f9 o4 f3 g2 g3 g4", "f5 f9 f4 o3", 3);
    assert_rule(Rule::NoResourceClumps, "f5 / f9 o4", "f5 / f9 f4", 3);
}

#[test]
fn a_number_is_on_a_resource_twice_only_as_often_as_the_bag_forces() {
    assert_rule(Rule::NoSameChitsOnResource, "f5 o5 g4 g4", "f5 o5 d f5", 2);
    // Three 5s on two resources force one repeat.
    let mut config = reshaped(strictly("base", &[Rule::NoSameChitsOnResource]), &[5]);
    config.bag.tiles = [0, 0, 0, 3, 0, 2, 0, 0];
    config.bag.chits = [0, 0, 0, 0, 2, 3, 0, 0, 0, 0, 0, 0, 0];
    assert_eq!(broken(&config, &drawn("f5 f5 f4 o5 o4")), []);
    assert_eq!(broken(&config, &drawn("f5 f5 f5 o4 o4")).len(), 1);
}

#[test]
fn twos_and_twelves_do_not_touch() {
    assert_rule(Rule::NoRareChitsTouching, "f2 o3 s12", "f2 s12 o12 b3", 3);
}

#[test]
fn a_port_touches_the_hexes_at_both_of_its_corners() {
    let faults = |side, resource| {
        let mut board = drawn("o4 f6");
        board.ports.push(Port { hex: board.spots[0].hex, side, resource, rate: 2 });
        verdict(Rule::NoSuperPorts, &board).broken.len()
    };
    assert_eq!(
        [Side::N, Side::NE, Side::SE, Side::SW].map(|side| faults(side, Some(Resource::Wood))),
        [0, 0, 1, 1]
    );
    assert_eq!([Some(Resource::Ore), None].map(|resource| faults(Side::SE, resource)), [0, 0]);
}

#[test]
fn a_frame_has_its_ports_at_the_boxs_gaps() {
    // Clockwise from the north-east, in sides of a hex. A long piece has five, and a short one two.
    let cases: [(_, &[usize]); 2] =
        [("base", &[3, 4, 3, 3, 4, 3, 3, 4, 3]), ("six", &[3, 4, 5, 3, 3, 3, 3, 3, 3, 3, 5])];
    for (name, gaps) in cases {
        let config = built_in(name);
        let mut board = dealt(&config, 1);
        let first = board.spots[board.spots.len() - 3].hex;
        let coast = std::iter::successors(Some((first, Side::NE)), |&(hex, side)| {
            let ahead = hex.step(side.turned(1));
            Some(if board.is_land(ahead) {
                (ahead, side.turned(-1))
            } else {
                (hex, side.turned(1))
            })
        });
        let ports = coast
            .enumerate()
            .filter(|(_, at)| board.ports.iter().any(|it| (it.hex, it.side) == *at));
        let places: Vec<_> = ports.map(|(place, _)| place).take(gaps.len() + 1).collect();
        assert_eq!(places.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>(), gaps);
        board.ports[0].side = Side::N;
        assert_eq!(verdict(Rule::PortsOnFrame, &board).broken.len(), 1);
    }
}

#[test]
fn seats_draft_in_snake_order_and_leave_a_corner_between_them() {
    // Each lone hex has room for three settlements, so the picks are 5 5 5 4, then 4 4 1 1.
    let verdict = verdict(Rule::NoPonds, &drawn("f6 ~ f5 ~ f2"));
    assert_eq!((verdict.seats, verdict.losses.seats), (vec![6, 6, 9, 8], 0.06));
}

#[test]
fn islands_are_uneven_by_the_share_of_pips_that_would_have_to_move() {
    // An even share of 16 pips is 8 each.
    let verdict = verdict(Rule::NoPonds, &drawn("f6 f5 ~ f4 f9 d ~ d"));
    assert!(verdict.islands.iter().map(|it| (it.chits, it.pips)).eq([(2, 9), (2, 7)]));
    assert_eq!(verdict.losses.islands, 0.063);
}

#[test]
fn a_verdict_counts_pips_and_ranks_by_rules_before_fairness() {
    let [fair, unfair, wrong] =
        ["f4 o4 s4 b4 w4 f4 o4", "f6 / o8 f2 s6 b6", "g6 o4 s4 b4 w4 f4 o4"]
            .map(|picture| verdict(Rule::NoSuperGold, &drawn(picture)));
    assert_eq!((fair.pips, fair.best_corner(), fair.losses.resources), ([6, 3, 6, 3, 3], 6, 0.0));
    assert!(fair.score > unfair.score && unfair.score > wrong.score && unfair.beats(&wrong));
}
