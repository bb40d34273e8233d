//! How a game is won.

use super::{MANY, group};

group! {
    VictorySettings:
    /// A faction wins by guarding this percent of the towns, start cities aside. 0 is never.
    victory_towns: i64 = 0, 0..=100;
    /// After this many turns, the faction that guards most towns wins. 0 is never.
    victory_turns: i64 = 0, 0..=MANY;
}
