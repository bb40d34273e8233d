//! One of the faction's units, and what it is to do this month.

use serde::{Deserialize, Serialize};

use super::equipment;
use super::travel::MonthsMarch;
use crate::atlantis::game::{Flag, Stock, Unit, UnitId};
use crate::atlantis::orders::Target;
use crate::atlantis::report::{StructureReport, UnitReport};
use crate::atlantis::rules::{ItemId, KindId, Rules, SkillId};

pub struct Band {
    pub name: Target,
    pub role: Role,
    /// Without its silver.
    pub unit: Unit,
    /// What it has at the start of the month, and what it takes along if it leaves.
    pub silver: i64,
    pub purse: i64,
    pub task: Task,
    /// Its orders, but for its task, its flags, its quarters and its silver.
    pub lines: Vec<String>,
    /// It is bought this month, and has no men until the markets open.
    pub is_hired: bool,
    /// There is a job for it, if not this month then soon.
    pub is_needed: bool,
    /// The structure that it is to be in. `unit.inside` is the one that it is in.
    pub quarters: Option<u32>,
    /// What it leaves to those who stay.
    pub left_behind: Stock,
}

/// The aliases are what earlier versions stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Mage,
    /// A tactician or an apprentice, who goes with the army and keeps to its rear.
    Officer,
    #[default]
    Soldier,
    Scout,
    #[serde(alias = "Shipwright")]
    Craftsman,
    Carter,
    #[serde(alias = "Voyager")]
    Sailor,
}

impl Role {
    const ALL: [Self; 7] = [
        Self::Mage,
        Self::Officer,
        Self::Soldier,
        Self::Scout,
        Self::Craftsman,
        Self::Carter,
        Self::Sailor,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Mage => "Mage",
            Self::Officer => "Officer",
            Self::Soldier => "Soldiers",
            Self::Scout => "Scout",
            Self::Craftsman => "Workers",
            Self::Carter => "Carter",
            Self::Sailor => "Sailors",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.name() == name)
    }

    /// A unit's role follows from what it is, so that any faction can be taken over.
    fn of(unit: &Unit, is_aboard: bool, rules: &Rules) -> Self {
        let most_days = |is_meant: fn(SkillId, &Rules) -> bool| {
            let skills = unit.skills.iter().filter(|it| is_meant(it.0, rules));
            skills.map(|it| it.1).max().unwrap_or(0)
        };
        let fighting = most_days(is_martial);
        let craft = most_days(is_craft);
        let sailing = unit.days(rules.known.sailing);
        let is_alone = unit.men(rules) == 1;
        let is_tactician = is_alone && unit.days(rules.known.tactics) > 0;
        let is_watchman = unit.is(Flag::Avoid) || !unit.skills.is_empty();
        match () {
            _ if unit.is_mage(rules) => Self::Mage,
            _ if unit.is_quartermaster(rules) => Self::Craftsman,
            _ if sailing > 0 && (is_aboard || sailing > fighting.max(craft)) => Self::Sailor,
            _ if unit.is_apprentice(rules) || is_tactician => Self::Officer,
            _ if craft > fighting => Self::Craftsman,
            _ if fighting > 0 => Self::Soldier,
            _ if unit.name == Self::Carter.name() => Self::Carter,
            _ if is_alone && is_watchman => Self::Scout,
            _ => Self::Soldier,
        }
    }
}

fn is_martial(skill: SkillId, rules: &Rules) -> bool {
    skill == rules.known.combat || rules.weapons.iter().any(|it| it.1.skills.contains(&skill))
}

/// Whether anything is made, built or earned with a skill.
pub fn is_craft(skill: SkillId, rules: &Rules) -> bool {
    skill == rules.known.entertainment
        || rules.all_items().any(|(_, item)| item.recipe.skills.iter().any(|it| it.0 == skill))
        || rules.all_structures().any(|(_, kind)| kind.skill.is_some_and(|it| it.0 == skill))
}

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    Work,
    /// Where that takes the month.
    Tax,
    Study(SkillId),
    Produce(ItemId),
    Build(Construction),
    Entertain,
    Travel(MonthsMarch),
    /// It hands its men and goods to that unit.
    Join(Target),
}

/// What is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Construction {
    New(KindId),
    /// The unfinished structure with this number.
    Begun(u32),
    Ship(ItemId),
}

impl Band {
    pub fn new(name: Target, role: Role, unit: Unit) -> Self {
        Self {
            name,
            role,
            unit,
            silver: 0,
            purse: 0,
            task: Task::Work,
            lines: Vec::new(),
            is_hired: false,
            is_needed: false,
            quarters: None,
            left_behind: Stock::default(),
        }
    }

    pub fn read(report: &UnitReport, around: Option<&StructureReport>, rules: &Rules) -> Self {
        let mut unit = report.to_unit(rules);
        if let Some(details) = &report.details {
            unit.reveal = details.reveal;
            unit.spoils = details.spoils;
        }
        let hulls =
            report.items.iter().filter_map(|it| Some((rules.item(&it.label.abbr)?, it.needs?)));
        unit.unfinished = hulls.collect();
        unit.inside = around.map(|it| it.number);
        let silver = unit.items.take(rules.known.silver, i64::MAX);
        let role = Role::of(&unit, around.is_some_and(|it| it.sailing.is_some()), rules);
        let quarters = unit.inside;
        Self { silver, quarters, ..Self::new(Target::Unit(UnitId(report.number)), role, unit) }
    }

    pub fn number(&self) -> Option<u32> {
        match self.name {
            Target::Unit(id) => Some(id.0),
            Target::New { .. } => None,
        }
    }

    pub fn is_new(&self) -> bool {
        self.number().is_none()
    }

    pub fn stays(&self) -> bool {
        !matches!(self.task, Task::Travel(_) | Task::Join(_))
    }

    /// Whether it has men, and nothing has been found for it to do.
    pub fn is_idle(&self, rules: &Rules) -> bool {
        self.task == Task::Work && !self.is_needed && self.unit.men(rules) > 0
    }

    pub fn is_troupe(&self, rules: &Rules) -> bool {
        self.role == Role::Craftsman
            && self.stays()
            && self.unit.days(rules.known.entertainment) > 0
    }

    /// Has it forget all that would keep it from a new role, in which it starts afresh.
    pub fn retrain(&mut self, role: Role, rules: &Rules) {
        self.role = role;
        let skills = self.unit.skills.iter().map(|it| it.0);
        for skill in skills.filter(|&it| it != rules.known.combat).collect::<Vec<_>>() {
            self.unit.set_days(skill, 0);
            self.lines.push(format!("FORGET {}", rules[skill].abbr));
        }
    }

    pub fn leave_behind(&mut self, item: ItemId, count: i64) {
        let left = self.unit.items.take(item, count);
        self.left_behind.add(item, left);
    }

    pub fn fights(&self) -> bool {
        self.role == Role::Soldier || self.is_staff()
    }

    /// Whether it is one of those who fight from behind the soldiers.
    pub fn is_staff(&self) -> bool {
        matches!(self.role, Role::Mage | Role::Officer)
    }

    pub fn is_in_front(&self, rules: &Rules) -> bool {
        self.role == Role::Soldier && !equipment::is_archer(&self.unit, rules)
    }

    pub fn taxers(&self, rules: &Rules) -> i64 {
        if self.role == Role::Soldier && !self.is_hired { self.unit.taxers(rules) } else { 0 }
    }
}
