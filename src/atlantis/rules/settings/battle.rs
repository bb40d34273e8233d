//! Battles, thefts and assassinations.

use super::{MANY, group};

group! {
    BattleSettings:
    /// The most silver that a thief takes.
    steal_limit: i64 = 200, 0..=MANY;
    /// The percent of blows that find an opening.
    opening_percent: i64 = 50, 1..=100;
    /// The percent of losses that routs a side.
    rout_percent: i64 = 50, 1..=100;
    /// A battle is a draw after this many rounds.
    max_rounds: i64 = 100, 1..=1000;
    /// The most riding that counts in a chase on horseback.
    mounted_riding: i64 = 3, 0..=100;
    /// The most riding that counts in a chase in the air.
    flying_riding: i64 = 5, 0..=100;
    /// Men in the open defend against spells at minus this.
    open_spell_penalty: i64 = 2, 0..=20;
    /// Fear and storms take this from attack and from melee defence.
    affliction_penalty: i64 = 2, 0..=20;
    /// The casualties that a healer tries for each level.
    heals_per_level: i64 = 5, 0..=1000;
    /// The percent of those who are saved. A mage adds 10 for each level past the first.
    heal_percent: i64 = 50, 0..=100;
    /// The percent of the losing dead's goods that become spoils.
    spoils_percent: i64 = 50, 0..=100;
    /// Winners who lost this percent stop for the month.
    winner_halt_percent: i64 = 5, 0..=100;
}
