//! Town guards and monsters.

use super::group;

group! {
    InhabitantsSettings:
    /// The guards of a village. A town has twice as many, and a city three times.
    city_guard: i64 = 40, 0..=100_000;
    /// The combat and observation of the guards of a village, a town and a city.
    guard_levels: Vec<i64> = [1], 0..=20;
    /// The guards of a start city.
    start_city_guard: i64 = 500, 0..=100_000;
    /// Their combat.
    start_city_combat: i64 = 3, 0..=20;
    /// Their observation.
    start_city_observation: i64 = 3, 0..=20;
    /// Their tactics.
    start_city_tactics: i64 = 0, 0..=20;
    /// They wear plate armor.
    start_city_guards_plate: bool = true;
    /// The level of their mage. At 0 they have none.
    start_city_mages: i64 = 3, 0..=20;
    /// The percent of a town's guards that grow back each month.
    guard_regen: i64 = 20, 0..=100;
    /// The percent chance each month that guards come back to a town that no one guards.
    guard_return_percent: i64 = 100, 0..=100;
    /// The silver that each guard carries.
    guard_money: i64 = 50, 0..=10_000;
    /// Guards who are under strength carry less, in proportion.
    guard_money_by_strength: bool = false;
    /// Scales the number of wandering monsters, in percent.
    wmon_frequency: i64 = 100, 0..=10_000;
    /// The percent of the monsters that a district lacks that come each month. At 0, each hex breeds its own.
    wmon_regrowth: i64 = 0, 0..=100;
    /// The percent chance that a wandering monster thinks of moving in a month.
    wmon_move_percent: i64 = 50, 0..=100;
    /// Monsters roam the land about their haunts, and shun only guarded towns. Otherwise they keep to their terrain.
    wmon_roam: bool = false;
    /// Monsters attack less often where they find fewer men than this.
    wmon_caution: i64 = 0, 0..=100_000;
    /// Monsters hide their faction and aid each other as any units do, and attack from lairs too.
    monsters_are_a_faction: bool = false;
    /// The percent of its aggression that is a moving monster's chance to advance.
    monster_advance_hostile_percent: i64 = 0, 0..=1000;
    /// The least percent chance that it advances.
    monster_advance_min_percent: i64 = 0, 0..=100;
    /// The percent of lairs that have monsters in a new world.
    first_lair_percent: i64 = 100, 0..=100;
    /// The percent chance each month that an empty, unguarded lair refills.
    lair_frequency: i64 = 10, 0..=100;
    /// Creatures that are set loose come to have a hoard.
    runaways_hoard: bool = false;
    /// The months in which they have none.
    monster_no_spoils: i64 = 0, 0..=1000;
    /// The months after those in which it builds up.
    monster_spoils_recovery: i64 = 0, 0..=1000;
}
