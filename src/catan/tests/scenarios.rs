//! Maps, regions, fog, and saved boards.

use std::collections::BTreeSet;

use super::super::bag::{Bag, Piece};
use super::super::config::Saved;
use super::super::report::{report, summary};
use super::*;
use crate::hex::Side;

const FIXTURE: &str = include_str!("../../../tests/fixtures/v2/catan.json");

fn words(board: &Board) -> String {
    let word = |spot: &Spot| format!("{}{}", spot.tile.label(), spot.chit.map_or(0, |chit| chit.0));
    board.spots.iter().map(word).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_saved_board_of_version_2_opens_as_it_was() {
    let config = read(FIXTURE).unwrap();
    assert_eq!((config.title.as_str(), config.notes.len(), config.players), ("Gull Rock", 2, 3));
    let Saved { board, pins } = config.saved.as_ref().unwrap();
    assert_eq!(
        (board.seed, &board.columns[..], board.is_by_hand),
        (Seed(u64::MAX), &[2, 3, 4, 3][..], true)
    );
    assert_eq!(
        words(board),
        "brick3 wood9 wheat6 wheat10 sheep4 water0 water0 water0 water0 water0 gold5 ore11"
    );
    assert!(pins.iter().eq([0, 11].map(|index| &board.spots[index].hex)));
    assert!((0..12).filter(|&index| board.spots[index].is_hidden).eq(9..12));
    let ports = board.ports.iter().map(|port| (port.side, port.resource, port.rate));
    assert!(ports.eq([
        (Side::NW, Some(Resource::Ore), 3),
        (Side::N, Some(Resource::Wheat), 2),
        (Side::S, None, 4)
    ]));
    assert_eq!(broken(&config, board), [Rule::NoSuperPorts, Rule::MaxCornerPips { max: 9 }]);
    let summary = summary(board, &judge(&config, board));
    assert!(summary.starts_with("seed 18446744073709551615, and by hand, score"), "{summary}");
}

#[test]
fn what_is_saved_reads_back_the_same() {
    let mut odd = read(FIXTURE).unwrap();
    odd.title = "\"Gull\" \\ Rock, é".to_owned();
    for config in every_built_in().chain([odd]) {
        let board = dealt(&config, 5);
        let pins = board.spots.iter().step_by(3).map(|spot| spot.hex).collect();
        let saved = Saved { board, pins };
        let text = write::saved(&config, &saved);
        assert_eq!(
            read(&text),
            Ok(Config { name: "mine".to_owned(), saved: Some(saved), ..config }),
            "{text}"
        );
    }
}

#[test]
fn a_deal_keeps_to_the_map_and_to_each_regions_bag() {
    let config = read(FIXTURE).unwrap();
    let boards: Vec<_> = (0..40).map(|seed| dealt(&config, seed)).collect();
    for board in &boards {
        let tiles = |hexes: &[usize]| {
            let mut tiles: Vec<_> = hexes.iter().map(|&hex| board.spots[hex].tile).collect();
            tiles.sort();
            tiles
        };
        assert_eq!(tiles(&[0, 2, 3]), [Tile::Mine, Tile::Wheat, Tile::Wheat]);
        assert_eq!(tiles(&[9, 11]), [Tile::Water, Tile::Mountain]);
        assert_eq!(tiles(&[1, 5, 10]), [Tile::Water, Tile::Gold, Tile::Forest]);
        assert_eq!([1, 2].map(|hex| board.spots[hex].chit), [Some(Chit(9)), Some(Chit(6))]);
        assert!(board.ports.iter().map(|port| port.side).eq([Side::NW, Side::N, Side::S]));
        assert_eq!((board.ports[0].resource, board.ports[0].rate), (Some(Resource::Ore), 3));
        assert!(board.spots[2].tile != Tile::Wheat || board.ports[1].resource.is_none());
    }
    assert!(boards.iter().map(words).collect::<BTreeSet<_>>().len() > 8);
}

#[test]
fn nothing_that_is_shown_depends_on_what_lies_under_the_fog() {
    for mut config in ["fog", "fog-six"].map(built_in) {
        config.rules = Rule::all().map(|rule| (rule, Strictness::Preferred)).into();
        let board = dealt(&built_in(&config.name), 1);
        let shown = |board: &Board| {
            let verdict = judge(&config, board);
            let json = serde_json::to_string(&report(&config, board, &verdict)).unwrap();
            (board.drawing(), summary(board, &verdict), json, verdict)
        };
        for piece in [Piece::WATER, Piece { tile: Tile::Forest, chit: Some(Chit(6)) }] {
            let mut other = board.clone();
            other.spots.iter_mut().filter(|spot| spot.is_hidden).for_each(|spot| spot.lay(piece));
            assert_eq!(shown(&other), shown(&board));
            assert_ne!(shown(&other.revealed()).3, shown(&board.clone().revealed()).3);
        }
    }
}

#[test]
fn no_first_settlement_touches_the_land_or_the_fog_of_a_region_that_bars_it() {
    // One side of the wood, with two of its six corners, lies along the region.
    for (word, corners) in [("Adesert", 4), ("?A~", 4), ("?Aore9", 4), ("A~", 6)] {
        let regions = r#""regions": {"A": {"start": false}}"#;
        let config = read(&format!(r#"{{"map": ["wood6", "", "{word}"], {regions}}}"#)).unwrap();
        let board = dealt(&config, 1);
        for board in [board.clone(), board.revealed()] {
            assert_eq!(judge(&config, &board).best_corners.len(), corners, "{word}");
        }
    }
}

#[test]
fn no_port_is_spread_to_face_the_fog() {
    let config = read(r#"{"map": ["+", "", "?~", "", "?+"], "tiles": {"desert": 2}, "ports": [{"count": 9, "resource": "?"}]}"#).unwrap();
    for board in (0..20).map(|seed| dealt(&config, seed)) {
        assert!(
            board.ports.iter().all(|port| port.hex == board.spots[0].hex && port.side != Side::S)
        );
        assert_eq!(board.ports.len(), 2);
    }
}

#[test]
fn every_built_in_board_can_be_laid_with_the_pieces_in_the_boxes() {
    // The base game and Seafarers; and those with both extensions for 5-6 players.
    let four =
        Bag { tiles: [19, 3, 2, 5, 5, 5, 5, 5], chits: [0, 0, 2, 3, 3, 3, 3, 0, 3, 3, 3, 3, 2] };
    let six =
        Bag { tiles: [26, 5, 4, 7, 7, 7, 7, 7], chits: [0, 0, 4, 6, 6, 6, 6, 0, 6, 6, 6, 6, 4] };
    for config in every_built_in() {
        let (boxes, ports) = if config.players == 4 { (four, 10) } else { (six, 12) };
        let bag = config.whole_bag();
        let mut counts = bag.tiles.iter().zip(boxes.tiles).chain(bag.chits.iter().zip(boxes.chits));
        assert!(
            counts.all(|(&needed, held)| needed <= held) && config.port_count() <= ports,
            "{}",
            config.name
        );
    }
}

#[test]
fn each_slip_in_a_scenario_is_named_at_its_place() {
    for (right, wrong, place, words) in [
        ("wood9 ", "wod9  ", (11, 6), "did you mean `wood`?"),
        ("wood9 ", "wool9 ", (11, 6), "did you mean `sheep`?"),
        ("wood9 ", "fog   ", (11, 6), "write `?` before it"),
        ("H6:N ", "H6:W ", (8, 16), "the sides are N, NE"),
        ("=ore3 ", "=3:1  ", (9, 6), "does not say what it takes"),
        ("\"title\"", "\"titel\"", (3, 3), "did you mean `title`?"),
        ("wood9 ", "wood7 ", (11, 6), "there is no 7 chit"),
        ("wood9 ", "~9    ", (11, 6), "water takes no chit"),
        ("wood9 ", "*wood9", (11, 6), "only a saved board has pins"),
        ("wood9 ", "Q     ", (11, 6), "`regions` has no Q"),
        ("wood9 ", "#     ", (11, 6), "`#` is not a hex"),
        ("wood9 ", "      ", (9, 6), "not centred"),
        ("wood9      ", "wood9:SW:NW", (11, 6), "two columns run together"),
        ("wood9   ", "wood9:NE", (11, 6), "must face `~` or the edge"),
        ("+:S  ", "+:S:SW", (12, 16), "shares a corner"),
        ("H   ", "    ", (12, 16), "a hex is missing above"),
        ("H6:N ", "H6:UP", (8, 16), "unknown side `up`"),
        ("=ore3 ", "=ore0 ", (9, 6), "from 1 to 9"),
        ("?F     ", "?F:NE  ", (8, 28), "land with no fog"),
        ("\"wheat\": 2", "\"wheat\": 1", (18, 20), "too few tiles: 3 hexes must get a tile"),
        ("[5, 11]", "[5]", (19, 71), "too few chits: 2 tiles"),
        ("[3, 10]", "[3, 7]", (18, 61), "there is no 7 chit"),
        ("\"brick\": 1", "\"hills\": 1", (18, 33), "did you mean `brick`?"),
        ("\"F\":", "\"Fog\":", (19, 5), "one letter"),
        ("\"start\"", "\"strat\"", (19, 11), "did you mean `start`?"),
        ("\"count\": 1", "\"count\": 0", (26, 12), "too few ports"),
        ("\"trade\": 4", "\"trade\": 0", (27, 44), "from 1 to 9"),
        ("\"players\": 3", "\"board\": [1]", (5, 12), "not both"),
        ("gold5", "gold ", (37, 43), "just what lies on it"),
        ("551615", "551616", (31, 13), "a whole number"),
    ] {
        let faults = read(&FIXTURE.replacen(right, wrong, 1)).unwrap_err();
        let found = faults.iter().find(|fault| fault.to_string().contains(words));
        assert_eq!(found.and_then(|fault| fault.position()), Some(place), "{faults}");
    }
}

#[test]
fn one_slip_is_one_fault() {
    for (right, wrong) in [("\"brick\": 1", "\"hills\": 1"), ("wood9   ", "wood9\\t")] {
        let faults = read(&FIXTURE.replacen(right, wrong, 1)).unwrap_err();
        assert_eq!(faults.iter().count(), 1, "{faults}");
    }
}
