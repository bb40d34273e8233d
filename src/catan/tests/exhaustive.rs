//! On small boards, every arrangement is tried.

use rand::RngExt;

use super::super::bag::{Bag, Piece, every_chit};
use super::super::berths::{Berth, Trade};
use super::super::breach::Evidence;
use super::super::proof::{self, Answer, Prover, Sweep};
use super::super::puzzle::{Deadline, Demands, Puzzle};
use super::super::slot::{Region, Terrain};
use super::*;
use crate::hex::Side;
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
    let chits = [any(&[6, 8], random), any(&[5, 12, 8], random), any(&[2, 4, 5], random)];
    let mut bag = Bag::default();
    (0..hexes + any(&[0, 0, 1, 2], random))
        .for_each(|_| bag.tiles[any(&tiles, random) as usize] += 1);
    (0..bag.least_numbered(hexes) + any(&[0, 0, 1], random))
        .for_each(|_| bag.chits[any(&chits, random)] += 1);
    let mut config = reshaped(Config { bag, players: 4, ..Config::default() }, &columns);
    if random.random() {
        draw_a_map(&mut config, random);
    }
    for rule in Rule::all().into_iter().filter(|&rule| rule != Rule::PortsOnFrame) {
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
    config.rules.retain(|_| random.random_ratio(1, 3));
    for (_, strictness) in config.rules.iter_mut().filter(|_| random.random_ratio(1, 3)) {
        *strictness = Strictness::Preferred;
    }
    let mut pins = dealt(&Config { rules: Vec::new(), ..config.clone() }, random.random()).spots;
    pins.retain(|_| random.random_ratio(1, 10));
    (config, pins)
}

/// Adds a region, fixed parts, fog and ports that one deal of the bag shows to be possible.
fn draw_a_map(config: &mut Config, random: &mut Stream) {
    let spots = dealt(config, random.random()).spots;
    let mut own = Bag::default();
    for (slot, spot) in config.slots.iter_mut().zip(&spots) {
        slot.region = random.random_ratio(1, 3).then_some(0);
        if slot.region.is_some() {
            own.add(spot.piece(), 1);
            config.bag.add(spot.piece(), -1);
        }
        let land = if spot.piece().is_land() { Terrain::Land } else { Terrain::Any };
        slot.terrain = any(&[Terrain::Any, Terrain::Any, land, Terrain::Fixed(spot.tile)], random);
        slot.chit = spot.chit.filter(|_| random.random_ratio(1, 6));
        slot.is_hidden = random.random_ratio(1, 6);
        slot.add_to(if slot.region.is_some() { &mut own } else { &mut config.bag }, -1);
    }
    config.regions.push(Region { letter: 'A', bag: Some(own), is_start: true });

    let trades = [Some(Resource::Wood), Some(Resource::Wood), Some(Resource::Ore), None];
    for (hex, side) in [(0, Side::NW), (spots.len() - 1, Side::SE)] {
        let slot = config.slots[hex];
        if !slot.may_be_water() && !slot.is_hidden {
            let trade = Trade { resource: any(&trades, random), rate: 2 };
            let is_named = random.random_ratio(1, 3);
            config.berths.push(Berth { hex, side, trade: is_named.then_some(trade) });
            config.ports.push((trade, usize::from(!is_named)));
        }
    }
}

/// How many of `rules` are broken, with the ports of the bag in the better of their two orders.
fn breaches(puzzle: &Puzzle, rules: &[Rule], pieces: &[Piece]) -> usize {
    let Puzzle { config, layout, .. } = puzzle;
    let count = |is_reversed: bool| {
        let mut ports = config.berths.clone();
        if is_reversed {
            ports.reverse();
        }
        let bag = config.ports.iter().filter(|&&(_, count)| count > 0);
        let open = ports.iter_mut().filter(|berth| berth.trade.is_none());
        open.zip(bag).for_each(|(berth, &(trade, _))| berth.trade = Some(trade));
        let evidence = Evidence { config, layout, pieces, ports: &ports, is_foggy: false };
        rules.iter().filter(|&&rule| evidence.breach(rule).is_some()).count()
    };
    if config.berths.len() > 1 { count(false).min(count(true)) } else { count(false) }
}

fn each_arrangement(
    puzzle: &Puzzle,
    bags: &mut [Bag],
    placed: &mut Vec<Piece>,
    visit: &mut dyn FnMut(&[Piece]),
) {
    let Some(slot) = puzzle.slots.get(placed.len()) else { return visit(placed) };
    let pool = puzzle.pool_of[placed.len()];
    let before = bags[pool];
    let mut bag = before;
    slot.add_to(&mut bag, 1);
    for tile in Tile::ALL.into_iter().filter(|&tile| bag.tiles[tile as usize] > 0) {
        for chit in
            every_chit().map(Some).chain([None]).filter(|chit| chit.is_some() == tile.takes_chit())
        {
            let piece = Piece { tile, chit };
            if bag.holds(piece) && slot.allows(piece) {
                bags[pool] = bag;
                bags[pool].add(piece, -1);
                placed.push(piece);
                each_arrangement(puzzle, bags, placed, visit);
                placed.pop();
            }
        }
    }
    bags[pool] = before;
}

#[test]
fn the_deal_the_solver_and_the_counting_all_agree_with_exhaustive_search() {
    let mut impossible = 0;
    for seed in (0..500).map(Seed) {
        let random = &mut seed.stream("case");
        let (config, pins) = any_case(random);
        let puzzle = Puzzle::new(&config, &config.empty_board(seed), &pins).unwrap();
        let [strict, preferred] =
            [Strictness::Strict, Strictness::Preferred].map(|kind| config.rules_that_are(kind));
        let breaches = |rules: &[Rule], pieces: &[Piece]| breaches(&puzzle, rules, pieces);
        let case = format!("{config:?} {pins:?}");

        let board = deal(&config, seed, &pins, PATIENCE);
        let dealt =
            board.clone().map(|board| board.spots.iter().map(Spot::piece).collect::<Vec<_>>());
        let mut fewest = None;
        let mut is_legal = false;
        let mut bags: Vec<_> = puzzle.pools.iter().map(|pool| pool.spare).collect();
        each_arrangement(&puzzle, &mut bags, &mut Vec::new(), &mut |pieces| {
            let is_dealt = dealt.as_deref() == Ok(pieces);
            if (is_dealt || fewest != Some(0)) && breaches(&strict, pieces) == 0 {
                fewest = Some(breaches(&preferred, pieces).min(fewest.unwrap_or(usize::MAX)));
                is_legal |= is_dealt;
            }
        });
        match board {
            Ok(board) => {
                assert!(
                    is_legal && Some(broken(&config, &board.revealed()).len()) == fewest,
                    "{case}"
                )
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
fn counting_and_the_sweep_agree_with_every_layout_of_sixteen_hexes() {
    let sizes_of = |layout: &layout::Layout, is_land: &dyn Fn(usize) -> bool| {
        let sizes: Vec<_> = layout.islands(is_land).iter().map(|it| it.len() as i32).collect();
        (sizes.iter().sum::<i32>(), sizes.len() as i32, sizes.into_iter().min().unwrap_or(16))
    };
    let random = &mut Seed(1).stream("cases");
    let mut impossible = 0;
    // The second is swept by columns.
    for columns in [&[3, 4, 5, 4][..], &[2, 3, 2, 1, 2, 3, 2, 1]] {
        let mut config = reshaped(Config::default(), columns);
        let layout = layout::Layout::of(columns);
        let all = (0..1u32 << 16).map(|land| sizes_of(&layout, &|hex| land >> hex & 1 == 1));
        let possible: std::collections::BTreeSet<_> = all.collect();
        for _ in 0..300 {
            let least = random.random_range(0..=16);
            let most = (least + any(&[0, 0, 2], random)).min(16);
            let min = random.random_range(0..6);
            let limits = IslandLimits {
                min,
                max: any(&[None, Some(min), Some(2)], random),
                min_size: random.random_range(0..5),
            };
            let is_right = |(land, count, size)| {
                (least..=most).contains(&land)
                    && limits.allows_count(count)
                    && size >= limits.min_size
            };
            let is_possible = possible.iter().copied().any(is_right);
            impossible += usize::from(!is_possible);

            config.bag.tiles = [16 - least, most, 0, 0, 0, 0, 0, 0];
            let puzzle = Puzzle::new(&config, &config.empty_board(Seed(1)), &[]).unwrap();
            assert!(!is_possible || proof::refute(&puzzle, &[Rule::IslandCount(limits)]).is_none());
            let mut sweep = Sweep::new(&puzzle, limits, random).unwrap();
            let case = format!("{least} to {most} of {columns:?}, {limits:?}");
            assert_eq!(
                sweep.advance(usize::MAX, Deadline::after(PATIENCE)),
                Some(is_possible),
                "{case}"
            );
            let found =
                sweep.any_layout(random).map(|land| is_right(sizes_of(&layout, &|hex| land[hex])));
            assert_eq!(found, is_possible.then_some(true), "{case}");
        }
    }
    assert!((150..450).contains(&impossible), "{impossible}");
}
