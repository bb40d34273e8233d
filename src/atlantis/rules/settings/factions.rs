//! What a faction starts with, and what its points allow.

use super::{MANY, group};

group! {
    FactionsSettings:
    /// The points that a faction splits among War, Trade and Magic.
    faction_points: i64 = 5, 3..=100;
    /// Whether War and Trade are one area, Martial.
    martial_points: bool = 0;
    /// The regions that a faction may tax, by War points from 0.
    tax_regions: Vec<i64> = [0, 10, 24, 40, 60, 100], 0..=MANY;
    /// The regions where a faction may produce or build, by Trade points from 0.
    trade_regions: Vec<i64> = [0, 10, 24, 40, 60, 100], 0..=MANY;
    /// The mages that a faction may have, by Magic points from 0.
    mages: Vec<i64> = [0, 1, 2, 3, 5, 7], 0..=MANY;
    /// The quartermasters that a faction may have, by Trade points from 0.
    quartermasters: Vec<i64> = [0, 2, 4, 8, 12, 20], 0..=MANY;
    /// A new faction's unclaimed silver.
    start_money: i64 = 5020, 0..=1000 * MANY;
    /// What is added to that for each turn of the game so far.
    start_money_per_turn: i64 = 50, 0..=MANY;
    /// A faction ends after this many turns without orders. 0 is never.
    max_inactive_turns: i64 = 10, 0..=MANY;
    /// A faction that came of a restart must wait this many turns to restart again.
    restart_turns: i64 = 12, 0..=MANY;
}
