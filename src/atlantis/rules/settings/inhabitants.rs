//! Town guards and monsters.

use super::group;

group! {
    InhabitantsSettings:
    /// The guards of a village. A town has twice as many, and a city three times.
    city_guard: i64 = 40, 0..=100_000;
    /// The guards of a start city.
    start_city_guard: i64 = 500, 0..=100_000;
    /// The percent of a town's guards that grow back each month.
    guard_regen: i64 = 20, 0..=100;
    /// The silver that each guard carries.
    guard_money: i64 = 50, 0..=10_000;
    /// Scales the number of wandering monsters, in percent.
    wmon_frequency: i64 = 100, 0..=10_000;
    /// The percent chance that a wandering monster moves in a month.
    wmon_move_percent: i64 = 50, 0..=100;
    /// The percent chance each month that an empty, unguarded lair refills.
    lair_frequency: i64 = 10, 0..=100;
}
