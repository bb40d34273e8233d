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
    /// Whether men who are not leaders can know only one skill.
    skill_limit_nonleaders: bool = 1;
    /// The days that a unit gains in the first skill that it uses in a month.
    skill_practice_amount: i64 = 0, 0..=MANY;
    /// The apprentices that a faction may have, by Magic points from 0, if a skill makes any.
    apprentices: Vec<i64> = [0, 2, 4, 6, 10, 14], 0..=MANY;
    /// Beyond this level, a mage studies at half speed outside a structure with room for mages.
    outdoor_magic_level: i64 = 2, 0..=100;
    /// Whether each mage who studies past that level takes up one of a structure's places for mages.
    limited_mages_per_building: bool = 0;
    /// Whether summoned creatures decay and break free before units move, and not at the month's end.
    check_monster_control_mid_turn: bool = 0;
    /// Whether a spell's range is measured on the surface, so that a smaller level's hexes count for more.
    spell_range_on_surface: bool = 0;
    /// Whether only allies go through a mage's gate or portal. Otherwise friends do too.
    spell_passengers_allied: bool = 0;
    /// The level at which mind reading tells a unit's skills.
    mind_skills_level: i64 = 2, 1..=100;
    /// Whether a mage can jump from the Nexus as from a gate.
    nexus_gate_out: bool = 0;
    /// Whether gates are jumped through at the month's end, and not before units move.
    gate_jumps_last: bool = 0;
    /// Whether a random jump keeps to its level of the world unless LEVEL follows. Otherwise LEVEL keeps it there.
    gate_keeps_level: bool = 0;
    /// Whether a jump can come out at the gate where it began.
    gate_may_return: bool = 0;
    /// The level of gate lore at which a mage can name the gate to come out of.
    gate_choice_level: i64 = 3, 1..=100;
    /// A jump to a named gate, or to any level of the world, carries the weight of so many levels less.
    gate_choice_penalty: i64 = 0, 0..=100;
    /// Whether detecting a gate tells its number.
    detect_gate_numbers: bool = 1;
}
