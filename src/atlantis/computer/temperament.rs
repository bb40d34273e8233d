//! What makes one computer faction play unlike the next.

use crate::atlantis::dice::Dice;
use crate::atlantis::rules::{Settings, Span};
use crate::random::Stream;

/// The `COMPUTER_` settings say what most of these mean.
#[derive(Clone, Copy, Debug)]
pub struct Temperament {
    pub caution: i64,
    pub patience: u32,
    pub envy: i64,
    pub thrift: i64,
    pub militarism: i64,
    /// The percentages of its faction points that go to Magic and to Trade. War has the rest.
    pub magic: i64,
    pub trade: i64,
    pub scouts: usize,
    pub recruits: i64,
}

impl Temperament {
    pub fn draw(settings: &Settings, random: &mut Stream) -> Self {
        // A sorcerer, a smith, or a little of both at the cost of land.
        let (magic, trade) = [(60, 0), (40, 20), (40, 20), (60, 20)][random.below(4) as usize];
        let mut draw = |Span { least, most }| least + random.below(most - least + 1);
        Self {
            caution: draw(settings.computer_caution),
            patience: draw(settings.computer_patience) as u32,
            envy: draw(settings.computer_envy),
            thrift: draw(settings.computer_thrift),
            militarism: draw(settings.computer_militarism),
            magic,
            trade,
            scouts: draw(settings.computer_scouts) as usize,
            recruits: draw(settings.computer_recruits),
        }
    }
}
