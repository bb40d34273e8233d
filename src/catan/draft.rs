//! The opening of a game: each seat takes the best corner left, and then again in reverse order.

use std::cmp::Reverse;

use super::Board;
use super::breach::Evidence;
use crate::hex::{Corner, Side};

/// The corners that a game can start on, with their pips: best first, and enough for a draft.
/// Of two with equal pips, the one with more kinds of tile is the better.
pub fn best_corners(evidence: &Evidence<'_>, board: &Board) -> Vec<(Corner, i32)> {
    let Evidence { config, layout, pieces, .. } = *evidence;
    // By hex, and for beyond the board: its pips, a bit for its tile, and whether it bars a start.
    let worth =
        pieces.iter().zip((0..).map(|hex| config.slot(hex))).map(|(piece, slot)| {
            match piece.chit {
                Some(chit) if !slot.is_hidden => {
                    (chit.pips(), 1_u8 << piece.tile as u8, !config.is_start(slot))
                }
                _ => (0, 0, false),
            }
        });
    let worth: Vec<_> = worth.chain([(0, 0, false)]).collect();

    let mut ranked = Vec::with_capacity(3 * pieces.len());
    for (hex, around) in layout.around.iter().enumerate() {
        for side in 0..6 {
            let (left, right) = (around[side], around[(side + 1) % 6]);
            if hex < left && hex < right {
                let [a, b, c] = [worth[hex], worth[left], worth[right]];
                let pips = a.0 + b.0 + c.0;
                if pips > 0 && !(a.2 || b.2 || c.2) {
                    let kinds = (a.1 | b.1 | c.1).count_ones() as i32;
                    ranked.push((Reverse(4 * pips + kinds), 6 * hex as u32 + side as u32));
                }
            }
        }
    }

    // Each of a seat's two settlements takes one corner and bars three.
    let enough = 8 * config.players;
    if ranked.len() > enough {
        ranked.select_nth_unstable(enough);
        ranked.truncate(enough);
    }
    ranked.sort_unstable();
    let corner = |place: usize| board.spots[place / 6].hex.corner(Side::ALL[place % 6]);
    ranked.into_iter().map(|(Reverse(rank), place)| (corner(place as usize), rank / 4)).collect()
}

/// The pips that each seat ends with. One that finds no corner left gets nothing for that turn.
pub fn seats(best_corners: &[(Corner, i32)], players: usize) -> Vec<i32> {
    let are_neighbours =
        |a: &Corner, b: &Corner| a.0.iter().filter(|hex| b.0.contains(hex)).count() == 2;
    let mut seats = vec![0; players];
    let mut taken = Vec::with_capacity(2 * players);
    let mut left = best_corners.iter();
    for seat in (0..players).chain((0..players).rev()) {
        let is_open =
            |(corner, _): &&(Corner, i32)| !taken.iter().any(|other| are_neighbours(corner, other));
        if let Some(&(corner, pips)) = left.find(is_open) {
            seats[seat] += pips;
            taken.push(corner);
        }
    }
    seats
}
