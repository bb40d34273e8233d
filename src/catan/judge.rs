//! Which rules a board breaks, and how fair it is. Nothing under fog is looked at.

use std::cmp::Reverse;

use serde::Serialize;

use super::bag::Piece;
use super::breach::Evidence;
use super::draft;
use super::layout::Layout;
use super::yields::Yields;
use super::{Board, Config, Rule};
use crate::hex::{Corner, Hex};

/// How many corners a verdict lists.
const BEST_CORNERS: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// 1 less the losses, then halved for each broken rule.
    pub score: f64,
    pub losses: Losses,
    /// Each with the hexes at fault, of which there may be none: too few islands are nowhere.
    pub broken: Vec<(Rule, Vec<Hex>)>,
    /// By `Resource`.
    pub pips: [i32; 5],
    /// Of those that a game can start on, with their pips, best first.
    pub best_corners: Vec<(Corner, i32)>,
    /// The pips of each seat's two settlements after the draft, from the first to place.
    pub seats: Vec<i32>,
    /// Those with any chit, largest first.
    pub islands: Vec<Island>,
}

/// What each kind of unfairness takes from the score. Together they are at most a half.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Losses {
    pub resources: f64,
    pub corner: f64,
    pub seats: f64,
    pub islands: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Island {
    pub chits: i32,
    pub pips: i32,
}

impl Verdict {
    /// The pips at the best corner.
    pub fn best_corner(&self) -> i32 {
        self.best_corners.first().map_or(0, |&(_, pips)| pips)
    }

    pub fn beats(&self, other: &Self) -> bool {
        (Reverse(self.broken.len()), self.score) > (Reverse(other.broken.len()), other.score)
    }
}

/// Judges any board of the configuration's shape, legal or not.
pub fn judge(config: &Config, board: &Board) -> Verdict {
    let layout = &Layout::of(&board.columns);
    let seen =
        board.spots.iter().map(|spot| if spot.is_hidden { Piece::WATER } else { spot.piece() });
    let pieces = &seen.collect::<Vec<_>>();
    let is_foggy = board.has_fog();
    let evidence = Evidence { config, layout, pieces, ports: &board.berths(), is_foggy };
    let broken = config.rules.iter().filter_map(|&(rule, _)| {
        let hexes = evidence.breach(rule)?;
        Some((rule, hexes.into_iter().map(|hex| board.spots[hex].hex).collect()))
    });
    let broken: Vec<_> = broken.collect();

    let yields = Yields::of(pieces);
    let mut best_corners = draft::best_corners(&evidence, board);
    let seats = draft::seats(&best_corners, config.players);
    best_corners.truncate(BEST_CORNERS);
    let islands = islands(&evidence);

    let richest = best_corners.first().map_or(0, |&(_, pips)| pips);
    let gap = seats.iter().max().zip(seats.iter().min()).map_or(0, |(most, least)| most - least);
    let losses = Losses {
        resources: rounded(yields.spread().min(2.0) / 10.0),
        corner: f64::from((richest - 10).clamp(0, 5)) / 50.0,
        seats: f64::from(gap.min(5)) / 50.0,
        islands: rounded(misplaced_share(&islands).min(0.1)),
    };
    let fairness = 1.0 - losses.resources - losses.corner - losses.seats - losses.islands;
    let score = rounded(broken.iter().fold(fairness, |score, _| score / 2.0));
    Verdict { score, losses, broken, pips: yields.pips, best_corners, seats, islands }
}

fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}

fn islands(evidence: &Evidence<'_>) -> Vec<Island> {
    let tally = |hexes: Vec<usize>| {
        let pips = hexes.iter().filter_map(|&hex| Some(evidence.pieces[hex].chit?.pips()));
        Island { chits: pips.clone().count() as i32, pips: pips.sum() }
    };
    let all = evidence.layout.islands(|hex| evidence.is_land(hex)).into_iter().map(tally);
    let mut islands: Vec<_> = all.filter(|island| island.chits > 0).collect();
    islands.sort_by_key(|&island| Reverse(island));
    islands
}

/// The share of all pips that would have to move for every island's chits to average the same.
fn misplaced_share(islands: &[Island]) -> f64 {
    let chits: i32 = islands.iter().map(|island| island.chits).sum();
    let pips: i32 = islands.iter().map(|island| island.pips).sum();
    let excess = islands.iter().map(|island| (island.pips * chits - pips * island.chits).max(0));
    f64::from(excess.sum::<i32>()) / f64::from((pips * chits).max(1))
}
