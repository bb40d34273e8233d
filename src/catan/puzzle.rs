//! What the search and the proof both work on: the hexes, the bag, the pins and the rules.

use std::time::{Duration, Instant};

use super::bag::{Bag, Piece};
use super::layout::Layout;
use super::rule::IslandLimits;
use super::{Board, Rule, Spot, Tile};

pub struct Puzzle {
    pub layout: Layout,
    pub bag: Bag,
    /// By hex.
    pub pins: Vec<Option<Piece>>,
    /// The hexes that are not pinned, and the bag without the pins.
    pub free: Vec<usize>,
    pub spare: Bag,
}

/// A set of rules, in the form that is quickest to ask.
#[derive(Clone, Copy, Default)]
pub struct Demands {
    pub no_ponds: bool,
    pub reds_apart: bool,
    pub no_red_gold: bool,
    pub islands: Option<IslandLimits>,
    pub chits_apart: bool,
    pub resources_apart: bool,
    pub balanced: bool,
    pub corner_pips: Option<i32>,
}

/// The only thing that is measured in time. All other budgets are in steps, so that a seed gives
/// the same board on any machine.
#[derive(Clone, Copy)]
pub struct Deadline(Option<Instant>);

impl Puzzle {
    /// The error says why the pins cannot be kept. A pin that is off the board is ignored.
    pub fn new(board: &Board, bag: Bag, pinned: &[Spot]) -> Result<Self, String> {
        let mut pins = vec![None; board.spots.len()];
        for spot in pinned {
            if let Some(hex) = board.index_of(spot.hex) {
                pins[hex] = Some(Piece { tile: spot.tile, chit: spot.chit });
            }
        }
        let mut spare = bag;
        for &piece in pins.iter().flatten() {
            if piece.chit.is_some() != piece.tile.takes_chit() || !spare.holds(piece) {
                return Err(format!("the bag cannot supply a pinned {} hex", piece.tile.name()));
            }
            spare.add(piece, -1);
        }
        let free: Vec<_> = (0..pins.len()).filter(|&hex| pins[hex].is_none()).collect();
        if spare.most_land() + spare.tiles[Tile::Water as usize] < free.len() as i32 {
            return Err("too few tiles and chits are left for the hexes that are not pinned".into());
        }
        Ok(Self { layout: Layout::of(board), bag, pins, free, spare })
    }

    pub fn hexes(&self) -> i32 {
        self.pins.len() as i32
    }

    /// The fewest and the most hexes that can be land.
    pub fn land_range(&self) -> (i32, i32) {
        let pinned = self.pins.iter().flatten().filter(|piece| piece.is_land()).count() as i32;
        let free = self.free.len() as i32;
        let least = (free - self.spare.tiles[Tile::Water as usize]).max(0);
        (pinned + least, pinned + self.spare.most_land().min(free))
    }
}

impl Demands {
    pub fn of(rules: &[Rule]) -> Self {
        let mut all = Self::default();
        for &rule in rules {
            match rule {
                Rule::NoPonds => all.no_ponds = true,
                Rule::NoSpecialChitsTouching => all.reds_apart = true,
                Rule::NoSuperGold => all.no_red_gold = true,
                Rule::IslandCount(limits) => {
                    all.islands = Some(limits.and(all.islands.unwrap_or_default()));
                }
                Rule::NoSameChitsTouching => all.chits_apart = true,
                Rule::NoSameResourceTouching => all.resources_apart = true,
                Rule::BalancedResources => all.balanced = true,
                Rule::MaxCornerPips { max } => {
                    all.corner_pips = Some(max.min(all.corner_pips.unwrap_or(max)));
                }
            }
        }
        all
    }
}

impl Deadline {
    pub fn after(limit: Duration) -> Self {
        Self(Instant::now().checked_add(limit))
    }

    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|end| Instant::now() >= end)
    }
}
