//! How computer factions play.

use super::{MANY, Span, group};

group! {
    ComputerSettings:
    /// The most soldiers that a computer faction hires in a month.
    computer_recruits: Span = 10000, 1..=MANY;
    /// A computer faction fights only if it would beat this percent of the enemy that it expects.
    computer_caution: Span = [120, 150], 50..=1000;
    /// A computer faction starts no fight with another player before this turn.
    computer_patience: Span = [11, 16], 0..=MANY;
    /// What another player's land is worth to a computer faction, in percent of the same land unclaimed.
    computer_envy: Span = [70, 160], 0..=1000;
    /// The months of wages that a computer faction keeps in hand.
    computer_thrift: Span = [3, 4], 2..=100;
    /// The percent of a computer faction's income that may go on upkeep.
    computer_militarism: Span = [55, 75], 1..=100;
    /// The scouts that a computer faction keeps.
    computer_scouts: Span = [2, 4], 0..=20;
    /// The percent of its points that a computer faction puts in Magic. Each draws one from the list.
    computer_magic: Vec<i64> = [60, 40, 40, 60], 0..=100;
    /// The percent that it puts in Trade, from the same place in this list. War has the rest.
    computer_trade: Vec<i64> = [0, 20, 20, 20], 0..=100;
    /// The movement points that a computer faction's army will march to a fight.
    computer_campaign_range: Span = 32, 0..=200;
    /// The movement points that its settlers will walk to free land.
    computer_settling_range: Span = 14, 0..=200;
    /// The movement points within which its scouts look for something to see.
    computer_scouting_range: Span = 14, 0..=200;
    /// The fewest soldiers that it sends to a fight.
    computer_least_army: Span = 8, 1..=10_000;
    /// It hunts monsters only if it would beat this percent of them.
    computer_hunting_caution: Span = 300, 50..=10_000;
    /// What a town that counts toward victory is worth to it, as so much tax.
    computer_town_worth: Span = 10000, 0..=MANY;
    /// The fewest soldiers that it keeps in such a town.
    computer_town_garrison: Span = 6, 1..=10_000;
    /// The most goods that it makes in one region in a month.
    computer_workshop: Span = 20, 0..=10_000;
    /// The percent of a man's price that it pays for a weapon, for each point that the weapon adds.
    computer_weapon_worth: Span = 130, 0..=10_000;
    /// The percent of its start money that it keeps unclaimed, against mishaps.
    computer_nest_egg: Span = 4, 0..=100;
    /// The settlers that one of its ships carries when it explores. At 0 it builds no ships.
    computer_voyagers: Span = 5, 0..=100;
}
