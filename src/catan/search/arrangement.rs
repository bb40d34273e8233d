//! A board being rearranged, with a running count of its faults. Its islands stay within limits.

use rand::RngExt;

use super::Cooling;
use super::islands::Islands;
use crate::catan::Tile;
use crate::catan::bag::{Bag, Piece};
use crate::catan::puzzle::{Demands, Puzzle};
use crate::catan::yields::Yields;
use crate::random::{Dice, Stream};

const CHILL: (u64, u64) = (10, 30);
/// How many hexes are looked at for one that is at fault, before any will do.
const LOOKS: usize = 4;
/// A corner with more pips than this overwhelms the others.
const FAIR_CORNER: i32 = 12;

/// New pieces for two hexes. A trade with the bag names the same hex twice.
type Move = [(usize, Piece); 2];

pub struct Arrangement<'a> {
    puzzle: &'a Puzzle,
    demands: Demands,
    /// By hex, and water for beyond the board.
    pieces: Vec<Piece>,
    spare: Bag,
    islands: Option<Islands<'a>>,
    yields: Yields,
    /// The faults that lie at some place: all but imbalance.
    local_faults: i32,
}

impl<'a> Arrangement<'a> {
    pub fn new(puzzle: &'a Puzzle, demands: Demands, pieces: &[Piece]) -> Self {
        let mut arrangement = Self {
            puzzle,
            demands,
            pieces: vec![Piece::WATER; pieces.len() + 1],
            spare: puzzle.bag,
            islands: demands
                .islands
                .map(|_| Islands::new(&puzzle.layout, |hex| pieces[hex].is_land())),
            yields: Yields::default(),
            local_faults: 0,
        };
        arrangement.spare.add(Piece::WATER, -puzzle.hexes());
        pieces.iter().enumerate().for_each(|(hex, &piece)| arrangement.put(hex, piece));
        arrangement
    }

    pub fn into_pieces(mut self) -> Vec<Piece> {
        self.pieces.pop();
        self.pieces
    }

    /// Anneals, and says whether every fault went.
    pub fn repair(&mut self, mut cooling: Cooling, random: &mut Stream) -> bool {
        let mut faults = self.faults();
        while faults > 0 && cooling.advance() {
            let mut hex = self.any_hex(random);
            for _ in 0..LOOKS {
                if self.local_faults > 0 && self.faults_at(hex) == 0 {
                    hex = self.any_hex(random);
                }
            }
            if let Some(change) = self.any_move(hex, random) {
                self.attempt(change, |arrangement| {
                    let after = arrangement.faults();
                    let is_kept = cooling.accepts(after - faults, CHILL, random);
                    faults = if is_kept { after } else { faults };
                    is_kept
                });
            }
        }
        faults == 0
    }

    /// Makes a random move, if it breaks no rule.
    pub fn stir(&mut self, random: &mut Stream) {
        if let Some(change) = self.any_move(self.any_hex(random), random) {
            self.attempt(change, |arrangement| arrangement.faults() == 0);
        }
    }

    /// Swaps two chits, if that breaks no rule and is fairer.
    pub fn even_out(&mut self, random: &mut Stream) {
        let (a, b) = (self.any_hex(random), self.any_hex(random));
        let (first, second) = (self.pieces[a], self.pieces[b]);
        if first.chit.is_some() && second.chit.is_some() && first.pips() != second.pips() {
            let unfairness = |arrangement: &Self| {
                let excess = arrangement.corner_excess(a, FAIR_CORNER)
                    + arrangement.corner_excess(b, FAIR_CORNER);
                arrangement.yields.unevenness() + 64 * excess
            };
            let before = unfairness(self);
            let change = [
                (a, Piece { chit: second.chit, ..first }),
                (b, Piece { chit: first.chit, ..second }),
            ];
            self.attempt(change, |arrangement| {
                arrangement.faults() == 0 && unfairness(arrangement) < before
            });
        }
    }

    /// Steps are counted by the free hex, so there is one whenever this is called.
    fn any_hex(&self, random: &mut Stream) -> usize {
        random.any_index(self.puzzle.free.len()).map_or(0, |index| self.puzzle.free[index])
    }

    fn any_move(&self, a: usize, random: &mut Stream) -> Option<Move> {
        let b = self.any_hex(random);
        let (first, second) = (self.pieces[a], self.pieces[b]);
        let are_numbered = first.chit.is_some() && second.chit.is_some();
        let mixed = [Piece { chit: second.chit, ..first }, Piece { chit: first.chit, ..second }];
        let traded = match random.random_range(0..8u32) {
            0 => {
                let tile = self.spare.any_tile(|_| true, random)?;
                let chit = first.chit.or_else(|| self.spare.any_chit(|_| true, random));
                Piece { tile, chit: if tile.takes_chit() { Some(chit?) } else { None } }
            }
            1 => Piece {
                chit: Some(first.chit.and(self.spare.any_chit(|_| true, random))?),
                ..first
            },
            _ if a == b => return None,
            2..5 if are_numbered => return Some([(a, mixed[0]), (b, mixed[1])]),
            5..7 if are_numbered => return Some([(a, mixed[1]), (b, mixed[0])]),
            _ => return (first != second).then_some([(a, second), (b, first)]),
        };
        Some([(a, traded); 2])
    }

    /// Makes the move, and takes it back unless `is_kept` says otherwise.
    fn attempt(&mut self, change: Move, is_kept: impl FnOnce(&Self) -> bool) {
        let before = change.map(|(hex, _)| (hex, self.pieces[hex]));
        let Some(flips) = self.reshape(change) else { return };
        let tallies = (self.spare, self.yields, self.local_faults);
        change.into_iter().for_each(|(hex, piece)| self.put(hex, piece));
        if !is_kept(self) {
            before.into_iter().for_each(|(hex, piece)| self.pieces[hex] = piece);
            (self.spare, self.yields, self.local_faults) = tallies;
            self.unflip(flips);
        }
    }

    /// Moves the coast to suit a move, if the islands allow it. Returns each hex and island changed.
    fn reshape(&mut self, change: Move) -> Option<[Option<(usize, usize)>; 2]> {
        let mut flips = [None; 2];
        let (Some(islands), Some(limits)) = (&mut self.islands, self.demands.islands) else {
            return Some(flips);
        };
        let mut is_plain = true;
        for (flip, (hex, piece)) in flips.iter_mut().zip(change) {
            if is_plain && piece.is_land() != islands.is_land(hex) {
                *flip = islands.plain_flip(hex).map(|island| (hex, island));
                flip.iter().for_each(|&(hex, island)| islands.flip(hex, island));
                is_plain = flip.is_some();
            }
        }
        if is_plain
            && flips.iter().flatten().all(|&(_, island)| islands.size(island) >= limits.min_size)
        {
            return Some(flips);
        }
        self.unflip(flips);
        None
    }

    fn unflip(&mut self, flips: [Option<(usize, usize)>; 2]) {
        if let Some(islands) = &mut self.islands {
            flips.into_iter().flatten().for_each(|(hex, island)| islands.flip(hex, island));
        }
    }

    fn put(&mut self, hex: usize, piece: Piece) {
        self.local_faults -= self.faults_at(hex);
        let old = std::mem::replace(&mut self.pieces[hex], piece);
        self.local_faults += self.faults_at(hex);
        for (piece, count) in [(old, -1), (piece, 1)] {
            self.spare.add(piece, -count);
            self.yields.add(piece, count);
        }
    }

    fn faults(&self) -> i32 {
        self.local_faults + if self.demands.balanced { self.yields.imbalance() } else { 0 }
    }

    /// The faults that a change to `hex` alone could mend.
    fn faults_at(&self, hex: usize) -> i32 {
        let demands = &self.demands;
        let piece = self.pieces[hex];
        let around = self.puzzle.layout.around[hex].iter().map(|&next| self.pieces[next]);
        let mut faults = 0;
        if piece.is_red() && demands.reds_apart {
            faults += around.clone().filter(|next| next.is_red()).count();
        }
        if piece.is_red() && demands.no_red_gold {
            faults += usize::from(piece.tile == Tile::Gold);
        }
        if demands.chits_apart && piece.chit.is_some() {
            faults += around.clone().filter(|next| next.chit == piece.chit).count();
        }
        if demands.resources_apart && piece.tile.resource().is_some() {
            faults += around.filter(|next| next.tile == piece.tile).count();
        }
        if demands.no_ponds {
            let near = self.puzzle.layout.neighbours(hex).chain([hex]);
            faults += near.filter(|&hex| self.is_pond(hex)).count();
        }
        faults as i32 + demands.corner_pips.map_or(0, |max| self.corner_excess(hex, max))
    }

    fn is_pond(&self, hex: usize) -> bool {
        let is_land = |hex: usize| self.pieces[hex].is_land();
        !is_land(hex) && self.puzzle.layout.around[hex].into_iter().all(is_land)
    }

    /// The pips over `max` at the six corners of `hex`.
    fn corner_excess(&self, hex: usize, max: i32) -> i32 {
        let ring = self.puzzle.layout.around[hex].map(|next| self.pieces[next].pips());
        let room = max - self.pieces[hex].pips();
        (0..6).map(|side| (ring[side] + ring[(side + 1) % 6] - room).max(0)).sum()
    }
}
