//! On small boards, every arrangement is tried.

use rand::RngExt;

use super::super::bag::{Bag, Piece, every_chit};
use super::super::judge::breach;
use super::super::proof::{self, Answer, Prover};
use super::super::puzzle::{Deadline, Demands, Puzzle};
use super::*;
use crate::random::{Dice, Stream};

const SHAPES: [&[i32]; 7] = [&[1], &[5], &[2, 3], &[1, 2, 3], &[2, 3, 2], &[2, 1, 2], &[3, 4]];

fn any<T: Copy>(items: &[T], random: &mut Stream) -> T {
    items[random.any_index(items.len()).unwrap()]
}

/// Few kinds of piece, so that there are few arrangements; often some to spare, and a pin.
fn any_case(random: &mut Stream) -> (Config, Vec<Spot>) {
    let columns = any(&SHAPES, random).to_vec();
    let hexes: i32 = columns.iter().sum();
    let tiles = [Tile::Water, any(&Tile::ALL, random), Tile::Forest, any(&Tile::ALL, random)];
    let chits = [any(&[6, 8], random), any(&[5, 9, 8], random), any(&[2, 4, 5], random)];
    let mut bag = Bag::default();
    (0..hexes + any(&[0, 0, 1, 2], random))
        .for_each(|_| bag.tiles[any(&tiles, random) as usize] += 1);
    (0..bag.least_numbered(hexes) + any(&[0, 0, 1], random))
        .for_each(|_| bag.chits[any(&chits, random)] += 1);
    let mut config = Config { columns, bag, rules: Vec::new(), ..built_in("base") };
    for rule in Rule::all() {
        let rule = match rule {
            Rule::IslandCount(_) => islands(
                random.random_range(0..4),
                any(&[None, None, Some(1), Some(2)], random),
                random.random_range(0..4),
            ),
            Rule::MaxCornerPips { .. } => Rule::MaxCornerPips { max: random.random_range(4..14) },
            rule => rule,
        };
        config.rules.push((rule, Strictness::Strict));
    }
    config.rules.retain(|_| random.random_ratio(2, 5));
    for (_, strictness) in config.rules.iter_mut().filter(|_| random.random_ratio(1, 3)) {
        *strictness = Strictness::Preferred;
    }
    let mut pins = dealt(&Config { rules: Vec::new(), ..config.clone() }, random.random()).spots;
    pins.retain(|_| random.random_ratio(1, 10));
    (config, pins)
}

fn each_arrangement(
    puzzle: &Puzzle,
    bag: Bag,
    placed: &mut Vec<Piece>,
    visit: &mut dyn FnMut(&[Piece]),
) {
    let Some(pin) = puzzle.pins.get(placed.len()) else { return visit(placed) };
    for tile in Tile::ALL.into_iter().filter(|&tile| bag.tiles[tile as usize] > 0) {
        for chit in
            every_chit().map(Some).chain([None]).filter(|chit| chit.is_some() == tile.takes_chit())
        {
            let piece = Piece { tile, chit };
            let mut rest = bag;
            if bag.holds(piece) && pin.is_none_or(|pin| pin == piece) {
                rest.add(piece, -1);
                placed.push(piece);
                each_arrangement(puzzle, rest, placed, visit);
                placed.pop();
            }
        }
    }
}

#[test]
fn the_deal_the_solver_and_the_counting_all_agree_with_exhaustive_search() {
    let mut impossible = 0;
    for seed in (0..500).map(Seed) {
        let random = &mut seed.stream("case");
        let (config, pins) = any_case(random);
        let puzzle =
            Puzzle::new(&Board::of_water(&config.columns, seed), config.bag, &pins).unwrap();
        let [strict, preferred] =
            [Strictness::Strict, Strictness::Preferred].map(|kind| config.rules_that_are(kind));
        let breaches = |rules: &[Rule], pieces: &[Piece]| {
            rules.iter().filter(|&&rule| breach(rule, &puzzle.layout, pieces).is_some()).count()
        };
        let case = format!("{config:?} {pins:?}");

        let dealt = deal(&config, seed, &pins, PATIENCE).map(|deal| {
            deal.board
                .spots
                .iter()
                .map(|spot| Piece { tile: spot.tile, chit: spot.chit })
                .collect::<Vec<_>>()
        });
        let mut fewest = None;
        let mut is_legal = false;
        each_arrangement(&puzzle, config.bag, &mut Vec::new(), &mut |pieces| {
            let is_dealt = dealt.as_deref() == Ok(pieces);
            if (is_dealt || fewest != Some(0)) && breaches(&strict, pieces) == 0 {
                fewest = Some(breaches(&preferred, pieces).min(fewest.unwrap_or(usize::MAX)));
                is_legal |= is_dealt;
            }
        });
        match dealt {
            Ok(pieces) => {
                assert!(is_legal && Some(breaches(&preferred, &pieces)) == fewest, "{case}")
            }
            Err(error) => assert!(fewest.is_none() && error != NoBoard::OutOfTime, "{case}"),
        }

        assert!(proof::refute(&puzzle, &strict).is_none() || fewest.is_none(), "{case}");
        let mut prover =
            Prover::new(&puzzle, Demands::of(&strict), Deadline::after(PATIENCE), seed);
        match prover.advance(i64::MAX, random) {
            Answer::Board(pieces) => {
                assert!(fewest.is_some() && breaches(&strict, &pieces) == 0, "{case}")
            }
            Answer::Impossible => assert_eq!(fewest, None, "{case}"),
            Answer::Undecided => panic!("undecided: {case}"),
        }
        impossible += usize::from(fewest.is_none());
    }
    assert!((100..400).contains(&impossible), "{impossible}");
}

#[test]
fn counting_refutes_no_islands_that_a_larger_board_can_hold() {
    let board = Board::of_water(&[3, 4, 5, 4], Seed(1));
    let mut config = built_in("base");
    let layout = layout::Layout::of(&board);
    let possible: std::collections::BTreeSet<_> = (1..1u32 << 16)
        .map(|land| {
            let found = layout.islands(|hex| land >> hex & 1 == 1);
            (
                land.count_ones() as i32,
                found.len() as i32,
                found.iter().map(Vec::len).min().unwrap() as i32,
            )
        })
        .collect();
    for (land, count, size) in possible {
        config.bag.tiles = [16 - land, land, 0, 0, 0, 0, 0, 0];
        let puzzle = Puzzle::new(&board, config.bag, &[]).unwrap();
        assert_eq!(proof::refute(&puzzle, &[islands(count, Some(count), size)]), None);
    }
}
