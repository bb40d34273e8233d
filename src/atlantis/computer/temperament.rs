//! What makes one computer faction play unlike the next.

use crate::atlantis::dice::Dice;
use crate::random::Stream;

#[derive(Clone, Copy, Debug)]
pub struct Temperament {
    /// It fights only if it would beat this percentage of the enemy that it expects.
    pub caution: i64,
    /// It starts no fight with another player before this turn.
    pub patience: u32,
    /// What another player's land is worth to it, as a percentage of the same land unclaimed.
    pub envy: i64,
    /// The months of wages that it keeps in hand.
    pub thrift: i64,
    /// The percentage of its income that may go on upkeep.
    pub militarism: i64,
    /// The percentages of its faction points that go to Magic and to Trade. War has the rest.
    pub magic: i64,
    pub trade: i64,
    pub scouts: usize,
}

impl Temperament {
    pub fn draw(random: &mut Stream) -> Self {
        let mut between = |least: i64, most: i64| least + random.below(most - least + 1);
        // A sorcerer, a smith, or a little of both at the cost of land.
        let (magic, trade) = [(60, 0), (40, 20), (40, 20), (60, 20)][between(0, 3) as usize];
        Self {
            caution: between(120, 150),
            patience: between(11, 16) as u32,
            envy: between(70, 160),
            thrift: between(3, 4),
            militarism: between(55, 75),
            magic,
            trade,
            scouts: between(2, 4) as usize,
        }
    }
}
