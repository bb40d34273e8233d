//! What a faction starts with, what its points allow, and what it may order.

use super::{MANY, group};
use crate::atlantis::rules::words::words;

words!(Demolition { Instant = "INSTANT", PerSkill = "PER_SKILL" });

group! {
    FactionsSettings:
    /// The points that a faction splits among War, Trade and Magic.
    faction_points: i64 = 5, 3..=100;
    /// Whether War and Trade are one area, Martial.
    martial_points: bool = 0;
    /// The regions where a faction may tax, produce or build, by Martial points from 0.
    martial_regions: Vec<i64> = [0, 10, 25, 40, 60, 90], 0..=MANY;
    /// The regions that a faction may tax, by War points from 0.
    tax_regions: Vec<i64> = [0, 10, 24, 40, 60, 100], 0..=MANY;
    /// The regions where a faction may produce or build, by Trade points from 0.
    trade_regions: Vec<i64> = [0, 10, 24, 40, 60, 100], 0..=MANY;
    /// The mages that a faction may have, by Magic points from 0.
    mages: Vec<i64> = [0, 1, 2, 3, 5, 7], 0..=MANY;
    /// The quartermasters that a faction may have, by Trade or Martial points from 0.
    quartermasters: Vec<i64> = [0, 2, 4, 8, 12, 20], 0..=MANY;
    /// A new faction's unclaimed silver.
    start_money: i64 = 5020, 0..=1000 * MANY;
    /// What is added to that for each turn of the game so far.
    start_money_per_turn: i64 = 50, 0..=MANY;
    /// The silver that an article in the news earns.
    times_reward: i64 = 50, 0..=MANY;
    /// A faction ends after this many turns without orders. 0 is never.
    max_inactive_turns: i64 = 10, 0..=MANY;
    /// A faction that came of a restart must wait this many turns to restart again.
    restart_turns: i64 = 12, 0..=MANY;
    /// Whether FIND tells addresses.
    have_email_special_commands: bool = 1;
    /// Whether a new unit takes the lowest number that was free when the month began.
    reuse_unit_numbers: bool = 0;
    /// Whether a unit can FORM another in the month in which it is formed.
    nested_forms: bool = 1;
    /// Whether TAX and PILLAGE take the whole month.
    tax_pillage_month_long: bool = 0;
    /// Whether no creatures but the undead can be given away, and none stays in a unit with no men.
    bound_creatures: bool = 1;
    /// Whether GIVE ALL ITEMS hands over men, creatures and ships too.
    all_items_means_all: bool = 0;
    /// Whether building leaves a faction's count of regions alone.
    build_no_trade: bool = 0;
    /// Whether there is a PREPARE order, to choose a battle item.
    use_prepare_command: bool = 0;
    /// Whether a unit can mount guard only if all who guard there are friendly to it.
    friendly_guard: bool = 1;
    /// Whether they must even be its allies.
    strict_guard: bool = 0;
    /// Whether a unit can guard water.
    ocean_guard: bool = 1;
    /// The silver that it costs to rename a village. A town costs twice that, and a city thrice.
    city_rename_cost: i64 = 0, 0..=1000 * MANY;
    /// INSTANT, or PER_SKILL: each man pulls down a point for each level of building, or one.
    destroy_behavior: Demolition = "INSTANT";
    /// With PER_SKILL, this percent of a building can be pulled down in a month.
    max_destroy_percent: i64 = 34, 0..=100;
    /// Or this many points, if that is more.
    min_destroy_points: i64 = 200, 0..=MANY;
}
