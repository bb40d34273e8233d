//! Study and spells.

use super::{MANY, group};

group! {
    MagicSettings:
    /// The days of study that each level needs.
    skill_days: Vec<i64> = [30, 90, 180, 300, 450], 1..=MANY;
    /// The days that a month's study gives.
    study_days: i64 = 30, 1..=MANY;
    /// The students whose progress one teacher doubles.
    students_per_teacher: i64 = 10, 1..=MANY;
    /// Beyond this level, a mage studies at half speed outside a building that gives protection.
    outdoor_magic_level: i64 = 2, 0..=100;
    /// Whether men who are not leaders can know only one skill.
    skill_limit_nonleaders: bool = 1;
    /// The days that a unit gains in the first skill that it uses in a month.
    skill_practice_amount: i64 = 0, 0..=MANY;
    /// The apprentices that a faction may have, by Magic points from 0, if a skill makes any.
    apprentices: Vec<i64> = [0, 2, 4, 6, 10, 14], 0..=MANY;
}
