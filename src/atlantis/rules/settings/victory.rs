//! How a game is won, and the quests along the way.

use super::{MANY, Rows, group};
use crate::atlantis::rules::words::words;

words!(VictoryType {
    BlackKeep = "black_keep", Annihilation = "annihilation", CityVote = "city_vote", None = "none",
});

group! {
    VictorySettings:
    /// How the game is won, besides by holding towns: black_keep, annihilation, city_vote or none.
    victory_type: VictoryType = "black_keep";
    /// A faction wins by guarding this percent of the towns, start cities aside. 0 is never.
    victory_towns: i64 = 0, 0..=100;
    /// After this many turns, the faction that guards most towns wins. 0 is never.
    victory_turns: i64 = 0, 0..=MANY;
    /// The turn from which anomalies appear, and the game can be won by annihilation.
    anomaly_turn: i64 = 50, 0..=MANY;
    /// The percent chance of a new anomaly each month.
    anomaly_percent: i64 = 10, 0..=100;
    /// What each entity and each empowered altar adds to that chance.
    anomaly_percent_more: i64 = 12, 0..=100;
    /// The turn from which one altar empowers itself each month.
    altar_turn: i64 = 70, 0..=MANY;
    /// The turn from which the monsters win, if the altars are empowered and no one has the monolith.
    monsters_win_turn: i64 = 100, 0..=MANY;
    /// The monolith's owner wins when this percent of the other players and it are each other's allies.
    allied_percent: i64 = 50, 0..=100;
    /// The monolith's owner wins when this percent of the surface is annihilated.
    annihilate_percent: i64 = 10, 0..=100;
    /// The times that a unit can ANNIHILATE in a month.
    allowed_annihilates: i64 = 3, 1..=100;
    /// Whether those that it does not order strike at random.
    random_annihilates: bool = 1;
    /// What annihilation leaves: a terrain of land, and one of water.
    wastes: Rows = [];
    /// The tries at a new quest each month. At 0 there are no new quests.
    quest_spawn_rate: i64 = 0, 0..=100;
    /// The percent chance of each try.
    quest_spawn_chance: i64 = 70, 0..=100;
    /// New quests are made until there are this many.
    minimum_active_quests: i64 = 5, 0..=100;
    /// With this many quests, there are no more tries.
    maximum_active_quests: i64 = 20, 0..=1000;
    /// Quests begin when players have been to this percent of the peopled regions. Above 0, they lie only in those.
    quest_exploration_percent: i64 = 30, 0..=100;
    /// A reward is worth from this much silver to half as much again.
    quest_max_reward: i64 = 3000, 1..=MANY;
    /// The percent of new quests that are to slay monsters.
    quest_slay_percent: i64 = 60, 0..=100;
    /// The percent of the others that are to harvest. The rest are to build a shrine or to visit some.
    quest_harvest_percent: i64 = 50, 0..=100;
    /// The structures that quests ask to be built or visited.
    quest_shrines: Rows = "temple";
}
