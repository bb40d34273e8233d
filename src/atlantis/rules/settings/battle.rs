//! Battles, thefts and assassinations.

use super::{MANY, Span, group};
use crate::atlantis::rules::words::words;

words!(BattleLog { Normal = "normal", Detailed = "detailed", Verbose = "verbose" });

group! {
    BattleSettings:
    /// The most silver that a thief takes.
    steal_limit: i64 = 200, 0..=MANY;
    /// An amulet of true seeing may foil a ring even in a unit that lacks one for each man.
    proportional_amts_usage: bool = false;
    /// Each level of true seeing adds to observation, and not every other level.
    full_trueseeing_bonus: bool = false;
    /// A mage's level in invisibility adds to the mage's own stealth.
    full_invis_on_self: bool = false;
    /// An assassin and the victim can use their mounts.
    assassins_ride: bool = false;
    /// There are no battles in the Nexus, and its guards cannot be harmed.
    safe_nexus: bool = false;
    /// The best rider of a faction catches for all its units there, however they are laden.
    any_rider_catches: bool = false;
    /// The most riding that counts in a chase on horseback.
    mounted_riding: i64 = 3, 0..=100;
    /// The most riding that counts in a chase in the air.
    flying_riding: i64 = 5, 0..=100;
    /// Allies stay out of a battle if all the victim's units there are set to NOAID.
    allies_noaid: bool = false;
    /// Those who come to a battle from next door keep the shelter of their buildings.
    extended_fort_defence: bool = false;
    /// Better tactics add to attack and defence in the first round, in place of a free round.
    advanced_tactics: bool = false;
    /// The most that they add.
    most_tactics_bonus: i64 = 3, 0..=20;
    /// Riding adds half its level in battle, rounded up.
    half_riding_bonus: bool = false;
    /// Combat skill and weapons defend against lances, and not riding alone.
    parry_riders: bool = true;
    /// A soldier uses one combat spell or battle item at a time, besides what only protects.
    one_effect_each: bool = false;
    /// Magical shields pile up round by round, and only fear and storms break them.
    shields_last: bool = false;
    /// The percent of blows that find an opening.
    opening_percent: i64 = 50, 1..=100;
    /// Men in the open defend against spells at minus this.
    open_spell_penalty: i64 = 2, 0..=20;
    /// That holds in buildings too, and runes set a least defence against energy and spirit.
    sheltered_spell_penalty: bool = false;
    /// Fear and storms take this from attack and from defence.
    affliction_penalty: i64 = 2, 0..=20;
    /// The percent of losses that routs a side.
    rout_percent: i64 = 50, 1..=100;
    /// A side holds until its losses are past that.
    rout_past_percent: bool = false;
    /// A battle is a draw after this many rounds.
    max_rounds: i64 = 100, 1..=1000;
    /// A unit that has been routed cannot be attacked again that month.
    only_rout_once: bool = true;
    /// The routed can still move that month.
    routed_can_move: bool = false;
    /// Winners who lost this percent stop for the month.
    winner_halt_percent: i64 = 5, 0..=100;
    /// The casualties that a healer tries, at any level.
    heals_per_man: i64 = 0, 0..=1000;
    /// The casualties that a healer tries besides, for each level.
    heals_per_level: i64 = 5, 0..=1000;
    /// The percent of those who are saved.
    heal_percent: i64 = 50, 0..=100;
    /// What a healer adds to that for each level past the first.
    heal_percent_per_level: i64 = 0, 0..=100;
    /// What a mage adds to it.
    magic_heal_bonus: i64 = 0, 0..=100;
    /// What a mage adds for each level past the first.
    magic_heal_percent_per_level: i64 = 10, 0..=100;
    /// The percent of the men killed by the undead who rise again.
    undeath_contagion: i64 = 0, 0..=100;
    /// The percent of the losing dead's goods that become spoils.
    spoils_percent: i64 = 50, 0..=100;
    /// The percent of its silver that a wild monster leaves.
    hoard_silver: Span = 100, 0..=1000;
    /// What its goods are worth, in percent of its silver.
    hoard_goods: Span = 100, 0..=1000;
    /// Monsters that keep normal goods never have trade goods instead.
    spoils_no_trade: bool = true;
    /// A battle's report names the factions that the enemy can tell.
    battle_faction_info: bool = true;
    /// A detailed report of a battle ends with statistics, and a verbose one has them each round.
    battle_log_level: BattleLog = "normal";
}
