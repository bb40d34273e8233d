//! Which rules a board breaks, and how fair it is.

use std::cmp::Reverse;

use super::bag::Piece;
use super::layout::Layout;
use super::yields::Yields;
use super::{Board, Config, Rule, Tile};
use crate::hex::{Corner, Hex, Side};

/// How many corners a verdict lists.
const BEST_CORNERS: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// Over a half and up to 1 by fairness, then halved for each broken rule.
    pub score: f64,
    /// Each with the hexes at fault, of which there may be none: too few islands are nowhere.
    pub broken: Vec<(Rule, Vec<Hex>)>,
    /// By `Resource`.
    pub pips: [i32; 5],
    /// With their pips, best first.
    pub best_corners: Vec<(Corner, i32)>,
}

impl Verdict {
    pub fn beats(&self, other: &Self) -> bool {
        (Reverse(self.broken.len()), self.score) > (Reverse(other.broken.len()), other.score)
    }
}

/// Judges any board, legal or not.
pub fn judge(config: &Config, board: &Board) -> Verdict {
    let layout = Layout::of(board);
    let pieces: Vec<_> =
        board.spots.iter().map(|spot| Piece { tile: spot.tile, chit: spot.chit }).collect();
    let broken = config.rules.iter().filter_map(|&(rule, _)| {
        let hexes = breach(rule, &layout, &pieces)?;
        Some((rule, hexes.into_iter().map(|hex| board.spots[hex].hex).collect()))
    });
    let broken: Vec<_> = broken.collect();
    let yields = Yields::of(&pieces);
    let best_corners = best_corners(board);
    let richest = best_corners.first().map_or(0, |&(_, pips)| pips);
    let unfairness = yields.spread().min(2.0) / 8.0 + f64::from((richest - 10).clamp(0, 5)) / 25.0;
    let score = broken.iter().fold(1.0 - unfairness, |score, _| score / 2.0);
    Verdict { score: (score * 1000.0).round() / 1000.0, broken, pips: yields.pips, best_corners }
}

/// The hexes at fault, if the rule is broken.
pub fn breach(rule: Rule, layout: &Layout, pieces: &[Piece]) -> Option<Vec<usize>> {
    let those = |is_wrong: &dyn Fn(usize) -> bool| -> Vec<usize> {
        (0..pieces.len()).filter(|&hex| is_wrong(hex)).collect()
    };
    let touching = |clash: fn(Piece, Piece) -> bool| {
        those(&|hex| layout.neighbours(hex).any(|next| clash(pieces[hex], pieces[next])))
    };
    let is_land = |hex: usize| pieces.get(hex).is_some_and(|piece| piece.is_land());
    let mut hexes = match rule {
        Rule::NoPonds => those(&|hex| !is_land(hex) && layout.around[hex].into_iter().all(is_land)),
        Rule::NoSpecialChitsTouching => touching(|a, b| a.is_red() && b.is_red()),
        Rule::NoSuperGold => those(&|hex| pieces[hex].tile == Tile::Gold && pieces[hex].is_red()),
        Rule::NoSameChitsTouching => touching(|a, b| a.chit.is_some() && a.chit == b.chit),
        Rule::NoSameResourceTouching => {
            touching(|a, b| a.tile == b.tile && a.tile.resource().is_some())
        }
        Rule::BalancedResources => {
            let uneven: Vec<_> = Yields::of(pieces).unbalanced().map(|(rich, _)| rich).collect();
            those(&|hex| {
                pieces[hex].tile.resource().is_some_and(|r| uneven.contains(&(r as usize)))
            })
        }
        Rule::MaxCornerPips { max } => {
            let corners = layout.corners().map(Vec::from_iter);
            let pips = |corner: &[usize]| corner.iter().map(|&hex| pieces[hex].pips()).sum::<i32>();
            let rich = corners.filter(|corner| pips(corner) > max).flatten();
            rich.filter(|&hex| pieces[hex].chit.is_some()).collect()
        }
        Rule::IslandCount(limits) => {
            let mut islands = layout.islands(is_land);
            islands.sort_by_key(|island| Reverse(island.len()));
            let is_too_few = (islands.len() as i32) < limits.min;
            let wrong = (1..).zip(islands).filter(|(rank, island)| {
                (island.len() as i32) < limits.min_size || limits.max.is_some_and(|max| *rank > max)
            });
            let hexes: Vec<_> = wrong.flat_map(|(_, island)| island).collect();
            if is_too_few && hexes.is_empty() {
                return Some(hexes);
            }
            hexes
        }
    };
    hexes.sort_unstable();
    hexes.dedup();
    (!hexes.is_empty()).then_some(hexes)
}

fn best_corners(board: &Board) -> Vec<(Corner, i32)> {
    let numbered = board.spots.iter().filter_map(|spot| Some((spot.hex, spot.chit?.pips())));
    let mut shares: Vec<_> =
        numbered.flat_map(|(hex, pips)| Side::ALL.map(|side| (hex.corner(side), pips))).collect();
    shares.sort_unstable();
    let total = |same: &[(Corner, i32)]| (same[0].0, same.iter().map(|&(_, pips)| pips).sum());
    let mut corners: Vec<(_, i32)> = shares.chunk_by(|a, b| a.0 == b.0).map(total).collect();
    corners.sort_by_key(|&(_, pips)| Reverse(pips));
    corners.truncate(BEST_CORNERS);
    corners
}
