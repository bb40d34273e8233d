//! Spreads the ports round the coasts.

use std::collections::BTreeSet;
use std::iter::repeat_n;

use super::{Board, Config, Port};
use crate::hex::{Hex, Side};
use crate::random::Dice;

/// A loop of land hexes' sides that face water. No two loops share a corner.
type Coast = Vec<(Hex, Side)>;

/// Replaces the board's ports, and returns how many there was no room for.
pub fn place_ports(config: &Config, board: &mut Board) -> usize {
    let random = &mut board.seed.stream("ports");
    let kinds = config.ports.iter().flat_map(|&(resource, count)| repeat_n(resource, count));
    let mut left: Vec<_> = kinds.collect();
    // Shuffled, so that of two equal coasts neither is always served first.
    let mut found = coasts(board);
    let coasts: Vec<_> = std::iter::from_fn(|| random.take_any(&mut found)).collect();
    board.ports.clear();
    for (coast, share) in coasts.iter().zip(shares(&coasts, left.len())) {
        let start = random.any_index(coast.len()).unwrap_or(0);
        for nth in 0..share {
            let (hex, side) = coast[(start + nth * coast.len() / share) % coast.len()];
            board.ports.extend(random.take_any(&mut left).map(|resource| Port {
                hex,
                side,
                resource,
                rate: Port::usual_rate(resource),
            }));
        }
    }
    board.ports.sort_by_key(|port| (port.hex, port.side));
    left.len()
}

fn coasts(board: &Board) -> Vec<Coast> {
    let land = board.spots.iter().map(|spot| spot.hex).filter(|&hex| board.is_land(hex));
    let sides = land.flat_map(|hex| Side::ALL.map(|side| (hex, side)));
    let mut left: BTreeSet<_> =
        sides.filter(|&(hex, side)| !board.is_land(hex.step(side))).collect();
    let onward = |(hex, side): (Hex, Side)| match hex.step(side.turned(1)) {
        ahead if board.is_land(ahead) => (ahead, side.turned(-1)),
        _ => (hex, side.turned(1)),
    };
    let mut coasts = Vec::new();
    while let Some(first) = left.pop_first() {
        let next = |&edge: &(Hex, Side)| left.take(&onward(edge));
        coasts.push(std::iter::successors(Some(first), next).collect());
    }
    coasts
}

/// How many ports each coast gets: in proportion to its length, and on at most every other side.
/// A pond gets one only when all else is full.
fn shares(coasts: &[Coast], ports: usize) -> Vec<usize> {
    let is_pond = |coast: &Coast| {
        coast.iter().all(|&(hex, side)| hex.step(side) == coast[0].0.step(coast[0].1))
    };
    let mut berths: Vec<_> = (0..coasts.len())
        .flat_map(|index| {
            let is_pond = is_pond(&coasts[index]);
            let length = coasts[index].len();
            (0..length / 2).map(move |nth| (is_pond, (2 * nth + 1) * 10_000 / length, index))
        })
        .collect();
    berths.sort_unstable();
    let mut shares = vec![0; coasts.len()];
    berths.iter().take(ports).for_each(|&(_, _, index)| shares[index] += 1);
    shares
}
