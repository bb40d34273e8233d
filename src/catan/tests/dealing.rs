use std::collections::BTreeSet;

use super::*;
use crate::random::stable_hash;

fn reason(config: &Config, pins: &[Spot]) -> String {
    match deal(config, Seed(1), pins, PATIENCE) {
        Err(NoBoard::Impossible(reason)) => reason,
        other => panic!("{other:?}"),
    }
}

/// The base board with this many 6s and 8s.
fn with_reds(reds: i32, rules: &[Rule]) -> Config {
    let mut config = strictly("base", rules);
    config.bag.chits = [0, 0, 0, 18 - reds, 0, 0, 4, 0, reds - 4, 0, 0, 0, 0];
    config
}

#[test]
fn built_in_boards_keep_every_rule_and_differ_by_seed() {
    assert_eq!(Config::names(&Content::built_in()), ["base", "sea", "six"]);
    for config in ["base", "sea", "six"].map(built_in) {
        let boards: Vec<_> = (0..20).map(|seed| dealt(&config, seed)).collect();
        assert!(boards.iter().all(|board| broken(&config, board).is_empty()), "{}", config.name);
        assert_eq!(
            boards.iter().map(|board| format!("{:?}", board.spots)).collect::<BTreeSet<_>>().len(),
            20
        );
    }
}

#[test]
fn seeds_are_pinned() {
    let hash = |name| {
        let board = dealt(&built_in(name), 1);
        let spots = board
            .spots
            .iter()
            .flat_map(|spot| [spot.tile as u8, spot.chit.map_or(0, |chit| chit.0)]);
        stable_hash(spots.chain(board.ports.iter().map(|port| port.side as u8)))
    };
    assert_eq!(
        ["base", "six", "sea"].map(hash),
        [3302291070381147063, 7809126286586532357, 342524974730776973]
    );
}

#[test]
fn all_eight_rules_can_be_strict_at_once() {
    let config = strictly("sea", &[&Rule::all()[..], &[islands(4, Some(4), 6)]].concat());
    (0..5).for_each(|seed| assert_eq!(broken(&config, &dealt(&config, seed)), []));
}

#[test]
fn seven_reds_fit_the_base_board_and_only_their_rule_is_blamed_for_eight() {
    let rules = [Rule::NoSuperGold, Rule::NoSpecialChitsTouching, Rule::NoSameResourceTouching];
    assert_eq!(broken(&with_reds(7, &rules), &dealt(&with_reds(7, &rules), 1)), []);
    assert!(
        reason(&with_reds(8, &rules), &[])
            .starts_with("NoSpecialChitsTouching cannot hold: 8 chits")
    );
}

#[test]
fn rules_that_conflict_are_named_together() {
    let mut config =
        strictly("base", &[Rule::NoPonds, Rule::NoSpecialChitsTouching, islands(0, Some(1), 0)]);
    config.columns = vec![3];
    config.bag.tiles = [1, 0, 0, 2, 0, 0, 0, 0];
    config.bag.chits = [0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0];
    assert!(
        reason(&config, &[])
            .starts_with("NoSpecialChitsTouching and IslandCount (max 1) cannot hold together")
    );
}

#[test]
fn a_preferred_rule_that_cannot_hold_is_the_only_one_broken() {
    let mut config = built_in("base");
    config.rules.push((islands(2, None, 0), Strictness::Preferred));
    assert_eq!(broken(&config, &dealt(&config, 1)), [islands(2, None, 0)]);
}

#[test]
fn pins_keep_their_tile_and_chit_while_the_rest_changes() {
    let config = built_in("sea");
    for every in [1, 3, 7] {
        let first = dealt(&config, every as u64);
        let pins: Vec<_> = first.spots.iter().copied().step_by(every).collect();
        let second = deal(&config, Seed(99), &pins, PATIENCE).unwrap().board;
        assert!(pins.iter().all(|pin| second.spots.contains(pin)));
        assert_eq!((first.spots == second.spots, broken(&config, &second)), (every == 1, vec![]));
    }
}

#[test]
fn pins_that_break_a_rule_or_empty_the_bag_are_explained() {
    let config = built_in("base");
    let pins = |tile| {
        let spots = Board::of_water(&config.columns, Seed(1)).spots;
        [spots[0], spots[1]].map(|spot| Spot { tile, chit: Some(Chit(6)), ..spot })
    };
    assert!(reason(&config, &pins(Tile::Forest)).contains("with these pins"));
    assert!(reason(&config, &pins(Tile::Gold)).contains("pinned gold"));
}

#[test]
fn no_place_is_favoured_for_the_desert() {
    let config = strictly("base", &[Rule::NoSuperGold]);
    let mut counts = [0; 19];
    for board in (0..1900).map(|seed| dealt(&config, seed)) {
        counts[board.spots.iter().position(|spot| spot.tile == Tile::Desert).unwrap()] += 1;
    }
    // Chi-squared, with 18 degrees of freedom, is over 42 once in a thousand.
    assert!(
        counts.iter().map(|count| (count - 100) * (count - 100)).sum::<i32>() < 42 * 100,
        "{counts:?}"
    );
}

#[test]
fn islands_lean_to_no_side() {
    let config = strictly("sea", &[islands(3, None, 6)]);
    let mut counts = [0i32; 44];
    for board in (0..1000).map(|seed| dealt(&config, seed)) {
        counts
            .iter_mut()
            .zip(&board.spots)
            .for_each(|(count, spot)| *count += i32::from(spot.tile == Tile::Water));
    }
    assert!(counts.iter().zip(counts.iter().rev()).all(|(a, b)| (a - b).abs() < 90), "{counts:?}");
}

#[test]
fn with_no_time_there_is_neither_board_nor_proof() {
    assert_eq!(deal(&built_in("sea"), Seed(1), &[], Duration::ZERO), Err(NoBoard::OutOfTime));
}

#[test]
fn ports_face_water_share_no_corner_and_serve_every_island() {
    let config = built_in("sea");
    for board in (0..30).map(|seed| dealt(&config, seed)) {
        let corners: BTreeSet<_> = board
            .ports
            .iter()
            .flat_map(|port| [port.side.turned(-1), port.side].map(|side| port.hex.corner(side)))
            .collect();
        assert_eq!(corners.len(), 18);
        assert!(
            board
                .ports
                .iter()
                .all(|port| board.is_land(port.hex) && !board.is_land(port.hex.step(port.side)))
        );
        let has_port =
            |&hex: &usize| board.ports.iter().any(|port| port.hex == board.spots[hex].hex);
        let islands =
            layout::Layout::of(&board).islands(|hex| board.spots[hex].tile != Tile::Water);
        assert!(islands.iter().all(|island| island.iter().any(has_port)));
    }
}

#[test]
fn ports_with_no_room_are_counted() {
    let left_out = |picture| place_ports(&built_in("base"), &mut drawn(picture));
    assert_eq!(["~", "d", "d ~ d", "d d d d"].map(left_out), [9, 6, 3, 0]);
}
