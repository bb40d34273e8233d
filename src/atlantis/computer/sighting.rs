//! The others in a region: whose side they are on, and how strong they are likely to be.

use super::force::Force;
use crate::atlantis::game::{Attitude, FactionId, Flag, Unit};
use crate::atlantis::report::{RegionReport, Report, Seen, StructureReport};
use crate::atlantis::rules::{Rules, Settings, TownSize};

/// A report does not show the skills of others, so this level is assumed.
const PLAYER_LEVEL: i64 = 2;
/// Monsters in a lair are a danger if they are at least this aggressive.
const FIERCE: i64 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    TownGuard,
    Monster,
    Rival,
    Friend,
}

#[derive(Debug)]
pub struct Stranger {
    pub number: u32,
    pub(super) side: Side,
    /// It hides its faction, and we have friends.
    pub(super) may_be_friend: bool,
    is_fierce: bool,
    /// Unless it hides that.
    pub faction: Option<u32>,
    /// The number of the structure that it is in.
    pub inside: Option<u32>,
    /// As far as it can be seen.
    pub unit: Unit,
    pub(super) force: Force,
    /// How many of our units here act before it.
    pub behind: usize,
}

pub fn strangers(rules: &Rules, report: &Report, region: &RegionReport) -> Vec<Stranger> {
    let housed =
        region.structures.iter().flat_map(|it| it.units.iter().map(move |seen| (seen, Some(it))));
    let mut behind = 0;
    let stranger = |(seen, structure): (&Seen, Option<&StructureReport>)| {
        if seen.is_own {
            behind += 1;
            return None;
        }
        let faction = seen.unit.faction.as_ref().map(|it| it.number);
        let mut unit = seen.unit.to_unit(rules);
        let side = side(report, faction, unit.men(rules) == 0 && unit.soldiers(rules) > 0);
        let town = region.town.as_ref().map(|town| town.size).filter(|_| !is_haven(region));
        assume_skills(&mut unit, side, town, rules);
        let building =
            structure.filter(|it| it.needs == 0).and_then(|it| rules.structure(&it.kind));
        let force = Force::of(&unit, rules);
        Some(Stranger {
            number: seen.unit.number,
            side,
            may_be_friend: faction.is_none() && side == Side::Rival && has_friends(report),
            is_fierce: unit.aggression(rules) >= FIERCE,
            faction,
            inside: structure.map(|it| it.number),
            unit,
            force: building.map_or(force, |kind| force.within(&rules[kind], rules)),
            behind,
        })
    };
    region.units.iter().map(|seen| (seen, None)).chain(housed).filter_map(stranger).collect()
}

/// Only a start city with its first guards sells without limit.
pub fn is_haven(region: &RegionReport) -> bool {
    region.for_sale.iter().any(|offer| offer.amount.is_none())
}

/// The full guard of a town that no player holds.
pub fn town_guard(size: TownSize, rules: &Rules) -> Force {
    let men = rules.settings.inhabitants.city_guard * (size as i64 + 1);
    let items = [(rules.known.leader, men), (rules.known.sword, men)].into_iter().collect();
    let mut unit = Unit { items, ..Unit::default() };
    assume_skills(&mut unit, Side::TownGuard, Some(size), rules);
    Force::of(&unit, rules)
}

pub fn defenders(target: &Stranger, all: &[Stranger]) -> Force {
    comrades(target, all).map(|it| it.force).sum()
}

/// All who would fight if `target` were attacked, itself included.
pub fn comrades<'a>(target: &Stranger, all: &'a [Stranger]) -> impl Iterator<Item = &'a Stranger> {
    let is_policed = all.iter().any(|it| it.side == Side::TownGuard && it.is_guard());
    let joins = move |other: &&Stranger| match (target.side, other.side) {
        (Side::Monster, Side::Monster) => {
            other.number == target.number || other.inside.is_some() && other.inside == target.inside
        }
        (Side::TownGuard, Side::TownGuard) => true,
        (Side::Friend, Side::Friend) => other.faction == target.faction,
        (Side::Rival | Side::Friend, Side::TownGuard) => is_policed,
        // One that hides its faction may be of any.
        (Side::Rival, Side::Rival) => other.faction.zip(target.faction).is_none_or(|(a, b)| a == b),
        _ => false,
    };
    all.iter().filter(joins)
}

impl Stranger {
    /// A town's guards who were routed are back at their post when the next month begins.
    pub fn is_guard(&self) -> bool {
        self.unit.is(Flag::Guard) || self.side == Side::TownGuard && !self.unit.is(Flag::Behind)
    }

    /// Another player's unit that has come to fight or to tax.
    pub fn is_soldiery(&self) -> bool {
        self.side == Side::Rival && !self.unit.is(Flag::Avoid)
    }

    pub(super) fn has_spells(&self) -> bool {
        self.side != Side::Friend && self.force.has_spells()
    }

    /// Whether it is of a faction that we must not attack, for all that can be seen.
    pub(super) fn is_spared(&self) -> bool {
        self.side == Side::Friend || self.may_be_friend
    }

    /// Most monsters in a lair seldom come out.
    pub fn is_prowling(&self) -> bool {
        self.side == Side::Monster && (self.inside.is_none() || self.is_fierce)
    }
}

pub fn has_friends(report: &Report) -> bool {
    let mut friends = report.attitudes.iter().filter(|it| it.attitude >= Attitude::Friendly);
    friends.any(|it| FactionId(it.faction.number).is_player())
}

/// A player's creatures always have men with them.
fn side(report: &Report, faction: Option<u32>, is_wild: bool) -> Side {
    let declared = report.attitudes.iter().find(|it| Some(it.faction.number) == faction);
    match faction.map(FactionId) {
        Some(FactionId::GUARDS) => Side::TownGuard,
        Some(FactionId::MONSTERS) => Side::Monster,
        None if is_wild => Side::Monster,
        _ if declared.is_some_and(|it| it.attitude >= Attitude::Friendly) => Side::Friend,
        _ => Side::Rival,
    }
}

/// A lone leader is taken for a mage, and another player's for a tactician too. Guards of no
/// `town` are those of a start city.
fn assume_skills(unit: &mut Unit, side: Side, town: Option<TownSize>, rules: &Rules) {
    let guards = &rules.settings.inhabitants;
    let level = match side {
        Side::Monster => return,
        Side::TownGuard => town.map_or(guards.start_city_combat, |size| {
            Settings::allowance(&guards.guard_levels, size as i64)
        }),
        Side::Rival | Side::Friend => PLAYER_LEVEL,
    };
    let held = rules.weapons.iter().filter(|(item, _)| unit.items.count(*item) > 0);
    let mut skills: Vec<_> = held.flat_map(|(_, weapon)| weapon.skills.clone()).collect();
    skills.push(rules.known.combat);
    if unit.is_leader(rules) && unit.men(rules) == 1 && !unit.is(Flag::Guard) {
        unit.combat_spell = Some(rules.known.fire);
        skills.push(rules.known.fire);
        let tactics = if side == Side::TownGuard { guards.start_city_tactics } else { 1 };
        unit.set_days(rules.known.tactics, rules.days(tactics));
    }
    skills.into_iter().for_each(|skill| unit.set_days(skill, rules.days(level)));
}
