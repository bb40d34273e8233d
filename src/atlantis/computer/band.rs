//! One of the faction's units, and what it is to do this month.

use serde::{Deserialize, Serialize};

use super::schooling;
use super::travel::MonthsMarch;
use crate::atlantis::game::{Flag, Unit, UnitId};
use crate::atlantis::orders::Target;
use crate::atlantis::report::UnitReport;
use crate::atlantis::rules::{ItemId, Rules, SkillId, Trait, Weapon};

pub struct Band {
    pub name: Target,
    pub role: Role,
    /// Without its silver.
    pub unit: Unit,
    /// What it has at the start of the month, and what it takes along if it leaves.
    pub silver: i64,
    pub purse: i64,
    pub task: Task,
    /// Its orders, but for its task, its flags and its silver.
    pub lines: Vec<String>,
    /// It is bought this month, and has no men until the markets open.
    pub is_hired: bool,
    /// The work that its unfinished ship needs.
    pub hull: Option<i64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Mage,
    #[default]
    Soldier,
    Scout,
    Craftsman,
    /// Of a crew that is making a ship, and of one that has sailed in it.
    Shipwright,
    Voyager,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Mage => "Mage",
            Self::Soldier => "Soldiers",
            Self::Scout => "Scout",
            Self::Craftsman => "Workers",
            Self::Shipwright => "Shipwrights",
            Self::Voyager => "Voyagers",
        }
    }

    /// A ship's crew keeps changing its skill, so it is known by its name.
    pub fn named(name: &str) -> Option<Self> {
        [Self::Shipwright, Self::Voyager].into_iter().find(|role| role.name() == name)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    Work,
    Study(SkillId),
    Produce(ItemId),
    Build(ItemId),
    Entertain,
    Travel(MonthsMarch),
    /// It hands its men and goods to that unit.
    Join(Target),
}

impl Band {
    pub fn new(name: Target, role: Role, unit: Unit) -> Self {
        let (silver, purse, lines, is_hired, hull) = Default::default();
        Self { name, role, unit, silver, purse, task: Task::Work, lines, is_hired, hull }
    }

    /// A unit's role follows from what it is, so that any faction can be taken over.
    pub fn read(report: &UnitReport, rules: &Rules) -> Self {
        let mut unit = report.to_unit(rules);
        if let Some(details) = &report.details {
            unit.reveal = details.reveal;
            unit.spoils = details.spoils;
        }
        let silver = unit.items.take(rules.known.silver, i64::MAX);
        let role = match unit.skills[..] {
            _ if unit.is_mage(rules) => Role::Mage,
            _ if unit.is_quartermaster(rules) => Role::Craftsman,
            [] if unit.is(Flag::Avoid) && unit.men(rules) == 1 => Role::Scout,
            [] => Role::Soldier,
            _ if unit.days(rules.known.combat) > 0 => Role::Soldier,
            _ if unit.taxers(rules) > 0 && !unit.is(Flag::Avoid) => Role::Soldier,
            _ => Role::Craftsman,
        };
        let role = Role::named(&unit.name).filter(|_| !unit.is_leader(rules)).unwrap_or(role);
        let hull = report.items.iter().find_map(|goods| goods.needs);
        let mut band =
            Self { silver, hull, ..Self::new(Target::Unit(UnitId(report.number)), role, unit) };
        schooling::choose_spell(&mut band, rules);
        band
    }

    pub fn number(&self) -> Option<u32> {
        match self.name {
            Target::Unit(id) => Some(id.0),
            Target::New { .. } => None,
        }
    }

    /// Its men without a weapon, or else without armor. It is below 0 if there are some to spare.
    pub fn lack(&self, of_weapons: bool, rules: &Rules) -> i64 {
        let gear = self.unit.items.iter().filter(|&(item, _)| {
            !rules[item].is_soldier()
                && rules.weapon(item).is_some() == of_weapons
                && is_gear(item, rules)
        });
        let men = if self.role == Role::Soldier { self.unit.men(rules) } else { 0 };
        men - gear.map(|(_, count)| count).sum::<i64>()
    }

    pub fn is_new(&self) -> bool {
        self.number().is_none()
    }

    pub fn stays(&self) -> bool {
        !matches!(self.task, Task::Travel(_) | Task::Join(_))
    }

    pub fn is_troupe(&self, rules: &Rules) -> bool {
        self.role == Role::Craftsman
            && self.stays()
            && self.unit.days(rules.known.entertainment) > 0
    }

    pub fn is_mariner(&self) -> bool {
        matches!(self.role, Role::Shipwright | Role::Voyager)
    }

    pub fn forget_all_but(&mut self, kept: SkillId, rules: &Rules) {
        let others = self.unit.skills.extract_if(.., |&mut (skill, _)| skill != kept);
        self.lines.extend(others.map(|(skill, _)| format!("FORGET {}", rules[skill].abbr)));
    }

    /// Leaves it its men and its silver.
    pub fn drop_cargo(&mut self, rules: &Rules) {
        let cargo: Vec<_> =
            self.unit.items.iter().filter(|it| rules[it.0].race.is_none()).collect();
        for (item, count) in cargo {
            self.unit.items.take(item, count);
            self.lines.push(format!("GIVE 0 ALL {}", rules[item].abbr));
        }
    }

    pub fn fights(&self) -> bool {
        matches!(self.role, Role::Soldier | Role::Mage)
    }

    pub fn taxers(&self, rules: &Rules) -> i64 {
        if self.role == Role::Soldier && !self.is_hired { self.unit.taxers(rules) } else { 0 }
    }
}

/// Armor, or a weapon for the front rank.
pub fn is_gear(item: ItemId, rules: &Rules) -> bool {
    let suits =
        |it: &Weapon| it.skills.contains(&rules.known.combat) && !it.traits.has(Trait::Ranged);
    rules.weapon(item).is_some_and(suits) || rules.armor.iter().any(|it| it.0 == item)
}
