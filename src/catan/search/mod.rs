//! Local search: shapes the land, fills it from the bag, and swaps pieces until the rules hold.

mod arrangement;
mod islands;
mod shape;

use rand::{Rng, RngExt};

use super::Tile;
use super::bag::Piece;
use super::puzzle::{Deadline, Demands, Puzzle};
use crate::random::{Dice, Stream};
use arrangement::Arrangement;
use islands::Islands;
use shape::Sowing;

/// Steps for each free hex: in the shortest try, in stirring a board, and in making it fairer.
const TRY_STEPS: u64 = 100;
const STIR_STEPS: usize = 12;
const FAIR_STEPS: usize = 6;
/// Plain shuffles favour no shape at all, so they come first.
const SHUFFLES: usize = 4;

/// Looks for a legal board. Each `round` takes about twice as long as the one before, shared
/// between many short tries and a few long ones, since either may be what is needed.
pub fn find(
    puzzle: &Puzzle,
    demands: Demands,
    round: u32,
    deadline: Deadline,
    random: &mut Stream,
) -> Option<Vec<Piece>> {
    let length = 1 << (round * 2 / 3);
    let tries = (0..(4 << round) / length).take_while(|_| !deadline.has_passed());
    tries.into_iter().find_map(|nth: u64| {
        let steps = TRY_STEPS * length * puzzle.free.len() as u64;
        let pieces =
            start(puzzle, demands, round > 0 || nth > 1, Cooling::new(steps, deadline), random)?;
        let mut arrangement = Arrangement::new(puzzle, demands, &pieces);
        arrangement.repair(Cooling::new(steps, deadline), random).then(|| arrangement.into_pieces())
    })
}

/// Stirs a legal board, which wears off any leaning that came of how it was found, and then makes
/// it fairer. Only chits move for fairness, so that it favours no place for a tile.
pub fn finish(
    puzzle: &Puzzle,
    demands: Demands,
    pieces: &[Piece],
    random: &mut Stream,
) -> Vec<Piece> {
    let mut arrangement = Arrangement::new(puzzle, demands, pieces);
    (0..STIR_STEPS * puzzle.free.len()).for_each(|_| arrangement.stir(random));
    (0..FAIR_STEPS * puzzle.free.len()).for_each(|_| arrangement.even_out(random));
    arrangement.into_pieces()
}

/// A random board whose islands are right.
fn start(
    puzzle: &Puzzle,
    demands: Demands,
    is_struggling: bool,
    cooling: Cooling,
    random: &mut Stream,
) -> Option<Vec<Piece>> {
    let Some(limits) = demands.islands else { return fill(puzzle, |_, _| true, random) };
    let mut land = 0;
    for _ in 0..if is_struggling { 1 } else { SHUFFLES } {
        let pieces = fill(puzzle, |_, _| true, random)?;
        let islands = Islands::new(&puzzle.layout, |hex| pieces[hex].is_land());
        if islands.are_within(limits) {
            return Some(pieces);
        }
        land = islands.land;
    }
    // With tiles to spare, the likeliest amount of land may not be one that works.
    let (least, most) = puzzle.land_range();
    if is_struggling {
        land =
            [land, least, random.random_range(least..=most)][random.random_range(0..3u32) as usize];
    }
    let sowing = if is_struggling && random.random() { Sowing::Rim } else { Sowing::Anywhere };
    let islands = shape::grow(puzzle, limits, land, sowing, cooling, random)?;
    fill(puzzle, |hex, tile| islands.is_land(hex) == (tile != Tile::Water), random)
}

/// Draws a piece for each free hex, in a random order so that what is left to last lies anywhere.
fn fill(
    puzzle: &Puzzle,
    fits: impl Fn(usize, Tile) -> bool,
    random: &mut Stream,
) -> Option<Vec<Piece>> {
    let mut pieces: Vec<_> = puzzle.pins.iter().map(|pin| pin.unwrap_or(Piece::WATER)).collect();
    let mut bag = puzzle.spare;
    let mut left = puzzle.free.clone();
    while let Some(hex) = random.take_any(&mut left) {
        pieces[hex] = bag.draw(|tile| fits(hex, tile), random)?;
    }
    Some(pieces)
}

/// An annealing schedule, in whole numbers so that it is the same on every machine.
struct Cooling {
    step: u64,
    steps: u64,
    deadline: Deadline,
}

impl Cooling {
    fn new(steps: u64, deadline: Deadline) -> Self {
        Self { step: 0, steps, deadline }
    }

    /// Counts a step, if there is one left.
    fn advance(&mut self) -> bool {
        self.step += 1;
        self.step <= self.steps && !(self.step.is_multiple_of(4096) && self.deadline.has_passed())
    }

    /// Whether to take a step that makes things worse by `rise`. Each unit of it halves the chance
    /// `hot` quarter-times at the start, and `cold` at the end.
    fn accepts(&self, rise: i32, (hot, cold): (u64, u64), random: &mut Stream) -> bool {
        const QUARTERS: [u32; 4] = [0xffff_ffff, 0xd744_fccb, 0xb504_f334, 0x9837_f052];
        rise <= 0 || {
            let chill = rise as u64 * (hot + (cold - hot) * self.step / self.steps);
            chill < 128 && random.next_u32() < QUARTERS[chill as usize % 4] >> (chill / 4)
        }
    }
}
